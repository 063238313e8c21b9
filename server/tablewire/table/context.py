"""The time, the chance and the history that a decision may use."""

from collections.abc import Callable
from datetime import datetime
from typing import Protocol, TypeVar, cast

from msgspec import Struct, to_builtins

from .history.records import Record, Span

# No i, l, o or u: ids are read aloud and typed.
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_SPELLING = bytes.maketrans(bytes(range(256)), ALPHABET.encode() * 8)


class Summary(Protocol):
    """What a decision needs of a run of events. It keeps none, so any run fits in memory."""

    def add(self, record: Record) -> None: ...


SummaryT = TypeVar("SummaryT", bound=Summary)


class HistoryNeeded(Exception):
    """Add these events to the summary, then decide again with it as `Context.summary`."""

    def __init__(self, span: Span, summary: Summary) -> None:
        self.span = span
        self.summary = summary


class Context(Struct, frozen=True):
    now: datetime
    """In UTC."""
    entropy: Callable[[int], bytes]
    summary: Summary | None = None

    @property
    def at(self) -> str:
        return timestamp(self.now)

    def random_id(self, length: int) -> str:
        """Random letters and digits, five bits each."""
        return self.entropy(length).translate(_SPELLING).decode()

    def summarise(self, span: Span, empty: SummaryT) -> SummaryT:
        if self.summary is None:
            raise HistoryNeeded(span, empty)
        return cast(SummaryT, self.summary)


def timestamp(moment: datetime) -> str:
    """RFC 3339."""
    return str(to_builtins(moment))
