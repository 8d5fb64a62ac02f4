"""The columns that a dataset has beside each puzzle: its solution, rating, steps and class."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fastpuzzle.errors import PuzzleError, excerpt, one_of
from fastpuzzle.sudoku.equivalence import canon_batch
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.solving import solve_batch
from fastpuzzle.sudoku.streaming import Columns, failing, refusing, streamed

COLUMNS: dict[str, type] = {"solution": str, "givens": int, "canon": str}
COLUMNS |= {"rating": float, "level": str, "strategy": str, "steps": str}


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
    **effort: Any,
) -> Iterator[Columns]:
    """Solve a stream of puzzles, and work out these columns beside `puzzle`.

    A missing value is None, or NaN for a rating.
    """
    names = column_names(columns)
    most = 512 if "steps" in names else 16_384  # a puzzle's steps can take a megabyte
    return streamed(functools.partial(_described, names), batches, shape, most=most, **effort)


def _described(names: list[str], batch: Batch, timeout: float | None) -> Columns:
    found: dict[str, Any] = {"puzzle": batch.grids if batch.marks is None else batch.marks}
    if {"rating", "strategy", "steps"}.intersection(names):
        batch = refusing(batch, "a strategy")
    if "canon" in names:
        batch, forms, _ = canon_batch(batch)
        found["canon"] = forms["canon"]
    has_own_level = bool(batch.rules.rules) and "level" in names
    solved = solve_batch(batch, 2 if has_own_level else 1, timeout, 1, None)
    found["solution"], late = solved.solutions, solved.timed_out
    if "givens" in names:
        found["givens"] = np.count_nonzero(batch.grids, axis=(1, 2))
    if has_own_level:
        from fastpuzzle.sudoku.variants.levels import level_of

        each = zip(batch.masks(), solved.counts)
        found["level"] = [level_of(batch.rules, masks) if n == 1 else None for masks, n in each]
    elif {"rating", "level", "strategy"}.intersection(names):
        from fastpuzzle.sudoku.reasoning.rating import Ratings

        statuses, *rated = map(list, zip(*Ratings(batch, timeout=timeout).each()))
        found |= {"rating": np.array(rated[0], float), "level": rated[1], "strategy": rated[2]}
        late |= np.array(statuses) == "timeout"
    if "steps" in names:
        found["steps"] = _steps(batch, timeout, late)
    failures = failing(solved.counts == 0, "unsolvable") | failing(late, "timeout")
    return Columns(batch, {name: found[name] for name in ("puzzle", *names)}, failures)


def _steps(batch: Batch, timeout: float | None, late: np.ndarray) -> list[str | None]:
    """Such as `pointing:r2c3-4/r2c5-4 hidden-single:r1c4=5`, for each puzzle with one solution.

    Those that run out of time are flagged in `late`.
    """
    from fastpuzzle.sudoku.engine.strategies.steps import PLACED, SHOWN
    from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME
    from fastpuzzle.sudoku.reasoning.steps import Steps

    walk = Steps(batch, timeout=timeout)
    late |= walk.counts == OUT_OF_TIME
    told, side = walk.mentions[walk.mentions["role"] != SHOWN], batch.size + 1
    bounds = len(walk.entries) + 1, 2, side, side, side
    fields = told["step"], told["role"] == PLACED, told["row"], told["column"], told["digit"]
    keys = np.sort(np.ravel_multi_index(fields, bounds))
    steps, changes = np.divmod(keys[np.diff(keys, prepend=-1) > 0], 2 * side**3)
    heads = np.array(["/", *(f" {strategy.name}:" for strategy in walk.strategies)], object)
    firsts = np.diff(steps, prepend=-1) > 0
    before = heads[np.where(firsts, walk.entries["stage"][steps] + 1, 0)]
    words = np.stack([before, _changes(side)[changes]], axis=1).ravel().tolist()
    ends = 2 * np.searchsorted(walk.entries["grid"][steps], np.arange(len(late) + 1))
    texts = ["".join(words[start:end])[1:] for start, end in itertools.pairwise(ends.tolist())]
    return [text if count == 1 else None for text, count in zip(texts, walk.counts.tolist())]


@functools.cache
def _changes(side: int) -> np.ndarray:
    every = np.ndindex(2, side, side, side)
    return np.array([f"r{r}c{c}{'-='[placed]}{digit}" for placed, r, c, digit in every], object)
