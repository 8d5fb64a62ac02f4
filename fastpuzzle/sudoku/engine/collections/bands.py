"""The least first band of a full grid, where all first rows tie as 123456789.

Once the first two rows and the first two columns are chosen, the least second row settles the
other columns: each of its digits has to stand as far left in the first row as it still can. A
vector has the 18 choices of two columns in its lanes.
"""

import itertools
from typing import Annotated

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U8, helper, inlined
from fastpuzzle._native.memory import scratch, vectors, view
from fastpuzzle._native.records import Record, Records
from fastpuzzle._native.vector import (
    Vector,
    convert,
    load,
    lookup,
    select,
    smallest,
    splat,
    spread,
    where,
)

LANES, CHOICES = 32, 18
MOST_STARTS = 36 * CHOICES
ORDERS = np.array(list(itertools.permutations(range(3))))
BAND_LINES = np.concatenate([ORDERS + first for first in range(0, 18, 3)])
FIRST_STACKS = np.resize(BAND_LINES[:CHOICES], (LANES, 3)).T.astype(np.uint8).copy()


class Start(Record):
    columns: Annotated[U8, 9]
    lines: Annotated[U8, 3]


@inlined
def stack_of(columns: Vector) -> Vector:
    """Its stack, as the sum of the stack's three columns."""
    return ((columns > 2) & 9) + ((columns > 5) & 9) + 3


@inlined
def arrange(above: Vector, columns: np.ndarray) -> int:
    """Settle each lane's columns. Returns the lanes whose second row starts 45.

    `above` has for each column the one in which the first row has the same digit.
    """
    for at in range(3):
        columns[at] = load(view(FIRST_STACKS, np.uint8), LANES * at, LANES)
    columns[3], columns[4] = lookup(above, columns[0]), lookup(above, columns[1])
    middle = stack_of(columns[3])
    columns[5] = middle - columns[3] - columns[4]
    third, fourth = lookup(above, columns[2]), lookup(above, columns[3])
    whole_stacks = third == columns[5]
    columns[6] = select(whole_stacks, fourth, third)
    last = stack_of(columns[6])
    columns[7] = select(
        (stack_of(fourth) == last) & ~whole_stacks, fourth, lookup(above, columns[4])
    )
    columns[8] = last - columns[6] - columns[7]
    return where(middle == stack_of(columns[4])) & (1 << CHOICES) - 1


@inlined
def least_row(above: Vector, columns: np.ndarray, lanes: int) -> tuple[int, int]:
    """The least that a row is in these lanes, as a number that sorts like it, and where."""
    rows = splat(np.uint32, LANES, 0)
    for at in range(0, 8, 2):  # the ninth digit follows from the others
        left, right = lookup(above, columns[at]), lookup(above, columns[at + 1])
        pair = splat(np.uint8, LANES, 0)
        for place in range(1, 9):
            pair |= (left == columns[place]) & place << 4 | (right == columns[place]) & place
        rows = rows << 8 | convert(pair, np.uint32)
    rows |= ~spread(np.uint32, LANES, lanes)
    least = smallest(rows)
    return least, where(rows == least)


@helper
def least_bands(lines: U8, starts: Records[Start]) -> int:
    """List the ways to the least first band, and return how many."""
    aboves, column_of = scratch(np.uint8, 36 * 16), scratch(np.uint8, 10)
    for order in range(0, 36, 2):
        for column in range(9):
            column_of[lines[9 * BAND_LINES[order, 0] + column]] = column
        for column in range(9):
            aboves[16 * order + column] = column_of[lines[9 * BAND_LINES[order, 1] + column]]
            aboves[16 * order + 16 + column] = column_of[lines[9 * BAND_LINES[order, 2] + column]]
    columns = vectors(np.uint8, LANES, 9)
    least_second = least_third = 1 << 32
    count = 0
    for order in range(len(BAND_LINES)):
        above = load(aboves, 16 * order, 16)
        second, lanes = least_row(above, columns, arrange(above, columns))
        if second > least_second:
            continue
        above = load(aboves, 16 * (order ^ 1), 16)  # the same first row, and the other one
        third, lanes = least_row(above, columns, lanes)
        if second < least_second or third < least_third:
            least_second, least_third, count = second, third, 0
        for lane in bits(lanes if third == least_third else 0):
            for at in range(9):
                starts[count].columns[at] = view(columns, np.uint8)[LANES * at + lane]
            for row in range(3):
                starts[count].lines[row] = BAND_LINES[order, row]
            count += 1
    return count
