"""A sheet as text and the form that makes one, for clients that know no game and show no page."""

from collections.abc import Iterator

from tablewire.games.parts.display import gauge_lines
from tablewire.table.state import AnyTable
from tablewire_schemas.commands import ShowSheet
from tablewire_schemas.frames import Answer, FormField
from tablewire_schemas.state import Character

_NAME = FormField(label="Name", path=("name",), required=True)


def show_sheet(table: AnyTable, member: str, command: ShowSheet) -> Answer:
    game, cast = table.game, table.cast(member)
    found = cast.find(command.character) if command.character else cast.own(None)
    # For the GM too, who may be streaming, and has a prompt for what this conceals.
    sheet = game.conceal(found, table.ownership)
    lines = [sheet.name, *sheet_lines(table, sheet)]
    if game.has_parts:
        shared = gauge_lines(table.scene.settings, table.scene, shared=True)
        lines += (f"The group's {line}" for line in shared)
    return Answer(text="\n".join(lines))


def sheet_lines(table: AnyTable, sheet: Character) -> Iterator[str]:
    for bar in table.game.tracks(table.scene.settings, sheet):
        yield f"{bar.label}: {bar.value} of {bar.max}"
    yield from table.game.sheet_lines(table.scene.settings, sheet)


def character_form(table: AnyTable) -> Answer:
    form = (_NAME, *table.game.form(table.scene.settings))
    return Answer(text="\n".join(field.label for field in form), form=form)
