"""Narrow the candidates of some cells, in every lane at once and with no branch on any of them.

A board has one vector for each cell, and each lane of it is a mask of candidates. A propagator
returns a vector that is not zero in the lanes where its constraint can no longer hold. It never
removes a digit that some solution has, and it never leaves a full grid that breaks it as it was.
"""

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I32, inlined
from fastpuzzle._native.memory import vectors, view
from fastpuzzle._native.records import Int32, Record
from fastpuzzle._native.vector import Vector, minimum, select, splat
from fastpuzzle.sudoku.engine.general.constraints import ACCEPT, START, Edge

LANES = 32
MOST_DIGITS = 16
MOST_CELLS = MOST_DIGITS**2
Board = np.ndarray


class Part(Record):
    """Some cells of a sum that have one weight and differ from each other."""

    weight: Int32
    start: Int32
    end: Int32


@inlined
def each(value: int) -> Vector:
    return splat(np.uint16, LANES, value)


@inlined
def tally(board: Board, cells: I32) -> tuple[Vector, Vector, Vector, Vector]:
    """The digits that are in some cell, in only one, placed, and placed twice."""
    once = twice = placed = repeated = each(0)
    for cell in cells:
        digits = board[cell]
        single = select(digits & digits - 1, each(0), digits)
        repeated |= placed & single
        placed |= single
        twice |= once & digits
        once |= digits
    return once, once & ~twice, placed, repeated


@inlined
def after_singles(digits: Vector, placed: Vector, hidden: Vector) -> Vector:
    left = select(digits & digits - 1, digits & ~placed, digits)
    return select(left & hidden, left & hidden, left)


@inlined
def narrow_unit(board: Board, cells: I32) -> Vector:
    """Naked and hidden singles. A failure is the digits that are missing or repeated."""
    present, lone, placed, repeated = tally(board, cells)
    for cell in cells:
        board[cell] = after_singles(board[cell], placed, lone)
    return repeated | present ^ (1 << len(cells)) - 1


@inlined
def narrow_group(board: Board, cells: I32, required: Vector) -> tuple[Vector, Vector]:
    """The same for fewer cells than digits. Also returns the digits that they must hold."""
    present, lone, placed, repeated = tally(board, cells)
    count = popcount(present)
    required |= select(count == len(cells), present, placed)
    for cell in cells:
        board[cell] = after_singles(board[cell], placed, lone & required)
    return repeated | required & ~present | (count < len(cells)), required


@inlined
def narrow_to_sets(board: Board, cells: I32, sets: I32, required: Vector) -> tuple[Vector, Vector]:
    """The same, where the digits are one of the sets. A set needs a digit in every cell."""
    present, lone, placed, repeated = tally(board, cells)
    required |= placed
    in_some, in_all = each(0), each(-1)
    for digits in sets:
        least = each(-1)
        for cell in cells:
            least = minimum(least, board[cell] & digits)
        fits = select(~present & digits | required & ~digits, each(0), least)
        in_all = select(fits, in_all & digits, in_all)
        in_some = select(fits, in_some | digits, in_some)
    for cell in cells:
        board[cell] = after_singles(board[cell] & in_some, placed, lone & in_all)
    return repeated | (in_some == 0), in_all


@inlined
def union_of(board: Board, cells: I32) -> Vector:
    digits = each(0)
    for cell in cells:
        digits |= board[cell]
    return digits


@inlined
def narrow_overlap(board: Board, cells: I32, split: int, first: Vector, second: Vector) -> Vector:
    """Locked candidates. Returns the digits that lie where two groups overlap.

    The cells are those of the first group alone, and from `split` on those of the second alone.
    `first` and `second` are the digits that each group must hold.
    """
    locked = first & ~union_of(board, cells[:split]) | second & ~union_of(board, cells[split:])
    for cell in cells:
        board[cell] &= ~locked
    return locked


@inlined
def narrow_pairs(board: Board, cells: I32, table: I32) -> Vector:
    digits, partners, least = board[cells[0]], each(0), each(-1)
    for bit in range(len(table)):
        partners = select(digits & 1 << bit, partners | table[bit], partners)
    for cell in cells[1:]:
        board[cell] &= partners
        least = minimum(least, board[cell])
    return least == 0


@inlined
def mirrored(digits: Vector) -> Vector:
    """Digit 1 becomes 16, 2 becomes 15, and so on."""
    digits = digits >> 8 | digits << 8
    digits = digits >> 4 & 0x0F0F | (digits & 0x0F0F) << 4
    digits = digits >> 2 & 0x3333 | (digits & 0x3333) << 2
    return digits >> 1 & 0x5555 | (digits & 0x5555) << 1


@inlined
def least_total(masks: Board, ceilings: Board) -> Vector:
    """A lower bound on the total of cells that differ.

    Each cell takes the first free digit from its least candidate on. Its ceiling is the first
    digit from there that stays free: to reach it, the cell must raise the total.
    """
    taken, total = each(0), each(len(masks))
    for index in range(len(masks)):
        ceilings[index] = masks[index] & 0 - masks[index]
        free = taken + ceilings[index] & ~taken
        taken |= free
        total += popcount(free - 1)
    for index in range(len(masks)):
        ceilings[index] = taken + ceilings[index] & ~taken
    return total


@inlined
def steps_within(slack: Vector, weight: int) -> Vector:
    """`slack // weight`, up to 15."""
    if weight == 1:
        return minimum(slack, each(15))
    steps = each(0)
    for step in range(1, 16):
        steps -= slack >= min(step * weight, 0xFFFF)
    return steps


@inlined
def narrow_sum(board: Board, cells: I32, data: I32, total: int) -> Vector:
    """Keep each cell within what the least and the greatest totals of the others allow."""
    masks = vectors(np.uint16, LANES, MOST_DIGITS)
    ceilings, floors = vectors(np.uint16, LANES, MOST_CELLS), vectors(np.uint16, LANES, MOST_CELLS)
    to_rise, to_fall = each(total), each(-total)
    for part in view(data, Part):
        start, count, weight = part.start, part.end - part.start, part.weight
        for index in range(count):
            masks[index] = board[cells[start + index]]
        least = least_total(masks[:count], ceilings[start:])
        for index in range(count):
            masks[index] = mirrored(masks[index])
        most = (MOST_DIGITS + 1) * count - least_total(masks[:count], floors[start:])
        to_rise -= (least if weight > 0 else most) * weight
        to_fall += (most if weight > 0 else least) * weight
    for part in view(data, Part):
        up = steps_within(to_rise if part.weight > 0 else to_fall, abs(part.weight))
        down = steps_within(to_fall if part.weight > 0 else to_rise, abs(part.weight))
        for index in range(part.start, part.end):
            board[cells[index]] &= (ceilings[index] << up) - 1 & mirrored(
                (floors[index] << down) - 1
            )
    return (to_rise | to_fall) >> 15  # where either is negative


@inlined
def narrow_automaton(board: Board, cells: I32, data: I32, reached: Board, useful: Board) -> Vector:
    """Keep the digits on some path from the start to acceptance."""
    edges, kept = view(data, Edge), vectors(np.uint16, LANES, MOST_CELLS)
    reached[:], useful[:], kept[: len(cells)] = each(0), each(0), each(0)
    reached[START] = useful[ACCEPT] = each(-1)
    for edge in edges:
        reached[edge.target] |= reached[edge.source] & (
            board[cells[edge.position]] & edge.digits != 0
        )
    for index in range(len(edges) - 1, -1, -1):
        edge = edges[index]
        digits = board[cells[edge.position]] & edge.digits & useful[edge.target]
        useful[edge.source] |= digits != 0
        kept[edge.position] |= digits & reached[edge.source]
    for index in range(len(cells)):
        board[cells[index]] &= kept[index]
    return ~reached[ACCEPT]
