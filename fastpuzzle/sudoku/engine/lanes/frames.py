"""A grid at rest is a *frame*: its cells side by side, in five vectors.

Five vectors hold 80 cells, so the last cell rides in the spare bits of the first two:

            bits 15 to 9             bits 8 to 0
    word 0  bits 6 to 0 of cell 80   cell 0
    word 1  bits 8 to 2 of cell 80   cell 1

A guess changes only lines 0 and 1 of a band, and so never has to reach cell 80. Each lane has a
stack of frames, and its grid is the top one: transposing the sixteen tops in and out takes the
place of all copying, and backtracking is a subtraction.
"""

import numpy as np

from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import U16, Bytes, inlined
from fastpuzzle._native.memory import as_vectors, scratch, vectors, view
from fastpuzzle._native.vector import Vector, convert, load, shuffle, store
from fastpuzzle.sudoku.engine.lanes.propagate import ALL_DIGITS, LANES

FRAME = 5
HALF_GRID = 8 * FRAME
LAST_CELL_SHIFTS = np.array([1 << 9, 1 << 7] + [0] * 14, np.uint16)

# The line and the triad of each cell, numbered through three bands: by rows, then by columns.
_ROW, _COLUMN = np.divmod(np.arange(80, dtype=np.uint16), 9)
LINE_OF = np.concatenate([_ROW, 9 + _COLUMN])
TRIAD_OF = 3 * LINE_OF + np.concatenate([_COLUMN, _ROW]) // 3

# The zips stay within 128-bit halves, as x86's do.
zip_low = shuffle(half + k + side for half in (0, 8) for k in range(4) for side in (0, 16))
zip_high = shuffle(half + k + side for half in (0, 8) for k in range(4, 8) for side in (0, 16))
join = shuffle(range(16))
low_halves = shuffle([*range(8), *range(16, 24)])
high_halves = shuffle([*range(8, 16), *range(24, 32)])


@inlined
def eight_of(tops: U16, half: int) -> np.ndarray:
    """A private copy, which LLVM can keep in registers while frames are written."""
    places = scratch(np.int64, 8)
    for lane in range(8):
        places[lane] = tops[8 * half + lane]
    return places


@inlined
def zip_round(old: np.ndarray, new: np.ndarray) -> None:
    for k in range(4):
        new[2 * k], new[2 * k + 1] = zip_low(old[k], old[k + 4]), zip_high(old[k], old[k + 4])


@inlined
def transpose_halves(square: np.ndarray) -> np.ndarray:
    """Eight vectors as two 8×8 squares side by side, each transposed."""
    other = vectors(np.uint16, LANES, 8)
    zip_round(square, other)
    zip_round(other, square)
    zip_round(square, other)
    return other


@inlined
def gather(frames: np.ndarray, tops: U16, cells: np.ndarray) -> None:
    """Put the top frame of each stack into its lane."""
    square, early = vectors(np.uint16, LANES, 8), vectors(np.uint16, LANES, HALF_GRID)
    for half in range(2):
        places = eight_of(tops, half)
        for part in range(FRAME):
            for lane in range(8):
                square[lane] = frames[places[lane] + part]
            turned = transpose_halves(square)
            for k in range(8):
                if half == 0:
                    early[8 * part + k] = turned[k]
                else:
                    cells[LANES * part + k] = low_halves(early[8 * part + k], turned[k])
                    cells[LANES * part + k + 8] = high_halves(early[8 * part + k], turned[k])
    cells[80] = cells[0] >> 9 | cells[1] >> 9 << 2
    cells[0] &= ALL_DIGITS
    cells[1] &= ALL_DIGITS


@inlined
def scatter(cells: np.ndarray, frames: np.ndarray, tops: U16) -> None:
    """Put each lane back as the top frame of its stack."""
    cells[0] |= cells[80] << 9
    cells[1] |= cells[80] >> 2 << 9
    square, halves = vectors(np.uint16, LANES, 8), as_vectors(view(cells, np.uint16), 8)
    for half in range(2):
        places = eight_of(tops, half)
        for part in range(FRAME):
            block = halves[2 * LANES * part + half :]
            for k in range(8):
                square[k] = join(block[2 * k], block[2 * k + LANES])
            turned = transpose_halves(square)
            for lane in range(8):
                frames[places[lane] + part] = turned[lane]


@inlined
def candidates(digits: Vector) -> Vector:
    return 1 << digits >> 1 | (digits == 0) & ALL_DIGITS


@inlined
def carry_last_cell(frame: np.ndarray, cell: int) -> None:
    frame[0] |= load(view(LAST_CELL_SHIFTS, np.uint16), 0, LANES) * cell & ~ALL_DIGITS


@inlined
def from_digits(digits: Bytes, frame: np.ndarray) -> None:
    for part in range(FRAME):
        frame[part] = candidates(convert(load(digits, LANES * part, LANES), np.uint16))
    carry_last_cell(frame, 1 << digits[80] >> 1 if digits[80] else ALL_DIGITS)


@inlined
def from_masks(masks: U16, frame: np.ndarray) -> None:
    for part in range(FRAME):
        frame[part] = load(masks, LANES * part, LANES)
    carry_last_cell(frame, masks[80])


@inlined
def to_digits(frame: np.ndarray, digits: np.ndarray) -> None:
    """Write out a solved frame."""
    for part in range(FRAME):
        cells = frame[part] & ALL_DIGITS
        store(digits, LANES * part, convert(popcount(cells ^ cells - 1), np.uint8))
    words = view(frame, np.uint16)
    digits[80] = lowest_bit(words[0] >> 9 | words[1] >> 9 << 2) + 1


@inlined
def split(frame: np.ndarray, above: np.ndarray, digit: int, triad: int) -> None:
    """Confine the digit to the triad in the frame `above`, and bar it from there in `frame`."""
    lines = as_vectors(view(LINE_OF, np.uint16), LANES)[FRAME * (triad >= 27) :]
    triads = as_vectors(view(TRIAD_OF, np.uint16), LANES)[FRAME * (triad >= 27) :]
    for part in range(FRAME):
        inside = (triads[part] == triad) & digit
        along = (lines[part] == triad // 3) & digit
        frame[part], above[part] = frame[part] & ~inside, frame[part] & ~(along ^ inside)
