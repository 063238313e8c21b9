"""Ten times the input costs about ten times the work. Work is the number of calls made."""

import contextlib
import cProfile
import pstats
from unittest.mock import Mock

import pytest

from tablewire.games.breathless import prompts
from tablewire.table.macros import read_macro, shared_verbs
from tablewire_schemas.commands import Macro
from tablewire_schemas.errors import Refusal
from tests.support.tabletop import LiveTabletop, Tabletop


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("system", ["breathless", "2d6"])
@pytest.mark.parametrize("filler", ["a ", "as ", "to ", ", ", "1 ", "(", "d6+", "Mara ", "é"])
def test_no_macro_line_costs_more_than_its_length(system, filler):
    table = Tabletop(system)
    build = "sneak dash bash" if system == "breathless" else "psy shi mot int phy"
    table.send("gm", f"create Mara: {build}")

    def cost(verb, length):
        def send():
            with contextlib.suppress(Refusal):
                read_macro(
                    table.table, "gm", Macro(text=f"{verb} Mara {filler * (length // len(filler))}")
                )

        send()  # Caches and patterns are made on first use.
        return calls(send)

    for verb in (*table.table.game.verbs, *shared_verbs()):
        spelling = verb.spellings[0]
        assert cost(spelling, 1900) < 6 * cost(spelling, 475), spelling


def test_a_rewind_through_undos_and_an_export_with_redactions_are_linear():
    def costs(count):
        table = Tabletop()
        for line in ("d6", *["d6", "d6", "undo redact"] * count):
            table.send("gm", line)
        return calls(table.events), calls(lambda: table.send("gm", "rewind 1"))

    for small, large in zip(costs(20), costs(200), strict=True):
        assert large < 11 * small


def test_a_check_rewords_no_prompt_of_anyone_else(monkeypatch):
    def worded(characters):
        table = LiveTabletop()
        seats = [table.join(f"Player{number}") for number in range(characters)]
        for number, seat in enumerate(seats):
            table.send(seat, f"create Hero{number}: sneak dash bash")
            if number % 2:
                table.send("gm", f"request Hero{number} dash: a fall")
        assert len(table.state()["prompts"]) == characters
        with monkeypatch.context() as patch:
            patch.setattr(prompts, "Prompt", counted := Mock(wraps=prompts.Prompt))
            table.send(seats[0], "check sneak")
        return counted.call_count

    assert worded(4) == worded(40) == 1
