"""Jobs that are decided one after another, and committed together or not at all."""

import logging

from msgspec import Struct
from msgspec.structs import replace

from tablewire.store.interface import (
    Commit,
    CommitMode,
    EventRange,
    IdempotencyKey,
    StoredEvent,
    StoredTable,
)
from tablewire.table.context import HistoryNeeded, Summary
from tablewire.table.draft import Draft
from tablewire.table.formats import FORMAT, pack
from tablewire.table.history.records import Record
from tablewire.table.state import AnyTable
from tablewire.table.views.prompts import Prompts
from tablewire_schemas.errors import Code, Refusal

from .context import new_context, new_head
from .jobs import Job
from .packer import Packer

log = logging.getLogger(__name__)


class Decision(Struct, frozen=True):
    job: Job
    records: list[Record]
    refusal: Refusal | None
    stored: int
    """The size of its records."""


class Batch:
    def __init__(self, table: AnyTable, prompts: Prompts, packer: Packer) -> None:
        self._start = self.table = table
        self.prompts = prompts
        self.decisions: list[Decision] = []
        self.records: list[Record] = []
        self._packer = packer
        self._packed: tuple[AnyTable | None, bytes] = None, b""
        self._events: list[StoredEvent] = []
        self._keys: dict[str, tuple[IdempotencyKey, EventRange | None]] = {}
        self._context = new_context()

    def add(self, job: Job, summary: Summary | None = None) -> bool:
        """Decide a job, unless it must wait for the next batch."""
        old, refusal = self.table, None
        try:
            new, records, events = self._decide(job, summary)
        except Refusal as refused:
            refusal = refused.with_traceback(None)
        except HistoryNeeded:
            raise
        except Exception:
            log.exception("A rule failed at table %s", old.id)
            message = "The hub made a mistake, and changed nothing. Tell its host."
            refusal = Refusal(Code.INTERNAL, message)
        if refusal:
            new, records, events = old, [], []
        if key := job.idempotency_key:
            if key.id in self._keys:
                # Its twin is in this batch. In the next, the store will recognise it.
                return False
            self._keys[key.id] = key, EventRange(old.seq + 1, new.seq, new.tag) if records else None
        self.decisions.append(
            Decision(job, records, refusal, new.history_bytes - old.history_bytes)
        )
        self.table = new
        self.records += records
        self._events += events
        return True

    def commit(self, head: bytes, mode: CommitMode) -> Commit:
        start, idempotency_keys = self._start, list(self._keys.values())
        if self.table is start:
            return Commit(start.id, head, start.seq, mode, idempotency_keys)
        new = StoredTable(new_head(), FORMAT, start.system, self._pack(self.table))
        return Commit(start.id, head, start.seq, mode, idempotency_keys, new, self._events)

    def _decide(
        self, job: Job, summary: Summary | None
    ) -> tuple[AnyTable, list[Record], list[StoredEvent]]:
        context = self._context if summary is None else replace(self._context, summary=summary)
        draft = Draft(self.table, context, self.prompts)
        job.decide(draft)
        table, self.prompts = draft.table, draft.prompts
        events, history_bytes = [], table.history_bytes
        for record in draft.records:
            events.append(StoredEvent(record.tag, packed := pack(record)))
            history_bytes += len(packed)
        if table is not self.table:
            table = replace(table, history_bytes=history_bytes)
            job.check(self.table, table, self._size)
        return table, draft.records, events

    def _size(self, table: AnyTable) -> int:
        return len(self._pack(table))

    def _pack(self, table: AnyTable) -> bytes:
        """What a quota has just weighed is usually what is then stored."""
        if self._packed[0] is not table:
            self._packed = table, self._packer.pack(table)
        return self._packed[1]
