"""Wings: a few cells, of which one must hold a certain digit."""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.strategies.board import (
    LANES,
    Board,
    blanks_of,
    cell_in,
    is_new_cell,
    is_new_unit,
    places_of,
    seen_from,
    sees,
)
from fastpuzzle.sudoku.engine.strategies.forms import ONE_LINK, TWO_LINKS
from fastpuzzle.sudoku.engine.strategies.steps import (
    Stage,
    has_effect,
    is_easier,
    is_settled,
    offer,
    show,
    show_cell,
    strike_seen,
)
from fastpuzzle.sudoku.engine.strategies.subsets import marks_in, next_subset, small_sets


@inlined
def cells_with(board: Board, candidates: int) -> I64:
    """The cells that have this many candidates."""
    cells, count = scratch(np.int64, 626), 0
    for start in range(0, len(board.marks), LANES):
        fits = popcount(vector.load(board.marks, start, LANES)) == candidates
        for lane in bits(vector.where(fits)):
            cells[count], count = start + lane, count + 1
    return cells[:count]


@inlined
def pincers_of(board: Board, pivot: int, pairs: I64, in_common: int) -> I64:
    pincers, count = scratch(np.int64, 128), 0
    for cell in pairs:
        pincers[count] = cell
        fits = popcount(board.marks[cell] & board.marks[pivot]) == in_common
        count += fits & sees(board, pivot, cell)
    return pincers[:count]


@kernel
def pivot_wing(board: Board, stage: Stage) -> None:
    """A pivot xy or xyz sees the pincers xz and yz. The degree is the pivot's candidates."""
    pairs, marks, degree = cells_with(board, 2), board.marks, stage.degree
    cells: I64 = scratch(np.int64, 3)
    for pivot in cells_with(board, degree):
        pincers = pincers_of(board, pivot, pairs, degree - 1)
        for index in range(len(pincers)):
            for other in pincers[:index]:
                one = pincers[index]
                common, either = marks[one] & marks[other], marks[one] ^ marks[other]
                if popcount(common) == 1 and marks[pivot] & ~common == either:
                    cells[0], cells[1], cells[2] = other, one, pivot
                    strike_seen(board, cells[:degree], lowest_bit(common))
                    if has_effect(board):
                        for cell in cells:
                            show_cell(board, cell, marks[cell])
                        return offer(board, 0, 0)


@inlined
def try_w_wing(board: Board, cells: I64, link: int, digit: int) -> bool:
    """If both cells held `link`, some unit would have no place for it."""
    for unit in range(board.unit_count):
        places = places_of(board, link, unit)
        seen = seen_from(board, cells[0], unit) | seen_from(board, cells[1], unit)
        if popcount(places) == 2 and places & ~seen == 0:
            strike_seen(board, cells, digit)
            if has_effect(board):
                show(board, unit, places, 1 << link)
            break
    return has_effect(board)


@kernel
def w_wing(board: Board, stage: Stage) -> None:
    pairs, cells = cells_with(board, 2), scratch(np.int64, 2)
    for index in range(len(pairs)):
        cells[1], marks = pairs[index], board.marks[pairs[index]]
        for other in pairs[:index]:
            if board.marks[other] == marks and not sees(board, other, cells[1]):
                cells[0], link, digit = other, lowest_bit(marks), highest_bit(marks)
                for _ in range(2):
                    if try_w_wing(board, cells, link, digit):
                        for cell in cells:
                            show_cell(board, cell, marks)
                        return offer(board, 0, 0)
                    link, digit = digit, link


@inlined
def linking_digits(board: Board, unit: int, body: int, tip: int) -> int:
    """The tip's digits that it would take from every cell of the body."""
    unseen, marks = body & ~seen_from(board, tip, unit), board.marks[tip]
    low, high = lowest_bit(marks), highest_bit(marks)
    return (places_of(board, low, unit) & unseen == 0) << low | (
        places_of(board, high, unit) & unseen == 0
    ) << high


@helper
def strike_around(board: Board, unit: int, body: int, tip: int, digits: int) -> None:
    """Each of these digits is in the body or the tip."""
    cells = scratch(np.int64, 8)
    for digit in bits(digits):
        cells[0], count = tip, board.marks[tip] >> digit & 1
        for position in bits(body & places_of(board, digit, unit)):
            cells[count] = cell_in(board, unit, position)
            count += 1
        strike_seen(board, cells[:count], digit)


@inlined
def wing_extra(sets: I64, body: int) -> int:
    """On the scale, a small body is hardest to see if its fullest cell has three candidates."""
    cells, fullest = popcount(body), 0
    for position in range(len(sets)):
        fullest = max(fullest, popcount(sets[position]) * (body >> position & 1))
    return cells - 2 - abs(3 - fullest) if cells <= 4 else 0


@inlined
def try_body(board: Board, unit: int, sets: I64, body: int, digits: int, pairs: I64) -> None:
    tips, count = scratch(np.int64, 626), 0
    for tip in pairs:
        tips[count] = tip
        count += board.marks[tip] & ~digits == 0
    for tip in tips[:count]:
        marks = int(board.marks[tip])
        links = linking_digits(board, unit, body, tip)
        if links and is_easier(board, wing_extra(sets, body)):
            strike_around(board, unit, body, tip, digits if links == marks else marks ^ links)
            if has_effect(board):
                show(board, unit, body, digits)
                show_cell(board, tip, marks)
                offer(board, wing_extra(sets, body), TWO_LINKS if links == marks else ONE_LINK)


@kernel
def large_wing(board: Board, stage: Stage) -> None:
    """A body of `degree` cells in a unit with one digit to spare, and a tip with two of them."""
    unions, degree, pairs = scratch(np.int64, 8), stage.degree, cells_with(board, 2)
    new_pairs, count, unions[0] = scratch(np.int64, 626), 0, 0
    for cell in pairs:
        new_pairs[count] = cell
        count += is_new_cell(board, cell)
    for unit in range(board.unit_count):
        tips = pairs if is_new_unit(board, unit) else new_pairs[:count]
        if popcount(blanks_of(board, unit)) <= degree or not len(tips):
            continue
        sets, body = marks_in(board, unit), 0
        among = small_sets(sets, degree + 1)
        while not is_settled(board):
            body = next_subset(sets, among, body, degree, degree + 1, unions)
            if not body:
                break
            if popcount(unions[degree]) > degree:
                try_body(board, unit, sets, body, unions[degree], tips)
