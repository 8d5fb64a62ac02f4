"""Drive the lane solver, which is the engine for classic 9×9 grids."""

import threading
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U16
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.sudoku.engine.lanes.search import Job, search
from fastpuzzle.sudoku.engine.lanes.teams import LANES, MEMORY_BYTES, NOBODY

ROUNDS_A_CALL = 20_000
FIRST_TIMED_ROUNDS = 500  # a puzzle's clock starts when a call leaves it unfinished
PROMISING = 6  # a job is quick if the first rounds solve one puzzle in so many
NO_DIGITS = b""
NO_MASKS: Any = memoryview(b"").cast("H")


class _Workbench(threading.local):
    """A thread's scratch, as memoryviews: a kernel takes those faster than arrays."""

    def __init__(self) -> None:
        block = np.empty(MEMORY_BYTES + 64, np.uint8)
        self.memory = block[-block.ctypes.data % 64 :].data
        self.puzzles = np.frombuffer(self.memory, np.int32, LANES)  # the one in each lane
        self.lone = bytearray(81), memoryview(bytearray(8)).cast("q"), self.memory


_workbench = _Workbench()


def count_solutions(
    puzzles: U8 | U16, limit: int, timeout: float | None = None
) -> tuple[U8, I64, np.ndarray]:
    """Each grid's first solution, its count up to `limit`, and whether it ran out of time.

    The grids are uint8 digits from 0 to 9, or uint16 masks of nine bits.
    """
    job, timed_out = _job(puzzles, limit), np.zeros(len(puzzles), bool)
    if search(
        job, _workbench.memory, False, ROUNDS_A_CALL if timeout is None else FIRST_TIMED_ROUNDS
    ):
        _finish(job, timeout, timed_out)
    return job.solutions, job.counts, timed_out


def count_if_quick(puzzles: U8 | U16, limit: int, rounds: int) -> tuple[U8, I64] | None:
    """The first solutions and the counts, unless so many rounds show it to be a long job."""
    job, memory = _job(puzzles, limit), _workbench.memory
    if search(job, memory, False, rounds):
        promising = PROMISING * np.count_nonzero(job.counts) >= len(job.counts)
        if not promising or search(job, memory, True, PROMISING * rounds):
            return None
    return job.solutions, job.counts


def count_one(digits: bytes, limit: int) -> tuple[bytearray, int]:
    """The same for one grid, with the least overhead. The next call reuses the solution."""
    solution, count, memory = _workbench.lone
    job: Any = digits, NO_MASKS, limit, solution, count  # quicker to make than a `Job`
    if search(job, memory, False, ROUNDS_A_CALL):
        _finish(Job(*job), None, np.zeros(1, bool))
    return solution, count[0]


def _job(puzzles: U8 | U16, limit: int) -> Job:
    solutions, counts = np.zeros((len(puzzles), 9, 9), np.uint8), np.zeros(len(puzzles), np.int64)
    grids: Any = puzzles
    if puzzles.dtype == np.uint8:
        return Job(grids, NO_MASKS, limit, solutions, counts)
    return Job(NO_DIGITS, grids, limit, solutions, counts)


def _finish(job: Job, timeout: float | None, timed_out: np.ndarray) -> None:
    """Resume the search until it ends, and take each puzzle out of it whose time is up."""
    in_lanes, deadlines = _workbench.puzzles, dict[int, Deadline]()
    while True:
        busy = set(in_lanes.tolist()) - {NOBODY}
        deadlines = {puzzle: deadlines.get(puzzle) or Deadline(timeout) for puzzle in busy}
        for puzzle, deadline in deadlines.items():
            if deadline.passed():
                timed_out[puzzle] = True
                in_lanes[in_lanes == puzzle] = NOBODY
        if not search(job, _workbench.memory, True, ROUNDS_A_CALL):
            return
