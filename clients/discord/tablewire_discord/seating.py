"""Giving each user a seat: a new one on first use, or the one that they have elsewhere."""

import unicodedata
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord

from tablewire_client import HttpTable, Link, Refusal
from tablewire_schemas import _discord as cards
from tablewire_schemas.bodies import Invitation, TakenSeat
from tablewire_schemas.errors import Code

from . import replies
from .replies import Declined, Interaction
from .store import Seat
from .table import LinkedTable, reach

_OPTIONS = 25
_WAITING = "The GM has been asked to let you in. Once they have, try again."
_WAITING_SEATED = "The GM has been asked. Until they agree, you keep the seat that you have."


async def seat_of(table: LinkedTable, interaction: Interaction) -> HttpTable:
    """Seats a newcomer, unless they may be someone who is at the table already."""
    user = interaction.user
    await table.settle_claim(user.id)
    if seat := table.as_user(user.id):
        return seat
    # Two quick commands must not make two seats.
    async with table.seating:
        if seat := table.as_user(user.id):
            return seat
        invitation = await invitation_to(table)
        in_discord = {seat.member for seat in table.store.seats().values()}
        if any(seat.member not in in_discord for seat in _namesakes(invitation, interaction)):
            raise Declined(
                f"There is a {user.display_name} at this table already, so nothing was done. "
                "Say who you are, and then try again.",
                *_ways_in(invitation, interaction),
            )
        return await _join(table, interaction, invitation)


async def try_seat(
    table: LinkedTable, interaction: Interaction, use: Callable[[HttpTable], Awaitable[object]]
) -> bool:
    """False if the user has no seat, or one that waits for the GM or was signed out."""
    await table.settle_claim(interaction.user.id)
    if (seat := table.as_user(interaction.user.id)) is None:
        return False
    try:
        await use(seat)
    except Refusal as refusal:
        if refusal.code in (Code.UNAUTHORIZED, Code.CLAIM_PENDING):
            return False
        raise
    return True


async def invitation_to(table: LinkedTable) -> Invitation:
    with _explaining_the_invite():
        return await table.as_newcomer.invitation()


async def offer_seats(table: LinkedTable, interaction: Interaction) -> None:
    await replies.acknowledge(interaction)
    ways = _ways_in(await invitation_to(table), interaction)
    text = "Who are you at this table?"
    if table.as_user(interaction.user.id):
        text = f"{text} Another seat takes the place of the one that you have in Discord."
    await replies.say(interaction, text, *ways)


async def join_as_new(table: LinkedTable, interaction: Interaction) -> None:
    await replies.acknowledge(interaction)
    async with table.seating:
        if await try_seat(table, interaction, HttpTable.own_seat):
            raise Declined("You have a seat at this table already.")
        await _join(table, interaction, await invitation_to(table))
    await replies.say(interaction, "You have a seat. Make a character with /character.")


async def claim(table: LinkedTable, interaction: Interaction, member: str) -> None:
    await replies.acknowledge(interaction)
    user = interaction.user.id
    async with table.seating:
        seated = await try_seat(table, interaction, HttpTable.own_seat)
        with _explaining_the_invite():
            link = await table.as_newcomer.claim_seat(member, device_name(interaction))
        if seated:
            earlier = table.claims.get(user)
            table.claims[user] = link.token
            await _withdraw(table, earlier)
        else:
            await _keep(table, interaction, link)
    await replies.say(interaction, _WAITING_SEATED if seated else _WAITING)


async def ask_for_link(table: LinkedTable, interaction: Interaction) -> None:
    field = link_field("Seat link", "In the web app: Setup, Devices, Add a device.")
    await replies.ask(interaction, "join-by-link", "Bring your seat", field)


async def join_by_link(table: LinkedTable, interaction: Interaction) -> None:
    await replies.acknowledge(interaction)
    pasted = Link.parse(replies.answers(interaction)["link"])
    if pasted.table != table.store.id:
        raise Declined("That link is for another table than this channel's.")
    seat = await own_device(table.hub, pasted, device_name(interaction))
    async with table.seating:
        await _keep(table, interaction, seat.link)
    await replies.say(interaction, "That seat is now yours in Discord too.")


def link_field(label: str, description: str) -> discord.ui.Label[Any]:
    """A link is only ever asked for in a dialog: a slip in the message box would post it."""
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="link", max_length=1000)
    return discord.ui.Label(text=label, description=description, component=box)


async def own_device(hub: str, pasted: Link, name: str) -> HttpTable:
    """A token of the bot's own for that link's seat, which can be revoked apart from it."""
    try:
        code = pasted.token
        if not pasted.is_code:
            code = (await reach(hub, pasted.table, pasted.token).issue_code()).code
        link = await reach(hub, pasted.table, code, is_code=True).redeem_code(name)
    except Refusal as refusal:
        if refusal.code == Code.FORBIDDEN:
            raise Declined("That is an invite or a watch link, which holds no seat.") from None
        if refusal.code == Code.UNAUTHORIZED:
            raise Declined("That link no longer works. Copy a new one.") from None
        raise
    return reach(hub, link.table, link.token)


def device_name(interaction: Interaction) -> str:
    """With the username, which no two users share, so that the GM knows whom they let in."""
    return f"Discord: {interaction.user.name}"


async def _join(table: LinkedTable, interaction: Interaction, invitation: Invitation) -> HttpTable:
    user = interaction.user
    name = user.display_name
    if _namesakes(invitation, interaction) or not _letters(name):
        name = f"{name} ({user.name})"
    with _explaining_the_invite():
        link = await table.as_newcomer.join(name, device_name(interaction))
    if not await _keep(table, interaction, link):
        raise Declined(_WAITING)
    return table.with_token(link.token)


async def _keep(table: LinkedTable, interaction: Interaction, link: Link) -> bool:
    """Says whether the seat can be used yet."""
    user = interaction.user.id
    present, claimed = table.store.seats().get(user), table.claims.get(user)
    table.give_seat(Seat(user, link.token))
    await _withdraw(table, present.token if present else None)
    await _withdraw(table, claimed)
    try:
        member = (await table.with_token(link.token).own_seat()).member
    except Refusal as refusal:
        if refusal.code != Code.CLAIM_PENDING:
            raise
        return False
    table.store.note_member(link.token, member)
    return True


async def _withdraw(table: LinkedTable, token: str | None) -> None:
    """So that the GM is not asked about a token that nobody holds any more."""
    if token:
        with suppress(Refusal):
            await table.with_token(token).withdraw_claim()


def _namesakes(invitation: Invitation, interaction: Interaction) -> list[TakenSeat]:
    letters = _letters(interaction.user.display_name)
    return [seat for seat in invitation.seats if letters and _letters(seat.name) == letters]


def _letters(name: str) -> str:
    """People dress their names up in Discord, as in “Zoë 🎲”."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name))).casefold()


def _ways_in(invitation: Invitation, interaction: Interaction) -> Iterator[discord.ui.Item[Any]]:
    namesakes = _namesakes(invitation, interaction)
    seats = sorted(invitation.seats, key=lambda seat: seat not in namesakes)[: 4 * _OPTIONS]
    options = [
        discord.SelectOption(
            label=cards.clip(f"I am {seat.name}", 100),
            description=cards.clip(", ".join(seat.characters), 100) or None,
            value=f"claim:{seat.member}",
        )
        for seat in seats
    ]
    for start in range(0, len(options), _OPTIONS):
        yield discord.ui.Select(
            custom_id=f"menu:{start}",
            placeholder="Ask the GM for my seat",
            options=options[start : start + _OPTIONS],
        )
    yield discord.ui.Button(label="I have a seat link", custom_id="ask-for-link")
    yield discord.ui.Button(label="I am new", custom_id="join-as-new")


@contextmanager
def _explaining_the_invite() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code != Code.UNAUTHORIZED:
            raise
        raise Declined(
            "The GM has replaced the invite. Ask them to use /link again, or for a seat link.",
            discord.ui.Button(label="I have a seat link", custom_id="ask-for-link"),
        ) from None
