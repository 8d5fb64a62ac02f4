"""Grids as lines and as drawings, all of which read back as the same grids.

`symbols` are the characters for 1, 2, ... Without them, sizes over 9 are written as numbers.
"""

import functools

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.sudoku.batch import BOXES


@functools.lru_cache(64)
def cell_names(size: int, symbols: str | None) -> tuple[str, ...]:
    """The text of a blank, and of each digit."""
    return (".", *(symbols[:size] if symbols else map(str, range(1, size + 1))))


@functools.lru_cache(64)
def _characters(size: int, symbols: str | None) -> bytes | None:
    """A table for `bytes.translate`, if each cell is one byte."""
    names = "".join(cell_names(size, symbols)).encode()
    return names.ljust(256, b"\n") if len(names) == size + 1 else None


def line(grid: U8, symbols: str | None = None) -> str:
    size = grid.shape[-1]
    if table := _characters(size, symbols):
        return grid.tobytes().translate(table).decode()
    names = cell_names(size, symbols)
    return ("" if symbols else " ").join([names[digit] for digit in grid.tobytes()])


def lines(grids: U8, symbols: str | None = None) -> bytes:
    """One line for each grid, each with its line end."""
    size = grids.shape[-1]
    if table := _characters(size, symbols):
        rows = np.full((len(grids), size * size + 1), 255, np.uint8)
        rows[:, :-1] = grids.reshape(-1, size * size)
        return rows.tobytes().translate(table)
    return "".join([line(grid, symbols) + "\n" for grid in grids]).encode()


def drawn(grid: U8, symbols: str | None = None) -> str:
    """The rows, with lines around the boxes."""
    size = grid.shape[-1]
    height, width = BOXES[size]
    names = cell_names(size, symbols)
    cell = max(map(len, names))
    rule = "+" + ("-" * (width * (cell + 1) + 1) + "+") * (size // width)
    text = [rule]
    for number, row in enumerate(grid.tolist(), 1):
        cells = [names[digit].rjust(cell) for digit in row]
        boxes = [" ".join(cells[left : left + width]) for left in range(0, size, width)]
        text.append(f"| {' | '.join(boxes)} |")
        if number % height == 0:
            text.append(rule)
    return "\n".join(text)
