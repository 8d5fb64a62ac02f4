"""The words that we never choose by default, whatever list they are in."""

import functools
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.words.spelling import normalize, spell

GRAM = 4  # the sieve looks at this many letters, as a number with five bits for each
GRAMS = 1 << 5 * GRAM
WORD_START, WORD_END, ROOT_START, ROOT_END = 1, 2, 4, 8
WORD, ROOT = WORD_START | WORD_END, ROOT_START | ROOT_END


@functools.lru_cache(maxsize=1 << 16)
def is_unsuitable(word: str) -> bool:
    """Whether an English word, or a phrase without its spaces, would embarrass a teacher."""
    words, roots = _rules()
    word = normalize(word)
    return word in words or any(root in word for root in roots)


def unsuitable_among(words: Sequence[str]) -> set[str]:
    """Those of some words without spaces that are unsuitable. Most often none is."""
    (whole, roots), text = _rules(), normalize(" ".join(words))
    present = [root for root in roots if root in text]
    if not present and whole.isdisjoint(text.split()):
        return set()
    pairs = zip(words, text.split(" "), strict=True)
    return {word for word, low in pairs if low in whole or any(root in low for root in present)}


def unsuitable_rows(alphabet: str, letters: U8) -> np.ndarray:
    """The same for rows of letters. Only a row with both ends of some rule is spelt and tested."""
    codes, sieve = np.array([_gram(letter) for letter in alphabet], np.int32), _sieve()
    grams, met = np.zeros(len(letters), np.int32), np.zeros(len(letters), np.uint8)
    length = letters.shape[1] if len(letters) else 0
    for count in range(1, length + 1):
        grams = (grams << 5 | codes.take(letters[:, count - 1])) & GRAMS - 1
        ends_of_word = WORD_START * (count == min(GRAM, length)) | WORD_END * (count == length)
        met |= sieve.take(grams) & (ROOT | ends_of_word)
    suspect = (met & ROOT == ROOT) | (met & WORD == WORD)
    if suspect.any():
        suspect[suspect] = list(map(is_unsuitable, spell(alphabet, letters[suspect])))
    return suspect


def _gram(letters: str) -> int:
    gram = 0
    for letter in letters:
        gram = gram << 5 | ord(letter) & 31
    return gram


@functools.cache
def _sieve() -> U8:
    """For each run of letters, the ends of the rules that it may be."""
    (words, roots), sieve = _rules(), np.zeros(GRAMS, np.uint8)
    sieve[list(map(_gram, {word[:GRAM] for word in words}))] |= WORD_START
    sieve[list(map(_gram, {word[-GRAM:] for word in words}))] |= WORD_END
    for root in roots:
        step = 1 << 5 * min(len(root), GRAM)  # any letter may come before a shorter one
        sieve[_gram(root[:GRAM]) :: step] |= ROOT_START
        sieve[_gram(root[-GRAM:]) :: step] |= ROOT_END
    return sieve


@functools.cache
def _rules() -> tuple[frozenset[str], list[str]]:
    """The whole words, and the roots that are unsuitable anywhere in a word."""
    words, roots = [], []
    for rule in re.sub(
        "#.*", "", Path(__file__).with_name("unsuitable.txt").read_text("ascii")
    ).split():
        if rule.startswith("*"):
            roots.append(rule[1:])
        else:
            word, *endings = rule.split("/")
            words += [word, *(word + ending for ending in endings)]
    return frozenset(words), roots
