"""The kinds of solver that a comparison can time on sudokus, each with its answers checked."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fastpuzzle._compare.timing import Run, one_by_one, own_clock, whole_clock
from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch, masks_of
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.reasoning.catalog import Pipeline
from fastpuzzle.sudoku.reasoning.deducing import refuse_unsound
from fastpuzzle.sudoku.reasoning.timing import run_pipeline
from fastpuzzle.sudoku.searching import Found, Search, search_chunk

UNKNOWN = -1  # a count that ran out of time
FIRST = range(1)
WARM_UP = 0.1  # seconds, in which a pipeline first touches the memory of its harder strategies
UNREADABLE = 255  # fills the grid of an answer that is no grid


class Trial:
    """One set of puzzles. Each contender is a method of the repeat and the places to run on."""

    def __init__(
        self, batch: Batch, seed: int | None, cutoff: float | None, timeout: float | None
    ) -> None:
        """With a seed, each repeat has its own shuffled copy."""
        self.batch, self.seed, self.cutoff = batch, seed, cutoff
        self.timeout = min((limit for limit in (cutoff, timeout) if limit), default=None)
        self.copy = functools.lru_cache(1)(self._copy)

    def _copy(self, turn: int) -> Batch:
        if self.seed is None:
            return self.batch
        from fastpuzzle.sudoku.equivalence import shuffle_many

        return self.batch._replace(grids=shuffle_many(self.batch, seed=self.seed ^ turn, jobs=1))

    @functools.cached_property
    def counts(self) -> I64:
        """0, 1, 2 for several solutions, or UNKNOWN. Shuffling changes none of them."""
        count, end = len(self.batch.grids), Deadline(self.cutoff)
        counts, step = np.full(count, UNKNOWN), 4096 if self.batch.rules.classic else 1
        for first in range(0, count, step):
            found = search_chunk(
                Search(2, self.timeout), self.batch.part(range(first, first + step))
            )
            counts[first : first + step] = np.where(found.timed_out, UNKNOWN, found.counts)
            if end.passed():
                break
        return counts

    def pipeline(self, pipeline: Pipeline, guess: str, turn: int, places: I64) -> Run:
        batch, unique = self._part(turn, places), self.counts[places] == 1
        solve = functools.partial(run_pipeline, pipeline, batch, batch.rules, unique, guess)
        if not turn:
            solve(None, min(self.timeout or WARM_UP, WARM_UP))
        runs = solve(self.timeout, self.cutoff)
        run = self._judged(batch, places, runs.seconds, runs.solutions)
        refuse_unsound(pipeline, run.wrong.any())
        names = (strategy.name for strategy in pipeline)
        return run._replace(guesses=runs.guesses, eliminations=dict(zip(names, runs.removed.T)))

    def engine(self, search: Callable[[Batch, float | None], Found], turn: int, places: I64) -> Run:
        def solve(one: Batch) -> U8:
            found = search(one, self.timeout)
            if found.timed_out[0]:
                raise TimeoutError
            return found.solutions if found.counts[0] else np.zeros_like(found.solutions)

        batch, count = self._part(turn, places), len(places)
        search(batch.part(FIRST), self.timeout)
        each = (batch.part(range(at, at + 1)) for at in range(count))
        seconds, answers = one_by_one(solve, each, count, self.cutoff)
        return self._judged(batch, places, seconds, _grids(answers, batch))

    def in_bulk(self, turn: int, places: I64) -> Run:
        batch, count = self._part(turn, places), len(places)
        lane_solver(batch.part(range(min(count, 64))), self.timeout)
        start, found = own_clock(), lane_solver(batch, self.timeout)
        seconds = np.where(found.timed_out, np.nan, (own_clock() - start) / count)
        solutions = found.solutions * (found.counts > 0)[:, None, None]
        return self._judged(batch, places, seconds, solutions)._replace(in_bulk=True)

    def function(self, solver: Callable[[U8], Any], turn: int, places: I64) -> Run:
        """It returns the solution, or fills in its grid; or gives None or False for no solution."""

        def solve(grid: U8) -> Any:
            answer = solver(grid)
            return grid if answer is None or answer is True else answer

        batch, count = self._givens(turn, places), len(places)
        try:
            one_by_one(solve, batch.grids[:1].copy(), 1, None)
            seconds, answers = one_by_one(
                solve, batch.grids.copy(), count, self.cutoff, whole_clock
            )
        except Exception as error:
            return _failed(count, f"it raised {type(error).__name__}: {error}")
        return self._judged(batch, places, seconds, _grids(answers, batch))

    def program(self, command: str, turn: int, places: I64) -> Run:
        """A run on one puzzle warms it up, and a second shows how long it takes to start."""
        from fastpuzzle._compare.programs import run_program

        batch, count = self._givens(turn, places), len(places)
        lines = text.lines(batch.grids, batch.symbols).decode().splitlines()
        times = []
        for given in lines[:1], lines[:1], [lines[0], *lines]:
            output = run_program(command, given, self.cutoff)
            if output.failure or (output.stopped and len(given) == 1):
                return _failed(count, output.failure)
            times.append(output.seconds)
        start_up = min(times[:2])
        answers = _answers_in(output.lines, batch, count + 1)[1:]
        if len(answers) > count or (len(answers) < count and not output.stopped):
            return _failed(count, f"it gave {len(answers):,} answers to {count:,} puzzles")
        seconds, rough = np.full(count, np.nan), output.seconds < 2 * start_up
        seconds[: len(answers)] = (output.seconds - (0 if rough else start_up)) / max(
            len(answers), 1
        )
        run = self._judged(
            batch, places, seconds, _grids(answers + [None] * (count - len(answers)), batch)
        )
        remark = f"{'mostly' if rough else 'without'} its start-up of {start_up * 1e3:,.1f} ms"
        return run._replace(in_bulk=True, remark=remark + "; give it more puzzles" * rough)

    def _part(self, turn: int, places: I64) -> Batch:
        batch = self.copy(turn)
        marks = None if batch.marks is None else batch.marks[places]
        return batch._replace(grids=batch.grids[places], marks=marks, lines=batch.lines[places])

    def _givens(self, turn: int, places: I64) -> Batch:
        if self.batch.marks is not None:
            raise PuzzleError(
                "an outside solver takes only givens, and these puzzles have pencil marks"
            )
        return self._part(turn, places)

    def _judged(self, batch: Batch, places: I64, seconds: Any, answers: U8) -> Run:
        """An answer of zeros says that there is no solution."""
        size, cells = batch.size, answers.reshape(len(answers), -1)
        digits = masks_of(np.where(answers > size, 0, answers)).reshape(cells.shape)
        solved: Any = (
            (cells >= 1) & (cells <= size) & (digits & batch.masks().reshape(cells.shape) > 0)
        ).all(1)
        for unit in batch.rules.units:
            solved &= np.bitwise_or.reduce(digits[:, unit], axis=1) == (1 << size) - 1
        if batch.rules.rules:
            full = batch._replace(grids=answers[solved], marks=None)
            solved[solved] = search_chunk(Search(1, None), full).counts > 0
        wrong = ~solved & (cells.any(1) | (self.counts[places] > 0)) & ~np.isnan(seconds)
        return Run(seconds, solved, wrong)


def lane_solver(batch: Batch, timeout: float | None) -> Found:
    if not batch.rules.classic:
        raise PuzzleError("the lane solver takes only classic 9×9 puzzles")
    return search_chunk(Search(1, timeout), batch)


def learning_search(batch: Batch, timeout: float | None) -> Found:
    from fastpuzzle.sudoku.engine.general.driver import search

    return Found(*search(batch.masks(), batch.rules, 1, timeout))


def _failed(count: int, failure: str) -> Run:
    return Run(
        np.full(count, np.nan), np.zeros(count, bool), np.zeros(count, bool), failure=failure
    )


def _answers_in(lines: list[str], batch: Batch, count: int) -> list[Any]:
    """The last grid on each line, or False. Lines beyond `count` that have none are not answers."""
    size = batch.size
    grid = re.compile(
        rf"[^\s,;:]{{{size * size}}}" if batch.symbols or size <= 9 else r"(?:\d+ +){9,}\d+"
    )
    found = [[False, *grid.findall(line)][-1] for line in lines]
    return found if len(found) <= count else list(filter(None, found))


def _grids(answers: Sequence[Any], batch: Batch) -> U8:
    """Zeros for no solution, which is also what the puzzle itself stands for."""
    grids = np.zeros_like(batch.grids)
    for grid, puzzle, answer in zip(grids, batch.grids, answers):
        if answer is not None and answer is not False:
            try:
                grid[:] = _read(answer, batch).reshape(grid.shape)
            except (ValueError, TypeError):
                grid[:] = UNREADABLE
            if np.array_equal(grid, puzzle) and not grid.all():
                grid[:] = 0
    return grids


def _read(answer: Any, batch: Batch) -> U8:
    if isinstance(answer, str) and batch.symbols and len(answer) == batch.size**2:
        return np.array([batch.symbols.find(symbol) + 1 for symbol in answer], np.uint8)
    return as_one(answer).grids
