"""The words that can still go in a slot, each tried to see whether the grid can then be filled."""

from functools import partial
from itertools import chain, islice, repeat
from typing import NamedTuple

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import job_count, map_chunks, ranges
from fastpuzzle.crossword.engine.board import GIVEN
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.engine.problem import Problem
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
    at = grid.slots.index(grid.slot(slot))
    problem = Problem(_opened(grid, grid.slots[at]), words, min_score, max_shared)
    group, ranks = problem.groups[at], problem.fitting(at)
    entries = spell(problem.index.alphabet, group.letters[ranks])
    scores = group.scores[ranks].tolist()
    if problem.kinds[at] == GIVEN:
        entries, scores = [problem.entries[at]], [None]
    effort = LARGEST if flag("prove", prove) else SHARED_EFFORT // max(1, min(len(entries), most))
    filler = Filler(problem, Deadline(timeout))
    filler.begin()
    known, chunks = filler.find(FIRST_EFFORT), ranges(len(entries), min(most, WORDS_A_CHUNK))
    probed = map_chunks(partial(_probe, filler, at, known, entries, effort), chunks, jobs)
    is_hopeless = _outlook(filler, known) == DEAD_END
    outlooks = repeat(DEAD_END) if is_hopeless else chain.from_iterable(probed)
    judged = map(Candidate, entries, scores, outlooks)
    return list(islice((each for each in judged if not limit or each.outlook != DEAD_END), most))


def _opened(grid: Grid, slot: Slot) -> Grid:
    """A word put in the slot has letters in its unfilled cells too, which other slots must suit."""
    cells = slot.cells(grid.width)
    opened = (OPEN if c == UNFILLED and at in cells else c for at, c in enumerate(grid.cells))
    return grid._changed(Grid, cells=tuple(opened))


def _probe(
    first: Filler, slot: int, known: I32 | None, words: list[str], effort: int, ranks: range
) -> list[str]:
    """Most words that have a fill have one that differs from the known one only near the slot."""
    problem, outlooks = first.problem, []
    filler, grid = Filler(problem, first.deadline), problem.grid
    cells = [cell for cell in grid.slots[slot].cells(grid.width) if grid.cells[cell] == OPEN]
    blanks = [at for at, sign in enumerate(problem.entries[slot]) if sign == OPEN]
    alone = filler.blank.copy()
    nearby = alone if known is None else problem.cleared(known, slot, REACH)
    for rank in ranks:
        alone[cells] = nearby[cells] = [
            problem.index.alphabet.find(words[rank][at]) for at in blanks
        ]
        budget, row = max(EFFORT // (rank + 5), effort), None
        if known is not None:
            filler.begin(start=nearby)
            if (row := filler.find(min(max(budget // 2, NEARBY_EFFORT), EFFORT))) is None:
                filler.favour(known)
        if row is None:
            filler.begin(start=alone)
            row = filler.find(budget)
        outlooks.append(_outlook(filler, row))
    return outlooks


def _outlook(filler: Filler, row: I32 | None) -> str:
    return FILLS if row is not None else DEAD_END if filler.finished else UNKNOWN
