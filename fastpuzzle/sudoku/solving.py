"""Solve sudokus, count their solutions, and answer Project Euler 96."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import PuzzleError, settle_limit
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.lanes.driver import count_one
from fastpuzzle.sudoku.grids import CELL_CHARACTERS, as_batch, as_one, plain_digits
from fastpuzzle.sudoku.searching import Search, search_batch
from fastpuzzle.sudoku.shape import Shape, settle_shape

if TYPE_CHECKING:
    from concurrent.futures import Executor

PICTURED = 4  # grids that a notebook shows


class Solved:
    """The first solution of each puzzle, all zeros where there is none, and the counts."""

    def __init__(self, puzzles: U8, solutions: U8, counts: I64, shape: Shape) -> None:
        self.puzzles, self.solutions, self.counts, self.shape = puzzles, solutions, counts, shape

    def __len__(self) -> int:
        return len(self.counts)

    def __repr__(self) -> str:
        solved, several = np.count_nonzero(self.counts), np.count_nonzero(self.counts > 1)
        remark = f", {several:,} with several solutions" if several else ""
        return f"<{solved:,} of {len(self):,} sudokus solved{remark}>"

    def _repr_svg_(self) -> str | None:
        from fastpuzzle.render._svg import sheet
        from fastpuzzle.sudoku.picture import svg

        pairs = zip(self.solutions[:PICTURED], self.puzzles)
        pictures = [
            svg(np.maximum(grid, givens), givens, shape=self.shape) for grid, givens in pairs
        ]
        return sheet(pictures) if pictures else None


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
    if shape is timeout is None and (digits := plain_digits(puzzle)):
        solution, count = count_one(digits, 1)
        if not count:
            return None
        if isinstance(puzzle, str):
            return solution.translate(CELL_CHARACTERS).decode()
        return np.ndarray((9, 9), np.uint8, solution.copy())
    batch = as_one(puzzle)
    solved = solve_many(batch, shape=shape, timeout=timeout)
    return _like(puzzle, solved.solutions[0], batch) if solved.counts[0] else None


def solve_many(
    puzzles: Any,
    *,
    limit: int | None = 1,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Solved:
    """Solve each puzzle, and count its solutions up to `limit`: 2 proves it unique.

    `timeout` is for each puzzle, and `jobs` defaults to every core.
    """
    batch = as_batch(puzzles)
    found = search_batch(Search.checked(limit, shape, timeout), batch, jobs, executor)
    if timeout is not None and found.timed_out.any():
        raise TimeoutError(f"out of time on grid {found.timed_out.argmax() + 1}")
    return Solved(batch.grids, found.solutions, found.counts, settle_shape(shape, batch.size))


def solutions(
    puzzle: Any, *, shape: Shape | None = None, timeout: float | None = None
) -> Iterator[Any]:
    """Every solution, lazily. A string gives strings, and the rest arrays."""
    from fastpuzzle.sudoku.engine.general import driver as backtracking

    batch = as_one(puzzle)
    runs = backtracking.solution_runs(
        batch.masks()[0], settle_shape(shape, batch.size), Deadline(timeout)
    )
    return (_like(puzzle, grid, batch) for run in runs for grid in run)


def count(
    puzzle: Any,
    *,
    limit: int | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    if shape is timeout is None and (digits := plain_digits(puzzle)):
        return count_one(digits, settle_limit(limit))[1]
    return int(count_many(as_one(puzzle), limit=limit, shape=shape, timeout=timeout)[0])


def count_many(
    puzzles: Any,
    *,
    limit: int | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> I64:
    """The number of solutions of each puzzle, up to `limit`."""
    return solve_many(
        puzzles, limit=limit, shape=shape, timeout=timeout, jobs=jobs, executor=executor
    ).counts


def euler(puzzles: Any, *, timeout: float | None = None, jobs: int | None = None) -> int:
    """The sum of every solution's first three digits, read as a number."""
    solved = solve_many(puzzles, limit=2, timeout=timeout, jobs=jobs)
    if flaw := euler_flaw(solved.counts):
        raise PuzzleError(f"grid {flaw[0] + 1} has {flaw[1]}")
    return euler_sum(solved.solutions)


def euler_flaw(counts: I64) -> tuple[int, str] | None:
    """The first grid without exactly one solution, and what it has instead."""
    for grid in np.flatnonzero(counts != 1):
        return int(grid), "several solutions" if counts[grid] else "no solution"
    return None


def euler_sum(solutions: U8) -> int:
    if (size := solutions.shape[-1]) > 9:
        raise PuzzleError(f"the cells of a {size}×{size} grid are not the digits of a number")
    return int(solutions[:, 0, :3].sum(axis=0, dtype=np.int64) @ (100, 10, 1))


def _like(puzzle: Any, grid: U8, batch: Batch) -> str | U8:
    return text.line(grid, batch.symbols) if isinstance(puzzle, str) else grid
