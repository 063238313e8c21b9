"""The questions and buttons that clients show, so that they need no rules of their own."""

from collections.abc import Iterator

from tablewire.games.cast import Cast
from tablewire.games.interface import Question, choice
from tablewire.games.parts import display
from tablewire.games.words import keyword, labels, say
from tablewire.text.names import sentences, titled
from tablewire_schemas import breathless as b
from tablewire_schemas.state import Prompt, Shortcut

from .effort import Effort, efforts, shared_dice
from .helping import helpers
from .lookup import a_medkit
from .loot import find_in_words

_FATES: dict[b.Status, str] = {"active": "Still standing", "taken_out": "Taken out", "dead": "Dead"}


def prompts(scene: b.Scene, cast: Cast[b.Sheet]) -> Iterator[Question]:
    settings, sheets = scene.settings, list(cast)
    at_risk = {sheet.id: sheet for sheet in sheets if sheet.request}
    # One chance to help each, however many checks are waiting: the first that is as secret.
    first = {cast.secret(ally): ally for ally in reversed(at_risk.values())} if at_risk else {}
    helped = {sheet.helping.target for sheet in sheets if sheet.helping} if at_risk else set()
    shared = shared_dice(scene) if at_risk else ()
    for sheet in sheets:
        id, ownership = sheet.id, cast.ownership[sheet.id]
        if sheet.request:
            about = settings, sheet, sheet.request, () if ownership.gm_only else shared
            news = tuple(map(_good_news, helpers(scene, cast, sheet))) if id in helped else ()
            yield Question(f"risk:{id}", _risk, about, news)
        if settings.kits and not sheet.kit and ownership.owner:
            yield Question(f"kit:{id}", _kit, (settings, sheet))
        if at_risk and sheet.status == "active" and ownership.owner:
            if sheet.helping:
                ally = at_risk.get(sheet.helping.target)
                if ally and _shares_danger(cast, sheet, ally):
                    asked = settings, sheet, ally, ally.request
                    yield Question(f"helping:{id}:{ally.id}", _helping, asked)
            elif not sheet.request and (ally := first.get(ownership.gm_only)):
                yield Question(f"help:{id}:{ally.id}", _help, (settings, sheet, ally, ally.request))
        if sheet.find:
            yield Question(f"find:{id}", _find, (settings, sheet, sheet.find))
        if sheet.in_peril:
            yield Question(f"peril:{id}", _peril, (settings, sheet))
    if scene.complications:
        yield Question("complication", _complication, (settings, scene.complications))


def _shares_danger(cast: Cast[b.Sheet], helper: b.Sheet, ally: b.Sheet) -> bool:
    dangerous = bool(ally.request and ally.request.dangerous)
    return dangerous and cast.secret(helper) == cast.secret(ally)


def _good_news(help: Effort) -> str:
    return f"{help.sheet.name} is helping with {help}."


def shortcuts(settings: b.Settings) -> Iterator[Shortcut]:
    label = labels(settings)
    for skill in settings.skills:
        yield Shortcut(label=titled(skill), text=f"check {skill}")
    if settings.stunt_die:
        yield Shortcut(label=label["stunt"], text=keyword(settings, "stunt", "check stunt"))
    if settings.loot_die:
        yield Shortcut(label=label["loot"], text=keyword(settings, "loot"))
    yield Shortcut(label=label["rest"], text=keyword(settings, "rest", "breathe"))
    for die in settings.shared_dice:
        yield Shortcut(label=titled(die.name), text=f"check {die.name}")
    yield from display.shortcuts(settings)


def _kit(settings: b.Settings, sheet: b.Sheet) -> Prompt:
    choices = tuple(
        choice(f"{kit.name}: {kit.skill} d{kit.die}", b.ChooseKit(character=sheet.id, kit=kit.name))
        for kit in settings.kits
    )
    text = f"Choose a kit for {sheet.name}."
    return Prompt(kind="kit", to="player", character=sheet.id, text=text, choices=choices)


def _risk(
    settings: b.Settings, sheet: b.Sheet, request: b.Request, dice: tuple[tuple[str, int], ...]
) -> Prompt:
    suggested_first = sorted(
        efforts(settings, sheet),
        key=lambda part: not (part.skill and part.skill == request.skill),
    )
    rolls = (
        choice(
            str(part),
            b.Check(character=sheet.id, skill=part.skill, item=part.item, stunt=part.stunt),
            suggested=bool(part.skill and part.skill == request.skill),
        )
        for part in suggested_first
    )
    shared = (
        choice(str(Effort(sheet, name, sides)), b.Check(character=sheet.id, shared_die=name))
        for name, sides in dice
    )
    choices = (*rolls, *shared, choice("Back away", b.DeclineCheck(character=sheet.id)))
    text = _facing(settings, sheet, request, sheet)
    return Prompt(kind="risk", to="player", character=sheet.id, text=text, choices=choices)


def _help(settings: b.Settings, sheet: b.Sheet, ally: b.Sheet, request: b.Request) -> Prompt:
    choices = tuple(
        choice(
            str(part),
            b.Help(
                character=sheet.id,
                target=ally.id,
                skill=part.skill,
                item=part.item,
                stunt=part.stunt,
            ),
        )
        for part in efforts(settings, sheet)
    )
    text = f"{sheet.name} can help, and share the risk. {_facing(settings, ally, request, sheet)}"
    return Prompt(kind="help", to="player", character=sheet.id, text=text, choices=choices)


def _helping(settings: b.Settings, sheet: b.Sheet, ally: b.Sheet, request: b.Request) -> Prompt:
    choices = (choice("Withdraw help", b.WithdrawHelp(character=sheet.id)),)
    text = (
        f"{sheet.name} is helping, and shares the danger. {_facing(settings, ally, request, sheet)}"
    )
    return Prompt(kind="helping", to="player", character=sheet.id, text=text, choices=choices)


def _find(settings: b.Settings, sheet: b.Sheet, find: b.Find) -> Prompt:
    choices = []
    if find.die and len(sheet.items) < settings.backpack_size:
        choices.append(choice("Take the item", b.TakeLoot(character=sheet.id), ask="name"))
    elif find.die:
        choices += [
            choice(
                f"Swap for {item.name} d{item.die}",
                b.TakeLoot(character=sheet.id, drop=id),
                ask="name",
            )
            for id, item in sheet.items.items()
        ]
    if find.medkit and sheet.medkits < settings.medkits_max:
        take = b.TakeLoot(character=sheet.id, medkit=True)
        choices.append(choice(f"Take {a_medkit(settings)}", take))
    choices.append(choice("Leave it", b.LeaveLoot(character=sheet.id)))
    text = f"{sheet.name} found {find_in_words(settings, find)}."
    return Prompt(kind="find", to="player", character=sheet.id, text=text, choices=tuple(choices))


def _peril(settings: b.Settings, sheet: b.Sheet) -> Prompt:
    choices = tuple(
        choice(label, b.ResolvePeril(character=sheet.id, fate=fate))
        for fate, label in _FATES.items()
    )
    text = say(
        settings,
        "{name} failed a dangerous check while vulnerable. What becomes of them?",
        "{name} failed a dangerous check with the status {Vulnerable}. What becomes of them?",
        name=sheet.name,
    )
    return Prompt(kind="peril", to="gm", character=sheet.id, text=text, choices=choices)


def _complication(settings: b.Settings, owed: int) -> Prompt:
    choices = (
        choice("Describe it", b.Complicate(), ask="text"),
        choice("Already told", b.Complicate()),
    )
    if owed == 1:
        text = say(
            settings,
            "Someone caught their breath. Introduce a complication.",
            "Someone used {Rest}. Introduce the next {Complication}.",
        )
    else:
        text = say(
            settings,
            "The party has caught its breath {owed} times. One complication settles them all.",
            "The party has used {Rest} {owed} times. The next {Complication} settles them all.",
            owed=owed,
        )
    return Prompt(kind="complication", to="gm", text=text, choices=choices)


def _facing(settings: b.Settings, sheet: b.Sheet, request: b.Request, reader: b.Sheet) -> str:
    if not request.dangerous:
        return f"{sheet.name} faces a risk: {request.risk}"
    text = f"{sheet.name} faces a dangerous risk: {request.risk}"
    if reader.vulnerable:
        warning = say(
            settings,
            "{name} is vulnerable, so a failure puts them in peril.",
            "{name} has the status {Vulnerable}, so a failure puts them in peril.",
            name=reader.name,
        )
        return sentences(text, warning)
    return text
