"""Telling the names in a macro line from its keywords, so that a misspelt name is caught."""

from collections.abc import Callable, Collection, Iterable
from difflib import SequenceMatcher
from typing import Any, NoReturn

from .names import LONGEST_NAME, fold, likeliest, listed, suggest
from .phrase import Phrase

_NAME_WORDS = 12
"""Looking further would only make a long line slow."""


def subject(phrase: Phrase, keywords: Iterable[str] = ()) -> Any:
    """The sheet of the character named next, or else of whoever would act anyway.

    `keywords` may come next instead of a name. A character called Dash doesn't hide the skill.
    """
    cast, as_name = phrase.cast, phrase.ahead()
    name = as_name.character()
    implied = phrase.speaker is not None or len(cast.owned()) == 1
    if name and not (implied and _words_after(phrase, keywords) <= len(as_name.words)):
        phrase.words = as_name.words
        return cast.own(name)
    if implied:
        return cast.own(phrase.speaker)
    keywords = list(keywords)
    if _words_after(phrase, keywords) == len(phrase.words) and (name := phrase.first_name()):
        return cast.own(name)
    return cast.own(_misspelt_name(phrase, keywords) or _closing_name(phrase))


def read_value_and_name(
    phrase: Phrase, read: Callable[[Phrase], int | None]
) -> tuple[Any, int | None, str]:
    """A sheet, a value, and the words on one side of it, as in `Mara -1 drunk`."""
    character = phrase.character()
    if not (character or phrase.speaker or phrase.cast.owned()):
        character = phrase.first_name()
    before = phrase.up_to(lambda ahead: read(ahead) is not None)
    value, after = read(phrase), phrase.rest()
    if character and before and after:
        phrase.refuse(f"Put “{before}” and “{after}” on the same side of the number.")
    # With words on both sides of the value, the first can only be a misspelt name.
    name = character or (before if after else None) or phrase.speaker
    return phrase.cast.own(name), value, after or before


def free_words(phrase: Phrase, keywords: Collection[str] = ()) -> str:
    """Take the text, as typed, up to a keyword, a number, a die or a punctuation mark."""

    def ends(ahead: Phrase) -> bool:
        if ahead.words[0].folded in ",;:":
            return True
        return ahead.take(*keywords) or ahead.number() is not None or ahead.die() is not None

    return phrase.up_to(ends, most=_NAME_WORDS + 1)


def refuse_unknown(phrase: Phrase, known: Collection[str]) -> NoReturn:
    """Refuse the next words, which should have been one of those `known`."""
    typed = phrase.need(free_words(phrase, known) or phrase.rest(), f"Say {listed(known, 'or')}.")
    phrase.refuse(f"“{typed}” means nothing here.{suggest(typed, known)}")


def _words_after(phrase: Phrase, keywords: Iterable[str]) -> int:
    """How many would be left, once any keyword that comes next is taken."""
    ahead = phrase.ahead()
    ahead.take(*keywords)
    return len(ahead.words)


def _misspelt_name(phrase: Phrase, keywords: Collection[str]) -> str | None:
    """Free words may follow the name, so it is the start that looks most like one."""
    words = free_words(phrase, keywords)[:LONGEST_NAME].split()
    starts = [" ".join(words[:length]) for length in range(len(words), 0, -1)]
    names = [fold(name) for name in phrase.names.values()]

    def likeness(start: str) -> float:
        return max(
            (SequenceMatcher(a=fold(start), b=name).ratio() for name in likeliest(start, names)),
            default=0,
        )

    return max(starts, key=likeness, default=None)


def _closing_name(phrase: Phrase) -> str | None:
    """Take a name off the end, as in `check sneak Mara`."""
    for at in range(len(phrase.words))[-_NAME_WORDS:]:
        ahead = phrase.ahead(at)
        if (name := ahead.character()) and not ahead:
            del phrase.words[at:]
            return name
    return None
