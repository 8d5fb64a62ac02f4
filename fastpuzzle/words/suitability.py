"""The words that we never choose by default, whatever list they are in."""

import functools
import re
from pathlib import Path

import numpy as np

from fastpuzzle.words.engine.meanings import Table, flag_unsuitable, table_of
from fastpuzzle.words.spelling import normalize


def is_unsuitable(word: str) -> bool:
    """Whether an English word, or a phrase without its spaces, would embarrass a teacher."""
    word = normalize(word)
    return bool(unsuitable_rows(word, np.arange(len(word))[None])[0])


def unsuitable_rows(alphabet: str, letters: np.ndarray) -> np.ndarray:
    """The same for rows of indices into an alphabet."""
    rows = np.frombuffer(alphabet.encode("ascii", "replace"), np.uint8).take(letters)
    flags = np.empty(len(letters), np.uint8)
    flag_unsuitable(unsuitable_table(), rows, letters.shape[1], flags)
    return flags.view(bool)


@functools.cache
def unsuitable_table() -> Table:
    text = Path(__file__).with_name("unsuitable.txt").read_text("ascii")
    rules = (rule.split("/") for rule in re.sub("#.*", "", text).split())
    lines = [f"{word}{ending}\n" for word, *endings in rules for ending in ("", *endings)]
    return table_of("".join(lines).encode(), 1 << 14)
