"""Real tables for the benchmarks: a GM, and players with a character each."""

import asyncio
import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
import psutil

from . import processes
from .builds import THIS, Build
from .real_play import NAMES

ADMIN_KEY = "bench"
CHECK = {"type": "check", "skill": "sneak"}


class Table(NamedTuple):
    id: str
    players: list[str]
    """The tokens of those in `NAMES`."""
    gm: str
    spectator: str

    @property
    def path(self) -> str:
        return f"/v1/tables/{self.id}"


class Hub(NamedTuple):
    port: int
    process: psutil.Process

    def session(self) -> aiohttp.ClientSession:
        connector = aiohttp.TCPConnector(limit=0)
        return aiohttp.ClientSession(
            f"http://127.0.0.1:{self.port}", connector=connector, raise_for_status=True
        )


def hub_command(
    port: int, redis_url: str | None, *, lifted: bool = True, build: Build = THIS
) -> list[str]:
    """With no Redis, it keeps its tables in SQLite."""
    store = f"--redis-url {redis_url}" if redis_url else "--embedded sqlite"
    flags = f"--port {port} {store} --admin-key {ADMIN_KEY} --log-level error"
    flags += " --rate-limit 0" if lifted else ""
    return [*build.command, "serve", "--data-dir", "data", *flags.split()]


@contextlib.contextmanager
def running_hub(
    redis_url: str | None, folder: Path, *flags: str, lifted: bool = True, build: Build = THIS
) -> Iterator[Hub]:
    port = processes.free_port()
    with processes.listening(
        [*hub_command(port, redis_url, lifted=lifted, build=build), *flags],
        port,
        folder,
        [processes.SERVER_CORE],
    ) as process:
        yield Hub(port, process)


async def call(
    session: aiohttp.ClientSession, method: str, path: str, token: str, body: Any = None
) -> Any:
    headers = {"Authorization": f"Bearer {token}"}
    async with session.request(method, path, headers=headers, json=body) as reply:
        return await reply.json() if reply.status != 204 else None


async def create_table(
    session: aiohttp.ClientSession, characters: int = len(NAMES), requests: bool = False
) -> Table:
    """With `requests`, every second character has a check waiting."""
    order = {"name": "The Last Mall", "system": "breathless"}
    made = await call(session, "POST", "/v1/tables", ADMIN_KEY, order)
    table = Table(made["table"], [], made["tokens"]["gm"], made["tokens"]["spectator"])

    async def send(token: str, line: str) -> None:
        command = {"type": "macro", "text": line}
        await call(session, "POST", table.path + "/commands", token, command)

    names = [*NAMES, *(f"Guest{number}" for number in range(len(NAMES), characters))]
    for name in names:
        seat = await call(session, "POST", table.path + "/members", table.gm, {"name": name})
        await send(seat["token"], f"create {name}: sneak dash bash with Crowbar")
        if name in NAMES:
            table.players.append(seat["token"])
    for name in names[1::2] if requests else ():
        await send(table.gm, f"request {name} dash: the floor gives way")
    return table


async def create_tables(
    hub: Hub, count: int, characters: int = len(NAMES), requests: bool = False
) -> list[Table]:
    tables: list[Table] = []
    async with hub.session() as session:
        while missing := min(count - len(tables), 50):
            making = (create_table(session, characters, requests) for _ in range(missing))
            tables += await asyncio.gather(*making)
    return tables


async def sample_event(hub: Hub, table: Table) -> dict[str, Any]:
    """A check as viewers get it once the die has worn down, which is how nearly all are."""
    async with hub.session() as session:
        for number in range(5):
            check = {**CHECK, "id": f"sample-{number:06}"}
            result = await call(session, "POST", table.path + "/commands", table.players[0], check)
    event: dict[str, Any] = result["events"][0]
    return event
