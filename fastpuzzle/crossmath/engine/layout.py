"""Grow a grid of true equations, each across one that is already there.

The *plot* has numbers only in its odd rows and odd columns, so signs never touch. Around it is a
margin, and a wall keeps a row from running on into the next:

    . . . . . . . #
    . 2 + 7 = 9 . #
    . * . . . . . #
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I64, Bytes, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.random import below
from fastpuzzle._native.records import Record
from fastpuzzle.crossmath.engine.numbers import Recipe, fill_equation, fingerprint
from fastpuzzle.crossmath.engine.packing import EMPTY, EQUALS, HIDDEN, PLUS, heading_of, pack_row

WALL = -8
NOWHERE = -1

NUMBERS_COMPARED = 3  # for the one with the best place for an equation
FILLINGS_TRIED = 6


class Tally(Record):
    stride: int  # of the cells
    size: int
    placed: int  # equations
    born: int
    open: int
    loops: int
    orientations: int  # a bit for each that is used
    signs: int  # the same, with bit k for the sign PLUS - k
    uses: Annotated[I64, 4]  # of each sign


class Plot(NamedTuple):
    tally: Tally
    cells: I64
    open: I64  # the cells of numbers that may yet be crossed
    born: I64  # the cells of all numbers, oldest first
    born_by: I64  # by equation: how many numbers there were once it was placed
    prints: I64  # by equation: its fingerprint


@helper
def grow(plot: Plot, recipe: Recipe, random: I64, columns: int, rows: int, recent: int) -> bool:
    """Start from a fresh tally. No equation repeats the `recent` before it. False if stuck."""
    tally = plot.tally
    clear_plot(plot, columns, rows)
    while tally.placed < recipe.equations:
        count = 3 + (recipe.operands == 3 and (not tally.placed or below(random, 2) == 1))
        if not tally.placed:
            index, (first, stride) = 0, first_place(plot, random, columns, rows, count)
        else:
            index, first, stride = best_place(plot, random, count)
        placed = first != NOWHERE and place(plot, recipe, random, first, stride, count, recent)
        if not placed and tally.open and not below(random, 4):
            close(plot, index)
        if not tally.open:
            break
    return tally.placed == recipe.equations


@inlined
def clear_plot(plot: Plot, columns: int, rows: int) -> None:
    stride = plot.tally.stride = 2 * columns + 2
    size = plot.tally.size = stride * (2 * rows + 1)
    plot.cells[:size] = EMPTY
    for row in range(2 * rows + 1):
        plot.cells[(row + 1) * stride - 1] = WALL


@inlined
def close(plot: Plot, index: int) -> None:
    plot.tally.open -= 1
    plot.open[index] = plot.open[plot.tally.open]


@inlined
def first_place(plot: Plot, random: I64, columns: int, rows: int, count: int) -> tuple[int, int]:
    down = columns < count or (rows >= count and below(random, 2) == 1)
    column = below(random, columns - (0 if down else count - 1))
    row = below(random, rows - (count - 1 if down else 0))
    stride = plot.tally.stride
    return (2 * row + 1) * stride + 2 * column + 1, stride if down else 1


@inlined
def crossings(plot: Plot, first: int, stride: int, count: int) -> int:
    """The numbers that an equation here would share, or 0 if it does not fit."""
    if first < stride or first + (2 * count - 1) * stride >= plot.tally.size:
        return 0
    shared, fits = 0, plot.cells[first - stride] == EMPTY
    for index in range(count):
        token = plot.cells[first + 2 * index * stride]
        shared += token >= 0
        fits &= (token != WALL) & (plot.cells[first + (2 * index + 1) * stride] == EMPTY)
    return shared * fits


@inlined
def best_place(plot: Plot, random: I64, count: int) -> tuple[int, int, int]:
    """An open number's index, and an equation's first cell and stride: one that closes a loop."""
    best_score, best = 0, (0, NOWHERE, 0)
    for _ in range(NUMBERS_COMPARED):
        index = below(random, plot.tally.open)
        cell = plot.open[index]
        across = plot.cells[cell - 1] == EMPTY and plot.cells[cell + 1] == EMPTY
        stride = 1 if across else plot.tally.stride
        best = best if best_score else (index, NOWHERE, 0)
        for offset in range(count):
            first = cell - 2 * offset * stride
            shared = crossings(plot, first, stride, count)
            # With every number shared, the equation is seldom true.
            score = 1 + below(random, 64) + 56 * (1 < shared < count) if shared else 0
            if score > best_score:
                best_score, best = score, (index, first, stride)
    return best


@inlined
def choose_sign(plot: Plot, recipe: Recipe, random: I64) -> int:
    """The less used of two at random."""
    best = NOWHERE
    for _ in range(2):
        index = below(random, 4)
        while not recipe.signs >> index & 1:
            index = below(random, 4)
        if best == NOWHERE or plot.tally.uses[index] < plot.tally.uses[best]:
            best = index
    return PLUS - best


@inlined
def place(
    plot: Plot, recipe: Recipe, random: I64, first: int, stride: int, count: int, recent: int
) -> bool:
    values, placed = scratch(np.int64, 5), plot.tally.placed
    turned = 2 * (stride > 1)
    for attempt in range(FILLINGS_TRIED):
        used = plot.tally.orientations >> turned & 3
        result_first = used & 1 if popcount(used) == 1 and attempt < 3 else below(random, 2)
        for index in range(count):
            cell = first + 2 * stride * position(index, count, result_first)
            values[index] = max(plot.cells[cell], HIDDEN)
        sign = choose_sign(plot, recipe, random)
        second = choose_sign(plot, recipe, random) if count == 4 else 0
        if fill_equation(recipe, random, values, sign, second):
            plot.prints[placed] = fingerprint(values, count)
            if not repeats(plot.prints[max(placed - recent, 0) : placed], plot.prints[placed]):
                plot.tally.orientations |= 1 << turned + result_first
                write_signs(plot, first + stride, 2 * stride, result_first, sign, second)
                write_numbers(plot, first, 2 * stride, result_first, values[:count])
                return True
    return False


@inlined
def position(index: int, count: int, result_first: int) -> int:
    return 0 if index + result_first == count else index + result_first


@inlined
def repeats(earlier: I64, fingerprint: int) -> bool:
    count = 0
    for other in earlier:
        count += other == fingerprint
    return count > 0


@inlined
def write_signs(plot: Plot, first: int, stride: int, result_first: int, a: int, b: int) -> None:
    count = 3 if b else 2
    for index in range(count):
        sign = EQUALS if index == count - 1 else b if index else a
        plot.cells[first + stride * position(index, count, result_first)] = sign
        if sign != EQUALS:
            plot.tally.uses[PLUS - sign] += 1
            plot.tally.signs |= 1 << PLUS - sign


@inlined
def write_numbers(plot: Plot, first: int, stride: int, result_first: int, values: I64) -> None:
    tally, shared = plot.tally, 0
    for index in range(len(values)):
        cell = first + stride * position(index, len(values), result_first)
        if plot.cells[cell] == EMPTY:
            plot.cells[cell] = values[index]
            plot.born[tally.born] = plot.open[tally.open] = cell
            tally.born += 1
            tally.open += 1
        else:
            shared += 1
            close_cell(plot, cell)
    tally.loops += shared > 1
    plot.born_by[tally.placed] = tally.born
    tally.placed += 1


@inlined
def close_cell(plot: Plot, cell: int) -> None:
    for index in range(plot.tally.open):
        if plot.open[index] == cell:
            close(plot, index)
            break


@helper
def crop(plot: Plot, packed: Bytes) -> None:
    """Pack the cells in use, and turn `born` into the packed puzzle's cells."""
    stride, born = plot.tally.stride, plot.born[: plot.tally.born]
    top, left, bottom, right = plot.tally.size, stride, 0, 0
    for cell in born:
        row, column = divmod(cell, stride)
        top, bottom = min(top, row), max(bottom, row)
        left, right = min(left, column), max(right, column)
    width, height = right - left + 1, bottom - top + 1
    heading = heading_of(packed)
    heading.width, heading.height = width, height
    for row in range(height):
        first = (top + row) * stride + left
        pack_row(packed, row, plot.cells[first : first + width])
    for index in range(len(born)):
        row, column = divmod(born[index], stride)
        born[index] = (row - top) * width + column - left
