"""The columns that a dataset has beside each puzzle: its solution, rating, steps and class."""

import functools
import itertools
from collections.abc import Iterable, Iterator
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
    "steps": str,
    "canon": str,
}
RATED = {"rating", "level", "strategy"}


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
    work = functools.partial(_describe, names, timeout)
    if {"rating", "strategy", "steps"}.intersection(names):  # these refuse the rules of a variant
        from fastpuzzle.sudoku.reasoning.chunking import map_batches

        return map_batches(work, batches, shape, jobs, executor)
    return map_chunks(
        work, chunks(batches, shape, 256 if "level" in names else 16_384, 8), jobs, executor
    )


def _describe(names: list[str], timeout: float | None, batch: Batch) -> Described:
    solved = solve_batch(batch, 1, timeout, 1, None)
    found: dict[str, Any] = {"solution": solved.solutions}
    if "givens" in names:
        found["givens"] = np.count_nonzero(batch.grids, axis=(1, 2))
    if "canon" in names:
        from fastpuzzle.sudoku.equivalence import canon_batch

        refusing, found["canon"], _ = canon_batch(batch)
        solved.errors.update(refusing.errors)
    if batch.rules.rules and "level" in names:
        from fastpuzzle.sudoku.variants.levels import level_of

        found["level"] = [level_of(batch.rules, masks) for masks in batch.masks()]
    elif RATED.intersection(names):
        found |= _rated(timeout, solved)
    if "steps" in names:
        found["steps"] = _steps(timeout, solved)
    return Described(solved, {name: found[name] for name in names})


def _rated(timeout: float | None, solved: Solved) -> dict[str, Any]:
    from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME
    from fastpuzzle.sudoku.reasoning.rating import ratings_of

    ratings = ratings_of(solved.batch, timeout=timeout)
    solved.timed_out |= ratings.counts == OUT_OF_TIME
    each = ratings.each()
    return {
        "rating": np.where(ratings.tenths, ratings.tenths / 10, np.nan),
        "level": [rating.level for rating in each],
        "strategy": [rating.strategy for rating in each],
    }


def _steps(timeout: float | None, solved: Solved) -> list[str | None]:
    """Such as `pointing:r2c3-4/r2c5-4 hidden-single:r1c4=5`, for each puzzle with one solution."""
    from fastpuzzle.sudoku.engine.strategies.pipeline import TO_THE_END
    from fastpuzzle.sudoku.engine.strategies.steps import PLACED, SHOWN
    from fastpuzzle.sudoku.reasoning.catalog import PIPELINE
    from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME
    from fastpuzzle.sudoku.reasoning.walks import Walk

    walk = Walk(PIPELINE, TO_THE_END, timeout, solved.batch)
    solved.timed_out |= walk.counts == OUT_OF_TIME
    told, side = walk.mentions[walk.mentions["role"] != SHOWN], solved.batch.size + 1
    bounds = len(walk.entries) + 1, 2, side, side, side
    fields = told["step"], told["role"] == PLACED, told["row"], told["column"], told["digit"]
    keys = np.sort(np.ravel_multi_index(fields, bounds))
    steps, changes = np.divmod(keys[np.diff(keys, prepend=-1) > 0], 2 * side**3)
    heads = np.array(["/", *(f" {strategy.name}:" for strategy in walk.strategies)], object)
    firsts = np.diff(steps, prepend=-1) > 0
    before = heads[np.where(firsts, walk.entries["stage"][steps] + 1, 0)]
    words = np.stack([before, _changes(side)[changes]], axis=1).ravel().tolist()
    ends = 2 * np.searchsorted(walk.entries["grid"][steps], np.arange(len(solved) + 1))
    texts = ["".join(words[start:end])[1:] for start, end in itertools.pairwise(ends.tolist())]
    return [text if count == 1 else None for text, count in zip(texts, walk.counts.tolist())]


@functools.cache
def _changes(side: int) -> np.ndarray:
    every = np.ndindex(2, side, side, side)
    return np.array([f"r{r}c{c}{'-='[placed]}{digit}" for placed, r, c, digit in every], object)
