"""One sweep: run every constraint of the plan once, on all lanes."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U16, helper, inlined
from fastpuzzle._native.memory import as_vectors, vectors
from fastpuzzle._native.vector import Vector, minimum, select, where
from fastpuzzle.sudoku.engine.general.constraints import (
    GROUP,
    OVERLAP,
    PAIR,
    SUM,
    cells_of,
    data_of,
)
from fastpuzzle.sudoku.engine.general.sweeper.plan import Plan
from fastpuzzle.sudoku.engine.general.sweeper.propagators import (
    LANES,
    MOST_CELLS,
    each,
    narrow_automaton,
    narrow_group,
    narrow_overlap,
    narrow_pairs,
    narrow_sum,
    narrow_to_sets,
    narrow_unit,
)

NOBODY = 0xFFFF


class Grids(NamedTuple):
    """A grid in each lane. Each array is vectors."""

    board: U16
    required: U16  # for each group, the digits that it is known to hold
    states: U16  # room for an automaton


class Outcome(NamedTuple):
    dead: int  # a mask of lanes
    blamed: Vector  # the first constraint that failed, or NOBODY
    failure: Vector  # what its propagator returned
    changes: Vector  # how many cells lost a candidate


@inlined
def narrow_all(plan: Plan, grids: Grids, kept: Vector) -> tuple[Vector, Vector]:
    board, required = as_vectors(grids.board, LANES), as_vectors(grids.required, LANES)
    states, blamed, failure = as_vectors(grids.states, LANES), each(NOBODY), each(0)
    for number in range(plan.extent.constraints):
        constraint = plan.constraints[number]
        kind, value = constraint.kind, constraint.value
        cells, data = cells_of(constraint, plan.numbers), data_of(constraint, plan.numbers)
        if kind == OVERLAP:
            locked = narrow_overlap(board, cells, value, required[data[0]], required[data[1]])
            required[data[0]] |= locked
            required[data[1]] |= locked
            continue
        if kind == GROUP and len(data):
            failed, required[value] = narrow_to_sets(board, cells, data, required[value] & kept)
        elif kind == GROUP and len(cells) == plan.size:
            failed, required[value] = narrow_unit(board, cells), each((1 << plan.size) - 1)
        elif kind == GROUP:
            failed, required[value] = narrow_group(board, cells, required[value] & kept)
        elif kind == PAIR:
            failed = narrow_pairs(board, cells, data)
        elif kind == SUM:
            failed = narrow_sum(board, cells, data, value)
        else:
            failed = narrow_automaton(board, cells, data, states[:value], states[value : 2 * value])
        blamed = select(failed, minimum(blamed, each(number)), blamed)
        failure = select(failure, failure, failed)
    return blamed, failure


@helper
def sweep(plan: Plan, grids: Grids, kept: Vector) -> Outcome:
    """`kept` is all ones in the lanes whose grid has only been narrowed since the last sweep."""
    board, before = as_vectors(grids.board, LANES), vectors(np.uint16, LANES, MOST_CELLS)
    before[: len(board)] = board
    blamed, failure = narrow_all(plan, grids, kept)
    changes, least = each(0), each(-1)
    for cell in range(len(board)):
        changes -= board[cell] != before[cell]
        least = minimum(least, board[cell])
    return Outcome(where(failure | (least == 0)), blamed, failure, changes)
