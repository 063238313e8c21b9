"""Reading a macro line: `[/tw] [Name:] [secret | blind] verb … [as Name] [# label]`."""

import re
from functools import cache
from typing import Any

from msgspec import json, to_builtins
from msgspec.structs import replace

from tablewire.dice.notation import parse_line, starts_like_dice
from tablewire.games.interface import Game
from tablewire.games.words import own_words, usage
from tablewire.text.names import fold, matches, resolve, suggest
from tablewire.text.phrase import LOOKAHEAD, Phrase, Verb, folded_words
from tablewire.text.secrecy import Wish, check_granted, closing_wish, refusal_of, wish_around
from tablewire_schemas.campaign import AddClock
from tablewire_schemas.commands import (
    Command,
    ForEveryone,
    Hideable,
    Macro,
    RemoveCharacter,
    RollDice,
    Rolling,
)
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.frames import Answer
from tablewire_schemas.values import GM, Visibility

from .decoding import read
from .everyone import party
from .features import FEATURES
from .features.free_dice import ROLL
from .features.safety import PAUSE
from .state import AnyTable
from .verbs import VERBS

_SLASH = re.compile(r"^\s*(?:[/!／](?:tw|tablewire)\b)?\s*[/!／]?", re.IGNORECASE)
_SPEAKER = re.compile(r"([^:：]+)[:：]")
# “Guard #2” is a name.
_LABEL = re.compile(r"[#＃](?![0-9])")
_HIDING: dict[str, Visibility] = {
    **dict.fromkeys(("gm", "secret", "secretly", "private", "privately", "hidden"), "gm"),
    "blind": "blind",
    "public": "public",
}
_HIDDEN_ROLLS: dict[str, Visibility] = {
    "gmroll": "gm",
    "gmr": "gm",
    "selfroll": "gm",
    "sr": "gm",
    "blindroll": "blind",
    "broll": "blind",
    "br": "blind",
    "publicroll": "public",
    "pr": "public",
}
HIDING_WORDS = (*_HIDING, *_HIDDEN_ROLLS)
KEYWORDS = ("as", "for", "to", "everyone", "everybody", "all")
"""These mean something after any game's verb."""

# These words were free for names before they were verbs, and a character keeps them.
_YIELDING = frozenset(
    {"say", "note", "session", "clock", "tick", "untick", "sheet", "color", "colour"}
    | {"mark", "unmark", "gain", "spend", "lose", "reset", "consult", "oracle", "write"}
    | {"kit", "teach", "forget", "rest", "use"}
)
_EVERYONE = re.compile(r"[^:：#]*?(?<!\S)(everyone|everybody|all)(?![^\s,.!:：+-])", re.IGNORECASE)


def read_macro(table: AnyTable, member: str, macro: Macro) -> Command:
    """The command that a line stands for."""
    word = _EVERYONE.match(macro.text) if member == GM else None
    if word is None or resolve(word[1], table.cast(member).names()):
        return _read_line(table, member, macro)
    # A line that makes sense as it stands, such as “say hello everyone”, means just that.
    try:
        command = _read_line(table, member, macro)
    except Refusal:
        if for_everyone := _read_for_everyone(table, member, macro, word):
            return for_everyone
        raise
    if fold(getattr(command, "character", None) or "") != fold(word[1]):
        return command
    return _read_for_everyone(table, member, macro, word) or command


def _read_for_everyone(
    table: AnyTable, member: str, macro: Macro, word: re.Match[str]
) -> ForEveryone | None:
    """The line is read as for one of the party, so that no game needs to know the word."""
    if not (sheets := party(table.game, table.cast(member))):
        return None
    id = sheets[0].id
    text = macro.text[: word.start(1)] + id + macro.text[word.end(1) :]
    try:
        fields = to_builtins(_read_line(table, member, replace(macro, text=text, character=None)))
    except Refusal as refusal:
        if id in refusal.message or refusal.position is not None:
            return None
        raise
    if fields.pop("character", None) != id:
        return None
    return ForEveryone(seen=fields.pop("seen", None), command=fields)


def _read_line(table: AnyTable, member: str, macro: Macro) -> Command:
    # The prefix is blanked, not cut, so that errors can point into the line as typed.
    text = _SLASH.sub("", macro.text).rjust(len(macro.text))
    cast = table.cast(member, first_names=True)
    phrase = Phrase(table.scene, cast, cast.names()).reread(text)
    speaker = _opening_name(table.game, phrase)
    hiding = _HIDING.get(phrase.peek())
    if hiding:
        phrase.word()
        speaker = speaker or _opening_name(table.game, phrase)
    phrase.named, phrase.speaker = speaker, speaker or macro.character
    if cast.gm:
        phrase.features = table.features

    if rolled := _HIDDEN_ROLLS.get(phrase.peek()):
        phrase.word()
        if hiding and (hiding == "public") != (rolled == "public"):
            raise Refusal(Code.BAD_MACRO, "That says two things about who sees the roll. Keep one.")
        verb, hiding = ROLL, rolled
    else:
        verb = _verb(table.game, phrase)
    phrase.usage = usage(table.scene.settings, verb)
    label = _take_label(phrase) if verb.labelled else None
    if not verb.prose:
        # A closing mark on a word is ignored by `fold`. In French it stands apart.
        phrase.take_last(".", "!", "?", "。", "...")
        _take_speaker(phrase)

    visibility = hiding or macro.visibility
    typed = phrase.ahead()
    command = _read(verb, phrase, hidden=visibility != "public")
    if isinstance(command, RollDice):
        wish = _wish_in(command.formula, len(text) - len(command.formula))
        check_granted(wish, visibility, Code.BAD_MACRO)
    if isinstance(command, Hideable) and visibility == "public" and not hiding:
        _check_meant_for_all(typed.rest(), command)
    return _completed(
        _with_ids(command, phrase.names), macro, None if verb is PAUSE else hiding, label
    )


def shared_verbs() -> list[Verb]:
    return [*(verb for feature in FEATURES.values() for verb in feature.verbs), *VERBS]


def list_macros(table: AnyTable, member: str) -> Answer:
    """The lines that this member may use."""
    verbs = (*table.game.verbs, *shared_verbs())
    allowed = (verb for verb in verbs if member == GM or verb.for_players(table.scene.settings))
    return Answer(text="\n".join(usage(table.scene.settings, verb) for verb in allowed))


def preview_macro(table: AnyTable, member: str, line: str) -> Answer:
    command = read_macro(table, member, Macro(text=line))
    return Answer(text=json.encode(command).decode(), command=to_builtins(command))


def _opening_name(game: Game[Any, Any], phrase: Phrase) -> str | None:
    named = _SPEAKER.match(phrase.text, phrase.words[0].start) if phrase.words else None
    if not named:
        return None
    # In “blind: d20”, the word is not the first name of Blind Tom.
    word = fold(named[1])
    keyword = word not in _YIELDING and any(
        word in words for words in (_HIDING, _HIDDEN_ROLLS, usual_verbs(game))
    )
    if not (matches if keyword else resolve)(named[1], phrase.names):
        return None
    phrase.words = [word for word in phrase.words if word.start >= named.end()]
    return named[1].strip()


def _verb(game: Game[Any, Any], phrase: Phrase) -> Verb:
    first = phrase.peek()
    verbs = _in_force(game, phrase, _by_first_word(game).get(first, {}))
    if first in _YIELDING and _is_signed_pause(phrase.ahead(), verbs):
        return PAUSE
    if spelling := phrase.one_of(verbs):
        return verbs[spelling]
    return _unnamed_verb(game, phrase)


def _in_force(game: Game[Any, Any], phrase: Phrase, verbs: dict[str, Verb]) -> dict[str, Verb]:
    """With the table's own words, and without those that would take part of a name."""
    if _names_a_character(phrase):
        verbs = {spelling: verb for spelling, verb in verbs.items() if " " not in spelling}
    if words := own_words(phrase.scene.settings):
        verbs = verbs | {words[verb.term]: verb for verb in game.verbs if verb.term in words}
    return verbs


def _unnamed_verb(game: Game[Any, Any], phrase: Phrase) -> Verb:
    """A line that starts with no verb is dice, a signed pause, or a mistake."""
    verbs, words = _in_force(game, phrase, usual_verbs(game)), own_words(phrase.scene.settings)
    if not phrase:
        raise Refusal(Code.BAD_MACRO, "The line is empty. Type “macros” to see what you can do.")
    rest = phrase.text[phrase.words[0].start :]
    if starts_like_dice(rest):
        return ROLL
    named = _SPEAKER.match(rest)
    if named and (spelling := phrase.reread(rest[named.end() :]).one_of(verbs)):
        if verbs[spelling] is PAUSE:
            return PAUSE
        phrase.cast.find(named[1].strip()[:80])
    typed = phrase.reread(rest).word()[:80]
    lines = (shortcut.text for shortcut in game.shortcuts(phrase.scene.settings))
    offered = (each for each, verb in verbs.items() if words.get(verb.term, each) == each)
    hint = suggest(typed, [*offered, *lines]) or " Type “macros” to see what you can do."
    raise Refusal(Code.BAD_MACRO, f"There is no macro “{typed}”.{hint}")


def _is_signed_pause(ahead: Phrase, verbs: dict[str, Verb]) -> bool:
    """“Kit: pause” must pause, although nobody has that name and “kit” is a verb."""
    if not (ahead.take_last(*PAUSE.spellings) and ahead.take_last(":")):
        return False
    first = fold(ahead.word())
    return first in verbs and not (ahead and verbs[first].prose)


def _names_a_character(phrase: Phrase) -> bool:
    """As “hide Clock Maker” does, at a table where someone is called that."""
    if len(phrase.words) < 2 or phrase.words[1].folded not in _YIELDING:
        return False
    return bool(resolve(phrase.ahead(1).rest(), phrase.names))


def _check_meant_for_all(typed: str, command: Command) -> None:
    # A clock's size comes after its name, as in “clock Doom (secret) 4”.
    name = command.name if isinstance(command, AddClock) else ""
    if wish := wish_around(typed) or closing_wish(name):
        raise Refusal(
            Code.BAD_MACRO,
            f"To hide this, put “secret” first on the line. If “{wish.words}” is only part of it, "
            "put “public” first.",
        )


def _take_label(phrase: Phrase) -> str | None:
    mark = _LABEL.search(phrase.text, phrase.words[0].start) if phrase.words else None
    if mark is None:
        return None
    label = phrase.text[mark.end() :]
    phrase.reread(phrase.text[phrase.words[0].start : mark.start()])
    return label


def _take_speaker(phrase: Phrase) -> None:
    for at, word in enumerate(phrase.words):
        if word.folded in ("as", "for") and len(phrase.words) - at <= LOOKAHEAD:
            name = phrase.text[word.end :].strip()
            # After “for”, a first name is more likely part of the text.
            if (resolve if word.folded == "as" else matches)(name, phrase.names):
                phrase.speaker = name
                del phrase.words[at:]
                return


def _read(verb: Verb, phrase: Phrase, *, hidden: bool) -> Command:
    typed = phrase.text[phrase.words[0].start : phrase.words[-1].end] if phrase.words else ""
    try:
        command = verb.read(phrase)
        if phrase:
            phrase.refuse(f"“{phrase.rest()}” is not understood.")
    except Refusal:
        if verb.labelled and not hidden and (wish := closing_wish(typed)):
            raise refusal_of(wish) from None
        raise
    return command


def _wish_in(formula: str, offset: int) -> Wish | None:
    try:
        return parse_line(formula).wish
    except Refusal as refusal:
        refusal.position = offset + (refusal.position or 0)
        raise


def _with_ids(command: Command, names: dict[str, str]) -> Command:
    """First names become ids. A removal needs the whole name: sent twice, it would find another."""
    if isinstance(command, RemoveCharacter):
        return command
    for field in ("character", "target"):
        typed = getattr(command, field, None)
        if typed and not matches(typed, names) and (found := resolve(typed, names)):
            command = replace(command, **{field: found[0]})
    return command


def _completed(
    command: Command, macro: Macro, hiding: Visibility | None, label: str | None
) -> Command:
    fields = to_builtins(command) | {"seen": macro.seen}
    if isinstance(command, Rolling):
        fields = {"visibility": macro.visibility, "label": macro.label} | fields
    elif isinstance(command, Hideable):
        fields["visibility"] = macro.visibility
    if hiding and "visibility" not in command.__struct_fields__:
        raise Refusal(
            Code.CANNOT_HIDE,
            "Only a roll, talk, a new note or a new clock can be hidden. Leave out the first word.",
        )
    if hiding:
        fields["visibility"] = hiding
    if label and "label" in command.__struct_fields__:
        fields["label"] = label
    # A Struct made in code is not checked against its limits, so it is read like any other.
    return read(type(command), fields)


@cache
def usual_verbs(game: Game[Any, Any]) -> dict[str, Verb]:
    return {
        spelling: verb for verb in (*shared_verbs(), *game.verbs) for spelling in verb.spellings
    }


@cache
def _by_first_word(game: Game[Any, Any]) -> dict[str, dict[str, Verb]]:
    index: dict[str, dict[str, Verb]] = {}
    for spelling, verb in usual_verbs(game).items():
        index.setdefault(folded_words(spelling)[0], {})[spelling] = verb
    return index
