"""Crosswords in a booklet, and on a page to play on.

A grid with clues is set empty. A filled grid without any is set as a fill-in: its words are
listed by length, to be fitted into the grid.
"""

import random
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fastpuzzle import crossword
from fastpuzzle._io.files import FilePath
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle._verbs.publishing import LeftOut, booklet, refuse_with_own_puzzles, whole
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.picture import bare, clue_lists, clues_by_name
from fastpuzzle.crossword.slots import BLOCK, DIRECTIONS, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LEVELS, PuzzleError, excerpt, one_of, whole_number
from fastpuzzle.render import MOST_TITLE, page as shell
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import ClueList
from fastpuzzle.words import Words

if TYPE_CHECKING:
    from concurrent.futures import Executor

BOARD = shell.Board(Path(__file__).with_name("web"), "Crossword", overlaid=True)
FILL_IN = "Fit each word of the list into the grid once."
POOL_SIZE, MOST_IN_POOL = 20, 1000
MOST_WORDS = {"easy": 8, "medium": 14, "hard": 20, "expert": 28}
WORDS_A_LENGTH = 150  # the best ones to draw from, with any that tie
LENGTHS, MOST_SIDE = range(3, 10), 15  # of a page's own words, and of its grids: they fit a phone

Grids = Iterable[Grid | str] | Grid | str


def print(
    grids: Grids, output: FilePath | None = None, *, timeout: float | None = None, **options: Any
) -> bytes:
    """A PDF booklet. The options are `answers`, `per_page`, `paper` and `title`."""
    return booklet(map(exercise, _own(grids, False, timeout)), output, **options)


def page(
    grids: Grids | None = None,
    *,
    title: str | None = None,
    timeout: float | None = None,
    **options: Any,
) -> str:
    """The HTML of a page with these crosswords; or with criss-crosses of its own.

    For those, the options are `count`, `level`, `words`, `seed` and `jobs`.
    """
    if grids is None:
        return html(generated(timeout=timeout, **options), title)
    refuse_with_own_puzzles(options)
    return html(_own(grids, True, timeout), title)


def _own(grids: Any, to_play: bool, timeout: float | None) -> Iterator[Grid]:
    is_one = isinstance(grids, Grid | str) or not isinstance(grids, Iterable)
    numbered = enumerate(map(checked_grid, [grids] if is_one else grids), 1)
    return whole(checked(grid, f"grid {at}", to_play, timeout) for at, grid in numbered)


def checked(grid: Grid, place: str, to_play: bool, timeout: float | None) -> Grid | LeftOut:
    if grid.bank and crossword.solve(grid, timeout=timeout) is None:
        return LeftOut(place, "the puzzle has no solution")
    if to_play and not (grid.details.clues or _word_lists(grid)):
        return LeftOut(place, "a grid to play needs clues, or all of its words")
    return grid


def generated(
    count: int = POOL_SIZE,
    level: str | None = None,
    words: Words | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Iterator[Grid]:
    """Criss-crosses of common words, shared among the levels. Clues come from the list."""
    count, rng = whole_number("count", count, most=MOST_IN_POOL), random.Random(settle_seed(seed))
    levels = LEVELS if level is None else [one_of("level", level, LEVELS)]
    common = _common_words(Words.english() if words is None else words)
    sizes = (min(MOST_WORDS[levels[at % len(levels)]], len(common)) for at in range(count))
    picks = [(rng.sample(common, size), rng.getrandbits(32)) for size in sizes]
    return map_chunks(partial(_arranged, timeout), picks, jobs, executor)


def _common_words(words: Words) -> list[tuple[str, str]]:
    """With their clues: the base words among the best of each length that are fit for a class."""
    if not isinstance(words, Words):
        raise PuzzleError(f"words must be a Words, such as Words([...]), not {excerpt(words)}")
    common = []
    for length in LENGTHS:
        letters, scores = (some := words.of_length(length, plain=True)).letters, some.scores
        if len(scores):
            least = scores[min(WORDS_A_LENGTH, len(scores) - 1)]
            fit = (scores >= least) & ~words.unsuitable(length, plain=True)
            if words.bundled:
                fit &= ~words.inflected(length, plain=True)
            common += words.spell(letters[fit])
    if not common:
        raise PuzzleError(f"the list has no word of {LENGTHS[0]} to {LENGTHS[-1]} letters")
    return [(word, words.clue(word) or "") for word in common]


def _arranged(timeout: float | None, pick: tuple[list[tuple[str, str]], int]) -> Grid:
    grid = crossword.arrange(pick[0], size=MOST_SIDE, seed=pick[1], timeout=timeout)
    assert grid is not None
    return grid


def _level(grid: Grid) -> str | None:
    """A fill-in's follows from its number of words. Clues cannot be rated."""
    if not _word_lists(grid):
        return None
    return next((name for name, most in MOST_WORDS.items() if len(grid.slots) <= most), LEVELS[-1])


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


def exercise(grid: Grid, key: Grid | None = None) -> Exercise:
    """The letters of a grid that is only partly filled are givens."""
    words, filled = _word_lists(grid), _is_filled(grid)
    return Exercise(
        "Crossword",
        bare(grid, letters=not filled, numbers=not words),
        partial(_key, key or grid) if key or filled or grid.bank else None,
        _level(grid) or "",
        grid.details.title,
        " ".join(filter(None, (FILL_IN if words else "", _credits(grid)))),
        words or clue_lists(grid),
    )


def _key(grid: Grid) -> Scene:
    return bare((crossword.solve(grid) if grid.bank else None) or grid, numbers=False)


def html(grids: Iterable[Grid], title: str | None) -> str:
    """A page of one crossword takes that one's title."""
    listed = list(grids)
    if title is None and len(listed) == 1:
        title = listed[0].details.title[:MOST_TITLE] or None
    pool = ((_level(grid) or shell.UNRATED, _entry(grid, title)) for grid in listed)
    return shell.html(BOARD, pool, title)


def _as_typed(cell: str) -> str:
    """A player types no signs. So a cell that holds only a sign is shown from the start."""
    return "".join(c for c in cell if unicodedata.category(c)[0] in "LNM")


def _entry(grid: Grid, page_title: str | None) -> dict[str, Any]:
    words, filled, clues = _word_lists(grid), _is_filled(grid), clues_by_name(grid)
    cells = {at: cell for at, cell in enumerate(grid.cells) if cell not in (BLOCK, UNFILLED)}
    typed = [_as_typed(cell) or cell for cell in cells.values()]
    spellings = [typed, [letters[0] for letters in typed]] if filled else []
    givens = {at: c for at, c in cells.items() if c != OPEN and not (filled and _as_typed(c))}
    about = ("" if grid.details.title == page_title else grid.details.title, _credits(grid))
    slots = sorted(grid.slots, key=lambda slot: DIRECTIONS.index(slot.direction))
    return {
        "text": f"{shell.digest(str(grid) if filled else f'{grid}{clues}'):08x}",
        "picture": shell.backdrop(bare(grid, letters=False, numbers=not words)),
        "width": grid.width,
        "cells": [(at, givens.get(at, "")) for at in cells],
        "slots": [
            (s.number, s.direction, [at for at in s.cells(grid.width) if at in cells], clue)
            for s in slots
            for clue in [f"({s.length} letters)" if words else clues[s.name]]
        ],
        "words": [(heading, [word for _, word in some]) for heading, some in words] or None,
        "hasRebus": any(len(cell) > 1 for cell in cells.values()),
        "solutions": [shell.digest(" ".join(letters)) for letters in spellings],
        "about": " · ".join(filter(None, about)),
        "rules": FILL_IN if words else "Write the answer to each clue.",
    }
