"""The `Store` interface on Redis. Each write to a table is one of the scripts in `lua/`."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from itertools import chain
from typing import Any

from redis.exceptions import NoScriptError, RedisError

from tablewire.store import segments
from tablewire.store.failures import FailureLog
from tablewire.store.interface import (
    PAGE_BYTES,
    READS_AT_ONCE,
    Anchor,
    Commit,
    CommitRejection,
    Conflict,
    Deferred,
    Duplicates,
    NeedsReseed,
    NoSuchTable,
    Notification,
    Staging,
    Store,
    StoredTable,
)
from tablewire.store.turns import Turns

from . import keys, notifications, scripts
from .connection import Connection, connect
from .pipeline import Command, Lane
from .preflight import LossRisk
from .registry import RedisRegistry
from .sealed import next_segment, records_of
from .staging import RedisStaging

log = logging.getLogger(__name__)

_NO_WRITE = StoredTable(b"", 0, "", b"")
_COMMIT, _READ, _UNSEALED, _SEAL = (
    scripts.load("history", name) for name in ("commit", "read", "unsealed", "seal")
)
_CREATE, _DELETE, _PRESENCE = map(scripts.load, ("create", "delete", "presence"))
_UPGRADE, _EXPIRE_IDS = map(scripts.load, ("upgrade", "expire_ids"))


async def open_store(url: str, *, private: bool = False, replicas: int = 0) -> "RedisStore":
    """A `private` server is the hub's own. Every answer waits for that many `replicas`."""
    connection, found = await connect(url, replicas, private=private)
    return RedisStore(connection, found.risk, pin_ids=found.evicts_expiring_keys)


class RedisStore(Store):
    def __init__(self, connection: Connection, risk: LossRisk, *, pin_ids: bool) -> None:
        self.connection = connection
        self.risk = risk
        self.registry = RedisRegistry(self)
        self._pin_ids = pin_ids
        self.process = secrets.token_hex(8)
        self._turns = {lane: Turns(READS_AT_ONCE) for lane in ("urgent reads", "history")}
        self._failures = FailureLog(log, "Redis answers again")

    @property
    def failures(self) -> int:
        return self._failures.count

    async def close(self) -> None:
        await self.connection.close()

    async def ping(self) -> None:
        await self.call(keys.INDEX, "PING")

    async def admin_key(self, proposed: str) -> str:
        stored = await self.call(keys.ADMIN_KEY, "GET", keys.ADMIN_KEY)
        stored = stored or await self.call(
            keys.ADMIN_KEY, "SET", keys.ADMIN_KEY, proposed, "NX", "GET"
        )
        return stored.decode() if stored else proposed

    async def commit(self, commit: Commit) -> CommitRejection | None:
        id, new = commit.table, commit.new or _NO_WRITE
        touched, outcomes = keys.of_table(id), []
        for key, events in commit.idempotency_keys:
            touched.append(keys.idempotency(id, key.id))
            outcomes.append(
                f"{events.first} {events.last} {events.tag} {key.body}" if events else ""
            )
        reply = await self.run(
            _COMMIT,
            touched,
            *(id, self.process, self.risk, commit.mode, commit.head, commit.seq),
            *(new.head, new.format, new.state, PAGE_BYTES, int(self._pin_ids)),
            *outcomes,
            *chain.from_iterable(commit.events),
        )
        return None if reply == 1 else _rejection(commit, reply)

    async def records(
        self, id: str, first: int, last: int, *, anchor: Anchor | None = None, urgent: bool = False
    ) -> list[bytes]:
        lane: Lane = "urgent reads" if urgent else "history"
        args = first, last, PAGE_BYTES, *(anchor or ())
        async with self._turns[lane].take(id):
            return records_of(await self.run(_READ, keys.of_history(id), *args, lane=lane))

    async def unsealed(self, id: str) -> int:
        return int(await self._ask(keys.events(id), ("XLEN", keys.events(id)), lane="history"))

    async def seal(self, id: str, format: int, keep: int) -> int:
        bounds = max(keep, 1), segments.SEGMENT_EVENTS, PAGE_BYTES
        found = await self.run(_UNSEALED, keys.of_history(id), *bounds, lane="history")
        if not found:
            return 0
        oldest: int = found[0]
        first, events = next_segment(*found)
        args = format, oldest, events[-1].tag, *await segments.make(first, events)
        done = await self.run(_SEAL, [keys.table(id), *keys.of_history(id)], *args, lane="history")
        return first + len(events) - oldest if done else 0

    async def drop_expired_ids(self, id: str) -> None:
        cursor = None
        while cursor != b"0":
            cursor = await self.run(_EXPIRE_IDS, [keys.pinned_ids(id)], cursor or 0, lane="history")

    async def upgrade(self, id: str, head: bytes, table: StoredTable) -> bool:
        args = head, table.head, table.format, table.state
        return bool(await self.run(_UPGRADE, [keys.table(id)], *args, lane="history"))

    async def create(self, id: str, created: float, table: StoredTable) -> bool:
        await self.add_to_index(id, created)
        return bool(await self.run(_CREATE, [keys.table(id)], self.risk, *table))

    async def add_to_index(self, id: str, created: float) -> None:
        """The index is in another slot. Written before a table, it can only list one too many."""
        await self.call(keys.INDEX, "ZADD", keys.INDEX, "NX", created, id)

    async def delete(self, id: str, *, head: bytes = b"") -> bool:
        existed = await self.run(_DELETE, keys.of_table(id), id, self.process, head)
        if existed or not head:
            await self.call(keys.INDEX, "ZREM", keys.INDEX, id)
        return bool(existed)

    async def load(self, id: str) -> StoredTable | None:
        key = keys.table(id)
        head, format, system, state = await self.call(key, "HMGET", key, *StoredTable._fields)
        return StoredTable(head, int(format), system.decode(), state) if head else None

    async def ids(self, offset: int, limit: int) -> list[str]:
        ids = await self.call(keys.INDEX, "ZRANGE", keys.INDEX, offset, offset + limit - 1, "REV")
        return [id.decode() for id in ids]

    async def every_id(self) -> list[str]:
        created: dict[bytes, float] = {}
        cursor = b"0"
        while True:
            cursor, page = await self.call(keys.INDEX, "ZSCAN", keys.INDEX, cursor, "COUNT", 1000)
            created.update(zip(page[::2], map(float, page[1::2]), strict=True))
            if cursor == b"0":
                return [id.decode() for id in sorted(created, key=created.__getitem__)]

    async def count(self) -> int:
        return int(await self.call(keys.INDEX, "ZCARD", keys.INDEX))

    async def share_presence(self, id: str, entry: bytes, lifetime: float) -> list[bytes]:
        args = id, self.process, entry, int(lifetime * 1000)
        return list(await self.run(_PRESENCE, [keys.presence(id)], *args))

    async def listen(
        self, on_notification: Callable[[Notification, str], None], on_gap: Callable[[], None]
    ) -> None:
        await notifications.listen(self.connection, self.process, on_notification, on_gap)

    def stage(self, id: str, *, seal: bool = False) -> Staging:
        return RedisStaging(self, id, seal)

    async def call(self, key: str, *command: Any) -> Any:
        return await self._ask(key, command)

    def run(
        self, script: scripts.Script, touched: list[str], *args: Any, lane: Lane = "commits"
    ) -> Awaitable[Any]:
        command = "EVALSHA", script.sha, len(touched), *touched, *args
        return self._ask(touched[0], command, script, lane)

    async def _ask(
        self,
        key: str,
        command: Command,
        script: scripts.Script | None = None,
        lane: Lane = "commits",
    ) -> Any:
        try:
            try:
                reply = await self.connection.call(key, command, lane)
            except NoScriptError:
                # Scripts vanish in a restart. This one did not run, so it is safe to send again.
                assert script
                reply = await self.connection.call(key, ("EVAL", script.source, *command[2:]), lane)
        except RedisError as fault:
            raise self._failures.failed(type(fault).__name__, self._warning(fault)) from None
        self._failures.worked()
        return reply

    def _warning(self, fault: RedisError) -> str:
        # The hub's own Redis has no replicas: see `disk.READ_ONLY`.
        if self.risk == "never" and str(fault).startswith("NOREPLICAS"):
            return "Redis can't write to its disk"
        if str(fault).startswith("MISCONF"):
            return f"Redis can't write to its disk: {fault}"
        return f"Redis is unavailable: {fault}"


def _rejection(commit: Commit, reply: list[Any]) -> CommitRejection:
    match reply:
        case [b"conflict", head, format, system, state, page]:
            table = StoredTable(head, int(format), system.decode(), state)
            return Conflict(table, records_of(page))
        case [b"needs_reseed", lineage]:
            return NeedsReseed(restored=lineage == b"restore")
        case [b"duplicates", found]:
            ids = [key.id for key, _ in commit.idempotency_keys]
            return Duplicates({ids[at]: (body.decode(), records_of(of)) for at, body, of in found})
        case [b"deferred"]:
            return Deferred()
    return NoSuchTable()
