"""A word list as ladders see it: its numbers, and its networks, each built on first use."""

import itertools
import weakref
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, excerpt, flag, whole_number
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.words import Words, normalize
from fastpuzzle.words.engine.entries import LONGEST
from fastpuzzle.words.spelling import is_letter

_indexes = weakref.WeakKeyDictionary[Words, dict[tuple[bool, ...], "Index"]]()


class Rules(NamedTuple):
    insert_delete: bool  # a move may also add or drop a letter
    any_start: bool  # the start need not be in the list
    unfiltered: bool  # words that are unfit for a classroom may be chosen


def index_of(words: Words, *rules: bool) -> "Index":
    """The same index for as long as the list lives. The caller must keep the list."""
    try:
        return _indexes[words][rules]
    except (KeyError, TypeError):
        known = weakref.proxy(checked_words("words", words))
        index = Index(known, Rules(*map(flag, Rules._fields, rules)))
        return _indexes.setdefault(words, {}).setdefault(rules, index)


class Index:
    """A word's number is its place in the list: shortest first, then as `of_length` has them."""

    def __init__(self, words: Words, rules: Rules, only_starts: Collection[str] = ()) -> None:
        self._list, self.rules, self.insert_delete = words, rules, rules.insert_delete
        self.only_starts = only_starts  # the words that `with_starts` has added to the list
        self.networks: dict[int, Network] = {}  # by word length

    def with_starts(self, starts: Iterable[str]) -> "Index":
        """If the rules allow any start, an index whose list has these too."""
        if not self.rules.any_start:
            return self
        words = {word for word in map(normalize, starts) if _could_be_listed(word)}
        added = set(filter(self.missing, words))
        return Index(Words.layered(self._list, Words(added)), self.rules, added) if added else self

    def _letters(self, length: int) -> U8:
        return self._list.of_length(length, plain=True).letters

    @cached_property
    def lengths(self) -> list[int]:
        return [length for length in self._list.lengths if len(self._letters(length))]

    def network(self, length: Any) -> Network:
        """The one that has the words of this length."""
        if whole_number("length", length) not in self.networks:
            if not len(self._letters(length)):
                raise PuzzleError(f"the word list has no word of length {length:,}")
            lengths = self.lengths if self.insert_delete else [int(length)]
            network = Network(self._list, lengths, self.rules.unfiltered)
            self.networks |= dict.fromkeys(lengths, network)
        return self.networks[length]

    @cached_property
    def words(self) -> np.ndarray:
        """By number."""
        groups = (self._list.spell(self._letters(length)) for length in self.lengths)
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
    def length_of(self) -> U8:
        """By number. A last 0 stands for the number -1, which is no word."""
        sizes = [len(self._letters(length)) for length in self.lengths]
        return np.array([*self.lengths, 0], np.uint8).repeat([*sizes, 1])

    def missing(self, word: str) -> str | None:
        """Why a normalised word is not in a network, if it is not."""
        has_length = len(word) in self.networks or len(self._letters(len(word)))
        if has_length and word in self.network(len(word)):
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
        if end in self.only_starts:
            return f"{excerpt(end)} is not in the word list"
        if reason := self.missing(end):
            return reason
        if (reason := self.missing(start)) and _could_be_listed(start):
            return f"{reason}; --any-start allows such a start"
        return reason


def _could_be_listed(word: str) -> bool:
    return 0 < len(word) <= LONGEST and (word.isalpha() or all(map(is_letter, word)))


def checked_words(name: str, words: Any) -> Words:
    if not isinstance(words, Words):
        raise PuzzleError(f"{name} must be a Words, such as Words([...]), not {excerpt(words)}")
    return words
