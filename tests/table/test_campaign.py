"""Clocks, notes, talk and sessions."""

import json

import pytest

from tablewire.table import limits
from tablewire.table.context import Context
from tablewire.table.discretion import is_private
from tablewire_schemas.commands import Macro
from tablewire_schemas.patches import apply_patch
from tests.support.tabletop import SPECTATOR


def gm(t, *lines):
    return [t.send("gm", line) for line in lines][-1]


def clocks(t, seat="gm"):
    return {c["name"]: (c["filled"], c["size"]) for c in t.state(seat).get("clocks", {}).values()}


def notes(t, seat="gm"):
    return [note["text"] for note in t.state(seat).get("notes", {}).values()]


def all_seen(t, seat):
    return json.dumps([t.state(seat), t.events(seat)], ensure_ascii=False)


def test_a_plain_table_has_none_of_it(t):
    gm(t, "stress Mara", "undo", "secret clock Doom 4", "secret note He lies")
    assert not {"clocks", "notes", "sessions"} & t.state(t.sam).keys()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["clock Alarm 4", "tick Alarm"], {"Alarm": (1, 4)}),
        (["/tw CLOCK  Alarm: 4 segments.", "Tick alarm."], {"Alarm": (1, 4)}),
        (["clock Room 101 6", "tick Room 101", "tick room 101 2"], {"Room 101": (3, 6)}),
        (
            ["clock Room 4", "clock Room 2 6", "tick Room 2", "tick Room +2"],
            {"Room": (2, 4), "Room 2": (1, 6)},
        ),
        (["clock B-12 4", "tick", "tick 2", "tick b-12 -1"], {"B-12": (2, 4)}),
        (["clock Alarm 4", "tick Alarm 9", "untick Alarm", "untick -1"], {"Alarm": (2, 4)}),
        (["clock Act 2: Doom 6", "tick 5", "edit clock Act 2: Doom: End 3"], {"End": (3, 3)}),
        (["clock Alarm 4", "edit clock alarm: 8"], {"Alarm": (0, 8)}),
        (["clock {size} 4", "clock Gone 2", "remove clock gone"], {"{size}": (0, 4)}),
        (
            ["clock Alarm 9", "tick the alarm", "tick clock Alarm by 2", "tick 3 Alarm"],
            {"Alarm": (6, 9)},
        ),
        (
            ["clock The End 4", "tick the end 2", "edit clock the end: Room 101"],
            {"Room 101": (2, 4)},
        ),
        (["public clock Secret door 4"], {"Secret door": (0, 4)}),
    ],
)
def test_clock_lines(t, lines, expected):
    gm(t, *lines)
    assert clocks(t, SPECTATOR) == expected


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("clock Room 101", "size, from 1 to 24"),
        ("clock Siren 4 secret", "size, from 1 to 24"),
        ("clock Siren +1", "size, from 1 to 24"),
        *((f"clock Doom {wish} 4", "put “secret” first") for wish in ("(secret)", "GM only")),
        ("clock 4", "what the clock is called"),
        ("clock alarm 6", "already a clock"),
        ("tick Alram", "Did you mean “Alarm”?"),
        ("untick Alarm", "already at 0 of 4"),
        ("secret tick Alarm", "can be hidden"),
        ("secret session Two", "can be hidden"),
        ("session end", "needs no ending"),
        ("edit clock Alarm", "a colon"),
        ("say", "Say something"),
        *((line, "put “secret” first") for line in ("clock secret Doom 4", "note secret: he lies")),
        *((line, "put “secret” first") for line in ("say to gm: I lie", "note He lies (secret)")),
        ("note He lies, GM only", "put “secret” first"),
    ],
)
def test_a_doubtful_line_is_refused(t, line, words):
    gm(t, "clock Alarm 4")
    assert words in t.refusal("gm", line).message


def test_clocks_and_sessions_are_the_gms_moves(t):
    gm(t, "session", "clock Alarm 2")
    (full,) = gm(t, "tick Alarm 2")
    assert (full["full"], full["text"]) == (True, "The clock “Alarm” is full: 2 of 2.")
    assert gm(t, "session The Mall")[0]["number"] == 2
    assert gm(t, "session The Mall") == []
    assert [s["name"] for s in t.state(SPECTATOR)["sessions"].values()] == ["Session 1", "The Mall"]
    gm(t, "undo", "undo", "pause")
    assert (clocks(t), len(t.state()["sessions"])) == ({"Alarm": (0, 2)}, 1)
    for line in ("tick Alarm", "session"):
        assert (t.refusal("gm", line).code, t.refusal(t.sam, line).code) == ("paused", "forbidden")


@pytest.mark.parametrize("line", ["session", "session 7", "session The Mall"])
def test_a_double_tap_begins_one_session(t, line):
    assert [len(gm(t, each)) for each in (line, line, "say Hello", line, line)] == [1, 0, 1, 1, 0]


def test_one_undo_takes_back_a_session_and_what_it_brought_back(t):
    rules = {"abilities": [{"name": "Lucky", "resets": "session"}]}
    gm(t, {"type": "settings.change", "settings": rules})
    t.send(t.sam, {"type": "ability.use", "ability": "Lucky"})
    before = t.state()
    gm(t, "session")
    assert t.sheet("Mara")["abilities"][0]["value"] == 1
    gm(t, "undo")
    assert t.state() == before


def test_what_is_gm_only_shows_nowhere_until_it_is_revealed(t):
    probes = ("tick Doom 99", "tick Dom", "clock Doom 4", "remove note lies", "edit note lies: no")
    before = [t.refusal(t.sam, line).message for line in probes]
    gm(t, "secret clock Doom 99 6", "tick", "edit clock Doom 99: Dread", "blind note Kel lies")
    gm(t, "tick Dread", "undo", "edit note lies: Kel is a spy", "secret clock Doom 99 4")
    assert [t.refusal(t.sam, line).message for line in probes] == before
    t.send(t.sam, "note Kel is a spy")
    t.send(t.sam, "remove note spy")
    for word in ("Doom", "Dread", "lies"):
        assert word not in all_seen(t, t.kit) + all_seen(t, SPECTATOR)
    assert gm(t, {"type": "rewind.preview"})["private"]

    gm(t, "reveal clock Dread", "reveal note spy")
    assert (clocks(t, SPECTATOR), notes(t, SPECTATOR)) == ({"Dread": (1, 6)}, ["Kel is a spy"])
    assert "Doom" not in all_seen(t, t.kit)
    gm(t, "hide clock Dread", "hide note spy")
    assert (clocks(t, t.sam), notes(t, t.sam)) == ({}, [])


@pytest.mark.parametrize(
    ("line", "private"),
    [("tick Dom", True), ("clock Doom 4", True), ("remove note e", True), ("tick Alarn", False)],
)
def test_a_refusal_that_betrays_a_secret_is_private(t, line, private):
    gm(t, "reveal Stalker", "clock Alarm 4", "secret clock Doom 4", "note Keys", "secret note Lie")
    context, words = Context(t.now, t.chance.randbytes), t.refusal("gm", line).message
    assert is_private(t.table, context, "gm", Macro(text=line), words) is private


def test_a_note_is_its_writers(t):
    t.send(t.sam, {"type": "note.add", "text": "Keys:\r\n  red, blue"})
    assert t.send(t.sam, {"type": "note.add", "text": "Keys:\nred, blue"}) == []
    assert (notes(t), t.events()[-1]["text"]) == (
        ["Keys:\nred, blue"],
        "Sam writes a note: Keys: red, blue",
    )
    for seat, line in ((t.kit, "remove note red"), ("gm", "edit note red: no")):
        assert t.refusal(seat, line).code == "not_yours"
    assert t.refusal(t.sam, "secret note Mine").code == "cannot_hide"
    t.send(t.sam, "edit note RED: Keys: none")
    t.send(t.kit, "note More keys")
    assert "Several notes" in t.refusal("gm", "remove note keys").message
    gm(t, "remove note more")
    assert notes(t, SPECTATOR) == ["Keys: none"]


def test_undo_passes_over_talk_and_notes_and_redaction_erases_them(t):
    t.send(t.sam, "note Early")
    gm(t, "stress Mara")
    start, state = t.table.seq, t.state(t.kit)
    for line in ("say rude", "note crude"):
        t.send(t.sam, line)
    assert gm(t, "undo")[0]["undone"] == [start]
    gm(t, "rewind to 1", f"rewind to {start}")
    assert notes(t) == ["Early", "crude"]
    preview = gm(t, {"type": "rewind.preview", "to": start, "redact": True})
    assert "Removes any note" in preview["text"]
    gm(t, f"rewind to {start} redact")
    assert (notes(t), "rude" in all_seen(t, "gm")) == (["Early"], False)
    for event in t.events(t.kit, start):
        state = apply_patch(state, event.get("patch", {}))
    assert state == t.state(t.kit)


def test_erasing_a_member_takes_their_words_and_their_name_from_all_of_it(t):
    start, state = t.table.seq, t.state(t.sam)
    for line in ("say rude", "note crude", "note lewd", "remove note lewd"):
        t.send(t.kit, line)
    t.send(t.sam, "note Kit owes me")
    gm(t, "session Kit's night", "clock Old Joe's cough 4", "remove clock Old Joe's cough")
    gm(t, "erase member Kit", "undo")
    assert (notes(t), clocks(t)) == (["(erased) owes me"], {"(erased)'s cough": (0, 4)})
    assert [word for word in ("Kit", "Joe", "rude", "lewd") if word in all_seen(t, "gm")] == []
    for event in t.events(t.sam, start):
        state = apply_patch(state, event.get("patch", {}))
    assert state == t.state(t.sam)


@pytest.mark.parametrize(
    ("command", "text", "hearers"),
    [
        ('say "Run," as Mara', 'Sam says: "Run," as Mara', 4),
        ("say :) # ok", "Sam says: :) # ok", 4),
        ("/say: hello everyone", "Sam says: hello everyone", 4),
        ("Mara: say Who's there?", "Mara says: Who's there?", 4),
        ("say as mara: Who's there?", "Mara says: Who's there?", 4),
        ("say as Mara said: run", "Sam says: as Mara said: run", 4),
        ({"type": "macro", "text": "say brb", "character": "Mara"}, "Sam says: brb", 4),
        ("secret say I steal it", "Sam says in secret: I steal it", 2),
        ("blind say I steal it", "Sam says in secret: I steal it", 2),
        ({"type": "macro", "text": "say psst", "visibility": "gm"}, "Sam says in secret: psst", 2),
    ],
)
def test_talk(t, command, text, hearers):
    t.send(t.sam, command)
    heard = [t.events(seat)[-1].get("text") for seat in ("gm", t.sam, t.kit, SPECTATOR)]
    assert heard == [text] * hearers + [None] * (4 - hearers)


def test_talk_and_notes_go_on_in_a_pause_but_spectators_hear_no_talk(t):
    gm(t, "pause", "note Skip this scene", "say Is everyone all right?")
    assert (t.events(t.sam)[-1]["type"], t.events(SPECTATOR)[-1]["type"]) == ("say", "hidden")


@pytest.mark.parametrize(
    "name", ["Note", "Note Taker", "Clock Maker", "Say", "Session Nine", "Mark Jones", "Kit Lee"]
)
def test_a_character_keeps_a_name_that_is_now_a_verb(t, name):
    gm(t, f"create {name}: sneak dash bash", "note Taker", "clock Maker 4")
    assert gm(t, f"{name.split()[0]}: check sneak")[0]["type"] == "roll"
    for verb in ("hide", "reveal", "remove"):
        assert gm(t, f"{verb} {name}")[0]["type"].startswith("character.")


@pytest.mark.parametrize("name", ["Kit", "Mark Jones", "Note"])
def test_a_pause_under_such_a_name_pauses_although_no_character_has_it(t, name):
    assert t.send(t.kit, "note Safe word: pause")[0]["type"] == "note"
    assert t.send(t.kit, f"{name}: pause")[0]["type"] == "pause"


@pytest.mark.parametrize(
    ("limit", "seat", "line"),
    [
        ("CLOCKS", "gm", "clock C{} 4"),
        ("SESSIONS", "gm", "session S{}"),
        ("GM_NOTES", "gm", "note {}"),
        ("NOTES_PER_PLAYER", "sam", "note {}"),
        ("PLAYERS_NOTES", "sam", "note {}"),
    ],
)
def test_limits(t, monkeypatch, limit, seat, line):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(most=2))
    if seat != "gm":
        gm(t, "secret note One", "secret note Two")
    seat = getattr(t, seat, seat)
    for number in range(2):
        t.send(seat, line.format(number))
    assert t.refusal(seat, line.format(2)).code == "limit_reached"


def test_writing_adds_to_a_sheets_notes_and_replaces_its_job(t):
    for line in ("notes: Owes Joe", "notes: Limps", "job: cook", "job: nurse"):
        t.send(t.sam, f"write {line}")
    assert (t.sheet("Mara")["notes"], t.sheet("Mara")["job"]) == ("Owes Joe\nLimps", "nurse")
