import asyncio

import pytest

from tablewire.hub import history
from tablewire_schemas.patches import apply_patch


async def roll(table, times):
    async with table.listen(table.gm) as socket:
        for _ in range(times):
            await socket.send({"type": "roll", "formula": "d6"})
        for _ in range(times):
            await socket.next("result")


@pytest.mark.parametrize("after", [0, 1, 6, 7])
async def test_a_resume_gives_exactly_what_was_missed(table, after, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 3)
    await roll(table, 7)
    async with table.listen(table.spectator, after=after) as socket:
        assert (socket.welcome["seq"], "state" in socket.welcome) == (after, False)
        await roll(table, 1)
        assert await socket.through(8) == (await table.events(table.spectator))[after:]


async def test_resuming_works_before_the_first_event(table):
    tag = (await table.snapshot())["tag"]
    async with table.listen(table.spectator, after=0, tag=tag) as socket:
        assert "state" not in socket.welcome
        await roll(table, 1)
        assert len(await socket.through(1)) == 1


@pytest.mark.parametrize("position", [{}, {"after": 99}, {"after": 1, "tag": "other"}])
async def test_where_it_cannot_resume_the_hub_sends_the_state(table, position):
    await roll(table, 2)
    async with table.listen(table.spectator, **position) as socket:
        assert socket.welcome == {"type": "welcome", **await table.snapshot(table.spectator)}


async def test_joining_a_busy_table_misses_and_doubles_nothing(table, start_hub):
    elsewhere = table.through(await start_hub())

    async def follow(route, **position):
        async with route.listen(table.spectator, **position) as socket:
            start = socket.welcome["seq"]
            events = await socket.through(600) if start < 600 else []
            assert [event["seq"] for event in events] == list(range(start + 1, 601))

    await roll(table, 300)
    followers = (follow(r, **p) for r in (table, elsewhere) for p in ({}, {"after": 0}) * 4)
    await asyncio.gather(roll(table, 150), roll(elsewhere, 150), *followers)


async def test_processes_that_share_a_table_keep_one_order_and_one_state(table, start_hub):
    routes = [table, table.through(await start_hub()), table.through(await start_hub())]
    async with routes[1].listen(table.gm) as socket:
        await asyncio.gather(*(roll(route, 200) for route in routes))
        state = socket.welcome["state"]
        for event in await socket.through(600):
            state = apply_patch(state, event["patch"])
    assert socket.events == await table.events()
    assert state == await routes[2].state()


async def test_a_process_that_is_behind_does_not_refuse_a_legal_move(table, start_hub):
    elsewhere = table.through(await start_hub())
    await elsewhere.send(table.gm, "pause")
    await table.send(table.gm, "resume")
    sam = await table.join("Sam")
    assert (await elsewhere.send(sam, "roll d6"))["seq"] == 4


async def test_large_and_small_frames_keep_their_order(table):
    formulas = ["d6", "200d6", "200d6", "200d6", "d6"] * 8
    async with table.listen(table.gm) as socket:
        for number, formula in enumerate(formulas):
            await socket.send({"type": "roll", "formula": formula, "id": f"roll-{number}"})
        events = await socket.through(len(formulas))
    results = [frame for frame in socket.frames if frame["type"] == "result"]
    assert [result["id"] for result in results] == [f"roll-{n}" for n in range(len(formulas))]
    assert [result["events"][0] for result in results] == events


async def test_waiting_events_share_a_frame(table):
    async with table.listen(table.spectator) as socket:
        await roll(table, 200)
        await socket.through(200)
        assert len(socket.frames) < 200
