"""The live feed as server-sent events."""

import asyncio
import re

from aiohttp import HttpVersion11, web

from tablewire.api import codecs
from tablewire.api.connections import add_connection, check_address, close_for, remove_connection
from tablewire.api.http import token_of
from tablewire.api.site import SITE
from tablewire.hub.hub import Hub
from tablewire.hub.sender import Sender
from tablewire.hub.subscription import Position, Subscription
from tablewire.table.access.keyring import digest
from tablewire_schemas.errors import Code, Refusal

_POSITION = re.compile(r"([0-9]{1,16})(?:\.(.+))?")
SSE_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}


async def feed(request: web.Request) -> web.StreamResponse:
    hub, id = request.app[SITE].hub, request.match_info["table"]
    in_address = request.query.get("token")
    token = digest(in_address.strip()) if in_address else token_of(request)
    _, key = await hub.authenticate(id, token)
    if key.viewer.role != "spectator" and in_address:
        raise Refusal(
            Code.FORBIDDEN,
            "Addresses end up in logs, so only a spectator's token may go in one. "
            "Send yours in the Authorization header.",
        )
    address = check_address(request)
    response = web.StreamResponse(headers=SSE_HEADERS)
    response.force_close()
    await response.prepare(request)
    add_connection(request.app[SITE], address)
    try:
        await _stream(request, hub, token, address)
    finally:
        remove_connection(request.app[SITE], address)
    return response


async def _stream(request: web.Request, hub: Hub, token: str, address: str) -> None:
    """Until the hub ends it, or the server cancels it for a client that has left."""
    if request.transport is None:
        return
    ended = asyncio.Event()
    sender = Sender(
        request.transport,
        request.writer.drain,
        lambda close: ended.set(),
        codecs.sse_chunked if request.version >= HttpVersion11 else codecs.sse,
        hub.limits,
        hub.counters,
        hub.flusher,
        token=token,
    )
    try:
        subscription = Subscription(hub, request.match_info["table"], sender)
        try:
            await subscription.welcome(_position(request), address)
            await ended.wait()
        finally:
            subscription.leave()
    except Refusal as refusal:
        sender.end(close_for(refusal), refusal)


def _position(request: web.Request) -> Position:
    """A position that can't be read is one that can't be resumed from."""
    typed = request.headers.get("Last-Event-ID") or request.query.get("after", "")
    found = _POSITION.fullmatch(typed.strip())
    return Position(int(found[1]), found[2]) if found else Position(None, None)
