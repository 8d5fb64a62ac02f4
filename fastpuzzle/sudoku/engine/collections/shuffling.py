"""Turn grids into random equivalents, by their digits, lines, bands and stacks."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.random import below, permute, start_stream


@inlined
def random_order(stream: I64, items: U8) -> None:
    for k in range(len(items)):
        items[k] = k
    permute(stream, items)


@inlined
def random_lines(stream: I64, lines: U8, bands: int, height: int) -> None:
    band_order, within = scratch(np.uint8, 25)[:bands], scratch(np.uint8, 25)[:height]
    random_order(stream, band_order)
    for band in range(bands):
        random_order(stream, within)
        for k in range(height):
            lines[height * band + k] = height * band_order[band] + within[k]


@helper
def shuffle_grid(stream: I64, grid: U8, height: int, width: int) -> None:
    """For boxes of this height and width. Only square ones allow transposing."""
    size = height * width
    old, digits = scratch(np.uint8, 625), scratch(np.uint8, 26)
    rows, columns = scratch(np.uint8, 25), scratch(np.uint8, 25)
    old[: size * size] = grid
    random_order(stream, digits[1 : size + 1])
    digits[0] = 255  # so that a blank stays 0
    random_lines(stream, rows, width, height)
    random_lines(stream, columns, height, width)
    across, along = (size, 1) if below(stream, 2) or height != width else (1, size)
    for row in range(size):
        for column in range(size):
            digit = old[rows[row] * across + columns[column] * along]
            grid[size * row + column] = digits[digit] + 1


@kernel
def shuffle_grids(grids: U8, height: int, width: int, seed: int, first: int) -> None:
    stream, cells = scratch(np.int64, 1), (height * width) ** 2
    for grid in range(len(grids) // cells):
        start_stream(stream, seed, first + grid)
        shuffle_grid(stream, grids[grid * cells : (grid + 1) * cells], height, width)
