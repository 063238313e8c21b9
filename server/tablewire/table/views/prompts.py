"""The prompts that are waiting, and binding an answer to the prompt that its sender saw."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from tablewire.games.interface import Question, choice
from tablewire.table.features import waiting_imports
from tablewire.table.state import AnyTable
from tablewire.text.names import sentences
from tablewire_schemas.commands import CharacterCommand, Command, SettleClaim
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.state import Prompt
from tablewire_schemas.values import GM, Json

from .merge_patch import difference


class _Worded(Struct, frozen=True):
    question: Question
    prompt: Prompt
    character: str
    types: tuple[str, ...]
    """Of the commands that answer it."""


_ByKey: TypeAlias = dict[str, _Worded]


class Prompts(Struct, frozen=True):
    """The game's prompts in one scene. They are never stored, and only save wording them again."""

    scene: Any
    ownership: Any
    for_gm: _ByKey
    for_members: _ByKey

    def at(self, table: AnyTable) -> "Prompts":
        """That table's, whichever these are. A question that is in both keeps its prompt."""
        if self.ownership is table.ownership and self.scene is table.scene:
            return self
        for_gm = for_members = _worded(table, GM, self.for_gm)
        if for_gm and table.has_secrets:
            # All members share one view, so it is that of a member who owns nobody.
            for_members = _worded(table, "", self.for_members)
        return Prompts(table.scene, table.ownership, for_gm, for_members)


NO_PROMPTS = Prompts(None, None, {}, {})


def prompt_views(table: AnyTable) -> tuple[Json, Json]:
    """The GM's prompts, and the members'."""
    for_gm, for_members = _patches(table, table, NO_PROMPTS, NO_PROMPTS.at(table))
    return for_gm | approvals(table), for_members


def revise(
    old: AnyTable, new: AnyTable, before: Prompts, after: Prompts
) -> tuple[AnyTable, tuple[Json, Json]]:
    """The new table with its prompts' changes noted, and the GM's and the members' patches."""
    if before.for_gm == after.for_gm and before.for_members == after.for_members:
        return new, ({}, {})
    new = _note_changes(new, before.for_gm, after.for_gm)
    return new, _patches(old, new, before, after)


def approvals(table: AnyTable) -> Json:
    """The prompts that are not the game's: the claims and imports that wait for the GM."""
    return dict(_claims(table)) | dict(waiting_imports.prompts(table.features))


def check_unchanged(table: AnyTable, member: str, command: Command) -> None:
    """Refuse a command that would answer another prompt than its sender saw, or saw none of."""
    if command.seen is None:
        return
    type = str(command.__struct_config__.tag)
    if all(type not in types for types in table.prompt_changes.values()):
        return
    character = ""
    if isinstance(command, CharacterCommand):
        character = table.cast(member).own(command.character).id
    if table.prompt_changes.get(character, {}).get(type, 0) > command.seen:
        raise Refusal(
            Code.STALE,
            "What you are asked has changed, so nothing was done. Look, and choose again.",
        )


def _worded(table: AnyTable, member: str, known: _ByKey) -> _ByKey:
    prompts = {}
    for question in table.game.prompts(table.scene, table.cast(member)):
        worded = known.get(question.key)
        if worded is None or not question.repeats(worded.question):
            prompt = question.word(*question.about)
            types = {option.command["type"]: None for option in prompt.choices}
            worded = _Worded(question, prompt, prompt.character or "", tuple(types))
        prompts[question.key] = worded
    return prompts


def _note_changes(table: AnyTable, before: _ByKey, after: _ByKey) -> AnyTable:
    """The table, remembering which prompts its latest event has brought, changed or ended."""
    changed = [worded for key, worded in before.items() if key not in after]
    for key, worded in after.items():
        if (earlier := before.get(key)) is None:
            changed.append(worded)
        elif earlier is not worded and not _same(earlier, worded):
            changed += earlier, worded
    if not changed:
        return table
    changes = dict(table.prompt_changes)
    for worded in changed:
        noted = changes.get(worded.character, {})
        changes[worded.character] = noted | dict.fromkeys(worded.types, table.seq)
    for gone in changes.keys() - table.scene.characters - {""}:
        del changes[gone]
    return replace(table, prompt_changes=changes)


def _same(before: _Worded, after: _Worded) -> bool:
    old_news, news = before.question.good_news, after.question.good_news
    return before.prompt == after.prompt and set(old_news) <= set(news)


def _patches(old: AnyTable, new: AnyTable, before: Prompts, after: Prompts) -> tuple[Json, Json]:
    for_gm = for_members = _patch(old, new, before.for_gm, after.for_gm)
    was, now = before.for_members, after.for_members
    if was is not before.for_gm or now is not after.for_gm:
        for_members = _patch(old, new, was, now)
    return for_gm, {
        key: patch
        for key, patch in for_members.items()
        if (now.get(key) or was[key]).prompt.to == "player"
    }


def _patch(old: AnyTable, new: AnyTable, before: _ByKey, after: _ByKey) -> Json:
    patch: Json = {}
    was, now = old.prompt_changes, new.prompt_changes
    for key, worded in after.items():
        earlier = before.get(key)
        if earlier is None:
            patch[key] = _shown(new, worded)
        # Another of the character's prompts can move this one's `since`.
        elif (
            earlier is not worded or was.get(worded.character) is not now.get(worded.character)
        ) and (changed := difference(_shown(old, earlier), _shown(new, worded))):
            patch[key] = changed
    for key in before:
        if key not in after:
            patch[key] = None
    return patch


def _shown(table: AnyTable, worded: _Worded) -> Json:
    prompt: Json = to_builtins(worded.prompt)
    changes = table.prompt_changes.get(worded.character, {})
    since = prompt["since"] = max([0, *filter(None, map(changes.get, worded.types))])
    for option in prompt["choices"]:
        option["command"]["seen"] = since
    if good_news := worded.question.good_news:
        prompt["text"] = sentences(prompt["text"], *good_news)
    return prompt


def _claims(table: AnyTable) -> Iterator[tuple[str, Json]]:
    """These need no `seen`: each answer names its claim, and a claim never changes."""
    for key in table.keyring.claims().values():
        choices = (
            choice("Let them in", SettleClaim(claim=key.id, approve=True)),
            choice("Refuse", SettleClaim(claim=key.id, approve=False)),
        )
        if key.newcomer:
            text = f"{key.newcomer} asks to join, on “{key.label}”."
        else:
            text = f"Someone says they are {table.name_of(key.seat)}, on “{key.label}”."
        prompt = Prompt(kind="claim", to="gm", text=text, choices=choices)
        yield f"claim:{key.id}", to_builtins(prompt)
