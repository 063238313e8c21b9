"""Macro lines that roll a check, or lead up to one."""

import re
from collections.abc import Iterator
from typing import Any

from tablewire.games.words import keyword, spellings
from tablewire.text.actors import free_words, refuse_unknown, subject
from tablewire.text.names import matches, spells, suggest
from tablewire.text.phrase import Phrase
from tablewire_schemas import breathless as b
from tablewire_schemas.commands import Command, ListMacros
from tablewire_schemas.errors import Refusal

from .lookup import names_of, own_skills, skill_named, skills_of

_WITH = ("with", "using")
# The first `#` that comes before any colon or quote. “Guard #2” is a name.
_HASH = re.compile(r'([^:："“„«]*?)[#＃](?![0-9:：])(.*)', re.DOTALL)


def read_check(phrase: Phrase) -> b.Check:
    dangerous = phrase.take_last("dangerous", "dangerously") or phrase.take("dangerous")
    sheet = _roller(phrase)
    effort = _effort(phrase, sheet) if phrase or not (sheet.request and sheet.request.skill) else {}
    return b.Check(character=sheet.id, dangerous=dangerous, **effort)


def read_stunt(phrase: Phrase) -> Command:
    dangerous = phrase.take_last("dangerous", "dangerously")
    return b.Check(character=phrase.lone_actor(), stunt=True, dangerous=dangerous)


def read_help(phrase: Phrase) -> Command:
    if not phrase:
        return ListMacros()
    typed = phrase.character() or free_words(phrase, [*every_skill(phrase), *_WITH])
    target = phrase.cast.find(phrase.need(typed, "Say whom you help."))
    sheet = phrase.cast.own(phrase.speaker)
    effort = _effort(phrase, sheet)
    if "shared_die" in effort:
        raise Refusal(b.Code.CANNOT_HELP, "Help with a die of your own, and not a shared one.")
    return b.Help(character=sheet.id, target=target.id, **effort)


def read_request(phrase: Phrase) -> Command:
    terms = [*every_skill(phrase), "dangerous"]
    sheet = subject(phrase, terms)
    _read_hash_as_colon(phrase, sheet)
    risk, ahead = phrase.after_colon(), phrase.ahead()
    skill, dangerous = _request_terms(ahead, sheet)
    if ahead and risk:
        refuse_unknown(ahead, [*terms, *phrase.names.values()])
    if ahead and not dangerous:
        # Without a colon, “sneak past the guards” is all risk.
        skill, ahead = None, phrase
    risk = risk or ahead.rest() or "as the GM describes it"
    phrase.words.clear()
    return b.RequestCheck(character=sheet.id, skill=skill, dangerous=dangerous, risk=risk)


def _request_terms(phrase: Phrase, sheet: b.Sheet) -> tuple[str | None, bool]:
    dangerous, skill = phrase.take("dangerous"), next_skill(phrase, sheet)
    return skill, phrase.take("dangerous") or dangerous


def _read_hash_as_colon(phrase: Phrase, sheet: b.Sheet) -> None:
    """A request has no label, so a `#` starts the risk, unless it is in a word of it, like C#."""
    words = phrase.words
    if found := words and _HASH.match(phrase.text, words[0].start, words[-1].end):
        before, after = found.groups()
        _request_terms(unread := phrase.ahead().reread(before), sheet)
        if not unread or (before[-1:] + after[:1]).isspace():
            phrase.reread(f"{before}:{after}")


def next_skill(phrase: Phrase, sheet: b.Sheet | None = None) -> str | None:
    settings = phrase.scene.settings
    return phrase.one_of(skills_of(settings, sheet) if sheet else settings.skills)


def every_skill(phrase: Phrase) -> list[str]:
    """The table's, and those of the characters whom this member can see."""
    settings = phrase.scene.settings
    gifted = (sheet for sheet in phrase.cast if len(sheet.skills) > len(settings.skills))
    return [*settings.skills, *(skill for sheet in gifted for skill in own_skills(settings, sheet))]


def rollable(phrase: Phrase) -> Iterator[str]:
    """The names of the skills, shared dice and items that this member can see."""
    yield from every_skill(phrase)
    yield from (die.name for die in phrase.scene.settings.shared_dice)
    yield from (item.name for sheet in phrase.cast for item in sheet.items.values())


def _roller(phrase: Phrase) -> b.Sheet:
    """Whoever is named before the skill. A character called Dash doesn't hide the skill."""
    ahead = phrase.ahead()
    named_first = ahead.character() and ahead.take(*_effort_words(phrase))
    sheet: b.Sheet = subject(phrase, () if named_first else _effort_words(phrase))
    return sheet


def _effort_words(phrase: Phrase) -> Iterator[str]:
    yield from (*rollable(phrase), *_stunt(phrase), *_WITH)


def _stunt(phrase: Phrase) -> list[str]:
    return [*spellings(phrase.scene.settings.words, "stunt"), "a stunt"]


def _effort(phrase: Phrase, sheet: b.Sheet) -> dict[str, Any]:
    phrase.take(*_WITH)
    settings, items = phrase.scene.settings, names_of(sheet.items)
    shared = {die.name: die.name for die in settings.shared_dice}
    # These may also begin a name, as in “The Van”.
    if phrase.peek() in ("my", "the") and not phrase.ahead().take(
        *sheet.skills, *shared, *items.values(), *_stunt(phrase)
    ):
        phrase.word()
    if not (typed := phrase.rest()):
        phrase.refuse(f"Say which skill or item to roll, or “{keyword(settings, 'stunt')}”.")
    if typed in sheet.skills or spells(typed, {skill: skill for skill in sheet.skills}):
        return {"skill": skill_named(typed, sheet.skills)}
    if found := spells(typed, shared):
        return {"shared_die": found[0]}
    if spells(typed, items) or matches(typed, names_of(sheet.spent)):
        return {"item": typed}
    if spells(typed, {spelling: spelling for spelling in _stunt(phrase)}):
        return {"stunt": True}
    known = [*skills_of(settings, sheet), *shared, *items.values(), keyword(settings, "stunt")]
    hint = suggest(typed, known)
    raise Refusal(b.Code.UNKNOWN_SKILL, f"{sheet.name} has no skill or item “{typed}”.{hint}")
