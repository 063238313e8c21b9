"""Offers of help. An offer lives on the helper's sheet: nobody spends another's die."""

from msgspec.structs import replace

from tablewire.games.cast import Cast
from tablewire.games.interface import Step, Steps, with_sheets
from tablewire_schemas import breathless as b
from tablewire_schemas.errors import Refusal

from .effort import Effort, effort, offered
from .lookup import Turn, require_active


def offer(turn: Turn, command: b.Help) -> Steps:
    sheet = turn.cast.own(command.character)
    target = require_active(turn.cast.find(command.target))
    if target.id == sheet.id:
        raise Refusal(b.Code.CANNOT_HELP, f"{sheet.name} can only help someone else.")
    if turn.cast.secret(sheet) != turn.cast.secret(target):
        raise Refusal(
            b.Code.CANNOT_HELP,
            "Rolling together would give a GM-only character away. Reveal them first.",
        )
    part = effort(turn.scene.settings, sheet, command.skill, command.item, command.stunt)
    helping = b.Offer(target=target.id, skill=part.skill, item=part.item, stunt=part.stunt)
    text = f"{sheet.name} offers to help {target.name} with {part}."
    yield Step(
        with_sheets(turn.scene, replace(sheet, helping=helping)),
        b.HelpChanged(character=sheet.id, target=target.id, text=text),
    )


def withdraw(turn: Turn, command: b.WithdrawHelp) -> Steps:
    sheet = turn.cast.own(command.character)
    if sheet.helping is None:
        raise Refusal(b.Code.NOTHING_PENDING, f"{sheet.name} has not offered to help anyone.")
    text = f"{sheet.name} takes back their offer of help."
    yield Step(
        with_sheets(turn.scene, replace(sheet, helping=None)),
        b.HelpChanged(character=sheet.id, target=sheet.helping.target, text=text),
        naming=(sheet.helping.target,),
    )


def helpers(scene: b.Scene, cast: Cast[b.Sheet], target: b.Sheet) -> list[Effort]:
    """The dice on offer to `target`, but for those of a helper who has since been hidden."""
    return [
        offered(scene.settings, sheet, sheet.helping)
        for sheet in scene.characters.values()
        if sheet.helping
        and sheet.helping.target == target.id
        and cast.secret(sheet) == cast.secret(target)
    ]


def without_offers(scene: b.Scene, target: b.Sheet) -> b.Scene:
    done = [s for s in scene.characters.values() if s.helping and s.helping.target == target.id]
    return _released(scene, done)


def drop_lapsed(scene: b.Scene) -> b.Scene:
    """Drop the offers that have become impossible, so that none ever blocks a check."""
    sheets = scene.characters.values()
    return _released(scene, [s for s in sheets if s.helping and not _possible(scene, s, s.helping)])


def _possible(scene: b.Scene, sheet: b.Sheet, offer: b.Offer) -> bool:
    target = scene.characters.get(offer.target)
    try:
        offered(scene.settings, sheet, offer)
    except Refusal:
        return False
    return target is not None and target.status == "active"


def _released(scene: b.Scene, sheets: list[b.Sheet]) -> b.Scene:
    return with_sheets(scene, *(replace(s, helping=None) for s in sheets)) if sheets else scene
