"""Lay out a grid's slots on the board as squares, and join the two squares of each open cell."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I32, U32, Bytes, inlined, kernel
from fastpuzzle._native.records import Records
from fastpuzzle.crossword.engine.board import NONE, WIDTH, Board, Section, Slot, Square

OPEN_SIGN, UNFILLED_SIGN, END_SIGN = ord("."), ord("*"), ord("\n")


class Outline(NamedTuple):
    """What the board does not have of the grid and its words."""

    is_open: Bytes  # by cell
    sections: Records[Section]  # by group
    first_cells: I32  # the rest are by slot
    steps: I32  # from one of its cells to the next
    groups: I32
    kinds: I32
    limits: I32


@inlined
def mask_of(sign: int, alphabet: U32) -> int:
    if sign in (OPEN_SIGN, UNFILLED_SIGN):
        return -1 if len(alphabet) == 64 else ~(-1 << len(alphabet))
    mask = 0
    for letter in range(len(alphabet)):
        mask |= (sign == alphabet[letter]) << letter
    return mask


@inlined
def join(board: Board, square: int, twin: int) -> None:
    link, crossing = board.squares[square], board.squares[twin].slot
    link.twin, link.crossing = twin, crossing
    link.bit = 1 << (twin - board.slots[crossing].first_square & 63)


@inlined
def lay_out_slot(outline: Outline, board: Board, index: int, first_squares: I32) -> None:
    """`first_squares` has, by cell, the square that has been laid there, or NONE."""
    slot, cell, step = board.slots[index], outline.first_cells[index], outline.steps[index]
    for sign in board.entries[slot.first_sign :]:
        if sign == END_SIGN:
            break
        square = slot.first_square + slot.length
        slot.length += 1
        board.first_masks[square] = mask_of(sign, board.words.signs)
        board.squares[square] = Square(index, square, index, NONE, 0, 0)
        if sign == OPEN_SIGN:
            while not outline.is_open[cell]:
                cell += step
            if first_squares[cell] == NONE:
                first_squares[cell] = square
            else:
                join(board, square, first_squares[cell])
                join(board, first_squares[cell], square)
            board.squares[square].cell = cell
            cell += step


@inlined
def group_peers(slots: Records[Slot], peers: I32) -> None:
    """Sort the slots by length, and tell each where those of its own length are."""
    length, end = -1, 0
    while end < len(slots):
        length, first = length + 1, end
        for index in range(len(slots)):
            if slots[index].length == length:
                peers[end] = index
                end += 1
        for peer in peers[first:end]:
            slots[peer].first_peer, slots[peer].peers_end = first, end


@kernel
def lay_out(outline: Outline, board: Board) -> int:
    """The slots, squares and first masks start as zeros. Returns the number of cells to fill."""
    first_squares = board.cells  # which has room for all cells, and is packed at the end
    first_squares[:] = NONE
    square = sign = count = 0
    for index in range(len(board.slots)):
        slot = board.slots[index]
        slot.group = outline.sections[outline.groups[index]]
        slot.first_kind, slot.first_limit = outline.kinds[index], outline.limits[index]
        slot.first_square, slot.first_sign = square, sign
        lay_out_slot(outline, board, index, first_squares)
        square, sign = square + (slot.length + WIDTH - 1 & -WIDTH), sign + slot.length + 1
    group_peers(board.slots, board.peers)
    for square in first_squares:
        if square != NONE:
            board.cells[count] = square
            count += 1
    return count
