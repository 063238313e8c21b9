"""A change in the making. It is thrown away if the rules refuse, or the write fails."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tablewire_schemas.events import Event
from tablewire_schemas.values import Json

from .context import Context
from .features import FEATURES
from .history.records import Audience, Record, Span, UndoPatch
from .state import AnyTable
from .views.merge_patch import difference
from .views.patches import SceneChange, patches, scene_change
from .views.prompts import NO_PROMPTS, Prompts, revise
from .views.redaction import PatchedFields, resetting_patch

TAG_LENGTH = 6
_NO_PATCHES: tuple[Json, Json] = {}, {}


class Draft:
    """The table as it would be, and the records of how it got there."""

    __slots__ = ("_change", "_start", "by", "context", "prompts", "records", "table")

    def __init__(self, table: AnyTable, context: Context, prompts: Prompts = NO_PROMPTS) -> None:
        self._start = self.table = table
        self.context = context
        self.prompts = prompts
        """The latest that were worded, at this table. Pass them on to its next draft."""
        self.records: list[Record] = []
        self.by: str | None = None
        self._change: SceneChange | None = None

    def new_id(self, initial: str = "x") -> str:
        return initial + self.context.random_id(8)

    def amend(self, **changes: Any) -> None:
        """Change what no view shows."""
        self.table = replace(self.table, **changes)

    def emit(
        self,
        event: Event,
        audience: Audience = Audience.EVERYONE,
        *,
        also_visible_to: str | None = None,
        move: bool = False,
        **changes: Any,
    ) -> None:
        """Change the table, and record it as an event."""
        old = self.table
        if changes.get("scene") == old.scene:
            # Whatever is kept beside the scene knows it by its identity.
            del changes["scene"]
        new = replace(old, seq=old.seq + 1, tag=self.context.random_id(TAG_LENGTH), **changes)
        change, prompts = None, _NO_PATCHES
        if old.ownership is not new.ownership or old.scene is not new.scene:
            change = self._change = scene_change(old.scene, new.scene)
            before = self.prompts.at(old)
            self.prompts = before.at(new)
            new, prompts = revise(old, new, before, self.prompts)
        stamped = {"seq": new.seq, "tag": new.tag, "at": self.context.at, **to_builtins(event)}
        if self.by is not None:
            stamped["by"] = self.by
        if audience is not Audience.EVERYONE:
            stamped["private"] = True
        changed, first = patches(old, new, change, prompts), self._start.seq + 1
        self.records.append(Record(stamped, changed, audience, also_visible_to, first, move))
        self.table = new

    def resend_scene(self, patched: PatchedFields) -> None:
        """Have the latest event set the whole scene, for viewers who got its past redacted."""
        latest = self.records[-1]
        patched.add(latest)
        patches = (latest.patch_for(a) | resetting_patch(self.table, a, patched) for a in Audience)
        self.records[-1] = replace(latest, patches=tuple(patches))

    def add_notice(self, notice: str | None) -> None:
        """Keep a sentence for the command's sender with the latest event."""
        if notice:
            self.records[-1] = replace(self.records[-1], notice=notice)

    def add_undo_patch(self, last_move: Span | None) -> None:
        """End a command that a rewind must be able to cross."""
        start = self._start
        undo_patch = UndoPatch(
            self._scene_undone(), start.last_move, _features_patch(self.table, start)
        )
        latest = self.records[-1] = replace(self.records[-1], undo_patch=undo_patch)
        self.amend(last_move=last_move, last_change=self.table.seq, last_played=latest.event["at"])

    def _scene_undone(self) -> Json:
        old, new, change = self._start.scene, self.table.scene, self._change
        if change is None:
            return {}
        if change.old is not old or change.new is not new:
            change = scene_change(old, new)
        return difference(change.after, change.before)


def _features_patch(old: AnyTable, new: AnyTable) -> Json | None:
    if old.features is new.features:
        return None
    return difference(rewinding_states(old), rewinding_states(new)) or None


def rewinding_states(table: AnyTable) -> Json:
    states = {f.name: f.state_in(table.features) for f in FEATURES.values() if f.rewinds}
    return {name: to_builtins(state) for name, state in states.items() if state is not None}
