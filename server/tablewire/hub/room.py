"""One live table: its queue, and the only code that changes it.

Every job, even a read or a refusal, is answered only once the store has confirmed that it
was decided on the latest state. So any process can serve any table, with no leader.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from tablewire.store.interface import (
    Commit,
    CommitMode,
    CommitRejection,
    Conflict,
    Deferred,
    Duplicates,
    NeedsReseed,
    NoSuchTable,
    Store,
)
from tablewire.table.context import HistoryNeeded, Summary
from tablewire.table.formats import unpack_record, unpack_table
from tablewire.table.history.records import Record, Span
from tablewire.table.seeds import reseed
from tablewire.table.state import AnyTable
from tablewire.table.views.prompts import NO_PROMPTS
from tablewire_schemas.errors import Close, Code, Refusal

from . import history
from .batch import Batch
from .counters import Counters
from .jobs import CallJob, Job
from .limits import Throttle
from .listeners import Listeners
from .packer import Packer
from .presence import PresenceTracker
from .queue import JobQueue

log = logging.getLogger(__name__)

_MAX_BATCH = 64
# A busy table gives way to the others after this much.
_BATCH_SECONDS = 0.005
_LOSSES_BEFORE_STARVING = 2
_WAIT_SECONDS = 0.002
_REST_SECONDS = 0.01
_SHORT_QUEUE = 8
# What writing a large state costs the tables that share the disk.
_MS_PER_BYTE = 25 / 2**20
# Beyond this it is likely a pause of the computer, which no table should pay for.
_LONGEST_WORK_SECONDS = 0.1


def no_such_table() -> Refusal:
    return Refusal(Code.UNKNOWN_TABLE, "There is no such table here. Check the link with the GM.")


class Room:
    def __init__(
        self,
        id: str,
        store: Store,
        counters: Counters,
        effort: Throttle,
        wake_webhooks: Callable[[AnyTable], None],
    ) -> None:
        self.id = id
        self.table: AnyTable | None = None
        """As last confirmed. Listeners have been sent everything up to here."""
        self.listeners = Listeners()
        self.presence = PresenceTracker(store, id, self.listeners, self.refresh)
        self.queue = JobQueue()
        self.worker: asyncio.Task[None] | None = None
        self.confirmed_at = 0.0
        self._store, self._counters = store, counters
        self._effort, self._wake_webhooks = effort, wake_webhooks
        self._loop = asyncio.get_running_loop()
        self._head = b""
        self._prompts, self._packer = NO_PROMPTS, Packer()
        self._refresh_due = False
        self._losses = 0
        self._needs_reseed: NeedsReseed | None = None

    def submit(self, job: Job) -> None:
        self.queue.add(job)
        if self.worker is None:
            self.worker = self._loop.create_task(self._work())

    @property
    def congested(self) -> bool:
        return len(self.queue) > _SHORT_QUEUE or bool(self._effort.wait(self.id))

    def refresh(self) -> None:
        """Catch up with whatever other processes have stored."""
        self._refresh_due = True
        if self.worker is None:
            self.worker = self._loop.create_task(self._work())

    async def _work(self) -> None:
        while self.queue or self._refresh_due:
            if (rest := self._effort.wait(self.id)) and not self.queue.urgent:
                # A little at a time, in case something urgent comes.
                await asyncio.sleep(min(rest, _REST_SECONDS))
                continue
            self._refresh_due = False
            try:
                await self._run_batch()
            except Refusal as refusal:
                self._fail_all(refusal)
            except Exception:
                log.exception("Table %s could not be served", self.id)
                self._fail_all(
                    Refusal(Code.INTERNAL, "The hub can't open this table. Tell its host.")
                )
        self.worker = None

    async def _run_batch(self) -> None:
        if self.table is None:
            await self._recover(await self._store.commit(Commit(self.id, b"", 0)))
            return
        batch = Batch(self.table, self._prompts, self._packer)
        mode: CommitMode = "starved" if self._losses >= _LOSSES_BEFORE_STARVING else ""
        if self._needs_reseed:
            mode, restored = "reseeding", self._needs_reseed.restored
            batch.add(CallJob(partial(reseed, reason="restore" if restored else "failover")))
        elif jobs := self.queue.next(_MAX_BATCH):
            try:
                self._fill(batch, jobs)
            except HistoryNeeded as need:
                if not batch.decisions:
                    await self._read_history(batch.table, need.span, need.summary.add)
                    self._fill(batch, jobs[:1], need.summary)
        self._prompts, commit = batch.prompts, batch.commit(self._head, mode)

        began = time.monotonic()
        if (rejection := await self._store.commit(commit)) is not None:
            await self._recover(rejection)
            return
        self.confirmed_at = time.monotonic()
        self._losses, self._needs_reseed = 0, None
        if commit.new:
            self._head = commit.new.head
            self._counters.commits += 1
            self._counters.commit_seconds += self.confirmed_at - began
            self._counters.events += len(batch.records)

        began = time.perf_counter()
        if mode == "reseeding":
            log.info("A table's dice were reseeded", extra={"table": self.id})
        else:
            self._answer(batch)
        self._advance(batch.table, batch.records)
        self._charge(began, written=len(commit.new.state) if commit.new else 0)
        if self.queue and time.perf_counter() > began + _BATCH_SECONDS:
            # A crowd costs little more to tell of many events than of one. Whatever was sent
            # while it was being told is still unread, and would miss the next batch.
            await asyncio.sleep(_WAIT_SECONDS)

    def _fill(self, batch: Batch, jobs: list[Job], summary: Summary | None = None) -> None:
        began = time.perf_counter()
        try:
            for job in jobs:
                if not batch.add(job, summary) or time.perf_counter() > began + _BATCH_SECONDS:
                    return
        finally:
            self._charge(began)

    def _charge(self, began: float, written: int = 0) -> None:
        """By the wall clock, since asking for the thread's own time is a system call."""
        seconds = min(time.perf_counter() - began, _LONGEST_WORK_SECONDS)
        self._effort.spend(self.id, seconds * 1000 + written * _MS_PER_BYTE)

    async def _read_history(
        self, table: AnyTable, span: Span, take: Callable[[Record], None]
    ) -> None:
        try:
            async for records in history.between(self._store, table, span, urgent=True):
                began = time.perf_counter()
                for record in records:
                    take(record)
                self._charge(began)
        except history.HistoryChanged:
            self.confirmed_at = 0
            self._refresh_due = bool(self.queue)
            raise

    def _answer(self, batch: Batch) -> None:
        for decision in batch.decisions:
            self.queue.remove(job := decision.job)
            if decision.refusal:
                self._refuse(job, decision.refusal)
            else:
                job.succeed(batch.table, decision.records, decision.stored)

    def _advance(self, table: AnyTable, records: list[Record]) -> None:
        old, self.table = self.table, table
        if old and old.keyring is not table.keyring:
            self.listeners.disconnect_revoked(table.keyring)
        if old and old.saved_macros is not table.saved_macros:
            self.listeners.announce_seats(old, table)
        if records:
            self.listeners.announce(table, records)
        if table.webhooks and table is not old:
            self._wake_webhooks(table)

    async def _recover(self, rejection: CommitRejection | None) -> None:
        match rejection:
            case Conflict():
                await self._catch_up(rejection)
            case Duplicates():
                self._answer_duplicates(rejection)
            case NeedsReseed():
                self._needs_reseed = rejection
            case Deferred():
                await asyncio.sleep(_WAIT_SECONDS)
            case NoSuchTable():
                if self.table:
                    self._wake_webhooks(self.table)
                self.table = self._needs_reseed = None
                self.listeners.disconnect(Close.UNKNOWN_TABLE, no_such_table())
                raise no_such_table()
        self._refresh_due |= self._needs_reseed is not None

    async def _catch_up(self, conflict: Conflict) -> None:
        head, format, system, state = conflict.table
        try:
            old, new = self.table, unpack_table(format, system, state)
        except Refusal:
            # In a rolling upgrade, a newer process can serve them.
            self.listeners.disconnect(Close.RESTARTING)
            raise
        records: list[Record] = []
        # Whoever got there first has reseeded, or the store will ask again.
        self._needs_reseed = None
        if old:
            self._losses += bool(self.queue)
            self._counters.conflicts += bool(self.queue)
            records = [unpack_record(record) for record in conflict.records]
            anchor = new.origin if not old.seq else records.pop(0).tag if records else None
            if anchor != old.tag:
                self.listeners.disconnect(Close.HISTORY_CHANGED)
                records = []
            elif self.listeners:
                await self._read_history(
                    new, Span(old.seq + len(records) + 1, new.seq), records.append
                )
        self._head = head
        self.confirmed_at = time.monotonic()
        self._advance(new, records)

    def _answer_duplicates(self, duplicates: Duplicates) -> None:
        assert self.table
        for job in list(self.queue):
            if job.idempotency_key and job.idempotency_key.id in duplicates.earlier:
                self.queue.remove(job)
                body, records = duplicates.earlier[job.idempotency_key.id]
                if body == job.idempotency_key.body:
                    job.succeed(self.table, [unpack_record(record) for record in records])
                else:
                    message = "That id belongs to another command. Give each its own."
                    self._refuse(job, Refusal(Code.ID_REUSED, message))

    def _fail_all(self, refusal: Refusal) -> None:
        for job in list(self.queue):
            self.queue.remove(job)
            self._refuse(job, refusal)

    def _refuse(self, job: Job, refusal: Refusal) -> None:
        self._counters.refusals[refusal.code] += 1
        job.fail(refusal)
