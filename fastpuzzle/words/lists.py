"""A scored word list, which hands out its words of one length as rows of letters."""

import bisect
import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, flag, whole_number
from fastpuzzle.words import text
from fastpuzzle.words.engine import entries as kernels
from fastpuzzle.words.engine.entries import EXCLUDED, LONGEST, MOST_SCORE, NAME, PHRASE
from fastpuzzle.words.english import English
from fastpuzzle.words.finding import Finder
from fastpuzzle.words.parsing import Parsed, Rows, alphabet_of
from fastpuzzle.words.spelling import encode, normalize, spell, unpunctuated

Entries = Iterable[str | tuple[str, int]] | Mapping[str, int]


class SameLength(NamedTuple):
    """The words of one length, best score first and then alphabetical. Both are read-only."""

    letters: U8  # (count, length), indices into the alphabet
    scores: I32


class Words:
    """An immutable list of scored words. Of two entries that are written alike, the last counts.

    `Words(["cat", "cot;60"])`, `Words([("cat", 50)])` and `Words({"cat": 50})` all work.
    """

    def __init__(self, entries: Entries) -> None:
        self._stack([_with_words(text.parse(entries), "<words>")])

    def _stack(
        self,
        layers: Sequence["Layer"],
        excluded: Sequence["Layer"] = (),
        clues: Mapping[str, str] | None = None,
        hidden: int = 0,
        min_score: int = -MOST_SCORE,
    ) -> "Words":
        used = (layer.alphabet if isinstance(layer, Words) else layer.used for layer in layers)
        self._alphabet = alphabet_of("".join(used), "the word list")
        self._layers, self._excluded, self._clues = layers, excluded, clues or {}
        self._hidden, self._min_score = hidden, min_score
        self._selections: dict[tuple[int, int], SameLength] = {}
        self._finders: dict[int, Finder] = {}
        return self

    @classmethod
    def read(
        cls,
        *paths: FilePath,
        exclude: "Words | Iterable[str]" = (),
        names: bool = True,
        min_score: int | None = None,
        encoding: str | None = None,
    ) -> "Words":
        """The lists in these files, with later scores winning. Most options are `filter`'s."""
        if not paths:
            raise PuzzleError("expected the path of a word list")
        lists = [cls.load(Source.file(path, encoding), min_score) for path in paths]
        return cls.layered(*lists).filter(exclude, names=names, min_score=min_score)

    @classmethod
    def load(cls, source: Source, min_score: int | None = None) -> "Words":
        """One whole list. If it has too many letters, those of the words that score are kept."""
        parsed, clues = text.read(source, _floor(min_score))
        return cls.__new__(cls)._stack([_with_words(parsed, source.name)], clues=clues)

    @staticmethod
    @functools.cache
    def english() -> "Words":
        """The bundled list. Its names, abbreviations and phrases are not `plain`."""
        return Words.__new__(Words)._stack([English()])

    @classmethod
    def layered(cls, *lists: "Words") -> "Words":
        """The words of all the lists, with later scores winning."""
        if not lists or not all(isinstance(words, Words) for words in lists):
            raise PuzzleError(f"expected one or more Words, not {excerpt(lists)}")
        if len(lists) == 1:
            return lists[0]
        clues = {word: clue for words in lists for word, clue in words._clues.items()}
        return cls.__new__(cls)._stack(lists, clues=clues)

    def filter(
        self,
        exclude: "Words | Iterable[str]" = (),
        *,
        names: bool = True,
        min_score: int | None = None,
    ) -> "Words":
        """The list without some words, without entries such as `Paris`, or without low scores."""
        unwanted = exclude if isinstance(exclude, Words) else text.parse(exclude)
        excluded = [*self._excluded, *[unwanted] * bool(unwanted.lengths)]
        hidden = self._hidden | (0 if flag("names", names) else NAME)
        floor = max(self._min_score, _floor(min_score))
        if (excluded, hidden, floor) == (list(self._excluded), self._hidden, self._min_score):
            return self
        return Words.__new__(Words)._stack(self._layers, excluded, self._clues, hidden, floor)

    def of_length(
        self, length: int, min_score: int | None = None, plain: bool = False
    ) -> SameLength:
        """`plain` leaves out the entries that had spaces or punctuation."""
        words = self._select(whole_number("length", length, 0), PHRASE if plain else 0)
        return words if min_score is None else _scoring(words, _floor(min_score))

    def _select(self, length: int, hidden: int) -> SameLength:
        """The words of one length, from the entries that have no hidden mark."""
        if not 0 < length <= LONGEST:
            return SameLength(np.empty((0, min(length, 1 << 30)), np.uint8), np.empty(0, np.int32))
        if (length, hidden) not in self._selections:
            parts = [self._rows(layer, length, hidden | self._hidden) for layer in self._layers]
            for layer in self._excluded:
                letters, scores, marks = self._rows(layer, length, 0)
                parts.append(Rows(letters, np.full_like(scores, EXCLUDED), marks))
            words = _ranked(Rows(*map(np.concatenate, zip(*parts))))
            self._selections.setdefault((length, hidden), _scoring(words, self._min_score))
        return self._selections[length, hidden]

    def _rows(self, layer: "Layer", length: int, hidden: int) -> Rows:
        if isinstance(layer, Words):
            letters, scores = layer._select(length, hidden)
            rows = Rows(letters, scores, np.zeros(len(scores), np.uint8))
        else:
            rows = layer.rows(length, hidden)
        if layer.alphabet == self.alphabet:
            return rows
        renumbered = np.frombuffer(encode(self.alphabet, layer.alphabet), np.uint8)
        return rows._replace(letters=renumbered[rows.letters])

    @property
    def alphabet(self) -> str:
        """The letters that the entries have, in lower case and in Unicode's order."""
        return self._alphabet

    @property
    def bundled(self) -> bool:
        """Whether this is the bundled list, or is filtered or layered from it."""
        return any(w.bundled if isinstance(w, Words) else type(w) is English for w in self._layers)

    @property
    def lengths(self) -> list[int]:
        """The lengths that entries have, rising. A filter may leave no word of one of them."""
        return sorted({length for layer in self._layers for length in layer.lengths})

    def spell(self, letters: U8) -> list[str]:
        """Rows of letters as words."""
        is_rows = (
            isinstance(letters, np.ndarray) and letters.ndim == 2 and letters.dtype.kind == "u"
        )
        if not is_rows or (letters.size and letters.max() >= len(self.alphabet)):
            raise PuzzleError(f"expected letters as `of_length` gives, not {excerpt(letters)}")
        return spell(self.alphabet, letters)

    def score(self, word: str) -> int | None:
        """The word's score, or `None` if it is not in the list."""
        word = normalize(word)
        letters, scores = self.of_length(len(word))
        if not len(scores):
            return None
        if len(word) not in self._finders:
            self._finders[len(word)] = Finder(self.alphabet, letters)
        row = self._finders[len(word)].row(word)
        return None if row is None else int(scores[row])

    @property
    def has_clues(self) -> bool:
        return bool(self._clues)

    def clue(self, word: str) -> str | None:
        """What the list's clue column has for the word, or `None`."""
        return self._clues.get(unpunctuated(word))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.score(word) is not None

    def __iter__(self) -> Iterator[str]:
        """Shortest first, and then as `of_length` has them."""
        for length in self.lengths:
            yield from self.spell(self.of_length(length).letters)

    def __len__(self) -> int:
        return sum(len(self.of_length(length).scores) for length in self.lengths)

    def __bool__(self) -> bool:
        return any(len(self.of_length(length).scores) for length in self.lengths)

    def __repr__(self) -> str:
        return f"<Words: {len(self):,} words in an alphabet of {len(self.alphabet)} letters>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_selections": {}, "_finders": {}}


Layer = Parsed | English | Words


def _with_words(parsed: Parsed, name: str) -> Parsed:
    if not parsed.used:
        rule = "an entry is WORD or WORD;SCORE, and one with a digit in its word is skipped"
        raise PuzzleError(f"{name}: no words; {rule}")
    return parsed


def _floor(min_score: int | None) -> int:
    if min_score is None:
        return -MOST_SCORE
    return max(whole_number("min_score", min_score, -LARGEST), -MOST_SCORE)


def at_least(scores: I32, min_score: int | None) -> int:
    """How many of these falling scores reach the minimum."""
    if min_score is None or not len(scores) or int(scores[-1]) >= min_score:
        return len(scores)
    return bisect.bisect_right(scores.data, -min_score, key=int.__neg__)


def _scoring(words: SameLength, min_score: int) -> SameLength:
    count = at_least(words.scores, min_score)
    return SameLength(words.letters[:count], words.scores[:count])


def _ranked(rows: Rows) -> SameLength:
    letters, scores, marks = rows
    order = np.arange(len(scores), dtype=np.int32)
    spare, keys = np.empty_like(order), np.empty(len(order), np.uint8)
    order = order[: kernels.rank(letters, letters.shape[1], scores, marks, order, spare, keys)]
    words = SameLength(letters.take(order, axis=0), scores.take(order))
    words.letters.flags.writeable = words.scores.flags.writeable = False
    return words
