"""The rules of a grid, as a table of units: the groups of cells that hold each digit once."""

import functools
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.errors import PuzzleError, excerpt, flag
from fastpuzzle.sudoku.batch import BOXES, checked_size

DIAGONALS = ("the main diagonal", "the anti-diagonal")


class Shape:
    """A grid's size, whether its diagonals count, and its jigsaw regions if it has no boxes.

    `regions` gives each cell a label: one character in a string, or one number in an array.
    Cells are numbered row by row. The units are the rows, columns, regions and diagonals.
    """

    def __init__(self, size: int = 9, diagonal: bool = False, regions: Any = None) -> None:
        self.size, self.diagonal = checked_size(size), flag("diagonal", diagonal)
        boxes = _boxes(self.size)
        self._regions = boxes if regions is None else _numbered(regions, self.size)
        self.jigsaw = self._regions != boxes
        self.classic = self.size == 9 and not self.diagonal and not self.jigsaw

    @property
    def regions(self) -> I64:
        """The box or region of each cell, numbered in the order of their first cells."""
        return np.array(list(self._regions), np.int64).reshape(self.size, self.size)

    @property
    def units(self) -> I64:
        """The cells of each unit, read-only."""
        return _units(self)

    def unit_name(self, unit: int) -> str:
        kind, number = divmod(unit, self.size)
        if kind == 3:
            return DIAGONALS[number]
        return f"{('row', 'column', 'region' if self.jigsaw else 'box')[kind]} {number + 1}"

    def cell_name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.diagonal, self._regions))

    def __repr__(self) -> str:
        labels = "".join(chr(ord("A") + region) for region in self._regions)
        diagonal = ", diagonal=True" if self.diagonal else ""
        return f"Shape({self.size}{diagonal}{f', regions={labels!r}' if self.jigsaw else ''})"


def settle_shape(shape: Shape | None, size: int) -> Shape:
    """The user's shape, checked against the size of their grid, or the plain one."""
    if shape is None:
        return _plain(size)
    if not isinstance(shape, Shape):
        raise PuzzleError(f"shape must be a Shape, not {excerpt(shape)}")
    if shape.size != size:
        raise PuzzleError(f"the grid is {size}×{size}, but its shape is {shape.size}×{shape.size}")
    return shape


_plain = functools.cache(Shape)


@functools.lru_cache(16)
def _units(shape: Shape) -> I64:
    cells = np.arange(shape.size**2, dtype=np.int64).reshape(shape.size, shape.size)
    regions = np.argsort(shape.regions, axis=None, kind="stable").reshape(cells.shape)
    diagonals = [cells.diagonal(), np.fliplr(cells).diagonal()] if shape.diagonal else []
    units = np.ascontiguousarray(np.vstack([cells, cells.T, regions, *diagonals]))
    units.flags.writeable = False
    return units


@functools.cache
def _boxes(size: int) -> bytes:
    height, width = BOXES[size]
    return bytes(r // height * height + c // width for r in range(size) for c in range(size))


def _numbered(regions: Any, size: int) -> bytes:
    labels = _labels(regions)
    if len(labels) != size**2:
        raise PuzzleError(
            f"the regions name {len(labels)} cells, but a {size}×{size} grid has {size**2}"
        )
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    for label in numbers:
        if (cells := labels.count(label)) != size:
            raise PuzzleError(f"region {label!r} has {cells} cells, but each must have {size}")
    return bytes(numbers[label] for label in labels)


def _labels(regions: Any) -> list[Any]:
    if isinstance(regions, str):
        return list("".join(regions.split()))
    try:
        array = np.asarray(regions)
    except ValueError:
        raise PuzzleError("the rows of the regions differ in length") from None
    if array.dtype.kind not in "iuU":
        raise PuzzleError(f"regions must be text or whole numbers, not {excerpt(regions)}")
    return list(array.ravel().tolist())
