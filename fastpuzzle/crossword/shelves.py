"""Words as the kernels want them: on shelves of one length, indexed, and kept with their list."""

import weakref
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import F32, I32, I64, U8
from fastpuzzle.crossword.engine.board import LANES, Lexicon
from fastpuzzle.crossword.engine.index import ANY, STEP, find_matches, index_words
from fastpuzzle.crossword.slots import OPEN
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, whole_number
from fastpuzzle.words import SameLength, Words, capitals

WordList = Words | Iterable[str] | None

MOST_LETTERS = 64
UNSCORED = 50
MERITS = np.cumprod([1] + [7 / 8] * 127).astype(np.float32)  # by steps below the best score
STEPS_A_DEVIATION = 24


class Shelf(NamedTuple):
    """Where some words of one length lie in a `Lexicon`. The fields are those of a slot."""

    first_word: int
    text: int
    rows: int
    stride: int
    size: int


class Library:
    """Shelves, each under a key: a length, or a slot's own candidates. Immutable."""

    def __init__(self, alphabet: str, stock: Mapping[Hashable, SameLength]) -> None:
        self.alphabet, self.shelves = alphabet, {}
        first_word = text = rows = 0
        for key, (letters, scores) in stock.items():
            self.shelves[key] = Shelf(first_word, text, rows, stride_for(len(scores)), len(scores))
            first_word, text = first_word + len(scores), text + letters.size
            rows += letters.shape[1] * len(alphabet) * stride_for(len(scores))
        self.scores = np.empty(first_word + 1, np.int32)  # the last is for word -1
        self.lexicon = Lexicon(
            np.zeros(text + LANES, np.uint8),
            np.zeros(rows, np.int64),
            np.empty(first_word, np.float32),
            len(alphabet),
        )
        self.scores[-1] = 0
        for key, words in stock.items():
            self._shelve(self.shelves[key], words)

    def _shelve(self, shelf: Shelf, words: SameLength) -> None:
        if shelf.size:
            numbers = slice(shelf.first_word, shelf.first_word + shelf.size)
            self.scores[numbers] = words.scores
            self.lexicon.merits[numbers] = _merits(words.scores)
            self.lexicon.letters[shelf.text : shelf.text + words.letters.size] = words.letters.flat
            length = words.letters.shape[1]
            index_words(words.letters, length, len(self.alphabet), self.index_of(shelf, length))

    def index_of(self, shelf: Shelf, length: int) -> I64:
        return self.lexicon.rows[shelf.rows :][: length * len(self.alphabet) * shelf.stride]

    def matches(self, shelf: Shelf, pattern: str, allowed: int, most: int) -> I64:
        """Among the first words of a shelf, those with a pattern's letters."""
        found = np.empty(min(allowed, most), np.int64)
        codes = bytes([ANY if c == OPEN else self.alphabet.find(c) & 255 for c in pattern])
        index = self.index_of(shelf, len(pattern))
        return found[: find_matches(codes, len(self.alphabet), index, allowed, found)]

    def letters_on(self, shelf: Shelf, length: int) -> U8:
        return self.lexicon.letters[shelf.text :][: shelf.size * length].reshape(-1, length)

    def spell(self, letters: U8) -> list[str]:
        codes = code_points(self.alphabet)
        entries: list[str] = codes[letters].view(f"U{letters.shape[1]}").ravel().tolist()
        return entries

    def scores_on(self, shelf: Shelf) -> I32:
        return self.scores[shelf.first_word : shelf.first_word + shelf.size]


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def stride_for(words: int) -> int:
    return -(-words // (64 * STEP)) * STEP


def _merits(scores: I32) -> F32:
    """Scores count by their spread, whatever the list's scale.

    Whole steps, and no `exp`, keep a seed's fill the same on every CPU.
    """
    if scores[0] == scores[-1]:
        return MERITS[:1]
    below_best = int(scores[0]) - scores.astype(np.float64)
    steps = below_best * (STEPS_A_DEVIATION / below_best.std())
    return MERITS.take(steps.astype(np.intp), mode="clip")


_libraries: weakref.WeakKeyDictionary[Words, Library] = weakref.WeakKeyDictionary()


def library_of(words: Words, lengths: Collection[int]) -> Library:
    """The first grid pays only for its own lengths. One that needs more gets them all."""
    library = _libraries.get(words)
    if library is None or not all(length in library.shelves for length in lengths):
        wanted = lengths if library is None else {*lengths, *words.lengths}
        stock: dict[Hashable, SameLength] = {n: words.of_length(n) for n in wanted}
        library = _libraries[words] = Library(capitals(words.alphabet), stock)
    return library


def library_with(
    own: Mapping[Hashable, tuple[int, Sequence[str]]],
    words: Words | None = None,
    lengths: Iterable[int] = (),
    min_score: int | None = None,
) -> Library:
    """A library for one search, with shelves of its own entries besides the list's words."""
    alphabet = capitals(words.alphabet) if words is not None else ""
    used = {letter for _, entries in own.values() for entry in entries for letter in entry}
    alphabet += "".join(sorted(used - set(alphabet)))
    if len(alphabet) > MOST_LETTERS:
        raise PuzzleError(f"the words have {len(alphabet)} letters; the limit is {MOST_LETTERS}")
    stock: dict[Hashable, SameLength] = {}
    if words is not None:
        stock = {length: words.of_length(length, min_score) for length in lengths}
    codes = {ord(letter): code for code, letter in enumerate(alphabet)}
    for key, (length, entries) in own.items():
        letters = np.frombuffer("".join(entries).translate(codes).encode(), np.uint8)
        stock[key] = SameLength(
            letters.reshape(-1, length), np.full(len(entries), UNSCORED, np.int32)
        )
    return Library(alphabet or "A", stock)


def word_list(words: WordList) -> Words:
    """The user's words, or the bundled list."""
    if isinstance(words, str | bytes):
        raise PuzzleError(f"expected Words, not {excerpt(words)}; Words.read(path) reads a file")
    return Words.english() if words is None else words if isinstance(words, Words) else Words(words)


def score_floor(min_score: int | None) -> int | None:
    return None if min_score is None else whole_number("min_score", min_score, -LARGEST)
