"""The characters at a table, as one member may see them and act for them."""

from collections.abc import Iterator, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from tablewire.text.names import listed, matches, resolve, suggest
from tablewire_schemas.errors import Code, Refusal
from tablewire_schemas.state import Character
from tablewire_schemas.values import GM

SheetT = TypeVar("SheetT", bound=Character)


class Ownership(Struct, frozen=True, omit_defaults=True):
    """A character's owner, audience and colour. They are kept apart so no rewind changes them."""

    owner: str | None = None
    gm_only: bool = False
    color: str | None = None


class Cast(Struct, Generic[SheetT], frozen=True):
    """Every lookup goes through here, so not even a refusal can name a GM-only character."""

    sheets: Mapping[str, SheetT]
    ownership: Mapping[str, Ownership]
    member: str
    first_names: bool = False
    """Whether the start of a name will do, as it does in a macro line."""

    @property
    def gm(self) -> bool:
        return self.member == GM

    def __iter__(self) -> Iterator[SheetT]:
        if self.gm:
            return iter(self.sheets.values())
        return iter([sheet for id, sheet in self.sheets.items() if not self.ownership[id].gm_only])

    def secret(self, sheet: Character) -> bool:
        return self.ownership[sheet.id].gm_only

    def owner(self, sheet: Character) -> str | None:
        return self.ownership[sheet.id].owner

    def names(self) -> dict[str, str]:
        return {sheet.id: sheet.name for sheet in self}

    def find(self, typed: str) -> SheetT:
        """Any character that this member can see."""
        if typed in self.sheets and self._sees(self.ownership[typed]):
            return self.sheets[typed]
        names = self.names()
        match (resolve if self.first_names else matches)(typed, names):
            case [one]:
                return self.sheets[one]
            case []:
                hint = suggest(typed, names.values())
                raise Refusal(Code.UNKNOWN_CHARACTER, f"Nobody here is called “{typed}”.{hint}")
            case several:
                ids = listed(several, "or")
                raise Refusal(Code.WHICH_CHARACTER, f"Several are called “{typed}”. Use {ids}.")

    def own(self, typed: str | None) -> SheetT:
        """A character that this member may act for: the one named, or their only one."""
        if typed is None:
            return self._only()
        sheet = self.find(typed)
        if not self.gm and self.owner(sheet) != self.member:
            raise Refusal(
                Code.NOT_YOURS, f"{sheet.name} is not yours. Ask their player or the GM to act."
            )
        return sheet

    def owned(self) -> list[SheetT]:
        ownership, member = self.ownership, self.member
        return [
            sheet
            for id, sheet in self.sheets.items()
            if ownership[id].owner == member and self._sees(ownership[id])
        ]

    def check_name(self, name: str, renaming: Character | None = None) -> None:
        if any(renaming is None or id != renaming.id for id in matches(name, self.names())):
            raise Refusal(Code.NAME_TAKEN, f"There is already a “{name}”. Choose another name.")

    def _sees(self, ownership: Ownership) -> bool:
        return not ownership.gm_only or self.gm

    def _only(self) -> SheetT:
        owned = self.owned()
        if len(owned) == 1:
            return owned[0]
        if owned:
            advice = f"Say which character: {listed((sheet.name for sheet in owned), 'or')}."
        elif self.gm:
            advice = "Say which character, by adding their name."
        else:
            advice = "You have no character yet. Create one, or ask the GM to give you one."
        raise Refusal(Code.WHICH_CHARACTER, advice)
