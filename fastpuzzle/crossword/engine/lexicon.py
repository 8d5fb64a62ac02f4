"""Words as the kernels want them: in groups of one length, indexed, and kept with their list."""

import weakref
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import F32, I32, I64, U8
from fastpuzzle._native.records import aligned_zeros
from fastpuzzle._run.memory import claim
from fastpuzzle.crossword.engine.board import WIDTH, Lexicon
from fastpuzzle.crossword.engine.index import ANY, STEP, find_matches, index_words
from fastpuzzle.crossword.slots import OPEN
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, whole_number
from fastpuzzle.words import SameLength, Words, capitals

WordList = Words | Iterable[str] | None

MOST_LETTERS = 64
FEW_WORDS = 64  # too few to tell which letters are common
UNSCORED = 50
MERITS = np.cumprod([1] + [7 / 8] * 127).astype(np.float32)  # by steps below the best score
STEPS_A_DEVIATION = 24


class Group(NamedTuple):
    """Where some words of one length lie in a `Lexicon`. A slot has the same fields, but `size`."""

    length: int
    first_word: int = 0
    first_letter: int = 0
    first_row: int = 0
    row_size: int = 0
    common: int = 0
    size: int = 0


class WordIndex:
    """Groups of words, each under a key: a length, or a slot's own candidates. Immutable."""

    def __init__(self, alphabet: str, stock: Mapping[Hashable, SameLength]) -> None:
        self.alphabet, self.signs, self.groups = alphabet, code_points(alphabet), {}
        words = letters = rows = 0
        for key, group in stock.items():
            size, length = group.letters.shape
            row_size = -(-size // (64 * STEP)) * STEP
            common = _common_letters(group.letters)
            self.groups[key] = Group(length, words, letters, rows, row_size, common, size)
            words, letters = words + size, letters + size * length
            rows += length * len(alphabet) * row_size
        claim(8 * (words + rows) + letters)
        self.scores = np.empty(words + 1, np.int32)
        self.scores[-1] = 0  # for a slot that has no word
        self.lexicon = Lexicon(
            np.zeros(letters + WIDTH, np.uint8),
            aligned_zeros(rows, np.int64),
            np.empty(words, np.float32),
            len(alphabet),
        )
        for key, group in stock.items():
            self._enter(self.groups[key], group)

    def _enter(self, group: Group, words: SameLength) -> None:
        if group.size:
            self.scores_of(group)[:], self.letters_of(group)[:] = words.scores, words.letters
            self.lexicon.merits[group.first_word :][: group.size] = _merits(words.scores)
            index_words(words.letters, group.length, len(self.alphabet), self.rows_of(group))

    def rows_of(self, group: Group) -> I64:
        size = group.length * len(self.alphabet) * group.row_size
        return self.lexicon.rows[group.first_row : group.first_row + size]

    def letters_of(self, group: Group) -> U8:
        letters = self.lexicon.letters[group.first_letter :][: group.size * group.length]
        return letters.reshape(-1, group.length)

    def scores_of(self, group: Group) -> I32:
        return self.scores[group.first_word : group.first_word + group.size]

    def matches(self, group: Group, pattern: str, allowed: int, most: int = LARGEST) -> I64:
        """Among the first words of a group, those with a pattern's letters."""
        found = np.empty(min(allowed, most), np.int64)
        codes = bytes([ANY if c == OPEN else self.alphabet.find(c) & 255 for c in pattern])
        return found[: find_matches(codes, len(self.alphabet), self.rows_of(group), allowed, found)]


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _common_letters(letters: U8) -> int:
    """A mask of the third of the letters that a sample of the words have most often."""
    if len(letters) < FEW_WORDS:
        return 0
    counts = np.bincount(letters[:: len(letters) // 256 + 1].ravel())
    commonest = (-counts).argsort(kind="stable")[: (len(counts) + 2) // 3]
    return int((1 << commonest).sum())


def _merits(scores: I32) -> F32:
    """Scores count by their spread, whatever the list's scale.

    Whole steps, and no `exp`, keep a seed's fill the same on every CPU.
    """
    if scores[0] == scores[-1]:
        return MERITS[:1]
    below_best = int(scores[0]) - scores.astype(np.float64)
    steps = below_best * (STEPS_A_DEVIATION / below_best.std())
    return MERITS.take(steps.astype(np.intp), mode="clip")


_indexes: weakref.WeakKeyDictionary[Words, WordIndex] = weakref.WeakKeyDictionary()


def index_of(words: Words, lengths: Collection[int]) -> WordIndex:
    """The first grid pays only for its own lengths. One that needs more gets them all."""
    index = _indexes.get(words)
    if index is None or not all(length in index.groups for length in lengths):
        wanted = lengths if index is None else {*lengths, *words.lengths}
        stock: dict[Hashable, SameLength] = {n: words.of_length(n) for n in wanted}
        index = _indexes[words] = WordIndex(capitals(words.alphabet), stock)
    return index


def index_with(
    own: Mapping[Hashable, tuple[int, Sequence[str]]],
    words: Words | None = None,
    lengths: Iterable[int] = (),
    min_score: int | None = None,
) -> WordIndex:
    """An index for one search, with groups of its own entries besides the list's words."""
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
        scores = np.full(len(entries), UNSCORED, np.int32)
        stock[key] = SameLength(letters.reshape(-1, length), scores)
    return WordIndex(alphabet or "A", stock)


def word_list(words: WordList) -> Words:
    """The user's words, or the bundled list."""
    if isinstance(words, str | bytes):
        raise PuzzleError(f"expected Words, not {excerpt(words)}; Words.read(path) reads a file")
    return Words.english() if words is None else words if isinstance(words, Words) else Words(words)


def score_floor(min_score: int | None) -> int | None:
    return None if min_score is None else whole_number("min_score", min_score, -LARGEST)
