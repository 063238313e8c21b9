"""No client can hurt another table, or hold off the GM. Work is counted here, and never timed."""

import asyncio
import contextlib
import gzip
import socket

import pytest

from tablewire.api import downloads, gate
from tablewire.api.routes import commands
from tablewire.hub import jobs, quotas
from tablewire.hub.limits import Limits
from tablewire.hub.readers import REPLIES_AT_ONCE
from tablewire.table import limits as table_limits
from tests.support.servers import LoopHub
from tests.support.waiting import until
from tests.support.wire import MARA, WireTable

CRAWL = 0.001
LONG_LINE = {"type": "macro", "text": "condition " + "a " * 990}


@pytest.fixture
async def served(store_url, no_logged_errors, monkeypatch):
    """A table at a hub that is served as in production, under these limits."""
    monkeypatch.setattr(gate, "SWEEP_SECONDS", 0.02)
    monkeypatch.setattr(downloads, "RECHECK_SECONDS", 0.02)
    async with contextlib.AsyncExitStack() as stack:

        async def start(system="breathless", **limits):
            hub = await LoopHub(store_url, Limits(**limits)).start()
            stack.push_async_callback(hub.stop)
            return await hub.create(system)

        yield start


def counting(monkeypatch, module, name):
    calls, original = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or original(*args))
    return calls


async def unread(table, data):
    """A connection that sends this, and never reads."""
    peer = socket.create_connection(("127.0.0.1", table.hub.port))
    peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    peer.sendall(data.encode())
    await asyncio.sleep(0)
    return peer


def hung_up(peer):
    try:
        return peer.recv(1, socket.MSG_DONTWAIT) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


async def code_of(table, token, line):
    return (await table.attempt(token, line)).json.get("code")


async def test_a_strangers_body_is_not_read(table, monkeypatch):
    read = counting(monkeypatch, commands, "raw_body")
    for token in (None, "wrong", table.spectator):
        assert (await table.attempt(token, "x" * 60_000)).status in (401, 403)
    assert read == []
    for path in ("/members", "/claims", "/codes", "/seat/macros", "/links/gm"):
        assert (await table.call("POST", path, "wrong", data="{broken")).status == 401


async def test_a_compressed_body_is_inflated_no_further_than_the_limit(table):
    async def post(text):
        headers = {"Content-Encoding": "gzip", "Content-Type": "text/plain"}
        return await table.call(
            "POST", "/commands", table.gm, data=gzip.compress(text), headers=headers
        )

    assert (await post(b"roll d6")).json["events"][0]["formula"] == "1d6"
    assert (await post(b" " * 20_000_000)).status == 413


async def test_a_reply_to_http_1_0_ends(served):
    table = await served()
    reader, writer = await asyncio.open_connection("127.0.0.1", table.hub.port)
    headers = f"Connection: keep-alive\r\nAuthorization: Bearer {table.gm}"
    writer.write(f"GET {table.path}/events HTTP/1.0\r\n{headers}\r\n\r\n".encode())
    assert (await reader.read()).endswith(b'{"events":[],"seq":0}\n')
    writer.close()


async def test_half_sent_requests_are_bounded_in_number_and_lock_nobody_out(served):
    table = await served(sockets_per_address=5, hello_seconds=600)
    peers = [await unread(table, "GET /healthz HTTP/1.1\r\nHost") for _ in range(20)]
    await until(lambda: sum(map(hung_up, peers)) >= 15)
    assert await table.send(table.gm, "d6")
    for peer in peers:
        peer.close()


@pytest.mark.parametrize(
    "sent", ["", "GET / HTTP/1.1\r\n" + f"X: {'x' * 8000}\r\n" * 20], ids=["silent", "endless"]
)
async def test_a_connection_with_no_whole_request_is_dropped_in_time(served, sent):
    with await unread(await served(hello_seconds=0.05), sent) as peer:
        await until(lambda: hung_up(peer))


async def test_bodies_that_never_come_are_counted(served):
    table = await served(sockets_per_address=2)
    half = "POST /v1/qr HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf"
    with await unread(table, half), await unread(table, half):
        await until(lambda: table.hub.site.uploads.total() == 2)
        with await unread(table, half) as third:
            third.setblocking(False)
            assert b" 429 " in await asyncio.get_running_loop().sock_recv(third, 64)
        assert await table.send(table.gm, "d6")


async def with_a_long_history(served, **limits):
    """More than the system's buffers take."""
    table = await served(commands_per_second=10_000, history_bytes_per_second=2**30, **limits)
    async with table.listen(table.gm) as gm:
        for seq in range(1, 701):
            await gm.send({"type": "roll", "formula": "200d6"})
            # Or this socket could fall far enough behind to be dropped.
            if seq % 50 == 0:
                await gm.through(seq)
    headers = f"Host: a\r\nAuthorization: Bearer {table.spectator}"
    return table, f"GET {table.path}/export HTTP/1.1\r\n{headers}\r\n\r\n"


async def test_unread_exports_are_counted_and_end_with_their_token_or_by_stalling(served):
    table, export = await with_a_long_history(served, stall_seconds=600)
    hub = table.hub.site.hub
    peers = [await unread(table, export) for _ in range(26)]
    await until(lambda: hub.readers.replying == REPLIES_AT_ONCE)
    async with table.listen(table.spectator) as live:
        assert live.welcome["seq"] == 700
    page = (await table.call("GET", "/events?limit=500&after=100", table.gm)).json
    assert [event["seq"] for event in page["events"]] == list(range(101, 601))
    assert hub.readers.replying <= REPLIES_AT_ONCE + 1
    table.spectator = (await table.call("POST", "/links/watch", table.gm)).json["tokens"][
        "spectator"
    ]
    await until(lambda: hub.readers.replying == 0)

    object.__setattr__(hub.limits, "stall_seconds", 0.05)
    peers.append(await unread(table, export.replace(table.tokens["spectator"], table.spectator)))
    await until(lambda: hub.counters.slow_readers_dropped == 1 and hub.readers.replying == 0)
    for peer in peers:
        peer.close()


async def test_a_full_audience_does_not_lock_out_the_overlay(served):
    table = await served(spectators_per_table=1)
    async with table.listen(table.spectator), table.listen(table.tokens["overlay"]) as overlay:
        assert overlay.welcome["you"] == {"role": "spectator"}


async def test_a_line_over_the_rate_is_not_read_and_a_pause_still_is(served, monkeypatch):
    table = await served("2d6", commands_per_second=CRAWL)
    sam = await table.join("Sam")
    await table.send(sam, "d6")
    read, glanced = (
        counting(monkeypatch, jobs, "read_macro"),
        counting(monkeypatch, quotas, "read_macro"),
    )
    assert await code_of(table, sam, LONG_LINE) == "rate_limited"
    assert (read, len(glanced[0][2].text)) == ([], 160)
    assert (await table.send(sam, " " * 500 + "pause " + "please " * 99))["events"]


@pytest.mark.parametrize("line", ["pause", "kick Sam"])
async def test_a_pause_and_a_removal_go_ahead_of_a_flood(served, line):
    table = await served(commands_per_second=10_000)
    sam, hub = await table.join("Sam"), table.hub.site.hub
    async with table.listen(sam) as flooder, table.listen(table.gm) as gm:
        tokens = {sender.token for sender in hub.rooms[table.id].listeners}
        replies = []
        for token in sorted(
            tokens, key=lambda token: hub.known_key(table.id, token)[1].role != "player"
        ):
            member = hub.known_key(table.id, token)[1].member
            for text in [line] if member == "gm" else ["d6"] * 640:
                hub.submit(table.id, token, member, jobs.Macro(text=text), replies.append)
        await until(lambda: len(replies) == 641)
        assert (await gm.through(2))[0]["type"] in ("pause", "member.removed")
        assert flooder.welcome


async def test_seats_take_turns(served):
    table = await served(commands_per_second=10_000)
    hub, replies = table.hub.site.hub, []
    for name in ("Sam", "Kit"):
        await table.join(name)
    keys = hub.rooms[table.id].table.keyring.keys
    sam, kit = ((token, key.member) for token, key in keys.items() if key.role == "player")
    for seat in (*[sam] * 200, kit):
        hub.submit(table.id, *seat, jobs.Macro(text="d6"), replies.append)
    await until(lambda: len(replies) == 201)
    assert replies[1].events[0]["by"] == kit[1]


async def test_history_is_limited_in_bytes_for_a_seat_and_for_a_table(served):
    table = await served(history_bytes_per_second=200, bytes_per_table=200_000)
    kit, stored = await table.join("Kit"), table.hub.site.hub.rooms[table.id]
    for number in range(8):
        flooder = await table.call("POST", "/members", table.gm, json={"name": str(number)})
        while not (code := await code_of(table, flooder.json["token"], "200d6")):
            pass
        assert code == "rate_limited"
    assert stored.table.history_bytes < 8 * 20_000
    assert await table.send(kit, "d6")

    full = await served(bytes_per_table=10_000)
    codes = [await code_of(full, full.gm, "200d6") for _ in range(4)]
    assert (codes[0], codes[-1]) == (None, "limit_reached")


async def test_a_strangers_table_on_an_open_hub_holds_less(start_hub):
    hub = await start_hub(limits=Limits(open_bytes_per_table=1000), open=True)
    made = await hub.call("POST", "/v1/tables", json={"name": "Mine", "system": "2d6"})
    for table, last in ((WireTable(hub, made.json), "limit_reached"), (await hub.create(), None)):
        assert [await code_of(table, table.gm, "200d6") for _ in range(2)] == [None, last]


async def test_a_seats_sheets_and_a_tables_state_are_limited_in_bytes(served, monkeypatch):
    monkeypatch.setattr(quotas, "STATE_BYTES", 2 * (quotas.SHEET_BYTES_PER_SEAT + 40_000))
    table = await served("2d6", history_bytes_per_second=2**30)
    stats = {"physique": 2, "motorics": 1, "psyche": 1, "intellect": 0, "shivers": -1}

    async def made_by(token, prefix):
        for count in range(99):
            sheet = {"name": f"{prefix}{count}", "stats": stats, "backstory": "🎲" * 4000}
            if await code_of(table, token, {"type": "character.create", **sheet}):
                break
        return count

    sam, kit = await table.join("Sam"), await table.join("Kit")
    assert [await made_by(*who) for who in ((sam, "S"), (kit, "K"), (table.gm, "G"))] == [8, 2, 10]
    monkeypatch.setattr(quotas, "STATE_BYTES", 3 * quotas.SHEET_BYTES_PER_SEAT)
    for line in ("note More", "K0: write backstory: More", "K0: learn more"):
        assert await code_of(table, kit, line) == "limit_reached"
    for line in ("check S0", "line spiders", "remove S1"):
        assert await table.send(sam, line)


async def test_nobody_can_crowd_out_a_line(served, monkeypatch):
    monkeypatch.setattr(table_limits, "USUAL_LINES", 10)
    table = await served(events_per_table=12)
    troll, sam = await table.join("Troll"), await table.join("Sam")
    codes = [await code_of(table, troll, f"line {number}") for number in range(11)]
    assert codes == [None] * 10 + ["limit_reached"]
    assert (await table.send(sam, "line spiders"))["events"]


async def test_a_full_table_can_be_cleaned_up_and_cannot_grow_for_ever(served):
    table = await served(events_per_table=6, commands_per_second=10_000)
    troll = await table.join("Troll")
    for line in (MARA, "line vile", "d6", "d6", "d6"):
        await table.send(troll, line)
    assert (await table.call("POST", "/members", table.invite, json={"name": "More"})).status == 409
    for line in ("undo", "rewind to 4 redact", "remove Mara", "invite closed", "remove line vile"):
        assert (await table.send(table.gm, line))["events"]
    while await table.send(troll, "pause") and not await code_of(table, table.gm, "resume"):
        assert (await table.snapshot())["seq"] <= 6 + 100
    for line in ("undo redact", "erase member Troll"):
        assert (await table.send(table.gm, line))["events"]


async def test_the_gm_can_close_the_invite_or_approve_each_newcomer(table):
    async def knock(name):
        return await table.call("POST", "/members", table.invite, json={"name": name})

    await table.join("Sam")
    await table.send(table.gm, "invite approval")
    welcome, unwelcome = [(await knock(name)).json for name in ("Kit", "Troll")]
    assert welcome["pending"]
    assert (await table.call("GET", "", welcome["token"])).json["code"] == "claim_pending"
    first, second = (await table.state())["prompts"].values()
    assert first["text"] == "Kit asks to join, on “First device”."
    await table.send(table.gm, first["choices"][0]["command"])
    await table.send(table.gm, second["choices"][1]["command"])
    assert (await table.snapshot(welcome["token"]))["you"]["member"] == welcome["member"]
    assert (await table.call("GET", "", unwelcome["token"])).status == 401
    assert "Troll" not in await table.export(table.spectator)

    await table.send(table.gm, "invite closed")
    assert (await knock("Late")).status == 403
    assert (await table.call("POST", "/claims", table.invite, json={"member": "Sma"})).status == 403
    assert (await table.call("GET", "/invitation", table.invite)).json["invite"] == "closed"
    assert (await table.call("POST", "/members", table.gm, json={"name": "Guest"})).status == 201
    assert "invite" not in await table.state(welcome["token"])
