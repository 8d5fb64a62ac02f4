"""Pointing and claiming: all the places of a digit in one unit lie in a second unit."""

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import helper, inlined
from fastpuzzle.sudoku.engine.strategies.board import (
    DIAGONALS,
    REGIONS,
    Board,
    cell_at,
    homes_of,
    is_new_digit,
    live_units,
    places_of,
    shared,
)
from fastpuzzle.sudoku.engine.strategies.forms import DIRECT, FROM_REGIONS
from fastpuzzle.sudoku.engine.strategies.steps import (
    Stage,
    has_effect,
    offer,
    place,
    show,
    strike,
    wants,
)


@inlined
def place_beside(board: Board, digit: int, base: int, cover: int) -> None:
    kind = base // board.size
    for unit in range(kind * board.size, (kind + 1) * board.size if kind < DIAGONALS else 0):
        places = places_of(board, digit, unit)
        left = places & ~shared(board, unit, cover)
        if left != places and popcount(left) == 1:
            return place(board, unit, left, 1 << digit)


@inlined
def try_base(board: Board, digit: int, base: int, direct: bool) -> bool:
    places = places_of(board, digit, base)
    for home in homes_of(board, cell_at(board, base, places)):
        cover = home.unit
        outside = places_of(board, digit, cover) & ~shared(board, cover, base)
        if (places & ~shared(board, base, cover) == 0) & (outside != 0) & (popcount(places) > 1):
            if direct:
                place_beside(board, digit, base, cover)
            else:
                strike(board, cover, outside, 1 << digit)
            if has_effect(board):
                show(board, base, places, 1 << digit)
                show(board, cover, 0, 1 << digit)
                return True
    return False


@helper
def intersection(board: Board, stage: Stage) -> None:
    from_regions, direct = wants(stage, FROM_REGIONS), wants(stage, DIRECT)
    for digit in range(board.size):
        for kind in range(DIAGONALS + 1 if is_new_digit(board, digit) else 0):
            if (kind == REGIONS) == from_regions:
                for unit in bits(live_units(board, digit, kind)):
                    if try_base(board, digit, kind * board.size + unit, direct):
                        return offer(board, 0, 0)
