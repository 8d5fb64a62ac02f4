"""The least of the 3,359,232 arrangements of a 9×9 grid, found one row at a time.

All arrangements that tie for the rows so far are kept. Columns that have been empty so far stay
unordered, so that one entry stands for all their orders; they are always the first of their stack,
and stacks that are wholly empty are the first stacks. A digit that has no label yet counts as
`NEW`. That orders rows rightly, because the new digits of a row get the next labels in turn.

A *line* is one of the grid's nine rows or, from 9 to 17, one of its columns.
"""

import itertools
from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U8, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Int32, Record, Records, UInt8
from fastpuzzle._native.vector import load, where
from fastpuzzle.sudoku.engine.collections.bands import MOST_STARTS, Start, least_bands

NEW = 10
EVERY_ROW, EVERY_COLUMN = 0o777, 0o777000
BAND_OF = np.array([7 << line // 3 * 3 for line in range(18)])
ORDERS = np.array(list(itertools.permutations(range(3))), np.uint8)
UNROLL_BUDGET = 1000
WORST = 1 << 62


def _triple_tables() -> tuple[np.ndarray, ...]:
    """By how many of three values are unordered, and by the values: see the names below."""
    loose, *values = np.indices((4, NEW + 1, NEW + 1, NEW + 1), np.int16).reshape(4, -1)
    arranged = np.array(values)[ORDERS]
    codes = (arranged[:, 0] * (NEW + 1) + arranged[:, 1]) * (NEW + 1) + arranged[:, 2]
    for order, code, (first, second, third) in zip(ORDERS, codes, arranged):
        moves_ordered = loose < max((k + 1 for k in range(3) if order[k] != k), default=0)
        swaps_blanks = (second == 0) & (first == 0) & (order[0] > order[1])
        swaps_blanks |= (third == 0) & (second == 0) & (order[1] > order[2])
        code[moves_ordered | swaps_blanks] = 1 << 14
    least = codes.min(axis=0)
    best = np.packbits(codes == least, axis=0, bitorder="little")[0]
    blanks = sum((value == 0) & (loose > k) for k, value in enumerate(values))
    return least, best, np.asarray(blanks, np.uint8)


# A triple's least code, the `ORDERS` that give it, and how many of it are still unordered then.
LEAST_CODE, BEST_ORDERS, STILL_LOOSE = _triple_tables()


class Arrangement(Record):
    columns: Annotated[U8, 9]  # the place in a line of each column of the result
    labels: Annotated[U8, 10]  # for each digit
    loose: Annotated[U8, 3]  # for each stack, how many of its columns are unordered
    labelled: UInt8
    unused: Int32  # lines, as bits
    choices: Int32  # the lines that may come next


class Tie(Record):
    arrangement: Int32
    line: Int32


class Workspace(NamedTuple):
    """Three lists of one length."""

    old: Records[Arrangement]
    new: Records[Arrangement]
    ties: Records[Tie]


@inlined
def triple(loose: int, first: int, second: int, third: int) -> int:
    return ((loose * (NEW + 1) + first) * (NEW + 1) + second) * (NEW + 1) + third


@inlined
def triple_in(way: Arrangement, line: U8, stack: int) -> int:
    first, second = line[way.columns[3 * stack]], line[way.columns[3 * stack + 1]]
    third = line[way.columns[3 * stack + 2]]
    return triple(way.loose[stack], way.labels[first], way.labels[second], way.labels[third])


@inlined
def least_row(way: Arrangement, line: U8) -> int:
    """The least that the line can be as the next row, as a number that sorts like it."""
    left, middle = LEAST_CODE[triple_in(way, line, 0)], LEAST_CODE[triple_in(way, line, 1)]
    right = LEAST_CODE[triple_in(way, line, 2)]
    if way.loose[2] == 3:
        left, right = min(left, right), max(left, right)
        middle, right = min(middle, right), max(middle, right)
    if way.loose[1] == 3:
        left, middle = min(left, middle), max(left, middle)
    return left << 22 | middle << 11 | right


@inlined
def take(way: Arrangement, lines: U8, line: int, row: U8) -> None:
    """Make a line the next row, and label its new digits."""
    digits, labels, labelled = scratch(np.int64, 9), scratch(np.int64, 9), way.labelled
    for column in range(9):  # all reads come first, so that none has to wait for a write
        digits[column] = lines[9 * line + way.columns[column]]
        labels[column] = way.labels[digits[column]]
    for column in range(9):
        labelled += labels[column] == NEW
        way.labels[digits[column]] = row[column] = min(labels[column], labelled)
    unused = way.unused & ~(1 << line)
    in_band = unused & BAND_OF[line]
    way.labelled, way.unused, way.choices = labelled, unused, in_band if in_band else unused


@inlined
def best_stack_orders(way: Arrangement, triples: np.ndarray) -> int:
    if way.loose[1] < 3:
        return 1
    a, b, c = LEAST_CODE[triples[0]], LEAST_CODE[triples[1]], LEAST_CODE[triples[2]]
    first, second = (a > 0) + (a > b) + (a > c), (b > 0) + (b > a) + (b > c)
    third = (c > 0) + (c > a) + (c > b)
    return BEST_ORDERS[triple(2 + (way.loose[2] == 3), first, second, third)]


@inlined
def place_stack(way: Arrangement, old: Arrangement, at: int, stack: int, order: int) -> None:
    for k in range(3):
        way.columns[3 * at + k] = old.columns[3 * stack + ORDERS[order, k]]


@inlined
def branch(
    old: Arrangement, lines: U8, line: int, row: U8, new: Records[Arrangement], count: int
) -> int:
    """Append each arrangement that makes the line its least. Returns how many there are now."""
    if (old.loose[0] | old.loose[1] | old.loose[2]) < 2 and count < len(new):  # all in order
        new[count] = old
        take(new[count], lines, line, row)
        return count + 1
    triples = scratch(np.int64, 3)
    for stack in range(3):
        triples[stack] = triple_in(old, lines[9 * line :], stack)
    for stacks in bits(best_stack_orders(old, triples)):
        left, middle, right = ORDERS[stacks, 0], ORDERS[stacks, 1], ORDERS[stacks, 2]
        for left_order in bits(BEST_ORDERS[triples[left]]):
            for middle_order in bits(BEST_ORDERS[triples[middle]]):
                for right_order in bits(BEST_ORDERS[triples[right]]):
                    if count == len(new):
                        return count
                    new[count] = old
                    way = new[count]
                    place_stack(way, old, 0, left, left_order)
                    place_stack(way, old, 1, middle, middle_order)
                    place_stack(way, old, 2, right, right_order)
                    for at in range(3):
                        way.loose[at] = STILL_LOOSE[triples[ORDERS[stacks, at]]]
                    take(way, lines, line, row)
                    count += 1
    return count


@inlined
def least_lines(ways: Records[Arrangement], lines: U8, empty_lines: int, ties: Records[Tie]) -> int:
    """List the lines that tie for the next row. Returns how many."""
    least, count = WORST, 0
    for number in range(len(ways)):
        way = ways[number]
        empty = way.choices & empty_lines  # of a band's empty lines, the first stands for all
        for line in bits(way.choices & ~(empty & (empty << 1 & 0o666666 | empty << 2 & 0o444444))):
            row = least_row(way, lines[9 * line :])
            count = 0 if row < least else count
            least = min(least, row)
            ties[count] = Tie(number, line)
            count += row == least
            if count == len(ties):
                return count
    return count


@inlined
def begin(way: Arrangement, lines: int, loose: int) -> None:
    way.labels[:] = NEW
    way.labels[0] = way.labelled = 0
    way.loose[:] = loose
    way.unused = way.choices = lines


@inlined
def first_band(lines: U8, result: U8, ways: Records[Arrangement]) -> int:
    """Start a full grid from the arrangements that tie for its first band. Returns how many."""
    starts = scratch(Start, MOST_STARTS)
    count = least_bands(lines, starts)
    for number in range(count):
        way, start = ways[number], starts[number]
        begin(way, EVERY_ROW if start.lines[0] < 9 else EVERY_COLUMN, 0)
        way.columns[:] = start.columns
        for row in range(3):
            take(way, lines, start.lines[row], result[9 * row :])
    return count


@inlined
def least_arrangement(grid: U8, result: U8, space: Workspace) -> bool:
    """Returns whether there was room enough."""
    lines = scratch(np.uint8, 162)
    lines[:81] = grid
    empty_lines = used_columns = blanks = 0
    for line in range(9):
        filled = where(load(lines, 9 * line, 16)) & EVERY_ROW
        empty_lines |= (filled == 0) << line
        used_columns, blanks = used_columns | filled, blanks | filled ^ EVERY_ROW
    empty_lines |= EVERY_COLUMN & ~(used_columns << 9)
    for line in range(9):
        for k in range(9):
            lines[81 + 9 * line + k] = grid[9 * k + line]
    old, new = space.old, space.new
    if blanks:
        done, count = 0, 2
        for side in range(2):
            begin(old[side], EVERY_ROW << 9 * side, 3)
            for column in range(9):
                old[side].columns[column] = column
    else:
        done, count = 3, first_band(lines, result, old)
    for row in range(done, 9):
        ties, count = least_lines(old[:count], lines, empty_lines, space.ties), 0
        for tie in space.ties[:ties]:
            count = branch(old[tie.arrangement], lines, tie.line, result[9 * row :], new, count)
        if count == len(new):
            return False
        old, new = new, old
    return True


@kernel
def least_arrangements(grids: U8, results: U8, space: Workspace) -> int:
    """Of grids with no clash. Returns how many are done: the next one needs a larger space."""
    for at in range(0, len(grids), 81):
        if not least_arrangement(grids[at : at + 81], results[at : at + 81], space):
            return at // 81
    return len(grids) // 81


def minlex(grids: U8) -> U8:
    """The minlex form of each 9×9 grid. None may have a clash."""
    results, done, room = np.empty_like(grids), 0, 2 * MOST_STARTS
    while done < len(grids):
        space = Workspace(Arrangement.array(room), Arrangement.array(room), Tie.array(room))
        done += least_arrangements(grids[done:], results[done:], space)
        room *= 4
    return results
