"""All the shortest ladders between two words: their number, the next words, and each in turn."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.ladder.engine.moves import ANY_SCORE, SHUNNED
from fastpuzzle.ladder.engine.solver import Query
from fastpuzzle.ladder.model import Ladder

MOVES_BETWEEN_CHECKS = 1 << 16
ABOVE_ALL = 1 << 31  # the score of the end, which every ladder has, and so is never its rarest


class _Opening(NamedTuple):
    """The first words of some ladders. Openings sort as the best ladders that they lead to do."""

    rank: tuple[int, int]  # that ladder's least score and total score, both negated
    words: list[str]
    least: int  # of the scores so far
    total: int


class Routes:
    """All the shortest ladders between two words, as the moves that lie on one."""

    def __init__(self, query: Query, deadline: Deadline) -> None:
        self.start, self.end, self._deadline = query.start, query.end, deadline
        self._after: dict[str, list[str]] = {
            self.end: []
        }  # a word comes after those that follow it
        self._scores = {self.start: ABOVE_ALL, self.end: ABOVE_ALL}
        self._least = {self.end: ABOVE_ALL}  # the least score on the best way on from each word
        self._totals: dict[int, dict[str, int]] = {}
        deadline.check()
        moves, network = query.solver.moves(query), query.solver.network
        counts = {self.end: 1}
        for part in ranges(len(moves), MOVES_BETWEEN_CHECKS):
            deadline.check()
            some = moves[::-1][part.start : part.stop]
            scores = network.links.scores[some["after"]].tolist()
            for (node, other), score in zip(some.tolist(), scores):
                word, after = network.words[node], network.words[other]
                score = self._scores.setdefault(after, SHUNNED if score == ANY_SCORE else score)
                least = min(score, self._least[after])
                self._least[word] = max(self._least.get(word, least), least)
                self._after.setdefault(word, []).append(after)
                counts[word] = counts.get(word, 0) + counts[after]
        self.count = counts.get(self.start, 0)

    def after(self, word: str) -> list[str]:
        """The words that can follow one, in alphabetical order."""
        return sorted(self._after[word])

    def next_words(self) -> list[str]:
        """The words that can follow the start, with that of the best ladder first."""
        return [opening.words[-1] for opening in sorted(self._longer(self._first()))]

    def ladders(self) -> Iterator[Ladder]:
        """Best first."""
        waiting = [self._first()] if self.count else []
        while waiting:
            self._deadline.check()
            opening = heapq.heappop(waiting)
            for longer in self._longer(opening):
                heapq.heappush(waiting, longer)
            if opening.words[-1] == self.end:
                yield Ladder(opening.words)

    def _first(self) -> _Opening:
        return _Opening((0, 0), [self.start], ABOVE_ALL, 0)

    def _longer(self, opening: _Opening) -> Iterator[_Opening]:
        for word in self._after[opening.words[-1]]:
            least, total = (
                min(opening.least, self._scores[word]),
                opening.total + self._scores[word],
            )
            floor = min(least, self._least[word])
            rank = -floor, -total - self._best_totals(floor)[word]
            yield _Opening(rank, [*opening.words, word], least, total)

    def _best_totals(self, floor: int) -> dict[str, int]:
        """The highest total score after each word, by words that score `floor` or more."""
        if floor not in self._totals:
            self._deadline.check()
            totals = self._totals[floor] = {self.end: 0}
            for word, following in self._after.items():
                for after in following if self._least[word] >= floor else ():
                    if after in totals and self._scores[after] >= floor:
                        total = totals[after] + self._scores[after]
                        totals[word] = max(totals.get(word, total), total)
        return self._totals[floor]
