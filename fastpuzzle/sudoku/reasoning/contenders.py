"""The kinds of solver that a comparison can time on sudokus, each with its answers checked."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fastpuzzle._compare.measuring import Failure, Run, Turn, own_clock, whole_clock
from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.resuming import resume
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.engine.strategies import driver
from fastpuzzle.sudoku.engine.strategies.boards import borrowed
from fastpuzzle.sudoku.engine.strategies.pipeline import SOLVED, UNSOLVABLE
from fastpuzzle.sudoku.grids import one_or_error
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, count_to_two, grid_of, unsound
from fastpuzzle.sudoku.searching import Found, Search, search_chunk
from fastpuzzle.sudoku.verifying import verify_many

GUESSES = ("first-blank", "fewest-candidates", "triad")  # as the kernel numbers them

Solver = Callable[[Batch, float], Found]


class Trial:
    """One set of puzzles. Each contender is a method, whose last parameter is its `Turn`."""

    def __init__(self, batch: Batch, seed: int | None, first: Turn) -> None:
        """With a seed, each repeat has its own shuffled copy."""
        self.batch, self.seed, self.copy = batch, seed, functools.lru_cache(1)(self._copy)
        self.counts, end = np.full(first.puzzles, OUT_OF_TIME), Deadline(first.cutoff)
        for part in ranges(first.puzzles, 4096 if batch.rules.classic else 1):
            self.counts[part] = count_to_two(batch.part(part), first.timeout)[0]
            if end.passed():
                break

    def _copy(self, number: int) -> Batch:
        if self.seed is None:
            return self.batch
        from fastpuzzle.sudoku.equivalence import shuffle_many

        return self.batch._replace(grids=shuffle_many(self.batch, seed=self.seed ^ number, jobs=1))

    def pipeline(self, pipeline: driver.Pipeline, guess: str, turn: Turn) -> Run:
        def solve(grid: int, timeout: float) -> None:
            run.turn_to(grid)
            run.end = grid + 1
            resume(run.advance, timeout)

        batch = self.copy(turn.number)
        engine = driver.Engine(batch.rules, pipeline, guess=GUESSES.index(guess))
        with borrowed(batch.rules) as board:
            run = driver.Run(engine, board, batch.masks(), np.where(self.counts == 1, 1, 2))
            for stage in range(len(pipeline)):
                run.load(stage)
            seconds, _ = turn.time_each(solve, range(turn.puzzles))
        job, outcomes = run.job, run.job.results["outcome"]
        if UNSOLVABLE in outcomes[self.counts > 0]:
            raise unsound(pipeline)
        solutions = grid_of(job.masks) * (outcomes == SOLVED)[:, None, None]
        finished = job.credits[~np.isnan(seconds)]
        removed = finished.sum(axis=0) / max(len(finished), 1)
        means = dict(zip((strategy.name for strategy in pipeline), removed.tolist()))
        solved, guesses = self._solved(turn, seconds, solutions), job.results["guesses"].copy()
        return Run(seconds, solved, guesses, means)

    def engine(self, solver: Solver, turn: Turn) -> Run:
        batch = self.copy(turn.number)
        seconds, each = turn.time_each(solver, map(batch.part, ranges(turn.puzzles, 1)))
        solutions = np.zeros_like(batch.grids)
        for place, found in enumerate(filter(None, each)):
            solutions[place] = found.solutions * found.counts
            seconds[place] = np.nan if found.timed_out[0] else seconds[place]
        return Run(seconds, self._solved(turn, seconds, solutions))

    def in_bulk(self, solver: Solver, turn: Turn) -> Run:
        batch, start = self.copy(turn.number), own_clock()
        solutions, counts, timed_out = solver(batch, turn.timeout)
        seconds = np.where(timed_out, np.nan, (own_clock() - start) / turn.puzzles)
        solutions[counts == 0] = 0
        return Run(seconds, self._solved(turn, seconds, solutions), in_bulk=True)

    def function(self, solver: Callable[[U8], Any], turn: Turn) -> Run:
        """It returns the solution, or fills in its grid; or gives None or False for no solution."""

        def solve(grid: U8, _: float) -> Any:
            answer = solver(grid)
            return grid if answer is None or answer is True else answer

        batch = self.copy(turn.number)
        try:
            seconds, answers = turn.time_each(solve, batch.grids.copy(), whole_clock)
        except Exception as error:
            raise Failure(f"it raised {type(error).__name__}: {error}") from None
        return Run(seconds, self._solved(turn, seconds, _grids(answers, batch)))

    def program(self, command: str, turn: Turn) -> Run:
        """A run on one puzzle shows how long it takes to start. That puzzle also leads the set."""
        from fastpuzzle._compare.programs import run_program

        batch, count = self.copy(turn.number), turn.puzzles
        lines = text.lines(batch.grids, batch.symbols).decode().splitlines()
        start_up = min(run_program(command, lines[:1], turn.cutoff)[1] for _ in range(2))
        output, whole, stopped = run_program(command, [lines[0], *lines], turn.cutoff)
        answers = _answers_in(output, batch, count + 1)[1:]
        if len(answers) > count or (len(answers) < count and not stopped):
            raise Failure(f"it gave {len(answers):,} answers to {count:,} puzzles")
        seconds, rough = np.full(count, np.nan), whole < 2 * start_up
        seconds[: len(answers)] = (whole if rough else whole - start_up) / max(len(answers), 1)
        remark = f"{'mostly' if rough else 'without'} its start-up of {start_up * 1e3:,.1f} ms"
        solved = self._solved(turn, seconds, _grids(answers, batch))
        return Run(seconds, solved, in_bulk=True, remark=remark + "; give it more puzzles" * rough)

    def _solved(self, turn: Turn, seconds: Any, answers: U8) -> np.ndarray:
        """Which answers are solutions. The others must be zeros, for a puzzle that has none."""
        batch, solved = self.copy(turn.number), np.asarray(answers.all(axis=(1, 2)))
        solved[solved] = verify_many(batch.part(solved), answers[solved], jobs=1).correct
        denied = ~answers.any(axis=(1, 2)) & (self.counts <= 0)
        if len(wrong := np.flatnonzero(~(solved | denied | np.isnan(seconds)))):
            raise Failure(f"{len(wrong):,} wrong, the first at {batch.place(wrong[0])}")
        return solved


def lane_solver(batch: Batch, timeout: float) -> Found:
    if not batch.rules.classic:
        raise PuzzleError("the lane solver takes only classic 9×9 puzzles")
    return search_chunk(Search(1, timeout), batch)


def learning_search(batch: Batch, timeout: float) -> Found:
    from fastpuzzle.sudoku.engine.general.driver import search

    return Found(*search(batch.masks(), batch.rules, 1, timeout))


def _answers_in(lines: list[str], batch: Batch, count: int) -> list[Any]:
    """The last grid on each line, or False. Lines beyond `count` that have none are not answers."""
    in_symbols = batch.symbols or batch.size <= 9
    grid = re.compile(rf"[^\s,;:]{{{batch.size**2}}}" if in_symbols else r"(?:\d+ +){9,}\d+")
    found = [[False, *grid.findall(line)][-1] for line in lines]
    return found if len(found) <= count else list(filter(None, found))


def _grids(answers: Sequence[Any], batch: Batch) -> U8:
    """Zeros for no solution, which False and the unchanged puzzle stand for; ones for nonsense."""
    grids = np.zeros_like(batch.grids)
    for grid, answer in zip(grids, answers):
        if answer is not None and answer is not False:
            read = one_or_error(answer, batch.size, batch.symbols)
            grid[:] = 1 if read.errors or read.size != batch.size else read.grids[0]
    grids[(grids == batch.grids).all(axis=(1, 2)) & ~grids.all(axis=(1, 2))] = 0
    return grids
