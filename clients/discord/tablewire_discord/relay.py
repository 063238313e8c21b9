"""Keeping a channel up to date with its table.

Only this posts in the channel, so a roll appears once wherever it was made. Events are read with
a spectator's token and prompts with their owner's, so nothing secret is here to be posted. The
socket only says when to look: all is read from the stored cursor, live or after a month away.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

import aiohttp
import discord

from tablewire_client import HttpTable, Refusal, Table, connect
from tablewire_schemas import _discord as cards
from tablewire_schemas.errors import Code
from tablewire_schemas.values import GM, Json

from . import prompts
from .channel import Channel, digest
from .replies import SIGNED_OUT
from .store import Cursor
from .table import LinkedTable

FIRST_DELAY = 1.0
LONGEST_DELAY = 60.0
BATCH = 500
BACKLOG = 20
"""More events than this share messages: Discord lets a bot post about one a second."""
_LINES = 20
_LINE = 190

_WELCOME = cards.payload(
    "This channel is linked to a Tablewire table. Make a character with `/character`, and roll "
    "with `/tw`. Anyone can stop the game, anonymously, with `/pause`."
)
_HISTORY_CHANGED = cards.plain(
    "The hub went back to an earlier copy of this table, so the latest events above may not count."
)
_REFUSED = {
    Code.UNAUTHORIZED.value: SIGNED_OUT,
    Code.UNKNOWN_TABLE.value: "This channel's table is gone from the hub. Use /unlink to free it.",
}
_SHUT_OUT = (
    "The bot can't post in this channel. It needs View Channel, Send Messages, Embed Links and "
    "Read Message History."
)

log = logging.getLogger(__name__)


def cursor_at(event: Json) -> Cursor:
    return Cursor(event["seq"], event["tag"], event["at"])


class Relay:
    def __init__(self, client: discord.Client, table: LinkedTable) -> None:
        self._table = table
        self._store = table.store
        self._channel = Channel(client, table.store)
        self._delay = FIRST_DELAY

    async def run(self) -> None:
        """Until it is cancelled. Any command in the channel cuts a wait short."""
        table = self._table
        while True:
            delay: float | None = self._delay
            table.retry.clear()
            try:
                await self._follow()
                delay = None
            except discord.Forbidden:
                table.trouble = _SHUT_OUT
                log.warning("Table %s: %s", self._store.id, _SHUT_OUT)
            except discord.NotFound:
                log.warning("Table %s: its channel was deleted.", self._store.id)
                delay = None
            except (Refusal, discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Table %s: %s Trying again.", self._store.id, error)
            except Exception:
                log.exception("Table %s: trying again after an error.", self._store.id)
            self._delay = min(2 * self._delay, LONGEST_DELAY)
            with suppress(TimeoutError):
                async with asyncio.timeout(delay):
                    await table.retry.wait()

    async def _follow(self) -> None:
        """Returns only if the hub has shut the bot out."""
        table, changed = self._table, self._table.changed
        try:
            spectator = await table.as_spectator()
        except Refusal as refusal:
            if refusal.code not in _REFUSED:
                raise
            table.trouble = trouble = _REFUSED[refusal.code]
            log.warning("Table %s: %s", self._store.id, trouble)
            key = f"refused:{digest(refusal.code, self._store.link.gm_token)}"
            await self._channel.show(key, cards.plain(trouble))
            await self.show_prompts({})
            return

        def hear(message: Json) -> None:
            if message["type"] != "heartbeat":
                changed.set()

        async with connect(spectator.link, on_message=hear) as live:
            ending = asyncio.create_task(_end_of(live))
            ending.add_done_callback(lambda _: changed.set())
            while not ending.done():
                changed.clear()
                await self._update(spectator)
                table.trouble, self._delay = None, FIRST_DELAY
                await changed.wait()
        raise ending.result()

    async def _update(self, spectator: HttpTable) -> None:
        # First, so that nothing more is posted once the GM has revoked the bot's token.
        state = (await self._table.as_gm.snapshot()).state
        await self._channel.recover()
        if not self._store.post(welcome := f"welcome:{self._store.link.channel}"):
            await self._channel.show(welcome, _WELCOME)
        await self._post_events(spectator)
        for user in list(self._table.claims):
            await self._table.settle_claim(user)
        await self.show_prompts(
            await self._prompts(state) | await self._gm_notice(state, spectator)
        )
        await self._correct(spectator)

    async def _post_events(self, spectator: HttpTable) -> None:
        cursor = self._store.link.cursor
        events = await _read(spectator, max(cursor.seq - 1, 0), cursor.seq + BATCH)
        if cursor.seq and not (events and events.pop(0)["tag"] == cursor.tag):
            await self._channel.show(f"lost:{cursor.tag}", _HISTORY_CHANGED)
            self._store.go_back(await _last_kept(spectator, cursor))
            self._table.forget_what_was_seen()
            self._table.changed.set()
            return
        for event in events:
            self._note_changes(event)
        for group in _grouped([event for event in events if cards.message(event)]):
            first, last = group[0]["seq"], cursor_at(group[-1])
            await self._channel.show(
                f"events:{last.tag}:{last.seq}", self._word(group), first, last
            )
        if events and self._store.link.cursor != cursor_at(events[-1]):
            self._store.advance(cursor_at(events[-1]))
        if len(events) == BATCH:
            self._table.changed.set()

    def _note_changes(self, event: Json) -> None:
        undone, restored = event.get("undone", []), event.get("restored", [])
        reach = [seq - 1 for seq in (*undone, *restored)]
        if (erased := cards.erases_after(event)) is not None:
            reach.append(erased)
        if reach:
            self._store.note_change(min(reach), undone, restored)

    async def _correct(self, spectator: HttpTable) -> None:
        """Edit what was undone or erased. That can be a whole campaign, so it gives way to play."""
        posts = self._store.stale_posts()
        events: dict[int, Json] = {}
        for post in posts:
            if post.last.seq not in events:
                last = min(post.last.seq + BATCH, posts[-1].last.seq)
                events = {e["seq"]: e for e in await _read(spectator, post.first - 1, last)}
            if self._table.changed.is_set():
                return
            covered = (events[seq] for seq in range(post.first, post.last.seq + 1))
            await self._channel.edit(post, self._word([e for e in covered if cards.message(e)]))

    def _word(self, events: list[Json]) -> Json:
        undone = self._store.undone(events[0]["seq"], events[-1]["seq"])
        if len(events) == 1:
            return cards.message(events[0], undone=bool(undone)) or {}
        lines = (
            cards.line(cards.summary(event), _LINE, undone=event["seq"] in undone)
            for event in events
        )
        return cards.payload(embeds=[{"title": "Catching up", "description": "\n".join(lines)}])

    async def _prompts(self, gm_state: Json) -> dict[str, Json]:
        """The messages for the prompts of players who are seated here."""
        asked = {prompts.owner_of(gm_state, each) for each in gm_state["prompts"].values()} - {GM}
        users: dict[str, list[int]] = {}
        states: dict[str, Json] = {}
        for seat in self._store.seats().values():
            if seat.member is not None and seat.member not in asked:
                continue
            try:
                snapshot = await self._table.with_token(seat.token).snapshot()
            except Refusal as refusal:
                if refusal.code == Code.UNAUTHORIZED:
                    self._store.note_member(seat.token, "")
                elif refusal.code != Code.CLAIM_PENDING:
                    raise
                continue
            member = snapshot.you.member or ""
            if seat.member is None:
                self._store.note_member(seat.token, member)
            if member != GM:
                users.setdefault(member, []).append(seat.user)
                states[member] = snapshot.state
        channel = self._store.link.channel
        return {
            f"prompt:{channel}:{key}:{prompt.get('since')}": prompts.message(
                prompt, member, users[member]
            )
            for member, state in states.items()
            for key, prompt in prompts.waiting_for(state, member).items()
        }

    async def _gm_notice(self, gm_state: Json, spectator: HttpTable) -> dict[str, Json]:
        """Under a key that changes with the prompts, so that a new one brings it back into view."""
        gms = [seat.user for seat in self._store.seats().values() if seat.member == GM]
        if not (gms and prompts.waiting_for(gm_state, GM)):
            return {}
        keys = prompts.known_to_wait_for_gm(gm_state, (await spectator.snapshot()).state)
        key = f"prompt:{self._store.link.channel}:{digest(sorted(keys))}"
        return {key: prompts.gm_notice(gms)} if keys else {}

    async def show_prompts(self, wanted: dict[str, Json]) -> None:
        await self._channel.recover()
        for post in self._store.posts_named("prompt:"):
            if post.key not in wanted:
                await self._channel.delete(post)
        for key, message in wanted.items():
            await self._channel.show(key, message)


async def _end_of(live: Table) -> Refusal:
    """Why the client has stopped reconnecting, once it has."""
    try:
        await live.until(lambda: False)
    except Refusal as refusal:
        return refusal
    raise AssertionError("Only a refusal ends that wait.")


async def _read(spectator: HttpTable, after: int, last: int) -> list[Json]:
    events = []
    async for event in spectator.history(after):
        events.append(event)
        if event["seq"] >= last:
            break
    return events


async def _last_kept(spectator: HttpTable, lost: Cursor) -> Cursor:
    """Where a restored history parts from the one that was posted."""
    kept, then = Cursor(), datetime.fromisoformat(lost.at)
    async for event in spectator.history():
        if event["seq"] >= lost.seq or datetime.fromisoformat(event["at"]) > then:
            break
        kept = cursor_at(event)
    return kept


def _grouped(events: list[Json]) -> Iterator[list[Json]]:
    """One event a message, but for a backlog. There, only a long event is alone, and the last."""
    group: list[Json] = []
    for event in events:
        shares = len(events) > BACKLOG and event is not events[-1] and _fits_a_line(event)
        if group and (not shares or len(group) == _LINES):
            yield group
            group = []
        if shares:
            group.append(event)
        else:
            yield [event]


def _fits_a_line(event: Json) -> bool:
    return cards.length(cards.escape(cards.summary(event), _LINE + 2)) <= _LINE
