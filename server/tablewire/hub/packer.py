"""Packing one table for the store, commit after commit."""

from operator import attrgetter
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from tablewire.table.formats import pack
from tablewire.table.state import AnyTable

_BULKY = ("keyring", "members", "ownership", "features", "scene")
_bulky_parts = attrgetter(*_BULKY)


class Packer:
    """Gives what `pack` gives, but reuses the bytes of the parts that have not changed."""

    __slots__ = ("_packed", "_packed_sheets", "_parts", "_sheets")

    def __init__(self) -> None:
        self._parts: tuple[Any, ...] = (None,) * len(_BULKY)
        self._packed: dict[str, Any] = {}
        self._sheets: dict[str, Any] = {}
        self._packed_sheets: dict[str, Raw] = {}

    def pack(self, table: AnyTable) -> bytes:
        parts = _bulky_parts(table)
        for at, name in enumerate(_BULKY):
            if (part := parts[at]) is not self._parts[at]:
                self._packed[name] = self._scene(part) if name == "scene" else Raw(pack(part))
        self._parts = parts
        return pack(replace(table, **self._packed))

    def _scene(self, scene: Any) -> Any:
        known, packed = self._sheets, self._packed_sheets
        self._packed_sheets = {
            id: packed[id] if known.get(id) is sheet else Raw(pack(sheet))
            for id, sheet in scene.characters.items()
        }
        self._sheets = scene.characters
        return replace(scene, characters=self._packed_sheets)
