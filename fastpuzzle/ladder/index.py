"""A word list as ladders see it: its networks, each built when it is first needed."""

import itertools
import weakref
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.ladder.engine import reading
from fastpuzzle.ladder.engine.writing import Spelled
from fastpuzzle.ladder.network import NO_NODES, Network
from fastpuzzle.ladder.solving import Search, Solver
from fastpuzzle.words import SameLength, Words, normalize

EVERY_LENGTH = 0

_indexes: "weakref.WeakKeyDictionary[Words, dict[bool, Index]]" = weakref.WeakKeyDictionary()


def index_of(words: Words, insert_delete: bool) -> "Index":
    """The same index for as long as the list lives. The caller must keep the list."""
    known = _indexes.setdefault(words, {})
    return known.get(insert_delete) or known.setdefault(insert_delete, Index(words, insert_delete))


class Index:
    """A word's number is its place in the list: shortest first, then as `of_length` has them."""

    def __init__(self, words: Words, insert_delete: bool) -> None:
        self._list: Words = weakref.proxy(words)
        self.insert_delete = insert_delete
        self._networks: dict[int, Network] = {}
        self.solvers: dict[int, Solver] = {}  # by length

    def group(self, length: int) -> SameLength:
        return self._list.of_length(length, plain=True)

    @cached_property
    def lengths(self) -> list[int]:
        return [length for length in self._list.lengths if len(self.group(length).scores)]

    def network(self, length: int) -> Network:
        """The network that has the words of this length."""
        if length in self._networks:
            return self._networks[length]
        if not self.insert_delete:
            lengths = [length] if len(self.group(length).scores) else []
        elif length == EVERY_LENGTH:
            lengths = self.lengths
        elif length in self.lengths:
            return self._networks.setdefault(length, self.network(EVERY_LENGTH))
        else:
            lengths = []
        network = Network(self._list.alphabet, list(map(self.group, lengths)))
        return self._networks.setdefault(length, network) if lengths else network

    def networks(self) -> list[Network]:
        return list(map(self.network, [EVERY_LENGTH] if self.insert_delete else self.lengths))

    @cached_property
    def words(self) -> np.ndarray:
        """By number."""
        groups = (self._list.spell(self.group(length).letters) for length in self.lengths)
        words = np.array(list(itertools.chain.from_iterable(groups)), object)
        words.flags.writeable = False
        return words

    @cached_property
    def spelled(self) -> Spelled:
        text = "\n".join([*self.words.tolist(), ""]).encode()
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
        return Spelled(text.replace(b"\n", b""), np.append(0, ends - np.arange(len(ends))))

    @cached_property
    def hash_table(self) -> I32:
        """The words' numbers, where `reading.look_up` finds them."""
        table = np.empty(2 << len(self.words).bit_length(), np.int32)
        reading.fill_table(self.spelled, table)
        return table

    @cached_property
    def number_of(self) -> dict[str, int]:
        return dict(zip(self.words.tolist(), itertools.count()))

    @cached_property
    def first_numbers(self) -> np.ndarray:
        """Of each length in `lengths`, and then the number of words."""
        return np.cumsum([0, *(len(self.group(length).scores) for length in self.lengths)])

    @cached_property
    def group_of(self) -> U8:
        """By number, the place of a word's length in `lengths`. One more stands for no word."""
        sizes = [*np.diff(self.first_numbers), 1]
        return np.arange(len(sizes), dtype=np.uint8).repeat(sizes)

    def missing(self, word: str) -> str | None:
        """Why a normalised word is not in a network, if it is not."""
        if len(self.group(len(word)).scores) and word in self.network(len(word)).node_of:
            return None
        if word in self._list:
            return f"{excerpt(word)} is in the word list only as a name, abbreviation or phrase"
        return f"{excerpt(word)} is not in the word list"

    def fault(self, start: str, end: str) -> str | None:
        """Why two normalised words are not a puzzle, if they are not."""
        if len(start) != len(end) and not self.insert_delete:
            return (
                f"{excerpt(start)} has {len(start):,} letters and {excerpt(end)} has {len(end):,};"
                " the lengths must match, unless moves may insert and delete"
            )
        return self.missing(start) or self.missing(end)

    def search(self, start: str, end: str, avoid: Iterable[str]) -> Search:
        start, end = normalize(start), normalize(end)
        if fault := self.fault(start, end):
            raise PuzzleError(fault)
        network = self.network(len(start))
        solver = self.solvers.get(len(start)) or self.solvers.setdefault(
            len(start), Solver(network)
        )
        return Search(solver, start, end, avoided_nodes(network, word_list("avoid", avoid)))


def word_list(name: str, words: Any) -> list[str]:
    """Normalised words, from a list of them or from text with spaces or commas between."""
    if isinstance(words, str):
        words = words.replace(",", " ").split()
    if not isinstance(words, Iterable):
        raise PuzzleError(f"{name} must be a list of words, not {excerpt(words)}")
    return list(map(normalize, words))


def avoided_nodes(network: Network, words: list[str]) -> I32:
    nodes = [network.node_of[word] for word in words if word in network.node_of]
    return np.array(nodes, np.int32) if nodes else NO_NODES
