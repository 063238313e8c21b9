"""What waits in a table's queue. A job may be decided many times, but is answered once."""

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from typing import Any, Generic, Protocol, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablewire.store.interface import IdempotencyKey
from tablewire.table.discretion import is_private
from tablewire.table.dispatch import run_command
from tablewire.table.draft import Draft
from tablewire.table.history.records import Record
from tablewire.table.macros import read_macro
from tablewire.table.state import AnyTable
from tablewire.table.views.visibility import events_for
from tablewire_schemas.commands import Command, Macro, Pause
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.frames import Answer, Frame, Result, You

from .quotas import Quotas, Size
from .sender import error_frame

T = TypeVar("T")

_canonical = msgspec.json.Encoder(order="deterministic").encode


class Job(Protocol):
    member: str
    """Whose it is, or empty for anyone without a seat."""
    urgent: bool
    idempotency_key: IdempotencyKey | None
    """Known once it has been decided."""

    def decide(self, draft: Draft) -> None: ...
    def check(self, old: AnyTable, new: AnyTable, size: Size) -> None:
        """Refuse what was decided, if it changes the table by more than there is room for."""

    def succeed(self, table: AnyTable, records: Sequence[Record], stored: int = 0) -> None: ...
    def fail(self, refusal: Refusal) -> None: ...


class CallJob(Generic[T]):
    """Anything but a command: reading the table, joining it, or changing its tokens."""

    idempotency_key: IdempotencyKey | None = None

    def __init__(
        self,
        call: Callable[[Draft], T],
        quotas: Quotas | None = None,
        member: str = "",
        *,
        urgent: bool = False,
    ) -> None:
        self._call, self._quotas = call, quotas
        self.member, self.urgent = member, urgent
        self.outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()

    def decide(self, draft: Draft) -> None:
        self._value = self._call(draft)

    def check(self, old: AnyTable, new: AnyTable, size: Size) -> None:
        if self._quotas:
            if new.seq > old.seq and (refusal := self._quotas.over_bytes(old.id, self.member)):
                raise refusal
            self._quotas.check(old, new, self.member, None, size)

    def succeed(self, table: AnyTable, records: Sequence[Record], stored: int = 0) -> None:
        if self._quotas and stored:
            self._quotas.charge(table.id, self.member, None, stored)
        if not self.outcome.done():
            self.outcome.set_result(self._value)

    def fail(self, refusal: Refusal) -> None:
        if not self.outcome.done():
            self.outcome.set_exception(refusal)


class CommandJob(Struct, eq=False):
    """A member's command. `_reply` is called once, with its result, answer or error."""

    _token: str
    member: str
    _command: Command
    _reply: Callable[[Frame], Any]
    _quotas: Quotas
    _over_rate: Refusal | None
    urgent: bool
    idempotency_key: IdempotencyKey | None = None
    _viewer: You = You(role="spectator")
    _meant: Command | None = None
    _nonce: str = ""
    _answer: Answer | None = None

    def decide(self, draft: Draft) -> None:
        self.idempotency_key = None
        # Checked here, and not only on arrival, so that a revocation overtakes a queued command.
        table, key = draft.table, draft.table.keyring.key(self._token)
        member, self._viewer = key.seat, key.viewer
        try:
            answer = self._run(draft, member)
        except Refusal as refusal:
            if refusal.code != Code.RATE_LIMITED and not refusal.private:
                refusal.private = is_private(
                    table, draft.context, member, self._command, refusal.message
                )
            raise
        if answer and is_private(table, draft.context, member, self._command, answer.text):
            answer = replace(answer, private=True)
        self._answer = answer

    def _run(self, draft: Draft, member: str) -> Answer | None:
        command = self._command
        # A resent command gets its first result, even if it would now be refused.
        self.idempotency_key = self._key_for(member)
        if isinstance(command, Macro) and not self._over_rate:
            command = read_macro(draft.table, member, command)
        if self.idempotency_key and command.anonymous:
            # A pause shares its id only with its very twin, so it is never refused as a reuse.
            self.idempotency_key = self._key_for(
                self.idempotency_key.body if isinstance(command, Pause) else "anyone"
            )
        if self._over_rate:
            raise self._over_rate
        self._meant = command
        self._nonce = self._command.id or draft.context.random_id(16)
        return run_command(draft, member, command, self._nonce)

    def check(self, old: AnyTable, new: AnyTable, size: Size) -> None:
        self._quotas.check(old, new, self.member, self._meant, size)

    def succeed(self, table: AnyTable, records: Sequence[Record], stored: int = 0) -> None:
        if stored:
            self._quotas.charge(table.id, self.member, self._meant, stored)
        id = self._command.id or self._nonce
        if not records and self._answer:
            self._reply(replace(self._answer, id=id))
        else:
            seq = records[-1].seq if records else table.seq
            events = events_for(table, self._viewer, records)
            notices = [record.notice for record in records if record.notice]
            self._reply(
                Result(id=id, seq=seq, events=events, notice=notices[0] if notices else None)
            )

    def fail(self, refusal: Refusal) -> None:
        self._reply(error_frame(refusal, self._command.id))

    def _key_for(self, sender: str) -> IdempotencyKey | None:
        id = self._command.id
        if id is None:
            return None
        return IdempotencyKey(
            _digest(f"{sender} {id}".encode()), _digest(_canonical(self._command))
        )


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()
