"""Presence, heartbeats, and the life of a room."""

import asyncio
import contextlib
import gc
import itertools
import time
import weakref
from types import SimpleNamespace

import pytest

from tablewire.games import GAMES
from tablewire.hub import room
from tablewire.hub.limits import Limits
from tablewire.hub.listeners import Listeners
from tablewire.hub.sender import Sender
from tablewire.table.access.keyring import digest
from tablewire_schemas import breathless
from tablewire_schemas.commands import Macro
from tests.support.waiting import until


async def presence(socket, members, spectators):
    wanted = {"type": "presence", "members": sorted(members), "spectators": spectators}
    while await socket.next("presence") != wanted:
        pass


async def test_members_see_who_is_connected_on_any_process(table, start_hub):
    elsewhere = table.through(await start_hub())
    sam = await table.join("Sam")
    async with table.listen(table.gm) as gm:
        async with elsewhere.listen(sam) as player, elsewhere.listen(table.spectator) as spectator:
            for socket in (gm, player):
                await presence(socket, ["gm", player.welcome["you"]["member"]], 1)
            await table.send(sam, "d6")
            await spectator.through(2)
            assert [frame["type"] for frame in spectator.frames] == ["welcome", "events"]
        await presence(gm, ["gm"], 0)


async def test_heartbeats_name_the_latest_event(quick_ticks, table):
    (event,) = (await table.send(table.gm, "d6"))["events"]
    async with table.listen(table.spectator) as socket:
        assert await socket.next("heartbeat") == {
            "type": "heartbeat",
            "seq": 1,
            "tag": event["tag"],
        }


async def test_an_idle_room_is_dropped_and_comes_back_whole(quick_ticks, table):
    await table.send(table.gm, "d6")
    before = await table.snapshot()
    await until(lambda: not table.hub.site.hub.rooms)
    assert await table.snapshot() == before


async def test_a_dropped_room_is_freed_at_once(quick_ticks, table):
    gc.disable()
    try:
        async with table.listen(table.gm) as socket:
            await socket.ask({"type": "pause"})
            room = weakref.ref(table.hub.site.hub.rooms[table.id])
        await until(lambda: room() is None)
    finally:
        gc.enable()
    assert not table.hub.site.hub.rooms


async def test_joining_as_the_last_listener_leaves_gives_a_live_room(quick_ticks, table):
    for seq in range(1, 20):
        async with table.listen(table.spectator) as socket:
            await table.send(table.gm, "d6")
            assert [event["seq"] for event in await socket.through(seq)] == [seq]


async def test_a_second_table_sees_none_of_it(hub, table):
    other = await hub.create()
    async with other.listen(other.gm) as socket:
        await table.send(table.gm, "roll d6 elsewhere")
        await other.send(other.gm, "d4")
        assert [event["formula"] for event in await socket.through(1)] == ["1d4"]
    assert (await other.attempt(table.gm, "d6")).status == 401


async def test_deleting_a_table_ends_its_connections_on_every_process(hub, table, start_hub):
    elsewhere = table.through(await start_hub())
    async with table.listen(table.gm) as here, elsewhere.listen(table.spectator) as there:
        assert (await table.call("DELETE", "", hub.admin_key)).status == 204
        for socket in (here, there):
            assert (await socket.next("error"))["code"] == "unknown_table"
            assert await socket.close_code() == 4504
    assert (await elsewhere.call("GET", "", table.gm)).status == 404
    assert (await table.call("DELETE", "", hub.admin_key)).status == 404


async def test_a_rule_that_crashes_changes_nothing_and_harms_nobody(table, monkeypatch, caplog):
    monkeypatch.setitem(GAMES["breathless"].rules, breathless.Complicate, lambda *_: 1 / 0)
    assert (await table.attempt(table.gm, "complication")).json["code"] == "internal"
    assert (await table.send(table.gm, "d6"))["seq"] == 1
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.fixture
async def crowd(table, monkeypatch):
    """Twenty spectators, and a clock on which only a write takes any time: a millisecond."""
    flushed, flush = [], Sender.flush
    clock = SimpleNamespace(**vars(time) | {"perf_counter": lambda: len(flushed) / 1000})
    async with contextlib.AsyncExitStack() as stack:
        sockets = [
            await stack.enter_async_context(table.listen(table.spectator)) for _ in range(20)
        ]
        monkeypatch.setattr(room, "time", clock)
        monkeypatch.setattr(Sender, "flush", lambda *args: flushed.append(flush(*args)))
        yield sockets


async def test_a_table_is_charged_for_writing_to_its_crowd(table, crowd, monkeypatch):
    charges = []
    monkeypatch.setattr(table.hub.site.hub._effort, "spend", lambda _, ms: charges.append(ms))
    await table.send(table.gm, "d6")
    assert round(sum(charges)) == 20


async def test_a_pause_of_the_computer_costs_a_table_no_rest(start_hub, monkeypatch):
    table = await (await start_hub(limits=Limits())).create()
    await table.send(table.gm, "d6")
    readings = itertools.chain([0], itertools.repeat(60))
    clock = SimpleNamespace(**vars(time) | {"perf_counter": lambda: next(readings)})
    monkeypatch.setattr(room, "time", clock)
    await table.send(table.gm, "d6")
    assert not table.hub.site.hub.rooms[table.id].congested


async def test_what_is_sent_while_a_crowd_is_told_joins_the_next_batch(table, crowd, monkeypatch):
    hub, loop, announce = table.hub.site.hub, asyncio.get_running_loop(), Listeners.announce
    batches = []

    def roll():
        hub.submit(table.id, digest(table.gm), "gm", Macro(text="d6"), lambda reply: None)

    def announce_amid_rolls(listeners, latest, records):
        batches.append([record.seq for record in records])
        if len(batches) == 1:
            roll()
            loop.call_soon(roll)
        announce(listeners, latest, records)

    monkeypatch.setattr(Listeners, "announce", announce_amid_rolls)
    roll()
    await until(lambda: batches and batches[-1][-1] == 3)
    assert batches == [[1], [2, 3]]


async def test_a_prompt_that_another_process_reordered_is_not_taken_for_new(table, start_hub):
    elsewhere = table.through(await start_hub())
    for line in ("create Mara: sneak dash bash with Crowbar", "grant Mara d8 Rope"):
        await table.send(table.gm, line)
    await table.send(table.gm, "request Mara: a fall")
    for line in ("Mara: drop Crowbar", "undo"):
        await elsewhere.send(table.gm, line)
    (prompt,) = (await table.state())["prompts"].values()
    await table.send(table.gm, "stress Mara 1")
    (roll,) = (await table.send(table.gm, prompt["choices"][0]["command"]))["events"]
    assert roll["risk"] == "a fall"
