"""Finding a word among rows of letters, in less memory than a dict takes."""

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.words.spelling import FOREIGN, encode


def strings(letters: U8) -> np.ndarray:
    """Each row as one value, which compares and sorts as the word does."""
    return np.ascontiguousarray(letters + 1).view(f"S{letters.shape[1]}").ravel()


class Finder:
    """Words of one length, sorted for bisection."""

    def __init__(self, alphabet: str, letters: U8) -> None:
        words = strings(letters)
        self._alphabet, self._rows = alphabet, words.argsort(kind="stable")
        self._words = words[self._rows]

    def row(self, word: str) -> int | None:
        letters = encode(self._alphabet, word)
        if FOREIGN in letters:
            return None
        wanted = bytes(letter + 1 for letter in letters)
        place = self._words.searchsorted(wanted)
        found = place < len(self._words) and self._words[place] == wanted
        return int(self._rows[place]) if found else None
