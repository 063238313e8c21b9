"""A table with 100,000 events against one with 100, and what each costs in Redis."""

import asyncio
import contextlib
import random
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import aiohttp
from redis.asyncio import Redis

from tablewire.hub.sealing import seal_table
from tablewire.store import open_store
from tablewire.store.redis import keys

from . import processes
from .builds import THIS, Build
from .real_play import real_play
from .tables import CHECK, Hub, Table, call, create_tables, running_hub

SHORT, LONG = 100, 100_000
REAL_PLAY = 2000
_COLD_STARTS = 15
_REPEATS = 20


class _Campaign(NamedTuple):
    """One build's tables, in a Redis of their own."""

    build: Build
    redis_url: str
    warm_up: Table
    by_length: dict[int, Table]
    times: dict[str, dict[int, list[float]]]
    """Milliseconds, by request and then by the table's length."""


async def run_campaign(folder: Path, builds: Sequence[Build]) -> None:
    with contextlib.ExitStack() as stack:
        campaigns = []
        for number, build in enumerate(builds):
            redis = processes.redis(folder / f"campaign-{number}", durable=True)
            campaigns.append(await _prepare(stack.enter_context(redis)[0], folder, build))
        # The builds take turns, since the computer's speed drifts.
        for start in range(_COLD_STARTS):
            for campaign in campaigns:
                await _time_one_start(campaign, folder, start)
        for campaign in campaigns:
            await _report(campaign, folder)


async def _prepare(redis_url: str, folder: Path, build: Build) -> _Campaign:
    with running_hub(redis_url, folder, build=build) as hub:
        warm_up, real, *measured = await create_tables(hub, 4)
        tables = dict(zip((SHORT, LONG), measured, strict=True))
        async with hub.session() as session:
            for events, table in tables.items():
                await _play(session, table, events)
            await _play_an_evening(session, real, REAL_PLAY)
    # Sealing upgrades a table, after which an earlier hub might refuse it.
    if build is THIS:
        await _report_redis_memory(redis_url, {"a lone check": tables[LONG], "real play": real})
    return _Campaign(build, redis_url, warm_up, tables, defaultdict(lambda: defaultdict(list)))


async def _time_one_start(campaign: _Campaign, folder: Path, start: int) -> None:
    with running_hub(campaign.redis_url, folder, build=campaign.build) as hub:
        async with hub.session() as session:
            await _time_requests(session, campaign.warm_up, "cold load")
            for turn in range(_REPEATS):
                first = "read" if turn else "cold load"
                for events in (SHORT, LONG)[:: 1 if (start + turn) % 2 else -1]:
                    timed = await _time_requests(session, campaign.by_length[events], first)
                    for name, ms in timed.items():
                        campaign.times[name][events].append(ms)


async def _report(campaign: _Campaign, folder: Path) -> None:
    print(f"\nA long campaign: {campaign.build.name}")
    print(f"Median milliseconds with {SHORT} events, with {LONG:,}, and their ratio")
    for name, by_length in campaign.times.items():
        short, long = median(by_length[SHORT]), median(by_length[LONG])
        print(f"  {name:16} {short:6.2f} {long:6.2f} {long / short:6.2f}×")
    with running_hub(campaign.redis_url, folder, build=campaign.build) as hub:
        await _export(hub, campaign.warm_up)
        print(await _export(hub, campaign.by_length[LONG]), flush=True)


async def _play(session: aiohttp.ClientSession, table: Table, events: int) -> None:
    async with session.ws_connect(table.path + "/ws") as socket:
        await socket.send_json({"type": "hello", "token": table.players[0]})
        seq = (await socket.receive_json())["seq"]
        while count := min(events - seq, 64):
            for _ in range(count):
                await socket.send_json({**CHECK, "id": secrets.token_hex(8)})
            seq += count
            while (await socket.receive_json()).get("seq") != seq:
                pass


async def _play_an_evening(session: aiohttp.ClientSession, table: Table, commands: int) -> None:
    for seat, line in islice(real_play(random.Random(0)), commands):
        token = table.gm if seat is None else table.players[seat]
        command = {"type": "macro", "text": line, "id": secrets.token_hex(8)}
        await call(session, "POST", table.path + "/commands", token, command)


async def _time_requests(
    session: aiohttp.ClientSession, table: Table, first: str
) -> dict[str, float]:
    async def join() -> None:
        async with session.ws_connect(table.path + "/ws") as socket:
            await socket.send_json({"type": "hello", "token": table.spectator})
            await socket.receive()

    commands = table.path + "/commands"
    return {
        first: await _ms(call(session, "GET", table.path, table.gm)),
        "join": await _ms(join()),
        "check": await _ms(call(session, "POST", commands, table.players[0], CHECK)),
        "undo": await _ms(call(session, "POST", commands, table.gm, {"type": "undo"})),
    }


async def _ms(request: Awaitable[object]) -> float:
    began = time.perf_counter()
    await request
    return (time.perf_counter() - began) * 1000


async def _export(hub: Hub, table: Table) -> str:
    headers = {"Authorization": f"Bearer {table.gm}"}
    async with hub.session() as session, session.get(table.path + "/export", headers=headers) as r:
        began, size, memory = time.perf_counter(), 0, [processes.megabytes(hub.process)]
        async for chunk in r.content.iter_any():
            size += len(chunk)
            memory.append(processes.megabytes(hub.process))
            await asyncio.sleep(0)
    return (
        f"  export           {size / 1e6:.0f} MB in {time.perf_counter() - began:.1f} s;"
        f" the hub went from {memory[0]:.1f} MB to at most {max(memory):.1f} MB"
    )


async def _report_redis_memory(redis_url: str, tables: dict[str, Table]) -> None:
    print("\nBytes in Redis")
    async with Redis.from_url(redis_url) as redis, await open_store(redis_url) as store:

        async def used(*names: str) -> int:
            return sum([await redis.memory_usage(name, samples=0) or 0 for name in names])

        for name, table in tables.items():
            plain, sealed = keys.events(table.id), keys.segments(table.id)
            latest = (await redis.xrevrange(plain, count=1))[0][0]
            events = int(latest.partition(b"-")[0])
            unsealed = await used(plain) / await redis.xlen(plain)
            await seal_table(store, table.id)
            each = await used(plain, sealed) / events
            print(f"  {each:6,.0f} an event of {name} once sealed, and {unsealed:,.0f} until then")
        id_key = await anext(redis.scan_iter(keys.idempotency(table.id, "*"), count=1000))
        print(f"  {await used(keys.table(table.id)):6,} a table of four characters")
        print(f"  {await used(id_key):6,} a command id, for 20 minutes")
