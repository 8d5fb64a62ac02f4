"""The words that can reach each other by moves: their graph, and the search for one pair."""

import bisect
import itertools
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any, cast

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8, Kernel
from fastpuzzle._run.scheduling import ranges
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.engine import buckets, meeting, numbering
from fastpuzzle.ladder.engine.links import NODES, packed_size, unpack
from fastpuzzle.ladder.engine.moves import LOWEST_SCORE, work_size
from fastpuzzle.ladder.model import Ladder
from fastpuzzle.words import Words
from fastpuzzle.words.finding import Finder, strings
from fastpuzzle.words.spelling import spell
from fastpuzzle.words.suitability import unsuitable_rows

MOST_EDGES = 100_000_000
MOST_SPELLED = 300_000  # words; each takes 150 bytes, so a larger network spells only those in use
NO_NODES = np.empty(0, np.int32)


def workspace(packed: I32) -> I64:
    """Memory for one search after another. Only the part that they touch is ever allocated."""
    return np.zeros(work_size(unpack(packed)), np.int64)


class Network:
    """The words of one length, or of every length where moves may insert and delete.

    A word's row is its place in `letters`, and its node is its number in the graph.
    """

    def __init__(self, words: Words, lengths: Sequence[int], unfiltered: bool) -> None:
        groups = [words.of_length(length, plain=True) for length in lengths]
        self.alphabet, self.lengths = words.alphabet, lengths
        self.letters = [group.letters for group in groups]
        self.first_rows = [0, *itertools.accumulate(map(len, self.letters))]
        self.packed, self.nodes, self.rows = _linked(self.letters, self.first_rows)
        self.links = links = unpack(self.packed)
        links.scores[:] = np.concatenate([group.scores for group in groups]).take(self.rows)

        # Only words with neighbours are ranked, so that one very long word does not widen them all.
        linked = (np.diff(links.offsets) > 0).take(self.nodes)
        parts = zip(self.letters, np.split(linked, self.first_rows[1:-1]))
        rungs = [letters.compress(part, 0) for letters, part in parts if part.any()]
        nodes, self.unsuitable = self.nodes[linked], NO_NODES
        if rungs:
            order = np.concatenate(list(map(strings, rungs))).argsort(kind="stable")
            links.ranks[nodes[order]] = np.arange(len(order))
        if rungs and not unfiltered:
            flags = [unsuitable_rows(self.alphabet, letters) for letters in rungs]
            self.unsuitable = nodes[np.concatenate(flags)]
            links.scores[self.unsuitable] = LOWEST_SCORE

        self.avoided = self.unsuitable if words.bundled else NO_NODES  # by every ladder
        self.is_base = np.full(len(self.rows), -1, np.int8)  # by node, once generating has asked
        self._thread = threading.local()

    def spelled(self) -> np.ndarray:
        """Every word, by node."""
        by_row = [word for letters in self.letters for word in spell(self.alphabet, letters)]
        return np.array(by_row, object).take(self.rows)

    @cached_property
    def words(self) -> list[str] | dict[int, str]:
        """By node."""
        return self.spelled().tolist() if len(self.rows) <= MOST_SPELLED else _Memo(self.word_at)

    def word_at(self, node: int) -> str:
        group = bisect.bisect(self.first_rows, row := int(self.rows[node])) - 1
        row -= self.first_rows[group]
        return spell(self.alphabet, self.letters[group][row : row + 1])[0]

    @cached_property
    def node_of(self) -> dict[str, int]:
        if isinstance(self.words, list):
            return dict(zip(self.words, itertools.count()))
        finders = _Memo(lambda group: Finder(self.alphabet, self.letters[group]))

        def find(word: str) -> int:
            if isinstance(word, str) and len(word) in self.lengths:
                group = self.lengths.index(len(word))
                if (row := finders[group].row(word)) is not None:
                    return int(self.nodes[self.first_rows[group] + row])
            raise KeyError(word)

        return _Memo(find)

    def __contains__(self, word: str) -> bool:
        try:
            return self.node_of[word] >= 0
        except KeyError:
            return False

    def nodes_of(self, words: Iterable[str], also: I32 = NO_NODES) -> I32:
        """Those of the words that it has, and some other nodes."""
        nodes = [self.node_of[word] for word in words if word in self]
        return np.append(np.array(nodes, np.int32), also) if nodes else also

    def edges(self) -> Iterator[tuple[str, str]]:
        """Every pair of neighbours once, in alphabetical order within the pair."""
        links, words = self.links, self.spelled()
        for part in ranges(int(links.offsets[-1]), 1 << 17):
            places = np.arange(part.start, part.stop, dtype=np.int32)
            nodes = links.offsets.searchsorted(places, "right") - 1
            others = links.neighbours[places]
            forward = links.ranks[nodes] < links.ranks[others]
            yield from zip(words[nodes[forward]].tolist(), words[others[forward]].tolist())

    def _tools(self) -> tuple[Any, ...]:
        """What `solve` needs, in the forms that are quickest to use. Each thread has its own."""
        if not hasattr(self._thread, "tools"):
            search, memory = cast(Kernel, meeting.shortest_ladder).load(), workspace(self.packed)
            views = memory.data, memory.view(np.int32).data, self.packed.data, self.avoided.data
            self._thread.tools = *views, search, self.words, self.node_of
        return self._thread.tools

    def solve(self, start: str, end: str, avoided: I32 | None = None) -> Ladder | None:
        """By default it avoids `self.avoided`. A word that it lacks raises `KeyError`."""
        tools = getattr(self._thread, "tools", None) or self._tools()
        memory, nodes, packed, usual, search, words, node_of = tools
        closed = usual if avoided is None else avoided
        size = search(packed, memory, closed, node_of[start], node_of[end])
        if size > 1:
            return Ladder(itemgetter(*nodes[:size])(words))
        return Ladder([start]) if size else None

    def ways(self, start: str, end: str, avoided: I32) -> I64:
        """The moves of all shortest ladders, as the kernel `list_ways` writes them."""
        memory, first, last = self._tools()[0], self.node_of[start], self.node_of[end]
        count = meeting.weigh_moves(self.packed, memory, avoided, first, last)
        ways = np.empty((4, count), np.int64)
        meeting.list_ways(self.packed, memory, last, ways)
        return ways


class _Memo(dict[Any, Any]):
    """Works out each value when it is first asked for."""

    def __init__(self, value_of: Callable[[Any], Any]) -> None:
        self._value_of = value_of

    def __missing__(self, key: Any) -> Any:
        return self.setdefault(key, self._value_of(key))


def _linked(letters: Sequence[U8], first_rows: list[int]) -> tuple[I32, I32, I32]:
    """The packed graph, each row's node, and each node's row."""
    count, (members, joined) = first_rows[-1], buckets.of_all(letters, first_rows)
    firsts, nodes, rows = (np.full(count, numbering.NONE, np.int32) for _ in range(3))
    chains = numbering.Chains(members, joined.view(np.uint8), firsts, np.empty_like(members))
    degrees = np.zeros(count, np.int32)
    numbering.chain(chains, degrees)
    neighbours = int(degrees.sum(dtype=np.int64))
    if neighbours > 2 * MOST_EDGES:
        raise PuzzleError(f"the words have {neighbours // 2:,} edges; the limit is {MOST_EDGES:,}")
    packed = np.zeros(packed_size(count, neighbours), np.int32)
    packed[NODES] = count
    by_degree = (~degrees).astype(np.uint16).argsort(kind="stable").astype(np.int32)
    numbering.number(chains, by_degree, nodes, rows, packed)
    return packed, nodes, rows
