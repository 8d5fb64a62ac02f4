"""How likely each candidate is, by belief propagation. It orders guesses, and proves nothing.

Each equation gives each of its blanks *odds* for every rank: the weight of the rows that have it.
Each rank has a *price*, which moves until the blanks expect to use as many copies as the bank has.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import F64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossmath.engine.board import Board
from fastpuzzle.crossmath.engine.candidates import NO_RANK, Search, candidates_of, next_rank
from fastpuzzle.crossmath.engine.tables import (
    MOST_COLUMNS,
    MOST_RANKS,
    Tables,
    columns_of,
    live_counts,
    rank_in,
)

SLIGHT = 1e-9  # odds and prices stay within this factor of 1, so that no product is 0
FIRST_ROUNDS, ROUNDS = 10, 2  # before a guess at the top, and before a deeper one
TABLE_RANKS = MOST_COLUMNS * MOST_RANKS


class Odds(NamedTuple):
    tables: Tables
    by_blank: F64  # by number, direction of the equation, and rank
    prices: F64  # by rank


@inlined
def odds_from(search: Search, odds: Odds, number: int, down: int) -> F64:
    size = search.state.pool_size
    return odds.by_blank[(2 * number + down) * size : (2 * number + down + 1) * size]


@helper
def likeliest(board: Board, search: Search, odds: Odds, number: int) -> int:
    """The best guess for a blank. The odds carry over from the guess before."""
    for _ in range(ROUNDS if search.state.depth else FIRST_ROUNDS):
        for equation in range(board.heading.equations):
            if live_counts(board, odds.tables, search.state.depth)[equation] > 1:
                weigh_rows(board, search, odds, equation)
        move_prices(search, odds)
    shares = scratch(np.float64, MOST_RANKS)[: search.state.pool_size]
    weigh_ranks(search, odds, number, shares)
    best = 0
    for rank in range(len(shares)):
        best = rank if shares[rank] > shares[best] else best
    return best


@inlined
def weigh_rows(board: Board, search: Search, odds: Odds, equation: int) -> None:
    given, sums = scratch(np.float64, TABLE_RANKS), scratch(np.float64, TABLE_RANKS)
    columns, size = columns_of(odds.tables, equation), search.state.pool_size
    down, first = board.equations[equation].down, odds.tables.by_equation[equation].first
    count = live_counts(board, odds.tables, search.state.depth)[equation]
    search.state.steps += count + size
    for column, number in enumerate(columns):
        crossing = odds_from(search, odds, number, 1 - down)
        for rank in range(size):
            given[column * size + rank] = crossing[rank] * odds.prices[rank]
    sums[: len(columns) * size] = 0.0
    for row in odds.tables.rows[first : first + count]:
        weight = 1.0
        for column in range(len(columns)):
            weight *= given[column * size + rank_in(row, column)]
        for column in range(len(columns)):
            sums[column * size + rank_in(row, column)] += weight
    for column, number in enumerate(columns):
        own, total = odds_from(search, odds, number, down), 0.0
        for rank in range(size):
            sums[column * size + rank] /= given[column * size + rank]
            total += sums[column * size + rank]
        for rank in range(size):
            own[rank] = sums[column * size + rank] * (1 / total) + SLIGHT


@helper
def weigh_ranks(search: Search, odds: Odds, number: int, shares: F64) -> float:
    """Give each rank its weight in a blank, and return their sum."""
    across, down = odds_from(search, odds, number, 0), odds_from(search, odds, number, 1)
    candidates, total = candidates_of(search, number), 0.0
    search.state.steps += search.sizes[number]
    shares[:] = 0.0
    rank = next_rank(candidates, 0)
    while rank != NO_RANK:
        shares[rank] = across[rank] * down[rank] * odds.prices[rank]
        total, rank = total + shares[rank], next_rank(candidates, rank + 1)
    return total


@inlined
def move_prices(search: Search, odds: Odds) -> None:
    size = search.state.pool_size
    demand, shares = scratch(np.float64, MOST_RANKS), scratch(np.float64, MOST_RANKS)[:size]
    demand[:size] = SLIGHT
    for number in search.blanks[: search.state.blanks]:
        scale = 1 / weigh_ranks(search, odds, number, shares)
        for rank in range(size):
            demand[rank] += shares[rank] * scale
    for rank in range(size):
        if search.copies[rank]:
            price = odds.prices[rank] * min(max(search.copies[rank] / demand[rank], 0.5), 2.0)
            odds.prices[rank] = min(max(price, SLIGHT), 1 / SLIGHT)
