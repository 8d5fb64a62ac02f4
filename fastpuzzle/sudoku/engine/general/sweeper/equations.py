"""Add a sum to the plan, in the strongest form that its cells allow."""

from typing import Annotated

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I32, helper, inlined
from fastpuzzle._native.memory import as_vectors, scratch
from fastpuzzle._native.records import Int32, Record
from fastpuzzle._native.vector import Vector, total, where
from fastpuzzle.sudoku.engine.general.constraints import (
    PAIR,
    SUM,
    Constraint,
    cells_of,
    data_of,
)
from fastpuzzle.sudoku.engine.general.sweeper.plan import (
    WORDS,
    Plan,
    add,
    add_group,
    holds,
    put,
    set_of,
)
from fastpuzzle.sudoku.engine.general.sweeper.propagators import MOST_CELLS, MOST_DIGITS

MOST_SETS = 100  # beyond them, bounds serve a cage better
MOST_SEEDS = 100  # groups from which a sum's next part is tried


class Equation(Record):
    """A sum with each cell once."""

    total: Int32
    length: Int32
    cells: Annotated[I32, MOST_CELLS]
    weights: Annotated[I32, MOST_CELLS]  # by cell


@inlined
def take_away(equation: Equation, given: Constraint, numbers: I32, times: int) -> None:
    cells, weights = cells_of(given, numbers), data_of(given, numbers)
    for index in range(len(cells)):
        equation.weights[cells[index]] -= times * weights[index]
    equation.total -= times * given.value


@inlined
def clear(equation: Equation, size: int) -> None:
    equation.weights[: size * size], equation.total = 0, 0


@inlined
def list_cells(equation: Equation, size: int) -> None:
    length = 0
    for cell in range(size * size):
        equation.cells[length] = cell
        length += equation.weights[cell] != 0
    equation.length = length


@inlined
def put_sets(plan: Plan, count: int, wanted: int) -> int:
    """Write the sets of so many digits that have this total, up to one more than MOST_SETS."""
    digits, found = (1 << count) - 1, 0
    while digits < 1 << plan.size and found <= MOST_SETS:
        ones, twos, fours = digits & 0xAAAA, digits & 0xCCCC, digits & 0xF0F0
        above_one = popcount(ones) + 2 * popcount(twos) + 4 * popcount(fours)
        if count + above_one + 8 * popcount(digits >> 8) == wanted:
            put(plan, digits)
            found += 1
        carried = digits + (digits & -digits)  # on to the next mask with as many bits
        digits = carried | (1 << count - popcount(carried)) - 1
    return found


@inlined
def add_table(plan: Plan, equation: Equation, cell: int, other: int, differ: bool) -> None:
    start = plan.extent.numbers
    put(plan, cell)
    put(plan, other)
    for digit in range(1, plan.size + 1):
        rest, partners = equation.total - digit * equation.weights[cell], 0
        for partner in range(1, plan.size + 1):
            if partner * equation.weights[other] == rest and not (differ and partner == digit):
                partners = 1 << partner - 1
        put(plan, partners)
    add(plan, PAIR, 0, start, start + 2, plan.extent.numbers)


@helper
def grow_part(plan: Plan, equation: Equation, cells: I32, seeds: Vector, chosen: I32) -> int:
    """Choose cells that have one weight and all differ: first among the seeds, and then any."""
    peers, count, common = as_vectors(plan.peers, WORDS), 0, seeds | ~seeds
    for among in seeds, ~seeds:
        for cell in cells:
            is_alike = count == 0 or equation.weights[cell] == equation.weights[chosen[0]]
            if is_alike and holds(common & among, cell) and count < plan.size:
                chosen[count], count, common = cell, count + 1, common & peers[cell]
    return count


@inlined
def largest_part(plan: Plan, equation: Equation, cells: I32, chosen: I32) -> int:
    """Grown from the group that gives the most."""
    left = set_of(cells)
    best, most = left, grow_part(plan, equation, cells, left, chosen)
    for members in as_vectors(plan.members, WORDS)[: min(plan.extent.groups, MOST_SEEDS)]:
        if where(members & left) and total(popcount(members & left)) >= max(most, 2):
            count = grow_part(plan, equation, cells, members, chosen)
            if count > most:
                best, most = members, count
    return grow_part(plan, equation, cells, best, chosen)


@inlined
def put_parts(plan: Plan, equation: Equation) -> int:
    """Write the cells part by part, the largest first, and then the parts. Returns how many."""
    start, length = plan.extent.numbers, equation.length
    left, chosen = scratch(np.int32, MOST_CELLS)[:length], scratch(np.int32, MOST_DIGITS)
    left[:], parts = equation.cells[:length], 0
    plan.extent.numbers += length
    while len(left):
        most = largest_part(plan, equation, left, chosen)
        done, taken, kept = length - len(left), set_of(chosen[:most]), 0
        plan.numbers[start + done : start + done + most] = chosen[:most]
        for number in (equation.weights[chosen[0]], done, done + most):
            put(plan, number)
        for cell in left:
            left[kept] = cell
            kept += not holds(taken, cell)
        left, parts = left[:kept], parts + 1
    return parts


@helper
def add_equation(plan: Plan, equation: Equation) -> None:
    """As a group with sets if its cells all differ, as tables if there are two, else as a sum."""
    extent, length = plan.extent, equation.length
    start = extent.numbers
    parts, weight = put_parts(plan, equation), plan.numbers[start + length]
    if parts == 1 and abs(weight) == 1:
        sets_start = extent.numbers + length
        for cell in equation.cells[:length]:
            put(plan, cell)
        if 0 < put_sets(plan, length, equation.total * weight) <= MOST_SETS:
            add_group(plan, sets_start - length, sets_start, extent.numbers)
            if length != 2:
                return
    if length == 2:
        first, second = equation.cells[0], equation.cells[1]
        differ = holds(as_vectors(plan.peers, WORDS)[first], second)
        for cell in first, second:
            add_table(plan, equation, cell, first + second - cell, differ)
    else:
        add(plan, SUM, equation.total, start, start + length, start + length + 3 * parts)
