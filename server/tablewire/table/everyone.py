"""One of a game's commands, run for the whole party as a single move."""

from typing import Any

from msgspec.structs import replace

from tablewire.games.cast import Cast
from tablewire.games.interface import Game, Step, Turn
from tablewire_schemas.commands import CharacterCommand, ForEveryone, Rolling
from tablewire_schemas.errors import Code, Refusal

from .decoding import read_command


def party(game: Game[Any, Any], cast: Cast[Any]) -> list[Any]:
    return [sheet for sheet in cast if game.can_act(sheet) and not cast.secret(sheet)]


def commands_for(
    game: Game[Any, Any], cast: Cast[Any], command: ForEveryone
) -> list[CharacterCommand]:
    shared = read_command(game, command.command)
    if isinstance(shared, Rolling):
        raise Refusal(
            Code.INVALID, "Each character rolls alone. To ask them all, write “request everyone”."
        )
    # An edit would give everyone the same name.
    editing = command.command["type"] == "character.edit"
    if editing or not isinstance(shared, CharacterCommand) or type(shared) not in game.rules:
        raise Refusal(Code.INVALID, "That can't be done for everyone at once. Name a character.")
    if shared.character:
        raise Refusal(Code.INVALID, "A command for everyone names no “character”. Leave it out.")
    if not (sheets := party(game, cast)):
        raise Refusal(Code.WHICH_CHARACTER, "Nobody is here to act. Make or reveal a character.")
    return [replace(shared, character=sheet.id, seen=command.seen) for sheet in sheets]


def steps_for(
    game: Game[Any, Any], turn: Turn[Any, Any], commands: list[CharacterCommand]
) -> tuple[list[Step], str | None]:
    """The steps of those whom the rules allow it, and a notice if they refuse it to some."""
    steps: list[Step] = []
    refusals = []
    for command in commands:
        try:
            steps += list(game.rules[type(command)](turn, command))
        except Refusal as refusal:
            refusals.append(refusal)
        if steps:
            scene = game.drop_lapsed(steps[-1].scene)
            turn = replace(turn, scene=scene, cast=replace(turn.cast, sheets=scene.characters))
    if len(refusals) == len(commands):
        raise refusals[0]
    notice = (
        f"The rules allowed that for {len(commands) - len(refusals)} of {len(commands)} characters."
    )
    # The first event carries the whole change. A patch for each would cost the party's size cubed.
    return [replace(step, scene=turn.scene) for step in steps], notice if refusals else None
