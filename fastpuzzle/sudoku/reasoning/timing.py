"""Solve puzzles with a pipeline and backtracking, one at a time, and time each."""

import sys
import time
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import F64, I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.resuming import resume
from fastpuzzle.errors import one_of
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.desk import Desk
from fastpuzzle.sudoku.engine.strategies.driver import Engine, Pipeline, Run
from fastpuzzle.sudoku.engine.strategies.pipeline import SOLVED, UNFINISHED
from fastpuzzle.sudoku.reasoning.deducing import grid_of
from fastpuzzle.sudoku.shape import Shape

GUESSES = ("first-blank", "fewest-candidates", "triad")  # as the kernel numbers them
# CPU time keeps other programs out of the worst time, but Windows counts it too coarsely.
CLOCK = time.perf_counter if sys.platform == "win32" else time.thread_time


class Runs(NamedTuple):
    """A row for each puzzle. One that ran out of time, or was not reached, is not `finished`."""

    finished: np.ndarray
    solutions: U8  # zeros where none was found
    guesses: I64
    seconds: F64
    removed: I64  # the candidates that each strategy removed


def run_pipeline(
    pipeline: Pipeline,
    batch: Batch,
    shape: Shape,
    unique: np.ndarray,
    guess: str = "fewest-candidates",
    timeout: float | None = None,
    cutoff: float | None = None,
) -> Runs:
    """On this thread. `timeout` is for each puzzle, and `cutoff` for them all."""
    shape.refuse_rules("a strategy")
    engine = Engine(shape, pipeline, guess=GUESSES.index(one_of("guess", guess, GUESSES)))
    count = len(batch.grids)
    times, totals = np.full(count, np.nan), np.zeros((count + 1, len(pipeline)), np.int64)
    with Desk.borrow(shape) as desk:
        run = Run(engine, desk, batch.masks(), np.where(unique, 1, 2))
        run.warm_up()
        end, removed = Deadline(cutoff), run.job.stages["removed"]

        def advance() -> tuple[int, ...]:
            return () if end.passed() else run.advance()

        for grid in range(count):
            run.grids, start = grid + 1, CLOCK()
            if run.advance():
                resume(advance, timeout, run.give_up)
            times[grid], totals[grid + 1] = CLOCK() - start, removed
            if end.passed():
                break
    results = run.job.results
    finished = results["outcome"] != UNFINISHED
    solutions = grid_of(run.job.masks) * (results["outcome"] == SOLVED)[:, None, None]
    removals = np.diff(totals, axis=0) * finished[:, None]
    return Runs(
        finished, solutions, results["guesses"], np.where(finished, times, np.nan), removals
    )
