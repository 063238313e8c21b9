"""A table's waiting jobs. Seats take turns, so a flood from one delays another by one job."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from .jobs import Job


class JobQueue:
    """Each seat's jobs keep their order. A seat whose next job is urgent goes first."""

    __slots__ = ("_lanes", "_size")

    def __init__(self) -> None:
        self._lanes: dict[str, deque[Job]] = {}
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Job]:
        return chain.from_iterable(self._lanes.values())

    @property
    def urgent(self) -> bool:
        return any(lane[0].urgent for lane in self._lanes.values())

    def add(self, job: Job) -> None:
        self._lanes.setdefault(job.member, deque()).append(job)
        self._size += 1

    def next(self, most: int) -> list[Job]:
        """They stay in the queue until they are removed."""
        if len(self._lanes) == 1:
            return list(islice(self, most))
        lanes = sorted(self._lanes.values(), key=lambda lane: not lane[0].urgent)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*lanes))), most))

    def remove(self, job: Job) -> None:
        lane = self._lanes.pop(job.member)
        lane.remove(job)
        self._size -= 1
        if lane:
            self._lanes[job.member] = lane
