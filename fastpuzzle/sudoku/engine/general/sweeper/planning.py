"""Make the plan of a sweep from a model's constraints, and from what follows from them."""

from fastpuzzle._native.kernel import I32, I64, inlined, kernel
from fastpuzzle._native.records import Records
from fastpuzzle.sudoku.engine.general.constraints import (
    GROUP,
    PAIR,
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
from fastpuzzle.sudoku.engine.general.sweeper.implied import add_implied_sums
from fastpuzzle.sudoku.engine.general.sweeper.merging import add_merged_sums
from fastpuzzle.sudoku.engine.general.sweeper.plan import (
    Plan,
    add,
    add_group,
    add_overlaps,
    note_peers,
    put,
)


@inlined
def rules_out_twins(table: I32) -> bool:
    for bit in range(len(table)):
        if table[bit] >> bit & 1:
            return False
    return True


@kernel
def make_plan(
    plan: Plan, given: Records[Constraint], units: I64, overlaps: bool, longest_implied: int
) -> None:
    """`units` start with the rows, columns and regions. An implied sum's length is in cells."""
    size, numbers, equation = plan.size, plan.numbers, Equation()
    for first in range(0, len(units), size):
        start = plan.extent.numbers
        for cell in units[first : first + size]:
            put(plan, cell)
        note_peers(plan, numbers[start : start + size], numbers[start : start + size])
        add_group(plan, start, start + size, start + size)
    for constraint in given:
        cells = cells_of(constraint, numbers)
        if constraint.kind == GROUP:
            note_peers(plan, cells, cells)
        elif constraint.kind == PAIR and rules_out_twins(data_of(constraint, numbers)):
            note_peers(plan, cells[:1], cells[1:])
    for constraint in given:
        start, middle, end = constraint.cells_start, constraint.data_start, constraint.end
        if constraint.kind == GROUP:
            add_group(plan, start, middle, end)
        elif constraint.kind == SUM:
            clear(equation, size)
            take_away(equation, constraint, numbers, -1)
            list_cells(equation, size)
            add_equation(plan, equation)
        else:
            add(plan, constraint.kind, constraint.value, start, middle, end)
    if overlaps:
        add_overlaps(plan)
    if longest_implied:
        add_merged_sums(plan, units)
        add_implied_sums(plan, given, units, longest_implied)
