"""The words that we never choose by default, whatever list they are in."""

import functools
import re
from collections.abc import Sequence

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.words.bundled import bundled_text
from fastpuzzle.words.spelling import normalize, spell

GRAM = 4  # the sieves look at this many letters, as a number with five bits for each
GRAMS = 1 << 5 * GRAM


@functools.lru_cache(maxsize=1 << 16)
def is_unsuitable(word: str) -> bool:
    """Whether an English word, or a phrase without its spaces, would embarrass a teacher."""
    words, roots = _rules()
    word = normalize(word)
    return word in words or any(root in word for root in roots)


def unsuitable_among(words: Sequence[str]) -> set[str]:
    """Those of some words that are unsuitable. Most often none is, which shows at once."""
    (whole, roots), text = _rules(), normalize(" ".join(words))
    if whole.isdisjoint(text.split()) and not any(root in text for root in roots):
        return set()
    return set(filter(is_unsuitable, words))


def unsuitable_rows(alphabet: str, letters: U8) -> np.ndarray:
    """The same for rows of letters. Two sieves leave only a few rows to be spelled and tested."""
    (words, _), length = _rules(), letters.shape[1]
    starts = np.zeros(GRAMS, bool)
    starts[[_gram(word[:GRAM]) for word in words if len(word) == length]] = True
    codes = np.array([_gram(letter) for letter in alphabet], np.int32)
    grams, suspect = np.zeros(len(letters), np.int32), np.zeros(len(letters), bool)
    for count, column in enumerate(letters.T if len(letters) else (), 1):
        grams = (grams << 5 | codes.take(column)) & GRAMS - 1
        suspect |= _root_ends().take(grams)
        if count == min(GRAM, length):
            suspect |= starts.take(grams)
    if suspect.any():
        suspect[suspect] = list(map(is_unsuitable, spell(alphabet, letters[suspect])))
    return suspect


def _gram(letters: str) -> int:
    gram = 0
    for letter in letters:
        gram = gram << 5 | ord(letter) & 31
    return gram


@functools.cache
def _root_ends() -> np.ndarray:
    """Whether a root may end with these letters."""
    ends = np.zeros(GRAMS, bool)
    for root in _rules()[1]:
        ends[_gram(root[-GRAM:]) :: 1 << 5 * min(len(root), GRAM)] = True
    return ends


@functools.cache
def _rules() -> tuple[frozenset[str], list[str]]:
    """The whole words, and the roots that are unsuitable anywhere in a word."""
    words, roots = [], []
    for rule in re.sub("#.*", "", bundled_text("unsuitable.txt")).split():
        if rule.startswith("*"):
            roots.append(rule[1:])
        else:
            word, *endings = rule.split("/")
            words += [word, *(word + ending for ending in endings)]
    return frozenset(words), roots
