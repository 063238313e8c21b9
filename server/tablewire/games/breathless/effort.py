"""What one character puts into a check: a skill, an item, a stunt or a shared die."""

from msgspec import Struct
from msgspec.structs import replace

from tablewire.games.parts.gauges import Gauge, gauge_named, gauges
from tablewire.games.words import say
from tablewire_schemas import errors
from tablewire_schemas.breathless import Code, Offer, Scene, Settings, Sheet
from tablewire_schemas.errors import Refusal

from .backpack import rerated
from .lookup import LOWEST, item_named, require_active, skill_named, skills_of, stepped_down

_STUNT_SPENT = {
    "rest": (
        "{name} must catch their breath before another stunt.",
        "{name} must use {Rest} before rolling {Stunt} again.",
    ),
    "session": (
        "{name} must wait for the next session before another stunt.",
        "{name} must wait for the next session before rolling {Stunt} again.",
    ),
    "never": (
        "{name} has used their stunt. Only the GM can bring it back.",
        "{name} has used their {Stunt} die. Only the GM can bring it back.",
    ),
}


class Effort(Struct, frozen=True):
    """It has one of `skill`, `item`, `shared` and `stunt`."""

    sheet: Sheet
    name: str
    sides: int
    skill: str | None = None
    item: str | None = None
    shared: Gauge | None = None
    stunt: bool = False

    def __str__(self) -> str:
        return f"{self.name} d{self.sides}"

    def spent(self, settings: Settings, *, step_down: bool) -> Sheet:
        """The sheet after the roll."""
        if self.stunt:
            return replace(self.sheet, stunt_ready=False)
        if step_down and self.item:
            return rerated(settings, self.sheet, self.item, stepped_down(self.sides))
        if step_down and self.skill and self.sides > LOWEST:
            worn = replace(self.sheet.skills[self.skill], current=stepped_down(self.sides))
            return replace(self.sheet, skills={**self.sheet.skills, self.skill: worn})
        return self.sheet


def effort(
    settings: Settings, sheet: Sheet, skill: str | None, item: str | None, stunt: bool
) -> Effort:
    require_active(sheet)
    if (skill is not None) + (item is not None) + stunt != 1:
        advice = say(
            settings,
            "Choose exactly one of a skill, an item or a stunt.",
            "Choose exactly one of a skill, an item or {Stunt}.",
        )
        raise Refusal(errors.Code.INVALID, advice)
    if skill is not None:
        return _with_skill(sheet, skill_named(skill, sheet.skills))
    if item is not None:
        return _with_item(sheet, item_named(settings, item, sheet))
    if not settings.stunt_die:
        problem = say(
            settings,
            "This table has no stunts. Use a skill or an item.",
            "This table has no {Stunt} die. Use a skill or an item.",
        )
        raise Refusal(Code.NOT_IN_THIS_GAME, problem)
    if not sheet.stunt_ready:
        problem = say(settings, *_STUNT_SPENT[settings.stunt_resets], name=sheet.name)
        raise Refusal(Code.STUNT_SPENT, problem)
    return _with_stunt(settings, sheet)


def shared_effort(scene: Scene, sheet: Sheet, typed: str) -> Effort:
    die = gauge_named(typed, scene.settings, "die")
    return Effort(require_active(sheet), die.name, die.value_in(scene), shared=die)


def shared_dice(scene: Scene) -> tuple[tuple[str, int], ...]:
    """Each one's name, and its sides now."""
    dice = (gauge for gauge in gauges(scene.settings) if gauge.kind == "die")
    return tuple((die.name, die.value_in(scene)) for die in dice)


def offered(settings: Settings, sheet: Sheet, offer: Offer) -> Effort:
    return effort(settings, sheet, offer.skill, offer.item, offer.stunt)


def efforts(settings: Settings, sheet: Sheet) -> list[Effort]:
    """Everything that an active character could roll now, of their own."""
    options = [_with_skill(sheet, skill) for skill in skills_of(settings, sheet)]
    options += [_with_item(sheet, item) for item in sheet.items]
    if sheet.stunt_ready and settings.stunt_die:
        options.append(_with_stunt(settings, sheet))
    return options


def _with_skill(sheet: Sheet, skill: str) -> Effort:
    return Effort(sheet, skill, sheet.skills[skill].current, skill)


def _with_item(sheet: Sheet, id: str) -> Effort:
    return Effort(sheet, sheet.items[id].name, sheet.items[id].die, item=id)


def _with_stunt(settings: Settings, sheet: Sheet) -> Effort:
    return Effort(sheet, say(settings, "stunt", "{Stunt}"), settings.stunt_die, stunt=True)
