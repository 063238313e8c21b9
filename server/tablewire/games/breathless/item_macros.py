"""Macro lines about the backpack."""

from msgspec.structs import replace

from tablewire.games.renaming import read_renaming
from tablewire.text.actors import read_value_and_name
from tablewire.text.names import fold, spells
from tablewire.text.phrase import Phrase
from tablewire_schemas import breathless as b
from tablewire_schemas.commands import Command

from .lookup import names_of
from .names import names

_MEDKIT = ("a med kit", "the med kit", "med kit", "a medkit", "the medkit", "medkit", "med-kit")


def read_take(phrase: Phrase) -> Command:
    # “Bandage scissors” is an item, at a table whose word is “bandage”.
    if phrase.take(*_MEDKIT) or _is_medkit(phrase, phrase.ahead().until("drop", "dropping")):
        phrase.take(*_own_medkit(phrase))
        return b.TakeLoot(character=phrase.speaker, medkit=True)
    name = phrase.need(phrase.until("drop", "dropping"), "Say what the item is.")
    return b.TakeLoot(character=phrase.speaker, name=name, drop=phrase.rest() or None)


def read_give(phrase: Phrase) -> Command:
    medkit = phrase.take(*_MEDKIT)
    if not medkit and (own := _own_medkit(phrase)) and not next_item(phrase.ahead()):
        medkit = phrase.take(*own)
    item = (
        None
        if medkit
        else next_item(phrase) or phrase.need(phrase.until("to"), "Say what to give.")
    )
    phrase.take("to")
    target = phrase.need_rest("Say who gets it.")
    return b.GiveItem(character=phrase.speaker, target=target, item=item, medkit=medkit)


def read_rename(phrase: Phrase) -> Command:
    items = (item.name for sheet in phrase.cast for item in sheet.items.values())
    if command := read_renaming(phrase, names(phrase.scene.settings, phrase.cast), items):
        return command
    # The “to” is matched with the name, so that an item called Mara doll is not taken for Mara.
    cast = phrase.names
    if character := phrase.choose({name: f"{name} to" for name in (*cast, *cast.values())}):
        return b.EditCharacter(character=character, name=phrase.need_rest("Say the new name."))
    sheet = phrase.cast.own(phrase.speaker)
    item = phrase.choose({id: f"{item.name} to" for id, item in sheet.items.items()})
    item = item or phrase.need(phrase.until("to"), "Say what to rename.")
    name = phrase.need_rest("Say “to” and the new name.")
    return b.RenameItem(character=sheet.id, item=item, name=name)


def read_grant(phrase: Phrase) -> Command:
    sheet, die, name = read_value_and_name(phrase, Phrase.die)
    if die is None and (fold(name) in _MEDKIT or _is_medkit(phrase, name)):
        return b.CorrectCharacter(character=sheet.id, medkits=sheet.medkits + 1)
    command = b.AddItem(character=sheet.id, name=phrase.need(name, "Say which item."))
    return command if die is None else replace(command, die=die)


def read_restore(phrase: Phrase) -> Command:
    sheet, die, item = read_value_and_name(phrase, Phrase.die)
    command = b.RestoreItem(character=sheet.id, item=phrase.need(item, "Say which item."))
    return command if die is None else replace(command, die=die)


def read_medkit(phrase: Phrase) -> Command:
    phrase.take("on")
    target = phrase.rest() or None
    # For the GM, or a player of several, the character named uses their own kit.
    medic = phrase.speaker or (None if len(phrase.cast.owned()) == 1 else target)
    return b.UseMedkit(character=medic, target=target)


def next_item(phrase: Phrase, sheet: b.Sheet | None = None) -> str | None:
    items = (sheet or phrase.cast.own(phrase.speaker)).items
    return phrase.choose(names_of(items))


def _own_medkit(phrase: Phrase) -> list[str]:
    word = phrase.scene.settings.words.medkit
    return [f"{lead}{word}" for lead in ("", "a ", "an ", "the ")] if word else []


def _is_medkit(phrase: Phrase, typed: str) -> bool:
    return bool(spells(typed, {spelling: spelling for spelling in _own_medkit(phrase)}))
