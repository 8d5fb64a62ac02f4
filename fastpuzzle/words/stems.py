"""Which English words are forms of one another, by a table made from WordNet.

`english-stems.txt` has a word and its stems on each line, such as `leaves leaf,leave`. A word is
among its own stems unless it is an inflection: `eater eat,eater`. The table leaves out the words
that are their own only stem, and the plurals that only add an s.
"""

import bisect
import functools
from collections.abc import Callable
from pathlib import Path

from fastpuzzle.words.spelling import normalize


@functools.lru_cache(maxsize=1 << 16)
def stems(word: str) -> frozenset[str]:
    """The words that this one comes from. Two words are related if they share a stem."""
    return frozenset(listed_stems(normalize(word), _look_up))


def is_inflected(word: str) -> bool:
    """True for `eats`, `owing`, `ate` and `bigger`, and false for `eat`, `baker` and `news`."""
    word = normalize(word)
    return word not in listed_stems(word, _look_up)


def listed_stems(word: str, look_up: Callable[[str], str | None]) -> list[str]:
    listed = look_up(word)
    if not listed and len(word) > 3 and word[-1] == "s" and word[-2] not in "isu":
        listed = look_up(word[:-1]) or word[:-1]
    return (listed or word).split(",")


def _look_up(word: str) -> str | None:
    """By bisection, since a dict would take longer to build than a crossword takes to fill."""
    lines = _lines()
    found, _, listed = lines[bisect.bisect(lines, word, hi=len(lines) - 1)].partition(" ")
    return listed if found == word else None


@functools.cache
def _lines() -> list[str]:
    return Path(__file__).with_name("english-stems.txt").read_text("ascii").split("\n")
