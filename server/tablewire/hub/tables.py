"""Making and deleting tables, and counting an organiser's against their quota."""

import logging
import time

from msgspec.structs import replace

from tablewire.store.interface import StoredTable
from tablewire.table.context import Context
from tablewire.table.creation import new_table
from tablewire.table.formats import FORMAT, pack
from tablewire.table.state import AnyTable, Hosting
from tablewire_schemas.bodies import NewTable
from tablewire_schemas.errors import Code, Refusal

from .catalog import Entry
from .context import new_context, new_head
from .hub import Hub
from .keys import OrganiserKey, no_such_key
from .room import no_such_table

log = logging.getLogger(__name__)

RESERVATION_SECONDS = 60
"""A place in a quota whose table is not there after this long is given back."""


async def create_table(
    hub: Hub, request: NewTable, key: OrganiserKey | None = None, *, keyless: bool = False
) -> tuple[AnyTable, str]:
    """The table, and its GM's token. With no `key`, it is the admin's unless it is `keyless`."""
    while True:
        context = new_context()
        table, gm_token = new_table(request, context)
        if key:
            table = replace(table, hosting=Hosting(key_id=key.id, owner=key.name))
            await _reserve(hub, key, table.id, context.now.timestamp())
        elif keyless:
            table = replace(table, hosting=_keyless(hub.idle_days, context))
        stored = StoredTable(new_head(), FORMAT, table.system, pack(table))
        if await hub.store.create(table.id, context.now.timestamp(), stored):
            facts = {"table": table.id, "system": table.system} | (
                {"key_id": key.id} if key else {}
            )
            log.info("A table was created", extra=facts)
            return table, gm_token


async def delete_table(hub: Hub, id: str, by: str) -> None:
    room = hub.room(id)
    entry = await hub.catalog.entry(id)
    existed = await hub.store.delete(id)
    hub.catalog.forget(id)
    room.refresh()
    if not existed:
        raise no_such_table()
    log.info("A table was deleted", extra={"table": id, "by": by})
    if entry and entry.facts.hosting.key_id:
        await hub.store.registry.release(entry.facts.hosting.key_id, id)


async def owned_table(hub: Hub, key: OrganiserKey, id: str) -> Entry:
    """To a key, another's table is no table at all."""
    owned = id in await hub.store.registry.tables_of(key.id)
    entry = await hub.catalog.entry(id) if owned else None
    if entry is None or entry.facts.hosting.key_id != key.id:
        raise no_such_table()
    return entry


async def owned_tables(hub: Hub, key: OrganiserKey, max_age: float) -> list[Entry]:
    """Oldest first. It also frees what a process that died midway left in the quota."""
    counted = await hub.store.registry.tables_of(key.id)
    overdue = time.time() - RESERVATION_SECONDS
    entries = await hub.catalog.entries(list(counted), max_age)
    owned = [entry for entry in entries if entry.facts.hosting.key_id == key.id]
    for id in counted.keys() - {entry.id for entry in entries}:
        if counted[id] < overdue:
            await hub.store.registry.release(key.id, id)
    return sorted(owned, key=lambda entry: entry.facts.created)


async def _reserve(hub: Hub, key: OrganiserKey, id: str, at: float) -> None:
    """Before the table is made, so that a failure in between can't exceed the quota."""
    registry = hub.store.registry
    outcome = await registry.reserve(key.id, id, at, key.tables)
    if outcome == "full":
        await owned_tables(hub, key, RESERVATION_SECONDS)
        outcome = await registry.reserve(key.id, id, at, key.tables)
    if outcome == "no_key":
        raise no_such_key()
    if outcome == "full":
        raise Refusal(
            Code.LIMIT_REACHED,
            f"Your key has as many tables as it may: {key.tables:,}. Delete one, or ask the host.",
        )


def _keyless(idle_days: int, context: Context) -> Hosting:
    """The reply that gives the GM link also gives the date of expiry."""
    return Hosting(keyless=True, idle_days=idle_days, announced=context.at if idle_days else "")
