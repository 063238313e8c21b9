"""The hub on SQLite, where the store's threads share the hub's one core."""

from pathlib import Path

from .race import race
from .scenarios import SCENARIOS, Layout
from .servers import hub

_FLAT_OUT = SCENARIOS["play"]._replace(
    title="SQLite, real play at 100 tables", figure="commands", tables=100
)
_PACED = SCENARIOS["evening"]._replace(
    title="SQLite, a command at each every 2 s", figure="p99_ms", tables=100
)


def run_sqlite(folder: Path, rounds: int, seconds: float) -> None:
    server = hub(None, folder, _FLAT_OUT, Layout())
    for scenario in (_FLAT_OUT, _PACED):
        race(scenario, [server], folder, rounds, seconds)
