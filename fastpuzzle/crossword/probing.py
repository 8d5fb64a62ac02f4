"""The words that can still go in a slot, each tried to see whether the grid can then be filled."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import job_count, map_chunks, ranges
from fastpuzzle.crossword.engine.board import GIVEN
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.engine.problem import Problem, Start, masks_of
from fastpuzzle.crossword.flaws import shortage
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import OPEN, UNFILLED, Slot
from fastpuzzle.crossword.text import checked_grid
from fastpuzzle.errors import LARGEST, flag, settle_limit
from fastpuzzle.words.spelling import spell

FILLS, UNKNOWN, DEAD_END = OUTLOOKS = "fills", "unknown", "dead end"
EFFORT = 100_000_000  # the word of rank r gets EFFORT / (r + 5) units of work,
SHARED_EFFORT = 600_000_000  # or this, shared among the words to list, if that is more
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
    squares: I32
    words: U8
    known: I32 | None  # some fill
    nearby: Start | None  # which keeps its letters far from the slot
    least_effort: int  # for each word
    deadline: Deadline


def options(
    grid: Grid | str,
    slot: str | Slot,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    limit: int | None = None,
    prove: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
) -> list[Candidate]:
    """The words that agree with a slot's letters, best first.

    Each gets a short search, the best words a longer one. With `prove`, none is left unknown.
    With a `limit`, the result is only the first so many that are not dead ends.
    """
    grid, jobs, most = checked_grid(grid), job_count(jobs), settle_limit(limit)
    at, deadline = grid.slots.index(grid.slot(slot)), Deadline(timeout)
    problem = Problem(_opened(grid, grid.slots[at]), words, min_score, max_shared)
    given, prove = problem.kinds[at] == GIVEN, flag("prove", prove)
    outlook, known = _first_fill(problem, LARGEST if prove and given else FIRST_EFFORT, deadline)
    if given:
        return (
            [] if limit and outlook == DEAD_END else [Candidate(problem.entries[at], None, outlook)]
        )
    index, found = problem.index, problem.fitting(at)
    group = index.groups[problem.keys[at]]
    letters, outlooks = index.letters_of(group)[found], iter([DEAD_END] * len(found))
    if outlook != DEAD_END:
        effort = LARGEST if prove else SHARED_EFFORT // max(1, min(len(found), most))
        squares = problem.slots["first_square"][at] + np.arange(group.length, dtype=np.int32)
        nearby = None if known is None else problem.start_around(at, REACH, known)
        work = functools.partial(
            _probe, Trial(problem, squares, letters, known, nearby, effort, deadline)
        )
        outlooks = itertools.chain.from_iterable(
            map_chunks(work, ranges(len(found), min(most, WORDS_A_CHUNK)), jobs)
        )
    scores = index.scores_of(group)[found].tolist()
    judged = map(Candidate, spell(index.alphabet, letters), scores, outlooks)
    return list(itertools.islice((c for c in judged if not limit or c.outlook != DEAD_END), most))


def _opened(grid: Grid, slot: Slot) -> Grid:
    """A word put in the slot has letters in its unfilled cells too, which other slots must suit."""
    cells = slot.cells(grid.width)
    opened = (OPEN if c == UNFILLED and at in cells else c for at, c in enumerate(grid.cells))
    return grid._changed(Grid, cells=tuple(opened))


def _first_fill(problem: Problem, budget: int, deadline: Deadline) -> tuple[str, I32 | None]:
    if shortage(problem):
        return DEAD_END, None
    return _outlook(Filler(problem), problem.start, budget, deadline)


def _probe(trial: Trial, ranks: range) -> list[str]:
    filler = Filler(trial.problem)
    return [_try_word(trial, filler, rank) for rank in ranks]


def _try_word(trial: Trial, filler: Filler, rank: int) -> str:
    """Most words that have a fill have one that differs from the known one only near the slot."""
    with_word = functools.partial(
        trial.problem.start_with, trial.squares, masks_of(trial.words[rank])
    )
    budget = max(EFFORT // (rank + 5), trial.least_effort)
    if trial.known is not None:
        start, effort = with_word(trial.nearby), min(max(budget // 2, NEARBY_EFFORT), EFFORT)
        if _outlook(filler, start, effort, trial.deadline)[0] == FILLS:
            return FILLS
        filler.favour(trial.known)
    return _outlook(filler, with_word(), budget, trial.deadline)[0]


def _outlook(
    filler: Filler, start: Start, budget: int, deadline: Deadline
) -> tuple[str, I32 | None]:
    filler.begin(start)
    for row in filler.find(deadline, budget):
        return FILLS, row
    return DEAD_END if filler.finished else UNKNOWN, None
