"""A word list as ladders see it: its networks, each built when it is first needed."""

import itertools
import re
import weakref
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.words import SameLength, Words, normalize
from fastpuzzle.words.engine.entries import LONGEST

if TYPE_CHECKING:
    from fastpuzzle.ladder.engine.solver import Query, Solver

EVERY_LENGTH = 0

_indexes: "weakref.WeakKeyDictionary[Words, dict[Rules, Index]]" = weakref.WeakKeyDictionary()


class Rules(NamedTuple):
    insert_delete: bool = False  # a move may also add or drop a letter
    any_start: bool = False  # the start need not be in the list
    unfiltered: bool = False  # words that are unfit for a classroom may be chosen


def index_of(words: Words, rules: Rules) -> "Index":
    """The same index for as long as the list lives. The caller must keep the list."""
    known = _indexes.setdefault(words, {})
    return known.get(rules) or known.setdefault(rules, Index(weakref.ref(words), rules))


class Index:
    """A word's number is its place in the list: shortest first, then as `of_length` has them."""

    def __init__(
        self, words: Callable[[], Any], rules: Rules, only_starts: Collection[str] = ()
    ) -> None:
        self._list, self.rules, self.insert_delete = words, rules, rules.insert_delete
        self.only_starts = only_starts  # the words that were added to the list as starts
        self._networks: dict[int, Network] = {}
        self._filtered: set[Network] = set()
        self.solvers: dict[int, Solver] = {}  # by length

    def with_insert_delete(self) -> "Index":
        return index_of(self._list(), self.rules._replace(insert_delete=True))

    def with_starts(self, starts: Iterable[str]) -> "Index":
        """If the rules allow any start, an index whose list has these too."""
        words = set(map(normalize, starts)) if self.rules.any_start else ()
        added = {w for w in words if w.isalpha() and len(w) <= LONGEST and self.missing(w)}
        if not added:
            return self
        longer = Words.layered(self._list(), Words(sorted(added)))
        return Index(lambda: longer, self.rules, added)

    def group(self, length: int) -> SameLength:
        words: Words = self._list()
        return words.of_length(length, plain=True)

    @cached_property
    def lengths(self) -> list[int]:
        return [length for length in self._list().lengths if len(self.group(length).scores)]

    def network(self, length: int) -> Network:
        """The network that has the words of this length, which the list must have."""
        key = EVERY_LENGTH if self.insert_delete else length
        if key not in self._networks:
            lengths = self.lengths if self.insert_delete else [length]
            network = Network(self._list().alphabet, list(map(self.group, lengths)))
            self._networks.setdefault(key, network)
        return self._networks[key]

    def filtered(self, length: int) -> Network:
        """The same network, ready for choosing ladders: it knows its unsuitable words."""
        network = self.network(length)
        if network not in self._filtered and not self.rules.unfiltered:
            network.shun_unsuitable(always=self._list().bundled)
            self._filtered.add(network)
        return network

    def networks(self) -> list[Network]:
        return list(map(self.network, [EVERY_LENGTH] if self.insert_delete else self.lengths))

    def checked_length(self, length: Any) -> int:
        if not len(self.group(whole_number("length", length)).scores):
            raise PuzzleError(f"the word list has no word of length {length:,}")
        return int(length)

    @cached_property
    def words(self) -> np.ndarray:
        """By number."""
        groups = (self._list().spell(self.group(length).letters) for length in self.lengths)
        words = np.array(list(itertools.chain.from_iterable(groups)), object)
        words.flags.writeable = False
        return words

    @cached_property
    def number_of(self) -> dict[str, int]:
        return dict(zip(self.words.tolist(), itertools.count()))

    @cached_property
    def word_table(self) -> Any:
        """`number_of`, for a kernel."""
        from fastpuzzle.ladder.engine.spelling import word_table

        return word_table(self.words.tolist())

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
        if word in self._list():
            return f"{excerpt(word)} is in the word list only as a name, abbreviation or phrase"
        return f"{excerpt(word)} is not in the word list"

    def fault(self, start: str, end: str) -> str | None:
        """Why two normalised words are not a puzzle, if they are not."""
        if len(start) != len(end) and not self.insert_delete:
            return (
                f"{excerpt(start)} has {len(start):,} letters and {excerpt(end)} has {len(end):,};"
                " the lengths must match, unless moves may insert and delete"
            )
        if end in self.only_starts:
            return f"{excerpt(end)} is not in the word list"
        if reason := self.missing(end):
            return reason
        if (reason := self.missing(start)) and start.isalpha():
            return f"{reason}; --any-start allows such a start"
        return reason

    def query(
        self, start: str, end: str, avoid: Iterable[str], allow: Iterable[str] = ()
    ) -> "Query":
        from fastpuzzle.ladder.engine.solver import Query, Solver  # other jobs need not compile it

        start, end = normalize(start), normalize(end)
        if fault := self.fault(start, end):
            raise PuzzleError(fault)
        length, network = len(start), self.filtered(len(start))
        solver = self.solvers.get(length) or self.solvers.setdefault(length, Solver(network))
        return Query(solver, start, end, avoided_nodes(network, word_list("avoid", avoid), allow))


def word_list(name: str, words: Any) -> list[str]:
    """Normalised words, from one or more texts with spaces, commas or the like between them."""
    if not isinstance(words, Iterable):
        raise PuzzleError(f"{name} must be a list of words, not {excerpt(words)}")
    texts = map(normalize, [words] if isinstance(words, str) else words)
    return [word for text in texts for word in re.findall(r"[^\s,;|/]+", text)]


def avoided_nodes(network: Network, avoid: list[str], allow: Iterable[str] = ()) -> I32:
    """The nodes of the words to avoid, and those that the network avoids unless allowed."""
    if not avoid and not allow:
        return network.avoided
    unless_allowed = set(network.avoided.tolist()) - set(network.nodes_of(allow).tolist())
    return np.array([*network.nodes_of(avoid), *unless_allowed], np.int32)


def checked_words(name: str, words: Any) -> Words:
    if not isinstance(words, Words):
        raise PuzzleError(f"{name} must be a Words, such as Words([...]), not {excerpt(words)}")
    return words
