"""Drive the lane solver, which is the engine for classic 9×9 grids."""

import threading
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64, U8, U16
from fastpuzzle._run.resuming import resume
from fastpuzzle.sudoku.engine.lanes.alone import NOT_A_GRID, UNFINISHED, search_each, solve_text
from fastpuzzle.sudoku.engine.lanes.search import search
from fastpuzzle.sudoku.engine.lanes.teams import NOBODY, Job, Lanes

FEW = 10  # so many puzzles are quicker one at a time
ROUNDS_A_CALL = 10_000
FIRST_TIMED_ROUNDS = 250  # a puzzle's clock starts when a call leaves it unfinished
NO_DIGITS = b""
NO_MASKS: Any = memoryview(b"").cast("H")
TO_DIGITS = bytes.maketrans(b"0123456789.", bytes([*range(10), 0]))
TO_CHARACTERS = b"0123456789".ljust(256)


class _Workbench(threading.local):
    """A thread's scratch. A kernel takes a bytearray or a memoryview faster than an array."""

    def __init__(self) -> None:
        self.lanes = Lanes()
        self.solution: Any = bytearray(81)
        self.count = memoryview(bytearray(8)).cast("q")


workbench = _Workbench()


def count_solutions(
    puzzles: U8 | U16, limit: int, timeout: float | None = None, solutions: U8 | None = None
) -> tuple[U8, I64, np.ndarray]:
    """Each grid's first solution, its count up to `limit`, and whether it ran out of time.

    The grids are uint8 digits from 0 to 9, or uint16 masks of nine bits. `solutions` may be an
    array of zeros to write to.
    """
    job, timed_out = job_for(puzzles, limit, solutions), np.zeros(len(puzzles), bool)
    if start(job, ROUNDS_A_CALL if timeout is None else FIRST_TIMED_ROUNDS):
        _finish(job, timeout, timed_out)
    return job.solutions, job.counts, timed_out


def count_one(digits: bytes, limit: int) -> tuple[bytearray, int]:
    """The same for one grid, with the least overhead. The next call reuses the solution."""
    bench = workbench
    job: Any = digits, NO_MASKS, limit, bench.solution, bench.count  # quicker to make than a `Job`
    if search_each(job, bench.lanes):
        _finish_one(job)
    return job[3], job[4][0]


def solve_line(line: str) -> str | None:
    """The solution of 81 digits and dots, "" if there is none, and None for any other text."""
    if not line.isascii():
        return None
    solution = workbench.solution
    found = solve_text(line.encode(), solution, workbench.lanes)
    if found == 1:
        return solution.decode()
    if found == UNFINISHED:
        count = workbench.count
        count[0] = 0
        _finish_one((line.encode().translate(TO_DIGITS), NO_MASKS, 1, solution, count))
        return solution.translate(TO_CHARACTERS).decode() if count[0] else ""
    return None if found == NOT_A_GRID else ""


def job_for(puzzles: U8 | U16, limit: int, solutions: U8 | None = None) -> Job:
    if solutions is None:
        solutions = np.zeros((len(puzzles), 9, 9), np.uint8)
    grids: Any = puzzles
    counts = np.zeros(len(puzzles), np.int64)
    if puzzles.dtype == np.uint8:
        return Job(grids, NO_MASKS, limit, solutions, counts)
    return Job(NO_DIGITS, grids, limit, solutions, counts)


def start(job: Job, rounds: int) -> int:
    """Work on a new job in this thread's lanes. Returns 0 if that was all."""
    lanes, few = workbench.lanes, len(job.counts) <= FEW
    if few and not search_each(job, lanes):
        return 0
    return search(job, lanes, few, rounds)


def _finish_one(job: Any) -> None:
    if search(job, workbench.lanes, True, ROUNDS_A_CALL):
        _finish(job, None, np.zeros(1, bool))


def _finish(job: Job, timeout: float | None, timed_out: np.ndarray) -> None:
    """Resume the search until it ends, and take each puzzle out of it whose time is up."""
    lanes, budgets = workbench.lanes, iter([0])  # the first call only starts the clocks
    in_lanes = lanes.puzzle

    def advance() -> set[int]:
        unfinished = search(job, lanes, True, next(budgets, ROUNDS_A_CALL))
        return set(in_lanes.tolist()) - {NOBODY} if unfinished else set()

    def give_up(puzzle: int) -> None:
        timed_out[puzzle] = True
        in_lanes[in_lanes == puzzle] = NOBODY

    resume(advance, timeout, give_up)
