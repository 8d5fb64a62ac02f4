"""Skyscrapers, kites and their kin: a few strong links of one digit, joined end to end.

A strong link splits the places of a digit in a unit into two ends, so that one end holds it.
An end is a cell or, in a grouped link, several cells that share a second unit.

    A ══ B ── C ══ D      B sees C, so A or D holds the digit, and no cell that sees both does
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, U32, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record
from fastpuzzle.sudoku.engine.strategies.board import (
    DIAGONALS,
    LANES,
    Board,
    cell_at,
    cell_in,
    homes_of,
    is_new_digit,
    live_units,
    places_of,
    shared,
)
from fastpuzzle.sudoku.engine.strategies.forms import CROSSED, GROUPED, PARALLEL, WITH_REGION
from fastpuzzle.sudoku.engine.strategies.steps import (
    Stage,
    is_easier,
    is_settled,
    offer,
    show,
    strike,
)

MOST_ENDS = 62
EVEN_ENDS = 0x1555_5555_5555_5555
SIGHT_ROOM = MOST_ENDS * 3 * LANES


class Ends(Record):
    """Ends 2n and 2n + 1 make a link."""

    units: Annotated[I64, MOST_ENDS]
    positions: Annotated[I64, MOST_ENDS]
    joins: Annotated[I64, MOST_ENDS]  # a bit for each end of another link that it sees in full
    sight: Annotated[U32, SIGHT_ROOM]  # [end][unit]: the digit's places that see the whole end


@inlined
def is_group(board: Board, unit: int, positions: int) -> bool:
    for home in homes_of(board, cell_at(board, unit, positions)):
        if home.unit != unit and positions & ~shared(board, unit, home.unit) == 0:
            return True
    return False


@inlined
def split(board: Board, ends: Ends, count: int, unit: int, places: int) -> int:
    """Add the ways to make a link of these places. Returns the number of ends."""
    known = 0
    for home in homes_of(board, cell_at(board, unit, places)):
        near = (
            places & -places if popcount(places) == 2 else places & shared(board, unit, home.unit)
        )
        far = places ^ near
        if far and near != known and count < MOST_ENDS and is_group(board, unit, far):
            ends.units[count : count + 2] = unit
            ends.positions[count], ends.positions[count + 1] = near, far
            known, count = near, count + 2
    return count


@helper
def find_ends(board: Board, ends: Ends, digit: int, styles: int) -> int:
    count = 0
    for kind in range(DIAGONALS + 1 if styles >> WITH_REGION else 2):
        for number in bits(live_units(board, digit, kind)):
            unit = kind * board.size + number
            places = places_of(board, digit, unit)
            if popcount(places) == 2 or styles >> GROUPED:
                count = split(board, ends, count, unit, places)
    return count


@inlined
def join_ends(board: Board, ends: Ends, digit: int, count: int) -> None:
    for end in range(count):
        for start in range(0, board.stride, LANES):
            seen = vector.load(board.places, digit * board.stride + start, LANES)
            for position in bits(ends.positions[end]):
                cell = cell_in(board, ends.units[end], position)
                seen &= vector.load(board.sight, cell * board.stride + start, LANES)
            vector.store(ends.sight, end * board.stride + start, seen)
    for end in range(count):
        joins, sight = 0, ends.sight[end * board.stride :]
        for other in range(end & ~1):
            joined = ends.positions[other] & ~sight[ends.units[other]] == 0
            joins |= joined << other
            ends.joins[other] |= joined << end
        ends.joins[end] = joins


@inlined
def style_of(board: Board, ends: Ends, path: I64) -> int:
    kinds = 0
    for end in path:
        if popcount(ends.positions[end] | ends.positions[end ^ 1]) > 2:
            return GROUPED
        kinds |= 1 << ends.units[end] // board.size
    return (CROSSED if kinds & 3 == 3 else PARALLEL) + (WITH_REGION if kinds >> 2 else 0)


@inlined
def try_path(board: Board, ends: Ends, digit: int, path: I64, styles: int) -> None:
    """`path` has the end at which each link is entered."""
    first, last = path[0] * board.stride, (path[len(path) - 1] ^ 1) * board.stride
    style = style_of(board, ends, path)
    extra = style - (style >= WITH_REGION)
    if styles >> style & 1 and is_easier(board, extra):
        for row in range(board.size):
            strike(board, row, ends.sight[first + row] & ends.sight[last + row], 1 << digit)
        for index in range(2 * len(path)):
            end = path[index >> 1] ^ index & 1
            show(board, ends.units[end], ends.positions[end], 1 << digit)
        offer(board, extra, style)


@inlined
def other_ends(ends: int) -> int:
    return (ends & EVEN_ENDS) << 1 | ends >> 1 & EVEN_ENDS


@inlined
def joined_to(ends: Ends, some: int) -> int:
    joined = 0
    for end in bits(some):
        joined |= ends.joins[end]
    return joined


@inlined
def list_hopeful(board: Board, ends: Ends, first: int, hopeful: I64) -> None:
    """For each later link of a path, the ends from which it can still come to remove something."""
    last, own = len(hopeful) - 1, 3 << (first & ~1)
    hopeful[0] = 1 << first
    for level in range(last):
        hopeful[level + 1] = joined_to(ends, other_ends(hopeful[level])) & ~own
    seen, closing = vector.load(ends.sight, first * board.stride, LANES), 0
    for end in bits(hopeful[last] & -1 << first):  # each path is met from both sides
        theirs = vector.load(ends.sight, (end ^ 1) * board.stride, LANES)
        closing |= (vector.where(seen & theirs) != 0) << end
    hopeful[last] = closing
    for level in range(last - 1, 0, -1):
        hopeful[level] &= other_ends(joined_to(ends, hopeful[level + 1]))


@helper
def walk(board: Board, ends: Ends, digit: int, count: int, links: int, styles: int) -> None:
    path, choices, used = scratch(np.int64, 8), scratch(np.int64, 8), scratch(np.int64, 8)
    hopeful = scratch(np.int64, 8)[:links]
    level, choices[0], used[0] = 0, (1 << count) - 1, 0
    while level >= 0 and not is_settled(board):
        if not choices[level]:
            level -= 1
            continue
        end = path[level] = lowest_bit(choices[level])
        choices[level] &= choices[level] - 1
        if level == links - 1:
            try_path(board, ends, digit, path[:links], styles)
        elif ends.joins[end ^ 1]:
            if level == 0:
                list_hopeful(board, ends, end, hopeful)
            level += 1
            used[level] = used[level - 1] | 3 << (end & ~1)
            choices[level] = ends.joins[end ^ 1] & ~used[level] & hopeful[level]


@kernel
def strong_links(board: Board, stage: Stage) -> None:
    """The degree is the number of links."""
    ends, links, styles = scratch(Ends, 1)[0], stage.degree, stage.forms
    for digit in range(board.size):
        if is_new_digit(board, digit) and not is_settled(board):
            count = find_ends(board, ends, digit, styles)
            if count >= 2 * links:
                join_ends(board, ends, digit, count)
                walk(board, ends, digit, count, links, styles)
