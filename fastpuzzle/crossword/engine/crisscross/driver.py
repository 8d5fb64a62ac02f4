"""Sets up the criss-cross search, and runs it to its end."""

from collections.abc import Sequence

import numpy as np

from fastpuzzle._run.resuming import resume
from fastpuzzle.crossword.engine.crisscross.board import (
    LANES,
    MIDDLE,
    SIDE,
    Occurrence,
    Place,
    Progress,
    Search,
    Word,
)
from fastpuzzle.crossword.engine.crisscross.search import anneal
from fastpuzzle.crossword.slots import ACROSS, DOWN, Slot

ROUNDS_A_WORD = 6000
MOST_WORK = 50_000_000  # rounds times words, since a round takes time in proportion to the words
WORK_A_CALL = 100_000


def best_slots(
    words: Sequence[str], side: int, seed: int, timeout: float | None
) -> dict[str, Slot]:
    """The slot of each word that found one. The work is fixed, so a seed gives one layout."""
    search = _search_for(words, side)
    resume(lambda: [0] if anneal(search, seed, WORK_A_CALL // len(words)) else [], timeout)
    slots = {
        word: Slot(start, line, DOWN, len(word))
        if is_down
        else Slot(line, start, ACROSS, len(word))
        for word, (line, start, is_down, is_taken) in zip(words, search.best.tolist())
        if is_taken
    }
    top, left = (min(side) for side in zip(*(slot.start for slot in slots.values())))
    return {w: s._replace(row=s.row - top, column=s.column - left) for w, s in slots.items()}


def _search_for(texts: Sequence[str], side: int) -> Search:
    count, joined = len(texts), "\0".join(["", *texts, "\0" * LANES])
    alphabet, ranks = np.unique(list(map(ord, joined)), return_inverse=True)
    words = Word.array(count)
    words["length"] = list(map(len, texts))
    words["first"] = np.cumsum(words["length"] + 1) - words["length"]
    by_letter = ranks.argsort(kind="stable")[joined.count("\0") :]
    occurrences = Occurrence.array(len(by_letter))
    occurrences["word"] = words["first"].searchsorted(by_letter, "right") - 1
    occurrences["index"] = by_letter - words["first"][occurrences["word"]]
    places = Place.array(count)
    places["line"] = places["start"] = MIDDLE  # even a word that is off the board is looked at
    return Search(
        Progress(side=side, rounds=min(ROUNDS_A_WORD * count, MOST_WORK // count)),
        ranks.astype(np.uint16),
        words,
        occurrences,
        ranks[by_letter].searchsorted(np.arange(len(alphabet) + 1)).astype(np.int32),
        board=np.zeros(2 * SIDE * SIDE, np.uint16),
        owners=np.zeros(2 * SIDE * SIDE, np.int16),
        places=places,
        accepted=Place.array(count),
        best=Place.array(count),
        queue=np.zeros(len(joined), np.int32),
    )
