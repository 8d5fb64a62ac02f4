"""Run a ladder of strategies over grids: the Python side of `kernels/strategies`."""

import functools
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.sudoku.engine.strategies import pipeline
from fastpuzzle.sudoku.engine.strategies.board import COUNTERS, HOME_ROOM, LANES, Board
from fastpuzzle.sudoku.engine.strategies.chains import ROOM
from fastpuzzle.sudoku.engine.strategies.pipeline import ASKED, GRID, LOADED, RESULT, Job
from fastpuzzle.sudoku.engine.strategies.steps import NOTES, ONE_AT_A_TIME
from fastpuzzle.sudoku.reasoning.catalog import LADDER, NEEDLESS_FROM, Ladder, Strategy
from fastpuzzle.sudoku.shape import Shape

STEPS_A_CALL = {4: 4000, 6: 4000, 9: 2000, 12: 500, 16: 200, 25: 20}


class Ends(NamedTuple):
    """How each grid ended. Its outcome is UNFINISHED if it ran out of time."""

    masks: U32
    outcomes: I64
    tenths: I64  # the rating of the hardest step,
    rungs: I64  # and its place in the ladder

    @property
    def solved(self) -> np.ndarray:
        return self.outcomes == pipeline.SOLVED


class Engine:
    """One thread's board for one shape and ladder.

    With `rates`, a strategy looks for its easiest step. With `guesses`, backtracking takes over
    where the ladder stalls. With `one_at_a_time`, a step fills no more than one cell.
    """

    def __init__(
        self,
        shape: Shape,
        ladder: Ladder,
        *,
        rates: bool = False,
        guesses: bool = False,
        one_at_a_time: bool = False,
    ) -> None:
        self.shape, self.ladder, self._rates = shape, ladder, rates
        self.rungs = _rungs(ladder, rates and not one_at_a_time).copy()
        self.board, self._state = _new_board(shape, len(ladder))
        self.board.notes[ONE_AT_A_TIME] = one_at_a_time
        self._stack = np.empty(guesses * shape.size**2 * (len(self._state) + 2), np.uint32)

    @property
    def removed(self) -> I64:
        """How many candidates each strategy has removed."""
        return self.rungs[:, pipeline.REMOVED]

    def job(self, masks: U32, unique: np.ndarray) -> Job:
        return Job(
            self.rungs,
            np.array(masks, np.uint32, order="C"),
            np.ascontiguousarray(unique, np.uint8),
            np.zeros((len(masks), RESULT), np.int64),
            self._state,
            self._stack,
            np.zeros(ASKED + 1, np.int64),
            self._rates,
        )

    def work(self, job: Job, steps: int | None = None) -> None:
        pipeline.work(self.board, job, steps or STEPS_A_CALL[self.shape.size])
        if job.at[ASKED]:
            masks = job.masks[job.at[GRID]]
            masks &= _advice(self.ladder[job.at[ASKED] - 1], masks, self.shape)

    def warm_up(self, masks: U32) -> None:
        """Compile what has to be, the user's numba functions too."""
        self.work(self.job(masks[:0], np.zeros(0)))
        for strategy in self.ladder:
            if strategy.function:
                _advice(strategy, masks, self.shape)

    def run(self, masks: U32, unique: np.ndarray, timeout: float | None = None) -> Ends:
        """`unique` says which grids have one solution, and `timeout` is for each grid."""
        job, timed, deadline = self.job(masks, unique), 0, Deadline(timeout)
        while timed < len(masks):
            self.work(job)
            if deadline.passed() and job.at[GRID] == timed:
                job.at[[GRID, LOADED, ASKED]] = timed + 1, 0, 0
            if job.at[GRID] != timed:
                timed, deadline = job.at[GRID], Deadline(timeout)
        outcomes, hardest, _ = job.results.T
        return Ends(job.masks, outcomes, hardest >> 7, hardest & 127)


def _advice(strategy: Strategy, masks: U32, shape: Shape) -> Any:
    """The candidates that a user's strategy leaves."""
    assert strategy.function
    copy = masks.flatten()
    result = strategy.function(copy, shape.units)
    left = copy if result is None or np.isscalar(result) else np.asarray(result)
    if left.size != masks.size or left.dtype.kind not in "iu":
        raise PuzzleError(f"{strategy.name} must leave a whole number for each of the cells")
    return left.astype(np.uint32).reshape(masks.shape)


@functools.lru_cache(64)
def _rungs(ladder: Ladder, rates: bool) -> I64:
    needless = NEEDLESS_FROM if rates and ladder == LADDER[: len(ladder)] else {}
    rows = [(s.kernel, s.degree, s.tenths, needless.get(s.name, LARGEST), 0) for s in ladder]
    return np.array(rows, np.int64).reshape(-1, pipeline.RUNG)


def _padded(count: int) -> int:
    return -(-count // LANES) * LANES


def _new_board(shape: Shape, rungs: int) -> tuple[Board, U32]:
    """A board, and the one array that holds all of it that changes."""
    units, homes, sight, overlap, peers = _tables(shape)
    cells, stride = shape.size**2, _padded(len(units))
    lengths = _padded(cells), (shape.size + 2) * stride, cells, cells, COUNTERS + rungs
    state, parts, start = np.zeros(sum(lengths), np.uint32), [], 0
    for length in lengths:
        parts.append(state[start : start + length])
        start += length
    marks, places, values, filled, at = parts
    notes, room = np.zeros(NOTES, np.int64), np.empty(ROOM, np.int32)
    fixed = shape.size, stride, len(units), units, homes, sight, overlap, peers
    return Board(*fixed, marks, places, values, filled, at, notes, room), state


@functools.lru_cache(16)
def _tables(shape: Shape) -> tuple[I32, I32, U32, U32, U32]:
    units, cells = shape.units.astype(np.int32), shape.size**2
    count, bits = len(units), 1 << np.arange(shape.size)
    holds = np.zeros((count, cells), bool)
    holds[np.arange(count)[:, None], units] = True
    sees = np.zeros((cells, _padded(cells)), bool)
    sees[units[:, :, None], units[:, None, :]] = True
    np.fill_diagonal(sees, False)

    homes = np.zeros((cells, HOME_ROOM), np.int32)
    for number, unit in enumerate(units):
        homes[unit, 0] += 1
        homes[unit, homes[unit, 0]] = number << 5 | np.arange(shape.size)
    sight = np.zeros((cells, _padded(count)), np.uint32)
    sight[:, :count] = sees[:, units] @ bits
    overlap = np.zeros((count, _padded(count)), np.uint32)
    overlap[:, :count] = (holds[:, units] @ bits).T
    return units, homes, sight, overlap, sees * np.uint32(0xFFFF_FFFF)
