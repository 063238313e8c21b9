"""From bytes to a typed message, or a refusal that says what is wrong with them."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import inspect

from tablewire.games.interface import Game
from tablewire.text.encoding import decode
from tablewire.text.names import fold, listed, suggest
from tablewire.text.sanitize import one_line, paragraphs, sanitize
from tablewire_schemas.commands import Command
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.values import Input, Json

from .features import shared_commands

InputT = TypeVar("InputT", bound=Input)
Cleaner: TypeAlias = Callable[[str], str]

MAX_NESTING = 16
_TOO_DEEP = f"That message is nested too deeply. The limit is {MAX_NESTING} levels."
_NOT_JSON = "Send only what JSON could hold: no binary, dates or odd keys."
_COMPLAINT = re.compile(r"(?P<problem>.*?)(?: - at `(?:key` in `)?\$\.?(?P<path>.*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (?P<fault>contains unknown|missing required) field `(?P<name>.*)`")


def parse(data: bytes, *, msgpack: bool = False) -> Json:
    try:
        message = msgspec.msgpack.decode(data) if msgpack else _parse_json(data)
    except RecursionError:
        raise Refusal(Code.MALFORMED, _TOO_DEEP) from None
    except (ValueError, TypeError, OverflowError) as fault:
        expected = "MessagePack" if msgpack else "JSON in UTF-8"
        cause = one_line(str(fault))[:200]
        raise Refusal(Code.MALFORMED, f"That is not valid {expected}: {cause}.") from None
    if not isinstance(message, dict):
        raise Refusal(Code.MALFORMED, 'Send an object, such as {"type": "macro", "text": "…"}.')
    if msgpack and not all(isinstance(key, str) for key in message):
        raise Refusal(Code.MALFORMED, _NOT_JSON)
    return message


def id_of(message: Json) -> str | None:
    """The id to put on a refusal, however wrong the rest of the message is."""
    id = message.get("id")
    return sanitize(id) if isinstance(id, str) and len(id) <= 1000 else None


def read_command(game: Game[Any, Any], message: Json) -> Command:
    known = commands_of(game)
    name = message.get("type")
    if not isinstance(name, str):
        raise Refusal(Code.INVALID, 'A command needs a "type", such as "macro".')
    if name not in known:
        typed = one_line(name[:80])
        hint = suggest(typed, known) or ' Send {"type": "macros"} to see what there is.'
        raise Refusal(Code.UNKNOWN_COMMAND, f"This game has no command “{typed}”.{hint}")
    return read(known[name], message)


def read(shape: type[InputT], message: Json) -> InputT:
    cleaners, fields = _cleaners(shape), shape.__struct_fields__
    cleaned = {}
    for key, value in message.items():
        if isinstance(value, str):
            cleaned[sanitize(key)] = cleaners.get(key, one_line)(value)
        # Many languages write null for a field that was left out.
        elif value is not None or key not in fields:
            cleaned[sanitize(key)] = _clean(value, cleaners.get(key, one_line), cleaners, 1)
    try:
        return msgspec.convert(cleaned, shape)
    except msgspec.ValidationError as fault:
        raise Refusal(Code.INVALID, explain(fault, shape)) from None


def explain(fault: msgspec.ValidationError, shape: type[Input] = Input) -> str:
    """msgspec's complaint, as a sentence that names the field."""
    complaint = _COMPLAINT.fullmatch(str(fault))
    assert complaint
    problem, path = complaint["problem"], complaint["path"]
    where = f" in “{path}”" if path else ""
    if field := _FIELD.fullmatch(problem):
        name = field["name"][:80]
        if field["fault"] == "missing required":
            return f"“{name}” is missing{where}. Add it."
        hint = "" if path else suggest(name, shape.__struct_fields__)
        return f"There is no field “{name}”{where}.{hint or ' Leave it out.'}"
    if path and (choices := _choices(shape).get(path.rpartition(".")[2])):
        return f"Correct the value{where}: choose {listed(choices, 'or')}."
    if problem.endswith("of length >= 1"):
        return f"“{path}” is empty. Fill it in."
    return f"Correct the value{where}: {problem[:1].lower()}{problem[1:200].replace('`', '')}."


def _parse_json(data: bytes) -> Any:
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError:
        # Slower, but it takes a byte order mark, UTF-16 and half an emoji, and explains better.
        return json.loads(decode(data, errors="surrogatepass"))


def _clean(value: Any, clean_text: Cleaner, by_field: Mapping[str, Cleaner], depth: int) -> Any:
    if isinstance(value, str):
        return clean_text(value)
    if value is None or isinstance(value, int | float):
        return value
    if depth >= MAX_NESTING:
        raise Refusal(Code.MALFORMED, _TOO_DEEP)
    if isinstance(value, list | tuple):
        return [_clean(entry, clean_text, by_field, depth + 1) for entry in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {
            one_line(key): _clean(inner, by_field.get(key, clean_text), by_field, depth + 1)
            for key, inner in value.items()
        }
    raise Refusal(Code.MALFORMED, _NOT_JSON)


@cache
def _cleaners(shape: type[Input]) -> dict[str, Cleaner]:
    cleaners: dict[str, Cleaner] = dict.fromkeys(_choices(shape), fold)
    # A list in the house rules may have an entry a line. `settings.py` cleans them one by one.
    cleaners["settings"] = paragraphs
    if issubclass(shape, Command):
        cleaners |= dict.fromkeys(("id", *shape.verbatim), sanitize)
        cleaners |= dict.fromkeys(shape.multiline, paragraphs)
    return cleaners


@cache
def _choices(shape: type[Input]) -> dict[str, tuple[str, ...]]:
    """The fields, at any depth, that take one of a few words."""
    return dict(_choices_in(inspect.type_info(shape), ""))


def _choices_in(kind: inspect.Type, name: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    match kind:
        case inspect.LiteralType(values=values):
            words = tuple(map(str, values))
            if all(word == fold(word) for word in words):
                yield name, words
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner):
            yield from _choices_in(inner, name)
        case inspect.UnionType(types=options):
            for option in options:
                yield from _choices_in(option, name)
        case inspect.StructType(fields=fields):
            for field in fields:
                yield from _choices_in(field.type, field.name)


@cache
def commands_of(game: Game[Any, Any]) -> dict[str, type[Command]]:
    shapes = (*shared_commands(), *game.rules, *game.queries)
    return {str(shape.__struct_config__.tag): shape for shape in shapes}
