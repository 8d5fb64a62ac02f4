"""Crosswords in a booklet, and on a page to play on.

A grid with clues is set empty. A filled grid without any is set as a fill-in: its words are
listed by length, to be fitted into the grid.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from fastpuzzle._io.files import FilePath
from fastpuzzle._verbs.publishing import booklet
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.picture import bare, clue_lists
from fastpuzzle.crossword.slots import OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.typesetting import ClueList

FILL_IN = "Fit each word of the list into the grid once."

Grids = Iterable[Grid | str] | Grid | str


def print(grids: Grids, output: FilePath | None = None, **options: Any) -> bytes:
    """A PDF booklet. The options are `answers`, `per_page`, `paper` and `title`."""
    return booklet(map(exercise, _listed(grids)), output, **options)


def _listed(grids: Any) -> Iterator[Grid]:
    is_one = isinstance(grids, Grid | str) or not isinstance(grids, Iterable)
    return map(checked_grid, [grids] if is_one else grids)


def _is_filled(grid: Grid) -> bool:
    return OPEN not in grid.cells and UNFILLED not in grid.cells


def _word_lists(grid: Grid) -> list[ClueList]:
    """The words of a fill-in by their length, or nothing for any other grid."""
    if grid.details.clues:
        return []
    words = grid.entries.values() if _is_filled(grid) else grid.bank or ()
    by_length = groupby(sorted(words, key=lambda word: (len(word), word)), len)
    return [ClueList(f"{n} letters", [("", word) for word in some]) for n, some in by_length]


def _credits(grid: Grid) -> str:
    details = grid.details
    return " · ".join(filter(str.strip, (details.author, details.copyright, details.notes)))


def exercise(grid: Grid) -> Exercise:
    """The letters of a grid that is only partly filled are givens."""
    words, filled = _word_lists(grid), _is_filled(grid)
    return Exercise(
        "Crossword",
        bare(grid, letters=not filled, numbers=not words),
        partial(bare, grid, numbers=False) if filled else None,
        title=grid.details.title,
        rules=" ".join(filter(None, (FILL_IN if words else "", _credits(grid)))),
        clues=words or clue_lists(grid),
    )
