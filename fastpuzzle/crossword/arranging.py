"""A criss-cross of the user's own words, and the fill-in puzzle that it makes."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.details import Details
from fastpuzzle.crossword.engine.crisscross.board import LONGEST
from fastpuzzle.crossword.engine.crisscross.driver import best_layout
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import BLOCK, MOST_SIDE, OPEN, entry_of, pieces
from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.words import Words
from fastpuzzle.words.spelling import checked_list

MOST_WORDS = 1000  # the search has sets of up to 1,024
MOST_WITHOUT_STARTERS = 300  # a larger fill-in is too hard a search unless some words are given

CluedWords = Iterable[str | tuple[str, str]] | Mapping[str, str] | Words


class Arrangement(Grid):
    """A filled grid whose blocks are blank paper. `left_out` has the words that found no place."""

    left_out: tuple[str, ...] = ()

    def fill_in(self, *, timeout: float | None = None) -> Grid:
        """The Crosswords-101 puzzle, with letters given until it has only this solution."""
        bank = tuple(sorted(self.entries.values(), key=lambda word: (len(word), word)))
        starters = self.slots[::8] if len(bank) > MOST_WITHOUT_STARTERS else ()
        given = {at for slot in starters for at in slot.cells(self.width)}
        cells = [c if c == BLOCK or at in given else OPEN for at, c in enumerate(self.cells)]
        details = self.details._replace(clues=Details().clues)
        puzzle = Grid(cells, self.width)._changed(Grid, block="+", bank=bank, details=details)
        deadline = Deadline(timeout)
        while True:
            found = itertools.islice(crossword.solutions(puzzle, timeout=timeout), 2)
            other = next((fill for fill in found if fill.cells != self.cells), None)
            if other is None:
                return puzzle
            deadline.check()
            at = next(at for at, cell in enumerate(self.cells) if cell != other.cells[at])
            cells[at] = self.cells[at]
            puzzle = puzzle._changed(Grid, cells=tuple(cells))


def arrange(
    words: CluedWords, *, size: int = MOST_SIDE, seed: int = 0, timeout: float | None = None
) -> Arrangement | None:
    """A compact, connected criss-cross, or `None` if no word fits. `size` bounds both sides.

    The words are strings, `(word, clue)` pairs, or a dict of word to clue.
    """
    clues, size = _clues_by_entry(words), whole_number("size", size, 2, MOST_SIDE)
    fitting = sorted(word for word in clues if 2 <= len(word) <= min(size, LONGEST))
    if not fitting:
        return None
    largest = max(pieces(fitting), key=len)  # of the groups of words that share letters
    letters = best_layout([fitting[at] for at in sorted(largest)], size, settle_seed(seed), timeout)
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*letters))
    cells = [letters.get(place, BLOCK) for place in itertools.product(rows, columns)]
    grid = Arrangement(cells, len(columns))
    placed = set(grid.entries.values())
    grid.left_out = tuple(word for word in clues if word not in placed)
    grid.details = Details(omitted=frozenset(at for at, c in enumerate(cells) if c == BLOCK))
    return grid.with_clues({name: clues[word] for name, word in grid.entries.items()})


def _clues_by_entry(words: Any) -> dict[str, str]:
    items = words.items() if isinstance(words, Mapping) else checked_list(words)
    if isinstance(words, Words):
        items = ((word, words.clue(word) or "") for word in words)
    clues: dict[str, str] = {}
    for item in items:
        pair = (item, "") if isinstance(item, str) else item
        if not (isinstance(pair, tuple | list) and len(pair) == 2 and isinstance(pair[1], str)):
            raise PuzzleError(f"expected a word, or a word and its clue, not {excerpt(item)}")
        entry, clue = entry_of(pair[0]), pair[1].strip()
        if not entry:
            raise PuzzleError(f"{excerpt(pair[0])} has no letters")
        if re.search(r"[;=|\t]|\w \(", pair[0]):
            raise PuzzleError(f"{excerpt(pair[0])} is more than a word; give its clue apart")
        if clue and clues.get(entry, "") not in ("", clue):
            raise PuzzleError(f"{excerpt(entry)} is listed twice, with different clues")
        clues[entry] = clue or clues.get(entry, "")
        if len(clues) > MOST_WORDS:
            raise PuzzleError(f"a criss-cross has at most {MOST_WORDS:,} words")
    if not clues:
        raise PuzzleError("there are no words to arrange")
    return clues
