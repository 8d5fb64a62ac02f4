"""The memory that a kernel works in."""

import threading
from collections.abc import Iterator
from typing import Any

import numpy as np

from fastpuzzle.crossmath.engine.writing import CELL_BYTES

SMALL_ROOM = 4_168  # not a power of two, so that the arrays fall in different sets of the cache
REPORT_NUMBERS = 1536
SPARE_BYTES = 1 << 17


class Workspace:
    """`parts` arrays of `room` integers, and space for the reports and the text of one call."""

    def __init__(self, parts: int, room: int) -> None:
        self.room = room
        self.memory: Any = np.empty(parts * room, np.int64).data
        self.reports: Any = np.empty(REPORT_NUMBERS, np.int64).data
        self.out: Any = np.empty(CELL_BYTES * room + SPARE_BYTES, np.uint8).data

    def results(self, count: int, size: int) -> tuple[Iterator[tuple[int, ...]], str]:
        """The reports of a call, each ending with the length of the text so far; and the text."""
        numbers = self.reports[: count * size].tolist()
        written = str(self.out[: numbers[-1] if count else 0], "ascii")
        return zip(*[iter(numbers)] * size), written


class _Kept(threading.local):
    def __init__(self) -> None:
        self.by_parts: dict[int, Workspace] = {}


_kept = _Kept()


def workspace(parts: int, room: int = SMALL_ROOM) -> Workspace:
    """Each thread keeps its small one, which costs more to make than a puzzle does to solve."""
    if room > SMALL_ROOM:
        return Workspace(parts, room)
    if parts not in _kept.by_parts:
        _kept.by_parts[parts] = Workspace(parts, SMALL_ROOM)
    return _kept.by_parts[parts]
