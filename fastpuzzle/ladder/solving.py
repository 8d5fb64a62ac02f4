"""The shortest ladders between two words: the best, their number, and all of them."""

import heapq
from collections.abc import Iterator
from operator import itemgetter
from typing import Any, NamedTuple, cast

import numpy as np

from fastpuzzle._native.kernel import I32, I64, Kernel
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.ladder.engine import meeting
from fastpuzzle.ladder.network import NO_NODES, Network, workspace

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
        from fastpuzzle.ladder.picture import draw_ladder

        return draw_ladder(self)


class Solver:
    """Searches one network. It keeps everything in the form that is quickest to call with."""

    __slots__ = ("_idle", "_packed", "_search", "network", "node_of", "words")

    def __init__(self, network: Network) -> None:
        self.network, self.words, self.node_of = network, network.words, network.node_of
        self._packed: Any = network.packed.data
        self._search = cast(Kernel, meeting.shortest_ladder).load()
        self._idle: list[tuple[Any, memoryview]] = []  # memory that no thread is searching in

    def _new_memory(self) -> tuple[Any, memoryview]:
        """The whole of it, and the view in which a search leaves its ladder."""
        memory = workspace(self.network.packed)
        return memory.data, memory.view(np.int32).data

    def solve(self, start: str, end: str, avoided: Any = NO_NODES.data) -> Ladder | None:
        """Raises `KeyError` for a word that is not in the network."""
        first, last = self.node_of[start], self.node_of[end]
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = self._new_memory()
        size = self._search(self._packed, memory[0], avoided, first, last)
        rungs = itemgetter(*memory[1][:size])(self.words) if size > 1 else [start] * size
        self._idle.append(memory)
        return Ladder(rungs) if size else None

    def moves(self, start: str, end: str, avoided: I32) -> I64 | None:
        """Those of all shortest ladders, layer by layer."""
        moves = np.empty(self.network.links.offsets[-1] // 2, np.int64)
        memory, ends = workspace(self.network.packed), (self.node_of[start], self.node_of[end])
        size = meeting.shortest_moves(self._packed, memory, avoided, *ends, moves)
        return None if size == meeting.APART else moves[:size]


class Search(NamedTuple):
    """Two words of a network, and the nodes that may not stand between them."""

    solver: Solver
    start: str
    end: str
    avoided: I32


class Routes:
    """All the shortest ladders between two words, as the moves that lie on one."""

    def __init__(self, search: Search, deadline: Deadline) -> None:
        solver, self.start, self.end, avoided = search
        self.count = 0
        # For each word, those that can follow it, each with the best total score from there on.
        self._after: dict[str, list[tuple[int, str]]] = {self.end: []}
        self._deadline = deadline
        deadline.check()
        moves = solver.moves(self.start, self.end, avoided)
        if moves is not None:
            self._trace(solver.network, moves[::-1])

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
