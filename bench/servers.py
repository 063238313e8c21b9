"""The hub and its rivals, and how the load generator talks to each."""

import asyncio
import contextlib
import json
import secrets
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from . import processes
from .builds import THIS, Build
from .scenarios import Layout, Scenario
from .tables import Table, create_tables, hub_command, running_hub, sample_event

_BASELINES = Path(__file__).parent / "baselines"


class Server(NamedTuple):
    name: str
    command: Callable[[int], list[str]]
    tables: Sequence[Table]
    socket: Callable[[Table, str], tuple[str, str]]
    """The path and the hello for a token at a table."""
    marks: tuple[str, str]
    """READY and EVENTS, as load.c describes them."""
    frame: Callable[[dict[str, str]], tuple[str, str]]
    """What to send for a command, before its number and after it."""
    stores: Sequence[psutil.Process] = ()
    processes: int = 1


@contextlib.contextmanager
def lineup(
    scenario: Scenario, builds: Sequence[Build], folder: Path, only: Collection[str]
) -> Iterator[list[Server]]:
    """Each hub has a Redis of its own, so that none meets another's tables or format."""
    with contextlib.ExitStack() as stack:

        def redis(*, durable: bool) -> tuple[str, psutil.Process]:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=folder)))
            return stack.enter_context(processes.redis(data, durable=durable))

        servers, urls = [], []
        for build in builds:
            for layout in scenario.layouts:
                url, store = redis(durable=True)
                servers.append(hub(url, folder, scenario, layout, build)._replace(stores=[store]))
                urls.append(url)
        if scenario.rivals:
            with running_hub(urls[0], folder) as running:
                event = asyncio.run(sample_event(running, servers[0].tables[0]))
            rivals = _rivals(servers[0].tables, event, *redis(durable=False))
            servers += [rival for rival in rivals if not only or rival.name in only]
        yield servers


def hub(
    redis_url: str | None,
    folder: Path,
    scenario: Scenario,
    layout: Layout,
    build: Build = THIS,
) -> Server:
    with running_hub(redis_url, folder, build=build) as running:
        making = create_tables(running, scenario.tables, layout.characters, layout.requests)
        tables = asyncio.run(making)
    return Server(
        ", ".join(filter(None, (build.name, layout.name))),
        lambda port: hub_command(port, redis_url, build=build),
        tables,
        lambda table, token: (table.path + "/ws", json.dumps({"type": "hello", "token": token})),
        ('{"type":"welcome"', '{"type":"events"'),
        lambda command: (f'{{"id":"{secrets.token_hex(4)}-', f'",{json.dumps(command)[1:]}'),
        processes=layout.processes,
    )


def _rivals(
    tables: Sequence[Table], event: dict[str, Any], redis_url: str, store: psutil.Process
) -> list[Server]:
    fields = {key: value for key, value in event.items() if key != "seq"}
    rest = "," + json.dumps(fields, separators=(",", ":"))[1:]

    def socket_io(name: str, *program: str) -> Server:
        return Server(
            name,
            lambda port: [*program, str(port), redis_url],
            tables,
            lambda table, _: (f"/socket.io/?EIO=4&transport=websocket&table={table.id}", "40"),
            ("40", "42"),
            lambda _: ('42["event",{"seq":', rest + "]"),
            [store],
        )

    return [
        socket_io("Socket.IO", "node", str(_BASELINES / "socket_io.mjs")),
        socket_io("python-socketio", sys.executable, str(_BASELINES / "python_socketio.py")),
        Server(
            "bare ws",
            lambda port: ["node", str(_BASELINES / "bare_ws.mjs"), str(port)],
            tables,
            lambda table, _: (f"/{table.id}", ""),
            ("ready", '{"seq":'),
            lambda _: ('{"seq":', rest),
        ),
    ]
