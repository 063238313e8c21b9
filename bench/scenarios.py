"""The loads that servers are compared under."""

import random
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from .real_play import NAMES, real_play
from .tables import CHECK


class Play(NamedTuple):
    socket: int
    """Which of a table's sockets sends it: a player's place in `NAMES`, or next the GM."""
    command: dict[str, str]


class Layout(NamedTuple):
    """One way to set the hub up for a scenario."""

    name: str = ""
    processes: int = 1
    characters: int = len(NAMES)
    requests: bool = False
    """Whether every second character has a check waiting, and so the rest may offer help."""


class Scenario(NamedTuple):
    title: str
    figure: str
    tables: int
    spectators: int = 0
    """With none, a table's sockets are its first four players and its GM."""
    window: int = 0
    period: float = 0
    length_factor: int = 1
    """How many times the usual length it runs."""
    script: Sequence[Play] = (Play(0, CHECK),)
    layouts: Sequence[Layout] = (Layout(),)
    rivals: bool = True
    """They have no rules, so they only race where one kind of event stands for all."""


# A die that is never rested stays at d4, and a check with it leaves the sheet as it was.
_CHANGING_SHEETS = (*[Play(0, CHECK)] * 3, Play(0, {"type": "breathe"}))
_REAL_PLAY = [
    Play(len(NAMES) if seat is None else seat, {"type": "macro", "text": line})
    for seat, line in islice(real_play(random.Random(0)), 256)
]
_PLAY = Scenario("Real play at 40 tables", "cpu_us", 40, window=1, script=_REAL_PLAY, rivals=False)

SCENARIOS = {
    "play": _PLAY,
    "evening": _PLAY._replace(
        title="Real play at 1,000 tables, a command at each every 2 s",
        tables=1000,
        window=0,
        period=2,
        length_factor=4,
    ),
    "party": _PLAY._replace(
        title="Checks that change a sheet, at 40 tables with requests waiting",
        script=_CHANGING_SHEETS,
        layouts=[Layout(f"{n} characters", characters=n, requests=True) for n in (40, 4)],
    ),
    "split": _PLAY._replace(
        title="Real play, with each table's sockets spread over processes",
        layouts=(Layout("2 processes", processes=2), Layout("1 process")),
    ),
    "crowd": Scenario("1,000 spectators, one check at a time", "deliveries", 1, 1000, window=1),
    "burst": Scenario("1,000 spectators, 16 in flight", "deliveries", 1, 1000, window=16),
    "tables": Scenario("1,000 tables of 5, all rolling", "commands", 1000, window=1),
    "sheets": Scenario(
        "1,000 tables of 5, every command changing a sheet",
        "commands",
        1000,
        window=1,
        script=_CHANGING_SHEETS,
    ),
    "paced": Scenario(
        "1,000 tables of 5, each rolling every 2 s", "p99_ms", 1000, period=2, length_factor=4
    ),
    "idle": Scenario("10,000 idle sockets, at 2,000 tables", "kb_a_socket", 2000),
}
