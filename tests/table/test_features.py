"""The manual's feature, which is only declared, gets all that the table gives."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from tablewire.table import decoding, macros
from tablewire.table.features import FEATURES
from tablewire_schemas.patches import apply_patch
from tests.support.tabletop import SPECTATOR

PAGE = Path(__file__).parents[2] / "docs/adding-a-feature.md"


@pytest.fixture(autouse=True)
def doom(monkeypatch, t):
    """It comes after the table has been played at, as in an upgrade."""
    monkeypatch.setitem(sys.modules, "doom", module := ModuleType("doom"))
    exec(re.search("```python\n(.*?)```", PAGE.read_text(), re.DOTALL)[1], vars(module))
    monkeypatch.setitem(FEATURES, "doom", module.DOOM)
    forget_commands()
    yield
    forget_commands()


def forget_commands():
    decoding.commands_of.cache_clear()
    macros.usual_verbs.cache_clear()
    macros._by_first_word.cache_clear()


def test_it_has_commands_lines_a_view_and_patches(t):
    assert t.state(t.sam)["doom"] == 0
    assert t.refusal(t.sam, "doom").code == "forbidden"
    t.send("gm", {"type": "doom.raise", "amount": 2})
    t.send("gm", "doom")
    assert t.events(t.sam)[-1]["patch"] == {"doom": 3}
    assert "doom" not in t.state(SPECTATOR)
    assert set(t.events(SPECTATOR)[-1]) == {"seq", "tag", "at", "type"}
    assert "doom 2" in t.send("gm", "macros")["text"]


def test_a_pause_stops_it_and_a_rewind_takes_it_back_but_not_the_lines(t):
    start = t.table.seq
    for line in ("doom 2", "line spiders", "stress Mara", "doom 3", "pause"):
        t.send("gm", line)
    assert t.refusal("gm", "doom").code == "paused"
    end = t.table.seq
    for line, doom in (("undo", 2), (f"rewind {start}", 0), (f"rewind {end}", 5)):
        t.send("gm", line)
        state = t.state()
        assert (state["doom"], state["paused"], len(state["lines"])) == (doom, True, 1)


def test_redaction_erases_its_words_and_leaves_every_viewer_in_step(t):
    start, state = t.table.seq, t.state(t.sam)
    for line in ("doom 666", "line spiders", "undo redact"):
        t.send("gm", line)
    events = t.events(t.sam, start)
    assert "Doom is" not in str(events)
    assert events[0].get("patch") is None
    for event in events:
        state = apply_patch(state, event.get("patch", {}))
    assert state == t.state(t.sam)
