"""The words that can still go in a slot, each tried to see whether the grid can then be filled."""

import functools
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import job_count, map_chunks, ranges
from fastpuzzle.crossword.engine.board import GIVEN, MASKS
from fastpuzzle.crossword.flaws import shortage
from fastpuzzle.crossword.grid import Grid
from fastpuzzle.crossword.problem import Problem
from fastpuzzle.crossword.searching import NO_ROWS, SLICE, Searcher
from fastpuzzle.crossword.shelves import WordList
from fastpuzzle.crossword.slots import OPEN, UNFILLED, Slot
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, flag

FILLS, DEAD_END, UNKNOWN = "fills", "dead end", "unknown"
EFFORT = 100_000_000  # the word of rank r gets EFFORT / (r + 5) units of work,
SHARED_EFFORT = 600_000_000  # or an even share of this, if that is more
NEARBY_EFFORT = 200_000  # the least for a search near the slot
FIRST_EFFORT = 300_000_000  # for the fill that the others are sought near
REACH = 7  # in cells from the slot
WORDS_A_CHUNK = 32


class Candidate(NamedTuple):
    word: str
    score: int | None  # a given entry has none
    outlook: str  # "fills" and "dead end" are proved; "unknown" is neither


class Trial(NamedTuple):
    """Some words to try in one slot."""

    problem: Problem
    lanes: I32
    words: U8
    known: I32 | None  # the letters of some fill
    nearby: I64 | None  # a board that keeps those far from the slot
    prove: bool
    deadline: Deadline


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
    grid, jobs = checked_grid(grid), job_count(jobs)
    at, deadline = grid.slots.index(grid.slot(slot)), Deadline(timeout)
    problem = Problem(_opened(grid, grid.slots[at]), words, min_score, max_shared)
    given = problem.kinds[at] == GIVEN
    prove = flag("prove", prove)
    outlook, known = _first_fill(problem, LARGEST if prove and given else FIRST_EFFORT, deadline)
    if given:
        return [Candidate(problem.entries[at], None, outlook)]
    library, length = problem.library, len(problem.entries[at])
    shelf, found = library.shelves[problem.keys[at]], problem.fitting(at)
    letters = library.letters_on(shelf, length)[found]
    if outlook == DEAD_END:
        outlooks = [DEAD_END] * len(found)
    else:
        lanes = problem.slots[at] + MASKS + np.arange(length, dtype=np.int32)
        nearby = None if known is None else problem.board_around(at, REACH, known)[0]
        trial = Trial(problem, lanes, letters, known, nearby, prove, deadline)
        chunks = map_chunks(
            functools.partial(_probe, trial), ranges(len(found), WORDS_A_CHUNK), jobs
        )
        outlooks = [outlook for chunk in chunks for outlook in chunk]
    scores = library.scores_on(shelf)[found].tolist()
    return list(map(Candidate, library.spell(letters), scores, outlooks))


def _opened(grid: Grid, slot: Slot) -> Grid:
    """A word put in the slot has letters in its unfilled cells too, which other slots must suit."""
    cells = slot.cells(grid.width)
    opened = (OPEN if c == UNFILLED and at in cells else c for at, c in enumerate(grid.cells))
    return grid._changed(Grid, cells=tuple(opened))


def _first_fill(problem: Problem, budget: int, deadline: Deadline) -> tuple[str, I32 | None]:
    if shortage(problem):
        return DEAD_END, None
    searcher = Searcher(problem)
    rows = searcher.rows(1)
    outlook = _outlook(searcher, problem.board, budget, deadline, rows)
    return outlook, rows[0, : len(problem.lanes)] if outlook == FILLS else None


def _probe(trial: Trial, ranks: range) -> list[str]:
    searcher = Searcher(trial.problem)
    return [_try_word(trial, searcher, rank) for rank in ranks]


def _try_word(trial: Trial, searcher: Searcher, rank: int) -> str:
    """Most words that have a fill have one that differs from the known one only near the slot."""
    with_word = functools.partial(trial.problem.board_with, trial.lanes, trial.words[rank])
    budget = max(EFFORT // (rank + 5), SHARED_EFFORT // len(trial.words))
    if trial.known is not None:
        board, effort = with_word(trial.nearby), max(budget // 2, NEARBY_EFFORT)
        if _outlook(searcher, board, effort, trial.deadline) == FILLS:
            return FILLS
        searcher.favour(trial.known)
    return _outlook(searcher, with_word(), LARGEST if trial.prove else budget, trial.deadline)


def _outlook(
    searcher: Searcher, board: I64, budget: int, deadline: Deadline, rows: I32 = NO_ROWS
) -> str:
    searcher.begin(board)
    while budget > 0:
        deadline.check()
        if searcher.run(1, rows, min(budget, SLICE)):
            return FILLS
        if searcher.finished:
            return DEAD_END
        budget -= searcher.work
    return UNKNOWN
