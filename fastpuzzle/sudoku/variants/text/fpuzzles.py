"""Read the JSON of f-puzzles. Each kind of rule has a key, which holds a list of entries."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt, one_of
from fastpuzzle.sudoku.engine.general.model import cell_numbers
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.rule import FPUZZLES_RULES, Line, Rule, cell_of, name_of
from fastpuzzle.sudoku.variants.rules import lines, marks, outside, sums, whole
from fastpuzzle.sudoku.variants.text.puzzle import Given, Puzzle, assembled, integer

Entry = dict[str, Any]

NOT_RULES = {"size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts"}
NOT_RULES |= {"disabledlogic", "truecandidatesoptions"}
CELL_KEYS = {"value", "given", "givenPencilMarks", "region", "parity"}
CELL_NOTES = {"c", "cArray", "highlight", "candidates", "centerPencilMarks", "cornerPencilMarks"}
DRAWINGS = {"line", "circle", "rectangle", "text", "cage"}
DRAWN_FOR_A_RULE = {"fromConstraint", "isNewConstraint", "fromRangskSolver"}
DIRECTIONS = {"dr": "down-right", "dl": "down-left", "ur": "up-right", "ul": "up-left"}


def read(puzzle: Entry) -> Puzzle:
    plain = Shape(puzzle.get("size", 0))
    size, regions, rules, givens = plain.size, plain.regions.ravel().tolist(), [], list[Given]()
    rows = [_entries(row, "a row of the grid") for row in _list(puzzle.get("grid"), "the grid")]
    if [*map(len, rows)] != [size] * size:
        raise PuzzleError(f"the grid must have {size} rows of {size} cells")
    for cell, number in cell_numbers(size).items():
        entry, where = rows[cell[0] - 1][cell[1] - 1], name_of(cell)
        for key in filter(entry.get, entry.keys() - CELL_KEYS - CELL_NOTES):
            raise PuzzleError(f"unknown rule in {where}: {excerpt(key)}")
        is_given = entry.get("given") and entry.get("value")
        if digits := [entry["value"]] if is_given else entry.get("givenPencilMarks"):
            givens.append((cell, [integer(digit, where) for digit in _list(digits, where)]))
        if parity := entry.get("parity"):
            rules.append(FPUZZLES_RULES[one_of("parity", parity, ("odd", "even"))]([cell]))
        if "region" in entry:
            regions[number] = -1 if entry["region"] is None else integer(entry["region"], where)
    if max(regions) < 0:
        regions = [cell // size for cell in range(size**2)]
    for key, value in puzzle.items():
        if value and key not in NOT_RULES | {"negative", "nonconsecutive"}:
            rules += _under_key(key, value, size)
    return assembled(size, [*rules, *_negatives(puzzle, rules)], givens, regions)


def _under_key(key: str, value: Any, size: int) -> Iterable[Rule]:
    if key in ("diagonal+", "diagonal-"):
        return [whole.Diagonal("anti" if key == "diagonal+" else "main")]
    if key in DRAWINGS:
        if not all(DRAWN_FOR_A_RULE & entry.keys() for entry in _entries(value, key)):
            message = f"the puzzle has a cosmetic {key}, which is not read as a rule"
            warnings.warn(message, PuzzleWarning, stacklevel=2)
        return []
    if not (kind := FPUZZLES_RULES.get(key)):
        raise PuzzleError(f"unknown rule: {excerpt(key)}")
    if issubclass(kind, whole.GridRule):
        return [kind()]
    if issubclass(kind, marks.Odd | marks.Maximum):
        return [kind([entry.get("cell") for entry in _entries(value, key)])]
    return [rule for entry in _entries(value, key) for rule in _of_entry(key, entry, size)]


def _of_entry(key: str, entry: Entry, size: int) -> Iterable[Rule]:
    kind, cells, value = FPUZZLES_RULES[key], _list(entry.get("cells", []), key), entry.get("value")
    drawn = [_list(line, key) for line in _list(entry.get("lines", []), key)]
    drawn = [line for line in drawn if len(line) > 1]  # one cell alone says nothing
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
        case "difference" | "ratio" if number is not None:
            return [kind(cells, number)]
        case "clone":
            return [marks.Clone(cells, entry.get("cloneCells", []))]
        case "quadruple":
            return [_quadruple(cells, _list(entry.get("values", []), key))]
    if issubclass(kind, outside.LittleKiller | outside.LineClue):
        return [] if number is None else [_outside(kind, entry, number, size)]
    return map(kind, drawn) if issubclass(kind, Line) else [kind(cells)]


def _quadruple(cells: list[Any], digits: list[Any]) -> Rule:
    square = sorted(map(cell_of, cells))
    rule = marks.Quadruple(min(square, default=(1, 1)), [integer(d, "quadruple") for d in digits])
    if square != [*rule.cells]:
        raise PuzzleError(f"{rule} needs the four cells of a 2×2 square")
    return rule


def _outside(kind: Any, entry: Entry, clue: int, size: int) -> Rule:
    row, column = cell_of(entry.get("cell"))
    if kind is outside.LittleKiller:
        direction = DIRECTIONS[one_of("direction", entry.get("direction"), DIRECTIONS)]
        down, right = outside.DIRECTIONS[direction]
        return kind(clue, (row + down, column + right), direction)
    if column in (0, size + 1):
        return kind(clue, "right" if column else "left", row)
    if row in (0, size + 1):
        return kind(clue, "bottom" if row else "top", column)
    raise PuzzleError(f"the {kind.noun} at r{row}c{column} must stand beside the grid")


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


def _list(value: Any, where: str) -> list[Any]:
    if not isinstance(value, list):
        raise PuzzleError(f"{where} needs a list, not {excerpt(value)}")
    return value


def _entries(value: Any, where: str) -> list[Entry]:
    if not all(isinstance(entry, dict) for entry in _list(value, where)):
        raise PuzzleError(f"{where} needs a list of objects, not {excerpt(value)}")
    return list(value)
