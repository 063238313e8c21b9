"""The 2d6 game as macro lines."""

from typing import Any

from msgspec.structs import replace

from tablewire.games.parts import macros as parts
from tablewire.games.renaming import listed_names, read_renaming
from tablewire.games.words import keyword, own_words, spellings
from tablewire.text.actors import free_words, read_value_and_name, refuse_unknown, subject
from tablewire.text.names import fold, listed, suggest
from tablewire.text.phrase import Phrase, Verb, gm_verbs
from tablewire_schemas import two_d6 as t
from tablewire_schemas.commands import Command
from tablewire_schemas.errors import Refusal

from .characters import rests
from .check_macros import KEYWORDS, read_check, read_request, stat_spellings
from .lookup import among, stat_named
from .modifiers import names_of
from .pools import POOLS

_MOST_FILLERS = 6
_STORY = ("backstory", "traits", "proficiencies")


def _create(phrase: Phrase) -> Command:
    name = phrase.need(phrase.until(":"), "Say who they are.")
    archetype = phrase.one_of([each.name for each in phrase.scene.settings.archetypes])
    stats = {}
    for usual in sorted(phrase.scene.settings.starting_stats, reverse=True):
        before = phrase.number()
        stat = _stat(phrase)
        value = phrase.number() if before is None else before
        stats[stat] = usual if value is None else value
    return t.CreateCharacter(
        name=name,
        stats=stats,
        archetype=archetype or phrase.until("with"),
        proficiencies=phrase.rest() if not archetype or phrase.take("with") else "",
    )


def _health(phrase: Phrase) -> dict[str, Any]:
    """A character, a pool and an amount, in any order."""
    said: dict[str, Any] = {}
    fillers = 0
    # A character called Grit doesn't hide the pool, nor the pool her.
    if own_words(phrase.scene.settings) and (ahead := phrase.ahead()).character() and _pool(ahead):
        said["character"] = phrase.character()
    while phrase:
        if "pool" not in said and (pool := _pool(phrase)):
            said["pool"] = pool
        elif "character" not in said and (character := phrase.character()):
            said["character"] = character
        elif "amount" not in said and (amount := phrase.number()) is not None:
            said["amount"] = amount
        elif phrase.take("to", "for", "by") and (fillers := fillers + 1) <= _MOST_FILLERS:
            continue
        elif "character" not in said and (character := phrase.first_name()):
            said["character"] = character
        else:
            refuse_unknown(phrase, [*_pool_words(phrase), *phrase.names.values()])
    if "pool" not in said:
        phrase.refuse(f"Say {listed(_pool_words(phrase), 'or')}.")
    return {"character": phrase.speaker, **said}


def _pool(phrase: Phrase) -> Any:
    pools = spellings(phrase.scene.settings.words, *POOLS)
    return pools.get(phrase.one_of(pools) or "")


def _pool_words(phrase: Phrase) -> list[str]:
    return [keyword(phrase.scene.settings, pool) for pool in POOLS]


def _harm(phrase: Phrase) -> Command:
    harm = t.Harm(**_health(phrase))
    # “harm body -2” can only mean losing 2.
    return replace(harm, amount=abs(harm.amount))


def _acknowledge(phrase: Phrase) -> Command:
    sheet = subject(phrase, spellings(phrase.scene.settings.words, *POOLS))
    return t.AcknowledgePool(character=sheet.id, pool=_pool(phrase))


def _forward(phrase: Phrase) -> Command:
    character, value = phrase.lone_actor(), _value(phrase)
    reason = phrase.after_colon()
    phrase.take("when", "on", "for", "to")
    phrase.take("next", "the next", "their next")
    when = phrase.rest() or None
    return t.AddModifier(character=character, kind="forward", value=value, when=when, reason=reason)


def _ongoing(phrase: Phrase) -> Command:
    sheet, value, status = read_value_and_name(phrase, Phrase.number)
    if value is None:
        phrase.refuse("Give a number, such as -1.")
    status = phrase.need(status.removeprefix("while "), "Say which status causes it.")
    return t.AddModifier(character=sheet.id, kind="ongoing", value=value, status=status)


def _condition(phrase: Phrase) -> Command:
    sheet = subject(phrase, spellings(phrase.scene.settings.words, *POOLS))
    changes: dict[str, Any] = {}
    name = None
    while phrase:
        if change := _pool_change(phrase):
            if change[0] in changes:
                phrase.refuse(f"Give {keyword(phrase.scene.settings, change[0])} only once.")
            changes[change[0]] = change[1]
            phrase.take("and")
        elif name is not None:
            refuse_unknown(phrase, _pool_words(phrase))
        else:
            name = phrase.up_to(_ends_a_name)
    if not changes:
        phrase.refuse(f"Say what it adds to {listed(_pool_words(phrase), 'or')}.")
    name = phrase.need(name, "Say what the condition is called.")
    return t.AddCondition(character=sheet.id, name=name, **changes)


def _pool_change(phrase: Phrase) -> tuple[str, int] | None:
    """Take `body +1` or `+1 body`, or else nothing."""
    ahead = phrase.ahead()
    value, pool = ahead.number(), _pool(ahead)
    value = ahead.number() if value is None else value
    if pool is None or value is None:
        return None
    phrase.words = ahead.words
    return pool, value


def _ends_a_name(ahead: Phrase) -> bool:
    return ahead.words[0].folded == ":" or _pool_change(ahead) is not None


def _clear(phrase: Phrase) -> Command:
    sheet: t.Sheet = subject(phrase)
    held = {
        "status": list(sheet.statuses),
        "condition": [condition.name for condition in sheet.conditions.values()],
        "modifier": [name for each in sheet.modifiers.values() for name in names_of(each)],
    }
    kind = phrase.one_of(held)
    typed = phrase.need_rest("Say which status, condition or modifier.")
    match kind or next((kind for kind, names in held.items() if among(typed, names)), None):
        case "status":
            return t.RemoveStatus(character=sheet.id, status=typed)
        case "condition":
            return t.RemoveCondition(character=sheet.id, condition=typed)
        case "modifier":
            return t.RemoveModifier(character=sheet.id, modifier=typed)
    hint = suggest(typed, (name for names in held.values() for name in names))
    raise Refusal(t.Code.UNKNOWN_STATUS, f"{sheet.name} has nothing called “{typed}”.{hint}")


def _grant(phrase: Phrase) -> Command:
    counts = {"no": 0, "a": 1, "an": 1, "one": 1, "two": 2, "+1d6": 1, "+2d6": 2}
    nouns = ("die", "dice", "extra", "extra die", "extra dice")
    sheet = subject(phrase, [*counts, *nouns])
    word = phrase.one_of(counts)
    count = counts[word] if word else phrase.number()
    phrase.take(*nouns)
    return t.GrantDice(character=sheet.id, count=1 if count is None else count)


def _rename(phrase: Phrase) -> Command:
    if command := read_renaming(phrase, listed_names(phrase.scene.settings)):
        return command
    sheet = subject(phrase, ["to"])
    if not phrase.take("to"):
        phrase.refuse("Put “to” before the new name.")
    return t.EditCharacter(character=sheet.id, name=phrase.need_rest("Say the new name."))


def _learn(phrase: Phrase) -> Command:
    sheet: t.Sheet = subject(phrase)
    skills = phrase.need_rest("Say which skill.").split(",")
    return t.EditCharacter(character=sheet.id, proficiencies=(*sheet.proficiencies, *skills))


def _set(phrase: Phrase) -> Command:
    if parts.names_a_gauge(phrase):
        return parts.read_set(phrase)
    settings, others = phrase.scene.settings, (*POOLS, *_STORY, "archetype")
    stats, fields = stat_spellings(settings.stats), spellings(settings.words, *others)
    sheet = subject(phrase, [*stats, *fields])
    said = phrase.one_of([*stats, *fields]) or refuse_unknown(
        phrase, [*sheet.stats, *(keyword(settings, each) for each in others), *parts.names(phrase)]
    )
    field = fields.get(said, said)
    phrase.take("to", "=")
    change: dict[str, Any]
    if field in stats:
        change = {"stats": {stats[field]: _value(phrase)}}
    elif field in POOLS:
        change = {field: _value(phrase)}
    else:
        text = phrase.need_rest("Say the new value, or “none”.")
        change = {field: "" if fold(text) == "none" else text}
    command = t.EditCharacter if field in _STORY else t.CorrectCharacter
    return command(character=sheet.id, **change)


def _stat(phrase: Phrase) -> str:
    settings = phrase.scene.settings
    stats = stat_spellings(settings.stats)
    if spelling := phrase.one_of(stats):
        return stats[spelling]
    typed = phrase.need(free_words(phrase, stats), f"Say every stat: {listed(settings.stats)}.")
    return stat_named(typed, settings)


def _value(phrase: Phrase) -> int:
    value = phrase.number()
    return phrase.refuse("Give a number, such as +1.") if value is None else value


def keywords(settings: t.Settings) -> tuple[str, ...]:
    return (*KEYWORDS, *stat_spellings(settings.stats), "backstory", "traits", "by", "and")


VERBS = (
    Verb(("check",), "check physique focused +1 for attack", read_check, labelled=True),
    Verb(("odds",), "odds physique", lambda p: t.AskOdds(checks=(read_check(p),))),
    Verb(("decline",), "decline", lambda p: t.DeclineCheck(character=p.lone_actor())),
    Verb(("create",), "create Mara: psyche shivers motorics intellect physique", _create),
    *gm_verbs(Verb(("rename",), "rename stat shivers to weird", _rename)),
    Verb(("rename",), "rename Mara to Mara Voss", _rename),
    Verb(("learn",), "learn lockpicking", _learn),
    *parts.verbs(t.EditCharacter, "backstory"),
    Verb(
        ("use",), "use flashback", parts.read_use, for_players=lambda rules: bool(rules.abilities)
    ),
    Verb(
        ("rest",),
        "rest",
        lambda p: t.Rest(character=p.lone_actor()),
        for_players=rests,
        term="rest",
        own_usage="{rest}",
    ),
    *gm_verbs(
        Verb(
            ("request",),
            "request Mara motorics -1: the ledge crumbles",
            read_request,
            labelled=True,
            prose=True,
        ),
        Verb(("cancel",), "cancel Mara", lambda p: t.CancelCheck(character=p.lone_actor())),
        Verb(("grant",), "grant Mara 2 dice", _grant),
        Verb(("forward",), "forward Mara +1 when attack: the guard is prone", _forward),
        Verb(("ongoing",), "ongoing Mara -1 drunk", _ongoing),
        Verb(("harm", "hurt", "damage"), "harm Mara body 2", _harm, own_usage="harm Mara {body} 2"),
        Verb(
            ("heal",),
            "heal Mara mind 1",
            lambda p: t.Heal(**_health(p)),
            own_usage="heal Mara {mind} 1",
        ),
        Verb(
            ("acknowledge", "ack"),
            "acknowledge Mara body",
            _acknowledge,
            own_usage="acknowledge Mara {body}",
        ),
        Verb(
            ("condition",),
            "condition Mara Heavy coat: body +1",
            _condition,
            own_usage="condition Mara Heavy coat: {body} +1",
        ),
        Verb(("clear", "end"), "clear Mara drunk", _clear),
        Verb(("set",), "set Mara physique +2", _set),
    ),
)
