"""Read the constraint text of Interactive-Sudoku-Solver, such as `.Cage~3~R1C1~R1C2.~R9C9_5`.

A constraint is a dot, a name, and arguments that each follow a tilde. That with no name holds the
givens. Rows and columns above 9 are the letters from `a` on.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby, islice
from typing import Any
from urllib.parse import unquote

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, cells_by_label
from fastpuzzle.sudoku.sizes import BOXES, checked_size
from fastpuzzle.sudoku.variants.rule import ISS_RULES, MOST_CELLS, MOST_RULES, Line, Rule, cell_of
from fastpuzzle.sudoku.variants.rules import custom, lines, marks, outside, sums, whole
from fastpuzzle.sudoku.variants.text.puzzle import Given, Puzzle, assembled, integer

KEY_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
INDEXERS = {"R": marks.RowIndexer, "C": marks.ColumnIndexer}
ENDS = {"R": ("left", "right"), "C": ("top", "bottom")}


def read(text: str) -> Puzzle:
    constraints = [part.split("~") for part in "".join(text.split()).split(".") if part]
    size = _size({"~".join(words) for words in constraints if words[0] == "Shape"})
    regions: Any = None
    if ["NoBoxes"] in constraints or BOXES[size][0] == 1:  # then the last layout takes their place
        if ["DisjointSets"] in constraints:
            raise PuzzleError("the disjoint-groups rule needs boxes, and the grid has none")
        regions = [cell // size for cell in range(size**2)]
        if layouts := [words for words in constraints if words[0] == "Jigsaw" and words[1:]]:
            constraints.remove(layouts[-1])
            regions = layouts[-1][-1]
    rules = (rule for name, *words in constraints for rule in _rules(name, words, size))
    givens = (_given(word) for name, *words in constraints if not name for word in words)
    return assembled(size, [*islice(rules, MOST_RULES + 1)], givens, regions)


def _rules(name: str, words: list[str], size: int) -> Iterable[Rule]:
    kind = ISS_RULES.get(name, Rule)
    match name, words:
        case "Cage", [total, *cells]:
            return [sums.Cage(integer(total, name) or None, cells)]
        case ("" | "Shape", _) | ("NoBoxes", []):
            return []
        case "Sum", [terms, *cells]:
            total, _, weights = terms.partition("_=_")
            given = [integer(weight, name) for weight in weights.split("_")] if weights else None
            return [sums.Sum(integer(total, name), cells, given)]
        case "PillArrow", [pill, *cells]:
            return [sums.Arrow(cells, integer(pill, name))]
        case "Whisper", [gap, *cells] if gap.isdigit():
            return [lines.Whisper(cells, integer(gap, name))]
        case "Diagonal", ["1" | "-1" as slope]:
            return [whole.Diagonal("anti" if slope == "1" else "main")]
        case "Quad", [corner, *digits]:
            return [marks.Quadruple(corner, [integer(digit, name) for digit in digits])]
        case "Indexing", [way, *cells] if way in INDEXERS:
            return [INDEXERS[way](cells)]
        case "SameValues", [count, first, *others] if count == str(1 + len(others)):
            return [marks.Clone([first], [other]) for other in others]
        case "LittleKiller", [total, start]:
            return [kind(integer(total, name), start, diagonal_from(cell_of(start), size))]
        case "Sandwich", [total, line]:
            return _clues(kind, line, [total])
        case "XSum" | "Skyscraper", [line, *clues] if len(clues) in (1, 2):
            return _clues(kind, line, clues)
        case "Jigsaw", [*_, labels]:
            return _extra_regions(labels, size)
        case "Pair", [key, *items] if re.fullmatch(r"[\w-]*", key, re.ASCII):
            return _pairs(key, items, size)
        case _, cells if issubclass(kind, marks.EdgeMark) and 2 < len(cells) <= MOST_CELLS:
            pairs = combinations(dict.fromkeys(map(cell_of, cells)), 2)
            return [kind(pair) for pair in pairs if marks.are_side_by_side(*pair)] or [kind(cells)]
        case _, cells if issubclass(kind, Line | marks.EdgeMark | whole.Region):
            return [kind(cells)]
        case _, [] if issubclass(kind, whole.GridRule):
            return [kind()]
    raise PuzzleError(f"unknown rule, or unknown form of it: {excerpt('~'.join([name, *words]))}")


def diagonal_from(cell: Cell, size: int) -> str:
    """The format names a diagonal by one end: each side of the grid has its own direction."""
    row, column = cell
    if column == 1 and row < size:
        return "down-right"
    if row == 1:
        return "down-left"
    return "up-left" if column == size else "up-right"


def _size(shapes: set[str]) -> int:
    found = ".".join(sorted(shapes)) or "Shape~9x9"
    if not (square := re.fullmatch(r"Shape~([0-9]{1,3})x\1(~\1|~1-\1)?", found)):
        raise PuzzleError(f"the grid must be one square with digits from 1, not {excerpt(found)}")
    return checked_size(int(square[1]))


@functools.lru_cache(4096)
def _given(word: str) -> Given:
    cell, *digits = word.split("_")
    if not digits:
        raise PuzzleError(f"a given is a cell and a digit, such as R1C2_5, not {excerpt(word)}")
    return cell_of(cell), tuple(integer(digit, "a given") for digit in digits)


def _extra_regions(labels: str, size: int) -> list[Rule]:
    """Besides the boxes. One label of another size marks the cells that are in no region."""
    if len(labels) != size**2:
        raise PuzzleError(f"the jigsaw names {len(labels)} cells, not {size**2}")
    regions = cells_by_label(labels).values()
    if sum(len(cells) != size for cells in regions) > 1:
        raise PuzzleError(f"each region of the jigsaw must have {size} cells")
    return [whole.Region(cells) for cells in regions if len(cells) == size]


def _clues(kind: type[outside.LineClue], line: str, clues: list[str]) -> list[Rule]:
    if line[:1].upper() not in ENDS:
        raise PuzzleError(f"a {kind.noun} needs a line such as R1 or C1, not {excerpt(line)}")
    number, ends = integer(line[1:], kind.__name__), zip(clues, ENDS[line[0].upper()])
    return [kind(integer(clue, kind.__name__), side, number) for clue, side in ends if clue]


def _pairs(key: str, items: list[str], size: int) -> Iterator[Rule]:
    """The key has a bit for each two digits. An empty item ends a line, and `_name` names it."""
    allowed = sum(KEY_DIGITS.index(digit) << 6 * k for k, digit in enumerate(key[: size**2]))
    name = "pair rule"
    for is_break, group in groupby(items, lambda item: item[:1] in ("", "_")):
        if is_break:
            name = "".join(filter(str.isprintable, unquote(max(group)[1:61]))) or name
        else:
            yield custom.Pair([*group], lambda a, b: allowed >> (a - 1) * size + b - 1 & 1, name)
