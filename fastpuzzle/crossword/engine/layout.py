"""Lay out a grid's slots as squares, and join the two squares of each open cell."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I32, I64, U32, Bytes, kernel
from fastpuzzle._native.records import Records
from fastpuzzle.crossword.engine.board import NONE, WIDTH, Slot, Square

OPEN_SIGN, UNFILLED_SIGN = ord("."), ord("*")


class Outline(NamedTuple):
    """The grid. A sign is a code point."""

    is_open: Bytes  # by cell
    signs: U32  # of each entry in turn
    lengths: I32  # by slot, of its entry
    first_cells: I32  # by slot
    steps: I32  # by slot, from one of its cells to the next
    groups: I32  # by slot, which of `blanks` it starts as
    blanks: Records[Slot]  # each has the fields of a group of words
    alphabet: U32


class Layout(NamedTuple):
    slots: Records[Slot]
    peers: I32  # the slots, sorted by length; this one is given
    squares: Records[Square]
    masks: I64
    cells: I32  # by cell, its first square, or NONE


@kernel
def lay_out(outline: Outline, layout: Layout) -> int:
    """Returns the number of squares."""
    square = read = 0
    layout.cells[:] = NONE
    for index in range(len(layout.slots)):
        layout.slots[index] = outline.blanks[outline.groups[index]]
        slot, cell = layout.slots[index], outline.first_cells[index]
        slot.length, slot.first_square = outline.lengths[index], square
        for position in range(slot.length + WIDTH - 1 & -WIDTH):
            sign = outline.signs[read + position] if position < slot.length else 0
            is_blank, mask = sign in (OPEN_SIGN, UNFILLED_SIGN), 0
            for letter in range(len(outline.alphabet) if sign else 0):
                mask |= (is_blank or sign == outline.alphabet[letter]) << letter
            layout.masks[square] = mask
            layout.squares[square] = Square(index, square, index, NONE, 0)
            if sign == OPEN_SIGN:
                while not outline.is_open[cell]:
                    cell += outline.steps[index]
                twin = layout.cells[cell]
                if twin == NONE:
                    layout.cells[cell] = square
                else:
                    other = layout.squares[twin].slot
                    bit = 1 << (twin - layout.slots[other].first_square & 63)
                    layout.squares[square] = Square(index, twin, other, NONE, bit)
                    layout.squares[twin] = Square(other, square, index, NONE, 1 << (position & 63))
                cell += outline.steps[index]
            square += 1
        read += slot.length
    peers, first = layout.peers, 0
    for end in range(1, len(peers) + 1):
        if end == len(peers) or outline.lengths[peers[end]] != outline.lengths[peers[first]]:
            for peer in peers[first:end]:
                layout.slots[peer].first_peer, layout.slots[peer].peers_end = first, end
            first = end
    return square
