"""Crosswords-101: a grid, and exactly the words that go in it."""

from collections.abc import Iterable, Iterator

from fastpuzzle.crossword.enumerating import fills
from fastpuzzle.crossword.filling import fill
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.crossword.slots import entries_of
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import PuzzleError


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
