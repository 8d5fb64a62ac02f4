"""A whole crossword from its theme entries: try patterns of blocks until one can be filled."""

import bisect
import contextlib
import functools
import itertools
import random
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fastpuzzle._native.random import settle_seed
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossword import styles
from fastpuzzle.crossword.engine.blocks.canvas import MOST_SIZE
from fastpuzzle.crossword.engine.blocks.patterns import Patterns
from fastpuzzle.crossword.engine.board import RELATED, UNSUITABLE
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordList, index_of, score_floor, word_list
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.improving import improved
from fastpuzzle.crossword.model import Fill
from fastpuzzle.crossword.styles import SHORTEST
from fastpuzzle.crossword.themes import Theme
from fastpuzzle.errors import LARGEST, PuzzleError, flag, one_of, whole_number

MOST_TRIES = 600  # when there is no timeout
SHORTLIST, MORE_TRIES = 4, 12  # the best of so many grids wins, if they come within so many tries
PATTERNS_A_TRY = 6
FIRST_BUDGET = 3_000_000  # work for a pattern; it doubles in 40 tries,
MOST_BUDGET = 8 * FIRST_BUDGET  # and grows no further
# Later tries ask for less, where the user has set no rule. In the last stage, related words are
# let in.
FIRST_TRIES = 0, 24, 160, 280  # of each stage
SHARES = 0.4, 0.7, 0.9, 1  # of the list that is used, best words first
SHARED_RUNS = 3, 4, 4, LARGEST  # the most letters in a row that two entries share

Design = tuple[Fill, list[int]]  # with the numbers of its words


def design(entries: Iterable[str] = (), words: WordList = None, **wishes: Any) -> Fill:
    """A filled grid that has these theme entries.

    The keywords are `size`, `style`, `symmetry`, `jobs`, and those of `fill` but for `improve`.
    Without a `timeout`, `TimeoutError` comes after a fixed amount of work.
    """
    return next(design_many(entries, words, count=1, **wishes))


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
        style: str = styles.AMERICAN,
        symmetry: str = styles.ROTATIONAL,
        min_score: int | None = None,
        max_shared: int | None = None,
        no_related: bool = False,
        unfiltered: bool = False,
        seed: int | None = None,
        timeout: float | None = None,
        jobs: int | None = None,
    ) -> None:
        size = whole_number("size", size, SHORTEST, MOST_SIZE)
        british = one_of("style", style, styles.STYLES) == styles.BRITISH
        mirrored = one_of("symmetry", symmetry, styles.SYMMETRIES) == styles.MIRROR
        if british and size % 2 == 0:
            raise PuzzleError(f"a British lattice needs an odd size, not {size}")
        self.words = word_list(words)
        self.index = index_of(self.words, set(range(1, size + 1)))
        self.theme = Theme(entries, size, mirrored, british, self.index.alphabet)
        # Short words make most of a fill, so the shares are of a sample of those.
        sample = [self.index.groups[n].scores[::16] for n in range(SHORTEST, min(size, 8) + 1)]
        scores = [*np.sort(np.concatenate(sample))[::-1].tolist(), None]
        self.best_score, floor = scores[0], score_floor(min_score)
        self.floors = [
            scores[int(share * (len(scores) - 1))] if floor is None else floor for share in SHARES
        ]
        self.max_shared = (
            max_shared if max_shared is None else whole_number("max_shared", max_shared)
        )
        self.no_related = flag("no_related", no_related)
        self.unsuitable = 0 if flag("unfiltered", unfiltered) else UNSUITABLE
        self.seed, self.timeout, self.jobs = settle_seed(seed), timeout, jobs
        self.made: dict[Fill, list[int]] = {}

    def next(self) -> Fill:
        """The best of the first new design and a few that follow soon, whatever the workers."""
        work, found, last = functools.partial(self._try, Deadline(self.timeout)), [], LARGEST
        tries: Any = map_chunks(work, range(LARGEST if self.timeout else MOST_TRIES), self.jobs)
        try:
            with contextlib.suppress(TimeoutError), contextlib.closing(tries):
                for number, design in enumerate(tries, 1):
                    if design and design[0] not in self.made:
                        found.append(design)
                        is_perfect = design[0].mean_score in (None, self.best_score)
                        last = number if is_perfect else min(last, number + MORE_TRIES)
                    if number >= last or len(found) == SHORTLIST:
                        break
                    progress.report(f"{number:,} tries so far")
        finally:
            progress.report("")
        if not found:
            advice = "a longer list, a lower minimum score or fewer theme entries would help"
            raise TimeoutError(f"no {'further ' * bool(self.made)}grid was found; {advice}")
        best, words = max(found, key=lambda design: design[0].mean_score or 0)
        self.made[best] = words
        return best

    def _try(self, deadline: Deadline, number: int) -> Design | None:
        """One placement of the theme, and a few patterns around it."""
        deadline.check()
        made, chance = (
            list(self.made.values()),
            random.Random(f"{self.seed} {len(self.made)} {number}"),
        )
        stage = bisect.bisect(FIRST_TRIES, number) - 1
        floor, shared = self.floors[stage], self.max_shared or SHARED_RUNS[stage]
        avoided = self.unsuitable | RELATED * (self.no_related or number < FIRST_TRIES[-1])
        leniency = number - FIRST_TRIES[self.floors.index(floor)]  # since words were last let in
        patterns = Patterns(
            self.theme.sketch(chance, leniency), self.index, floor, leniency, chance
        )
        recent = list(itertools.chain(*made[len(made) - (len(made) >> number // 8) :]))
        scale = max(1, round((self.theme.size / 15) ** 3))  # all parts of a grid must work at once
        budget = scale * min(FIRST_BUDGET * (40 + leniency) // 40, MOST_BUDGET)
        for _ in range(scale * PATTERNS_A_TRY):
            seed = int(chance.random() * 2**53)
            if (grid := patterns.next(seed)) is None:
                break
            filler = Filler(Problem(grid, self.words, floor, shared), deadline)
            filler.ban(recent)
            filler.begin(seed, avoided=avoided)
            if (row := filler.find(budget)) is not None:
                row = improved(filler, row, avoided, seed, 0)
                return filler.problem.fills(row[None])[0], filler.problem.words(row).tolist()
            patterns.blame(grid, filler.board.slots["failures"])
        return None
