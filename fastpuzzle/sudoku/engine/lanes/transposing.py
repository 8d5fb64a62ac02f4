"""Move the top frames of the stacks into the lanes and back, sixteen words at a time.

This takes the place of all copying, so that backtracking is a subtraction.
"""

import numpy as np

from fastpuzzle._native.kernel import U16, U32, inlined
from fastpuzzle._native.memory import scratch, vectors, view
from fastpuzzle._native.vector import load, shuffle, store
from fastpuzzle.sudoku.engine.lanes.bands import ALL_DIGITS
from fastpuzzle.sudoku.engine.lanes.frames import PART, WORDS
from fastpuzzle.sudoku.engine.lanes.propagate import LANES

DOUBLINGS = 81  # where they follow the cells
GATHERED = DOUBLINGS + 1
HALF_FRAME = WORDS // 2

# The zips stay within 128-bit halves, as x86's do.
zip_low = shuffle(half + k + side for half in (0, 8) for k in range(4) for side in (0, 16))
zip_high = shuffle(half + k + side for half in (0, 8) for k in range(4, 8) for side in (0, 16))
join = shuffle(range(16))
low_halves = shuffle([*range(8), *range(16, 24)])
high_halves = shuffle([*range(8, 16), *range(24, 32)])


@inlined
def eight_of(tops: U32) -> np.ndarray:
    """A private copy, which LLVM can keep in registers while frames are written."""
    places = scratch(np.int64, 8)
    for lane in range(8):
        places[lane] = tops[lane]
    return places


@inlined
def zip_round(old: np.ndarray, new: np.ndarray) -> None:
    for k in range(4):
        new[2 * k], new[2 * k + 1] = zip_low(old[k], old[k + 4]), zip_high(old[k], old[k + 4])


@inlined
def transpose_halves(square: np.ndarray) -> np.ndarray:
    """Eight vectors as two 8×8 squares side by side, each transposed."""
    other = vectors(np.uint16, PART, 8)
    zip_round(square, other)
    zip_round(other, square)
    zip_round(square, other)
    return other


@inlined
def eight_parts(frames: U16, places: np.ndarray) -> np.ndarray:
    square = vectors(np.uint16, PART, 8)
    for lane in range(8):
        square[lane] = load(frames, places[lane], PART)
    return transpose_halves(square)


@inlined
def gather(frames: U16, tops: U32, cells: np.ndarray) -> None:
    """Put the top frame of each stack into its lane."""
    words, early = view(cells, np.uint16), vectors(np.uint16, PART, HALF_FRAME)
    for group in range(0, LANES, 16):
        places = eight_of(tops[group:])
        for first in range(0, WORDS, PART):
            turned = eight_parts(frames[first:], places)
            for k in range(8):
                early[first // 2 + k] = turned[k]
        places = eight_of(tops[group + 8 :])
        for first in range(0, WORDS, PART):
            turned, block = eight_parts(frames[first:], places), words[LANES * first + group :]
            for k in range(8):
                store(block, LANES * k, low_halves(early[first // 2 + k], turned[k]))
                store(block, LANES * (k + 8), high_halves(early[first // 2 + k], turned[k]))
    cells[80], cells[DOUBLINGS] = cells[0] >> 9 | cells[1] >> 9 << 2, cells[2] >> 9
    for k in range(3):
        cells[k] &= ALL_DIGITS


@inlined
def scatter(cells: np.ndarray, frames: U16, tops: U32) -> None:
    """Put each lane back as the top frame of its stack."""
    cells[0] |= cells[80] << 9
    cells[1] |= cells[80] >> 2 << 9
    cells[2] |= cells[DOUBLINGS] << 9
    words, square = view(cells, np.uint16), vectors(np.uint16, PART, 8)
    for group in range(0, LANES, 8):
        places = eight_of(tops[group:])
        for first in range(0, WORDS, PART):
            block = words[LANES * first + group :]
            for k in range(8):
                square[k] = join(load(block, LANES * k, 8), load(block, LANES * (k + 8), 8))
            turned = transpose_halves(square)
            for lane in range(8):
                store(frames, places[lane] + first, turned[lane])
