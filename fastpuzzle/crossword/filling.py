"""Put words in a grid: those of a scored list, or exactly those of a Crosswords-101 puzzle."""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from typing import Any

from fastpuzzle._run.scheduling import Executor, map_chunks
from fastpuzzle.crossword.engine.board import ADAPTIVE, FEWEST_MATCHES, GRID_ORDER
from fastpuzzle.crossword.engine.lexicon import WordList, word_list
from fastpuzzle.crossword.flaws import Attempt
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.searching import Search
from fastpuzzle.crossword.slots import entries_of
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import PuzzleError, excerpt

ORDERS = {"grid order": GRID_ORDER, "fewest matches": FEWEST_MATCHES, "adaptive": ADAPTIVE}


def fill(grid: Grid | str, words: WordList = None, **rules: Any) -> Fill | None:
    """A fill with high scores and no word twice, or `None`.

    No word scores under `min_score`, and no two share a run of more than `max_shared` letters.
    Related words, such as EAT and EATS, are avoided where that is easy, and with `no_related`
    always. `unfiltered` allows words that are unfit for a classroom. `improve` is a number of
    seconds to go on raising the score, and `timeout` one to give up after. The `seed` is 0, and
    one of `None` gives a fresh fill each time.
    """
    return attempt(grid, words, **rules).result()


def attempt(grid: Grid | str, words: WordList = None, **rules: Any) -> Attempt:
    """Like `fill`, but tells why there is no fill, and never raises `TimeoutError`."""
    search = Search(grid, words, **rules)
    with contextlib.suppress(TimeoutError):
        if (row := search.good()) is not None:
            return Attempt("solved", search.problem.fills(row[None])[0])
    return search.failure()


def fill_many(
    grids: Iterable[Grid | str],
    words: WordList = None,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    **rules: Any,
) -> list[Attempt]:
    """An `attempt` for each grid, on all cores. `timeout` is for each."""
    if isinstance(grids, str | bytes) or not isinstance(grids, Iterable):
        raise PuzzleError(f"expected a list of grids, not {excerpt(grids)}")
    work = functools.partial(attempt, words=words if words is None else word_list(words), **rules)
    return list(map_chunks(work, (checked_grid(grid) for grid in grids), jobs, executor))


def varied_fills(grid: Grid | str, words: WordList = None, **rules: Any) -> Iterator[Fill]:
    """What `fill` gives, and then fills with few words in common, lazily."""
    return Search(grid, words, **rules).varied()


def fills(grid: Grid | str, words: WordList = None, **rules: Any) -> Iterator[Fill]:
    """Every fill, lazily and unimproved. The `timeout` runs from this call."""
    search = Search(grid, words, **rules)
    return (fill for rows in search.batches() for fill in search.problem.fills(rows))


def solve(
    puzzle: Grid | str, words: Iterable[str] | None = None, *, timeout: float | None = None
) -> Fill | None:
    """The grid with each word placed once, or `None`. Text may end with the words."""
    return fill(with_bank(puzzle, words), timeout=timeout)


def solutions(
    puzzle: Grid | str, words: Iterable[str] | None = None, *, timeout: float | None = None
) -> Iterator[Fill]:
    """Every different solution, lazily."""
    return fills(with_bank(puzzle, words), timeout=timeout)


def with_bank(puzzle: Grid | str, words: Iterable[str] | None = None) -> Grid:
    grid = checked_grid(puzzle, with_words=words is None)
    if words is not None:
        grid = grid._changed(Grid, bank=entries_of(words))
    if not grid.bank:
        raise PuzzleError("there are no words to place")
    return grid


def first_fill(
    grid: Grid | str, words: WordList = None, *, order: str = "adaptive", **rules: Any
) -> tuple[Attempt, int]:
    """What the bare search finds in one of the `ORDERS`, and how many dead ends it meets."""
    search = Search(grid, words, **rules)
    control = search.filler.control
    control.order = ORDERS[order]
    with contextlib.suppress(TimeoutError):
        for rows in search.batches():
            return Attempt("solved", search.problem.fills(rows)[0]), control.failures
    return search.failure(), control.failures
