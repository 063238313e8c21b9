import asyncio
import os
import tempfile
from pathlib import Path

import click

from tablewire.runtime.ports import allow_many_sockets

from . import processes
from .builds import THIS, build_at
from .campaign import run_campaign
from .churn import run_churn
from .neighbours import run_neighbours
from .overlay import run_overlay
from .race import race
from .scenarios import SCENARIOS
from .servers import lineup
from .sqlite import run_sqlite
from .start import run_start

_ALL = (*SCENARIOS, "campaign", "churn", "neighbours", "overlay", "sqlite", "start")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_ALL))
@click.option("--against", multiple=True, metavar="COMMIT", help="Also race this commit's hub.")
@click.option("--only", multiple=True, help="Keep only this rival, or flood. May be repeated.")
@click.option("--rounds", default=3, help="How many turns each server takes.")
@click.option("--seconds", default=4.0, help="How long a turn is measured.")
@click.option("--minutes", default=10.0, help="How long the churn lasts.")
def main(
    names: tuple[str, ...],
    against: tuple[str, ...],
    only: tuple[str, ...],
    rounds: int,
    seconds: float,
    minutes: float,
) -> None:
    """Run the named benchmarks, or all. They need Linux, two idle cores and a C compiler."""
    allow_many_sockets()
    os.sched_setaffinity(0, processes.OTHER_CORES)
    # Not in the system's temporary folder, which may be memory, where fsync is free.
    with tempfile.TemporaryDirectory(prefix=".scratch-", dir=Path(__file__).parent) as scratch:
        folder = Path(scratch)
        builds = [THIS, *(build_at(commit, folder) for commit in dict.fromkeys(against))]
        for name in names or _ALL:
            if scenario := SCENARIOS.get(name):
                with lineup(scenario, builds, folder, only) as servers:
                    race(scenario, servers, folder, rounds, seconds)
            elif name == "start":
                run_start(folder, builds)
            elif name == "sqlite":
                run_sqlite(folder, rounds, seconds)
            elif name == "campaign":
                asyncio.run(run_campaign(folder, builds))
            else:
                with processes.redis(folder / name, durable=True) as (url, _):
                    if name == "neighbours":
                        run_neighbours(url, folder, 4 * seconds, only)
                    elif name == "overlay":
                        asyncio.run(run_overlay(url, folder))
                    else:
                        asyncio.run(run_churn(url, folder, minutes))


main(prog_name="python -m bench")
