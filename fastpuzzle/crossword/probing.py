"""The words that can still go in a slot, each tried to see whether the grid can then be filled."""

import functools
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.chunks import map_chunks, ranges
from fastpuzzle._native.deadline import Deadline
from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.crossword.flaws import shortage
from fastpuzzle.crossword.grid import Grid
from fastpuzzle.crossword.kernels.board import GIVEN, MASKS
from fastpuzzle.crossword.problem import Problem
from fastpuzzle.crossword.searching import SLICE, Searcher
from fastpuzzle.crossword.shelves import WordList
from fastpuzzle.crossword.slots import OPEN, UNFILLED, Slot
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST

FILLS, DEAD_END, UNKNOWN = "fills", "dead end", "unknown"
EFFORT = 100_000_000  # the word of rank r gets EFFORT / (r + 5) units of work
WORDS_A_CHUNK = 32


class Candidate(NamedTuple):
    word: str
    score: int | None  # a given entry has none
    outlook: str  # "fills" and "dead end" are proved; "unknown" is neither


def options(
    grid: Grid | str,
    slot: str | Slot,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    prove: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
) -> list[Candidate]:
    """The words that agree with a slot's letters, best first.

    Each gets a short search, the best words a longer one. With `prove`, none is left unknown.
    """
    grid = checked_grid(grid)
    at, deadline = grid.slots.index(grid.slot(slot)), Deadline(timeout)
    problem = Problem(_opened(grid, grid.slots[at]), words, min_score, max_shared)
    if problem.kinds[at] == GIVEN:
        outlook = _outlook(Searcher(problem), problem.board, _budget(0, prove), deadline)
        return [Candidate(problem.entries[at], None, DEAD_END if shortage(problem) else outlook)]
    library, length = problem.library, len(problem.entries[at])
    shelf, found = library.shelves[problem.keys[at]], problem.fitting(at)
    letters = library.letters_on(shelf, length)[found]
    if shortage(problem):
        outlooks = [DEAD_END] * len(found)
    else:
        probe = functools.partial(_probe, problem, at, letters, prove, deadline)
        chunks = map_chunks(probe, ranges(len(found), WORDS_A_CHUNK), jobs)
        outlooks = [outlook for chunk in chunks for outlook in chunk]
    scores = library.scores_on(shelf)[found].tolist()
    return list(map(Candidate, library.spell(letters), scores, outlooks))


def _opened(grid: Grid, slot: Slot) -> Grid:
    """A word put in the slot has letters in its unfilled cells too, which other slots must suit."""
    cells = slot.cells(grid.width)
    opened = (OPEN if c == UNFILLED and at in cells else c for at, c in enumerate(grid.cells))
    return grid._changed(Grid, cells=tuple(opened))


def _probe(
    problem: Problem, slot: int, words: U8, prove: bool, deadline: Deadline, ranks: range
) -> list[str]:
    searcher, start, outlooks = Searcher(problem), problem.slots[slot], []
    lanes = start + MASKS + np.arange(words.shape[1], dtype=np.int32)
    for rank in ranks:
        board = problem.board_with(lanes, words[rank].tolist())
        outlooks.append(_outlook(searcher, board, _budget(rank, prove), deadline))
    return outlooks


def _budget(rank: int, prove: bool) -> int:
    return LARGEST if prove else EFFORT // (rank + 5) + 1


def _outlook(searcher: Searcher, board: I64, budget: int, deadline: Deadline) -> str:
    searcher.begin(board)
    while budget > 0:
        deadline.check()
        if searcher.run(1, budget=min(budget, SLICE)):
            return FILLS
        if searcher.finished:
            return DEAD_END
        budget -= searcher.work
    return UNKNOWN
