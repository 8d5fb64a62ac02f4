"""Letters rule out words, and the words that are left rule out letters, until nothing changes."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossword.engine.bitsets import sift_bitset
from fastpuzzle.crossword.engine.board import OPEN, WIDTH, Board
from fastpuzzle.crossword.engine.changes import narrow
from fastpuzzle.crossword.engine.lists import letters_seen, sift_list
from fastpuzzle.crossword.engine.repeats import drop_taken, place


@inlined
def revise(board: Board, index: int) -> bool:
    """Apply a slot's masks to its words, and its words to its masks. False if no word is left."""
    slot = board.slots[index]
    candidates = slot.candidates
    if candidates.stride:
        sift_list(board, slot)
    else:
        sift_bitset(board, slot)
    candidates.changed = 0
    if not candidates.stride:
        return True
    if len(board.copies) and slot.kind == OPEN:
        drop_taken(board, slot)
    size, column, left = candidates.size, candidates.start, scratch(np.int64, WIDTH)
    if not size:
        return False
    for first in range(slot.first_square, slot.first_square + slot.length, WIDTH):
        before = vector.load(board.masks, first, WIDTH)
        after = before & letters_seen(board.stack[column:], size, board.words.alphabet)
        vector.store(left, 0, after)
        for position in bits(vector.where(before ^ after)):
            narrow(board, first + position, left[position], candidates.reason)
        column += candidates.stride
    board.control.work += size // 2 + 32
    return size > 1 or slot.kind != OPEN or place(board, index)
