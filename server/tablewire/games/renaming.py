"""What the house rules give names to, and calling one of those something else."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from tablewire.text.names import matches, resolve
from tablewire.text.phrase import Phrase
from tablewire_schemas.commands import ChangeSettings, Command, RenameRule

from .interface import AnyScene, Named, Renaming
from .words import keyword, labels, usual_labels, words_in

SceneT = TypeVar("SceneT", bound=AnyScene)

SETTING_OF = {
    "skill": "skills",
    "kit": "kits",
    "stat": "stats",
    "archetype": "archetypes",
    "text_field": "text_fields",
    "track": "tracks",
    "counter": "counters",
    "ability": "abilities",
    "shared_die": "shared_dice",
    "random_table": "random_tables",
}


def listed_names(settings: Any) -> Iterator[Named]:
    for kind, key in SETTING_OF.items():
        for entry in getattr(settings, key, ()):
            yield Named(kind, getattr(entry, "name", entry))


def renamed(scene: SceneT, change: Renaming) -> SceneT:
    """The scene with the name changed in its setting, and wherever a general part is held."""
    key = SETTING_OF[change.kind]
    entries = tuple(
        change.of(entry) if isinstance(entry, str) else replace(entry, name=change.of(entry.name))
        for entry in getattr(scene.settings, key)
    )
    sheets = scene.characters
    if change.kind == "text_field":
        sheets = {id: _with_texts(sheet, change) for id, sheet in sheets.items()}
    elif change.kind in ("track", "counter", "ability", "shared_die"):
        sheets = {id: _with_values(sheet, change) for id, sheet in sheets.items()}
        scene = _with_values(scene, change)
    return replace(scene, settings=replace(scene.settings, **{key: entries}), characters=sheets)  # type: ignore[type-var]


def kind_in_words(settings: Any, kind: str) -> str:
    return keyword(settings, kind).replace("_", " ")


def read_renaming(
    phrase: Phrase, names: Iterable[Named], rivals: Iterable[str] = ()
) -> Command | None:
    """`[skill] bash to brawl`, or `stress to strain`, if that is what follows `rename`.

    A line that renames a character, or one of the `rivals`, goes on doing so.
    """
    settings, ahead = phrase.scene.settings, phrase.ahead()
    kinds = {
        spelling: kind
        for kind, key in SETTING_OF.items()
        if hasattr(settings, key)
        for spelling in (kind.replace("_", " "), kind_in_words(settings, kind))
    }
    known = {f"{name} to": name for _, name in names}
    terms = {
        f"{spelling} to": term
        for term, usual in usual_labels(type(words_in(settings))).items()
        for spelling in (term, usual, labels(settings)[term])
    }
    kind = None
    if not (said := ahead.one_of([*known, *terms])):
        if not (kind := kinds.get(ahead.one_of(kinds) or "")):
            return None
        said = ahead.one_of(known)
    name = known.get(said, said) if said else ahead.until("to")

    whole = phrase.ahead()
    whole.words = phrase.words[: len(phrase.words) - len(ahead.words) - 1]
    typed = whole.rest()
    if resolve(typed, phrase.names) or matches(typed, {each: each for each in rivals}):
        return None
    phrase.words = ahead.words
    to = phrase.need_rest("Say “to” and the new name.")
    if said and said not in known:
        return ChangeSettings(settings={"words": {terms[said]: to}})
    return RenameRule(kind=kind, name=phrase.need(name, "Say what to rename."), to=to)


def _with_values(holder: Any, change: Renaming) -> Any:
    values = (replace(held, part=change.of(held.part)) for held in holder.parts or ())
    return replace(holder, parts=tuple(sorted(values, key=attrgetter("part"))) or None)


def _with_texts(sheet: Any, change: Renaming) -> Any:
    texts = (sheet.texts or {}).items()
    return replace(
        sheet, texts={id: replace(t, field=change.of(t.field)) for id, t in texts} or None
    )
