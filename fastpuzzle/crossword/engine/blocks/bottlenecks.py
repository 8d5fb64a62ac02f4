"""Whether the white cells are cut in two, or would be by one more block.

Blocks that touch, if only at a corner, make a barrier, and the frame is one too. A cut is a
barrier that closes on itself, so a bottleneck is a cell between two parts of one barrier.
Here rows and columns count from the frame, and barriers are kept by union-find.
"""

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I32, I64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossword.engine.blocks.canvas import LINES, MARGIN, Taste, in_long_runs

CELLS = LINES * LINES
# The steps to the eight cells around one, clockwise from the one above.
RING_ROWS = np.array([-1, -1, 0, 1, 1, 1, 0, -1])
RING_COLUMNS = np.array([0, 1, 1, 1, 0, -1, -1, -1])


@helper
def bottlenecks(taste: Taste, rows: I64) -> int:
    """Their number, and that of the cuts. In a lattice, only unchecked cells are looked at."""
    parents, framed = scratch(np.int32, CELLS), rows[MARGIN - 1 :]
    count = join_barriers(framed, taste.size, parents) - 1
    for row in range(1, taste.size + 1):
        across, down = in_long_runs(rows, row + MARGIN - 1)
        for column in bits(across ^ down if taste.lattice else across):
            count += is_bottleneck(framed, parents, row, column)
    return count


@inlined
def root(parents: I32, cell: int) -> int:
    while parents[cell] != cell:
        cell = parents[cell]
    return cell


@inlined
def join_barriers(white: I64, size: int, parents: I32) -> int:
    """Returns how often a barrier closes, which is the number of white pieces."""
    inside, pieces = (1 << size + 2) - 1, 0
    parents[:LINES] = 0
    for row in range(1, size + 2):
        above, black = ~white[row - 1] & inside, ~white[row] & inside
        for column in bits(black):
            cell = own = LINES * row + column
            west, north_west = black << 1 >> column & 1, above << 1 >> column & 1
            north, north_east = above >> column & 1, above >> column + 1 & 1
            if north or west or north_west:
                own = root(parents, cell - (LINES if north else 1 if west else LINES + 1))
            parents[cell] = own
            if north_east and not north:
                other = root(parents, cell - LINES + 1)
                pieces += other == own
                parents[max(other, own)] = min(other, own)
    return pieces


@inlined
def is_bottleneck(white: I64, parents: I32, row: int, column: int) -> bool:
    """Go round the cell. Its white sides part the blocks around it into stretches."""
    blocks = 0
    for near in range(row - 1, row + 2):
        blocks += popcount(~white[near] >> column - 1 & 7)
    if blocks < 2:
        return False
    barriers, last = scratch(np.int32, 5), 0  # by stretch
    barriers[:] = -1
    for turn in range(8):
        near, beside = row + RING_ROWS[turn], column + RING_COLUMNS[turn]
        if not white[near] >> beside & 1:
            barriers[last] = root(parents, LINES * near + beside)
        elif turn % 2 == 0:
            last += 1
    for one in range(1, last + 1):
        for other in range(1 if one == last else 0, one):  # the last goes on into the first
            if barriers[one] >= 0 and barriers[one] == barriers[other]:
                return True
    return False
