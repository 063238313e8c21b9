"""Putting a backup's tables into a store, each whole or not at all."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from tablewire.errors import HostError
from tablewire.hub.context import new_head
from tablewire.hub.sealing import FIRST_SEALED_FORMAT
from tablewire.store.interface import Store, StoredEvent, StoredTable
from tablewire.table.formats import unpack_record, unpack_table
from tablewire.table.state import AnyTable
from tablewire_schemas.errors import Refusal

from . import archive
from .archive import End, Events, Header, Key, Line, TableEnd, TableStart, Unreadable, Withdrawn
from .keys import KeyRestorer, count_against_owner

_DAMAGED = "The file is damaged or cut short there. Use another copy of it."
_TAKEN = "It is here already. To replace it, and lose what was played since, add --overwrite."


def check_header(line: Line | Unreadable | None) -> None:
    if not isinstance(line, Header):
        raise HostError(
            "That is not a file from `tablewire backup`, or its first line is damaged. "
            "An export can't be restored: it has no seeds or links."
        )
    if line.format > archive.FORMAT:
        raise HostError("That backup is from a newer Tablewire. Upgrade this one to restore it.")


class _LeftOut(Exception):
    """Why one table was not restored."""


class _IncomingTable:
    """One table on its way in. Nobody sees any of it before its end."""

    def __init__(self, store: Store, start: TableStart) -> None:
        self.start, self._registry = start, store.registry
        self.staging = store.stage(start.id, seal=start.format >= FIRST_SEALED_FORMAT)
        self._checksum = archive.Checksum(start)

    async def add(self, page: Events) -> None:
        self._checksum.add(page.records)
        try:
            events = [StoredEvent(unpack_record(record).tag, record) for record in page.records]
        except (ValueError, KeyError, RecursionError):
            raise _LeftOut(_DAMAGED) from None
        await self.staging.add(events)

    async def finish(self, end: TableEnd, overwrite: bool) -> None:
        if end != self._checksum.end():
            raise _LeftOut(_DAMAGED)
        stored = StoredTable(new_head(), self.start.format, self.start.system, self.start.state)
        created = datetime.fromisoformat(self.table().created).timestamp()
        await count_against_owner(self._registry, self.table())
        match await self.staging.put_in_place(stored, created, overwrite=overwrite):
            case "taken":
                raise _LeftOut(_TAKEN)
            case "incomplete":
                raise _LeftOut("The store lost part of it on the way. Run this again.")

    def table(self) -> AnyTable:
        try:
            return unpack_table(self.start.format, self.start.system, self.start.state)
        except Refusal as newer:
            raise _LeftOut(newer.message) from None
        except (ValueError, RecursionError):
            raise _LeftOut(_DAMAGED) from None


class Restorer:
    """Damage costs only the tables that it touches."""

    def __init__(
        self,
        store: Store,
        chosen: Sequence[str],
        overwrite: bool,
        on_problem: Callable[[str], None],
    ) -> None:
        self._on_problem = on_problem
        self.restored = 0
        self.keys = KeyRestorer(store.registry)
        self.whole = True
        self._store, self._chosen, self._overwrite = store, set(chosen), overwrite
        self._incoming: _IncomingTable | None = None

    async def read(self, lines: Iterator[Line | Unreadable]) -> None:
        found: set[str] = set()
        promised = latest = None
        for line in lines:
            if isinstance(line, TableStart):
                found.add(latest := line.id)
            elif isinstance(line, Withdrawn):
                found -= {latest}
            promised = line.tables if isinstance(line, End) else None
            try:
                await self._take(line)
            except _LeftOut as reason:
                await self._leave_out(str(reason))
        await self._leave_out(_DAMAGED)
        for id in sorted(self._chosen - found):
            self._report(f"Table {id} is not in this backup.")
        if promised != len(found) and not self._chosen:
            self._report("The file is damaged or cut short, so it may lack some tables.")

    async def _take(self, line: Line | Unreadable) -> None:
        match line, self._incoming:
            case TableStart() as start, _:
                await self._leave_out(_DAMAGED)
                if start.id in self._chosen or not self._chosen:
                    self._incoming = _IncomingTable(self._store, start)
                    self._incoming.table()
                    if not self._overwrite and await self._store.load(start.id):
                        raise _LeftOut(_TAKEN)
            case Key() as key, None if not self._chosen:
                await self.keys.take(key)
            case End() as end, None if end.keys > self.keys.found and not self._chosen:
                self._report("The file is damaged, so it lacks some organisers' keys.")
            case Events() as page, _IncomingTable() as incoming:
                await incoming.add(page)
            case TableEnd() as end, _IncomingTable() as incoming:
                await incoming.finish(end, self._overwrite)
                self.restored, self._incoming = self.restored + 1, None
            case Withdrawn(), _IncomingTable() as incoming:
                self._incoming = None
                await incoming.staging.discard()
            case _, _IncomingTable():
                raise _LeftOut(_DAMAGED)

    async def _leave_out(self, reason: str) -> None:
        if incoming := self._incoming:
            self._incoming = None
            self._report(f"Left out table {incoming.start.id}. {reason}")
            await incoming.staging.discard()

    def _report(self, sentence: str) -> None:
        self.whole = False
        self._on_problem(sentence)
