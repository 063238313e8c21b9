"""The three views of a table's state, part by part."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from tablewire.games.cast import Ownership
from tablewire.games.interface import Game
from tablewire.games.parts.display import drawn
from tablewire.games.words import labels
from tablewire.table.features import FEATURES
from tablewire.table.history.records import Audience
from tablewire.table.state import AnyTable
from tablewire_schemas.values import Json

from .prompts import prompt_views


def view(table: AnyTable, audience: Audience) -> Json:
    for_gm, public = sheet_views(table, to_builtins(table.scene.characters))
    state = {
        "table": table.id,
        "system": table.system,
        **table_fields(table, audience),
        **feature_fields(table, audience),
        **_commitments(table, audience),
        **rule_fields(table),
        **scene_fields(table),
        "characters": for_gm if audience is Audience.GM else public,
    }
    if audience is not Audience.EVERYONE:
        state["prompts"] = prompt_views(table)[audience]
    return state


def never_rewound(table: AnyTable, audience: Audience) -> Json:
    """The part of a view that no rewind changes, besides the dice's commitments."""
    fields = {
        "table": table.id,
        "system": table.system,
        "frozen": None,
        **table_fields(table, audience),
    }
    for feature in FEATURES.values():
        if not feature.rewinds:
            fields |= feature.fields_for(table.features, audience)
    return fields


def table_fields(table: AnyTable, audience: Audience) -> Json:
    invite = {"invite": table.invite} if audience is Audience.GM else {}
    frozen = {"frozen": table.hosting.frozen} if table.hosting.frozen else {}
    return {"name": table.name, "members": to_builtins(table.members), **invite, **frozen}


def feature_fields(table: AnyTable, audience: Audience) -> Json:
    fields: Json = {}
    for feature in FEATURES.values():
        fields |= feature.fields_for(table.features, audience)
    return fields


def rule_fields(table: AnyTable) -> Json:
    """What follows from the house rules alone."""
    settings = table.scene.settings
    fields = {"settings": settings, "shortcuts": tuple(table.game.shortcuts(settings))}
    if words := labels(settings):
        fields["words"] = words
    return to_builtins(fields)  # type: ignore[no-any-return]


def scene_fields(table: AnyTable) -> Json:
    scene = table.scene
    fields = asdict(scene)
    del fields["characters"], fields["settings"]
    if table.game.has_parts:
        fields["group"] = drawn(scene.settings, scene, shared=True) or None
    return {name: to_builtins(value) for name, value in fields.items() if value is not None}


def sheet_views(table: AnyTable, stored: Json) -> tuple[Json, Json]:
    """Some sheets, given by id as they are stored, as the GM sees them and as everyone else does.

    The two are one and the same object unless there is a secret.
    """
    game, scene, ownership = table.game, table.scene, table.ownership
    for_gm: Json = {}
    secrets: Json = {}
    for id, fields in stored.items():
        sheet = scene.characters[id]
        for_gm[id] = fields | _derived(game, scene.settings, sheet, ownership[id])
        if ownership[id].gm_only:
            secrets[id] = None
        elif (shown := game.conceal(sheet, ownership)) is not sheet:
            secrets[id] = to_builtins(shown) | _derived(game, scene.settings, shown, ownership[id])
    if not secrets:
        return for_gm, for_gm
    return for_gm, {id: fields for id, fields in (for_gm | secrets).items() if fields}


def _derived(game: Game[Any, Any], settings: Any, sheet: Any, ownership: Ownership) -> Json:
    """What a view adds to a stored sheet."""
    parts = drawn(settings, sheet, shared=False) if game.has_parts else {}
    parts["tracks"] = [*game.tracks(settings, sheet), *parts.get("tracks", ())]
    owned, parts = to_builtins((ownership, parts))
    return {**owned, **parts}


def _commitments(table: AnyTable, audience: Audience) -> Json:
    hidden = {"hidden_commit": table.hidden_chain.commit} if audience is Audience.GM else {}
    return {"commit": table.public_chain.commit, **hidden}
