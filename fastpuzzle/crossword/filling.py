"""One good fill of a grid, or all of them."""

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossword.flaws import Flaw, misfits, shortage
from fastpuzzle.crossword.grid import Fill, Grid
from fastpuzzle.crossword.improving import improved
from fastpuzzle.crossword.problem import Problem
from fastpuzzle.crossword.searching import Searcher
from fastpuzzle.crossword.shelves import WordList, word_list
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt

if TYPE_CHECKING:
    from concurrent.futures import Executor

LARGEST_BATCH = 1 << 18  # in cells


class Attempt(NamedTuple):
    """How a search ended. With no fill, `reason` says why and `slots` says where."""

    status: str  # "solved", "unsolvable" or "timeout"
    fill: Fill | None = None
    reason: str = ""
    slots: tuple[str, ...] = ()

    def result(self) -> Fill | None:
        if self.status == "timeout":
            raise TimeoutError(self.reason)
        return self.fill


def fill(grid: Grid | str, words: WordList = None, **rules: Any) -> Fill | None:
    """A fill with high scores and no word twice, or `None`. The keywords are `attempt`'s."""
    return attempt(grid, words, **rules).result()


def attempt(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    seed: int | None = 0,
    improve: float | None = None,
    timeout: float | None = None,
) -> Attempt:
    """Like `fill`, but tells why there is no fill, and never raises `TimeoutError`.

    No two entries share a run of more than `max_shared` letters. `improve` is a number of
    seconds to go on raising the score. A `seed` of `None` gives a fresh fill each time.
    """
    seed, seconds = settle_seed(seed), _improving_time(improve)
    problem, deadline = Problem(grid, words, min_score, max_shared), Deadline(timeout)
    if flaw := shortage(problem):
        return Attempt("unsolvable", None, *flaw)
    searcher = Searcher(problem)
    first = next(_batches(searcher, seed, deadline, 1))
    if isinstance(first, Attempt):
        return first
    row = improved(searcher, first[0], seed, seconds, deadline)
    return Attempt("solved", problem.fills(row[None])[0])


def fill_many(
    grids: Iterable[Grid | str],
    words: WordList = None,
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **rules: Any,
) -> list[Attempt]:
    """An `attempt` for each grid, on all cores. `timeout` is for each."""
    if isinstance(grids, str | bytes) or not isinstance(grids, Iterable):
        raise PuzzleError(f"expected a list of grids, not {excerpt(grids)}")
    work = functools.partial(attempt, words=words if words is None else word_list(words), **rules)
    return list(map_chunks(work, (checked_grid(grid) for grid in grids), jobs, executor))


def fills(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    seed: int | None = 0,
    timeout: float | None = None,
) -> Iterator[Fill]:
    """Every fill, each found only when it is about to be needed."""
    problem = Problem(grid, words, min_score, max_shared)
    return _each(problem, all_fills(problem, settle_seed(seed), Deadline(timeout)))


def _each(problem: Problem, batches: Iterable[I32 | Attempt]) -> Iterator[Fill]:
    for batch in batches:
        if isinstance(batch, Attempt):
            batch.result()
        else:
            yield from problem.fills(batch)


def all_fills(
    problem: Problem, seed: int, deadline: Deadline, limit: int = LARGEST
) -> Iterator[I32 | Attempt]:
    """The fills in batches of rows. If there are none, or time runs out, an `Attempt` comes last.

    The first batch has one fill. They double, so that little is found before it is wanted.
    """
    if flaw := shortage(problem):
        return iter([Attempt("unsolvable", None, *flaw)])
    return _batches(Searcher(problem), seed, deadline, limit)


def _batches(
    searcher: Searcher, seed: int, deadline: Deadline, limit: int
) -> Iterator[I32 | Attempt]:
    searcher.begin(searcher.problem.board, seed)
    total, largest = 0, max(1, LARGEST_BATCH // len(searcher.problem.grid.cells))
    while not searcher.finished and total < limit:
        rows = searcher.rows(min(total + 1, largest, limit - total))
        if found := searcher.run(len(rows), rows):
            total += found
            yield rows[:found]
        if not searcher.finished and total < limit and deadline.passed():
            yield Attempt("timeout", None, searcher.verdict(), searcher.trouble())
            return
    if not total:
        found_out = Flaw(searcher.verdict(), searcher.trouble())
        yield Attempt("unsolvable", None, *[*misfits(searcher.problem), found_out][0])


def _improving_time(improve: float | None) -> float:
    if improve is None:
        return 0
    if isinstance(improve, bool) or not isinstance(improve, int | float) or not 0 <= improve < 1e9:
        raise PuzzleError(f"improve must be a number of seconds, not {excerpt(improve)}")
    return improve
