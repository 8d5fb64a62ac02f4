"""How a finder says what it found. It changes nothing itself: the pipeline takes the step.

It drafts a step as a list of patches, and offers it. The notes keep the easiest that was offered.
"""

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.records import Record
from fastpuzzle.sudoku.engine.strategies.board import (
    MOST_PATCHES,
    Board,
    Notes,
    Patch,
    cell_in,
    fill,
    homes_of,
    places_of,
    remove,
    seen_from,
)

SHOWN, STRUCK, PLACED = range(3)  # a patch's role: the pattern, what it removes, or what it fills
NOTHING = 99  # the extra difficulty of no step
MOST_STRIKES = 640  # which leaves room for the pattern


class Stage(Record):
    """One strategy of a pipeline."""

    kind: int
    tenths: int  # the rating of its easiest form
    degree: int
    forms: int
    needless_from: int  # it is passed over once the rating has reached this
    needs_one_solution: bool
    address: int  # of its finder or a user's function, or 0 if Python must be asked


@inlined
def wants(stage: Stage, form: int) -> bool:
    return stage.forms >> form & 1 != 0


@inlined
def add(notes: Notes, role: int, unit: int, positions: int, digits: int) -> None:
    draft = notes.draft
    if draft.length < (MOST_PATCHES if role == SHOWN else MOST_STRIKES):
        patch = draft.patches[draft.length]
        patch.role, patch.unit, patch.positions, patch.digits = role, unit, positions, digits
        draft.length += 1


@inlined
def add_cell(board: Board, role: int, cell: int, digits: int) -> None:
    row = board.homes[cell].each[0]
    add(board.notes, role, row.unit, 1 << row.position, digits)


@inlined
def show(board: Board, unit: int, positions: int, digits: int) -> None:
    add(board.notes, SHOWN, unit, positions, digits)


@inlined
def show_cell(board: Board, cell: int, digits: int) -> None:
    add_cell(board, SHOWN, cell, digits)


@inlined
def place(board: Board, unit: int, position: int, value: int) -> None:
    add(board.notes, PLACED, unit, position, value)


@inlined
def strike(board: Board, unit: int, positions: int, digits: int) -> None:
    """Remove those of these candidates that are there."""
    for digit in bits(digits):
        found = positions & places_of(board, digit, unit)
        if found:
            add(board.notes, STRUCK, unit, found, 1 << digit)


@inlined
def strike_seen(board: Board, cells: I64, digit: int) -> None:
    """One of the cells holds the digit, so no cell that sees them all does."""
    for home in homes_of(board, cells[0]):
        victims = places_of(board, digit, home.unit)
        for cell in cells:
            victims &= seen_from(board, cell, home.unit)
        if victims:
            add(board.notes, STRUCK, home.unit, victims, 1 << digit)


@inlined
def has_effect(board: Board) -> bool:
    return board.notes.draft.length > 0


@inlined
def is_easier(board: Board, extra: int) -> bool:
    return extra < board.notes.best.extra


@inlined
def is_settled(board: Board) -> bool:
    return board.notes.best.extra <= board.notes.enough


@inlined
def offer(board: Board, extra: int, form: int) -> None:
    """End the draft, and keep it if it is the easiest so far."""
    best, draft = board.notes.best, board.notes.draft
    if extra < best.extra:
        best.extra, best.form, best.length = extra, form, draft.length
        best.patches[: draft.length] = draft.patches[: draft.length]
    draft.length = 0


@inlined
def carry_out(board: Board, patch: Patch) -> int:
    """Returns the number of candidates that it removed."""
    removed, role, unit, digits = 0, patch.role, patch.unit, patch.digits
    for position in bits(0 if role == SHOWN else patch.positions):
        cell = cell_in(board, unit, position)
        removed += remove(board, cell, digits if role == STRUCK else ~digits)
        if role == PLACED:
            fill(board, cell, digits)
    return removed


@helper
def take_step(board: Board) -> int:
    """Carry out the best step, and return the number of candidates that it removed."""
    removed, best = 0, board.notes.best
    for patch in best.patches[: best.length]:
        removed += carry_out(board, patch)
    return removed
