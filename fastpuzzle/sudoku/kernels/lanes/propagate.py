"""Narrow the candidates of sixteen grids at once.

A cell is a 9-bit mask of candidates. A band is three parallel lines (rows or columns) and the
three boxes that they cross; a triad is the three cells that one line shares with one box:

            box 0     box 1     box 2
    line 0  triad 0   triad 1   triad 2
    line 1  triad 3   triad 4   triad 5
    line 2  triad 6   triad 7   triad 8

In a band, each digit takes one triad of every line and of every box: one of six *orders*.
Keeping only the triads of surviving orders applies values to units and finds locked candidates,
for all nine digits at once. A triad also holds exactly three digits, so it needs at least three
possible ones and at most three forced ones.
"""

import os
import numpy as np

from fastpuzzle._native.kernel import helper, inlined
from fastpuzzle._native.memory import vectors
from fastpuzzle._native.vector import Vector, maximum, minimum, splat, where

LANES = 16
ALL_DIGITS = 0x1FF
SOLVED_SUM = 9 * ALL_DIGITS
ORDERS = np.array([(0, 4, 8), (0, 5, 7), (1, 3, 8), (1, 5, 6), (2, 3, 7), (2, 4, 6)])
X = int(os.environ.get("X", 2044))
NAKED_R, NAKED_C, HID_R, HID_C, LOW_R, LOW_C, HIGH_R, HIGH_C, TWO_R, TWO_C, CH_R, SEQ, OLD = (
    X >> k & 1 for k in range(13)
)


@inlined
def lanes_of(value: int) -> Vector:
    return splat(np.uint16, LANES, value)


@inlined
def drop_lowest(digits: Vector) -> Vector:
    return digits & (digits - 1)


@inlined
def if_single(digits: Vector) -> Vector:
    """The digit if there is only one, and otherwise none: a saturating subtraction does it."""
    below = digits - 1
    return maximum(digits ^ below, below) - below


@inlined
def rest_of_line(triads: np.ndarray, t: int) -> Vector:
    line = t - t % 3
    return triads[line + (t + 1) % 3] | triads[line + (t + 2) % 3]


@inlined
def narrow(cell: Vector, hidden: Vector) -> Vector:
    """The cell, cut down to `hidden` if there is a digit that fits nowhere else."""
    return cell & (hidden | (hidden == 0))


@inlined
def propagate_band(cells, orders, band, first, across, along, naked, hid, low, high, two):
    dead = changed = total = none = lanes_of(0)
    least = lanes_of(1)
    may, must, free = (
        vectors(np.uint16, LANES, 9),
        vectors(np.uint16, LANES, 9),
        vectors(np.uint16, LANES, 9),
    )
    singles = vectors(np.uint16, LANES, 27)
    for t in range(9):
        i = first + t // 3 * across + t % 3 * 3 * along
        a, b, c = cells[i], cells[i + along], cells[i + 2 * along]
        may[t] = a | b | c
        singles[3 * t], singles[3 * t + 1], singles[3 * t + 2] = (
            if_single(a),
            if_single(b),
            if_single(c),
        )
        must[t] = if_single(a) | if_single(b) | if_single(c)
        if low:
            past_two = drop_lowest(drop_lowest(may[t]))
            least = minimum(least, past_two)
            must[t] |= may[t] & (drop_lowest(past_two) == 0)
    for t in range(9):
        free[t] = may[t] & ~rest_of_line(must, t)
        may[t] = none

    for k in range(6):
        order = free[ORDERS[k, 0]] & free[ORDERS[k, 1]] & free[ORDERS[k, 2]]
        orders[6 * band + k] = order
        for line in range(3):
            may[ORDERS[k, line]] |= order

    dead |= (may[0] | may[1] | may[2]) ^ ALL_DIGITS
    for t in range(9):
        i = first + t // 3 * across + t % 3 * 3 * along
        needed = may[t] & ~rest_of_line(may, t)
        keep = may[t]
        if high:
            past_two = drop_lowest(drop_lowest(needed))
            dead |= drop_lowest(past_two)
            keep = needed | (may[t] & (past_two == 0))
        a0, b0, c0 = cells[i], cells[i + along], cells[i + 2 * along]
        a, b, c = a0 & keep, b0 & keep, c0 & keep
        if naked:
            a1, b1, c1 = if_single(a), if_single(b), if_single(c)
            if OLD:
                a1, b1, c1 = singles[3 * t], singles[3 * t + 1], singles[3 * t + 2]
            a, b, c = a & ~(b1 | c1), b & ~(a1 | c1), c & ~(a1 | b1)
        if hid:
            a_only, b_only, c_only = needed & ~(b | c), needed & ~(a | c), needed & ~(a | b)
            if two:
                dead |= drop_lowest(a_only) | drop_lowest(b_only) | drop_lowest(c_only)
            a, b, c = narrow(a, a_only), narrow(b, b_only), narrow(c, c_only)
        cells[i], cells[i + along], cells[i + 2 * along] = a, b, c
        changed -= a + b + c != a0 + b0 + c0
        total += a + b + c
        if along == 9:
            least = minimum(minimum(least, a), minimum(b, c))
    return dead | (least == 0), changed, total


@inlined
def broken(cells: np.ndarray) -> Vector:
    covered = least = lanes_of(ALL_DIGITS)
    for unit in range(9):
        row = column = box = lanes_of(0)
        for k in range(9):
            least = minimum(least, cells[9 * unit + k])
            row |= cells[9 * unit + k]
            column |= cells[9 * k + unit]
            box |= cells[unit // 3 * 27 + unit % 3 * 3 + k // 3 * 9 + k % 3]
        covered &= row & column & box
    return (covered != ALL_DIGITS) | (least == 0)


@inlined
def sweep(cells, orders, active):
    dead = changed = total = lanes_of(0)
    if SEQ:
        for k in range(3):
            d, ch, _ = propagate_band(
                cells, orders, k, 27 * k, 9, 1, NAKED_R, HID_R, LOW_R, HIGH_R, TWO_R
            )
            dead |= d
            if CH_R:
                changed += ch
        for k in range(3):
            d, ch, t = propagate_band(
                cells, orders, 3 + k, 3 * k, 1, 9, NAKED_C, HID_C, LOW_C, HIGH_C, TWO_C
            )
            dead |= d
            changed += ch
            total += t
    else:
        for k in range(3):
            d, ch, _ = propagate_band(
                cells, orders, k, 27 * k, 9, 1, NAKED_R, HID_R, LOW_R, HIGH_R, TWO_R
            )
            dead |= d
            if CH_R:
                changed += ch
            d, ch, t = propagate_band(
                cells, orders, 3 + k, 3 * k, 1, 9, NAKED_C, HID_C, LOW_C, HIGH_C, TWO_C
            )
            dead |= d
            changed += ch
        for k in range(81):
            total += cells[k]
    full = where(total <= SOLVED_SUM) & active & ~where(dead)
    failed = where(dead) & active
    if full:
        failed |= full & where(broken(cells))
    return failed, full & ~failed, changed
