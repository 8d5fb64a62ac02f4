"""All the shortest ladders between two words: their number, the next words, and each in turn."""

import heapq
from collections.abc import Iterator

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.ladder.engine.moves import HIGHEST_SCORE
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.ladder.model import Ladder

MOVES_BETWEEN_CHECKS = 1 << 16

# The best way to the end through one next word: its least score, its total score, and that word.
# The scores are negated, so that the best way sorts first.
Way = tuple[int, int, str]


class Routes:
    """All the shortest ladders between two words, as the moves that lie on one."""

    def __init__(
        self, network: Network, start: str, end: str, avoided: I32, deadline: Deadline
    ) -> None:
        deadline.check()
        self.start, self.end, self._deadline = start, end, deadline
        self._ways: dict[str, list[Way]] = {end: []}  # from each word
        moves, words, counts = network.ways(start, end, avoided), network.words, {end: 1}
        for first in range(0, moves.shape[1], MOVES_BETWEEN_CHECKS):
            deadline.check()
            columns = moves[:, first : first + MOVES_BETWEEN_CHECKS].tolist()
            for node, other, least, total in zip(*columns):
                word, after = words[node], words[other]
                counts[word] = counts.get(word, 0) + counts[after]
                self._ways.setdefault(word, []).append((least, total, after))
        self.count = counts.get(start, 0)

    def hint(self) -> list[str] | None:
        return self.after(self.start) if self.count else None

    def after(self, word: str) -> list[str]:
        """The words that can follow one, with that of the best ladder first."""
        return [after for _, _, after in sorted(self._ways[word])]

    def ladders(self) -> Iterator[Ladder]:
        """Best first. Each one waits in the heap from the word where it leaves a better one."""
        for onward in self._ways.values():
            onward.sort()
        waiting = [(-HIGHEST_SCORE, 0, [self.start])] if self.count else []
        while waiting:
            self._deadline.check()
            rarest, loss, words = heapq.heappop(waiting)
            while ways := self._ways[words[-1]]:
                for least, total, word in ways[1:]:
                    branch = max(rarest, least), loss + total - ways[0][1], [*words, word]
                    heapq.heappush(waiting, branch)
                words.append(ways[0][2])
            yield Ladder(words)
