"""Sets up the criss-cross search, and runs it to its end."""

from collections.abc import Sequence

import numpy as np

from fastpuzzle._run.resuming import resume
from fastpuzzle.crossword.engine.crisscross.board import (
    NOBODY,
    SIDE,
    Occurrence,
    Place,
    Progress,
    Search,
    Square,
)
from fastpuzzle.crossword.engine.crisscross.search import anneal

ROUNDS_A_WORD = 3000
MOST_WORK = 25_000_000  # rounds times words, since a round takes time in proportion to the words
WORK_A_CALL = 100_000


def best_places(words: Sequence[str], side: int, seed: int, timeout: float | None) -> np.ndarray:
    """A `Place` for each word. The work is fixed, so a seed gives one layout on every machine."""
    count, lengths = len(words), list(map(len, words))
    alphabet, ranks = np.unique(list(map(ord, "".join(words))), return_inverse=True)
    letters, starts = (ranks + 1).astype(np.uint16), np.cumsum([0, *lengths], dtype=np.int32)
    occurrences = Occurrence.array(len(letters))
    occurrences["word"] = np.repeat(np.arange(count), lengths)
    occurrences["index"] = np.arange(len(letters)) - starts[occurrences["word"]]
    order = letters.argsort(kind="stable")
    occurrences[:] = occurrences[order]
    board = Square.array(SIDE**2)
    board["owners"] = NOBODY
    search = Search(
        Progress(side=side, rounds=min(ROUNDS_A_WORD * count, MOST_WORK // count)),
        letters,
        starts,
        occurrences,
        letters[order].searchsorted(np.arange(len(alphabet) + 2)).astype(np.int32),
        board,
        places=Place.array(count),
        accepted=Place.array(count),
        best=Place.array(count),
        queue=np.zeros(len(letters), np.int32),
        pieces=np.zeros(count, np.int32),
    )
    resume(lambda: [0] if anneal(search, seed, WORK_A_CALL // count) else [], timeout)
    return search.best
