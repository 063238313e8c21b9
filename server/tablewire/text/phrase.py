"""Reading a macro line word by word. Games describe their verbs with this."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from tablewire_schemas.commands import Command
from tablewire_schemas.errors import Code, Refusal

from .names import fold, resolve, sides_of, unaccented

LOOKAHEAD = 80
"""No name has more words than this. Looking no further keeps the cost of a line linear."""

# A signed number starts a new word, as in physique+1.
_WORD = re.compile(r"[,;:，；：]|\S(?:(?![-+−–—＋－]\d)[^\s,;:，；：])*")
_MARKS = frozenset(",;:")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_DIE = re.compile(r"1?d[0-9]{1,4}")
_DASHES = str.maketrans("−–—", "---")
_LEADING_COLON = re.compile(r"(?<=\S)[:：]|[:：](?!\S)")
_QUOTED = re.compile(r'["“„«]([^"“”„«»]*)["”“»]')


class Characters(Protocol):
    """The characters that a line can name: a game's `Cast`."""

    def __iter__(self) -> Iterator[Any]: ...
    def find(self, typed: str) -> Any: ...
    def own(self, typed: str | None) -> Any: ...
    def owned(self) -> list[Any]: ...


class Word(Struct, frozen=True, gc=False):
    folded: str
    start: int
    end: int


_folded = attrgetter("folded")


class Phrase(Struct, eq=False):
    """The unread words of a line. Each method takes what it recognises off the front."""

    scene: Any
    cast: Characters
    names: dict[str, str]
    """The cast's, by id."""
    text: str = ""
    words: list[Word] = []
    speaker: str | None = None
    """The character who acts where the line names nobody."""
    named: str | None = None
    """The speaker, where the line itself opens with their name."""
    features: Mapping[str, Any] = {}
    """The features' states, in the GM's lines alone."""
    usage: str = ""

    def __bool__(self) -> bool:
        return not _MARKS.issuperset(map(_folded, self.words))

    def reread(self, text: str) -> Self:
        """Go on with this text in place of what was left."""
        self.text, self.words = text, _split(text)
        return self

    def ahead(self, skip: int = 0) -> Self:
        """A copy to read from without taking anything."""
        return replace(self, words=self.words[skip:])

    def peek(self) -> str:
        """The next word, folded. Any punctuation before it is dropped."""
        words = self.words
        while words and words[0].folded in _MARKS:
            del words[0]
        return words[0].folded if words else ""

    def word(self) -> str:
        """Take the next word, whatever it is."""
        if not self.peek():
            return ""
        word = self.words.pop(0)
        return self.text[word.start : word.end]

    def take(self, *spellings: str) -> bool:
        """Take one of these words or runs of words."""
        return self.one_of(spellings) is not None

    def one_of(self, spellings: Collection[str]) -> str | None:
        """Take the longest of these that comes next, and return it."""
        if not (first := self.peek()):
            return None
        best, length = None, 0
        for spelling in spellings:
            parts = folded_words(spelling)
            if first in parts and len(parts) > length and self._starts_with(parts):
                best, length = spelling, len(parts)
        if best is None and not "".join(spellings).isascii():
            best, length = self._without_accents(spellings)
        del self.words[:length]
        return best

    def take_last(self, *spellings: str) -> bool:
        """Take one of these words off the end instead."""
        if self.words and self.words[-1].folded in spellings:
            self.words.pop()
            return True
        return False

    def choose(self, names: Mapping[str, str]) -> str | None:
        """Take the longest of the `names` that comes next, and return its key."""
        taken = self.one_of(names.values())
        return next((key for key, name in names.items() if name == taken), None)

    def character(self) -> str | None:
        """Take a character's name or id, if one comes next."""
        names, first = self.names, self.peek()
        id = [first] if first in names else []
        # The name is passed on, so that two characters who share it are refused as usual.
        return self.one_of([*id, *names.values()])

    def first_name(self) -> str | None:
        """Take the next word if it is how one character's name starts, and return their id."""
        ahead = self.ahead()
        found = resolve(ahead.word(), self.names)
        if len(found) != 1:
            return None
        self.words = ahead.words
        return found[0]

    def actor(self) -> str | None:
        """The character named next, or else the speaker."""
        return self.character() or self.speaker

    def lone_actor(self) -> str | None:
        """Like `actor`, where any words before a number can only be a name, however misspelt."""
        name = self.character() or self.up_to(lambda ahead: ahead.number() is not None)
        return name or self.speaker

    def number(self) -> int | None:
        self.peek()
        signed = len(self.words) > 1 and self.words[0].folded.translate(_DASHES) in ("+", "-")
        digits = "".join(word.folded for word in self.words[: 1 + signed]).translate(_DASHES)
        if not _NUMBER.fullmatch(digits):
            return None
        del self.words[: 1 + signed]
        return int(digits)

    def last_number(self) -> int | None:
        """Take a number off the end instead."""
        signed = len(self.words) > 1 and self.words[-2].folded.translate(_DASHES) in ("+", "-")
        at = max(len(self.words) - 1 - signed, 0)
        if (number := self.ahead(at).number()) is not None:
            del self.words[at:]
        return number

    def die(self) -> int | None:
        """Take a die written with its d, like `d8`."""
        if _DIE.fullmatch(self.peek()):
            return sides_of(self.words.pop(0).folded)
        return None

    def up_to(self, ends: Callable[[Self], bool], most: int = LOOKAHEAD) -> str:
        """Take the text, as typed, up to the word from which `ends` holds, or `most` words."""
        self.peek()
        places, ahead = range(len(self.words))[:most], self.ahead()
        for at in places:
            ahead.words = self.words[at : at + LOOKAHEAD]
            if ends(ahead):
                return self._typed(at)
        return self._typed(len(places))

    def until(self, *stops: str) -> str:
        """Take the text, as typed, up to the first of `stops`, which is dropped."""
        self.peek()
        text = self._typed(self._find(stops))
        del self.words[:1]
        return text

    def rest(self) -> str:
        return self.until()

    def verbatim(self) -> str:
        """Take the rest with its quotes and marks, but for a colon that only leads into it."""
        start = self.words[0].start if self.words else len(self.text)
        self.words = []
        colon = _LEADING_COLON.match(self.text, start)
        return self.text[colon.end() if colon else start :].strip()

    def after_colon(self) -> str | None:
        """Take the free text that follows a colon off the end instead."""
        colon = self._find((":",))
        text = self.ahead(colon).rest()
        del self.words[colon:]
        return text or None

    def need(self, text: str | None, otherwise: str) -> str:
        return text or self.refuse(otherwise)

    def need_rest(self, otherwise: str) -> str:
        return self.need(self.rest(), otherwise)

    def refuse(self, problem: str) -> NoReturn:
        raise Refusal(Code.BAD_MACRO, f"{problem} Write it like: {self.usage}")

    def _find(self, stops: tuple[str, ...]) -> int:
        for at, word in enumerate(self.words if stops else ()):
            if word.folded in stops:
                return at
        return len(self.words)

    def _typed(self, length: int) -> str:
        taken, self.words = self.words[:length], self.words[length:]
        text = self.text[taken[0].start : taken[-1].end].rstrip(" ,;") if taken else ""
        return quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text

    def _starts_with(self, parts: list[str]) -> bool:
        return list(map(_folded, self.words[: len(parts)])) == parts

    def _without_accents(self, spellings: Collection[str]) -> tuple[str | None, int]:
        """The one spelling that comes next if its accents are left out, and its length in words."""
        plain = {name: folded_words(unaccented(name)) for name in spellings if not name.isascii()}
        found = {
            name: len(parts) for name, parts in plain.items() if parts and self._starts_with(parts)
        }
        return found.popitem() if len(found) == 1 else (None, 0)


class Verb(NamedTuple):
    """One kind of macro line. `usage` is an example, shown when a line goes wrong."""

    spellings: tuple[str, ...]
    usage: str
    read: Callable[[Phrase], Command]
    labelled: bool = False
    """Whether text after `#` is a label for the roll."""
    prose: bool = False
    """Whether the line ends in free text, where a closing `as Mara` is just words."""
    for_players: Callable[[Any], bool] = lambda settings: True
    """Whether to list it for a player, under these house rules."""
    term: str = ""
    """The term of the game whose word, at a table that has its own, is one more spelling."""
    own_usage: str = ""
    """`usage` for a table with its own words, such as `{stress} Mara 2`."""


def gm_verbs(*verbs: Verb) -> tuple[Verb, ...]:
    return tuple(verb._replace(for_players=lambda settings: False) for verb in verbs)


@lru_cache(maxsize=4096)
def folded_words(name: str) -> list[str]:
    return [word.folded for word in _split(name)]


def _split(text: str) -> list[Word]:
    return [
        Word(folded, found.start(), found.end())
        for found in _WORD.finditer(text)
        if (folded := fold(found[0]))
    ]
