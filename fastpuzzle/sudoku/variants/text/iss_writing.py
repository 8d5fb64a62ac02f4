"""Write a puzzle as the constraint text of Interactive-Sudoku-Solver."""

from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U32
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.engine.general.constraints import PAIR
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers, inverted
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.variants.rule import Rule, mask_of
from fastpuzzle.sudoku.variants.rules import lines, marks, outside, sums, whole
from fastpuzzle.sudoku.variants.text import iss

Words = list[Any]  # a constraint's name and arguments

NUMERALS = "0123456789abcdefghijklmnop"
NAMES = {
    kind: name
    for table in (iss.ON_CELLS, iss.ON_EDGES, iss.ON_THE_GRID, iss.FROM_BOTH_ENDS, iss.INDEXERS)
    for name, kind in table.items()
}


def write(shape: Shape, masks: U32) -> str:
    """One line that reads back as a puzzle with the same solutions."""
    size, candidates = shape.size, dict(zip(cell_numbers(shape.size), masks.ravel().tolist()))
    constraints: list[Words] = [["Shape", f"{size}x{size}"]] if size != 9 else []
    if _has_layout(shape):
        constraints += [["NoBoxes"], ["Jigsaw", "".join(NUMERALS[k] for k in shape.regions.flat)]]
    if shape.diagonal:
        constraints += [["Diagonal", 1], ["Diagonal", -1]]
    for rule in shape.rules:
        if isinstance(rule, marks.Odd):  # the format has only candidates for these
            for cell in rule.cells:
                candidates[cell] &= mask_of(range(rule.first, size + 1, 2))
        else:
            constraints += _named(rule, shape) or _as_pairs(rule, shape)
    constraints += _candidates(candidates, size)
    return "".join("." + "~".join(map(str, words)) for words in constraints) or ".Shape~9x9"


def _has_layout(shape: Shape) -> bool:
    """Where the boxes are rows, the format takes the grid to have no regions at all."""
    needs_regions = any(isinstance(rule, sums.RegionSumLine) for rule in shape.rules)
    return shape.jigsaw or (needs_regions and BOXES[shape.size][0] == 1)


def _candidates(candidates: dict[Cell, int], size: int) -> Iterator[Words]:
    if not all(candidates.values()):
        yield ["Sum", 1, "R1C1"]  # the format has no empty cell, so write what has no solution
        yield ["Sum", 2, "R1C1"]
    givens = [
        "_".join([*_ids([cell]), *(str(bit + 1) for bit in bits(mask))])
        for cell, mask in candidates.items()
        if 0 < mask < (1 << size) - 1
    ]
    if givens:
        yield ["", *givens]


def _named(rule: Rule, shape: Shape) -> list[Words]:
    """Nothing, if the format has no name for the rule."""
    cells, size = _ids(rule.cells), shape.size
    match rule:
        case sums.Cage():
            return [["Cage", rule.total or 0, *cells]]
        case sums.Sum() if set(rule.weights) == {1}:
            return [["Sum", rule.total, *cells]]
        case sums.Sum():
            return [["Sum", "_".join(map(str, [rule.total, "=", *rule.weights])), *cells]]
        case sums.Arrow() if rule.pill > 1:
            return [["PillArrow", rule.pill, *cells]]
        case lines.Whisper():
            return [["Whisper", rule.gap, *cells]]
        case marks.Quadruple():
            return [["Quad", cells[0], *rule.digits]]
        case marks.Minimum():
            return [["GreaterThan", *_ids(pair[::-1])] for pair in rule.pairs(size)]
        case marks.Maximum():
            return [["GreaterThan", *_ids(pair)] for pair in rule.pairs(size)]
        case marks.Clone():
            return [["SameValues", 2, *_ids(pair)] for pair in rule.pairs()]
        case marks.RowIndexer() | marks.ColumnIndexer():
            return [["Indexing", NAMES[type(rule)], *cells]]
        case outside.LittleKiller():
            return [_little_killer(rule, size)]
        case outside.LineClue():
            return [_line_clue(rule)]
        case whole.Diagonal():
            return [["Diagonal", -1 if rule.which == "main" else 1]]
        case whole.Region():
            return [["AllDifferent", *cells]]
        case whole.DisjointGroups() if shape.jigsaw or BOXES[size][0] == 1:
            return [["AllDifferent", *_ids(group)] for group in rule.groups(shape.model([]))]
        case whole.StrictKropki() if not all(map(_is_standard, shape.rules)):
            return []
    return [[NAMES[type(rule)], *cells]] if type(rule) in NAMES and _is_standard(rule) else []


def _is_standard(rule: Rule) -> bool:
    match rule:
        case marks.WhiteDot():
            return rule.difference == 1
        case marks.BlackDot():
            return rule.ratio == 2
    return not isinstance(rule, whole.StrictKropki) or rule == whole.StrictKropki()


def _little_killer(rule: outside.LittleKiller, size: int) -> Words:
    line = rule.line(size)
    if len(line) == 1:
        return ["Sum", rule.total, *_ids(line)]
    upper, lower = sorted([line[0], line[-1]])
    is_falling = upper[1] < lower[1]
    start = upper if upper[1 if is_falling else 0] == 1 else lower  # see `iss.diagonal_from`
    return ["LittleKiller", rule.total, *_ids([start])]


def _line_clue(rule: outside.LineClue) -> Words:
    [(letter, ends)] = [item for item in iss.ENDS.items() if rule.side in item[1]]
    if isinstance(rule, outside.Sandwich):
        return ["Sandwich", rule.clue, f"{letter}{rule.number}"]
    clues = [rule.clue if side == rule.side else "" for side in ends]
    return [NAMES[type(rule)], f"{letter}{rule.number}", *clues]


def _as_pairs(rule: Rule, shape: Shape) -> list[Words]:
    """The format takes any rule between two cells as a table."""
    size, ids = shape.size, _ids(cell_numbers(shape.size))
    pairs: dict[tuple[int, ...], Words] = {}
    written = set()
    for kind, (first, *others), table in shape.model([rule]).listed():
        if kind != PAIR:
            raise PuzzleError(f"{rule} cannot be written as text")
        for other in others:
            if (other, first, inverted(table)) not in written:
                written.add((first, other, table))
                pairs.setdefault(table, []).extend(["", ids[first], ids[other]])
    name = "_" + quote(rule.noun, safe="").replace(".", "%2E").replace("~", "%7E")
    return [["Pair", _key(table, size), name, *items[1:]] for table, items in pairs.items()]


def _key(table: tuple[int, ...], size: int) -> str:
    allowed = sum(partners << row * size for row, partners in enumerate(table))
    return "".join(iss.KEY_DIGITS[allowed >> k & 63] for k in range(0, allowed.bit_length(), 6))


def _ids(cells: Iterable[Cell]) -> list[str]:
    return [f"R{NUMERALS[row]}C{NUMERALS[column]}" for row, column in cells]
