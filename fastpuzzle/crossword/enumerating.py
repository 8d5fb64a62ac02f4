"""Every fill of a grid, found only when it is about to be needed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.filling import no_fill, out_of_time
from fastpuzzle.crossword.flaws import Attempt, shortage
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.screening import Screen
from fastpuzzle.errors import settle_limit

LARGEST_BATCH = 1 << 18  # in cells


class Batch(NamedTuple):
    """Many fills of one grid, as numbers."""

    problem: Problem
    rows: I32

    def fills(self) -> list[Fill]:
        return self.problem.fills(self.rows)

    def __str__(self) -> str:
        """The fills as they print, with a blank line between them."""
        return self.problem.texts(self.rows)[:-2]


def fills(grid: Grid | str, words: WordList = None, **rules: Any) -> Iterator[Fill]:
    """Every fill, lazily. The keywords are those of `fill_batches`."""
    return _each(fill_batches(grid, words, **rules))


def _each(batches: Iterator[Batch | Attempt]) -> Iterator[Fill]:
    for batch in batches:
        if isinstance(batch, Attempt):
            batch.result()
        else:
            yield from batch.fills()


def fill_batches(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    no_related: bool = False,
    seed: int | None = 0,
    limit: int | None = None,
    timeout: float | None = None,
) -> Iterator[Batch | Attempt]:
    """The fills in batches. If there are none, or time runs out, an `Attempt` comes last.

    The first batch has one fill. They double, so that little is found before it is wanted.
    """
    problem, seed = Problem(grid, words, min_score, max_shared), settle_seed(seed)
    screen, limit, deadline = (
        Screen(problem, no_related, True),
        settle_limit(limit),
        Deadline(timeout),
    )
    if flaw := shortage(problem):
        return iter([flaw])
    return _batches(Filler(problem), screen, seed, limit, deadline)


def _batches(
    filler: Filler, screen: Screen, seed: int, limit: int, deadline: Deadline
) -> Iterator[Batch | Attempt]:
    problem, total = filler.problem, 0
    largest = max(1, LARGEST_BATCH // len(problem.grid.cells))
    filler.begin(problem.start, seed)
    while not filler.finished and total < limit:
        try:
            rows = filler.find(deadline, most=min(total + 1, largest, limit - total))
        except TimeoutError:
            yield out_of_time(filler)
            return
        rows = screen.sifted(filler, rows) if screen.no_related else rows
        if len(rows):
            total += len(rows)
            yield Batch(problem, rows)
    if not total:
        yield no_fill(filler, screen.obstacle)
