"""The memory that a kernel works in."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from fastpuzzle._native.records import Record
from fastpuzzle._run.memory import claim
from fastpuzzle.crossmath.engine.packing import MOST_BYTES_A_CELL

SMALL_ROOM = 4_168  # not a power of two, so that the arrays fall in different sets of the cache
REPORTS = 512
SPARE_BYTES = 1 << 18


class Workspace:
    """`parts` arrays of `room` integers, and a cursor, reports and packed puzzles for one call.

    The arrays are kept as memoryviews, which a kernel takes sooner.
    """

    def __init__(self, parts: int, cursor: Any, report: type[Record], room: int) -> None:
        claim(8 * parts * room)
        self.room, self.cursor, self.reports = room, cursor(), report.array(REPORTS)
        self.memory: Any = np.empty(parts * room, np.int64).data
        self.out: Any = np.empty(MOST_BYTES_A_CELL * room + SPARE_BYTES, np.uint8).data
        self.keys: Any = np.empty(len(self.out), np.uint8).data
        self.report_view: Any = self.reports.data
        self.first_report: Any = report.at(self.reports, 0)


def workspaces(parts: int, cursor: Any, report: type[Record]) -> Callable[..., Workspace]:
    """A function from the room to a workspace with a zeroed cursor.

    Each thread keeps its small one, which costs more to make than a puzzle does to solve.
    """
    kept, zeros = threading.local(), bytes(cursor.dtype.itemsize)

    def workspace(room: int = SMALL_ROOM) -> Workspace:
        if room > SMALL_ROOM:
            return Workspace(parts, cursor, report, room)
        try:
            kept.cursor[:] = zeros
        except AttributeError:
            kept.space = Workspace(parts, cursor, report, SMALL_ROOM)
            kept.cursor = memoryview(kept.space.cursor).cast("B")
        return kept.space

    return workspace
