"""The words that fit a pattern such as `_A_E`."""

import weakref

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.crossword.engine.index import ANY, find_matches
from fastpuzzle.crossword.engine.lexicon import WordIndex, WordList, score_floor, word_list
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import Words, capitals, normalize
from fastpuzzle.words.engine.entries import LONGEST
from fastpuzzle.words.lists import at_least
from fastpuzzle.words.spelling import is_letter, spell

BLANKS = "._?-"


class Matcher:
    """The words of one length, indexed and already spelt."""

    def __init__(self, words: Words, length: int) -> None:
        index = WordIndex(capitals(words.alphabet), {length: words.of_length(length)})
        group = index.groups[length]
        self.index, self.scores = index.rows_of(group), index.scores_of(group)
        self.every = spell(index.alphabet, index.letters_of(group))
        self.entries = np.array(self.every, object)
        self.alphabet = len(words.alphabet)
        self.codes = {letter: code for code, letter in enumerate(words.alphabet)}
        self.codes |= dict.fromkeys(BLANKS, ANY)

    def find(self, pattern: str, min_score: int | None) -> I64:
        try:
            codes = bytes(map(self.codes.__getitem__, pattern))
        except KeyError:
            _check_signs(pattern)
            return np.empty(0, np.int64)
        count = (
            len(self.scores) if min_score is None else at_least(self.scores, score_floor(min_score))
        )
        found = np.empty(count, np.int64)
        return found[: find_matches(codes, self.alphabet, self.index, count, found)]

    def spelt(self, found: I64) -> list[str]:
        if len(found) > 1000 and found[-1] == len(found) - 1:  # all blanks: a slice is quicker
            return self.every[: len(found)]
        entries: list[str] = self.entries.take(found).tolist()
        return entries


_matchers: weakref.WeakKeyDictionary[Words, dict[int, Matcher]] = weakref.WeakKeyDictionary()


def match(pattern: str, words: WordList = None, *, min_score: int | None = None) -> list[str]:
    """The words that fit, in capitals and best score first. A blank is `_`, `.`, `?` or `-`."""
    pattern = normalize(pattern)
    matcher = _matcher(word_list(words), len(pattern))
    return matcher.spelt(matcher.find(pattern, min_score))


def scored_matches(pattern: str, words: WordList = None) -> tuple[list[str], list[int]]:
    """The words that `match` gives, and their scores."""
    pattern = normalize(pattern)
    matcher = _matcher(word_list(words), len(pattern))
    found = matcher.find(pattern, None)
    return matcher.spelt(found), matcher.scores.take(found).tolist()


def _matcher(words: Words, length: int) -> Matcher:
    try:
        return _matchers[words][length]
    except KeyError:
        if not 0 < length <= LONGEST:
            raise PuzzleError(f"a pattern, such as _A_E, has 1 to {LONGEST} letters") from None
        return _matchers.setdefault(words, {}).setdefault(length, Matcher(words, length))


def _check_signs(pattern: str) -> None:
    for place, sign in enumerate(pattern, 1):
        if sign not in BLANKS and not is_letter(sign):
            raise PuzzleError(f"{excerpt(sign)} at place {place} is not a letter or a blank (_)")
