"""Rate puzzles by their hardest step, on the scale of Sudoku Explainer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle._run.deadline import seconds
from fastpuzzle.errors import LARGEST, LEVELS
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.engine.strategies.driver import Engine, Pipeline
from fastpuzzle.sudoku.engine.strategies.pipeline import SOLVED
from fastpuzzle.sudoku.grids import as_one, sound_batches
from fastpuzzle.sudoku.reasoning.catalog import (
    CLASSIC,
    PIPELINE,
    UNRATED,
    Chosen,
    level_of,
    pipeline_of,
    up_to,
)
from fastpuzzle.sudoku.reasoning.chunking import map_batches
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, refuse_lateness, run_on
from fastpuzzle.sudoku.shape import Shape

if TYPE_CHECKING:
    from concurrent.futures import Executor


class _Verdict(NamedTuple):
    status: str
    rating: float | None = None
    level: str | None = None
    strategy: str | None = None


class Rating(_Verdict):
    """`status` is `rated`, `beyond` the strategies, `multiple`, `unsolvable` or `timeout`; or
    `unrated`, where a user's own strategy took a step.

    Beside the four fields of the tuple, `pearl` is the rating up to the first digit that is
    placed, and `diamond` that of the first step.
    """

    pearl: float | None = None
    diamond: float | None = None

    def __str__(self) -> str:
        words = self.status if self.rating is None else self.rating, self.level, self.strategy
        return " ".join(str(word) for word in words if word is not None)


WITHOUT_ONE = {0: Rating("unsolvable"), 2: Rating("multiple"), OUT_OF_TIME: Rating("timeout")}


class Ratings(NamedTuple):
    """The ratings of the puzzles of a batch."""

    batch: Batch
    pipeline: Pipeline
    counts: I64  # of solutions: 0, 1, 2 for several, or OUT_OF_TIME
    results: np.ndarray

    @property
    def tenths(self) -> I64:
        """Ten times each rating, or 0 where there is none."""
        tenths = self.results["tenths"]
        return np.where((self.results["outcome"] == SOLVED) & (tenths < UNRATED), tenths, 0)

    def each(self) -> list[Rating]:
        """Ratings that are alike are one object."""
        names, whole = [s.name for s in self.pipeline], self.pipeline in (PIPELINE, CLASSIC)
        return [
            WITHOUT_ONE.get(count)
            or (_rated(tenths, names[stage], pearl, diamond) if end == SOLVED else _beyond(whole))
            for count, (end, tenths, stage, pearl, diamond, _) in zip(
                self.counts.tolist(), self.results.tolist()
            )
        ]


@lru_cache(1 << 14)
def _rated(tenths: int, strategy: str, pearl: int, diamond: int) -> Rating:
    if tenths >= UNRATED:
        return Rating("unrated", None, None, strategy)
    rating = Rating("rated", tenths / 10, level_of(tenths), strategy)
    rating.pearl, rating.diamond = pearl / 10, diamond / 10
    return rating


@lru_cache
def _beyond(every_strategy: bool) -> Rating:
    return Rating("beyond", None, LEVELS[-1] if every_strategy else None, "backtracking")


def rate(
    puzzle: Any,
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Rating | None:
    """The rating, the level and the hardest strategy, or None if there is no solution."""
    ratings = ratings_of(as_one(puzzle).under(shape), pipeline_of(strategies), timeout)
    refuse_lateness(ratings.counts)
    [rating] = ratings.each()
    return None if rating is WITHOUT_ONE[0] else rating


def rate_many(
    puzzles: Any,
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[Rating | None]:
    """What `rate` gives for each puzzle. `timeout` is for each."""
    batches, found = sound_batches(puzzles, shape), list[Rating | None]()
    for ratings in rate_batches(
        batches, strategies=strategies, timeout=timeout, jobs=jobs, executor=executor
    ):
        ratings.batch.refuse_errors()
        refuse_lateness(ratings.counts, len(found))
        found += [None if rating is WITHOUT_ONE[0] else rating for rating in ratings.each()]
    return found


def rate_batches(
    batches: Iterable[Any],
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Ratings]:
    """`rate_many` for more puzzles than fit in memory, such as those of `read_batches`.

    The results come in order, though not cut as the input was. Nothing is raised for one puzzle.
    """
    seconds(timeout)
    work = partial(ratings_of, pipeline=pipeline_of(strategies), timeout=timeout)
    return map_batches(work, batches, shape, jobs, executor)


def ratings_of(
    batch: Batch,
    pipeline: Pipeline = PIPELINE,
    timeout: float | None = None,
    ceiling: int = LARGEST,
) -> Ratings:
    """On this thread. A puzzle that is harder than `ceiling` tenths is soon given up as beyond."""
    pipeline = up_to(ceiling, pipeline or PIPELINE[:1])
    engine = Engine(batch.rules, pipeline, rates=True, ceiling=ceiling)
    counts, ends = run_on(batch, engine, timeout)
    return Ratings(batch, pipeline, counts, ends.results)
