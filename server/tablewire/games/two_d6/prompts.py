"""The questions, bars and buttons that clients show, so that they need no rules of their own."""

from collections.abc import Iterator

from tablewire.games.cast import Cast
from tablewire.games.interface import Question, choice
from tablewire.games.parts import display
from tablewire.games.words import keyword, labels
from tablewire.text.names import titled
from tablewire_schemas import two_d6 as t
from tablewire_schemas.state import Prompt, Shortcut, Track

from .characters import rests
from .pools import POOLS, pool_of
from .requests import request_in_words


def prompts(scene: t.Scene, cast: Cast[t.Sheet]) -> Iterator[Question]:
    for sheet in cast:
        if sheet.request:
            yield Question(f"risk:{sheet.id}", _risk, (scene.settings, sheet, sheet.request))
        for pool in sheet.flagged:
            yield Question(f"pool:{sheet.id}:{pool}", _empty_pool, (scene.settings, sheet, pool))


def tracks(settings: t.Settings, sheet: t.Sheet) -> Iterator[Track]:
    for name in POOLS if settings.use_pools else ():
        pool = pool_of(sheet, name)
        yield Track(
            track=name,
            label=labels(settings)[name],
            value=pool.value,
            max=pool.max,
            rising=False,
            alarm=pool.value == 0,
        )


def shortcuts(settings: t.Settings) -> Iterator[Shortcut]:
    for stat in settings.stats:
        yield Shortcut(label=titled(stat), text=f"check {stat}")
    yield Shortcut(label="Plain check", text="check")
    if rests(settings):
        yield Shortcut(label=labels(settings)["rest"], text=keyword(settings, "rest"))
    yield from display.shortcuts(settings)


def _risk(settings: t.Settings, sheet: t.Sheet, request: t.Request) -> Prompt:
    stats = [request.stat] if request.stat else settings.stats
    options: dict[str, str | None] = {f"{stat} {sheet.stats[stat]:+}": stat for stat in stats}
    if not request.stat:
        options["no stat"] = None
    rolls = (
        choice(label, t.Check(character=sheet.id, stat=stat)) for label, stat in options.items()
    )
    choices = (*rolls, choice("Back away", t.DeclineCheck(character=sheet.id)))
    text = request_in_words(sheet, request)
    return Prompt(kind="risk", to="player", character=sheet.id, text=text, choices=choices)


def _empty_pool(settings: t.Settings, sheet: t.Sheet, pool: t.PoolName) -> Prompt:
    choices = (
        choice("Leave it at 0", t.AcknowledgePool(character=sheet.id, pool=pool)),
        choice("Heal 1", t.Heal(character=sheet.id, pool=pool)),
    )
    text = f"{sheet.name} has no {labels(settings)[pool]} left. What becomes of them?"
    return Prompt(kind="pool", to="gm", character=sheet.id, text=text, choices=choices)
