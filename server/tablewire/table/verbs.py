"""The macro lines that run the table itself. Games and features declare their own."""

import re
from typing import Any

from tablewire.text.names import listed
from tablewire.text.phrase import Phrase, Verb, gm_verbs
from tablewire.text.rules_file import read_value
from tablewire_schemas import commands as c
from tablewire_schemas.values import InviteMode

from .colors import COLORS

_DEEPEST_RULE = 4
_KEY_AND_EQUALS = re.compile(r"""^([^=\[{"'“„‘«]*)=""")


def _redact(phrase: Phrase) -> bool:
    return phrase.take("redact", "and redact")


def _rewind(phrase: Phrase) -> c.Command:
    phrase.take("to")
    to = phrase.number()
    if to is None:
        phrase.refuse("Say which event to return to.")
    return c.Rewind(to=to, redact=_redact(phrase))


def _assign(phrase: Phrase) -> c.Command:
    character = phrase.character() or phrase.until("to") or phrase.speaker
    phrase.take("to")
    return c.AssignCharacter(character=character, member=phrase.need_rest("Say to whom."))


def _color(phrase: Phrase) -> c.Command:
    """The colour comes last, since a character may be called Red."""
    color = next((name for name in COLORS if phrase.take_last(name)), None)
    color = phrase.need(color, f"End the line with a colour: {listed(COLORS, 'or')}.")
    return c.ColorCharacter(character=phrase.rest() or phrase.speaker, color=color)


def _invite(phrase: Phrase) -> c.Command:
    modes: dict[str, InviteMode] = {
        "open": "open",
        **dict.fromkeys(("approval", "approve"), "approval"),
        **dict.fromkeys(("closed", "close"), "closed"),
    }
    return c.SetInvite(
        mode=modes[phrase.need(phrase.one_of(modes), "Say open, approval or closed.")]
    )


def _rule(phrase: Phrase) -> c.Command:
    phrase = phrase.reread(_KEY_AND_EQUALS.sub(r"\1 = ", phrase.rest()))
    keys = phrase.scene.settings.__struct_fields__
    spaced = phrase.choose({key: key.replace("_", " ") for key in keys})
    key = spaced or phrase.need(phrase.word(), "Say which house rule.")
    phrase.take("=", "to")
    value: Any = read_value(phrase.need(phrase.verbatim().rstrip(" ,;"), "Say its new value."))
    for part in reversed(key.split(".", _DEEPEST_RULE)):
        value = {part: value}
    return c.ChangeSettings(settings=value)


VERBS = (
    *gm_verbs(
        Verb(("undo",), "undo", lambda p: c.Undo(redact=_redact(p))),
        Verb(("rewind",), "rewind to 41", _rewind),
        Verb(("hide",), "hide Mara", lambda p: c.HideCharacter(character=p.rest() or p.speaker)),
        Verb(
            ("reveal",), "reveal Mara", lambda p: c.RevealCharacter(character=p.rest() or p.speaker)
        ),
        Verb(("assign",), "assign Mara to Sam", _assign),
        Verb(
            ("remove member", "kick"),
            "remove member Sam",
            lambda p: c.RemoveMember(member=p.need_rest("Say which member.")),
            prose=True,
        ),
        Verb(
            ("erase member",),
            "erase member Kit",
            lambda p: c.RemoveMember(member=p.need_rest("Say which member."), redact=True),
            prose=True,
        ),
        Verb(("invite",), "invite closed", _invite),
        Verb(("rule", "house rule"), "rule bands.success 6", _rule, prose=True),
        Verb(
            ("rename table",),
            "rename table The Last Mall",
            lambda p: c.RenameTable(name=p.need_rest("Say the new name.")),
            prose=True,
        ),
    ),
    Verb(
        ("remove", "remove character"),
        "remove Mara",
        lambda p: c.RemoveCharacter(character=p.need_rest("Say which character.")),
    ),
    Verb(("colour", "color"), "colour teal", _color),
    Verb(("sheet",), "sheet Mara", lambda p: c.ShowSheet(character=p.rest() or p.speaker)),
    Verb(("macros", "commands", "?", "help"), "macros", lambda p: c.ListMacros()),
)
