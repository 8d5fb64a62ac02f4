"""The words that can reach each other by moves, linked for the kernels."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.engine import buckets, numbering
from fastpuzzle.ladder.engine.links import NODES, SCORED, packed_size, unpack
from fastpuzzle.ladder.engine.lookup import Nodes, Spellings
from fastpuzzle.ladder.engine.moves import ANY_SCORE, work_size
from fastpuzzle.words import SameLength
from fastpuzzle.words.finding import strings
from fastpuzzle.words.spelling import spell
from fastpuzzle.words.suitability import unsuitable_rows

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
        self.lengths = [group.shape[1] for group in letters]
        self.packed, self.nodes, self.rows = _linked(letters)
        scores = np.concatenate([NO_NODES, *(group.scores for group in groups)])
        self.packed[SCORED] = (scores != scores[:1]).any()
        self.links = unpack(self.packed)
        self.links.scores[:] = scores.take(self.rows)
        self._rank()
        self.unsuitable = self.avoided = NO_NODES
        self.is_base = np.full(len(self.rows), -1, np.int8)  # by node, once generating has asked

    def shun_unsuitable(self, always: bool) -> None:
        """Make those words the rarest of all. With `always`, no ladder passes through them."""
        nodes, groups = self._with_neighbours()
        flags = [unsuitable_rows(self.alphabet, letters) for letters in groups]
        self.unsuitable = nodes[np.concatenate([np.zeros(0, bool), *flags])]
        self.links.scores[self.unsuitable] = ANY_SCORE
        self.avoided = self.unsuitable if always else NO_NODES

    def _with_neighbours(self) -> tuple[I32, list[U8]]:
        """The nodes of the words that have any, and those words by length."""
        linked = (np.diff(self.links.offsets) > 0).take(self.nodes)
        parts = zip(self._letters, np.split(linked, _first_rows(self._letters)[1:-1]))
        return self.nodes[linked], [group.compress(part, 0) for group, part in parts if part.any()]

    def _rank(self) -> None:
        """Only linked words need a rank, so one very long word does not widen them all."""
        nodes, groups = self._with_neighbours()
        if groups:
            order = np.concatenate(list(map(strings, groups))).argsort(kind="stable")
            self.links.ranks[nodes[order]] = np.arange(len(order))

    def nodes_of(self, words: Iterable[str]) -> I32:
        """Of those words that it has."""
        return np.array([self.node_of[word] for word in words if word in self.node_of], np.int32)

    def padded_letters(self, width: int) -> U8:
        """By node, each word's first letters, counted from 1, and then zeros."""
        padded = np.zeros((len(self.rows), width), np.uint8)
        for letters, first in zip(self._letters, _first_rows(self._letters)):
            padded[first : first + len(letters), : letters.shape[1]] = letters[:, :width] + 1
        return padded.take(self.rows, axis=0)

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
    packed[NODES] = count
    by_degree = (~degrees).astype(np.uint16).argsort(kind="stable").astype(np.int32)
    numbering.number(chains, by_degree, nodes, rows, packed)
    return packed, nodes, rows
