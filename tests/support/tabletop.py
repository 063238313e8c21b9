"""A table with no hub: the pure layer, with seeded chance and dice that can be rigged."""

import random
from datetime import UTC, datetime

import msgspec
import pytest

from tablewire.dice.fair import fair_dice
from tablewire.table import formats
from tablewire.table.access import members
from tablewire.table.context import Context, HistoryNeeded
from tablewire.table.creation import new_table
from tablewire.table.decoding import read, read_command
from tablewire.table.dispatch import run_command
from tablewire.table.draft import Draft
from tablewire.table.macros import read_macro
from tablewire.table.views.prompts import NO_PROMPTS
from tablewire.table.views.visibility import events_for, state_for
from tablewire_schemas.bodies import NewTable
from tablewire_schemas.commands import Macro
from tablewire_schemas.errors import Refusal
from tablewire_schemas.frames import You

SPECTATOR = None


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Tabletop:
    """Seats are `"gm"`, a member id from `join`, or `SPECTATOR`. Everything comes back as JSON."""

    def __init__(self, system="breathless", settings=None, seed=0):
        self.chance = random.Random(seed)
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.records, self._prompts = [], NO_PROMPTS
        order = read(NewTable, {"name": "Test", "system": system, "settings": settings or {}})
        self.table, self.gm_token = new_table(order, self._context())

    def join(self, name):
        return self.transact(lambda draft: members.join(draft, name)).member

    def send(self, member, command, faces=None):
        """Run a command or a macro line. Returns the sender's events, or a query's answer.

        With `faces`, nonces are tried until the roll's dice show them.
        """
        message = {"type": "macro", "text": command} if isinstance(command, str) else command
        command = read_command(self.table.game, as_json(message))
        if isinstance(command, Macro):
            command = read_macro(self.table, member, command)
        nonce = self._rig(member, command, faces) if faces else command.id or self._nonce()
        before = self.table.seq
        answer = self.transact(lambda draft: run_command(draft, member, command, nonce))
        return as_json(answer) if answer else self.events(member, before)

    def refusal(self, member, command):
        with pytest.raises(Refusal) as refused:
            self.send(member, command)
        return refused.value

    def state(self, seat="gm"):
        return as_json(state_for(self.table, _viewer(seat)))

    def sheet(self, name, seat="gm"):
        (sheet,) = (s for s in self.state(seat)["characters"].values() if s["name"] == name)
        return sheet

    def events(self, seat="gm", after=0):
        return as_json(events_for(self.table, _viewer(seat), self.records[after:]))

    def transact(self, change):
        """Make a change and keep the result, with its records as the store would give them back."""
        try:
            draft = Draft(self.table, self._context(), self._prompts)
            value = change(draft)
        except HistoryNeeded as need:
            for record in self.records[need.span.first - 1 : need.span.last]:
                need.summary.add(record)
            draft = Draft(self.table, self._context(need.summary), self._prompts)
            value = change(draft)
        self._keep(draft)
        self.records += [formats.unpack_record(formats.pack(record)) for record in draft.records]
        return value

    def _keep(self, draft):
        """By way of the stored form, as a restart would."""
        stored = formats.pack(draft.table)
        self.table = formats.unpack_table(formats.FORMAT, self.table.system, stored)

    def _rig(self, member, command, faces):
        draft = Draft(self.table, self._context())
        run_command(draft, member, command, "rehearsal")
        roll = next(record.event for record in draft.records if record.event["type"] == "roll")
        sides = [die["sides"] for die in roll["dice"]]
        assert all(face <= most for face, most in zip(faces, sides, strict=True))
        while True:
            draw = fair_dice(bytes.fromhex(roll["proof"]["seed"]), nonce := self._nonce())
            if all(draw(most) == face for face, most in zip(faces, sides, strict=True)):
                return nonce

    def _nonce(self):
        return self.chance.randbytes(6).hex()

    def _context(self, summary=None):
        return Context(self.now, self.chance.randbytes, summary)


class LiveTabletop(Tabletop):
    """It keeps the very objects that a command made, as a room does with its own."""

    def _keep(self, draft):
        self.table, self._prompts = draft.table, draft.prompts


def _viewer(seat):
    return You(role={"gm": "gm", SPECTATOR: "spectator"}.get(seat, "player"), member=seat)
