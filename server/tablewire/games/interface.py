"""What a game is to the table, and what the table hands to its rules.

Rules are pure. They get a `Turn` and a command, and yield each event together with the scene
as it stands after it. They refuse by raising `Refusal`, which must never depend on the dice:
a player could otherwise try a nonce, be refused, and use what they learnt.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import is_
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from tablewire.dice.fair import Draw
from tablewire.text.names import fold, titled
from tablewire.text.phrase import Verb
from tablewire_schemas.bodies import Preset
from tablewire_schemas.commands import Command
from tablewire_schemas.events import Event, Roll
from tablewire_schemas.frames import Answer, FormField, Risk
from tablewire_schemas.state import Character, Choice, Prompt, Shortcut, Track
from tablewire_schemas.values import Json

from .cast import Cast, Ownership
from .portable.interface import Portability

SheetT = TypeVar("SheetT", bound=Character)
SceneT = TypeVar("SceneT", bound="AnyScene")
ValueT = TypeVar("ValueT")


class AnyScene(Protocol):
    """A game's state: a frozen Struct that can be made from `settings` alone.

    Every field is shown to every viewer, but for GM-only characters, and rewind restores it.
    """

    @property
    def settings(self) -> Any: ...
    @property
    def characters(self) -> Mapping[str, Any]: ...


class Step(Struct, frozen=True):
    """An event, and the scene after it.

    Only the GM sees it if it is `secret`, or its `character` or anyone in `naming` is GM-only.
    """

    scene: Any
    event: Event
    naming: tuple[str, ...] = ()
    secret: bool = False


class Question(Struct, frozen=True):
    """A prompt that is waiting, under a key that lasts as long as it does and is for one role.

    The prompt is `word(*about)`. It is worded again unless `about` holds the very same objects.
    """

    key: str
    word: Callable[..., Prompt]
    about: tuple[Any, ...]
    good_news: tuple[str, ...] = ()
    """Sentences after its text. A tap that is on its way survives more of them, but not fewer."""

    def repeats(self, earlier: "Question") -> bool:
        """Equal sheets would not do: their items, and so the choices, may be in another order."""
        return (
            all(map(is_, self.about, earlier.about))
            and len(self.about) == len(earlier.about)
            and self.word == earlier.word
            and self.good_news == earlier.good_news
        )


class Fate(NamedTuple):
    """A character falls, or comes back, in a sentence for the recap."""

    character: str
    text: str
    fallen: bool = True


class Named(NamedTuple):
    """Something that the house rules name. Its `kind` is `skill`, `track` or the like."""

    kind: str
    name: str


class Renaming(NamedTuple):
    kind: str
    old: str
    new: str

    def of(self, name: str) -> str:
        return self.new if fold(name) == fold(self.old) else name

    def of_keys(self, values: Mapping[str, ValueT]) -> dict[str, ValueT]:
        return {self.of(name): value for name, value in values.items()}


Steps: TypeAlias = Iterable[Step]


class Turn(Struct, Generic[SceneT, SheetT], frozen=True):
    """All that a rule may know."""

    scene: SceneT
    cast: Cast[SheetT]
    draw: Draw
    """Fair dice, for a `Rolling` command. Its one `Roll` lists every die drawn, in order."""
    hidden: bool
    """Whether some who can see the sheet can't see this roll. The sheet must not betray it."""
    new_id: Callable[[], str]


def with_sheets(scene: SceneT, *sheets: Character) -> SceneT:
    """The scene with these sheets added or replaced."""
    changed = dict(scene.characters)
    for sheet in sheets:
        changed[sheet.id] = sheet
    return replace(scene, characters=changed)  # type: ignore[type-var]


def _unchanged(scene: SceneT) -> SceneT:
    return scene


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[SceneT, SheetT]):
    """A game, as a plain description. Register it in `tablewire.games`."""

    system: str
    title: str
    scene: type[SceneT]
    rules: Mapping[type[Command], Callable[[Turn[SceneT, SheetT], Any], Steps]]
    recount: Callable[[Roll], int]
    """The total that a stored roll's dice give, for `verify`. Typed words may be missing.

    The roll is the first of `events` that it fits. Raise `ValueError` if no rule could make it.
    """

    queries: Mapping[type[Command], Callable[[Turn[SceneT, SheetT], Any], Answer]] = field(
        default_factory=dict
    )
    verbs: Sequence[Verb] = ()
    events: Sequence[type[Event]] = ()
    codes: Iterable[StrEnum] = ()
    unredacted_fields: Iterable[str] = ()
    """The text fields of its events that nobody types, such as ids. Redaction keeps only these."""
    typed_fields: Collection[str] = ("name",)
    """The fields, at any depth of a sheet, that a player types. Erasing a member clears them."""
    credit: str | None = None
    summary: str = ""
    """One line for the lobby."""
    presets: Sequence[Preset] = ()
    constants: Struct | None = None
    """The values that a client's forms offer, so that no client copies them."""

    apply_settings: Callable[[SceneT, Any], SceneT] = lambda scene, settings: replace(  # type: ignore[type-var]
        scene, settings=settings
    )
    """The scene under new house rules, with every sheet valid. It refuses what can't be."""
    names: Callable[[Any, Iterable[SheetT]], Iterable[Named]] = lambda settings, sheets: ()
    """The skills, stats, parts and so on that the GM can rename."""
    renamed: Callable[[SceneT, Renaming], SceneT] = lambda scene, change: scene
    """The scene with one of those `names` changed wherever it stands."""
    keywords: Callable[[Any], Iterable[str]] = lambda settings: ()
    """The words that its verbs read. A table can't have one as its own word for a term."""
    prepare_roll: Callable[[SceneT, Cast[SheetT], Any], Any] = lambda scene, cast, command: command
    """A rolling command as it will run, where the scene dictates its `visibility` or `label`."""
    drop_lapsed: Callable[[SceneT], SceneT] = _unchanged
    """Drops what has lapsed, such as an offer to a character who left. Runs after each step."""
    on_new_session: Callable[[SceneT], SceneT] = _unchanged
    """The scene with all that a new session brings back. It is part of that session's event."""
    conceal: Callable[[SheetT, Mapping[str, Ownership]], SheetT] = lambda sheet, ownership: sheet
    """A sheet as all but the GM see it, where it could give a secret away."""
    tracks: Callable[[Any, SheetT], Iterable[Track]] = lambda settings, sheet: ()
    has_parts: bool = False
    """Whether its settings and its scene hold the general parts, for the table to show."""
    prompts: Callable[[SceneT, Cast[SheetT]], Iterable[Question]] = lambda scene, cast: ()
    risks: Callable[[Turn[SceneT, SheetT]], Iterable[Risk]] = lambda turn: ()
    """The checks that are waiting to be rolled in the open. The turn holds nothing GM-only."""
    can_act: Callable[[SheetT], bool] = lambda sheet: True
    """Whether “everyone” includes this character."""
    fates: Callable[[Json, Callable[[str], str]], Iterable[Fate]] = lambda event, name_of: ()
    """Who falls or comes back in an event, which is as the recap's reader sees it."""
    chance_to_pass: Callable[[Json], float] | None = None
    """How likely a check that has an outcome was not to fail, from its event."""
    shortcuts: Callable[[Any], Iterable[Shortcut]] = lambda settings: ()
    sheet_lines: Callable[[Any, SheetT], Iterable[str]] = lambda settings, sheet: ()
    """A sheet as text, after its name and its tracks."""
    form: Callable[[Any], Iterable[FormField]] = lambda settings: ()
    """What `character.create` takes under these settings, after the name."""
    portability: Portability[Any, SheetT] | None = None
    """How its characters are saved to files, and imported. It needs `has_parts`."""


def choice(
    label: str, command: Command, ask: str | None = None, *, suggested: bool = False
) -> Choice:
    """A button of a prompt."""
    return Choice(label=titled(label), command=to_builtins(command), ask=ask, suggested=suggested)
