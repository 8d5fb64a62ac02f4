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
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle._verbs import Answer
from fastpuzzle._verbs.publishing import Publisher, left_out, shared_among
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.picture import bare, clue_lists
from fastpuzzle.crossword.slots import BLOCK, DIRECTIONS, OPEN, UNFILLED
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LEVELS, PuzzleError, excerpt, one_of, whole_number
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.page import backdrop, digest, html
from fastpuzzle.render.typesetting import Clues
from fastpuzzle.words import Words
from fastpuzzle.words.stems import is_inflected
from fastpuzzle.words.suitability import is_unsuitable

FILL_IN = "Fit each word of the list into the grid once."
MOST_WORDS = {"easy": 8, "medium": 14, "hard": 20, "expert": 28}
POOL_SIZE, MOST_IN_POOL = 20, 1000
WORDS_A_LENGTH = 150  # the best ones to draw from, with any that tie
LENGTHS, MOST_SIDE = range(3, 10), 15  # of a page's own words, and of its grids: they fit a phone


def prepared(grids: Any, timeout: float | None = None) -> Iterator[Grid | Answer]:
    is_one = isinstance(grids, Grid | str) or not isinstance(grids, Iterable)
    for number, grid in enumerate([grids] if is_one else grids, 1):
        yield checked(checked_grid(grid), f"grid {number}", timeout)


def checked(grid: Grid, place: str, timeout: float | None) -> Grid | Answer:
    return left_out(place) if grid.bank and crossword.solve(grid, timeout=timeout) is None else grid


def generated(
    count: int = POOL_SIZE,
    level: str | None = None,
    words: Words | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **workers: Any,
) -> list[Grid]:
    """Criss-crosses of common words, shared among the levels. Clues come from the list."""
    common = _common_words(Words.english() if words is None else words)

    def make(share: int, level: str, seed: int) -> Iterator[Grid | None]:
        rng, size = random.Random(seed), min(MOST_WORDS[level], len(common))
        arrange = partial(crossword.arrange, size=MOST_SIDE, timeout=timeout)
        return map_chunks(arrange, [rng.sample(common, size) for _ in range(share)], **workers)

    levels = LEVELS if level is None else [one_of("level", level, LEVELS)]
    return shared_among(levels, whole_number("count", count, most=MOST_IN_POOL), seed, make)


def _common_words(words: Words) -> list[tuple[str, str]]:
    """With their clues: the base words among the best of each length that are fit for a class."""
    if not isinstance(words, Words):
        raise PuzzleError(f"words must be a Words, such as Words([...]), not {excerpt(words)}")
    common = []
    for length in LENGTHS:
        if len(scores := (some := words.of_length(length, plain=True)).scores):
            common += words.spell(some.letters[scores >= scores[:WORDS_A_LENGTH][-1]])
    common = [w for w in common if not (is_unsuitable(w) or (words.bundled and is_inflected(w)))]
    if not common:
        raise PuzzleError(f"the list has no word of {LENGTHS[0]} to {LENGTHS[-1]} letters")
    return [(word, words.clue(word) or "") for word in common]


def _is_filled(grid: Grid) -> bool:
    return OPEN not in grid.cells and UNFILLED not in grid.cells


def _word_lists(grid: Grid) -> Clues:
    """The words of a fill-in by their length, or nothing for any other grid."""
    words = grid.entries.values() if _is_filled(grid) else grid.bank or ()
    by_length = groupby(sorted(words, key=lambda word: (len(word), word)), len)
    lists = [(f"{length} letters", [("", word) for word in some]) for length, some in by_length]
    return [] if grid.details.clues else lists


def _level(grid: Grid) -> str:
    """A fill-in's follows from its number of words."""
    return next((name for name, most in MOST_WORDS.items() if len(grid.slots) <= most), LEVELS[-1])


def _credits(grid: Grid) -> str:
    details = grid.details
    return " · ".join(filter(str.strip, (details.author, details.copyright, details.notes)))


def exercise(grid: Grid) -> Exercise:
    """The letters of a grid that is only partly filled are givens."""
    words, filled = _word_lists(grid), _is_filled(grid)
    return Exercise(
        "Crossword",
        bare(grid, letters=not filled, numbers=not words),
        (lambda: bare(grid if filled else crossword.solve(grid) or grid, numbers=False))
        if filled or grid.bank
        else None,
        _level(grid) if words else "",
        grid.details.title,
        f"{FILL_IN if words else ''} {_credits(grid)}".strip(),
        words or clue_lists(grid),
    )


def _html(grids: list[Grid], title: str | None) -> str:
    """A page of one crossword takes that one's title."""
    if title is None and len(grids) == 1:
        title = grids[0].details.title
    pool = []
    for number, grid in enumerate(grids, 1):
        if not ((words := _word_lists(grid)) or grid.details.clues):
            raise PuzzleError(f"grid {number}: a grid to play needs clues, or all of its words")
        pool.append((_level(grid) if words else None, _entry(grid, words, title)))
    return html("Crossword", Path(__file__).with_name("web"), pool, title)


def _as_typed(cell: str) -> str:
    """A player types no signs. So a cell that holds only a sign is shown from the start."""
    return "".join(c for c in cell if unicodedata.category(c)[0] in "LNM")


def _entry(grid: Grid, words: Clues, page_title: str | None) -> dict[str, Any]:
    filled, clues = _is_filled(grid), dict(grid.details.clues)
    cells = {at: cell for at, cell in enumerate(grid.cells) if cell not in (BLOCK, UNFILLED)}
    typed = [_as_typed(cell) or cell for cell in cells.values()]
    spellings = [typed, [letters[0] for letters in typed]] if filled else []
    givens = {at: c for at, c in cells.items() if c != OPEN and not (filled and _as_typed(c))}
    about = ("" if grid.details.title == page_title else grid.details.title, _credits(grid))
    return {
        "text": f"{digest(str(grid) if filled else f'{grid}{clues}{words}'):08x}",
        "picture": backdrop(bare(grid, letters=False, numbers=not words)),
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
        "about": " · ".join(filter(None, about)),
        "rules": FILL_IN if words else "Write the answer to each clue.",
    }


PUBLISHER = Publisher(prepared, generated, exercise, _html)
print, page = PUBLISHER.print, PUBLISHER.page
