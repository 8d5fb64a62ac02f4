"""Between words and nodes, one at a time: a full dict would take 150 bytes for every word."""

from collections.abc import Sequence

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.words.finding import Finder
from fastpuzzle.words.spelling import spell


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
        self._by_length = {}
        for letters in groups:
            self._by_length[letters.shape[1]] = Finder(alphabet, letters), nodes
            nodes = nodes[len(letters) :]

    def __missing__(self, word: str) -> int:
        finder, nodes = self._by_length[len(word)]
        row = finder.row(word) if isinstance(word, str) else None
        if row is None:
            raise KeyError(word)
        return self.setdefault(word, int(nodes[row]))

    def __contains__(self, word: object) -> bool:
        try:
            return isinstance(word, str) and self[word] >= 0
        except KeyError:
            return False
