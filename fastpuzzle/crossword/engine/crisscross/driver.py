"""Sets up the criss-cross search, and runs it to its end."""

from collections.abc import Sequence

import numpy as np

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.resuming import resume
from fastpuzzle.crossword.engine.crisscross.board import LANES, SIDE, Place, Progress, Search, Word
from fastpuzzle.crossword.engine.crisscross.search import anneal

ROUNDS, MOST_ROUNDS = 36, 400_000  # the first is times the cube of the number of words
MOST_WORK = 100_000_000  # rounds times words, since a round takes time in proportion to the words
WORK_A_CALL = 100_000


def best_layout(
    texts: Sequence[str], side: int, seed: int, timeout: float | None
) -> dict[tuple[int, int], str]:
    """The letters by row and column. The work is fixed, so a seed gives one layout."""
    count, joined = len(texts), "\0".join(["", *texts, "\0" * LANES])
    words = Word.array(count)
    words["length"] = list(map(len, texts))
    words["first"] = np.cumsum(words["length"] + 1) - words["length"]
    search = Search(
        Progress(side=side, rounds=min(ROUNDS * count**3, MOST_ROUNDS, MOST_WORK // count)),
        letters=np.unique(list(map(ord, joined)), return_inverse=True)[1].astype(np.uint16),
        words=words,
        board=np.zeros(2 * SIDE * SIDE, np.uint16),
        masks=np.zeros(2 * SIDE * SIDE, np.uint32),
        owners=np.zeros(2 * SIDE * SIDE, np.int16),
        places=Place.array(count),
        accepted=Place.array(count),
        best=Place.array(count),
        queue=np.zeros(len(joined), np.int32),
    )
    resume(lambda: [0] if anneal(search, seed, WORK_A_CALL // count) else [], Deadline(timeout))
    return {
        (along, line) if is_down else (line, along): letter
        for text, (line, start, is_down, is_taken) in zip(texts, search.best.tolist())
        for along, letter in enumerate(text if is_taken else "", start)
    }
