"""The parts as macro lines. A character, a part and a number come in any order."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from tablewire.games.words import keyword, spellings, words_in
from tablewire.text.actors import free_words, refuse_unknown, subject
from tablewire.text.names import fold
from tablewire.text.phrase import Phrase, Verb
from tablewire_schemas import parts as p
from tablewire_schemas.commands import Command

from .gauges import Gauge, Kind, Rules, gauge_named, gauges
from .random_tables import read_dice

_FILLERS = ("to", "=", "on", "by", "from", "my", "the", "a", "of")


class _Said(NamedTuple):
    gauge: Gauge
    character: str | None
    number: int | None


def verbs(edit: Callable[..., Command], *own_fields: str) -> tuple[Verb, ...]:
    """`edit` is the game's `character.edit`, and `own_fields` are the texts on its every sheet."""
    return (
        Verb(("mark",), "mark oxygen 2", lambda p: _mark(p, 1), for_players=_has_gauges),
        Verb(("unmark",), "unmark oxygen", lambda p: _mark(p, -1), for_players=_has_gauges),
        Verb(("gain",), "gain 3 credits", _gain, for_players=_has_gauges),
        Verb(("spend", "lose"), "spend 2 credits", _spend, for_players=_has_gauges),
        Verb(("reset",), "reset oxygen", _reset, for_players=_has_gauges),
        Verb(
            ("consult", "oracle", "roll on"),
            "consult weather",
            _consult,
            labelled=True,
            for_players=lambda rules: bool(rules.random_tables),
        ),
        Verb(
            ("write",),
            f"write {own_fields[0]}: a night nurse",
            lambda phrase: _write(phrase, edit, own_fields),
            prose=True,
            own_usage=f"write {{{own_fields[0]}}}: a night nurse",
        ),
    )


def names(phrase: Phrase, kind: Kind | None = None) -> list[str]:
    return [gauge.name for gauge in gauges(phrase.scene.settings) if kind in (None, gauge.kind)]


def names_a_gauge(phrase: Phrase, kind: Kind | None = None) -> bool:
    """Whether a line that a game would read otherwise, such as `set …`, is only about a part."""
    if not (known := names(phrase, kind)):
        return False
    for lead in (lambda ahead: True, Phrase.character, Phrase.first_name):
        ahead = phrase.ahead()
        if lead(ahead) and (ahead.take(*known) or (ahead.take("my", "the") and ahead.take(*known))):
            ahead.take("to", "=")
            _number(ahead)
            ahead.character()
            if not ahead:
                return True
    return False


def read_use(phrase: Phrase) -> Command:
    gauge, character, number = _read(phrase, "ability")
    if number not in (None, 1):
        phrase.refuse("Use an ability once at a time.")
    return p.UseAbility(character=character, ability=gauge.name)


def read_set(phrase: Phrase) -> Command:
    gauge, character, value = _read(phrase, sets=True)
    if value is None:
        phrase.refuse("Say the new value.")
    return p.SetPart(character=character, part=gauge.name, value=value)


def _mark(phrase: Phrase, sign: int) -> Command:
    """A mark takes a track away from its start, whichever way it runs."""
    said = _read(phrase)
    amount = 1 if said.number is None else said.number if sign > 0 else abs(said.number)
    runs_down = said.gauge.kind != "counter" and said.gauge.start > 0
    return _change(said, amount * (-sign if runs_down else sign))


def _gain(phrase: Phrase) -> Command:
    said = _read(phrase)
    return _change(said, 1 if said.number is None else said.number)


def _spend(phrase: Phrase) -> Command:
    said = _read(phrase)
    return _change(said, -1 if said.number is None else -abs(said.number))


def _change(said: _Said, amount: int) -> Command:
    if said.gauge.kind == "ability" and amount == -1:
        return p.UseAbility(character=said.character, ability=said.gauge.name)
    return p.ChangePart(character=said.character, part=said.gauge.name, amount=amount)


def _reset(phrase: Phrase) -> Command:
    gauge, character, value = _read(phrase, sets=True)
    return p.SetPart(character=character, part=gauge.name, value=value)


def _read(phrase: Phrase, kind: Kind | None = None, *, sets: bool = False) -> _Said:
    rules, known = phrase.scene.settings, names(phrase, kind)
    # As in “spend 1 credit”.
    ways = {name.removesuffix("s"): name for name in known} | {name: name for name in known}
    readers: dict[str, Callable[[], Any]] = {
        "part": lambda: ways.get(phrase.one_of(ways) or ""),
        "number": phrase.number,
        "die": phrase.die,
        "character": lambda: phrase.character() or phrase.first_name(),
    }
    said: dict[str, Any] = {"character": _leading_name(phrase, ways)}
    while phrase and known:
        for term, read in readers.items():
            if said.get(term) is None and (value := _past_fillers(phrase, read)) is not None:
                said[term] = value
                break
        else:
            if not phrase.take("box", "boxes") or "boxes" in said:
                refuse_unknown(phrase, [*known, *phrase.names.values()])
            said["boxes"] = True
    part = said.get("part") or (free_words(phrase) or phrase.rest())[:80]
    gauge = gauge_named(phrase.need(part, "Say which track, counter or ability."), rules, kind)
    if "die" in said and not (sets and gauge.kind == "die" and "number" not in said):
        phrase.refuse("Give one plain number here. Roll any dice first.")
    speaker = None if gauge.shared else phrase.speaker
    return _Said(gauge, said["character"] or speaker, said.get("die", said.get("number")))


def _past_fillers(phrase: Phrase, read: Callable[[], Any]) -> Any:
    """What comes next, or after a small word or two, as in “from the”."""
    words = list(phrase.words)
    for _ in range(3):
        if (value := read()) is not None:
            return value
        if not phrase.take(*_FILLERS):
            break
    phrase.words = words
    return None


def _leading_name(phrase: Phrase, parts: Collection[str]) -> str | None:
    """A character called Hope doesn't hide the counter, nor the counter her."""
    ahead = phrase.ahead()
    name = ahead.character()
    after_name = list(ahead.words)
    _number(ahead)
    if not (name and ahead.take(*parts)):
        return None
    phrase.words = after_name
    return name


def _number(phrase: Phrase) -> int | None:
    return phrase.die() or phrase.number()


def _consult(phrase: Phrase) -> Command:
    tables = [table.name for table in phrase.scene.settings.random_tables]
    name = phrase.one_of(tables)
    dice = _dice(phrase)
    if not name:
        phrase.take("on", "the")
        name = phrase.one_of(tables) or phrase.up_to(lambda ahead: bool(_dice(ahead)), most=12)
    return p.Consult(
        character=phrase.speaker,
        random_table=phrase.need(name, "Say which random table."),
        dice=dice or _dice(phrase),
    )


def _dice(phrase: Phrase) -> str | None:
    ahead = phrase.ahead()
    ahead.take("with", "with a")
    word = ahead.word()
    if "d" not in fold(word) or not (dice := read_dice(word)):
        return None
    phrase.words = ahead.words
    return dice.name


def _write(phrase: Phrase, edit: Any, own_fields: Collection[str]) -> Command:
    rules = phrase.scene.settings
    own = spellings(words_in(rules), *own_fields)
    added = {field.name: field.long for field in rules.text_fields}
    sheet = subject(phrase, [*own, *added])
    field = phrase.one_of([*own, *added]) or refuse_unknown(
        phrase, [*(keyword(rules, field) for field in own_fields), *added]
    )
    text = phrase.need_rest("Say what to write, or “none”.")
    change: dict[str, Any]
    if name := own.get(field):
        change = {name: _after(getattr(sheet, name) if name in edit.multiline else "", text)}
    else:
        written = {each.field: each.words for each in (sheet.texts or {}).values()}
        change = {"texts": {field: _after(written.get(field, "") if added[field] else "", text)}}
    command: Command = edit(character=sheet.id, **change)
    return command


def _after(paragraphs: str, line: str) -> str:
    """One typed line must not replace a campaign's notes, nor a double tap repeat it."""
    if fold(line) == "none":
        return ""
    return paragraphs if paragraphs.split("\n")[-1] == line else f"{paragraphs}\n{line}".lstrip()


def _has_gauges(rules: Rules) -> bool:
    return bool(rules.tracks or rules.counters)
