"""The words that can reach each other by moves, linked for the kernels."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder import buckets
from fastpuzzle.ladder.engine import numbering
from fastpuzzle.ladder.engine.ladders import work_size
from fastpuzzle.ladder.engine.links import packed_size, unpack
from fastpuzzle.ladder.lookup import Nodes, Spellings
from fastpuzzle.words import SameLength
from fastpuzzle.words.finding import strings
from fastpuzzle.words.spelling import spell

MOST_EDGES = 100_000_000
MOST_SPELLED = 300_000  # words; a larger network spells and finds only those that are used
NO_NODES = np.empty(0, np.int32)


def workspace(packed: I32) -> I64:
    """Memory for one search after another. Only the part that they touch is ever allocated."""
    return np.zeros(work_size(unpack(packed)), np.int64)


class Network:
    """The words of one length, or of every length where moves may insert and delete.

    A word's row is its place in `groups`, and its node is its number in the graph.
    """

    def __init__(self, alphabet: str, groups: Sequence[SameLength]) -> None:
        self.alphabet, self.groups = alphabet, groups
        self._letters = letters = [group.letters for group in groups]
        self.packed, self.nodes, self.rows = _linked(letters)
        self.links = unpack(self.packed)
        scores = np.concatenate([NO_NODES, *(group.scores for group in groups)])
        self.links.scores[:] = scores.take(self.rows)
        self._rank(letters)

    def _rank(self, letters: Sequence[U8]) -> None:
        """Only linked words need a rank, so one very long word does not widen them all."""
        linked = (np.diff(self.links.offsets) > 0).take(self.nodes)
        parts = np.split(linked, _first_rows(letters)[1:-1])
        words = [
            strings(group.compress(part, axis=0))
            for group, part in zip(letters, parts)
            if part.any()
        ]
        if words:
            order = np.concatenate(words).argsort(kind="stable")
            self.links.ranks[self.nodes[linked][order]] = np.arange(len(order))

    def spelled(self) -> np.ndarray:
        """Every word, by node."""
        by_row = [word for group in self.groups for word in spell(self.alphabet, group.letters)]
        return np.array(by_row, object).take(self.rows)

    @cached_property
    def words(self) -> "list[str] | Spellings":
        """By node."""
        return self.spelled().tolist() if len(self.rows) <= MOST_SPELLED else self.spellings()

    def spellings(self) -> Spellings:
        return Spellings(self.alphabet, self._letters, self.rows)

    @cached_property
    def node_of(self) -> dict[str, int]:
        if isinstance(self.words, list):
            return dict(zip(self.words, itertools.count()))
        return Nodes(self.alphabet, self._letters, self.nodes)


def _first_rows(letters: Sequence[U8]) -> list[int]:
    return [0, *itertools.accumulate(map(len, letters))]


def _buckets(letters: Sequence[U8]) -> Iterator[buckets.Buckets]:
    groups = list(zip(letters, _first_rows(letters)))
    for group in groups:
        yield from buckets.changes(*group)
    for shorter, longer in itertools.pairwise(groups):
        if longer[0].shape[1] == shorter[0].shape[1] + 1:
            yield from buckets.deletions(*longer, *shorter)


def _linked(letters: Sequence[U8]) -> tuple[I32, I32, I32]:
    """The packed graph, each row's node, and each node's row."""
    count = sum(map(len, letters))
    closing = buckets.Buckets(NO_NODES, np.zeros(1, bool))
    members, joined = map(np.concatenate, zip(*_buckets(letters), closing))
    firsts, nodes, rows = (np.full(count, numbering.NONE, np.int32) for _ in range(3))
    chains = numbering.Chains(members, joined.view(np.uint8), firsts, np.empty_like(members))
    degrees = np.zeros(count, np.int32)
    numbering.chain(chains, degrees)
    neighbours = int(degrees.sum(dtype=np.int64))
    if neighbours > 2 * MOST_EDGES:
        raise PuzzleError(f"the words have {neighbours // 2:,} edges; the limit is {MOST_EDGES:,}")
    packed = np.zeros(packed_size(count, neighbours), np.int32)
    packed[0] = count
    by_degree = (~degrees).astype(np.uint16).argsort(kind="stable").astype(np.int32)
    numbering.number(chains, by_degree, nodes, rows, packed)
    return packed, nodes, rows
