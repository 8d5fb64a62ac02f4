"""Slots with few candidates. A list holds the words themselves, so that vectors can sift them.

    start                  start + stride           start + 2 * stride
    | letters 0 to 7       | letters 8 to 15        | number in the lexicon |
    | of each word, as the bytes of an int64        | of each word          |

Each column has room for one vector more, since whole vectors are read and written.
"""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, inlined
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.vector import Vector
from fastpuzzle.crossword.engine.board import WIDTH, Board, Slot

MOST_STEPS = 128  # so a list has at most 1,024 words
LOW_HALF, HIGH_HALF = vector.shuffle(range(WIDTH)), vector.shuffle(range(WIDTH, 2 * WIDTH))


@inlined
def columns_of(board: Board, slot: Slot) -> int:
    return (slot.length + WIDTH - 1 >> 3) + board.control.numbered


@inlined
def having(column: I64, first: int, shift: int, mask: int) -> Vector:
    """For eight words, a lane that is odd if the letter at this bit is in the mask."""
    return mask >> (vector.load(column, first, WIDTH) >> shift & 63)


@inlined
def keep_fitting(board: Board, slot: Slot, one: int, other: int) -> None:
    """Apply the masks at two positions, which may be the same."""
    control, candidates = board.control, slot.candidates
    words, stride, size = board.stack[candidates.start :], candidates.stride, candidates.size
    shared = candidates.start < control.own_from
    start = control.stack_top if shared else candidates.start
    new_stride = size + WIDTH if shared else stride
    kept, columns, count = board.stack[start:], columns_of(board, slot), 0
    masks, verdicts = board.masks[slot.first_square :], scratch(np.uint8, MOST_STEPS)
    ones, others = words[(one >> 3) * stride :], words[(other >> 3) * stride :]
    one_mask, other_mask, lanes = masks[one], masks[other], 0
    for step in range(size + WIDTH - 1 >> 3):
        fit = having(ones, WIDTH * step, 8 * (one & 7), one_mask)
        fit &= having(others, WIDTH * step, 8 * (other & 7), other_mask)
        verdicts[step] = lanes = vector.where(fit & 1)
        vector.store_lanes(kept, count, vector.load(words, WIDTH * step, WIDTH), lanes)
        count += popcount(lanes)
    count -= popcount(lanes >> (size - 1 & 7) + 1)  # what lay beyond the end
    for column in range(1, columns):
        at = column * new_stride
        for step in range(size + WIDTH - 1 >> 3):
            items = vector.load(words, column * stride + WIDTH * step, WIDTH)
            vector.store_lanes(kept, at, items, verdicts[step])
            at += popcount(verdicts[step])
    control.stack_top += columns * new_stride if shared else 0
    candidates.start, candidates.stride, candidates.size = start, new_stride, count
    control.work += size + 32


@inlined
def sift_list(board: Board, slot: Slot) -> None:
    """Drop the words that the changed masks rule out."""
    last = slot.length - 1
    for first in range(0, last + 1, 64):
        changed = slot.candidates.changed
        while changed:
            low, high = lowest_bit(changed), highest_bit(changed)
            keep_fitting(board, slot, min(first + low, last), min(first + high, last))
            changed &= ~(1 << low | 1 << high)


@inlined
def letters_seen(column: I64, size: int, alphabet: int) -> Vector:
    """The letters that the words of a column have at each of its eight positions."""
    letters = view(column, np.uint8)
    if alphabet > 32:
        wide = vector.splat(np.int64, WIDTH, 0)
        for word in range(size):
            wide |= 1 << vector.convert(vector.load(letters, WIDTH * word, WIDTH), np.int64)
        return wide
    vector.store(column, size, vector.splat(np.int64, WIDTH, column[0]))  # a harmless tail
    seen = vector.splat(np.uint32, 16, 0)
    for first in range(0, WIDTH * size, 64):
        for pair in range(first, first + 64, 16):
            seen |= 1 << vector.convert(vector.load(letters, pair, 16), np.uint32)
    return vector.convert(LOW_HALF(seen, seen) | HIGH_HALF(seen, seen), np.int64)
