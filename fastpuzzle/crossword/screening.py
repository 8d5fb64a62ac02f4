"""Keep out of a fill the words that are unfit for a classroom, and pairs such as EAT and EATS.

Few fills have any. So words are judged only once a fill has them: the search is then told to
avoid those, and finds a fill near the first one.
"""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.crossword.engine.board import NONE
from fastpuzzle.errors import LARGEST, flag
from fastpuzzle.words.stems import stems
from fastpuzzle.words.suitability import unsuitable_among

if TYPE_CHECKING:
    from fastpuzzle.crossword.engine.filler import Filler
    from fastpuzzle.crossword.engine.problem import Problem

SPARE_WORK = 50_000_000  # for avoiding related words, beyond as much as the first fill took

Clashes = dict[tuple[int, int], str]  # pairs of word numbers, and their entries for a message


def related_pairs(entries: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of different entries that share a stem."""
    families = list(map(stems, entries))
    if len(frozenset().union(*families)) == sum(map(len, families)):
        return
    holders = defaultdict(list)
    for place, family in enumerate(families):
        for stem in family:
            holders[stem].append(place)
    pairs = {pair for places in holders.values() for pair in combinations(places, 2)}
    yield from sorted((a, b) for a, b in pairs if entries[a] != entries[b])


class Screen:
    """Judges the words that a search chose. Those of a Crosswords-101 puzzle all pass."""

    def __init__(self, problem: "Problem", no_related: bool, unfiltered: bool) -> None:
        self.problem, self.no_related = problem, flag("no_related", no_related)
        self.unfiltered = flag("unfiltered", unfiltered)
        self.obstacle = ""  # why the fills so far would not do

    def clashes(self, row: I32, related: bool = True, unsuitable: bool = True) -> Clashes:
        if self.problem.bank:
            return {}
        entries, words, found = self.problem.spelt(row), self.problem.words(row).tolist(), {}
        if unsuitable and not self.unfiltered and (unfit := unsuitable_among(entries)):
            for slot, entry, word in zip(self.problem.grid.slots, entries, words):
                if word != NONE and slot.candidates is None and entry in unfit:
                    found[word, word] = entry
        for a, b in related_pairs(entries) if related else ():
            if chosen := [word for word in (words[a], words[b]) if word != NONE]:
                found[chosen[0], chosen[-1]] = f"{entries[a]} and {entries[b]}"
        return found

    def passed(
        self, filler: "Filler", row: I32, seed: int, deadline: Deadline, budget: int = LARGEST
    ) -> I32 | None:
        """This fill, or one like it that has no clash, or else one that has only allowed ones.

        Related words are allowed if a short search cannot do without them. Unsuitable ones are
        allowed only from the user's own list, once it is proved that nothing else fits.
        """
        without = functools.partial(self._without, filler, row, seed, deadline)
        if not self.no_related:
            with contextlib.suppress(TimeoutError):
                if (
                    found := without(min(filler.work + SPARE_WORK, budget), True, True)
                ) is not None:
                    return found
        found = without(budget, self.no_related, True)
        if found is None and filler.finished and not self.problem.bundled:
            return without(budget, self.no_related, False)
        return found

    def _without(
        self, filler: "Filler", row: I32, seed: int, deadline: Deadline, budget: int, *kinds: bool
    ) -> I32 | None:
        """`kinds` are the arguments of `clashes`."""
        known, end = Clashes(), filler.work + budget
        while new := self.clashes(row, *kinds):
            known |= new
            filler.forbid(list(known))
            filler.favour(row)
            filler.begin(self.problem.start, seed)
            if not len(rows := filler.find(deadline, end - filler.work)):
                self.obstacle = self._explained(known)
                filler.forbid([])
                return None
            row = rows[0]
        return row

    def sifted(self, filler: "Filler", rows: I32, allowed: Collection[Any] = ()) -> I32:
        """The fills of a listing that keep the rules. The search then skips those like the rest."""
        clashes = [self.clashes(row, self.no_related) for row in rows]
        refused = [
            {pair: found[pair] for pair in found if pair not in allowed} for found in clashes
        ]
        if new := {pair: words for found in refused for pair, words in found.items()}:
            filler.forbid([*filler.board.clashes.tolist(), *new])
            self.obstacle = self._explained(new)
        return rows[np.array([not found for found in refused], bool)]

    def _explained(self, clashes: Clashes) -> str:
        pair = next((words for words in clashes.values() if " " in words), None)
        if pair and self.no_related:
            return f"no fill without related words, such as {pair}"
        return "no fill without a word that is unfit for a classroom; --unfiltered allows those"
