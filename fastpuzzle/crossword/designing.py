"""A whole crossword from its theme entries: try patterns of blocks until one can be filled."""

import contextlib
import functools
import random
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from fastpuzzle._native.random import settle_seed
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossword.engine.blocks.canvas import MOST_SIZE
from fastpuzzle.crossword.engine.blocks.patterns import Patterns
from fastpuzzle.crossword.engine.board import RELATED, UNSUITABLE
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import (
    WordIndex,
    WordList,
    index_of,
    score_floor,
    word_list,
)
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.improving import improved
from fastpuzzle.crossword.model import Fill
from fastpuzzle.crossword.styles import AMERICAN, ROTATIONAL, SHORTEST
from fastpuzzle.crossword.themes import Theme
from fastpuzzle.errors import LARGEST, flag, whole_number

MOST_TRIES = 600  # when there is no timeout
PATTERNS_A_TRY = 6
FIRST_BUDGET = 3_000_000  # work for a pattern; it doubles in 40 tries,
MOST_BUDGET = 8 * FIRST_BUDGET  # and grows no further
POLISH = 4  # a design is improved so many times as long as a fill
# Where the user has set no rule, later tries ask for less. The last stage allows related words.
FIRST_TRIES = 0, 24, 160, 280  # of each stage
SHARES = 0.4, 0.7, 0.9, 1  # of the list that is used, best words first
SHARED_RUNS = 3, 4, 4, LARGEST  # the most letters in a row that two entries share


def design(entries: Iterable[str] = (), words: WordList = None, **wishes: Any) -> Fill:
    """A filled grid that has these theme entries.

    The keywords are `size`, `style`, `symmetry`, `jobs`, and those of `fill` but for `improve`.
    Without a `timeout`, `TimeoutError` comes after a fixed amount of work.
    """
    return Designer(entries, words, **wishes).next()


def design_many(
    entries: Iterable[str] = (), words: WordList = None, *, count: int, **wishes: Any
) -> Iterator[Fill]:
    """So many grids with few words in common, lazily. A `timeout` is for each."""
    designer = Designer(entries, words, **wishes)
    return (designer.next() for _ in range(whole_number("count", count)))


class Designer:
    """What the user has asked for, and the grids that have been made for that so far."""

    def __init__(
        self,
        entries: Iterable[str],
        words: WordList,
        *,
        size: int = 15,
        style: str = AMERICAN,
        symmetry: str = ROTATIONAL,
        min_score: int | None = None,
        max_shared: int | None = None,
        no_related: bool = False,
        unfiltered: bool = False,
        seed: int | None = None,
        timeout: float | None = None,
        jobs: int | None = None,
    ) -> None:
        size, self.words = whole_number("size", size, SHORTEST, MOST_SIZE), word_list(words)
        self.index = index_of(self.words, set(range(1, size + 1)))
        self.theme = Theme(entries, size, style, symmetry, self.index.alphabet)
        self.floors = _floors(self.index, size, score_floor(min_score))
        self.max_shared = None if max_shared is None else whole_number("max_shared", max_shared)
        self.no_related = flag("no_related", no_related)
        self.unsuitable = 0 if flag("unfiltered", unfiltered) else UNSUITABLE
        self.seed, self.timeout, self.jobs = settle_seed(seed), timeout, jobs
        self.made: dict[Fill, list[int]] = {}  # with the numbers of their words

    def next(self) -> Fill:
        """The grid of the first try that finds a new one, whatever the number of workers."""
        work = functools.partial(self._try, list(self.made.values()), Deadline(self.timeout))
        tries: Any = map_chunks(work, range(LARGEST if self.timeout else MOST_TRIES), self.jobs)
        try:
            with contextlib.suppress(TimeoutError), contextlib.closing(tries):
                for number, (fill, words) in enumerate(tries, 1):
                    if isinstance(fill, Fill) and fill not in self.made:
                        self.made[fill] = words
                        return fill
                    progress.report(f"{number:,} tries so far")
        finally:
            progress.report("")
        advice = "a longer list, a lower minimum score or fewer theme entries would help"
        raise TimeoutError(f"no {'further ' * bool(self.made)}grid was found; {advice}")

    def _try(
        self, used: list[list[int]], deadline: Deadline, number: int
    ) -> tuple[Fill | None, list[int]]:
        """One placement of the theme, and a few patterns around it."""
        deadline.check()
        chance = random.Random(f"{self.seed} {len(used)} {number}")
        stage = bisect(FIRST_TRIES, number) - 1
        floor, shared = self.floors[stage], self.max_shared or SHARED_RUNS[stage]
        avoided = self.unsuitable | RELATED * (self.no_related or number < FIRST_TRIES[-1])
        leniency = number - FIRST_TRIES[self.floors.index(floor)]  # since words were last let in
        banned = list(chain(*used[::-1][: len(used) >> number // 8]))  # ever fewer of the latest
        sketch = self.theme.sketch(chance, leniency)
        patterns = Patterns(sketch, self.index, floor, leniency, chance)
        scale = max(1, round((sketch.size / 15) ** 3))  # all parts of a grid must work at once
        budget = scale * min(FIRST_BUDGET * (40 + leniency) // 40, MOST_BUDGET)
        for grid in islice(patterns, scale * PATTERNS_A_TRY):
            filler = Filler(problem := Problem(grid, self.words, floor, shared), deadline)
            filler.ban(banned)
            filler.begin(seed := chance.getrandbits(53), avoided)
            if (row := filler.find(budget)) is not None:
                row = improved(filler, row, avoided, seed, effort=POLISH)
                return problem.fills(row[None])[0], row[problem.area :].tolist()
            patterns.blame(grid, filler.board.slots["failures"])
        return None, []


def _floors(index: WordIndex, size: int, min_score: int | None) -> list[int | None]:
    """The least score in each stage. The shares are of short words, which make most of a fill."""
    if min_score is not None:
        return [min_score] * len(SHARES)
    sample = np.concatenate(
        [index.groups[n].scores[::16] for n in range(SHORTEST, min(size, 8) + 1)]
    )
    scores = [*np.sort(sample)[::-1].tolist(), None]
    return [scores[int(share * len(sample))] for share in SHARES]
