"""A linked table: the tokens that reach it, and what the bot holds in memory for its users."""

import asyncio
from dataclasses import dataclass, field

from tablewire_client import HttpTable, Link, Refusal
from tablewire_schemas.errors import Code
from tablewire_schemas.frames import FormField
from tablewire_schemas.values import Json

from .store import Seat, TableStore

PATIENCE_SECONDS = 30.0
"""How long a command is sent again. A roll that comes much later is no longer wanted."""


def reach(hub: str, table: str, token: str, *, is_code: bool = False) -> HttpTable:
    """Always at the host's hub, whatever address a pasted link has."""
    return HttpTable(Link(hub, table, token, is_code=is_code), patience=PATIENCE_SECONDS)


@dataclass
class Visitor:
    """What a restart may forget about one user."""

    seen: int = 0
    """The latest event as of which they were shown their prompts in private."""
    prompts: set[str] = field(default_factory=set)
    """Those that were waiting then."""
    suggestions: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    suggested_at: float | None = None
    form: tuple[FormField, ...] = ()
    answers: dict[int, str] = field(default_factory=dict)


class LinkedTable:
    def __init__(self, hub: str, store: TableStore) -> None:
        self.hub = hub
        self.store = store
        self.trouble: str | None = None
        """Why the channel is not being kept up to date, while someone must mend that."""
        self.changed = asyncio.Event()
        """Set it to have the channel brought up to date."""
        self.retry = asyncio.Event()
        """Set it to cut short the wait after a failure."""
        self.seating = asyncio.Lock()
        self.claims: dict[int, str] = {}
        """The tokens that wait for the GM, of users who keep their present seat meanwhile."""
        self._visitors: dict[int, Visitor] = {}

    def with_token(self, token: str) -> HttpTable:
        return reach(self.hub, self.store.id, token)

    @property
    def as_gm(self) -> HttpTable:
        return self.with_token(self.store.link.gm_token)

    @property
    def as_newcomer(self) -> HttpTable:
        return self.with_token(self.store.link.invite_token)

    async def as_spectator(self) -> HttpTable:
        """By the watch link of the moment, which the GM may replace at any time."""
        return self.with_token((await self.as_gm.links()).tokens["spectator"])

    async def public_state(self) -> Json:
        return (await (await self.as_spectator()).snapshot()).state

    def as_user(self, user: int) -> HttpTable | None:
        seat = self.store.seats().get(user)
        return self.with_token(seat.token) if seat else None

    def give_seat(self, seat: Seat) -> None:
        """In place of that user's present seat, and of any other that they have asked for."""
        self.store.save_seat(seat)
        self.claims.pop(seat.user, None)
        self.visitor(seat.user).suggested_at = None
        self.changed.set()

    async def settle_claim(self, user: int) -> None:
        """Move a user to the seat that the GM has granted them, or forget one that was refused."""
        if (token := self.claims.get(user)) is None:
            return
        try:
            member = (await self.with_token(token).own_seat()).member
        except Refusal as refusal:
            if refusal.code == Code.CLAIM_PENDING:
                return
            if refusal.code != Code.UNAUTHORIZED:
                raise
            member = None
        if self.claims.get(user) == token:
            del self.claims[user]
            if member:
                self.give_seat(Seat(user, token, member))

    def visitor(self, user: int) -> Visitor:
        return self._visitors.setdefault(user, Visitor())

    def seen_by(self, user: int) -> int:
        """The latest event that this user can have seen in Discord."""
        return max(self.store.link.cursor.seq, self.visitor(user).seen)

    def forget_what_was_seen(self) -> None:
        """After a restore, which uses events' numbers again."""
        for visitor in self._visitors.values():
            visitor.seen = 0
