"""A whole crossword from its theme entries: try patterns of blocks until one can be filled."""

import contextlib
import functools
import itertools
import random
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.random import settle_seed
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import job_count, map_chunks
from fastpuzzle.crossword import styles
from fastpuzzle.crossword.engine import lexicon
from fastpuzzle.crossword.engine.blocks.canvas import MOST_SIZE
from fastpuzzle.crossword.engine.blocks.patterns import Patterns, Sketch
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordIndex, WordList
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.filling import good_fill
from fastpuzzle.crossword.improving import is_perfect
from fastpuzzle.crossword.model import Fill
from fastpuzzle.crossword.screening import Screen
from fastpuzzle.crossword.styles import SHORTEST
from fastpuzzle.crossword.themes import Theme
from fastpuzzle.errors import LARGEST, PuzzleError, flag, one_of, whole_number
from fastpuzzle.words import Words

LATTICES = (1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (0, 0)  # where the first block lies
MOST_TRIES = 600  # when there is no timeout
SHORTLIST, MORE_TRIES = 4, 12  # the best of so many grids wins, if they come within so many tries
PATTERNS_A_TRY = 6
FIRST_BUDGET = 3_000_000  # work for a pattern; it doubles in 40 tries,
MOST_BUDGET = 8 * FIRST_BUDGET  # and grows no further
# With no minimum score: from which try on, what share of the list is used, best words first.
SHARES = {0: 0.4, 24: 0.7, 160: 0.9, 320: 1}
SHARED_RUNS = {0: 3, 24: 4, 200: LARGEST}  # the most letters that entries share, from a try on
STRICT_TRIES = 200  # in these, related words are ruled out even if the user has not asked

Lattice = tuple[int, int] | None
Word = tuple[int, int]  # a length, and a rank among the words of that length


class Brief(NamedTuple):
    """What the user has asked for."""

    theme: Theme
    words: Words
    indexed: WordIndex
    rows: list[tuple[Lattice, list[int]]]  # each lattice, and the rows that the theme may take
    floors: dict[int | None, int]  # each minimum score, and the try from which it holds
    max_shared: int | None
    no_related: bool
    unfiltered: bool
    seed: int


class Design(NamedTuple):
    fill: Fill
    words: list[Word]
    is_perfect: bool  # no word could score more


def design(entries: Iterable[str] = (), words: WordList = None, **wishes: Any) -> Fill:
    """A filled grid that has these theme entries. The keywords are those of `design_many`."""
    return next(design_many(entries, words, count=1, **wishes))


def design_many(
    entries: Iterable[str] = (),
    words: WordList = None,
    *,
    count: int,
    size: int = 15,
    style: str = styles.AMERICAN,
    symmetry: str = styles.ROTATIONAL,
    min_score: int | None = None,
    max_shared: int | None = None,
    no_related: bool = False,
    unfiltered: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
) -> Iterator[Fill]:
    """So many grids with few words in common, lazily.

    `timeout` is for each. Without one, `TimeoutError` comes after a fixed amount of work.
    """
    count, size = whole_number("count", count), whole_number("size", size, SHORTEST, MOST_SIZE)
    british = one_of("style", style, styles.STYLES) == styles.BRITISH
    mirrored = one_of("symmetry", symmetry, styles.SYMMETRIES) == styles.MIRROR
    if british and size % 2 == 0:
        raise PuzzleError(f"a British lattice needs an odd size, not {size}")
    words = lexicon.word_list(words)
    index = lexicon.index_of(words, range(SHORTEST, size + 1))
    theme = Theme(entries, size, mirrored, british, index.alphabet)
    brief = Brief(
        theme,
        words,
        index,
        _rows(theme, LATTICES if british else [None]),
        _floors(index, size) if min_score is None else {lexicon.score_floor(min_score): 0},
        max_shared if max_shared is None else whole_number("max_shared", max_shared),
        flag("no_related", no_related),
        flag("unfiltered", unfiltered),
        settle_seed(seed),
    )
    return _designs(brief, count, timeout if timeout is None else seconds(timeout), job_count(jobs))


def _rows(theme: Theme, lattices: Sequence[Lattice]) -> list[tuple[Lattice, list[int]]]:
    found = []
    for lattice in lattices:
        rows = range(1 - lattice[0], theme.size, 2) if lattice else range(theme.size)
        if (free := theme.free_rows(rows)) is not None:
            found.append((lattice, free))
    if not found:
        grid = f"a {theme.size}×{theme.size} grid"
        raise PuzzleError(f"{grid} has too few rows for {len(theme.entries)} theme entries")
    return found


def _floors(index: WordIndex, size: int) -> dict[int | None, int]:
    """Short words make most of a fill, so the shares are of a sample of those."""
    groups = [index.groups[length] for length in range(SHORTEST, min(size, 8) + 1)]
    scores = np.sort(np.concatenate([index.scores_of(group)[::16] for group in groups]))[::-1]
    floors: dict[int | None, int] = {}
    for first_try, share in SHARES.items():
        rank = int(share * len(scores))
        floors.setdefault(int(scores[rank]) if rank < len(scores) else None, first_try)
    return floors


def _designs(brief: Brief, count: int, timeout: float | None, jobs: int) -> Iterator[Fill]:
    history: dict[Fill, list[Word]] = {}
    while len(history) < count:
        work = functools.partial(_try, brief, list(history.values()), Deadline(timeout))
        tries = map_chunks(work, itertools.count() if timeout else range(MOST_TRIES), jobs)
        if not (found := _shortlist(tries, history)):
            advice = "a longer list, a lower minimum score or fewer theme entries would help"
            raise TimeoutError(f"no {'further ' * bool(history)}grid was found; {advice}")
        best = max(found, key=lambda design: design.fill.mean_score or 0)
        history[best.fill] = best.words
        yield best.fill


def _shortlist(tries: Any, known: Container[Fill]) -> list[Design]:
    """The first new design, and a few that follow soon. The order is the same for any workers."""
    found, last = list[Design](), LARGEST
    try:
        with contextlib.suppress(TimeoutError), contextlib.closing(tries):
            for number, design in enumerate(tries, 1):
                if design and design.fill not in known:
                    found.append(design)
                    last = number if design.is_perfect else min(last, number + MORE_TRIES)
                if number >= last or len(found) == SHORTLIST:
                    break
                progress.report(f"{number:,} tries so far")
    finally:
        progress.report("")
    return found


def _try(
    brief: Brief, history: Sequence[list[Word]], deadline: Deadline, number: int
) -> Design | None:
    """One placement of the theme, and a few patterns around it. Later tries ask for less."""
    deadline.check()
    theme, chance = brief.theme, random.Random(f"{brief.seed} {len(history)} {number}")
    floor, leniency = [(f, number - first) for f, first in brief.floors.items() if first <= number][
        -1
    ]
    shared = brief.max_shared or max(n for first, n in SHARED_RUNS.items() if first <= number)
    lattice, rows = brief.rows[int(chance.random() * len(brief.rows))]
    sketch = Sketch(theme.size, theme.mirrored, lattice, theme.place(rows, chance, leniency))
    patterns = Patterns(sketch, brief.indexed, floor, leniency, chance)
    recent = history[len(history) - (len(history) >> number // 8) :]
    lengths, ranks = np.array(list(itertools.chain(*recent)), int).reshape(-1, 2).T
    budget = min(FIRST_BUDGET * (40 + leniency) // 40, MOST_BUDGET)
    scale = max(1, round((theme.size / 15) ** 3))  # every part of a large grid must work at once
    for _ in range(scale * PATTERNS_A_TRY):
        seed = int(chance.random() * 2**53)
        if (grid := patterns.next(seed)) is None:
            return None
        problem = Problem(grid, brief.words, floor, shared)
        filler, firsts = Filler(problem), _first_words(problem.index, theme.size)
        filler.ban(firsts[lengths] + ranks)
        screen = Screen(problem, brief.no_related or number < STRICT_TRIES, brief.unfiltered)
        if (row := good_fill(filler, screen, seed, deadline, budget=scale * budget)) is not None:
            numbers = zip(map(len, problem.entries), problem.words(row).tolist())
            words = [(length, word - firsts[length]) for length, word in numbers if word >= 0]
            return Design(problem.fills(row[None])[0], words, is_perfect(problem, row))
        patterns.blame(grid, filler.board.slots["failures"])
    return None


def _first_words(index: WordIndex, size: int) -> np.ndarray:
    """By length. Words are remembered by rank, since another thread may renew a list's index."""
    groups = map(index.groups.get, range(size + 1))
    return np.array([group.first_word if group else len(index.scores) for group in groups])
