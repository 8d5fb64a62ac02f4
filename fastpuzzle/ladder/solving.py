"""All the shortest ladders between two words: their number, the next words, and each in turn."""

import heapq
from collections.abc import Iterator
from functools import cached_property

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.ladder.engine.moves import HIGHEST_SCORE
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.ladder.model import Ladder

MOVES_BETWEEN_CHECKS = 1 << 16

# The best way to the end through one next word: its least score, its total score, and that word.
# The scores are negated, so that ways sort as the kernel `best_ladder` ranks them.
Way = tuple[int, int, str]


class Routes:
    """All the shortest ladders between two words, as the moves that lie on one."""

    def __init__(
        self, network: Network, start: str, end: str, avoided: I32, deadline: Deadline
    ) -> None:
        deadline.check()
        self._network, self.start, self.end, self._deadline = network, start, end, deadline
        self._moves = network.moves(start, end, avoided)[::-1]
        self.exist = start == end or len(self._moves) > 0

    def _backwards(self) -> Iterator[tuple[str, str, int]]:
        """Each move from the last to the first, with the score of the word that it leads to."""
        words, scores = self._network.words, self._network.links.scores
        for first in range(0, len(self._moves), MOVES_BETWEEN_CHECKS):
            self._deadline.check()
            moves = self._moves[first : first + MOVES_BETWEEN_CHECKS]
            for (node, after), score in zip(moves.tolist(), scores[moves[:, 1]].tolist()):
                yield words[node], words[after], score

    @cached_property
    def count(self) -> int:
        counts = {self.end: 1}
        for word, after, _ in self._backwards():
            counts[word] = counts.get(word, 0) + counts[after]
        return counts.get(self.start, 0)

    @cached_property
    def _ways(self) -> dict[str, list[Way]]:
        """From each word, best first."""
        ways: dict[str, list[Way]] = {self.end: []}
        best = {self.end: (-HIGHEST_SCORE, 0, "")}
        for word, after, score in self._backwards():
            least, total, _ = best[after]
            score = HIGHEST_SCORE if after == self.end else score
            way = max(least, -score), total - score, after
            best[word] = min(best.get(word, way), way)
            ways.setdefault(word, []).append(way)
        return {word: sorted(onward) for word, onward in ways.items()}

    def after(self, word: str) -> list[str]:
        """The words that can follow one, with that of the best ladder first."""
        return [after for _, _, after in self._ways[word]]

    def ladders(self) -> Iterator[Ladder]:
        """Best first. Each one waits in the heap from the word where it leaves a better one."""
        waiting = [(-HIGHEST_SCORE, 0, [self.start])] if self.exist else []
        while waiting:
            self._deadline.check()
            rarest, loss, words = heapq.heappop(waiting)
            while ways := self._ways[words[-1]]:
                for least, total, word in ways[1:]:
                    branch = max(rarest, least), loss + total - ways[0][1], [*words, word]
                    heapq.heappush(waiting, branch)
                words.append(ways[0][2])
            yield Ladder(words)
