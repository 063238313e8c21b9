"""The patches from one moment's views to the next's. Only what has changed is looked at."""

from operator import attrgetter
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import astuple

from tablewire.table.history.records import Audience
from tablewire.table.state import AnyTable
from tablewire_schemas.values import Json

from .merge_patch import difference
from .prompts import approvals
from .state import (
    feature_fields,
    rule_fields,
    scene_fields,
    sheet_views,
    table_fields,
)

_administered = attrgetter("name", "members", "hosting", "invite", "keyring", "features")


class SceneChange(Struct, frozen=True):
    """Two scenes, with the fields and the characters that differ as JSON would hold them."""

    old: Any
    new: Any
    before: Json
    after: Json


def scene_change(old: Any, new: Any) -> SceneChange:
    before, after = {}, {}
    for name, was, now in zip(new.__struct_fields__, astuple(old), astuple(new)):  # noqa: B905
        if was is not now:
            before[name], after[name] = was, now
    was, now = old.characters, new.characters
    if was is not now:
        before["characters"] = {id: sheet for id, sheet in was.items() if now.get(id) is not sheet}
        after["characters"] = {id: sheet for id, sheet in now.items() if was.get(id) is not sheet}
    return SceneChange(old, new, *to_builtins((before, after)))


def patches(
    old: AnyTable, new: AnyTable, change: SceneChange | None, prompts: tuple[Json, Json]
) -> tuple[Json, ...]:
    """For each audience, as a `Record` holds them. `prompts` are the patches from `revise`."""
    for_gm, public = _scene_patches(old, new, change) if change else ({}, {})
    for_members = dict(public)
    if prompts[Audience.GM]:
        for_gm["prompts"] = prompts[Audience.GM]
    if prompts[Audience.MEMBERS]:
        for_members["prompts"] = prompts[Audience.MEMBERS]
    if _administered(old) != _administered(new):
        for audience, patch in zip(Audience, (for_gm, for_members, public), strict=True):
            patch |= difference(table_fields(old, audience), table_fields(new, audience))
            if old.features is not new.features:
                patch |= difference(feature_fields(old, audience), feature_fields(new, audience))
        if waiting := difference(approvals(old), approvals(new)):
            for_gm["prompts"] = for_gm.get("prompts", {}) | waiting
    if old.public_chain is not new.public_chain:
        for_gm["commit"] = for_members["commit"] = public["commit"] = new.public_chain.commit
    if old.hidden_chain is not new.hidden_chain:
        for_gm["hidden_commit"] = new.hidden_chain.commit
    if for_members != public:
        return for_gm, for_members, public
    return (public,) if for_gm == public else (for_gm, public)


def _scene_patches(old: AnyTable, new: AnyTable, change: SceneChange) -> tuple[Json, Json]:
    """The GM's, and everyone else's."""
    before, after = change.before, change.after
    shared: Json = {}
    if after.keys() != {"characters"}:
        shared = difference(scene_fields(old), scene_fields(new))
    if "settings" in after:
        shared |= difference(rule_fields(old), rule_fields(new))
    if "settings" in after or old.ownership is not new.ownership:
        before, after = to_builtins((old.scene.characters, new.scene.characters))
    else:
        before, after = before.get("characters", {}), after.get("characters", {})

    was, was_public = sheet_views(old, before)
    now, now_public = sheet_views(new, after)
    for_gm = public = difference(was, now)
    if was_public is not was or now_public is not now:
        public = difference(was_public, now_public)
    return (
        {**shared, "characters": for_gm} if for_gm else dict(shared),
        {**shared, "characters": public} if public else shared,
    )
