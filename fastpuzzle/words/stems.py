"""Which English words are forms of one another, by a table made from WordNet.

Each line of `english-stems.txt` is a word and its stems, such as `leaves leaf,leave`. A word is
among its own stems unless it is an inflection: `eater eat,eater`. The table leaves out the words
that are their own only stem, and the plurals that only add an s.
"""

import functools
from pathlib import Path

from fastpuzzle.words.spelling import normalize


@functools.lru_cache(maxsize=1 << 16)
def stems(word: str) -> frozenset[str]:
    """The words that this one comes from. Two words are related if they share a stem."""
    return frozenset(listed_stems(normalize(word), _table()))


def is_inflected(word: str) -> bool:
    """True for `eats`, `owing`, `ate` and `bigger`, and false for `eat`, `baker` and `news`."""
    word = normalize(word)
    return word not in listed_stems(word, _table())


def listed_stems(word: str, table: dict[str, str]) -> list[str]:
    if word not in table and len(word) > 3 and word[-1] == "s" and word[-2] not in "isu":
        word = word[:-1]
    return table.get(word, word).split(",")


@functools.cache
def _table() -> dict[str, str]:
    fields = Path(__file__).with_name("english-stems.txt").read_text("ascii").split()
    return dict(zip(fields[::2], fields[1::2]))
