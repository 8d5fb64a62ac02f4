"""The ways to fill one grid: a good fill, fills that differ widely, and every fill."""

import contextlib
import random
from collections import deque
from collections.abc import Container, Iterator
from itertools import chain

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.checking import related
from fastpuzzle.crossword.engine.board import RELATED, UNSUITABLE
from fastpuzzle.crossword.engine.filler import Filler
from fastpuzzle.crossword.engine.lexicon import WordList
from fastpuzzle.crossword.engine.problem import Problem
from fastpuzzle.crossword.flaws import Attempt, unsolvable
from fastpuzzle.crossword.improving import improved
from fastpuzzle.crossword.model import Fill, Grid
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, flag

SPARE_WORK = 100_000_000  # for a search that avoids words which it need not
VARIETY_WORK = 20_000_000  # for a fill without some used words, beyond twice what the first took
RECENT_WORDS = 300  # which the next fill avoids; with more, only poor words would be left
LARGEST_BATCH = 1 << 18  # in cells
UNFIT = "no fill without a word that is unfit for a classroom; --unfiltered allows those"


class Search:
    """A grid under the user's rules. If it gives no fill, or runs out of time, ask `failure`."""

    def __init__(
        self,
        grid: Grid | str,
        words: WordList = None,
        *,
        min_score: int | None = None,
        max_shared: int | None = None,
        no_related: bool = False,
        unfiltered: bool = False,
        seed: int | None = 0,
        improve: float | None = None,
        timeout: float | None = None,
    ) -> None:
        is_number = isinstance(improve, int | float) and not isinstance(improve, bool)
        if improve is not None and not (is_number and 0 <= improve < 1e9):
            raise PuzzleError(f"improve must be a number of seconds, not {excerpt(improve)}")
        self.problem = Problem(grid, words, min_score, max_shared)
        self.filler = Filler(self.problem, Deadline(timeout))
        self.seed, self.improve, self.timeout = settle_seed(seed), improve or 0, timeout
        self.ruled_out = RELATED if flag("no_related", no_related) else 0
        self.unsuitable = 0 if flag("unfiltered", unfiltered) else UNSUITABLE
        self.row: I32 | None = None  # the best fill so far,
        self.lacks = 0  # and the kinds of word that it is known not to have

    def good(self) -> I32 | None:
        """A fill with high scores that has, as far as can be, no related or unsuitable words."""
        filler, unwanted = self.filler, RELATED | self.unsuitable
        found = self._does_without(unwanted, LARGEST if self.problem.bank else SPARE_WORK)
        if not found and (filler.control.refused or not filler.finished):
            found = self._rule_by_rule()
        if self.row is None or not found:
            return None
        return improved(filler, self.row, unwanted, self.seed, self.improve)

    def _rule_by_rule(self) -> bool:
        """For a hard grid: find any fill, and then rid it of one kind of word after the other.

        Unsuitable words stay only if they are from the user's own list, and nothing else can fit.
        """
        is_bundled = self.problem.words is not None and self.problem.words.bundled
        if not (self._does_without(0) and self._does_without(self.ruled_out)):
            return False
        if not self._does_without(self.unsuitable) and is_bundled:
            return False
        with contextlib.suppress(TimeoutError):
            self._does_without(RELATED, self.filler.work + SPARE_WORK)
        return True

    def _does_without(self, kinds: int, budget: int = LARGEST) -> bool:
        """Search, near the fill so far, for one that lacks these kinds of word too."""
        if self.row is not None:
            self.filler.favour(self.row)
        self.filler.begin(self.seed, avoided=self.lacks | kinds)
        if (row := self.filler.find(budget)) is not None:
            self.row, self.lacks = row, self.lacks | kinds
        return row is not None

    def varied(self) -> Iterator[Fill]:
        """Good fills with few words in common, and then the rest. Each has its own `timeout`."""
        if (first := self.good()) is None:
            return
        seen, rest = set[bytes](), self.batches(avoided=self.lacks & UNSUITABLE)
        for row in chain([first], self._unlike(first, seen), chain.from_iterable(rest)):
            if row.tobytes() not in seen:
                seen.add(row.tobytes())
                yield from self.problem.fills(row[None])
                self.filler.deadline = Deadline(self.timeout)

    def _unlike(self, first: I32, seen: Container[bytes]) -> Iterator[I32]:
        """Each avoids the words of the latest fills, or else a random half of them, and so on."""
        filler, area, chance = self.filler, self.problem.area, random.Random(self.seed)
        used = deque(first[area:].tolist(), max(RECENT_WORDS, len(first) - area))
        banned, budget = list(used), 2 * filler.work + VARIETY_WORK
        while banned:
            filler.forget()
            filler.ban(banned)
            filler.begin(seed := chance.getrandbits(53), avoided=self.lacks)
            if (row := filler.find(budget)) is not None:
                row = improved(filler, row, RELATED | self.unsuitable, seed, self.improve)
            if row is None or row.tobytes() in seen:
                banned = [word for word in banned if chance.random() < 0.5]
            else:
                yield row
                used.extend(row[area:].tolist())
                banned = list(used)
        filler.ban([])

    def batches(self, limit: int = LARGEST, avoided: int = 0) -> Iterator[I32]:
        """Every fill. Batches start small and double, so little is found before it is wanted."""
        total, largest = 0, max(1, LARGEST_BATCH // self.problem.area)
        self.filler.begin(self.seed, avoided=avoided | self.ruled_out)
        while total < limit:
            if not len(rows := self.filler.find_many(min(total + 1, largest, limit - total))):
                return
            total += len(rows)
            yield rows

    def failure(self) -> Attempt:
        filler = self.filler
        if not filler.finished:
            return Attempt("timeout", None, filler.verdict("out of time"), filler.trouble())
        if self.row is None:
            outcome = "no fill without related words" if filler.control.refused else "no fill"
            return [*self.problem.flaws(), unsolvable(filler.verdict(outcome), filler.trouble())][0]
        if filler.control.avoided & UNSUITABLE:
            return unsolvable(UNFIT)
        _, pair = next(related(self.problem.fills(self.row[None])[0].entries))
        return unsolvable(f"no fill without related words, such as {pair}")
