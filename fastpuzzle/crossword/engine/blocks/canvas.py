"""A pattern of blocks, as a mask of the white cells of each row and of each column.

Cell (r, c) is bit c + 1 of row r + MARGIN, and bit r + 1 of column c, so blocks lie all around.
"""

from typing import Annotated, NamedTuple

from fastpuzzle._native.kernel import I32, I64, inlined
from fastpuzzle._native.records import Record

MOST_SIZE, MARGIN, LINES = 27, 2, 32
FLAW = 1 << 20  # the cost of breaking a rule; no pattern that does is returned


class Taste(Record):
    """The rules of a style, and how much it dislikes each blemish."""

    size: int
    mirrored: bool  # left to right; otherwise the symmetry is a half turn
    lattice: bool  # a cell may be in one slot only, but two such cells may not touch
    most_words: int
    most_blocks: int
    most_blemishes: int
    cheater: int  # the blemishes that these count as: a block that adds no word,
    clump: int  # and two blocks by two. Four blocks in a line are one blemish.


class Canvas(NamedTuple):
    taste: Taste
    allowed: I64  # by row, the cells that may be white
    lettered: I64  # and those that must be
    run_costs: I32  # by line (the rows and then the columns), first cell and length


class Pattern(Record):
    rows: Annotated[I64, LINES]
    columns: Annotated[I64, LINES]
    line_costs: Annotated[I32, 2 * LINES]


@inlined
def in_long_runs(rows: I64, at: int) -> tuple[int, int]:
    """The cells of a row that are in a run of three or more across, and those that are down."""
    row, above, below = rows[at], rows[at - 1], rows[at + 1]
    middles = row & row << 1 & row >> 1
    down = above & rows[at - 2] | above & below | below & rows[at + 2]
    return middles | middles << 1 | middles >> 1, row & down
