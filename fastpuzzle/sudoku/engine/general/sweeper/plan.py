"""The plan of a sweep: the constraints that it runs, in order."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I32, U64, helper, inlined
from fastpuzzle._native.memory import as_vectors, scratch
from fastpuzzle._native.records import Record, Records
from fastpuzzle._native.vector import Vector, total, where
from fastpuzzle.sudoku.engine.general.constraints import (
    GROUP,
    OVERLAP,
    Constraint,
)
from fastpuzzle.sudoku.engine.general.sweeper.propagators import MOST_CELLS

WORDS = MOST_CELLS // 64  # a set of cells is a vector of so many words
ROOM_TO_ADD = 5 * MOST_CELLS  # the most numbers that an overlap or an equation can take


class Extent(Record):
    constraints: int
    numbers: int
    groups: int


class Plan(NamedTuple):
    """A sum's data are here its parts, and a group's value is its number among the groups."""

    size: int
    constraints: Records[Constraint]
    numbers: I32
    groups: I32  # the constraint of each group
    members: U64  # the set of cells of each group
    peers: U64  # for each cell, the set of those that must differ from it
    extent: Extent


@inlined
def set_of(cells: I32) -> Vector:
    words = scratch(np.uint64, WORDS)
    words[:] = 0
    for cell in cells:
        words[cell // 64] |= 1 << cell % 64
    return as_vectors(words, WORDS)[0]


@inlined
def holds(cells: Vector, cell: int) -> bool:
    return cells[cell // 64] >> cell % 64 & 1 == 1


@inlined
def has_room(plan: Plan) -> bool:
    """For a constraint that only helps. The given ones always fit."""
    extent = plan.extent
    has_numbers = extent.numbers + ROOM_TO_ADD < len(plan.numbers)
    return has_numbers and extent.constraints + 3 < len(plan.constraints)


@inlined
def put(plan: Plan, number: int) -> None:
    plan.numbers[plan.extent.numbers] = number
    plan.extent.numbers += 1


@inlined
def put_cells(plan: Plan, cells: Vector) -> None:
    for word in range(WORDS):
        for bit in bits(cells[word]):
            put(plan, 64 * word + bit)


@inlined
def add(plan: Plan, kind: int, value: int, cells_start: int, data_start: int, end: int) -> None:
    plan.constraints[plan.extent.constraints] = Constraint(
        kind, value, cells_start, data_start, end
    )
    plan.extent.constraints += 1


@helper
def note_peers(plan: Plan, cells: I32, others: I32) -> None:
    peers, members = as_vectors(plan.peers, WORDS), set_of(others)
    for cell in cells:
        peers[cell] |= members


@helper
def add_group(plan: Plan, cells_start: int, data_start: int, end: int) -> None:
    """A group on the same cells as an earlier one adds its sets to it, if it can."""
    members, groups = as_vectors(plan.members, WORDS), plan.extent.groups
    cells = set_of(plan.numbers[cells_start:data_start])
    for number in range(groups):
        if not where(members[number] ^ cells):
            earlier = plan.constraints[plan.groups[number]]
            if earlier.data_start == earlier.end:
                earlier.cells_start, earlier.data_start, earlier.end = cells_start, data_start, end
                return
            if data_start == end:
                return
    members[groups], plan.groups[groups] = cells, plan.extent.constraints
    plan.extent.groups += 1
    add(plan, GROUP, groups, cells_start, data_start, end)


@helper
def add_overlaps(plan: Plan) -> None:
    """For each two groups that share several cells. The value is where the second's cells start."""
    members, extent = as_vectors(plan.members, WORDS), plan.extent
    for second in range(extent.groups):
        for first in range(second):
            shared = members[first] & members[second]
            if where(shared) and total(popcount(shared)) > 1 and has_room(plan):
                start = extent.numbers
                put_cells(plan, members[first] ^ shared)
                split = extent.numbers - start
                put_cells(plan, members[second] ^ shared)
                put(plan, first)
                put(plan, second)
                add(plan, OVERLAP, split, start, extent.numbers - 2, extent.numbers)
