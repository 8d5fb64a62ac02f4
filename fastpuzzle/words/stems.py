"""Which English words are forms of one another, by a table made from WordNet.

`english-stems.txt` has a word and its stems on each line, such as `leaves leaf,leave`. A word is
among its own stems unless it is an inflection: `eater eat,eater`. The table leaves out the words
that are their own only stem, and the plurals that only add an s.
"""

import functools
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from fastpuzzle.words.engine.meanings import Table, list_stems, table_of
from fastpuzzle.words.spelling import normalize

LONGEST_LINE = 100


def stems_of(words: Iterable[str]) -> list[list[str]]:
    """The words that each normalized word comes from. Two are related if they share a stem."""
    text = "\n".join([*words, ""]).encode(errors="replace")
    out = np.empty(len(text) + LONGEST_LINE * text.count(b"\n"), np.uint8)
    lines = out[: list_stems(stem_table(), text, out)].tobytes().decode().split("\n")
    return [line.split(",") for line in lines[:-1]]


def stems(word: str) -> frozenset[str]:
    return frozenset(stems_of([normalize(word)])[0])


def is_inflected(word: str) -> bool:
    """True for `eats`, `owing`, `ate` and `bigger`, and false for `eat`, `baker` and `news`."""
    return normalize(word) not in stems(word)


@functools.cache
def stem_table() -> Table:
    text = Path(__file__).with_name("english-stems.txt").read_bytes()
    return table_of(text.replace(b"\r", b""), 1 << 16)
