"""Add up long sums that crowd the same units.

Little killers side by side may each have room to spare, but not all together: the cells that they
have in one box cannot all be high.
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I32, I64, helper, inlined
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.records import Record
from fastpuzzle.sudoku.engine.general.constraints import (
    SUM,
    cells_of,
    data_of,
)
from fastpuzzle.sudoku.engine.general.sweeper.equations import (
    Equation,
    add_equation,
    clear,
    list_cells,
)
from fastpuzzle.sudoku.engine.general.sweeper.plan import (
    Plan,
    has_room,
)
from fastpuzzle.sudoku.engine.general.sweeper.propagators import MOST_CELLS, MOST_DIGITS, Part

MOST_SUMS = 32
MOST_MERGED = 6
MOST_PLACES = 3 * MOST_CELLS
NO_FIT = 1 << 30


class Crowd(Record):
    """Some sums with no cell in common."""

    sums: int  # a mask
    slack: int  # between their total and the nearest bound on it
    total: int
    length: int
    is_taken: Annotated[I32, MOST_CELLS]
    counts: Annotated[I32, 3 * MOST_DIGITS]  # of its cells in each row, column and region


@inlined
def plain_sums(plan: Plan, room: I32) -> I32:
    """The sums of the plan whose weights are all 1."""
    count = 0
    for number in range(plan.extent.constraints):
        if plan.constraints[number].kind == SUM and count < len(room):
            is_plain = True
            for part in view(data_of(plan.constraints[number], plan.numbers), Part):
                is_plain &= part.weight == 1
            room[count] = number
            count += is_plain
    return room[:count]


@helper
def join(plan: Plan, crowd: Crowd, sums: I32, index: int, units_of: I32) -> None:
    constraint, size = plan.constraints[sums[index]], plan.size
    crowd.sums, crowd.total = crowd.sums | 1 << index, crowd.total + constraint.value
    for cell in cells_of(constraint, plan.numbers):
        if crowd.is_taken[cell]:
            crowd.slack = NO_FIT
            return
        crowd.is_taken[cell], crowd.length = 1, crowd.length + 1
        for unit in units_of[3 * cell : 3 * cell + 3]:
            crowd.counts[unit] += 1
    least = 0
    for side in range(3):
        least_by_side = 0
        for count in crowd.counts[side * size : (side + 1) * size]:
            least_by_side += count * (count + 1) // 2
        least = max(least, least_by_side)
    crowd.slack = min(crowd.total, crowd.length * (size + 1) - crowd.total) - least


@inlined
def tightest_crowd(plan: Plan, sums: I32, first: int, units_of: I32) -> int:
    """Add sums to the first, always the one that leaves the least slack, and keep the best run."""
    crowds = scratch(Crowd, 3)
    crowds[0] = Crowd()
    crowd, trial, chosen = crowds[0], crowds[1], crowds[2]
    join(plan, crowd, sums, first, units_of)
    best, least_slack = 0, crowd.slack
    for _ in range(MOST_MERGED - 1):
        chosen.slack = NO_FIT
        for index in bits((1 << len(sums)) - 1 & ~crowd.sums):
            crowds[1] = crowd
            join(plan, trial, sums, index, units_of)
            if trial.slack < chosen.slack:
                crowds[2] = trial
        if chosen.slack == NO_FIT:
            break
        crowds[0] = chosen
        if crowd.slack <= least_slack:
            best, least_slack = crowd.sums, crowd.slack
    return best


@helper
def add_merged_sums(plan: Plan, units: I64) -> None:
    size, equation = plan.size, Equation()
    sums, units_of = plain_sums(plan, scratch(np.int32, MOST_SUMS)), scratch(np.int32, MOST_PLACES)
    for index in range(3 * size * size):
        units_of[3 * units[index] + index // size**2] = index // size
    added = scratch(np.int64, MOST_SUMS)
    for first in range(len(sums)):
        added[first] = tightest_crowd(plan, sums, first, units_of)
        is_new = added[first] != 0 and has_room(plan)
        for earlier in added[:first]:
            is_new &= earlier != added[first]
        if is_new:
            clear(equation, size)
            for index in bits(added[first]):
                equation.total += plan.constraints[sums[index]].value
                for cell in cells_of(plan.constraints[sums[index]], plan.numbers):
                    equation.weights[cell] = 1
            list_cells(equation, size)
            add_equation(plan, equation)
