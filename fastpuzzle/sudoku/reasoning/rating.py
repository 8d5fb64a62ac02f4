"""Rate puzzles by their hardest step, on the scale of Sudoku Explainer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, Unpack

from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import LARGEST, LEVELS
from fastpuzzle.sudoku.engine.strategies.driver import Pipeline
from fastpuzzle.sudoku.engine.strategies.pipeline import SOLVED
from fastpuzzle.sudoku.grids import as_one, sound_batches
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.reasoning import catalog
from fastpuzzle.sudoku.reasoning.catalog import CLASSIC, PIPELINE, Chosen, pipeline_of
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, Deductions, in_chunks
from fastpuzzle.sudoku.shape import Shape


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


class Ratings(Deductions):
    """A puzzle that is harder than `ceiling` tenths is soon given up as beyond."""

    def __init__(
        self,
        batch: Batch,
        pipeline: Pipeline = PIPELINE,
        timeout: float | None = None,
        ceiling: int = LARGEST,
    ) -> None:
        pipeline = catalog.up_to(ceiling, pipeline or PIPELINE[:1])
        super().__init__(batch, pipeline, timeout, rates=True, ceiling=ceiling)

    def each(self) -> list[Rating]:
        pipeline, rows = self.pipeline, zip(self.counts.tolist(), self.results.tolist())
        level = LEVELS[-1] if pipeline in (PIPELINE, CLASSIC) else None
        beyond = Rating("beyond", None, level, "backtracking")
        return [
            WITHOUT_ONE.get(count)
            or (_rated(tenths, pipeline[stage].name, pearl, diamond) if end == SOLVED else beyond)
            for count, (end, tenths, stage, pearl, diamond, _) in rows
        ]


@lru_cache(1 << 14)
def _rated(tenths: int, strategy: str, pearl: int, diamond: int) -> Rating:
    """Ratings that are alike are one object, so that millions take little memory."""
    if tenths >= catalog.UNRATED:
        return Rating("unrated", None, None, strategy)
    rating = Rating("rated", tenths / 10, catalog.level_of(tenths), strategy)
    rating.pearl, rating.diamond = pearl / 10, diamond / 10
    return rating


def rate(
    puzzle: Any,
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Rating | None:
    """The rating, the level and the hardest strategy, or None if there is no solution."""
    [rating] = Ratings(as_one(puzzle, shape), pipeline_of(strategies), timeout).whole().each()
    return None if rating.status == "unsolvable" else rating


def rate_many(
    puzzles: Any,
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    **effort: Unpack[Effort],
) -> list[Rating | None]:
    """What `rate` gives for each puzzle."""
    parts = rate_batches(sound_batches(puzzles, shape), strategies=strategies, **effort)
    ratings = (rating for part in parts for rating in part.whole().each())
    return [None if rating.status == "unsolvable" else rating for rating in ratings]


def rate_batches(
    batches: Iterable[Any],
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    **effort: Unpack[Effort],
) -> Iterator[Ratings]:
    """`rate_many` for more puzzles than fit in memory. Nothing is raised for one puzzle."""
    return in_chunks(Ratings, batches, strategies, shape, **effort)
