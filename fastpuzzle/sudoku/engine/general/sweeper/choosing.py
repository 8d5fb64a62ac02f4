"""Choose what to guess: a cell that recent dead ends involved, and that splits in few ways.

A cell's weight grows when its constraint fails, and a digit's when it finds no place in a unit.
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import F32, I32, inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.records import Record
from fastpuzzle._native.vector import Vector, minimum, select
from fastpuzzle.sudoku.engine.general.constraints import GROUP, OVERLAP, cells_of
from fastpuzzle.sudoku.engine.general.sweeper.plan import Plan
from fastpuzzle.sudoku.engine.general.sweeper.propagators import (
    LANES,
    MOST_CELLS,
    MOST_DIGITS,
    Board,
    each,
)
from fastpuzzle.sudoku.engine.general.sweeper.sweep import NOBODY

GROWTH = 1.0003  # how much more each dead end counts than the one before
AT_FIRST, FOR_FAILING, FOR_GUESSING = 10.0, 4.0, 1.0  # what a constraint's cells, or a guess, earn
LEAST_PRICE, MOST_PRICE = 30.0, 2000.0


class Weights(Record):
    share: float  # what a dead end now counts
    cells: Annotated[F32, MOST_CELLS]
    digits: Annotated[F32, MOST_DIGITS]


@inlined
def share_out(weights: Weights, cells: I32, amount: float) -> None:
    for cell in cells:
        weights.cells[cell] += amount / len(cells)


@inlined
def start_weights(weights: Weights, plan: Plan) -> None:
    weights.share, weights.cells[:], weights.digits[:] = 1.0, 1.0, AT_FIRST
    for constraint in plan.constraints[: plan.extent.constraints]:
        if constraint.kind != OVERLAP:
            share_out(weights, cells_of(constraint, plan.numbers), AT_FIRST)


@inlined
def note_dead_end(weights: Weights, plan: Plan, guessed: int, blamed: int, failure: int) -> None:
    weights.cells[guessed] += FOR_GUESSING * weights.share
    if blamed != NOBODY:
        constraint = plan.constraints[blamed]
        cells = cells_of(constraint, plan.numbers)
        share_out(weights, cells, FOR_FAILING * weights.share)
        if constraint.kind == GROUP and len(cells) == plan.size:
            for bit in bits(failure):
                weights.digits[bit] += weights.share / popcount(failure)
    weights.share *= GROWTH
    if weights.share > 1e10:
        weights.share *= 1e-10
        for some in weights.cells, weights.digits:
            for index in range(len(some)):
                some[index] = some[index] * 1e-10 + 1e-10


@inlined
def heaviest_digit(weights: Weights, digits: int) -> int:
    """As a mask."""
    best, most = 0, 0.0
    for bit in bits(digits):
        if weights.digits[bit] > most:
            best, most = 1 << bit, weights.digits[bit]
    return best


@inlined
def find_twofold(plan: Plan, board: Board, twofold: Board) -> None:
    """For each cell, its digits that have just one other place in some unit."""
    twofold[:] = each(0)
    for group in plan.groups[: plan.extent.groups]:
        cells = cells_of(plan.constraints[group], plan.numbers)
        if len(cells) == plan.size:
            once = twice = thrice = each(0)
            for cell in cells:
                thrice |= twice & board[cell]
                twice |= once & board[cell]
                once |= board[cell]
            for cell in cells:
                twofold[cell] |= twice & ~thrice


@inlined
def choose(weights: Weights, plan: Plan, board: Board) -> tuple[Vector, Vector]:
    """Each lane's cheapest cell, and the digits worth guessing there: none if the grid is full.

    A cell costs the ways that it splits over its weight, and half that with the heaviest digit.
    """
    twofold, heaviest = vectors(np.uint16, LANES, MOST_CELLS)[: len(board)], 0.0
    find_twofold(plan, board, twofold)
    for weight in weights.cells[: len(board)]:
        heaviest = max(heaviest, weight)
    favourite = heaviest_digit(weights, (1 << plan.size) - 1)
    cheapest, choice, options = each(-1), each(0), each(0)
    for cell in range(len(board)):
        count, either = popcount(board[cell]), twofold[cell] & board[cell]
        digits = select((either != 0) & (count > 2), either, board[cell])
        price = int(min(LEAST_PRICE * heaviest / weights.cells[cell], MOST_PRICE))
        cost = select(either, each(2), count) * price
        cost = select(digits & favourite, cost, cost + cost) | (count < 2)
        choice = select(cost < cheapest, each(cell), choice)
        options = select(cost < cheapest, digits, options)
        cheapest = minimum(cheapest, cost)
    return choice, options
