"""The connections to one table on this process, grouped so that each frame is encoded once."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from tablewire.table.access.keyring import Keyring
from tablewire.table.history.records import Audience, Record
from tablewire.table.state import AnyTable
from tablewire.table.views.visibility import events_for
from tablewire_schemas.errors import Close, Refusal
from tablewire_schemas.frames import Events, Frame, Presence, SeatChanged, You

from .sender import Codec, Sender

_FEW = 8


class Listeners:
    def __init__(self) -> None:
        # Each in order of arrival, which is nearly that of memory, so a crowd is quicker to walk.
        self._groups: dict[tuple[You, Codec], dict[Sender, None]] = {}
        self.by_token: Counter[str] = Counter()

    def __bool__(self) -> bool:
        return bool(self._groups)

    def __len__(self) -> int:
        return sum(map(len, self._groups.values()))

    def __iter__(self) -> Iterator[Sender]:
        return (sender for senders in self._groups.values() for sender in senders)

    def add(self, viewer: You, sender: Sender) -> None:
        self._groups.setdefault((viewer, sender.codec), {})[sender] = None
        self.by_token[sender.token] += 1

    def remove(self, viewer: You, sender: Sender) -> None:
        group = self._groups[viewer, sender.codec]
        del group[sender]
        self.by_token[sender.token] -= 1
        if not self.by_token[sender.token]:
            del self.by_token[sender.token]
        if not group:
            del self._groups[viewer, sender.codec]

    def count(self, member: str | None) -> int:
        """A seat's connections, or with None the spectators'."""
        return sum(len(group) for (you, _), group in self._groups.items() if you.member == member)

    def presence(self) -> Presence:
        members = {you.member for you, _ in self._groups if you.member}
        return Presence(members=tuple(sorted(members)), spectators=self.count(None))

    def announce(self, table: AnyTable, records: Sequence[Record]) -> None:
        """Send stored events, as one frame for each connection."""
        singled_out = {record.also_visible_to for record in records}
        alike = all(r.audience is Audience.EVERYONE and len(r.patches) == 1 for r in records)
        # Writes are cheaper back to back with other tables'. But a table is charged only for the
        # work done now, and a crowd is most of its work.
        write = Sender.write if len(self) <= _FEW else Sender.flush
        frames: dict[Hashable, bytes] = {}
        for (viewer, codec), senders in self._groups.items():
            view = None if alike else viewer if viewer.member in singled_out else viewer.role
            data = frames.get((view, codec))
            if data is None:
                data = codec(Events(events=events_for(table, viewer, records)))
                frames[view, codec] = data
            for sender in senders:
                write(sender, data)

    def broadcast(self, frame: Frame, *, members_only: bool = False) -> None:
        for (viewer, codec), senders in self._groups.items():
            if viewer.member or not members_only:
                data = codec(frame)
                for sender in senders:
                    sender.write(data)

    def announce_seats(self, old: AnyTable, new: AnyTable) -> None:
        """Tell each seat whose saved macros differ."""
        for (viewer, codec), senders in self._groups.items():
            member = viewer.member
            if member and old.saved_macros.get(member) != new.saved_macros.get(member):
                for sender in senders:
                    sender.write(codec(SeatChanged()))

    def disconnect_revoked(self, keyring: Keyring) -> None:
        for sender in self:
            try:
                keyring.key(sender.token)
            except Refusal as refusal:
                sender.end(Close.UNAUTHORIZED, refusal)

    def disconnect(self, close: Close, refusal: Refusal | None = None) -> None:
        for sender in self:
            sender.end(close, refusal)
