"""What a seat and a table may spend, and which commands no flood may stand in the way of."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import Any, TypeAlias

from tablewire.table import limits as table_limits
from tablewire.table.features.safety import SAFETY
from tablewire.table.formats import pack
from tablewire.table.macros import read_macro
from tablewire.table.state import AnyTable
from tablewire_schemas import commands as c
from tablewire_schemas.campaign import RemoveNote
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.values import GM

from .limits import Limits, Throttle

Size: TypeAlias = Callable[[Any], int]
"""How many bytes something takes in the store."""

STATE_BYTES = 2 * 1024 * 1024
"""Every change writes the whole state. What players write, and their devices, stop at half."""
SHEET_BYTES_PER_SEAT = 128 * 1024
SPARE_LINES_PER_DAY = 3

_CLEAN_UPS_PER_SECOND = 10
_SEATS_WORTH_PER_TABLE = 4
_LIGHT_USE_BYTES = 64 * 1024
_GLANCE_CHARACTERS = 160


class Priority(IntEnum):
    ORDINARY = 0
    REPEATABLE = 1
    """Clean-up that could go on for ever. At a full table it has a small reserve."""
    FINITE = 2
    """Clean-up that ends when nothing is left to clean. A full table never refuses it."""
    ABSOLUTE = 3
    """No rate refuses it either."""


_ANYONES: dict[type[c.Command], Priority] = {c.Pause: Priority.ABSOLUTE, c.Leave: Priority.ABSOLUTE}
_GMS: dict[type[c.Command], Priority] = {
    **_ANYONES,
    c.RemoveMember: Priority.ABSOLUTE,
    **dict.fromkeys((c.Undo, c.RemoveLine, RemoveNote, c.SettleClaim), Priority.FINITE),
    **dict.fromkeys((c.Resume, c.Rewind, c.RemoveCharacter, c.SetInvite), Priority.REPEATABLE),
}


def priority_of(member: str, command: c.Command | None) -> Priority:
    return (_GMS if member == GM else _ANYONES).get(type(command), Priority.ORDINARY)  # type: ignore[arg-type]


def glance(table: AnyTable, member: str, command: c.Command) -> c.Command | None:
    """What a command seems to be, at a cost that a long macro line does not raise."""
    if not isinstance(command, c.Macro):
        return command
    try:
        return read_macro(table, member, c.Macro(text=command.text.lstrip()[:_GLANCE_CHARACTERS]))
    except Refusal:
        return None


class Quotas:
    """One process's accounts. They are never stored, so they tell nobody who added a line."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        commands, history = limits.commands_per_second, limits.history_bytes_per_second
        self._commands = limits.throttle(commands, burst=2 * commands)
        self._clean_ups = limits.throttle(_CLEAN_UPS_PER_SECOND, burst=60 * _CLEAN_UPS_PER_SECOND)
        self._seat_bytes = limits.throttle(history, burst=60 * history)
        history *= _SEATS_WORTH_PER_TABLE
        self._table_bytes = limits.throttle(history, burst=60 * history)
        self._light_use = limits.throttle(_LIGHT_USE_BYTES / 600, burst=_LIGHT_USE_BYTES)
        self._spare_lines = Throttle(SPARE_LINES_PER_DAY / 86_400, burst=SPARE_LINES_PER_DAY)

    def admit(self, table: str, member: str) -> Refusal | None:
        """Count a command as it arrives, and say if it is over a rate."""
        seat = table, member
        if not self._commands.allows(seat):
            rate = self._limits.commands_per_second
            return Refusal(
                Code.RATE_LIMITED, f"That is over {rate:g} commands a second. Slow down."
            )
        return self.over_bytes(table, member)

    def over_bytes(self, table: str, member: str) -> Refusal | None:
        seat = table, member
        # A flood from many seats must not cost a real player their roll.
        if self._seat_bytes.wait(seat) or (
            self._table_bytes.wait(table) and self._light_use.wait(seat)
        ):
            return Refusal(
                Code.RATE_LIMITED, "That is more than a table can store so fast. Slow down."
            )
        return None

    def excuses(self, table: str, priority: Priority) -> bool:
        """Whether a command may go ahead although it is over a rate."""
        return priority is Priority.ABSOLUTE or (bool(priority) and self._clean_ups.allows(table))

    def charge(self, table: str, member: str, command: c.Command | None, stored: int) -> None:
        seat: Hashable = table, member
        self._seat_bytes.spend(seat, stored)
        self._light_use.spend(seat, stored)
        self._table_bytes.spend(table, stored)
        if isinstance(command, c.AddLine):
            self._spare_lines.allows(seat)

    def check(
        self, old: AnyTable, new: AnyTable, member: str, command: c.Command | None, size: Size
    ) -> None:
        """Refuse a change that the table has no room for. What a roll's dice show never counts."""
        priority = priority_of(member, command)
        if priority >= Priority.FINITE:
            return
        if isinstance(command, c.AddLine):
            if not self._spare_lines.wait((old.id, member)):
                priority = Priority.REPEATABLE
            elif len(SAFETY.state_in(old.features).lines) >= table_limits.USUAL_LINES:
                raise Refusal(
                    Code.LIMIT_REACHED,
                    "There are too many lines and veils. Ask the GM to remove one.",
                )
        if new.seq > old.seq:
            self._check_history(old, reserve=priority is Priority.REPEATABLE)
        if not (priority or isinstance(command, c.Rolling)):
            _check_state(old, new, member, command, size)

    def _check_history(self, table: AnyTable, *, reserve: bool) -> None:
        limits = self._limits
        events = limits.events_per_table
        size = limits.open_bytes_per_table if table.hosting.keyless else limits.bytes_per_table
        if reserve:
            events, size = events + max(events // 100, 100), size + max(size // 100, STATE_BYTES)
        if table.seq >= events or table.history_bytes >= size:
            raise Refusal(
                Code.LIMIT_REACHED, "This table's history is full. Export it, and start a new one."
            )


def _check_state(
    old: AnyTable, new: AnyTable, member: str, command: c.Command | None, size: Size
) -> None:
    bulky = member != GM and (command is None or command.bulky)
    if bulky and old.scene is not new.scene:
        sheets = (table.cast(member).owned() for table in (old, new))
        if _outgrows(*sheets, size=lambda owned: len(pack(owned)), most=SHEET_BYTES_PER_SEAT):
            raise Refusal(
                Code.LIMIT_REACHED, "Your sheets hold too much text. Shorten one, or remove one."
            )
    if _outgrows(old, new, size=size, most=STATE_BYTES // 2 if bulky else STATE_BYTES):
        raise Refusal(
            Code.LIMIT_REACHED, "This table is full. Ask the GM to remove characters or members."
        )


def _outgrows(old: object, new: object, *, size: Size, most: int) -> bool:
    grown = size(new)
    return grown > most and grown > size(old)
