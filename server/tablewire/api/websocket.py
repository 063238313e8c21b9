"""A WebSocket that has been taken off aiohttp's hands, once the handshake is done.

aiohttp would keep the request, its task and its buffers for as long as the socket lives, which
is most of what an idle one costs. Frames are read by the parser of `websockets`.
"""

import asyncio
import contextlib
from abc import ABC, abstractmethod

from aiohttp import web
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol

from tablewire.hub.sender import Codec, Sender
from tablewire_schemas.frames import MAX_FRAME_BYTES

from .http import too_large
from .site import SITE

# A frame that is only somewhat too large is read, so that its refusal can carry its id.
_MAX_READ_BYTES = 4 * MAX_FRAME_BYTES
# Read at one turn of the loop, so that a flood holds up nobody else.
_CHUNK_BYTES = 1024
_CLOSING_SECONDS = 3
_FINAL_CLOSE = b"\x88"


def _take_over(request: web.Request, transport: asyncio.Transport, owner: asyncio.Protocol) -> None:
    """The only use of aiohttp's insides, and why pyproject.toml caps its minor version."""
    transport.set_protocol(owner)
    # To aiohttp the client has gone, so it cancels the handler and forgets the connection.
    request.protocol.transport = None
    request.protocol.connection_lost(None)


def _closes_as_too_big(frame: bytes) -> bool:
    """RFC 6455, section 5.5.1: the code follows a header of two bytes."""
    return (
        frame.startswith(_FINAL_CLOSE) and int.from_bytes(frame[2:4]) == CloseCode.MESSAGE_TOO_BIG
    )


class WebSocket(asyncio.Protocol, ABC):
    """Calls `on_message` while `ready`. Call `resume_reading` on becoming ready again."""

    def __init__(self, request: web.Request, transport: asyncio.Transport, codec: Codec) -> None:
        self._transport = transport
        self._parser = Protocol(SERVER, max_size=_MAX_READ_BYTES)
        self._unread = b""
        self._unsent: tuple[bytes, ...] = ()
        self._frames: list[Frame] = []
        self._message, self._binary = b"", False
        self._paused = self._resting = False
        self._drained: asyncio.Event | None = None
        hub = request.app[SITE].hub
        self.sender = Sender(
            transport, self._drain, self._close, codec, hub.limits, hub.counters, hub.flusher
        )
        self.sender.unanswered_pings = 0
        _take_over(request, transport, self)

    @property
    @abstractmethod
    def ready(self) -> bool: ...

    @abstractmethod
    def on_message(self, data: bytes, binary: bool) -> None: ...

    @abstractmethod
    def rest_after(self, frames: int, size: int) -> float:
        """The seconds to leave the socket unread, now that this much has been read."""

    def resume_reading(self) -> None:
        if self._paused:
            asyncio.get_running_loop().call_soon(self._read)

    def data_received(self, data: bytes) -> None:
        self.sender.unanswered_pings = 0
        self._unread += data
        self._read()

    def pause_writing(self) -> None:
        self._drained = asyncio.Event()

    def resume_writing(self) -> None:
        if self._drained:
            self._drained.set()
        self._drained = None

    def _read(self) -> None:
        if self._unread and not (self._frames or self._resting):
            self._parse_chunk()
        while self._frames and (self.ready or self.sender.ended):
            self._on_frame(self._frames.pop(0))
        if self._parser.state is not OPEN and not self._frames and not self.sender.ended:
            # The parser has given up. Its close frame says why, and must follow the refusal.
            self._unsent = tuple(self._parser.data_to_send())
            too_big = any(map(_closes_as_too_big, self._unsent))
            self.sender.end(CloseCode.NORMAL_CLOSURE, too_large() if too_big else None)

        behind = bool(self._unread or self._frames)
        if behind != self._paused and not self._transport.is_closing():
            self._paused = behind
            (self._transport.pause_reading if behind else self._transport.resume_reading)()
        if behind and not (self._frames or self._resting):
            self.resume_reading()

    def _end_rest(self) -> None:
        self._resting = False
        self.resume_reading()

    def _parse_chunk(self) -> None:
        parser = self._parser
        chunk, self._unread = self._unread[:_CHUNK_BYTES], self._unread[_CHUNK_BYTES:]
        parser.receive_data(chunk)
        self._frames = parser.events_received()  # type: ignore[assignment]
        if rest := self.rest_after(len(self._frames), len(chunk)):
            self._resting = True
            asyncio.get_running_loop().call_later(rest, self._end_rest)
        if self.sender.ended:
            self._send_own_frames()
        elif parser.state is OPEN and (pongs := parser.data_to_send()):
            self.sender.write(b"".join(pongs))

    def _on_frame(self, frame: Frame) -> None:
        if frame.opcode is Opcode.CLOSE:
            self.sender.end(CloseCode.NORMAL_CLOSURE)
        if self.sender.ended or frame.opcode > Opcode.BINARY:
            return
        if frame.opcode is not Opcode.CONT:
            self._binary = frame.opcode is Opcode.BINARY
        self._message += frame.data
        if frame.fin:
            message, self._message = self._message, b""
            self.on_message(message, self._binary)

    async def _drain(self) -> None:
        if self._drained:
            await self._drained.wait()

    def _close(self, code: int) -> None:
        if self._transport.is_closing():
            return
        if self._parser.state is OPEN:
            self._parser.send_close(code)
        self._send_own_frames()
        self.resume_reading()
        # A peer that has stopped reading would never answer.
        asyncio.get_running_loop().call_later(_CLOSING_SECONDS, self._transport.abort)

    def _send_own_frames(self) -> None:
        unsent, self._unsent = self._unsent, ()
        for data in (*unsent, *self._parser.data_to_send()):
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            else:
                with contextlib.suppress(OSError):
                    self._transport.write_eof()
