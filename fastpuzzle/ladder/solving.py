"""The shortest ladders between two words: the best, their number, and all of them."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.chunks import ranges
from fastpuzzle._native.deadline import Deadline
from fastpuzzle._native.kernel import I32
from fastpuzzle.ladder.kernels import meeting
from fastpuzzle.ladder.network import Network

MOVES_BETWEEN_CHECKS = 1 << 16


class Ladder(list[str]):
    """A list of words, each one move from the last."""

    __slots__ = ()

    @property
    def steps(self) -> int:
        return len(self) - 1

    def __str__(self) -> str:
        return " ".join(self)

    def _repr_svg_(self) -> str:
        from fastpuzzle.ladder.drawing import draw_ladder

        return draw_ladder(self)


class Search(NamedTuple):
    """Two nodes of a network, and those that may not stand between them."""

    network: Network
    start: int
    end: int
    avoided: I32


def best(network: Network, start: int, end: int, avoided: I32) -> Ladder | None:
    work, words = network.borrow(), network.words
    size = meeting.shortest_ladder(network.packed, work.memory, avoided, start, end)
    ladder = Ladder([words[node] for node in work.ladder[:size]]) if size else None
    network.idle.append(work)
    return ladder


class Routes:
    """All the shortest ladders between two words, as the moves that lie on one."""

    def __init__(self, search: Search, deadline: Deadline) -> None:
        network, start, end, avoided = search
        self.start, self.end = network.words[start], network.words[end]
        self.count = 0
        # For each word, those that can follow it, each with the best total score from there on.
        self._after: dict[str, list[tuple[int, str]]] = {self.end: []}
        self._deadline = deadline
        deadline.check()
        work, moves = network.borrow(), np.empty(network.links.offsets[-1] // 2, np.int64)
        size = meeting.shortest_moves(network.packed, work.memory, avoided, start, end, moves)
        network.idle.append(work)
        if size != meeting.APART:
            self._trace(network, moves[:size][::-1])

    def _trace(self, network: Network, moves: np.ndarray) -> None:
        """Work back from the end. Totals are negated, so that the best sorts first."""
        counts, totals = {self.end: 1}, {self.end: 0}
        for part in ranges(len(moves), MOVES_BETWEEN_CHECKS):
            self._deadline.check()
            nodes, others = np.divmod(moves[part.start : part.stop], 1 << 32)
            scores = network.links.scores[others].tolist()
            for node, other, score in zip(nodes.tolist(), others.tolist(), scores):
                word, after = network.words[node], network.words[other]
                total = totals[after] - score
                counts[word] = counts.get(word, 0) + counts[after]
                totals[word] = min(totals.get(word, total), total)
                self._after.setdefault(word, []).append((total, after))
        self.count = counts[self.start]

    def after(self, word: str) -> list[str]:
        """The words that can follow one, with that of the best ladder first."""
        return [after for _, after in sorted(self._after[word])]

    def ladders(self) -> Iterator[Ladder]:
        """Best first. Each one waits in the heap from the word where it leaves a better one."""
        for choices in self._after.values():
            choices.sort()
        waiting = [(0, [self.start])] if self.count else []
        while waiting:
            self._deadline.check()
            loss, words = heapq.heappop(waiting)
            while choices := self._after[words[-1]]:
                for total, word in choices[1:]:
                    heapq.heappush(waiting, (loss + total - choices[0][0], [*words, word]))
                words.append(choices[0][1])
            yield Ladder(words)
