"""Rate puzzles by their hardest step, on the scale of Sukaku Explainer."""

from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.grids import as_batch, as_one
from fastpuzzle.sudoku.reasoning.catalog import LADDER, Chosen, Ladder, ladder_of, level_of
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, deduce_batch
from fastpuzzle.sudoku.shape import Shape, settle_shape

if TYPE_CHECKING:
    from concurrent.futures import Executor

CHUNKS = {4: 2048, 6: 1024, 9: 256, 12: 32, 16: 4, 25: 1}


class Rating(NamedTuple):
    """`status` is `rated`, `beyond` the strategies, `multiple`, `unsolvable` or `timeout`."""

    status: str
    rating: float | None = None
    level: str | None = None
    strategy: str | None = None

    def __str__(self) -> str:
        words = self.status if self.rating is None else self.rating, self.level, self.strategy
        return " ".join(str(word) for word in words if word is not None)


UNRATED = {0: Rating("unsolvable"), 2: Rating("multiple"), OUT_OF_TIME: Rating("timeout")}


def rate(
    puzzle: Any,
    *,
    strategies: Chosen | None = None,
    shape: Shape | None = None,
    timeout: float | None = None,
) -> Rating | None:
    """The rating, the level and the hardest strategy, or None if there is no solution."""
    batch = as_one(puzzle)
    [rating] = rate_batch(settle_shape(shape, batch.size), ladder_of(strategies), timeout, batch)
    if rating is UNRATED[OUT_OF_TIME]:
        raise TimeoutError("out of time")
    return None if rating is UNRATED[0] else rating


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
    seconds(timeout)
    batch = as_batch(puzzles)
    work = partial(rate_batch, settle_shape(shape, batch.size), ladder_of(strategies), timeout)
    ratings: list[Rating | None] = []
    for chunk in map_chunks(work, chunks_of(batch), jobs, executor):
        if UNRATED[OUT_OF_TIME] in chunk:
            late = len(ratings) + chunk.index(UNRATED[OUT_OF_TIME])
            raise TimeoutError(f"out of time on grid {late + 1}")
        ratings += [None if rating == UNRATED[0] else rating for rating in chunk]
    return ratings


def chunks_of(batch: Batch, share: int = 1) -> Iterator[Batch]:
    """`share` makes them that many times smaller, for slower work."""
    size = -(-CHUNKS[batch.size] // share)
    return (batch.part(part) for part in ranges(len(batch.grids), size))


def rate_batch(shape: Shape, ladder: Ladder, timeout: float | None, batch: Batch) -> list[Rating]:
    ladder = ladder or LADDER[:1]
    counts, ends = deduce_batch(batch, shape, ladder, timeout, rates=True)
    beyond = Rating("beyond", None, LEVELS[-1] if ladder == LADDER else None, "backtracking")
    ended = zip(ends.solved.tolist(), ends.tenths.tolist(), ends.rungs.tolist())
    rated = (_rated(t, ladder[rung].name) if solved else beyond for solved, t, rung in ended)
    return [UNRATED.get(count) or next(rated) for count in counts]


@cache
def _rated(tenths: int, strategy: str) -> Rating:
    return Rating("rated", tenths / 10, level_of(tenths), strategy)
