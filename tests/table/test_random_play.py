"""What holds after any run of commands, in either game, for every viewer."""

import contextlib
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablewire.hub.packer import Packer
from tablewire.table.access import members
from tablewire.table.formats import pack
from tablewire_schemas.bodies import NewClaim
from tablewire_schemas.errors import Refusal
from tablewire_schemas.patches import apply_patch
from tests.games.party import PARTS
from tests.support.tabletop import SPECTATOR, LiveTabletop, Tabletop

# `{word}` is new each time, so a leak can be traced to the command that typed it.
SHARED = (
    *("roll 2d6[{word}] {word}", "secret roll d20 {word}", "blind roll d8"),
    *(
        "hide {who}",
        "reveal {who}",
        "remove {who}",
        "assign {who} to Sam",
        "rename {who} to {word}",
    ),
    *("undo", "undo", "undo redact", "rewind {seq}", "rewind {seq}", "rewind {seq} redact"),
    *("pause", "resume", "resume", "resume", "line spiders", "remove line spiders", "kick Kit"),
    *("say {word}", "note {word}", "secret note {word}", "edit note zz: {word}", "reveal note zz"),
    *("clock {word} 4", "secret clock {word} 4", "tick", "session {word}", "cancel everyone"),
)
GAMES = {
    "breathless": (
        "create {word}: sneak dash bash with {word}",
        *("check {who} sneak # {word}", "blind check {who} dash", "{who}: help {other} with bash"),
        *("request {who} dangerous: {word}", "stress {who} 2", "breathe {who}", "loot {who}"),
        *(
            "{who}: take {word}",
            "grant {who} d6 {word}",
            "complication {word}",
            "rule stress max 6",
        ),
    ),
    "2d6": (
        "create {word}: psyche shivers motorics intellect physique with {word}",
        *("check {who} physique with {word} # {word}", "secret check {who} psyche +1"),
        *("request {who} motorics -1: {word}", "harm {who} body 2", "heal {who} body 1"),
        *("forward {who} +1: {word}", "ongoing {who} -1 {word}", "rule bands.success 11"),
    ),
}
# Every second table has the general parts.
_PARTS = (
    *("mark {who} oxygen", "mark depth", "gain {who} 2 credits", "use {who} flashback"),
    *("write {who} bond: {word}", "consult omen # {word}", "blind consult weather"),
    "rule abilities Flashback, {word}",
)
WITH_PARTS = {
    "breathless": (
        PARTS | {"kits": {"Pilot": "focus"}, "shared_dice": ["Lamp"]},
        (
            *_PARTS,
            "write {who} notes: {word}",
            "teach {who} art",
            "kit {who} pilot",
            "check {who} lamp",
        ),
    ),
    "2d6": (PARTS | {"abilities": ["Flashback"]}, (*_PARTS, "rest {who}")),
}


class RandomPlay:
    def __init__(self, system, seed, kind=Tabletop):
        rules, more_lines = WITH_PARTS[system] if seed % 2 else ({}, ())
        self.table = kind(system, rules, seed=seed)
        self.chance = random.Random(seed)
        self.seats = ["gm", SPECTATOR, self.table.join("Sam"), self.table.join("Kit")]
        self.lines = [*GAMES[system], *GAMES[system], *more_lines, *SHARED]
        self.scenes = dict.fromkeys(range(3), self.table.table.scene)
        self.in_effect = dict.fromkeys(range(3), frozenset())
        self.snapshots = [self.snapshot()]
        self.live = {seat: self.table.state(seat) for seat in self.seats}
        self.typed, self.accepted = 0, set()
        for seat in self.seats[2:]:
            self.run(seat, GAMES[system][0])

    def snapshot(self):
        return self.table.table.seq, {seat: self.table.state(seat) for seat in self.seats}

    def go_on(self):
        table = self.table.table
        if self.chance.random() < 0.03:
            wish = NewClaim(member="Sam")
            self.table.transact(lambda draft: members.claim(draft, wish))
            self.note(table.seq)
        else:
            member = self.chance.choice(["gm", "gm", "gm", *table.members])
            self.run(member, self.chance.choice(self.lines))

    def run(self, member, template):
        self.typed += 1
        table, pick = self.table.table, self.chance.choice
        ids = [*table.scene.characters] or ["nobody"]
        word = f"zz{self.typed}zz"
        line = template.format(
            word=word, who=pick(ids), other=pick(ids), seq=pick(range(2, table.seq + 1))
        )
        with contextlib.suppress(Refusal):
            self.table.send(member, line)
            self.accepted.add(template)
            self.note(table.seq)

    def note(self, before):
        table = self.table.table
        effect = self.in_effect[before]
        for record in self.table.records[before:]:
            if record.event["type"] == "rewind":
                effect = effect - {*record.event["undone"]} | {*record.event["restored"]}
                assert table.scene == self.scenes[record.event["to"]]
                assert effect == self.in_effect[record.event["to"]]
            elif record.move:
                effect |= {record.seq}
        for seq in range(before + 1, table.seq + 1):
            self.scenes[seq], self.in_effect[seq] = table.scene, effect
        self.snapshots.append(self.snapshot())
        for seat in self.seats:
            self.live[seat] = patched(self.live[seat], self.table.events(seat, before))
        assert self.live == self.snapshots[-1][1]


def patched(state, events):
    for event in events:
        state = apply_patch(state, event.get("patch", {}))
    return state


def random_play(system, seed):
    played = RandomPlay(system, seed)
    for _ in range(50):
        played.go_on()
    return played


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=40)
@given(seed=st.integers(0, 2**32))
def test_patches_lead_from_any_snapshot_to_the_last_and_rewinds_are_exact(system, seed):
    played = random_play(system, seed)
    _, last = played.snapshots[-1]
    for seat in played.seats:
        events = played.table.events(seat)
        assert "null" not in json.dumps(last[seat])
        for seq, states in played.snapshots[::5]:
            assert patched(states[seat], events[seq:]) == last[seat]


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32))
def test_redaction_erases_every_word_typed_since(system, seed):
    played = random_play(system, seed)
    table, typed_before, to = played.table, played.typed, played.table.table.seq
    played.lines = [line for line in played.lines if not line.startswith(("rewind", "undo"))]
    for _ in range(25):
        played.go_on()
    played.run("gm", "resume")
    played.run("gm", "roll d6 {word}")
    table.send("gm", f"rewind {to} redact")
    for seat in played.seats:
        seen = json.dumps([table.state(seat), table.events(seat)])
        assert [n for n in range(typed_before + 1, played.typed + 1) if f"zz{n}zz" in seen] == []


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**32))
def test_what_a_room_remembers_changes_nothing_that_it_stores(system, seed):
    live, restarted = RandomPlay(system, seed, LiveTabletop), RandomPlay(system, seed)
    packer = Packer()
    for _ in range(50):
        live.go_on()
        restarted.go_on()
        assert packer.pack(live.table.table) == pack(restarted.table.table)
    assert live.table.records == restarted.table.records


@pytest.mark.parametrize("system", GAMES)
def test_random_play_reaches_every_line(system):
    """Guards the tests above against quietly trying only refusals."""
    waiting = {*GAMES[system], *WITH_PARTS[system][1], *SHARED}
    for seed in range(100):
        if waiting:
            waiting -= random_play(system, seed).accepted
    assert waiting == set()
