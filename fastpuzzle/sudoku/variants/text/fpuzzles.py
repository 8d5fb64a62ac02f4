"""Read the JSON of f-puzzles. Each kind of rule has a key, which holds a list of entries."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt, one_of
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.rule import Rule, name_of
from fastpuzzle.sudoku.variants.rules import lines, marks, outside, sums, whole
from fastpuzzle.sudoku.variants.text.sketch import Puzzle, Sketch, integer

Entry = dict[str, Any]

NOTES = {"size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts"}
NOTES |= {"disabledlogic", "truecandidatesoptions"}
CELL_KEYS = {"value", "given", "givenPencilMarks", "region", "parity"}
CELL_NOTES = {"c", "cArray", "highlight", "candidates", "centerPencilMarks", "cornerPencilMarks"}
DRAWINGS = {"line", "circle", "rectangle", "text", "cage"}
DRAWN_FOR_A_RULE = {"fromConstraint", "isNewConstraint", "fromRangskSolver"}

SWITCHES: dict[str, Rule] = {
    "diagonal+": whole.Diagonal("anti"),
    "diagonal-": whole.Diagonal("main"),
    "antiknight": whole.AntiKnight(),
    "antiking": whole.AntiKing(),
    "disjointgroups": whole.DisjointGroups(),
}
ON_LINES: dict[str, Callable[[Any], Rule]] = {
    "thermometer": lines.Thermo,
    "slowthermometer": lines.SlowThermo,
    "renban": lines.Renban,
    "betweenline": lines.Between,
    "palindrome": lines.Palindrome,
    "entropicline": lines.Entropic,
    "zipperline": sums.Zipper,
    "regionsumline": sums.RegionSumLine,
}
ON_CELLS: dict[str, Callable[[Any], Rule]] = {
    "extraregion": whole.Region,
    "rowindexer": marks.RowIndexer,
    "columnindexer": marks.ColumnIndexer,
    "boxindexer": marks.BoxIndexer,
}
ON_EACH_CELL: dict[str, Callable[[Any], Rule]] = {
    "odd": marks.Odd,
    "even": marks.Even,
    "minimum": marks.Minimum,
    "maximum": marks.Maximum,
}
OUTSIDE: dict[str, type[outside.LineClue]] = {
    "sandwichsum": outside.Sandwich,
    "xsum": outside.XSum,
    "skyscraper": outside.Skyscraper,
}
OTHERS = {"killercage", "arrow", "whispers", "difference", "ratio", "xv", "quadruple", "clone"}
LISTS = {*ON_LINES, *ON_CELLS, *OUTSIDE, *OTHERS, "littlekillersum"}
DIRECTIONS = {"dr": "down-right", "dl": "down-left", "ur": "up-right", "ul": "up-left"}


def read(puzzle: Entry) -> Puzzle:
    sketch = Sketch(puzzle.get("size"))
    _read_grid(sketch, puzzle.get("grid"))
    for key, value in puzzle.items():
        if not value or key in NOTES or key in ("negative", "nonconsecutive"):
            continue
        if key in SWITCHES:
            sketch.add([SWITCHES[key]])
        elif key in ON_EACH_CELL:
            sketch.add([ON_EACH_CELL[key]([entry.get("cell") for entry in _entries(value, key)])])
        elif key in LISTS:
            for entry in _entries(value, key):
                sketch.add(_rules(key, entry, sketch.size))
        elif key not in DRAWINGS:
            raise PuzzleError(f"unknown rule: {excerpt(key)}")
        elif not all(DRAWN_FOR_A_RULE & entry.keys() for entry in _entries(value, key)):
            message = f"the puzzle has a cosmetic {key}, which is not read as a rule"
            warnings.warn(message, PuzzleWarning, stacklevel=2)
    sketch.add(_negatives(puzzle, sketch.rules))
    return sketch.finished()


def _read_grid(sketch: Sketch, grid: Any) -> None:
    size = sketch.size
    rows = [_entries(row, "a row of the grid") for row in _list(grid, "the grid")]
    if [*map(len, rows)] != [size] * size:
        raise PuzzleError(f"the grid must have {size} rows of {size} cells")
    regions = Shape(size).regions.ravel().tolist()
    for cell, number in cell_numbers(size).items():
        entry, where = rows[cell[0] - 1][cell[1] - 1], name_of(cell)
        for key in entry.keys() - CELL_KEYS - CELL_NOTES:
            if entry[key]:
                raise PuzzleError(f"unknown rule in {where}: {excerpt(key)}")
        if entry.get("given") and entry.get("value"):
            sketch.allow(cell, [integer(entry["value"], where)])
        elif digits := entry.get("givenPencilMarks"):
            sketch.allow(cell, [integer(digit, where) for digit in _list(digits, where)])
        if parity := entry.get("parity"):
            sketch.add([ON_EACH_CELL[one_of("parity", parity, ("odd", "even"))]([cell])])
        if "region" in entry:
            regions[number] = -1 if entry["region"] is None else integer(entry["region"], where)
    sketch.regions = regions if max(regions) >= 0 else sketch.rows


def _rules(key: str, entry: Entry, size: int) -> Iterable[Rule]:
    cells, value = _list(entry.get("cells", []), key), entry.get("value")
    drawn = [_list(line, key) for line in _list(entry.get("lines", []), key)]
    drawn = [line for line in drawn if len(line) > 1]  # one cell alone says nothing
    if key in ON_LINES:
        return map(ON_LINES[key], drawn)
    if key in ON_CELLS:
        return [ON_CELLS[key](cells)]
    if key == "xv":
        return [{"x": marks.X, "v": marks.V}[one_of("an xv's value", value, ("x", "v"))](cells)]
    number = None if value in (None, "") else integer(value, key)
    match key:
        case "killercage":
            return [sums.Cage(number or None, cells)]
        case "arrow":
            return [sums.Arrow(cells + line[1:], len(cells)) for line in drawn]
        case "whispers":
            return [lines.Whisper(line, number or (size + 1) // 2) for line in drawn]
        case "difference":
            return [marks.WhiteDot(cells, 1 if number is None else number)]
        case "ratio":
            return [marks.BlackDot(cells, 2 if number is None else number)]
        case "clone":
            return [marks.Clone(cells, entry.get("cloneCells", []))]
        case "quadruple":
            return [_quadruple(cells, _list(entry.get("values", []), key))]
    return [] if number is None else [_outside(key, entry, number, size)]


def _quadruple(cells: list[Any], digits: list[Any]) -> Rule:
    square = sorted(map(_cell, cells))
    rule = marks.Quadruple(min(square, default=(1, 1)), [integer(d, "quadruple") for d in digits])
    if square != [*rule.cells]:
        raise PuzzleError(f"{rule} needs the four cells of a 2×2 square")
    return rule


def _outside(key: str, entry: Entry, clue: int, size: int) -> Rule:
    row, column = _cell(entry.get("cell"))
    if key not in OUTSIDE:
        direction = DIRECTIONS[one_of("direction", entry.get("direction"), DIRECTIONS)]
        down, right = outside.DIRECTIONS[direction]
        return outside.LittleKiller(clue, (row + down, column + right), direction)
    if column in (0, size + 1):
        return OUTSIDE[key](clue, "right" if column else "left", row)
    if row in (0, size + 1):
        return OUTSIDE[key](clue, "bottom" if row else "top", column)
    raise PuzzleError(f"the {OUTSIDE[key].noun} at r{row}c{column} must stand beside the grid")


def _negatives(puzzle: Entry, rules: list[Rule]) -> Iterator[Rule]:
    """A dot of either colour lifts both of the dots' negative rules."""
    kinds = _list(puzzle.get("negative") or [], "negative")
    names = {one_of("a negative rule", kind, ("ratio", "xv")) for kind in kinds}
    dots = [rule for rule in rules if isinstance(rule, marks.WhiteDot | marks.BlackDot)]
    differences = [1] if puzzle.get("nonconsecutive") else []
    if "ratio" in names:
        ratios = [dot.ratio for dot in dots if isinstance(dot, marks.BlackDot)]
        yield whole.StrictKropki(differences, ratios or [2])
    elif differences:
        yield whole.StrictKropki(differences, []) if dots else whole.NonConsecutive()
    if "xv" in names:
        yield whole.StrictXV()


def _cell(name: Any) -> Cell:
    if not isinstance(name, str) or not (found := re.fullmatch(r"(?i)r(\d\d?)c(\d\d?)", name)):
        raise PuzzleError(f"{excerpt(name)} is not a cell, such as R1C2")
    return int(found[1]), int(found[2])


def _list(value: Any, where: str) -> list[Any]:
    if not isinstance(value, list):
        raise PuzzleError(f"{where} needs a list, not {excerpt(value)}")
    return value


def _entries(value: Any, where: str) -> list[Entry]:
    if not all(isinstance(entry, dict) for entry in _list(value, where)):
        raise PuzzleError(f"{where} needs a list of objects, not {excerpt(value)}")
    return list(value)
