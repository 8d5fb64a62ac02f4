"""Crosswords in a booklet, and on a page to play on.

A grid with clues is set empty. A filled grid without any is set as a fill-in: its words are
listed by length, to be fitted into the grid.
"""

import random
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle._verbs import Answer
from fastpuzzle._verbs.publishing import Publisher, left_out
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.picture import bare, clue_lists, word_lists
from fastpuzzle.crossword.slots import BLOCK, DIRECTIONS, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LEVELS, PuzzleError, PuzzleWarning, excerpt
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.page import backdrop, digest, html
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import Clues
from fastpuzzle.words import Words
from fastpuzzle.words.stems import stems_of
from fastpuzzle.words.suitability import unsuitable_rows

FILL_IN = "Fit each word of the list into the grid once."
MOST_WORDS = {"easy": 8, "medium": 14, "hard": 20, "expert": 28}
WORDS_A_LENGTH = 150  # the best ones to draw from, with any that tie
LENGTHS, MOST_SIDE = range(3, 10), 15  # of a page's own words, and of its grids: they fit a phone


def prepared(grids: Any, timeout: float | None = None, jobs: Any = None) -> Iterator[Grid | Answer]:
    is_one = isinstance(grids, Grid | str) or not isinstance(grids, Iterable)
    for number, grid in enumerate([grids] if is_one else grids, 1):
        yield checked(checked_grid(grid), f"grid {number}", timeout)


def checked(grid: Grid, place: str, timeout: float | None) -> Grid | Answer:
    return left_out(place) if grid.bank and crossword.solve(grid, timeout=timeout) is None else grid


def _generated(
    count: int, level: str, seed: int, words: Any = None, timeout: Any = None, **workers: Any
) -> Iterator[Grid | None]:
    """Criss-crosses of common words. Clues come from the list."""
    common, rng = _common_words(Words.english() if words is None else words), random.Random(seed)
    picks = [rng.sample(common, min(MOST_WORDS[level], len(common))) for _ in range(count)]
    return map_chunks(partial(crossword.arrange, size=MOST_SIDE, timeout=timeout), picks, **workers)


def _common_words(words: Words) -> list[tuple[str, str]]:
    """With their clues: the base words among the best of each length that are fit for a class."""
    if not isinstance(words, Words):
        raise PuzzleError(f"words must be a Words, such as Words([...]), not {excerpt(words)}")
    common = []
    for length in LENGTHS:
        if len(scores := (some := words.of_length(length, plain=True)).scores):
            best = some.letters[scores >= scores[:WORDS_A_LENGTH][-1]]
            common += words.spell(best[~unsuitable_rows(words.alphabet, best)])
    if words.bundled:  # an inflection is not among its own stems
        common = [word for word, stems in zip(common, stems_of(common)) if word in stems]
    if not common:
        raise PuzzleError(f"the list has no word of {LENGTHS[0]} to {LENGTHS[-1]} letters")
    return [(word, words.clue(word) or "") for word in common]


def exercise(grid: Grid) -> Exercise:
    """The letters of a grid that is only partly filled are givens. Only a fill-in has a level."""
    details, filled = grid.details, grid._is_filled()
    words = () if details.clues else grid.entries.values() if filled else grid.bank or ()
    level = next((name for name, most in MOST_WORDS.items() if len(words) <= most), LEVELS[-1])
    if any(re.match("the cells' (styles|'background)", extra) for extra in details.extras):
        warnings.warn("the shading and styles of cells are not drawn", PuzzleWarning, stacklevel=2)
    credits = filter(str.strip, (details.author, details.copyright, details.notes))
    return Exercise(
        "Crossword",
        bare(grid, letters=details.shown if filled else None, numbers=not words),
        partial(_key, grid) if filled or grid.bank else None,
        level if words else "",
        details.title,
        " · ".join([*credits, FILL_IN] if words else credits),
        word_lists(words) or clue_lists(grid),
    )


def _key(grid: Grid) -> Scene:
    return bare((crossword.solve(grid) if grid.bank else None) or grid, numbers=False)


def _html(grids: list[Grid], title: str | None) -> str:
    """A page of one crossword takes that one's title."""
    if title is None and len(grids) == 1:
        title = grids[0].details.title
    pool = []
    for number, grid in enumerate(grids, 1):
        if not (printed := exercise(grid)).clues:
            raise PuzzleError(f"grid {number}: a grid to play needs clues, or all of its words")
        about = f"{printed.title if printed.title != title else ''}\n{printed.rules}".strip()
        words = [] if grid.details.clues else printed.clues
        pool.append((printed.level, {**_entry(grid, words), "rules": about}))
    return html("Crossword", Path(__file__).with_name("web"), pool, title)


def _as_typed(cell: str) -> str:
    """A player types no signs. So a cell that holds only a sign is shown from the start."""
    return "".join(c for c in cell if unicodedata.category(c)[0] in "LNM")


def _entry(grid: Grid, words: Clues) -> dict[str, Any]:
    filled, clues = grid._is_filled(), dict(grid.details.clues)
    cells = {at: cell for at, cell in enumerate(grid.cells) if cell not in (BLOCK, UNFILLED)}
    typed = [_as_typed(cell) or cell for cell in cells.values()]
    spellings = [typed, [letters[0] for letters in typed]] if filled else []
    hidden = {at for at, c in cells.items() if filled and _as_typed(c)} - grid.details.shown
    givens = {at: c for at, c in cells.items() if c != OPEN and at not in hidden}
    return {
        "text": f"{digest(str(grid) if filled else f'{grid}{clues}{words}'):08x}",
        "picture": backdrop(bare(grid, letters=(), numbers=not words)),
        "width": grid.width,
        "cells": [(at, givens.get(at, "")) for at in cells],
        "slots": [
            (s.number, s.direction, [at for at in s.cells(grid.width) if at in cells], clue)
            for s in sorted(grid.slots, key=lambda slot: DIRECTIONS.index(slot.direction))
            for clue in [clues.get(s.name) or f"({s.length} letters)"]
        ],
        "words": [(heading, [word for _, word in some]) for heading, some in words] or None,
        "solutions": [digest(" ".join(letters)) for letters in spellings],
        "hasRebus": any(len(cell) > 1 for cell in cells.values()),
    }


PUBLISHER = Publisher(prepared, _generated, lambda **_: (20, 1000), exercise, _html)
print, page = PUBLISHER.print, PUBLISHER.page
