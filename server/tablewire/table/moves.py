"""Running a rule, of the game or of a feature, and recording what it yields.

A move is a command that a pause stops and a rewind takes back: any of the game's, and those of a
feature that `rewinds`.
"""

from collections.abc import Iterator
from typing import Any, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from tablewire.dice.fair import Draw, fair_dice
from tablewire.games.interface import Step, Steps, Turn
from tablewire_schemas import commands as c
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.events import CharacterRemoved, Event, Proof, Roll
from tablewire_schemas.values import GM

from . import everyone
from .access.ownership import for_new_character
from .draft import Draft
from .features import FEATURES
from .features.interface import Feature, FeatureTurn
from .features.safety import SAFETY
from .history.records import Audience, Span
from .portable import imports
from .renaming import rename
from .seeds import derived_seed, next_seed
from .settings import change_settings
from .views.prompts import check_unchanged


class _Effect(Struct, frozen=True):
    """An event, who may see it, and the fields of the table that it changes."""

    event: Event
    audience: Audience
    changes: dict[str, Any]
    notice: str | None = None
    also_visible_to: str | None = None


def run_rule(draft: Draft, member: str, command: c.Command, nonce: str) -> None:
    feature = _feature_of(command)
    move = feature is None or feature.rewinds
    if move and SAFETY.state_in(draft.table.features).paused:
        raise Refusal(Code.PAUSED, "The game is paused. Wait for the GM to resume it.")
    first = draft.table.seq + 1
    if isinstance(command, c.Rolling):
        _roll(draft, member, command, feature, nonce, move=move)
    elif rule := imports.RULES.get(type(command)):
        rule(draft, member, command)
    else:
        for effect in _effects(draft, member, command, feature, no_dice):
            seat = effect.also_visible_to
            draft.emit(
                effect.event, effect.audience, also_visible_to=seat, move=move, **effect.changes
            )
            draft.add_notice(effect.notice)
    if move and draft.records:
        draft.add_undo_patch(Span(first, draft.table.seq))


def turn_without_dice(draft: Draft, member: str) -> Turn[Any, Any]:
    return Turn(draft.table.scene, draft.table.cast(member), no_dice, False, draft.new_id)


def _roll(
    draft: Draft,
    member: str,
    command: c.Rolling,
    feature: Feature[Any] | None,
    nonce: str,
    *,
    move: bool,
) -> None:
    table = draft.table
    cast = table.cast(member)
    command = table.game.prepare_roll(table.scene, cast, command)
    secret = command.character is not None and cast.secret(cast.own(command.character))
    visibility = "gm" if secret and command.visibility == "public" else command.visibility
    public = visibility == "public"
    chain_name = "public_chain" if public else "hidden_chain"
    chain = getattr(table, chain_name)
    audience = Audience.EVERYONE if public else Audience.GM
    roller = member if visibility == "gm" and member != GM else None

    dice = fair_dice(chain.seed, nonce)

    def draw(sides: int) -> int:
        return dice(sides)

    for effect in _effects(draft, member, command, feature, draw, hidden=not (public or secret)):
        event, changes = effect.event, effect.changes
        if isinstance(event, Roll):
            seed, last = chain.seed, event.part == event.parts
            chain = next_seed(chain, draft.context) if last else derived_seed(chain)
            changes[chain_name], dice = chain, fair_dice(chain.seed, nonce)
            event = replace(
                event,
                roller=cast.sheets[event.character].name
                if event.character
                else table.name_of(member),
                label=command.label or event.label,
                visibility=None if public else visibility,
                proof=Proof(seed=seed.hex(), nonce=nonce, next=chain.commit),
            )
        draft.emit(event, audience, also_visible_to=roller, move=move, **changes)
        draft.add_notice(effect.notice)


def _effects(
    draft: Draft,
    member: str,
    command: c.Command,
    feature: Feature[Any] | None,
    draw: Draw,
    *,
    hidden: bool = False,
) -> Iterator[_Effect]:
    if feature:
        return _feature_effects(draft, member, command, draw, feature)
    table = draft.table
    return _game_effects(
        draft, command, Turn(table.scene, table.cast(member), draw, hidden, draft.new_id)
    )


def _game_effects(draft: Draft, command: c.Command, turn: Turn[Any, Any]) -> Iterator[_Effect]:
    table, ownership = draft.table, draft.table.ownership
    newcomer = notice = None
    if isinstance(command, c.Creation):
        newcomer = for_new_character(table, turn.cast.member, command)
    match command:
        case c.RemoveCharacter():
            steps = _remove_character(turn, command)
        case c.ChangeSettings():
            steps = change_settings(table.game, turn.scene, command)
        case c.RenameRule():
            steps = rename(table.game, turn, command)
        case c.ForEveryone():
            commands = everyone.commands_for(table.game, turn.cast, command)
            for each in commands:
                check_unchanged(table, turn.cast.member, each)
            steps, notice = everyone.steps_for(table.game, turn, commands)
        case _:
            steps = table.game.rules[type(command)](turn, command)
    for step in steps:
        if newcomer:
            ownership = dict.fromkeys(step.scene.characters, newcomer) | ownership
        named = step.event.character, *step.naming
        secret = step.secret or [id for id in named if id and ownership[id].gm_only]
        changes = {"scene": table.game.drop_lapsed(step.scene), "ownership": ownership}
        yield _Effect(step.event, Audience.GM if secret else Audience.EVERYONE, changes, notice)


def _feature_effects(
    draft: Draft, member: str, command: c.Command, draw: Draw, feature: Feature[Any]
) -> Iterator[_Effect]:
    table = draft.table
    turn = FeatureTurn(
        state=feature.state_in(table.features),
        game=table.game,
        scene=table.scene,
        cast=table.cast(member),
        player=table.name_of(member),
        draw=draw,
        new_id=draft.new_id,
        seq=table.seq + 1,
        at=draft.context.at,
        paused=SAFETY.state_in(table.features).paused,
    )
    for state, event, audience, notice, seat, scene in feature.rules[type(command)](turn, command):
        secret = event.character and table.ownership[event.character].gm_only
        changes = {} if state is None else {"features": {**table.features, feature.name: state}}
        if scene is not None:
            changes["scene"] = scene
        yield _Effect(event, Audience.GM if secret else audience, changes, notice, seat)


def _feature_of(command: c.Command) -> Feature[Any] | None:
    for feature in FEATURES.values():
        if type(command) in feature.rules:
            return feature
    return None


def _remove_character(turn: Turn[Any, Any], command: c.RemoveCharacter) -> Steps:
    sheet = turn.cast.own(command.character)
    others = {id: other for id, other in turn.scene.characters.items() if id != sheet.id}
    event = CharacterRemoved(character=sheet.id, text=f"{sheet.name} leaves the story.")
    yield Step(replace(turn.scene, characters=others), event)


def no_dice(sides: int) -> NoReturn:
    raise TypeError("Only a Rolling command may draw dice.")
