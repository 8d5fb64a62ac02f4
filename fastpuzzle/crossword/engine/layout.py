"""Lay out a grid's slots as squares, and join the two squares of each open cell."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I32, I64, U32, Bytes, inlined, kernel
from fastpuzzle._native.records import Records
from fastpuzzle.crossword.engine.board import NONE, WIDTH, Section, Slot, Square

OPEN_SIGN, UNFILLED_SIGN, END_SIGN = ord("."), ord("*"), ord("\n")


class Outline(NamedTuple):
    """The grid and its words. A sign is a code point."""

    is_open: Bytes  # by cell
    entries: U32  # the signs of each slot's entry, and a line end
    first_cells: I32  # by slot
    steps: I32  # by slot, from one of its cells to the next
    groups: I32  # by slot, its place in `sections`
    sections: Records[Section]
    alphabet: U32


class Layout(NamedTuple):
    slots: Records[Slot]
    peers: I32  # the slots, sorted by length
    squares: Records[Square]
    masks: I64  # by square
    first_squares: I32  # by cell, or NONE


@inlined
def mask_of(sign: int, alphabet: U32) -> int:
    if sign in (OPEN_SIGN, UNFILLED_SIGN):
        return -1 if len(alphabet) == 64 else ~(-1 << len(alphabet))
    mask = 0
    for letter in range(len(alphabet)):
        mask |= (sign == alphabet[letter]) << letter
    return mask


@inlined
def join(layout: Layout, square: int, twin: int) -> None:
    link, crossing = layout.squares[square], layout.squares[twin].slot
    link.twin, link.crossing = twin, crossing
    link.bit = 1 << (twin - layout.slots[crossing].first_square & 63)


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
def lay_out(outline: Outline, layout: Layout) -> int:
    """Returns the number of squares."""
    square = read = 0
    layout.first_squares[:] = NONE
    for index in range(len(layout.slots)):
        layout.slots[index] = Slot()
        slot, cell, step = layout.slots[index], outline.first_cells[index], outline.steps[index]
        slot.group, slot.first_square = outline.sections[outline.groups[index]], square
        for sign in outline.entries[read:]:
            if sign == END_SIGN:
                break
            layout.masks[square] = mask_of(sign, outline.alphabet)
            layout.squares[square] = Square(index, square, index, NONE, 0)
            if sign == OPEN_SIGN:
                while not outline.is_open[cell]:
                    cell += step
                if layout.first_squares[cell] == NONE:
                    layout.first_squares[cell] = square
                else:
                    join(layout, square, layout.first_squares[cell])
                    join(layout, layout.first_squares[cell], square)
                cell += step
            square += 1
        slot.length, slot.first_sign = square - slot.first_square, read
        read += slot.length + 1
        while square % WIDTH:
            layout.masks[square], layout.squares[square] = 0, Square(index, square, index, NONE, 0)
            square += 1
    group_peers(layout.slots, layout.peers)
    return square
