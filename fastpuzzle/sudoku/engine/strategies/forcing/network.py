"""The candidates of a board, numbered cell by cell, and their groups.

A group is a cell's candidates, or a digit's in one unit. Exactly one member of each is true.
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import U16, U64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record, Records, UInt8, UInt16
from fastpuzzle.sudoku.engine.strategies.board import (
    DIAGONALS,
    Board,
    cell_in,
    places_of,
)
from fastpuzzle.sudoku.engine.strategies.forcing.sets import (
    MOST,
    WORDS,
    get,
    has,
    join,
    nothing,
    only,
    put,
)

MOST_GROUPS, MOST_MEMBERS, MOST_SEATS = 1280, 16, 6
CELL, REGION, ROW, COLUMN, DIAGONAL = range(5)  # the kinds of group, in the order of their seats


class Seat(Record):
    """A group that a candidate is in, and its bit among the members."""

    group: UInt16
    bit: UInt16


class Candidate(Record):
    cell: UInt16
    digit: UInt8
    seat_count: UInt8
    first_rival: UInt16  # in `Network.rival_lists`
    rival_count: UInt16
    seats: Annotated[Records[Seat], MOST_SEATS]


class Group(Record):
    kind: UInt8
    unit: UInt8
    digit: UInt8
    blanks: UInt8  # of its unit
    count: UInt16
    candidates: Annotated[U16, MOST_MEMBERS]


class Network(Record):
    rivals: Annotated[U64, MOST * WORDS]  # a set for each candidate: the others in its groups
    group_sets: Annotated[U64, MOST_GROUPS * WORDS]  # a set for each group
    candidates: Annotated[Records[Candidate], MOST]
    groups: Annotated[Records[Group], MOST_GROUPS]
    rival_lists: Annotated[U16, MOST * MOST_SEATS * MOST_MEMBERS]  # the same rivals, seat by seat
    count: int
    group_count: int
    padding: Annotated[U64, WORDS - 2]


@inlined
def seats_of(net: Network, candidate: int) -> Records[Seat]:
    each = net.candidates[candidate]
    return each.seats[: each.seat_count]


@inlined
def group_of(net: Network, candidate: int, kind: int) -> int:
    return net.candidates[candidate].seats[kind].group


@inlined
def rivals_of(net: Network, candidate: int) -> U16:
    each = net.candidates[candidate]
    return net.rival_lists[each.first_rival :][: each.rival_count]


@helper
def add_group(net: Network, kind: int, unit: int, blanks: int, members: U16) -> bool:
    """Returns False if there is no room for it."""
    if net.group_count + 1 == MOST_GROUPS or len(members) > MOST_MEMBERS:
        return False
    number, every = net.group_count, nothing()
    group = net.groups[number]
    group.kind, group.unit, group.blanks, group.count = kind, unit, blanks, len(members)
    group.digit = net.candidates[members[0]].digit
    for index in range(len(members)):
        candidate = net.candidates[members[index]]
        candidate.seats[candidate.seat_count] = Seat(number, 1 << index)
        candidate.seat_count += 1
        group.candidates[index] = members[index]
        every |= only(members[index])
    put(net.group_sets, number, every)
    net.group_count += 1
    return True


@helper
def list_rivals(net: Network) -> None:
    listed = 0
    for number in range(net.count):
        net.candidates[number].first_rival = listed
        put(net.rivals, number, only(number))
        for seat in seats_of(net, number):
            group = net.groups[seat.group]
            for member in group.candidates[: group.count]:
                net.rival_lists[listed] = member
                listed += 1 - has(net.rivals, number, member)
            join(net.rivals, number, get(net.group_sets, seat.group))
        put(net.rivals, number, get(net.rivals, number) ^ only(number))
        net.candidates[number].rival_count = listed - net.candidates[number].first_rival


@helper
def build_network(board: Board, net: Network) -> bool:
    """Returns False if the board has too many candidates."""
    size, firsts, members = board.size, scratch(np.int64, 625), scratch(np.uint16, 32)
    net.count = net.group_count = 0
    for cell in range(size * size):
        first = firsts[cell] = net.count
        if first + popcount(board.marks[cell]) > MOST:
            return False
        for digit in bits(board.marks[cell]):
            net.candidates[net.count] = Candidate(cell, digit)
            members[net.count - first] = net.count
            net.count += 1
        if net.count > first and not add_group(net, CELL, 0, 0, members[: net.count - first]):
            return False
    for turn in range(board.unit_count):
        diagonal = turn >= DIAGONALS * size
        unit = turn if diagonal else (turn + 2 * size) % (3 * size)  # the regions come first
        kind = DIAGONAL if diagonal else REGION + turn // size
        blanks = 0
        for cell in board.units[unit * size :][:size]:
            blanks += board.marks[cell] != 0
        for digit in range(size):
            count = 0
            for position in bits(places_of(board, digit, unit)):
                cell = cell_in(board, unit, position)
                members[count] = firsts[cell] + popcount(board.marks[cell] & (1 << digit) - 1)
                count += 1
            if count and not add_group(net, kind, unit, blanks, members[:count]):
                return False
    list_rivals(net)
    return True
