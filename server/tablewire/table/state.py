"""A table, as one immutable value."""

from operator import attrgetter
from typing import Any, Generic

from msgspec import Struct, field

from tablewire.games import GAMES
from tablewire.games.cast import Cast, Ownership
from tablewire.games.interface import Game, SceneT
from tablewire_schemas.state import Member
from tablewire_schemas.values import GM, InviteMode
from tablewire_schemas.webhooks import WebhookFormat

from .access.keyring import Keyring
from .history.records import Span


class Chain(Struct, frozen=True, array_like=True):
    """A chain of dice seeds: the secret one that rolls next, and its commitment."""

    seed: bytes
    commit: str
    first_commit: str


class Erasure(Struct, frozen=True, array_like=True):
    """A removed member, the events that may quote them, and the words that are theirs alone."""

    member: str
    span: Span
    words: tuple[str, ...]
    """Or, for each line of a long text, a digest."""


class Hosting(Struct, frozen=True, omit_defaults=True):
    """Who made a table, and what its host has decided. The admin's and 1.0.0's have no maker."""

    key_id: str = ""
    owner: str = ""
    """The name of the organiser's key, which outlasts the key."""
    keyless: bool = False
    idle_days: int = 0
    """The expiry that the GM was last told of."""
    announced: str = ""
    """When they were first told of it."""
    frozen: str = ""
    """What the players of a frozen table are told."""


class Webhook(Struct, frozen=True):
    """Somewhere that public events are sent. With no `types`, all of them are."""

    id: str
    url: str
    secret: str
    format: WebhookFormat
    types: tuple[str, ...]
    after: int
    """Where sending starts when it has no cursor in this history: its making, or a reseed."""


class Table(Struct, Generic[SceneT], frozen=True, kw_only=True, omit_defaults=True):
    """A rewind restores `scene`, `last_move` and the features that ask for it, and no more."""

    id: str
    name: str
    system: str
    created: str
    origin: str
    """The tag that goes with `seq` 0."""
    seq: int
    tag: str
    keyring: Keyring
    members: dict[str, Member]
    ownership: dict[str, Ownership] = field(name="custody")
    """Of every character there has been, since a rewind can bring any of them back."""
    features: dict[str, Any]
    """The state of each feature that has been used, by its name."""
    public_chain: Chain
    hidden_chain: Chain
    redactions: tuple[Span, ...]
    last_move: Span | None
    """The latest game command that is still in effect."""
    scene: SceneT
    last_change: int = 0
    """The latest event of a move or a rewind."""
    last_played: str = ""
    """When that was, unless it was stored by a format before 3."""
    prompt_changes: dict[str, dict[str, int]] = field(default_factory=dict)
    """By character and command type: when a prompt that it answers last came, changed or went."""
    history_bytes: int = 0
    """What its records have come to since format 2, before compression."""
    invite: InviteMode = "open"
    erasures: tuple[Erasure, ...] = ()
    former_members: dict[str, str] = field(default_factory=dict)
    """The names of the latest to leave or be turned away, so that they can still be erased."""
    unnamed: tuple[str, ...] = ()
    """The members whose joining was redacted."""
    hidden_from: dict[str, str] = field(default_factory=dict)
    """For a GM-only character, the member who played them until they were hidden."""
    saved_macros: dict[str, dict[str, str]] = field(default_factory=dict)
    """By seat, and then by label."""
    hosting: Hosting = Hosting()
    webhooks: tuple[Webhook, ...] = ()

    @property
    def game(self) -> Game[Any, Any]:
        return GAMES[self.system]

    @property
    def has_secrets(self) -> bool:
        """Whether any character is GM-only."""
        return any(map(attrgetter("gm_only"), map(self.ownership.get, self.scene.characters)))

    def name_of(self, member: str) -> str:
        if member == GM:
            return "The GM"
        return self.members[member].name if member in self.members else self.former_members[member]

    def cast(self, member: str, *, first_names: bool = False) -> Cast[Any]:
        return Cast(self.scene.characters, self.ownership, member, first_names)


AnyTable = Table[Any]
