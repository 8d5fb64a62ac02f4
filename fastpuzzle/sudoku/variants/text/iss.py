"""Read the constraint text of Interactive-Sudoku-Solver, such as `.Cage~3~R1C1~R1C2.~R9C9_5`.

A constraint is a dot, a name, and arguments that each follow a tilde. That with no name holds the
givens. Rows and columns above 9 are the letters from `a` on.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby
from urllib.parse import unquote

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, table_of
from fastpuzzle.sudoku.sizes import BOXES
from fastpuzzle.sudoku.variants.rule import MOST_CELLS, Rule
from fastpuzzle.sudoku.variants.rules import custom, lines, marks, outside, sums, whole
from fastpuzzle.sudoku.variants.text.sketch import Puzzle, Sketch, integer

KEY_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
ON_CELLS: dict[str, type[lines.Line | sums.Arrow | sums.Zipper | sums.RegionSumLine]] = {
    "Thermo": lines.Thermo,
    "Renban": lines.Renban,
    "Between": lines.Between,
    "Palindrome": lines.Palindrome,
    "Entropic": lines.Entropic,
    "Arrow": sums.Arrow,
    "Zipper": sums.Zipper,
    "RegionSumLine": sums.RegionSumLine,
}
ON_EDGES: dict[str, type[marks.EdgeMark]] = {
    "WhiteDot": marks.WhiteDot,
    "BlackDot": marks.BlackDot,
    "X": marks.X,
    "V": marks.V,
    "GreaterThan": marks.GreaterThan,
}
ON_THE_GRID: dict[str, type[Rule]] = {
    "AntiKnight": whole.AntiKnight,
    "AntiKing": whole.AntiKing,
    "AntiConsecutive": whole.NonConsecutive,
    "StrictKropki": whole.StrictKropki,
    "StrictXV": whole.StrictXV,
    "Windoku": whole.Windoku,
    "DisjointSets": whole.DisjointGroups,
}
FROM_BOTH_ENDS: dict[str, type[outside.LineClue]] = {
    "XSum": outside.XSum,
    "Skyscraper": outside.Skyscraper,
}
INDEXERS: dict[str, type[marks.Indexer]] = {"R": marks.RowIndexer, "C": marks.ColumnIndexer}
ENDS = {"R": ("left", "right"), "C": ("top", "bottom")}


def read(text: str) -> Puzzle:
    constraints = [part.split("~") for part in "".join(text.split()).split(".") if part]
    sketch = Sketch(_size([words[1:] for words in constraints if words[0] == "Shape"]))
    layouts, has_boxes = [], True
    for name, *words in constraints:
        if name == "":
            _add_givens(sketch, words)
        elif name == "Jigsaw" and words:
            layouts.append(words[-1])
        elif name == "NoBoxes":
            has_boxes = False
        elif name != "Shape":
            sketch.add(_rules(name, words, sketch.size))
    _add_regions(sketch, layouts, has_boxes)
    return sketch.finished()


def _rules(name: str, words: list[str], size: int) -> Iterable[Rule]:
    match name, words:
        case "Cage", [total, *cells]:
            return [sums.Cage(integer(total, name) or None, _cells(cells))]
        case _, cells if name in ON_CELLS:
            return [ON_CELLS[name](_cells(cells))]
        case _, cells if name in ON_EDGES:
            return _on_edges(ON_EDGES[name], _cells(cells))
        case _, [] if name in ON_THE_GRID:
            return [ON_THE_GRID[name]()]
        case "AllDifferent", cells:
            return [whole.Region(_cells(cells))]
        case "Sum", [terms, *cells]:
            total, _, weights = terms.partition("_=_")
            given = [integer(weight, name) for weight in weights.split("_")] if weights else None
            return [sums.Sum(integer(total, name), _cells(cells), given)]
        case "PillArrow", [pill, *cells]:
            return [sums.Arrow(_cells(cells), integer(pill, name))]
        case "Whisper", [gap, *cells] if gap.isdigit():
            return [lines.Whisper(_cells(cells), integer(gap, name))]
        case "Whisper", cells:
            return [lines.Whisper(_cells(cells))]
        case "Diagonal", ["1" | "-1" as slope]:
            return [whole.Diagonal("anti" if slope == "1" else "main")]
        case "Quad", [corner, *digits]:
            return [marks.Quadruple(_cell(corner), [integer(digit, name) for digit in digits])]
        case "Indexing", [way, *cells] if way in INDEXERS:
            return [INDEXERS[way](_cells(cells))]
        case "SameValues", [count, first, *others] if count == str(1 + len(others)):
            return [marks.Clone([_cell(first)], [_cell(other)]) for other in others]
        case "LittleKiller", [total, start]:
            cell = _cell(start)
            return [outside.LittleKiller(integer(total, name), cell, diagonal_from(cell, size))]
        case "Sandwich", [total, line]:
            return _clues(outside.Sandwich, line, [total])
        case _, [line, *clues] if name in FROM_BOTH_ENDS and len(clues) in (1, 2):
            return _clues(FROM_BOTH_ENDS[name], line, clues)
        case "Pair", [key, *items] if re.fullmatch(r"[\w-]*", key, re.ASCII):
            return _pairs(key, items, size)
    raise PuzzleError(f"unknown rule, or unknown form of it: {excerpt('~'.join([name, *words]))}")


def diagonal_from(cell: Cell, size: int) -> str:
    """The format names a diagonal by one end: each side of the grid has its own direction."""
    row, column = cell
    if column == 1 and row < size:
        return "down-right"
    if row == 1:
        return "down-left"
    return "up-left" if column == size else "up-right"


def _size(specs: list[list[str]]) -> int:
    if not specs:
        return 9
    square = re.fullmatch(r"([0-9]{1,3})x\1(~\1|~1-\1)?", "~".join(specs[0]))
    if not square or specs.count(specs[0]) < len(specs):
        found = excerpt(".Shape~".join(map("~".join, specs)))
        raise PuzzleError(f"the grid must be one square with digits from 1, not Shape {found}")
    return int(square[1])


def _add_givens(sketch: Sketch, words: list[str]) -> None:
    for word in words:
        sketch.allow(*_given(word))


@functools.lru_cache(4096)
def _given(word: str) -> tuple[Cell, tuple[int, ...]]:
    cell, *digits = word.split("_")
    if not digits:
        raise PuzzleError(f"a given is a cell and a digit, such as R1C2_5, not {excerpt(word)}")
    return _cell(cell), tuple(integer(digit, "a given") for digit in digits)


def _add_regions(sketch: Sketch, layouts: list[str], has_boxes: bool) -> None:
    """A layout takes the place of the boxes only if they are switched off."""
    if not has_boxes or BOXES[sketch.size][0] == 1:
        for rule in sketch.rules:
            needs_regions = isinstance(rule, sums.RegionSumLine) and not layouts
            if needs_regions or isinstance(rule, whole.DisjointGroups):
                raise PuzzleError(f"{rule} needs boxes, and the grid has none")
        sketch.regions = layouts.pop() if layouts else sketch.rows
    for layout in layouts:
        sketch.add_extra_regions(layout)


def _on_edges(mark: type[marks.EdgeMark], cells: list[Cell]) -> list[Rule]:
    """A mark stands between every two of the cells that are side by side."""
    pairs = combinations(dict.fromkeys(cells), 2)
    beside = [(a, b) for a, b in pairs if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    return [*map(mark, beside)] if beside else [mark(cells[:2])]


def _clues(kind: type[outside.LineClue], line: str, clues: list[str]) -> list[Rule]:
    if line[:1].upper() not in ENDS:
        raise PuzzleError(f"a {kind.noun} needs a line such as R1 or C1, not {excerpt(line)}")
    number, ends = integer(line[1:], kind.__name__), zip(clues, ENDS[line[0].upper()])
    return [kind(integer(clue, kind.__name__), side, number) for clue, side in ends if clue]


def _pairs(key: str, items: list[str], size: int) -> Iterator[Rule]:
    """The key has a bit for each two digits. An empty item ends a line, and `_name` names it."""
    allowed = sum(KEY_DIGITS.index(digit) << 6 * k for k, digit in enumerate(key[: size**2]))
    table, name = table_of(size, lambda a, b: allowed >> (a - 1) * size + b - 1 & 1), "pair rule"
    for is_break, group in groupby(items, lambda item: item[:1] in ("", "_")):
        if is_break:
            name = unquote(max(group)[1:61]) or name
        else:
            yield custom.PairTable(_cells([*group]), table, name if name.isprintable() else "rule")


def _cells(words: list[str]) -> list[Cell]:
    if len(words) > MOST_CELLS:
        raise PuzzleError(f"a rule can have {MOST_CELLS} cells, not {len(words):,}")
    return [*map(_cell, words)]


@functools.lru_cache(2048)
def _cell(word: str) -> Cell:
    name = re.fullmatch(r"r([0-9]{1,2}|[a-p])c([0-9]{1,2}|[a-p])", word.lower())
    if not name:
        raise PuzzleError(f"{excerpt(word)} is not a cell, such as R1C2")
    row, column = (int(part, 36 if len(part) == 1 else 10) for part in name.groups())
    return row, column
