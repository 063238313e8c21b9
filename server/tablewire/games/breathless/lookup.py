"""What the other rules lean on: the ladder of dice, and finding things on a sheet."""

from collections.abc import Collection
from typing import TypeAlias

from tablewire.games import interface
from tablewire.games.parts import gauges
from tablewire.games.words import say
from tablewire.text.names import listed, matches, pick, sides_of
from tablewire_schemas import errors
from tablewire_schemas.breathless import Code, Item, Scene, Settings, Sheet
from tablewire_schemas.errors import Refusal

Turn: TypeAlias = interface.Turn[Scene, Sheet]

LADDER = gauges.LADDER
LOWEST = LADDER[0]
ITEM_DICE = LADDER[1:]


def stepped_down(die: int) -> int:
    return LADDER[max(LADDER.index(die) - 1, 0)]


def rating(typed: int | str, among: tuple[int, ...] = LADDER) -> int:
    sides = sides_of(typed)
    if sides not in among:
        raise Refusal(errors.Code.INVALID, f"A d{sides} won't do here. Use {dice_in_words(among)}.")
    return sides


def dice_in_words(dice: tuple[int, ...], joint: str = "or") -> str:
    return listed((f"d{die}" for die in dice), joint)


def item_dice(settings: Settings) -> tuple[int, ...]:
    return LADDER if settings.items_last else ITEM_DICE


def skill_named(typed: str, skills: Collection[str]) -> str:
    if typed in skills:
        return typed
    names = {skill: skill for skill in skills}
    return pick(typed, names, Code.UNKNOWN_SKILL, "There is no skill called “{typed}”.")


def own_skills(settings: Settings, sheet: Sheet) -> list[str]:
    """Those that this character alone has. An undo may reorder a sheet's, so they are sorted."""
    return sorted(sheet.skills.keys() - settings.skills)


def skills_of(settings: Settings, sheet: Sheet) -> list[str]:
    return [*settings.skills, *own_skills(settings, sheet)]


def item_named(settings: Settings, typed: str, sheet: Sheet) -> str:
    """The id of an item in the backpack."""
    carried, spent = names_of(sheet.items), names_of(sheet.spent)
    if not matches(typed, carried) and (worn_out := matches(typed, spent)):
        raise Refusal(Code.UNKNOWN_ITEM, f"{spent[worn_out[0]]} is spent. The GM can restore it.")
    missing = "There is no item in {name}'s {backpack} called “{typed}”."
    backpack = say(settings, "backpack", "{Backpack}")
    return pick(typed, carried, Code.UNKNOWN_ITEM, missing, name=sheet.name, backpack=backpack)


def a_medkit(settings: Settings) -> str:
    """The table's word for one stands as an item's name does, with no article."""
    return say(settings, "a med kit", "{Medkit}")


def names_of(items: dict[str, Item]) -> dict[str, str]:
    return {id: item.name for id, item in items.items()}


def require_active(sheet: Sheet) -> Sheet:
    if sheet.status != "active":
        status = sheet.status.replace("_", " ")
        raise Refusal(Code.OUT_OF_ACTION, f"{sheet.name} is {status}. The GM can bring them back.")
    return sheet
