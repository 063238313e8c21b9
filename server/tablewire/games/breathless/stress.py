"""Stress, the ways to clear it, and what may befall the vulnerable."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tablewire.games.interface import Fate, Step, Steps, with_sheets
from tablewire.games.words import labels, say
from tablewire_schemas import breathless as b
from tablewire_schemas import errors
from tablewire_schemas.commands import CharacterCommand
from tablewire_schemas.errors import Refusal
from tablewire_schemas.events import Stress
from tablewire_schemas.state import Track
from tablewire_schemas.values import Json

from .backpack import without_medkit
from .lookup import Turn, a_medkit, require_active

_FATES = {
    "active": "{name} is still standing.",
    "taken_out": "{name} is taken out.",
    "dead": "{name} is dead.",
}


def mark(turn: Turn, command: b.GiveStress) -> Steps:
    yield marked(turn.scene, _marked_by(turn, command), command.amount)


def lay_low(turn: Turn, command: b.LayLow) -> Steps:
    settings, sheet = turn.scene.settings, _marked_by(turn, command)
    cause = say(settings, "{name} lays low", "{name} uses {Lay_low} to heal", name=sheet.name)
    yield stressed(turn.scene, sheet, -settings.lay_low_heals, cause)


def use_medkit(turn: Turn, command: b.UseMedkit) -> Steps:
    settings = turn.scene.settings
    medic = without_medkit(settings, require_active(turn.cast.own(command.character)))
    scene = with_sheets(turn.scene, medic)
    patient = scene.characters[turn.cast.find(command.target).id] if command.target else medic
    if patient is medic:
        cause = f"{medic.name} uses {a_medkit(settings)}"
    else:
        cause = f"{medic.name} uses {a_medkit(settings)} on {patient.name}"
    step = stressed(scene, patient, -settings.medkit_heals, cause)
    yield replace(step, naming=(medic.id,))


def resolve_peril(turn: Turn, command: b.ResolvePeril) -> Steps:
    before = turn.cast.own(command.character)
    sheet = with_status(before, command.fate)
    text = _FATES[command.fate].format(name=sheet.name)
    event = b.PerilResolved(character=sheet.id, fate=command.fate, text=text)
    # Saying that nothing came of it would tell everyone that the hidden check had failed.
    secret = before.peril_hidden and command.fate == before.status
    yield Step(with_sheets(turn.scene, sheet), event, secret=secret)


def fates(event: Json, name_of: Callable[[str], str]) -> Iterator[Fate]:
    """They are read from the patch, since a correction or an import can change a status too."""
    for id, changed in event.get("patch", {}).get("characters", {}).items():
        status = (changed or {}).get("status")
        if status == "active" and event["type"] != "character.created":
            yield Fate(id, f"{name_of(id)} is back in the story.", fallen=False)
        elif status and status != "active":
            yield Fate(id, _FATES[status].format(name=name_of(id)))


def tracks(settings: b.Settings, sheet: b.Sheet) -> Iterator[Track]:
    if not settings.stress_max:
        return
    yield Track(
        track="stress",
        label=labels(settings)["stress"],
        value=sheet.stress,
        max=settings.stress_max,
        rising=True,
        alarm=sheet.vulnerable,
    )


def marked(scene: b.Scene, sheet: b.Sheet, amount: int) -> Step:
    if amount >= 0:
        forms = "{name} takes {n} stress", "{name} marks {n} on the {Stress} track"
    else:
        forms = "{name} clears {n} stress", "{name} clears {n} from the {Stress} track"
    return stressed(
        scene, sheet, amount, say(scene.settings, *forms, name=sheet.name, n=abs(amount))
    )


def stressed(scene: b.Scene, sheet: b.Sheet, amount: int, cause: str) -> Step:
    settings, most = scene.settings, scene.settings.stress_max
    if not most:
        problem = say(
            settings,
            "This table has no stress. Mark a track instead.",
            "This table has no {Stress}. Mark a track instead.",
        )
        raise Refusal(b.Code.NOT_IN_THIS_GAME, problem)
    value = min(max(sheet.stress + amount, 0), most)
    if value < most:
        text = f"{cause}: now {value} of {most}."
    else:
        text = say(
            settings,
            "{cause}: now {most} of {most}, and vulnerable.",
            "{cause}: now {most} of {most}, with the status {Vulnerable}.",
            cause=cause,
            most=most,
        )
    event = Stress(
        character=sheet.id,
        track="stress",
        change=value - sheet.stress,
        value=value,
        max=most,
        text=text,
    )
    return Step(with_sheets(scene, replace(sheet, stress=value, vulnerable=value == most)), event)


def with_status(sheet: b.Sheet, status: b.Status) -> b.Sheet:
    request = sheet.request if status == "active" else None
    return replace(sheet, status=status, in_peril=False, peril_hidden=False, request=request)


def _marked_by(turn: Turn, command: CharacterCommand) -> b.Sheet:
    if not (turn.cast.gm or turn.scene.settings.players_mark_stress):
        problem = say(
            turn.scene.settings,
            "At this table the GM marks stress. Ask them.",
            "At this table the GM marks {Stress}. Ask them.",
        )
        raise Refusal(errors.Code.FORBIDDEN, problem)
    return turn.cast.own(command.character)
