"""A grid at rest is a *frame*: its cells side by side, in 80 words.

The last cell rides in spare bits, and so do the *doublings*: each solution of the frame stands for
two to the power of that many (see `twins`).

            bits 15 to 9             bits 8 to 0
    word 0  bits 6 to 0 of cell 80   cell 0
    word 1  bits 8 to 2 of cell 80   cell 1
    word 2  doublings                cell 2

A guess changes only lines 0 and 1 of a band, and so never has to reach cell 80. Each lane has a
stack of frames, and its grid is the top one.
"""

import numpy as np

from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import U8, U16, Bytes, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.vector import convert, load, store
from fastpuzzle.sudoku.engine.lanes.bands import ALL_DIGITS

WORDS = 80
PART = 16  # words that are worked on at a time
LAST_CELL_SHIFTS = np.array([1 << 9, 1 << 7] + [0] * (PART - 2), np.uint16)


def _splits() -> U16:
    """For each triad of the six bands: the cells inside it, and the others of its line."""
    row, column = np.divmod(np.arange(WORDS), 9)
    triad_of = np.repeat([3 * row + column // 3, 27 + 3 * column + row // 3], 27, axis=0)
    triad = np.arange(54)[:, None]
    inside, in_line = triad_of == triad, triad_of // 3 == triad // 3
    return np.hstack([inside, in_line & ~inside]) * np.uint16(ALL_DIGITS)


SPLITS = _splits()


@inlined
def carry_last_cell(frame: U16, cell: int) -> None:
    spare = load(view(LAST_CELL_SHIFTS, np.uint16), 0, PART) * cell & ~ALL_DIGITS
    store(frame, 0, load(frame, 0, PART) | spare)


@inlined
def last_cell(frame: U16) -> int:
    return frame[0] >> 9 | frame[1] >> 9 << 2


@inlined
def from_digits(digits: Bytes, frame: U16) -> None:
    for first in range(0, WORDS, PART):
        given = convert(load(digits, first, PART), np.uint16)
        store(frame, first, 1 << given >> 1 | (given == 0) & ALL_DIGITS)
    carry_last_cell(frame, 1 << digits[80] >> 1 if digits[80] else ALL_DIGITS)


@inlined
def copy(old: U16, new: U16) -> None:
    for first in range(0, WORDS, PART):
        store(new, first, load(old, first, PART))


@inlined
def from_masks(masks: U16, frame: U16) -> None:
    copy(masks, frame)
    carry_last_cell(frame, masks[80])


@inlined
def to_digits(frame: U16, digits: U8) -> None:
    """Write out a solved frame."""
    for first in range(0, WORDS, PART):
        cells = load(frame, first, PART) & ALL_DIGITS
        store(digits, first, convert(popcount(cells ^ cells - 1), np.uint8))
    digits[80] = lowest_bit(last_cell(frame)) + 1


@inlined
def split(frame: U16, above: U16, digit: int, triad: int) -> None:
    """Confine the digit to the triad in the frame `above`, and bar it from there in `frame`."""
    masks = view(SPLITS, np.uint16)[2 * WORDS * triad :]
    for first in range(0, WORDS, PART):
        cells = load(frame, first, PART)
        store(frame, first, cells & ~(load(masks, first, PART) & digit))
        store(above, first, cells & ~(load(masks, WORDS + first, PART) & digit))


@inlined
def weight(frame: U16) -> int:
    """How many solutions each of the frame's own stands for."""
    return 1 << (frame[2] >> 9)


def masks_of(frames: U16, places: list[int]) -> U16:
    """In Python, the reverse of `from_masks`. The third mask keeps the doublings."""
    masks = frames[np.array(places, np.intp)[:, None] + np.arange(81) % WORDS]
    masks[:, 80] = masks[:, 0] >> 9 | masks[:, 1] >> 9 << 2
    masks[:, :2] &= ALL_DIGITS
    return masks
