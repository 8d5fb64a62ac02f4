"""All the shortest ladders between two words: their number, the next words, and each in turn."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.ladder.engine.moves import ANY_SCORE, SHUNNED
from fastpuzzle.ladder.model import Ladder

if TYPE_CHECKING:
    from fastpuzzle.ladder.engine.solver import Query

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

    def __init__(self, query: "Query", deadline: Deadline) -> None:
        deadline.check()
        self.start, self.end, self._deadline = query.start, query.end, deadline
        self._network, self._moves = query.solver.network, query.solver.moves(query)[::-1]
        self.exist = self.start == self.end or len(self._moves) > 0
        self._after: dict[str, list[str]] = {}  # each word stands after those that can follow it
        self._scores = {self.start: ABOVE_ALL, self.end: ABOVE_ALL}
        self._least = {self.end: ABOVE_ALL}  # the least score on the best way on from each word
        self._totals: dict[int, dict[str, int]] = {}

    @cached_property
    def count(self) -> int:
        counts = {self._network.node_of[self.end]: 1}
        for moves in self._batches():
            for node, after in moves.tolist():
                counts[node] = counts.get(node, 0) + counts[after]
        return counts.get(self._network.node_of[self.start], 0)

    def after(self, word: str) -> list[str]:
        """The words that can follow one, in alphabetical order."""
        return sorted(self._following(word))

    def next_words(self) -> list[str]:
        """The words that can follow the start, with that of the best ladder first."""
        return [opening.words[-1] for opening in sorted(self._longer(self._first()))]

    def ladders(self) -> Iterator[Ladder]:
        """Best first."""
        waiting = [self._first()] if self.exist else []
        while waiting:
            self._deadline.check()
            opening = heapq.heappop(waiting)
            for longer in self._longer(opening):
                heapq.heappush(waiting, longer)
            if opening.words[-1] == self.end:
                yield Ladder(opening.words)

    def _batches(self) -> Iterator[I32]:
        for part in ranges(len(self._moves), MOVES_BETWEEN_CHECKS):
            self._deadline.check()
            yield self._moves[part.start : part.stop]

    def _following(self, word: str) -> list[str]:
        """The first call works back from the end."""
        if not self._after:
            words, scores, least = self._network.words, self._scores, self._least
            following: dict[str, list[str]] = {self.end: []}
            for moves in self._batches():
                for (node, other), score in zip(
                    moves.tolist(), self._network.links.scores[moves[:, 1]].tolist()
                ):
                    before, after = words[node], words[other]
                    score = scores.setdefault(after, SHUNNED if score == ANY_SCORE else score)
                    floor = min(score, least[after])
                    least[before] = max(least.get(before, floor), floor)
                    following.setdefault(before, []).append(after)
            self._after = following
        return self._after[word]

    def _first(self) -> _Opening:
        return _Opening((0, 0), [self.start], ABOVE_ALL, 0)

    def _longer(self, opening: _Opening) -> Iterator[_Opening]:
        for word in self._following(opening.words[-1]):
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
