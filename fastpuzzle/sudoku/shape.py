"""The rules of a grid: its units, which hold each digit once, and any rules of a variant."""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._native.kernel import I64
from fastpuzzle.errors import PuzzleError, excerpt, flag
from fastpuzzle.sudoku.sizes import BOXES, checked_size

if TYPE_CHECKING:
    from fastpuzzle.sudoku.engine.general.model import Model
    from fastpuzzle.sudoku.variants.rule import Rule

DIAGONALS = ("the main diagonal", "the anti-diagonal")
KEPT_NUMBERS = 2000  # a larger model is built anew for each search, since shapes may be many


class Shape:
    """A grid's size, whether its diagonals count, its regions if it has no boxes, and its rules.

    `regions` gives each cell a label: one character in a string, or one number in an array.
    Cells are numbered row by row. The units are the rows, columns, regions and diagonals.
    `rules` are cages, thermometers and the like, from `fastpuzzle.sudoku.variants`.
    """

    def __init__(
        self,
        size: int = 9,
        diagonal: bool = False,
        regions: Any = None,
        rules: Iterable["Rule"] = (),
    ) -> None:
        self.size, self.diagonal = checked_size(size), flag("diagonal", diagonal)
        boxes = _boxes(self.size)
        self._regions = boxes if regions is None else _numbered(regions, self.size)
        self.jigsaw = self._regions != boxes
        self.rules: tuple[Rule, ...] = ()
        self._model = None
        if rules != ():
            from fastpuzzle.sudoku.variants.rule import fitted

            self.rules = fitted(rules, self.size)
            model = self.model_of(self.rules)  # which refuses a rule that cannot hold
            self._model = model if len(model.numbers) <= KEPT_NUMBERS else None
        self._key = self.diagonal, self._regions, self.rules
        self.classic = self.size == 9 and not (self.diagonal or self.jigsaw or self.rules)

    @property
    def regions(self) -> I64:
        """The box or region of each cell, numbered in the order of their first cells."""
        return np.array(list(self._regions), np.int64).reshape(self.size, self.size)

    @property
    def labels(self) -> str:
        """The regions as text, with a letter for each cell."""
        return "".join(chr(ord("A") + region) for region in self._regions)

    @property
    def units(self) -> I64:
        """The cells of each unit, read-only."""
        return _units(self.size, self.diagonal, self._regions)

    def model(self) -> "Model":
        """The constraints of its rules."""
        return self._model or self.model_of(self.rules)

    def model_of(self, rules: Iterable["Rule"]) -> "Model":
        from fastpuzzle.sudoku.engine.general.model import Model

        model = Model(self.size, self._regions, self.rules)
        for rule in rules:
            model.add(rule)
        return model

    def sentences(self) -> list[str]:
        """One for each kind of rule, to print beside a puzzle."""
        return list(dict.fromkeys(rule.sentence(self.size) for rule in self.rules))

    def refuse_rules(self, job: str) -> None:
        """For a job that knows only units, so that no rule is ever dropped."""
        if self.rules:
            raise PuzzleError(f"{job} cannot handle {self.rules[0]}")

    def unit_name(self, unit: int) -> str:
        kind, number = divmod(unit, self.size)
        if kind == 3:
            return DIAGONALS[number]
        if kind == 2 and BOXES[self.size][0] == 1 and not self.jigsaw:
            kind = 0  # a Latin square's boxes are its rows
        return f"{('row', 'column', 'region' if self.jigsaw else 'box')[kind]} {number + 1}"

    def cell_name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        diagonal = ", diagonal=True" if self.diagonal else ""
        regions = f", regions={self.labels!r}" if self.jigsaw else ""
        rules = f", rules={list(self.rules)}" if self.rules else ""
        return f"Shape({self.size}{diagonal}{regions}{rules})"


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
def _units(size: int, diagonal: bool, labels: bytes) -> I64:
    cells = np.arange(size**2, dtype=np.int64).reshape(size, size)
    regions = np.argsort(list(labels), kind="stable").reshape(cells.shape)
    diagonals = [cells.diagonal(), np.fliplr(cells).diagonal()] if diagonal else []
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
