"""The columns that a dataset has beside each puzzle: its solution, rating, steps and class."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.errors import PuzzleError, excerpt, one_of
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.solving import Solved, solve_batch
from fastpuzzle.sudoku.streaming import chunks

if TYPE_CHECKING:
    from concurrent.futures import Executor

COLUMNS: dict[str, type] = {
    "solution": str,
    "givens": int,
    "rating": float,
    "level": str,
    "strategy": str,
    "canon": str,
}
REASONED = {"rating", "level", "strategy", "steps"}


class Described(NamedTuple):
    """`solution` and `canon` are arrays of grids. A missing value is None, or NaN for a rating."""

    solved: Solved
    columns: dict[str, Any]


def column_names(names: str | Iterable[str]) -> list[str]:
    """From `"solution,rating"` or a list, checked."""
    if not isinstance(names, str | list | tuple):
        raise PuzzleError(f"columns must be names such as solution,rating, not {excerpt(names)}")
    listed = [name.strip() for name in names.split(",")] if isinstance(names, str) else names
    return list(dict.fromkeys(one_of("a column", name, COLUMNS) for name in listed))


def describe_batches(
    batches: Iterable[Any],
    columns: str | Iterable[str],
    *,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Described]:
    """Solve a stream of puzzles, and work out these columns for them."""
    seconds(timeout)
    names = column_names(columns)
    sizes = (512, 4) if REASONED.intersection(names) else (16_384, 64)
    work = partial(_describe, names, timeout)
    return map_chunks(work, chunks(batches, shape, *sizes), jobs, executor)


def _describe(names: list[str], timeout: float | None, batch: Batch) -> Described:
    solved = solve_batch(batch, 1, timeout, 1, None)
    found: dict[str, Any] = {"solution": solved.solutions}
    if "givens" in names:
        found["givens"] = np.count_nonzero(batch.grids, axis=(1, 2))
    if "canon" in names:
        from fastpuzzle.sudoku.equivalence import canon_batch

        refusing, found["canon"], _ = canon_batch(batch)
        solved.errors.update(refusing.errors)
    if REASONED.intersection(names):
        found |= _reasoned(names, timeout, solved)
    return Described(solved, {name: found[name] for name in names})


def _reasoned(names: list[str], timeout: float | None, solved: Solved) -> dict[str, Any]:
    from fastpuzzle.sudoku.reasoning.catalog import LADDER
    from fastpuzzle.sudoku.reasoning.rating import rate_batch

    ratings = rate_batch(solved.shape, LADDER, timeout, solved.batch)
    solved.timed_out |= np.array([rating.status == "timeout" for rating in ratings], bool)
    return {
        "rating": np.array([rating.rating for rating in ratings], float),
        "level": [rating.level for rating in ratings],
        "strategy": [rating.strategy for rating in ratings],
    }
