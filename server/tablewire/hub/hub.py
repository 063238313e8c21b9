"""The tables that one process serves. A room is loaded on first use, and dropped when idle."""

import asyncio
import re
import time
from collections.abc import Callable
from typing import Any, TypeVar

from tablewire.store.interface import Store
from tablewire.table.access.keyring import Key
from tablewire.table.draft import Draft
from tablewire.table.features.safety import SAFETY
from tablewire.table.state import AnyTable
from tablewire_schemas.commands import Command, Pause
from tablewire_schemas.errors import Close, Code, Refusal
from tablewire_schemas.frames import HEARTBEAT_SECONDS, Frame, Heartbeat

from .catalog import Catalog
from .counters import Counters
from .jobs import CallJob, CommandJob
from .limits import Limits
from .quotas import Priority, Quotas, glance, priority_of
from .readers import Readers
from .room import Room, no_such_table
from .sealing import keep_sealing
from .sender import Flusher, error_frame

T = TypeVar("T")

TICK_SECONDS = 5.0
"""How long a listener can be behind when notifications are lost."""
_TICKS_PER_HEARTBEAT = round(HEARTBEAT_SECONDS / TICK_SECONDS)
_TICKS_PER_PRESENCE = 2
_TICK_GROUPS = 100
_IDLE_TICKS = 6
# A table that has had more of a core than this rests, unless something urgent is waiting.
_MS_PER_SECOND = 250
_TABLE_ID = re.compile(r"[0-9a-z]{1,32}")


class Hub:
    def __init__(self, store: Store, limits: Limits, idle_days: int = 0) -> None:
        self.store = store
        self.catalog = Catalog(store)
        self.idle_days = idle_days
        """How long a table that was made without a key may be idle. 0 is for ever."""
        self.limits = limits
        self.counters = Counters()
        self.rooms: dict[str, Room] = {}
        self.stopping = False
        self.wake_webhooks: Callable[[AnyTable], None] = lambda table: None
        """Told when a table that has webhooks is opened, changed or deleted."""
        self.flusher = Flusher()
        self.readers = Readers(limits)
        self._quotas = Quotas(limits)
        self._effort = limits.throttle(_MS_PER_SECOND, burst=_MS_PER_SECOND)
        self._listening = asyncio.create_task(
            store.listen(self._on_notification, self._refresh_all)
        )
        self._sealing = asyncio.create_task(keep_sealing(store, self.rooms))

    def room(self, id: str) -> Room:
        if self.stopping:
            raise Refusal(Code.UNAVAILABLE, "The hub is restarting. Send that again in a moment.")
        room = self.rooms.get(id)
        if room is None:
            if not _TABLE_ID.fullmatch(id):
                raise no_such_table()
            room = self.rooms[id] = Room(
                id, self.store, self.counters, self._effort, self.wake_webhooks
            )
            self._tick_later(room, 1)
        return room

    def known_key(self, id: str, token: str) -> tuple[AnyTable, Key] | None:
        """What this process last knew of a token, which saves a trip to the store.

        It may be stale, so whatever is then done must check the token again.
        """
        table = room.table if (room := self.rooms.get(id)) else None
        key = table.keyring.keys.get(token) if table else None
        return (table, key) if table and key and not key.pending else None

    async def transact(
        self, id: str, change: Callable[[Draft], T], token: str = "", *, urgent: bool = False
    ) -> T:
        """Do something on the table's latest state. It may be tried more than once.

        It waits its turn as the seat of `token`. Nothing refuses what is `urgent`, which also goes
        first unless the table has had a flood of that.
        """
        known = self.known_key(id, token)
        member = (known and known[1].member) or ""
        first = urgent and self._quotas.excuses(id, Priority.FINITE)
        job = CallJob(change, None if urgent else self._quotas, member, urgent=first)
        self.room(id).submit(job)
        return await job.outcome

    async def authenticate(self, id: str, token: str) -> tuple[AnyTable, Key]:
        """The table as it is now, and what the token with this digest stands for."""
        return await self.transact(
            id, lambda draft: (draft.table, draft.table.keyring.key(token)), token
        )

    def submit(
        self, id: str, token: str, member: str, command: Command, reply: Callable[[Frame], Any]
    ) -> None:
        self.counters.commands += 1
        try:
            room = self.room(id)
        except Refusal as refusal:
            reply(error_frame(refusal, command.id))
            return
        over_rate, urgent = self._quotas.admit(id, member), False
        if room.table and (over_rate or room.congested):
            meant = glance(room.table, member, command)
            if self._quotas.excuses(id, priority_of(member, meant)):
                # Or a stream of pauses at a paused table would always go first.
                idle = isinstance(meant, Pause) and SAFETY.state_in(room.table.features).paused
                over_rate, urgent = None, not idle
        # Even a command over the rate is queued: it may be a resend of one that is stored.
        room.submit(CommandJob(token, member, command, reply, self._quotas, over_rate, urgent))

    async def stop(self) -> None:
        """Answer what is queued, and send every listener on to another process."""
        self.stopping = True
        self._listening.cancel()
        self._sealing.cancel()
        rooms = list(self.rooms.values())
        await asyncio.gather(*(room.worker for room in rooms if room.worker))
        for room in rooms:
            room.listeners.disconnect(Close.RESTARTING)

    async def close(self) -> None:
        """Once the listeners have gone, leave no trace in the store."""
        for room in list(self.rooms.values()):
            await room.presence.settled()
        self.rooms.clear()

    def _on_notification(self, kind: str, id: str) -> None:
        if (room := self.rooms.get(id)) and room.listeners:
            if kind == "presence":
                room.presence.refresh()
            else:
                room.refresh()

    def _refresh_all(self) -> None:
        for room in self.rooms.values():
            if room.listeners:
                room.refresh()

    def _tick_later(self, room: Room, tick: int) -> None:
        # Rooms tick in groups. All at once would stall the loop, and each alone would cost a
        # round trip of its own.
        loop, group = asyncio.get_running_loop(), TICK_SECONDS / _TICK_GROUPS
        loop.call_at(round((loop.time() + TICK_SECONDS) / group) * group, self._tick, room, tick)

    def _tick(self, room: Room, tick: int) -> None:
        if self.stopping:
            return
        quiet = time.monotonic() - room.confirmed_at
        if room.listeners and room.table:
            if quiet > TICK_SECONDS / 2:
                room.refresh()
            if tick % _TICKS_PER_PRESENCE == 0:
                room.presence.refresh()
            if tick % _TICKS_PER_HEARTBEAT == 0:
                room.listeners.broadcast(Heartbeat(seq=room.table.seq, tag=room.table.tag))
                for sender in room.listeners:
                    sender.count_ping()
        elif not (room.listeners or room.worker) and quiet > _IDLE_TICKS * TICK_SECONDS:
            self.rooms.pop(room.id).presence.close()
            return
        self._tick_later(room, tick + 1)
