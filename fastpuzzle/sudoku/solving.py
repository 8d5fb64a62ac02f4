"""Solve sudokus, count their solutions, and answer Project Euler 96."""

import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Unpack, overload

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Effort, Executor, job_count, map_chunks
from fastpuzzle.errors import CountTimeout, PuzzleError, settle_limit
from fastpuzzle.sudoku.clashes import VERDICTS, diagnoses
from fastpuzzle.sudoku.engine.lanes.driver import count_one, solve_line
from fastpuzzle.sudoku.grids import as_one, each_batch, like, plain_digits, sound_batches
from fastpuzzle.sudoku.model import Batch, joined
from fastpuzzle.sudoku.searching import (
    Found,
    Search,
    is_long_count,
    search_batch,
    search_chunk,
    stream_parts,
)
from fastpuzzle.sudoku.shape import Shape

FEW_SOLUTIONS = 1000  # so many are counted sooner than the work could be shared
PICTURED = 4  # grids that a notebook shows


class Solved:
    """The first solution of each puzzle, all zeros where there is none, and the counts."""

    def __init__(self, batches: list[Batch], found: Found) -> None:
        self._batches, self.batch = batches, joined(batches)
        self.puzzles, self.errors, self.shape = (
            self.batch.grids,
            self.batch.errors,
            self.batch.rules,
        )
        self.solutions, self.counts, self.timed_out = found

    def in_time(self) -> "Solved":
        """These results, or an error if a search ran out of time."""
        for record in self.timed_out.nonzero()[0].tolist():
            number, found = record + 1, int(self.counts[record])
            raise CountTimeout(f"out of time on grid {number}, after {found:,} solutions", found)
        return self

    def verdicts(self) -> list[str]:
        """What `check` says of each puzzle of a batch that was searched for two solutions."""
        words, unsolved = np.array(VERDICTS, object)[self.counts], self.counts == 0
        causes = diagnoses(self.puzzles[unsolved], self.shape, self.batch.symbols)
        words[unsolved] = np.array(causes, object)
        for record, cause in self.errors.items():
            words[record] = f"error: {cause}"
        return list(words.tolist())

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        solved, several = np.count_nonzero(self.counts), np.count_nonzero(self.counts > 1)
        remark = f", {several:,} with several solutions" if several else ""
        return f"<{solved:,} of {len(self):,} sudokus solved{remark}>"

    def _repr_svg_(self) -> str | None:
        from fastpuzzle.render.sheet import sheet
        from fastpuzzle.sudoku.picture import scene

        rules = (batch.rules for batch in self._batches for _ in batch.lines)
        shown = zip(self.solutions[:PICTURED], self.puzzles, rules)
        scenes = [scene(np.maximum(grid, givens), givens, shape=s) for grid, givens, s in shown]
        return sheet(scenes) if scenes else None


@overload
def solve(puzzle: str, *, shape: Shape | None = ..., timeout: float | None = ...) -> str | None: ...
@overload
def solve(
    puzzle: np.ndarray | list[Any] | tuple[Any, ...],
    *,
    shape: Shape | None = ...,
    timeout: float | None = ...,
) -> U8 | None: ...
def solve(puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None) -> Any:
    """A solution, or None if there is none. A string gives a string, and the rest an array."""
    if shape is timeout is None:
        if type(puzzle) is str and (line := solve_line(puzzle)) is not None:
            return line or None
        if digits := plain_digits(puzzle):
            solution, count = count_one(digits, 1)
            return np.ndarray((9, 9), np.uint8, solution.copy()) if count else None
    batch = as_one(puzzle, shape)
    solved = solve_many(batch, timeout=timeout)
    return like(puzzle, solved.solutions[0], batch) if solved.counts[0] else None


def solve_many(
    puzzles: Any,
    *,
    limit: int | None = 1,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Solved:
    """Solve each puzzle, and count its solutions up to `limit`: 2 proves it unique.

    `timeout` is for each puzzle, and `jobs` defaults to every core.
    """
    batches = sound_batches(puzzles, shape)
    if len(batches) == 1:
        return solve_batch(batches[0], limit, timeout, jobs, executor).in_time()
    parts = solve_batches(batches, limit=limit, timeout=timeout, jobs=jobs, executor=executor)
    columns = zip(*((part.solutions, part.counts, part.timed_out) for part in parts))
    return Solved(batches, Found(*map(np.concatenate, columns))).in_time()


def solve_batch(
    batch: Batch,
    limit: int | None,
    timeout: float | None,
    jobs: int | None,
    executor: Executor | None,
) -> Solved:
    return Solved([batch], search_batch(Search.checked(limit, timeout), batch, jobs, executor))


def solve_batches(
    batches: Iterable[Any],
    *,
    limit: int | None = 1,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Solved]:
    """`solve_many` for more puzzles than fit in memory, such as those of `read_batches`.

    The results come in order, though not cut as the input was. Nothing is raised for one puzzle:
    see `errors` and `timed_out`.
    """
    search, jobs = Search.checked(limit, timeout), job_count(jobs)
    return _solved_in_order(search, each_batch(batches, shape), jobs, executor)


def _solved_in_order(
    search: Search, batches: Iterable[Any], jobs: int, executor: Executor | None
) -> Iterator[Solved]:
    """A long count has all workers to itself. Other batches go through them side by side."""
    for alone, run in itertools.groupby(batches, lambda b: bool(b and is_long_count(search, b))):
        if alone:
            yield from (Solved([b], search_batch(search, b, jobs, executor)) for b in run)
        else:
            parts = (part for b in run for part in (stream_parts(search, b, jobs) if b else [None]))
            yield from map_chunks(partial(_solve_chunk, search), parts, jobs, executor)


def _solve_chunk(search: Search, batch: Batch) -> Solved:
    return Solved([batch], search_chunk(search, batch))


def solutions(
    puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> Iterator[Any]:
    """Every solution, lazily. A string gives strings, and the rest arrays."""
    batch = as_one(puzzle, shape)
    runs = solution_batches(batch, timeout=timeout)
    return (like(puzzle, grid, batch) for run in runs for grid in run)


def solution_batches(
    puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> Iterator[U8]:
    """Every solution, lazily, as arrays of many grids each."""
    from fastpuzzle.sudoku.engine.general import driver as general

    batch = as_one(puzzle, shape)
    return general.solution_runs(batch.masks()[0], batch.rules, Deadline(timeout))


def count(
    puzzle: Any,
    *,
    limit: int | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    most = settle_limit(limit)
    if shape is timeout is jobs is executor is None and (digits := plain_digits(puzzle)):
        found = count_one(digits, min(most, FEW_SOLUTIONS))[1]
        if found < FEW_SOLUTIONS or found == most:
            return found
    batch = as_one(puzzle, shape)
    return int(solve_batch(batch, most, timeout, jobs, executor).in_time().counts[0])


def count_many(
    puzzles: Any, *, limit: int | None = None, shape: Shape | None = None, **effort: Unpack[Effort]
) -> I64:
    """The number of solutions of each puzzle, up to `limit`."""
    return solve_many(puzzles, limit=limit, shape=shape, **effort).counts


def euler(puzzles: Any, *, timeout: float | None = None, jobs: int | None = None) -> int:
    """The sum of every solution's first three digits, read as a number."""
    solved = solve_many(puzzles, limit=2, timeout=timeout, jobs=jobs)
    if flaw := euler_flaw(solved.counts):
        raise PuzzleError(f"grid {flaw[0] + 1} has {flaw[1]}")
    return euler_sum(solved.solutions)


def euler_flaw(counts: I64) -> tuple[int, str] | None:
    """The first grid without exactly one solution, and what it has instead."""
    for grid in (counts != 1).nonzero()[0]:
        return int(grid), "several solutions" if counts[grid] else "no solution"
    return None


def euler_sum(solutions: U8) -> int:
    if (size := solutions.shape[-1]) > 9:
        raise PuzzleError(f"the cells of a {size}×{size} grid are not the digits of a number")
    return int(solutions[:, 0, :3].sum(axis=0, dtype=np.int64) @ (100, 10, 1))
