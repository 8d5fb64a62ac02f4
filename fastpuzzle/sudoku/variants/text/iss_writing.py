"""Write a puzzle as the constraint text of Interactive-Sudoku-Solver."""

from collections.abc import Iterable
from itertools import starmap
from typing import Any
from urllib.parse import quote

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U32
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.engine.general.constraints import GROUP, PAIR
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers, inverted
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.variants.rule import ISS_RULES, Rule, mask_of
from fastpuzzle.sudoku.variants.rules import lines, marks, outside, sums, whole
from fastpuzzle.sudoku.variants.text.iss import ENDS, INDEXERS, KEY_DIGITS

Words = list[Any]  # a constraint's name and arguments

NUMERALS = "0123456789abcdefghijklmnop"
NAMES = {kind: name for name, kind in (*ISS_RULES.items(), *INDEXERS.items())}
UNSOLVABLE: list[Words] = [["Sum", 1, "R1C1"], ["Sum", 2, "R1C1"]]  # the format has no empty cell


def write(shape: Shape, masks: U32) -> str:
    """One line that reads back as a puzzle with the same solutions."""
    size, candidates = shape.size, dict(zip(cell_numbers(shape.size), masks.ravel().tolist()))
    constraints: list[Words] = [["Shape", f"{size}x{size}"]] if size != 9 else []
    if shape.jigsaw:
        constraints += [["NoBoxes"], ["Jigsaw", "".join(NUMERALS[k] for k in shape.regions.flat)]]
    if shape.diagonal:
        constraints += [["Diagonal", 1], ["Diagonal", -1]]
    for rule in shape.rules:
        if isinstance(rule, marks.Odd):  # the format has only candidates for these
            for cell in rule.cells:
                candidates[cell] &= mask_of(range(rule.first, size + 1, 2))
        else:
            constraints += _by_name(rule, shape) or _by_constraints(rule, shape)
    cells = [(cell, mask) for cell, mask in candidates.items() if 0 < mask < (1 << size) - 1]
    constraints += [["", *starmap(_given, cells)]] if cells else []
    constraints += [] if all(candidates.values()) else UNSOLVABLE
    return "".join("." + "~".join(map(str, words)) for words in constraints) or ".Shape~9x9"


def _by_name(rule: Rule, shape: Shape) -> list[Words]:
    """Nothing, if the format has no name for the rule."""
    name, cells, size = NAMES.get(type(rule)), _ids(rule.cells), shape.size
    match rule:
        case sums.Cage():
            return [["Cage", rule.total or 0, *cells]]
        case sums.Sum():
            weights = ["=", *rule.weights] if set(rule.weights) != {1} else []
            return [["Sum", "_".join(map(str, [rule.total, *weights])), *cells]]
        case sums.Arrow() if rule.pill > 1:
            return [["PillArrow", rule.pill, *cells]]
        case lines.Whisper():
            return [["Whisper", rule.gap, *cells]]
        case marks.Quadruple():
            return [["Quad", cells[0], *rule.digits]]
        case marks.Maximum():
            order = -1 if isinstance(rule, marks.Minimum) else 1
            return [["GreaterThan", *_ids(pair)[::order]] for pair in rule.pairs(size)]
        case marks.Clone():
            return [["SameValues", 2, *_ids(pair)] for pair in rule.pairs(size)]
        case marks.ColumnIndexer() if name:
            return [["Indexing", name, *cells]]
        case outside.LittleKiller():
            return [_little_killer(rule.total, rule.line(size))]
        case outside.LineClue():
            [(letter, ends)] = [item for item in ENDS.items() if rule.side in item[1]]
            line = f"{letter}{rule.number}"
            clues = [rule.clue if end == rule.side else "" for end in ends]
            return [[name, rule.clue, line] if name == "Sandwich" else [name, line, *clues]]
        case whole.Diagonal():
            return [["Diagonal", -1 if rule.which == "main" else 1]]
        case whole.DisjointGroups() if shape.jigsaw:
            return []
        case whole.StrictKropki() if any(map(_is_unusual, shape.rules)):
            return []
    return [[name, *cells]] if name and not _is_unusual(rule) else []


def _is_unusual(rule: Rule) -> bool:
    """The format's dots have only the usual difference and ratio."""
    if isinstance(rule, whole.StrictKropki):
        return rule != whole.StrictKropki()
    return (getattr(rule, "difference", 1), getattr(rule, "ratio", 2)) != (1, 2)


def _little_killer(total: int, line: list[Cell]) -> Words:
    upper, lower = sorted([line[0], line[-1]])
    is_falling = upper[1] < lower[1]
    start = upper if upper[1 if is_falling else 0] == 1 else lower  # see `iss.diagonal_from`
    return ["LittleKiller" if line[1:] else "Sum", total, *_ids([start])]


def _by_constraints(rule: Rule, shape: Shape) -> list[Words]:
    """The format takes any cells that differ, and any rule between two cells as a table."""
    ids, groups, written = _ids(cell_numbers(shape.size)), list[Words](), set()
    pairs: dict[tuple[int, ...], Words] = {}
    for kind, (first, *others), data in shape.model_of([rule]).listed():
        if kind == GROUP and not data:
            groups.append(["AllDifferent", *(ids[cell] for cell in (first, *others))])
        elif kind != PAIR:
            raise PuzzleError(f"{rule} cannot be written as text")
        for other in others if kind == PAIR else ():
            if (other, first, inverted(data)) not in written:
                written.add((first, other, data))
                pairs.setdefault(data, []).extend(["", ids[first], ids[other]])
    name = "_" + quote(rule.noun, safe="").replace(".", "%2E").replace("~", "%7E")
    return groups + [["Pair", _key(table), name, *items[1:]] for table, items in pairs.items()]


def _key(table: tuple[int, ...]) -> str:
    allowed = sum(partners << row * len(table) for row, partners in enumerate(table))
    return "".join(KEY_DIGITS[allowed >> k & 63] for k in range(0, allowed.bit_length(), 6))


def _given(cell: Cell, mask: int) -> str:
    return "_".join([*_ids([cell]), *(str(bit + 1) for bit in bits(mask))])


def _ids(cells: Iterable[Cell]) -> list[str]:
    return [f"R{NUMERALS[row]}C{NUMERALS[column]}" for row, column in cells]
