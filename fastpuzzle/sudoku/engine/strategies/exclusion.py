"""Aligned pair and triple exclusion: try every way to fill two or three cells.

A way fails if it puts a digit twice in a unit, or takes every candidate of a witness, which is a
cell with few candidates that sees them all. A candidate goes if all ways with it fail.
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I64, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record
from fastpuzzle.sudoku.engine.strategies.board import Board, is_new_cell, sees
from fastpuzzle.sudoku.engine.strategies.steps import (
    STRUCK,
    Stage,
    add_cell,
    has_effect,
    offer,
    show_cell,
)

MOST_WITNESSES = 63


class Witnesses(Record):
    changed: int  # a bit for each that may have changed since the last look
    cells: Annotated[I64, MOST_WITNESSES]
    marks: Annotated[I64, MOST_WITNESSES]
    seen_from: Annotated[I64, 625]  # for each cell, a bit for each witness that it sees
    own_bit: Annotated[I64, 625]  # and the bit that stands for itself, if any


@helper
def find_witnesses(board: Board, witnesses: Witnesses, degree: int, bases: I64) -> int:
    """Also list the cells that see two witnesses or more, and return how many those are."""
    count = witnesses.changed = 0
    for cell in range(board.size * board.size):
        witnesses.own_bit[cell] = 0
        if 2 <= popcount(board.marks[cell]) <= degree and count < MOST_WITNESSES:
            witnesses.own_bit[cell] = 1 << count
            witnesses.changed |= is_new_cell(board, cell) << count
            witnesses.cells[count], witnesses.marks[count] = cell, board.marks[cell]
            count += 1
    listed = 0
    for cell in range(board.size * board.size):
        seen = 0
        for witness in range(count if popcount(board.marks[cell]) > 1 else 0):
            seen |= sees(board, cell, witnesses.cells[witness]) << witness
        witnesses.seen_from[cell], bases[listed] = seen, cell
        listed += popcount(seen) > 1
    return listed


@inlined
def left_for_last(witnesses: Witnesses, common: int, taken: int) -> int:
    """The digits that the last cell can take after these, and leave each witness one."""
    allowed = -1
    for witness in bits(common):
        rest = witnesses.marks[witness] & ~taken
        allowed &= 0 if rest == 0 else ~rest if rest & rest - 1 == 0 else -1
    return allowed


@helper
def try_cells(board: Board, witnesses: Witnesses, cells: I64, seen: int) -> None:
    """A pair is tried as a triple whose middle cell is its first one again."""
    first, middle, last = cells[0], cells[len(cells) - 2], cells[len(cells) - 1]
    digits, common = board.marks[first] | board.marks[middle] | board.marks[last], 0
    for witness in bits(seen):
        common |= (witnesses.marks[witness] & ~digits == 0) << witness
    if not common:
        return
    first_kept = middle_kept = last_kept = 0
    for one in bits(board.marks[first]):
        others = board.marks[middle] & ~(sees(board, first, middle) << one)
        for other in bits(1 << one if middle == first else others):
            fits = board.marks[last] & left_for_last(witnesses, common, 1 << one | 1 << other)
            fits &= ~(sees(board, first, last) << one | sees(board, middle, last) << other)
            first_kept |= (fits != 0) << one
            middle_kept |= (fits != 0) << other
            last_kept |= fits
    for cell in cells:
        kept = first_kept if cell == first else last_kept if cell == last else middle_kept
        if board.marks[cell] & ~kept:
            add_cell(board, STRUCK, cell, board.marks[cell] & ~kept)
    if has_effect(board):
        for cell in cells:
            show_cell(board, cell, board.marks[cell])
        for witness in bits(common):
            show_cell(board, witnesses.cells[witness], witnesses.marks[witness])


@inlined
def thirds_for(witnesses: Witnesses, cells: I64, common: int) -> int:
    """The witnesses of either cell that see two of their common ones.

    A third that comes before the second cell has had its turn as one of the first two.
    """
    once = twice = 0
    for witness in bits(common):
        seen = witnesses.seen_from[witnesses.cells[witness]]
        once, twice = once | seen, twice | once & seen
    one, other = witnesses.own_bit[cells[0]], witnesses.own_bit[cells[1]]
    thirds = twice & (witnesses.seen_from[cells[0]] | witnesses.seen_from[cells[1]])
    tried = common & other - 1 if one and other else 0
    return thirds & ~(one | other | tried)


@kernel
def aligned_exclusion(board: Board, stage: Stage) -> None:
    """The degree is the number of cells. A third must be a witness of one of the first two."""
    witnesses, bases, cells = scratch(Witnesses, 1)[0], scratch(np.int64, 626), scratch(np.int64, 3)
    seen_from = witnesses.seen_from
    for index in range(find_witnesses(board, witnesses, stage.degree, bases)):
        for other in bases[:index]:
            cells[0], cells[1] = other, bases[index]
            common = seen_from[other] & seen_from[bases[index]]
            if popcount(common) < 2:
                continue
            is_new = (
                common & witnesses.changed != 0
                or is_new_cell(board, other)
                or is_new_cell(board, cells[1])
            )
            if stage.degree == 2 and is_new:
                try_cells(board, witnesses, cells[:2], common)
            thirds = 0 if stage.degree == 2 else thirds_for(witnesses, cells, common)
            for third in bits(thirds if is_new else thirds & witnesses.changed):
                cells[2] = witnesses.cells[third]
                if not has_effect(board):
                    try_cells(board, witnesses, cells, common & seen_from[cells[2]])
            if has_effect(board):
                return offer(board, 0, 0)
