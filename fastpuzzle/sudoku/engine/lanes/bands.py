"""The rules: narrow the candidates of one band, with no branch on the data.

A cell is a 9-bit mask of candidates. A band is three parallel lines (rows or columns) and the
three boxes that they cross; a triad is the three cells that one line shares with one box:

            box 0     box 1     box 2
    line 0  triad 0   triad 1   triad 2
    line 1  triad 3   triad 4   triad 5
    line 2  triad 6   triad 7   triad 8

In a band, each digit takes one triad of every line and of every box: one of six *orders*. Three
orders move one box on with each line, and three move one box back. Keeping only the triads of
surviving orders applies values to units and finds locked candidates, for all nine digits at once.
A triad also holds exactly three digits, so it needs at least three possible ones and at most three
forced ones.

The lanes of a vector may hold many grids, or the boxes of one. A `Layout` says which.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import inlined
from fastpuzzle._native.vector import Vector, has_lane_popcount, maximum, minimum, select

ALL_DIGITS = 0x1FF
ONWARD, BACKWARD = 0, 1  # `orders` has a line of each kind, by the box in which they start
ROOM = 30  # the vectors that a pass works in


class Layout(NamedTuple):
    across: int  # the step from the cells of one line to those of the next
    along: int  # the step from cell to cell in a line
    boxes: int  # how many of a band's boxes have vectors of their own: all three, or the first
    at: Callable[[np.ndarray, int, int], Vector]  # the item of a line and a box; boxes wrap round


@inlined
def like(vector: Vector, value: int) -> Vector:
    return vector & 0 | value


@inlined
def drop_lowest(digits: Vector) -> Vector:
    return digits & (digits - 1)


@inlined
def if_single(digits: Vector) -> Vector:
    """The digit if there is only one, and otherwise none: a saturating subtraction does it."""
    below = digits - 1
    return maximum(digits ^ below, below) - below


@inlined
def prefer(digits: Vector, wanted: Vector) -> Vector:
    """The wanted ones, which are among the digits, or all of them if none is wanted."""
    return digits & (wanted | (wanted == 0))


@inlined
def other_boxes(layout: Layout, triads: np.ndarray, line: int, box: int) -> Vector:
    return layout.at(triads, line, box + 1) | layout.at(triads, line, box + 2)


@inlined
def size_of(digits: Vector) -> Vector:
    """For the next two functions: how many digits there are, or else all but the lowest two."""
    return popcount(digits) if has_lane_popcount() else drop_lowest(drop_lowest(digits))


@inlined
def under_three(size: Vector) -> Vector:
    return size < 3 if has_lane_popcount() else size == 0


@inlined
def over_three(size: Vector) -> Vector:
    """Not zero where that is so."""
    return size > 3 if has_lane_popcount() else drop_lowest(size)


@inlined
def survey(layout: Layout, band: np.ndarray, held: np.ndarray, free: np.ndarray) -> Vector:
    """The digits that each triad holds, and those that no other triad of its line must have.

    Like the steps below, it returns something other than zero in the lanes that are dead.
    """
    must, least = free[9:], like(band[0], 3)
    for line in range(3):
        for box in range(layout.boxes):
            i = line * layout.across + 3 * box * layout.along
            a, b, c = band[i], band[i + layout.along], band[i + 2 * layout.along]
            held[3 * line + box] = digits = a | b | c
            least = minimum(least, size_of(digits))
            singles = if_single(a) | if_single(b) | if_single(c)
            must[box] = select(over_three(size_of(digits)), singles, digits)
        for box in range(layout.boxes):
            free[3 * line + box] = held[3 * line + box] & ~other_boxes(layout, must, 0, box)
    return under_three(least)


@inlined
def match(layout: Layout, free: np.ndarray, orders: np.ndarray, allowed: np.ndarray) -> Vector:
    """The digits that can take each order, and so the digits that each triad is allowed."""
    at = layout.at
    for box in range(layout.boxes):
        orders[3 * ONWARD + box] = free[box] & at(free, 1, box + 1) & at(free, 2, box + 2)
        orders[3 * BACKWARD + box] = free[box] & at(free, 1, box + 2) & at(free, 2, box + 1)
    for line in range(3):
        for box in range(layout.boxes):
            onward, backward = at(orders, ONWARD, box + 2 * line), at(orders, BACKWARD, box + line)
            allowed[3 * line + box] = onward | backward
    return (allowed[0] | other_boxes(layout, allowed, 0, 0)) ^ ALL_DIGITS


@inlined
def hidden_singles(needed: Vector, a: Vector, b: Vector, c: Vector) -> tuple[Vector, ...]:
    """Cut each cell of a triad down to a digit that fits in neither other. Two is one too many."""
    a_only, b_only, c_only = needed & ~(b | c), needed & ~(a | c), needed & ~(a | b)
    dead = drop_lowest(a_only) | drop_lowest(b_only) | drop_lowest(c_only)
    return dead, prefer(a, a_only), prefer(b, b_only), prefer(c, c_only)


@inlined
def narrow(
    layout: Layout, band: np.ndarray, held: np.ndarray, allowed: np.ndarray
) -> tuple[Vector, Vector]:
    """Cut the cells down to what their triads allow. Returns (dead, triads changed)."""
    along = layout.along
    dead = like(band[0], 0)
    changed = like(dead, 3 * layout.boxes)
    for line in range(3):
        for box in range(layout.boxes):
            i, t = line * layout.across + 3 * box * along, 3 * line + box
            needed = allowed[t] & ~other_boxes(layout, allowed, line, box)
            dead |= over_three(size_of(needed))
            keep = select(under_three(size_of(needed)), allowed[t], needed)
            a, b, c = band[i] & keep, band[i + along] & keep, band[i + 2 * along] & keep
            # A digit with one place in a row has one in its box too, so the columns will see it.
            if along != 1:
                clash, a, b, c = hidden_singles(needed, a, b, c)
                dead |= clash
            band[i], band[i + along], band[i + 2 * along] = a, b, c
            changed += keep == held[t]
    return dead, changed


@inlined
def settle(
    layout: Layout, band: np.ndarray, orders: np.ndarray, room: np.ndarray
) -> tuple[Vector, Vector]:
    """One pass over a band. Returns (dead, triads changed)."""
    held, allowed, free = room, room[9:], room[18:]
    dead = survey(layout, band, held, free) | match(layout, free, orders, allowed)
    overfull, changed = narrow(layout, band, held, allowed)
    return dead | overfull, changed
