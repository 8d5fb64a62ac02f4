"""Sums that follow from the given ones: the innies and outies of a killer.

The digits of a few units have a known total. Taking the cages away often leaves a short equation.
"""

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle.sudoku.engine.general.constraints import (
    LARGEST_SUM,
    SUM,
    Constraint,
    cells_of,
    data_of,
)
from fastpuzzle.sudoku.engine.general.sweeper.equations import (
    Equation,
    add_equation,
    clear,
    list_cells,
    take_away,
)
from fastpuzzle.sudoku.engine.general.sweeper.plan import Plan, has_room

MOST_AREAS = 1024
MOST_IMPLIED = 40


class Area(Record):
    """Some rows, some columns or some regions."""

    first_unit: Int32
    units: Int32  # a mask, from that one on
    length: Int32  # of its equation
    fingerprint: int


@helper
def derive(
    plan: Plan, given: Records[Constraint], units: I64, area: Area, equation: Equation
) -> bool:
    """The area's total, less each sum whose going makes it shorter. Returns whether any went."""
    size, is_new = plan.size, False
    clear(equation, size)
    for unit in bits(area.units):
        equation.total += size * (size + 1) // 2
        for cell in units[(area.first_unit + unit) * size :][:size]:
            equation.weights[cell] = 1
    for known in given:
        if known.kind == SUM:
            cells, weights, gain = cells_of(known, plan.numbers), data_of(known, plan.numbers), 0
            for index in range(len(cells)):
                weight = equation.weights[cells[index]]
                gain += abs(weight) - abs(weight - weights[index])
            if gain > 0:
                take_away(equation, known, plan.numbers, 1)
                is_new = True
    list_cells(equation, size)
    return is_new


@inlined
def list_areas(size: int, areas: Records[Area]) -> Records[Area]:
    """Each run of rows or columns, and each set of regions: of up to three, on a large grid."""
    count = 0
    for first in range(size):
        for length in range(1, size - first + 1):
            for side in range(2):
                areas[count] = Area(side * size, (1 << length) - 1 << first)
                count += 1
    for regions in range(1, 1 << size):
        if size <= 9 or popcount(regions) <= 3:
            areas[count] = Area(2 * size, regions)
            count += 1
    return areas[:count]


@inlined
def fingerprint(equation: Equation) -> int:
    """The same for an area and for the rest of the grid, whose equation is its negative."""
    number = abs(equation.total)
    for cell in equation.cells[: equation.length]:
        number = (number * 1_000_003 + cell) % (1 << 40)
    return number


@helper
def add_implied_sums(plan: Plan, given: Records[Constraint], units: I64, longest: int) -> None:
    """The shortest ones."""
    equation, areas = Equation(), list_areas(plan.size, scratch(Area, MOST_AREAS))
    for area in areas:
        is_of_use = derive(plan, given, units, area, equation)
        is_of_use &= abs(equation.total) < LARGEST_SUM
        area.length = equation.length if is_of_use else longest + 1
        area.fingerprint = fingerprint(equation) if area.length <= longest else 0
    added, count = scratch(np.int64, MOST_IMPLIED), 0
    for length in range(longest + 1):
        for area in areas:
            is_new = area.length == length and count < MOST_IMPLIED and has_room(plan)
            for earlier in added[: count if is_new else 0]:
                is_new &= earlier != area.fingerprint
            if is_new:
                added[count], count = area.fingerprint, count + 1
                derive(plan, given, units, area, equation)
                add_equation(plan, equation)
