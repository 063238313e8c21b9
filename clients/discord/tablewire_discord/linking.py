"""Which channel shows which table, and the task that keeps each up to date."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from tablewire_client import HttpTable, Link, Refusal
from tablewire_schemas.values import GM

from . import replies, seating
from .relay import Relay, cursor_at
from .replies import Declined, Interaction
from .store import ChannelLink, Cursor, Seat, Store
from .table import LinkedTable

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    read_message_history=True,
)


class Links:
    def __init__(self, client: discord.Client, hub: str, store: Store) -> None:
        self._client, self._hub, self._store = client, hub, store
        self._tables: dict[int, LinkedTable] = {}
        self._relays: dict[LinkedTable, asyncio.Task[None]] = {}
        self._changing = asyncio.Lock()

    def start(self) -> None:
        for stored in self._store.tables():
            self._start(LinkedTable(self._hub, stored))

    async def stop(self) -> None:
        for table in list(self._relays):
            await self._stop(table)

    def table_in(self, interaction: Interaction) -> LinkedTable:
        table = self._tables.get(interaction.channel_id or 0)
        if table is None:
            raise Declined("This channel has no table. The GM can link one with /link.")
        return table

    async def ask_for_link(self, interaction: Interaction) -> None:
        _require_manager(interaction)
        _require_access(interaction)
        field = seating.link_field("The table's GM link", "Nobody else in Discord will see it.")
        await replies.ask(interaction, "link", "Link this channel", field)

    async def link(self, interaction: Interaction) -> None:
        _require_manager(interaction)
        await replies.acknowledge(interaction)
        pasted = Link.parse(replies.answers(interaction)["link"])
        async with self._changing:
            name = await self._link(interaction, pasted)
        await replies.say(interaction, f"This channel now shows “{name}”, and you are its GM here.")

    async def unlink(self, interaction: Interaction) -> None:
        _require_manager(interaction)
        await replies.acknowledge(interaction)
        async with self._changing:
            table = self.table_in(interaction)
            await self._stop(table)
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
                await Relay(self._client, table).show_prompts({})
            tokens = {table.store.link.gm_token, *(s.token for s in table.store.seats().values())}
            table.store.forget()
        await asyncio.gather(*(_sign_out(table.with_token(token)) for token in tokens))
        await replies.say(
            interaction, "This channel has no table now. The game is still on the hub."
        )

    async def _link(self, interaction: Interaction, pasted: Link) -> str:
        assert interaction.channel_id
        here = self._tables.get(interaction.channel_id)
        if here and here.store.id != pasted.table:
            raise Declined("This channel shows another table. Use /unlink first.")
        gm = await seating.own_device(self._hub, pasted, "Discord bot")
        snapshot = await gm.snapshot()
        if snapshot.you.member != GM:
            await _sign_out(gm)
            raise Declined("That is a player's link. Paste the GM link.")
        invite = (await gm.links()).tokens["invite"]
        latest = await anext(gm.history(max(snapshot.seq - 1, 0)), None)
        cursor = cursor_at(latest) if latest else Cursor()

        table = next((each for each in self._relays if each.store.id == pasted.table), None)
        earlier = table.as_gm if table else None
        if table:
            await self._stop(table)
        table = table or LinkedTable(self._hub, self._store.table(pasted.table))
        table.trouble = None
        token = gm.link.token
        table.store.save_link(
            ChannelLink(interaction.channel_id, token, invite, interaction.id, cursor)
        )
        table.give_seat(Seat(interaction.user.id, token, GM))
        self._start(table)
        if earlier:
            await _sign_out(earlier)
        return str(snapshot.state["name"])

    def _start(self, table: LinkedTable) -> None:
        self._tables[table.store.link.channel] = table
        self._relays[table] = asyncio.create_task(Relay(self._client, table).run())

    async def _stop(self, table: LinkedTable) -> None:
        del self._tables[table.store.link.channel]
        relay = self._relays.pop(table)
        relay.cancel()
        await asyncio.wait([relay])


def _require_manager(interaction: Interaction) -> None:
    """Discord hides these commands from others, but a server can change that."""
    if not interaction.permissions.manage_channels:
        raise Declined("Only someone who may manage this channel can link or unlink it.")


def _require_access(interaction: Interaction) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    unused = "send_messages" if in_thread else "send_messages_in_threads"
    lacking = PERMISSIONS & ~interaction.app_permissions
    names = [name for name, lacks in lacking if lacks and name != unused]
    if names:
        listed = ", ".join(name.replace("_", " ").title() for name in names)
        listed = listed.replace("Read Messages", "View Channel")
        raise Declined(f"First give the bot these permissions in this channel: {listed}.")


async def _sign_out(seat: HttpTable) -> None:
    """If the hub is away, the token stays in its list of devices. Nobody holds it any more."""
    with suppress(Refusal):
        await seat.revoke_token((await seat.tokens()).yours)
