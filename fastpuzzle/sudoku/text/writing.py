"""Grids as lines and as drawings, all of which read back as the same grids.

`symbols` are the characters for 1, 2, ... Without them, sizes over 9 are written as numbers.
"""

import functools
from collections.abc import Iterator

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import BOXES, DIGITS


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
    """One line for each grid."""
    return bytes(lines_buffer(grids, symbols))


def lines_buffer(grids: U8, symbols: str | None = None) -> bytes | memoryview:
    """The same, without a last copy where that can be spared."""
    size = grids.shape[-1]
    cells, table = grids.reshape(-1, size * size), _characters(size, symbols)
    text = cells if table else _numbers(cells, size)
    rows = np.empty((len(text), text.shape[1] + 1), np.uint8)
    rows[:, :-1], rows[:, -1] = text, ord("\n")
    if not table:
        return rows.tobytes().translate(None, b"\0")
    if symbols or not cells.min(initial=1):
        rows[:, -1] = len(table) - 1  # which the table makes a line end
        return rows.tobytes().translate(table)
    rows += ord("0")  # several times as fast as the table
    rows[:, -1] = ord("\n")
    return rows.reshape(-1).data


def _numbers(cells: U8, size: int) -> U8:
    """With a space between them, and each filled up to four bytes with zeros."""
    names = np.array([f" {name}" for name in cell_names(size, None)], "S4").view(np.uint32)
    text = names.take(cells).view(np.uint8)
    text[:, 0] = 0
    return text


def marks_lines(masks: U32) -> bytes:
    """One line for each 9×9 grid of pencil marks, with each digit in its place among nine."""
    present = np.arange(512)[:, None] >> np.arange(9) & 1
    spellings = np.where(present, np.arange(9) + ord("1"), ord(".")).astype(np.uint8)
    rows = np.full((len(masks), 730), ord("\n"), np.uint8)
    rows[:, :-1] = spellings.view("V9").take(masks).view(np.uint8).reshape(-1, 729)
    return rows.tobytes()


def drawn_marks(masks: U32, symbols: str | None = None, shape: Shape | None = None) -> str:
    """The rows, with each cell as the group of its candidates."""
    names = symbols or DIGITS
    groups = [
        ["".join(names[d] for d in bits(mask)) or "." for mask in row] for row in masks.tolist()
    ]
    return _drawing(groups, shape)


def drawn(grid: U8, symbols: str | None = None, shape: Shape | None = None) -> str:
    """The rows, with lines around the boxes or the jigsaw regions."""
    names = cell_names(grid.shape[-1], symbols)
    width = max(map(len, names))
    return _drawing([[names[digit].rjust(width) for digit in row] for row in grid.tolist()], shape)


def _drawing(cells: list[list[str]], shape: Shape | None) -> str:
    width = max(len(cell) for row in cells for cell in row)
    rows = [[cell.ljust(width) for cell in row] for row in cells]
    return "\n".join(_in_regions(rows, shape) if shape and shape.jigsaw else _in_boxes(rows))


def _in_boxes(rows: list[list[str]]) -> Iterator[str]:
    size, cell = len(rows), len(rows[0][0])
    height, width = BOXES[size]
    rule = "+" + ("-" * (width * (cell + 1) + 1) + "+") * (size // width)
    yield rule
    for number, cells in enumerate(rows, 1):
        boxes = [" ".join(cells[left : left + width]) for left in range(0, size, width)]
        yield f"| {' | '.join(boxes)} |"
        if number == size or (number % height == 0 and height > 1):
            yield rule


def _in_regions(rows: list[list[str]], shape: Shape) -> Iterator[str]:
    regions, span = np.pad(shape.regions, 1, constant_values=-1), len(rows[0][0]) + 2
    left, above = regions[:, 1:] != regions[:, :-1], regions[1:] != regions[:-1]
    for number, walls in enumerate(above):
        turns = (walls[:-1] | walls[1:]) & (left[number] | left[number + 1])
        corners = np.select([turns, walls[1:], left[number]], ["+", "-", "|"], " ")
        edges = np.where(walls[1:], "-" * span, " " * span)
        yield "".join(map(str.__add__, corners, edges)).rstrip()
        if number < len(rows):
            bars = np.where(left[number + 1], "|", " ")
            yield "".join(f"{bar} {cell} " for bar, cell in zip(bars, rows[number])) + "|"
