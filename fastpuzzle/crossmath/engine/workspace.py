"""The memory that a kernel works in."""

import threading
from typing import Any

import numpy as np

from fastpuzzle._native.records import Record
from fastpuzzle._run.memory import claim
from fastpuzzle.crossmath.engine.packing import MOST_BYTES_A_CELL

SMALL_ROOM = 4_168  # not a power of two, so that the arrays fall in different sets of the cache
REPORTS = 512
SPARE_BYTES = 1 << 18


class Workspace(threading.local):
    """`parts` arrays of `room` integers, and a cursor, reports and packed puzzles for one call.

    Each thread has its own, and keeps it: making one takes longer than solving a puzzle. The
    arrays are memoryviews, which a kernel takes sooner.
    """

    def __init__(self, parts: int, cursor: Any, report: type[Record], room: int = SMALL_ROOM):
        claim(8 * parts * room)
        self._kind, self.room, self.cursor = (parts, cursor, report), room, cursor()
        self._cursor_bytes, self._zeros = memoryview(self.cursor).cast("B"), bytes(self.cursor)
        self.memory: Any = np.empty(parts * room, np.int64).data
        self.out: Any = np.empty(MOST_BYTES_A_CELL * room + SPARE_BYTES, np.uint8).data
        self.keys: Any = np.empty(len(self.out), np.uint8).data
        self.reports = report.array(REPORTS)
        self.report_view: Any = self.reports.data
        self.first_report: Any = report.at(self.reports, 0)

    def fresh(self, room: int = SMALL_ROOM) -> "Workspace":
        """This one with its cursor at the start, or a larger one that is not kept."""
        if room > self.room:
            return Workspace(*self._kind, room)
        self._cursor_bytes[:] = self._zeros
        return self
