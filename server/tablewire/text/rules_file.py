"""House rules as people save and type them, in TOML or JSON.

This reads the syntax. The table judges the settings, and forgives their letter case.
"""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.values import Json

from .encoding import decode_document
from .names import bare

# What is never closed is passed over whole, so that no text is scanned twice.
_TYPO = re.compile(
    r"""
      (?P<fine> "{3}.*?"{3} | '{3}.*?'{3} | "(?:[^"\\\n]|\\.)*" | '[^'\n]*' | \#[^\n]* )
    | [“”„] (?P<curled> [^“”"\n]* ) [“”"]
    | ‘ (?P<curled_singly> [^"\n]*? ) ’ (?!\w)
    | « (?P<angled> [^«»"\n]* ) »
    | (?P<boolean> \b (?i: true | false ) \b )
    | (?P<blank> ```\w* | //[^\n]* | /\*.*?\*/ | , (?= (?: \s | //[^\n]*\n )* [\]}] ) | [^\S\n] )
    | (?P<unclosed> ["„‘] [^\n]* | /\*.* )
    | [\u200b\ufeff\x1a]
    """,
    re.VERBOSE | re.DOTALL,
)
# tomllib's time and memory grow with the square of a key's parts.
_LONG_DOTTED_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}"""
)
_BRACKETED = re.compile(r"\[([^\[\]]*)\][ ,;]*")
_OPENS_AN_ENTRY = re.compile(r"""(?:^|[,;，、\n])[^\S\n]*[\[{"'“”„‘«`]""")

# Not in C# or in Cell #2.
_OPENS_A_COMMENT = re.compile(r"(?<![^\s,;])#(?!\d)")


class RulesFile(NamedTuple):
    settings: Json
    notice: str | None


def read_file(name: str, content: bytes) -> RulesFile:
    """`name` begins each sentence about it."""
    document = decode_document(content)
    if document is None:
        _refuse(f"{name} is not text in a known encoding: save it as UTF-8.")
    settings = _parse(name, _fix_typos(document.text))
    match list(settings.items()):
        case []:
            _refuse(f"{name} has no house rules in it: add a line such as stress_max = 6.")
        case [(key, dict(inner))] if bare(key) in ("settings", "houserules"):
            settings = inner
    western = f"{name} is not UTF-8, so it was read as Western European."
    return RulesFile(settings, western if document.western else None)


def read_value(typed: str) -> Any:
    """One value, as a file would give it. A shell eats quotes, so it may also be plain words."""
    fixed = _fix_typos(typed).strip().rstrip(",;")
    spellings = [f"value = {fixed}", f'{{"value": {fixed}}}']
    if fixed.startswith(("'", '"')):
        spellings.append(f"value = [{fixed}\n]")
    for spelling in spellings:
        with suppress(Refusal):
            if (parsed := _parse("", spelling)).keys() == {"value"}:
                return parsed["value"]
    words = listed[1] if (listed := _BRACKETED.fullmatch(typed)) else typed
    if _OPENS_AN_ENTRY.search(words):
        _refuse(
            f"“{typed[:80]}” can't be read. Close each bracket and quote, and put every name in "
            'quotes, as in ["Heat 4", "Fuel 6"] or { name = "Heat", max = 4 }.'
        )
    if _OPENS_A_COMMENT.search(words):
        _refuse(f"The # in “{typed[:80]}” may start a comment. Take that out, or add quotes.")
    return words


def _fix_typos(text: str) -> str:
    """Without the typos that have one meaning: curled quotes, TRUE, comments, a last comma."""

    def fix(typo: re.Match[str]) -> str:
        match typo.lastgroup:
            case "fine" | "unclosed":
                return typo[0]
            case "curled" | "curled_singly" | "angled":
                return f'"{typo[typo.lastgroup]}"'
            case "boolean":
                return typo[0].lower()
        # Spaces in their place keep an error's line and column true.
        return re.sub(".", " ", typo[0])

    return _TYPO.sub(fix, re.sub("\r+\n|\r", "\n", text))


def _parse(name: str, text: str) -> Json:
    # By content, since an editor may well have saved rules.toml as rules.toml.txt.
    is_json = text.lstrip().startswith("{")
    try:
        if _LONG_DOTTED_KEY.search(text):
            raise RecursionError
        settings: Json = (
            json.loads(text, object_pairs_hook=_distinct, parse_constant=str)
            if is_json
            else tomllib.loads(text)
        )
    except RecursionError:
        _refuse(f"{name} is nested too deeply to be house rules.")
    except ValueError as error:
        syntax, example = (
            ("JSON", '"stunt_die": "d20"') if is_json else ("TOML", 'stunt_die = "d20"')
        )
        _refuse(f"{name} is not valid {syntax}: {error}. A setting is written like {example}.")
    return settings


def _distinct(pairs: list[tuple[str, Any]]) -> Json:
    merged: Json = {}
    for key, value in pairs:
        if key in merged:
            raise ValueError(f"{key} is there twice")
        merged[key] = value
    return merged


def _refuse(problem: str) -> NoReturn:
    raise Refusal(Code.BAD_SETTINGS, problem) from None
