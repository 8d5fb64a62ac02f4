"""Words as the kernels want them: in groups of one length, indexed, and kept with their list."""

import codecs
import functools
import weakref
from collections.abc import Iterable, Set

import numpy as np

from fastpuzzle._native.kernel import F32, I32, I64
from fastpuzzle._native.records import aligned_zeros
from fastpuzzle._run.memory import claim
from fastpuzzle.crossword.engine.board import WIDTH, Lexicon, Section
from fastpuzzle.crossword.engine.index import ANY, STEP, find_matches, index_words
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, whole_number
from fastpuzzle.words import SameLength, Words, capitals
from fastpuzzle.words.spelling import encode, small, spell

WordList = Words | Iterable[str] | None
Key = int | str  # the words of a list that have this length, or these words, between spaces

BLANKS = "._?-"
MOST_LETTERS = 64
UNSCORED = np.array([50], np.int32)
PADDING = np.zeros(WIDTH, np.uint8)  # letters are read a whole column at a time
MERITS = np.cumprod([1] + [7 / 8] * 127).astype(np.float32)  # by steps below the best score
STEPS_A_DEVIATION = 24


class Group:
    """Words of one length, best first, and their rows of the index."""

    def __init__(self, words: SameLength, number: int, alphabet: str, rows: I64) -> None:
        (self.letters, self.scores), self.number = words, number
        self._alphabet, self._rows = alphabet, rows
        if len(rows):
            index_words(self.letters, self.letters.shape[1], len(alphabet), rows)

    @functools.cached_property
    def _codes(self) -> dict[int, int]:
        codes = {ord(c): code for code, big in enumerate(self._alphabet) for c in (big, small(big))}
        return codes | dict.fromkeys(map(ord, BLANKS), ANY)

    @functools.cached_property
    def _spelt(self) -> tuple[list[str], np.ndarray]:
        return (every := spell(self._alphabet, self.letters)), np.array(every, object)

    def matches(self, pattern: str, allowed: int, most: int) -> I64:
        """The ranks of up to `most` among the first words that have a pattern's letters."""
        found = np.empty(most, np.int64)
        try:
            codes = codecs.charmap_encode(pattern, "strict", self._codes)[0]
        except UnicodeError:  # no word has that letter
            return found[:0]
        return found[: find_matches(codes, len(self._alphabet), self._rows, allowed, found)]

    def spelt(self, ranks: I64) -> list[str]:
        every, array = self._spelt
        is_prefix = len(ranks) > 1000 and ranks[-1] == len(ranks) - 1  # then a slice is quicker
        return every[: len(ranks)] if is_prefix else array[ranks].tolist()


class WordIndex:
    """A group of words for each key. It never changes, so threads can share it."""

    def __init__(self, keys: Iterable[Key], words: Words | None, min_score: int | None = None):
        keys = dict.fromkeys(["", *keys])
        own = [key for key in keys if isinstance(key, str)]
        alphabet = capitals(words.alphabet) if words is not None and len(own) < len(keys) else ""
        alphabet = alphabet + "".join(sorted(set("".join(own)) - {" ", *alphabet})) or "A"
        if len(alphabet) > MOST_LETTERS:
            have = f"the words have {len(alphabet)} letters"
            raise PuzzleError(f"{have}; the limit is {MOST_LETTERS}")
        stock = [_words_for(key, words, min_score, alphabet) for key in keys]
        self.sections, word, letter, row = Section.array(len(keys)), 0, 0, 0
        spans = []
        for number, (key, (letters, _)) in enumerate(zip(keys, stock)):
            (size, length), is_listed = letters.shape, isinstance(key, int)
            row_size = -(-size // (64 * STEP)) * STEP
            self.sections[number] = word, row_size, letter, row, is_listed
            spans.append(slice(row, row := row + length * len(alphabet) * row_size))
            word, letter = word + size, letter + size * length
        claim(12 * word + 8 * row + letter)
        rows = aligned_zeros(row, np.int64)
        self.groups = {
            key: Group(stock[number], number, alphabet, rows[spans[number]])
            for number, key in enumerate(keys)
        }
        self.alphabet = alphabet
        self.lexicon = Lexicon(
            letters=np.concatenate([*(group.letters for group in stock), PADDING], axis=None),
            rows=rows,
            scores=np.concatenate([*(group.scores for group in stock), [0]]),  # the last for NONE
            merits=np.concatenate([_merits(group.scores) for group in stock]),
            signs=code_points(alphabet),
            alphabet=len(alphabet),
        )


def _words_for(key: Key, words: Words | None, min_score: int | None, alphabet: str) -> SameLength:
    if words is not None and isinstance(key, int):
        return words.of_length(key, min_score)
    own = str(key).split()
    letters = np.frombuffer(encode(alphabet, "".join(own)), np.uint8)
    return SameLength(letters.reshape(len(own), -1 if own else 0), UNSCORED.repeat(len(own)))


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def _merits(scores: I32) -> F32:
    """Scores count by their spread, whatever the list's scale.

    Whole steps, and no `exp`, keep a seed's fill the same on every CPU.
    """
    if not len(scores) or scores[0] == scores[-1]:
        return MERITS[:1].repeat(len(scores))
    below_best = int(scores[0]) - scores.astype(np.float64)
    steps = below_best * (STEPS_A_DEVIATION / below_best.std())
    return MERITS.take(steps.astype(np.intp), mode="clip")


_indexes: weakref.WeakKeyDictionary[Words, WordIndex] = weakref.WeakKeyDictionary()


def index_of(words: Words, lengths: Set[int]) -> WordIndex:
    """The first grid pays only for its own lengths. One that needs more gets them all.

    Groups go by length, so a word keeps its number once all shorter words are indexed.
    """
    index = _indexes.get(words) or _indexes.setdefault(words, WordIndex(sorted(lengths), words))
    if not index.groups.keys() >= lengths:
        every = {*lengths, *words.lengths, *(key for key in index.groups if isinstance(key, int))}
        index = _indexes[words] = WordIndex(sorted(every), words)
    return index


def word_list(words: WordList) -> Words:
    """The user's words, or the bundled list."""
    if isinstance(words, Words):
        return words
    if isinstance(words, str | bytes):
        raise PuzzleError(f"expected Words, not {excerpt(words)}; Words.read(path) reads a file")
    return Words.english() if words is None else Words(words)


def score_floor(min_score: int | None) -> int | None:
    return None if min_score is None else whole_number("min_score", min_score, -LARGEST)
