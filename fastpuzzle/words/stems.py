"""Which English words are forms of one another, by a table made from WordNet.

`english-stems.txt` has a word and its stems on each line, such as `leaves leaf,leave`. A word is
among its own stems unless it is an inflection: `eater eat,eater`. The table leaves out the words
that are their own only stem, and the plurals that only add an s.
"""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path

from fastpuzzle.words.spelling import normalize


def stems_of(words: Iterable[str]) -> list[list[str]]:
    """The words that each normalized word comes from. Two are related if they share a stem."""
    look_up = _table().get
    return [listed_stems(word, look_up) for word in words]


def stems(word: str) -> frozenset[str]:
    return frozenset(*stems_of([normalize(word)]))


def is_inflected(word: str) -> bool:
    """True for `eats`, `owing`, `ate` and `bigger`, and false for `eat`, `baker` and `news`."""
    word = normalize(word)
    return word not in listed_stems(word, _table().get)


def listed_stems(word: str, look_up: Callable[[str], str | None]) -> list[str]:
    listed = look_up(word)
    if not listed and len(word) > 3 and word[-1] == "s" and word[-2] not in "isu":
        listed = look_up(word[:-1]) or word[:-1]
    return (listed or word).split(",")


@functools.cache
def _table() -> dict[str, str]:
    fields = Path(__file__).with_name("english-stems.txt").read_text("ascii").split()
    return dict(zip(fields[::2], fields[1::2]))
