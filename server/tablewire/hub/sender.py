"""The sending half of one live connection. Sending never waits, so nobody delays another."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from tablewire_schemas.errors import Close, Refusal
from tablewire_schemas.frames import Error, Frame

from .counters import Counters
from .limits import Limits

Codec: TypeAlias = Callable[[Frame], bytes]
"""Makes the very bytes to write, so that one encoding serves every connection."""

_MAX_UNANSWERED_PINGS = 3
# Joining frames copies bytes that every other listener shares.
_MAX_JOINED_BYTES = 16 * 1024


def error_frame(refusal: Refusal, id: str | None = None) -> Error:
    return Error(
        id=id,
        code=refusal.code,
        message=refusal.message,
        position=refusal.position,
        private=refusal.private,
    )


class Flusher:
    """Puts writes off until the loop's next turn, so that a connection's frames share one."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[Sender] = []

    def add(self, sender: "Sender") -> None:
        if not self._waiting:
            self._loop.call_soon(self._flush)
        self._waiting.append(sender)

    def _flush(self) -> None:
        senders, self._waiting = self._waiting, []
        for sender in senders:
            sender.flush()


@dataclass(slots=True, eq=False)
class Sender:
    _transport: asyncio.Transport
    _drain: Callable[[], Awaitable[None]]
    _on_end: Callable[[int], None]
    codec: Codec
    _limits: Limits
    _counters: Counters
    _flusher: Flusher
    unanswered_pings: int | None = None
    """None where the peer has no way to answer."""
    token: str = ""
    """The digest of the token that it listens with."""
    ended: bool = False
    _unsent: bytes = b""
    _held: list[bytes] | None = None
    _held_bytes: int = 0

    def write(self, data: bytes) -> None:
        """At the loop's next turn, together with whatever else comes before then."""
        if not self._unsent and self._held is None:
            self._unsent = data
            self._flusher.add(self)
        elif self._unsent and len(self._unsent) + len(data) < _MAX_JOINED_BYTES:
            self._unsent += data
        else:
            self.flush(data)

    def flush(self, data: bytes = b"") -> None:
        """Write now: whatever was put off, and then `data`."""
        transport, data, self._unsent = self._transport, self._unsent + data, b""
        if not data or self.ended or transport.is_closing():
            return
        if self._held is not None:
            self._held.append(data)
            self._held_bytes += len(data)
            if self._held_bytes > self._limits.backlog_bytes:
                self._drop()
        elif transport.get_write_buffer_size() > self._limits.backlog_bytes:
            self._drop()
        else:
            transport.write(data)

    def reply(self, frame: Frame) -> None:
        self.write(self.codec(frame))

    def count_ping(self) -> None:
        """A phone that has lost its signal never says goodbye."""
        if self.unanswered_pings is not None and self._held is None:
            self.unanswered_pings += 1
            if self.unanswered_pings > _MAX_UNANSWERED_PINGS:
                self._transport.abort()

    def hold(self) -> None:
        """Keep what is written from now on, while earlier events are `replay`ed."""
        self.flush()
        self._held, self._held_bytes = [], 0

    async def replay(self, data: bytes) -> None:
        if self.ended or self._transport.is_closing():
            return
        self._transport.write(data)
        if self._transport.get_write_buffer_size():
            try:
                await asyncio.wait_for(self._drain(), self._limits.stall_seconds)
            except TimeoutError:
                self._drop()

    def release(self) -> None:
        held, self._held = self._held, None
        if held:
            self.write(b"".join(held))

    def end(self, close: int, refusal: Refusal | None = None) -> None:
        self._held = None
        if refusal:
            self.reply(error_frame(refusal))
        self.flush()
        if not self.ended:
            self.ended = True
            self._on_end(close)

    def _drop(self) -> None:
        """It would never read a close frame. It can resume once it reads again."""
        self._counters.slow_readers_dropped += 1
        self._transport.abort()
        self.end(Close.BUSY)
