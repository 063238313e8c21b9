"""Deciding when old history is compressed. Every process does it, and the store settles races."""

import asyncio
import contextlib
import logging
import random
from collections.abc import Mapping

from tablewire.store.interface import Store, StoredTable
from tablewire.table.formats import FORMAT, pack, unpack_table
from tablewire_schemas.errors import Code, Refusal

from .context import new_head
from .room import Room

log = logging.getLogger(__name__)

FIRST_SEALED_FORMAT = 2
"""A hub that knows only earlier formats would take a sealed table's tail for all of it."""

LIVE_SECONDS = 5.0
LIVE_EVENTS = 128
"""A table in play is sealed each time that it has this many more events."""
LIVE_TAIL = 32
"""What then stays plain, so that retries and catching up seldom decompress anything."""
FIRST_SWEEP_SECONDS, SWEEP_SECONDS = 30.0, 3600.0
FEWEST_EVENTS = 16
"""Fewer than this are not worth a write."""


async def keep_sealing(store: Store, rooms: Mapping[str, Room]) -> None:
    """Until cancelled. The two run apart, so that tables in play never wait for a long sweep."""
    await asyncio.gather(_seal_live_tables(store, rooms), _sweep_regularly(store))


async def seal_table(store: Store, id: str, keep: int = 1) -> None:
    """Seal all but the latest `keep` events. It stops early if another process is doing so."""
    if await store.unsealed(id) - keep < FEWEST_EVENTS or not (stored := await store.load(id)):
        return
    if stored.format < FIRST_SEALED_FORMAT:
        state = pack(unpack_table(stored.format, stored.system, stored.state))
        upgraded = StoredTable(new_head(), FORMAT, stored.system, state)
        if not await store.upgrade(id, stored.head, upgraded):
            return
        stored = upgraded
    # A newer hub may seal in another way.
    if stored.format <= FORMAT:
        # Counted first, or it would follow a busy table for ever, an event at a time.
        due = await store.unsealed(id) - keep
        while due > 0 and (sealed := await store.seal(id, stored.format, keep)):
            due -= sealed


async def sweep(store: Store) -> None:
    """Seal every table, in play or not, and free what has expired there."""
    ids = await store.every_id()
    # So that processes which start together work on different tables.
    random.shuffle(ids)
    for id in ids:
        await _try_sealing(store, id, 1)
        with contextlib.suppress(Refusal):
            await store.drop_expired_ids(id)


async def _sweep_regularly(store: Store) -> None:
    await asyncio.sleep(FIRST_SWEEP_SECONDS)
    while True:
        try:
            await sweep(store)
        except Refusal:
            await asyncio.sleep(FIRST_SWEEP_SECONDS)
        else:
            await asyncio.sleep(SWEEP_SECONDS)


async def _seal_live_tables(store: Store, rooms: Mapping[str, Room]) -> None:
    sealed_at: dict[str, int] = {}
    while True:
        await asyncio.sleep(LIVE_SECONDS)
        latest = {id: room.table.seq for id, room in rooms.items() if room.table}
        sealed_at = {id: seq for id, seq in sealed_at.items() if seq <= latest.get(id, 0)}
        for id, seq in latest.items():
            if seq - sealed_at.get(id, 0) >= LIVE_EVENTS:
                sealed_at[id] = seq
                await _try_sealing(store, id, LIVE_TAIL)


async def _try_sealing(store: Store, id: str, keep: int) -> None:
    """Whatever goes wrong, the history is as it was, and a later pass tries again."""
    try:
        await seal_table(store, id, keep)
    except Refusal as refusal:
        if refusal.code == Code.UNAVAILABLE:
            # The store has logged it, and needs no more work just now.
            await asyncio.sleep(LIVE_SECONDS)
    except ValueError as damage:
        log.warning("A table can't be read, so it was not sealed: %s", damage, extra={"table": id})
    except Exception:
        log.exception("Table %s could not be sealed", id)
