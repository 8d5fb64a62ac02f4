"""The two forms in which forums post killers."""

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers
from fastpuzzle.sudoku.variants.rule import name_of
from fastpuzzle.sudoku.variants.rules.sums import Cage
from fastpuzzle.sudoku.variants.rules.whole import Diagonal
from fastpuzzle.sudoku.variants.text.sketch import Puzzle, Sketch, integer

GRID = cell_numbers(9)
TOTALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
POINTERS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}
POINTERS |= {"`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)}


def read(text: str) -> Puzzle:
    sketch = Sketch(9)
    (_read_long if text.startswith("3x3:") else _read_short)(sketch, text)
    return sketch.finished()


def _read_long(sketch: Sketch, text: str) -> None:
    """`3x3:d:k:`, with `d` for the diagonals. Then each cell has 256 × its cage's total + an id."""
    _, flags, *words = text.rstrip(":").split(":") if text.count(":") > 3 else ["", ""]
    if flags not in ("", "d") or words[:1] != ["k"]:
        raise PuzzleError(f"a killer starts with 3x3::k: or 3x3:d:k:, not {excerpt(text[:12])}")
    cages: dict[int, list[Cell]] = {}
    for cell, word in zip(GRID, _one_a_cell(words[1:])):
        cages.setdefault(integer(word, name_of(cell)), []).append(cell)
    sketch.add(Cage(code // 256, cells) for code, cells in cages.items() if code // 256)
    if flags:
        sketch.add([Diagonal("main"), Diagonal("anti")])


def _read_short(sketch: Sketch, text: str) -> None:
    """One cell of each cage has its total, and each of the others points to a neighbour in it."""
    signs = dict(zip(GRID, _one_a_cell(list(text))))
    cages: dict[Cell, list[Cell]] = {}
    for cell in GRID:
        cages.setdefault(_head(cell, signs), []).append(cell)
    sketch.add(Cage(TOTALS.index(signs[head]) or None, cells) for head, cells in cages.items())


def _head(start: Cell, signs: dict[Cell, str]) -> Cell:
    cell = start
    for _ in signs:
        if signs[cell] not in POINTERS:
            return cell
        down, right = POINTERS[signs[cell]]
        if (cell[0] + down, cell[1] + right) not in signs:
            raise PuzzleError(f"the killer's {signs[cell]} at {name_of(cell)} points off the grid")
        cell = cell[0] + down, cell[1] + right
    raise PuzzleError(f"the killer's pointers from {name_of(start)} go round in a circle")


def _one_a_cell(items: list[str]) -> list[str]:
    if len(items) != len(GRID):
        raise PuzzleError(f"the killer has {len(items)} cells, but a 9×9 grid has 81")
    return items
