"""Servers under the same load, taking turns, each from a fresh start."""

import contextlib
import json
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import psutil

from . import processes
from .scenarios import Scenario
from .servers import Server
from .tables import Table

Figures = dict[str, float]

_WARM_SECONDS = 3


def race(
    scenario: Scenario, servers: Sequence[Server], folder: Path, rounds: int, seconds: float
) -> None:
    if not (folder / "load").exists():
        source = Path(__file__).with_name("load.c")
        subprocess.run(["cc", "-O2", "-Wall", "-o", folder / "load", source], check=True)
    turns: dict[str, list[Figures]] = {server.name: [] for server in servers}
    for round in range(rounds):
        first = round % len(servers)
        for server in (*servers[first:], *servers[:first]):
            turns[server.name].append(_turn(scenario, server, folder, seconds))
    _report(scenario, turns)


def _report(scenario: Scenario, turns: dict[str, list[Figures]]) -> None:
    (leader, leading), *_ = turns.items()
    figure = scenario.figure
    print(f"\n{scenario.title}: {figure}, median (least to most) of {len(leading)}")
    for name, results in turns.items():
        figures = [result[figure] for result in results]
        middle = {key: median(result[key] for result in results) for key in results[0]}
        print(f"  {name:26} {middle[figure]:9,.1f} ({min(figures):,.1f} to {max(figures):,.1f})")
        if name != leader:
            # Round by round, since the computer's speed drifts.
            ratios = [ours[figure] / each for ours, each in zip(leading, figures, strict=True)]
            print(f"    {leader}: {median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})")
        print(
            "    CPU: server {server:.1%}, Redis {redis:.1%}, load generator {load:.0%};"
            " {kb_a_socket:.1f} KB a socket".format_map(middle)
        )
        if middle["commands"]:
            print(
                "    {commands:,.0f} commands a second, p50 {p50_ms:.1f} ms, p99 {p99_ms:.1f} ms;"
                " each {cpu_us:,.0f} µs of the server, {redis_us:,.0f} of Redis".format_map(middle)
            )
    print(end="", flush=True)


def _turn(scenario: Scenario, server: Server, folder: Path, seconds: float) -> Figures:
    with contextlib.ExitStack() as stack:
        ports, running = [], []
        for _ in range(server.processes):
            ports.append(port := processes.free_port())
            started = processes.listening(
                server.command(port), port, folder, [processes.SERVER_CORE]
            )
            running.append(stack.enter_context(started))
        time.sleep(1.5)  # The hub opens its port before it has finished starting.
        empty = sum(map(processes.megabytes, running))

        sockets = _write_plan(scenario, server, ports, folder)
        pace = scenario.window, scenario.period, _WARM_SECONDS, seconds * scenario.length_factor
        command = map(str, ["./load", "plan", "script", *server.marks, *pace])
        load = psutil.Popen(list(command), cwd=folder, stdout=subprocess.PIPE, text=True)
        watched = {"server": running, "redis": server.stores, "load": [load]}
        _expect(load, "ready")
        _expect(load, "start")
        began, before = time.monotonic(), _cpu(watched)
        _expect(load, "stop")
        lasted, after = time.monotonic() - began, _cpu(watched)
        grown = sum(map(processes.megabytes, running)) - empty
        figures: Figures = json.loads(_expect(load, "{"))
        load.wait()

    figures |= {name: (after[name] - before[name]) / lasted for name in watched}
    microseconds = 1e6 / figures["commands"] if figures["commands"] else 0
    return figures | {
        "cpu_us": figures["server"] * microseconds,
        "redis_us": figures["redis"] * microseconds,
        "kb_a_socket": grown * 1000 / sockets,
    }


def _write_plan(scenario: Scenario, server: Server, ports: list[int], folder: Path) -> int:
    """The load generator's two files. Returns how many sockets it will open."""
    plan = [
        (number, ports[at % len(ports)], *server.socket(table, token))
        for number, table in enumerate(server.tables)
        for at, token in enumerate(_tokens(scenario, table))
    ]
    script = [(socket, *server.frame(command)) for socket, command in scenario.script]
    for name, rows in (("plan", plan), ("script", script)):
        (folder / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    return len(plan)


def _tokens(scenario: Scenario, table: Table) -> list[str]:
    if scenario.spectators:
        return [table.players[0], *[table.spectator] * scenario.spectators]
    return [*table.players, table.gm]


def _cpu(watched: dict[str, Sequence[psutil.Process]]) -> Figures:
    return {name: sum(map(processes.cpu_seconds, group)) for name, group in watched.items()}


def _expect(load: psutil.Popen, start: str) -> str:
    line: str = load.stdout.readline()
    if not line.startswith(start):
        raise SystemExit("The load generator gave up, so there is no figure.")
    return line
