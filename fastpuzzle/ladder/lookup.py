"""Between words and nodes, one at a time: a full dict would take 150 bytes for every word."""

from collections.abc import Sequence

import numpy as np

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.ladder.buckets import strings
from fastpuzzle.words.spelling import FOREIGN, encode, spell


class Spellings(dict[int, str]):
    """Each node's word, spelled when it is first asked for."""

    def __init__(self, alphabet: str, groups: Sequence[U8], rows: I32) -> None:
        self._alphabet, self._groups, self._rows = alphabet, groups, rows

    def __missing__(self, node: int) -> str:
        row = int(self._rows[node])
        for letters in self._groups:
            if row < len(letters):
                break
            row -= len(letters)
        return self.setdefault(node, spell(self._alphabet, letters[row : row + 1])[0])


class Nodes(dict[str, int]):
    """Each word's node, found by bisection when it is first asked for."""

    def __init__(self, alphabet: str, groups: Sequence[U8], nodes: I32) -> None:
        self._alphabet, self._by_length = alphabet, {}
        for letters in groups:
            words = strings(letters)
            order = words.argsort(kind="stable")
            self._by_length[letters.shape[1]] = words[order], nodes[order]
            nodes = nodes[len(letters) :]

    def __missing__(self, word: str) -> int:
        if not isinstance(word, str):
            raise KeyError(word)
        words, nodes = self._by_length[len(word)]
        letters = encode(self._alphabet, word)
        [wanted] = strings(np.frombuffer(letters, np.uint8)[None])
        place = words.searchsorted(wanted)
        if FOREIGN in letters or place == len(words) or words[place] != wanted:
            raise KeyError(word)
        return self.setdefault(word, int(nodes[place]))

    def __contains__(self, word: object) -> bool:
        try:
            return isinstance(word, str) and self[word] >= 0
        except KeyError:
            return False
