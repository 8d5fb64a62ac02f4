"""Every true filling of an equation, as the rows of a table that a search strikes out.

columns   the equation's blanks, up to eight
row       | ... | rank of column 1 | rank of column 0 |      a byte each
rows      | live | struck at this depth | struck before |    so `live` alone takes it back
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossmath.engine.arithmetic import ANYTHING, TOO_BIG, missing
from fastpuzzle.crossmath.engine.board import Board, find_blank, part
from fastpuzzle.crossmath.engine.candidates import (
    NO_RANK,
    Search,
    candidates_of,
    has,
    include,
    narrow,
    next_rank,
    rank_of,
    wake,
)
from fastpuzzle.crossmath.engine.packing import HIDDEN

MOST_COLUMNS = 8
MOST_RANKS = 256
MOST_TRIES = 1 << 21  # for one table
SET_WORDS = MOST_RANKS // 64
NO_TABLE = -1


class Listed(Record):
    """How far the making of the tables has come."""

    equations: int
    rows: int


class Table(Record):
    first: int  # row
    width: int
    columns: Annotated[I64, MOST_COLUMNS]


class Tables(NamedTuple):
    listed: Listed
    by_equation: Records[Table]
    live: I64  # by depth and equation: a count of rows, or NO_TABLE
    rows: I64


@inlined
def has_table(tables: Tables, equation: int) -> bool:
    return tables.live[equation] != NO_TABLE


@inlined
def live_counts(board: Board, tables: Tables, depth: int) -> I64:
    return part(tables.live, board.heading.equations, depth)


@inlined
def copy_live_counts(board: Board, tables: Tables, depth: int) -> None:
    """For the guess that is about to be made at this depth."""
    live_counts(board, tables, depth + 1)[:] = live_counts(board, tables, depth)


@inlined
def columns_of(tables: Tables, equation: int) -> I64:
    return tables.by_equation[equation].columns[: tables.by_equation[equation].width]


@inlined
def rank_in(row: int, column: int) -> int:
    return row >> 8 * column & 255


@helper
def tabulate(board: Board, search: Search, tables: Tables, steps: int) -> None:
    """Give each equation its table, unless that is too big, until the steps come to `steps`."""
    listed = tables.listed
    while listed.equations < board.heading.equations and search.state.steps < steps:
        equation, table, count = listed.equations, tables.by_equation[listed.equations], NO_TABLE
        width, last = find_blank(board, search.values, equation)
        if 0 < width <= MOST_COLUMNS:
            table.first, tries = listed.rows, 1
            for number in board.members[board.equations[equation].start : last + 1]:
                if search.values[number] == HIDDEN:
                    table.columns[table.width] = number
                    table.width += 1
                    tries = (
                        min(tries * search.sizes[number], 1 << 40) if table.width < width else tries
                    )
            rows = tables.rows[listed.rows :]
            if tries <= min(MOST_TRIES, len(rows)):
                count = list_rows(board, search, equation, last, table.columns[:width], rows)
        tables.live[equation] = count
        listed.equations, listed.rows = equation + 1, listed.rows + max(count, 0)


@inlined
def list_rows(
    board: Board, search: Search, equation: int, last: int, columns: I64, rows: I64
) -> int:
    """Turn all columns but the last like an odometer, and work that one out."""
    ranks, final = scratch(np.int64, MOST_COLUMNS), len(columns) - 1
    count, column, ranks[0] = 0, 0, NO_RANK
    while column >= 0:
        if column < final:
            ranks[column] = turn(search, columns[column], ranks[column])
            ranks[column + 1] = NO_RANK
            column += 1 if ranks[column] != NO_RANK else -1
            continue
        search.state.steps += len(columns)
        value = missing(board, search.values, equation, last)
        ranks[final] = rank_of(search, value) if value >= 0 else NO_RANK
        if value in (ANYTHING, TOO_BIG):
            count = NO_TABLE
        elif count != NO_TABLE and ranks[final] != NO_RANK and search.copies[ranks[final]]:
            rows[count] = 0
            for place in range(len(columns)):
                rows[count] |= ranks[place] << 8 * place
            count += 1
        column -= 1
    return count


@inlined
def turn(search: Search, number: int, rank: int) -> int:
    """Put back a blank's trial value and take its next one. After the last it is hidden again."""
    if rank != NO_RANK:
        search.copies[rank] += 1
    rank = next_rank(candidates_of(search, number), rank + 1)
    while rank != NO_RANK and not search.copies[rank]:
        rank = next_rank(candidates_of(search, number), rank + 1)
    search.values[number] = HIDDEN
    if rank != NO_RANK:
        search.values[number] = search.pool[rank]
        search.copies[rank] -= 1
    return rank


@helper
def strike_rows(board: Board, search: Search, tables: Tables, equation: int) -> bool:
    """Keep the rows that are made of candidates, and the candidates that are in a row."""
    columns, live = columns_of(tables, equation), live_counts(board, tables, search.state.depth)
    rows, count = tables.rows[tables.by_equation[equation].first :], live[equation]
    search.state.steps += 4 + count
    for column, number in enumerate(columns):
        candidates, kept = candidates_of(search, number), 0
        for place in range(count):
            row = rows[place]
            rows[place], rows[kept] = rows[kept], row
            kept += has(candidates, rank_in(row, column))
        count = kept
    live[equation] = count
    support, settled = scratch(np.int64, SET_WORDS)[: search.state.words], False
    for column, number in enumerate(columns):
        if count and search.values[number] == HIDDEN:
            support[:] = 0
            for row in rows[:count]:
                include(support, rank_in(row, column))
            if not narrow(board, search, number, support):
                count = 0
            settled |= search.values[number] != HIDDEN
    search.queued[equation] = False
    if settled:  # the bank may have settled it on a value that the others do not fit
        wake(search, equation)
    return count > 0
