"""The driver of `meeting`: one search after another, in memory that is kept."""

from operator import itemgetter
from typing import Any, NamedTuple, cast

import numpy as np

from fastpuzzle._native.kernel import I32, Kernel
from fastpuzzle.ladder.engine import meeting
from fastpuzzle.ladder.engine.network import Network, workspace
from fastpuzzle.ladder.model import Ladder


class Query(NamedTuple):
    """Two words of a network, and the nodes that may not stand between them."""

    solver: "Solver"
    start: str
    end: str
    avoided: I32


class Solver:
    """Searches one network. It keeps everything in the form that is quickest to call with."""

    __slots__ = ("_avoided", "_idle", "_packed", "_search", "network", "node_of", "words")

    def __init__(self, network: Network) -> None:
        self.network, self.words, self.node_of = network, network.words, network.node_of
        self._packed: Any = network.packed.data
        self._avoided: Any = network.avoided.data
        self._search = cast(Kernel, meeting.shortest_ladder).load()
        self._idle: list[tuple[Any, memoryview]] = []  # memory that no thread is searching in

    def _new_memory(self) -> tuple[Any, memoryview]:
        """The whole of it, and the view in which a search leaves its ladder."""
        memory = workspace(self.network.packed)
        return memory.data, memory.view(np.int32).data

    def solve(self, start: str, end: str, avoided: I32 | None = None) -> Ladder | None:
        """Raises `KeyError` for a word that is not in the network."""
        first, last = self.node_of[start], self.node_of[end]
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = self._new_memory()
        closed = self._avoided if avoided is None else avoided
        size = self._search(self._packed, memory[0], closed, first, last)
        rungs = itemgetter(*memory[1][:size])(self.words) if size > 1 else [start] * size
        self._idle.append(memory)
        return Ladder(rungs) if size else None

    def moves(self, query: Query) -> I32:
        """Those of all shortest ladders, layer by layer, as rows of two nodes."""
        try:
            memory = self._idle.pop()
        except IndexError:
            memory = self._new_memory()
        moves = np.empty((self.network.links.offsets[-1] // 2, 2), np.int32)
        ends = self.node_of[query.start], self.node_of[query.end]
        count = meeting.shortest_moves(self._packed, memory[0], query.avoided, *ends, moves)
        self._idle.append(memory)
        return moves[:count]
