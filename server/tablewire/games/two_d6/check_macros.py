"""The terms of a check as people type them, in any order: `physique focused +1 for attack`."""

from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeAlias, get_args

from tablewire.text.actors import free_words, subject
from tablewire.text.names import fold, suggest
from tablewire.text.phrase import Phrase
from tablewire.text.secrecy import closing_wish, refusal_of
from tablewire_schemas import errors
from tablewire_schemas import two_d6 as t
from tablewire_schemas.errors import Refusal

from .lookup import among

Meanings: TypeAlias = dict[str, tuple[str, Any]]
"""Spellings, each with the field of the command that it sets, and to what."""

_MODES = get_args(t.Mode)
_EXTRA_DICE = (
    ("no extra dice", "no extra", "0 extra", "extra 0"),
    ("extra", "extra die", "an extra die", "one extra die", "1 extra die", "1 extra", "extra 1"),
    ("two extra dice", "2 extra dice", "2 extra", "extra 2"),
)
_MEANINGS: Meanings = {
    **{mode: ("mode", mode) for mode in _MODES},
    "focussed": ("mode", "focused"),
    **{way: ("extra_dice", count) for count, ways in enumerate(_EXTRA_DICE) for way in ways},
    **{f"+{n}{dice}": ("extra_dice", n) for n in (1, 2) for dice in ("d", "d6", " die", " dice")},
    **dict.fromkeys(("secret", "secretly", "in secret"), ("visibility", "gm")),
    "blind": ("visibility", "blind"),
    "attack": ("tags", "attack"),
}
_LEADS = {"with": "with", "using": "with", "skill": "skill", "for": "tags", "tag": "tags"}
"""The words that come before a skill or a tag which the table doesn't know yet."""
KEYWORDS = (*_MEANINGS.keys() - {"attack"}, *_LEADS)
"""No stat may be called one of these."""


@lru_cache(maxsize=256)
def stat_spellings(stats: tuple[str, ...]) -> dict[str, str]:
    """Each stat's name, and its first three letters where those can mean nothing else."""
    starts = [fold(stat)[:3] for stat in stats]
    short = {
        start: stat
        for start, stat in zip(starts, stats, strict=True)
        if start.isalpha() and starts.count(start) == 1 and start not in KEYWORDS
    }
    return short | {stat: stat for stat in stats}


@lru_cache(maxsize=256)
def _table_meanings(stats: tuple[str, ...]) -> Meanings:
    spellings = stat_spellings(stats).items()
    return _MEANINGS | {fold(spelling): ("stat", stat) for spelling, stat in spellings}


def read_check(phrase: Phrase) -> t.Check:
    return t.Check(**_terms(phrase, _roller(phrase)))


def read_request(phrase: Phrase) -> t.RequestCheck:
    sheet = _roller(phrase)
    risk = phrase.after_colon()
    return t.RequestCheck(risk=risk, **_terms(phrase, sheet))


def _roller(phrase: Phrase) -> t.Sheet:
    sheet: t.Sheet = subject(phrase, [*_table_meanings(phrase.scene.settings.stats), *_LEADS])
    return sheet


def _terms(phrase: Phrase, sheet: t.Sheet) -> dict[str, Any]:
    meanings = _own_meanings(sheet) | _table_meanings(phrase.scene.settings.stats)
    terms: dict[str, Any] = {"character": sheet.id, "modifiers": (), "tags": ()}
    while phrase:
        field, value = _term(phrase, sheet, meanings)
        if isinstance(terms.get(field), tuple):
            terms[field] += (value,)
            if len(terms[field]) > t.MOST_TERMS:
                phrase.refuse(f"Give {t.MOST_TERMS} {field} at most.")
        elif field in terms:
            phrase.refuse(f"Give the {field.replace('_', ' ')} only once.")
        else:
            terms[field] = value
    return terms


def _own_meanings(sheet: t.Sheet) -> Meanings:
    tags = (held.when for held in sheet.modifiers.values() if held.when)
    own: Meanings = {fold(tag): ("tags", tag) for tag in tags}
    return own | {fold(skill): ("skill", skill) for skill in sheet.proficiencies}


def _term(phrase: Phrase, sheet: t.Sheet, meanings: Meanings) -> tuple[str, Any]:
    keywords = [*meanings, *_LEADS]
    spelling = phrase.one_of(keywords)
    if spelling in meanings:
        return meanings[spelling]
    tags = [tag for field, tag in meanings.values() if field == "tags"]
    if spelling and _LEADS[spelling] == "tags":
        tag = phrase.one_of(tags) or _new_name(phrase, keywords)
        return "tags", phrase.need(tag, "Say what the check is for.")
    if spelling:
        if skill := phrase.one_of(sheet.proficiencies):
            return "skill", skill
        if typed := _new_name(phrase, keywords) or phrase.one_of(tags):
            return "skill", typed if spelling == "skill" else _lacking(typed, sheet)
        # As in “with an extra die”.
        return meanings[phrase.need(phrase.one_of(meanings), "Say which skill.")]
    if (value := phrase.number()) is not None:
        return "modifiers", value
    typed = free_words(phrase, keywords) or phrase.rest()
    hint = suggest(typed, [*sheet.stats, *_MODES, *sheet.proficiencies, *phrase.names.values()])
    raise Refusal(
        t.Code.UNKNOWN_STAT,
        f"“{typed}” is not a stat, a mode or a skill of {sheet.name}'s.{hint} "
        "Put “with” before another skill, “for” before a tag, and a colon before a risk.",
    )


def _new_name(phrase: Phrase, keywords: list[str]) -> str:
    """A skill or a tag that the table doesn't know, which `with knots privately` is not."""
    typed = free_words(phrase, keywords)
    if wish := closing_wish(typed):
        raise refusal_of(wish)
    return typed


def _lacking(typed: str, sheet: t.Sheet) -> str:
    """A slip of the thumb must not turn a focused check into a clumsy one."""
    if close := get_close_matches(fold(typed), map(fold, sheet.proficiencies), n=1, cutoff=0.8):
        meant = among(close[0], sheet.proficiencies)
        advice = f"Did you mean “{meant}”? If not, write “skill {typed}”."
        raise Refusal(errors.Code.BAD_MACRO, advice)
    return typed
