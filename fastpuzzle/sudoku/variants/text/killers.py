"""The two forms in which forums post killers."""

from collections.abc import Sequence

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.engine.general.model import Cell, cell_numbers, cells_by_label
from fastpuzzle.sudoku.variants.rule import Rule, moves_from, name_of
from fastpuzzle.sudoku.variants.rules.sums import Cage
from fastpuzzle.sudoku.variants.rules.whole import Diagonal
from fastpuzzle.sudoku.variants.text.puzzle import Puzzle, assembled, integer

TOTALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
POINTERS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}
POINTERS |= {"`": (-1, -1), "'": (-1, 1), ",": (1, -1), ".": (1, 1)}


def read_long(text: str) -> Puzzle:
    """`3x3:d:k:`, with `d` for the diagonals. Then each cell has 256 × its cage's total + an id."""
    if not text.startswith(("3x3::k:", "3x3:d:k:")):
        raise PuzzleError(f"a killer starts with 3x3::k: or 3x3:d:k:, not {excerpt(text[:12])}")
    _, diagonal, _, *words = text.rstrip(":").split(":")
    cages = cells_by_label(integer(word, name_of(cell)) for cell, word in _by_cell(words).items())
    rules: list[Rule] = [Cage(code // 256, cells) for code, cells in cages.items() if code // 256]
    return assembled(9, [*rules, Diagonal("main"), Diagonal("anti")] if diagonal else rules)


def read_short(text: str) -> Puzzle:
    """One cell of each cage has its total, and each of the others points to a neighbour in it."""
    signs = _by_cell(text)
    cages = cells_by_label(_head(cell, signs) for cell in signs)
    return assembled(9, [Cage(TOTALS.index(signs[at]) or None, cages[at]) for at in cages])


def _head(start: Cell, signs: dict[Cell, str]) -> Cell:
    cell = start
    for _ in signs:
        if signs[cell] not in POINTERS:
            return cell
        if not (reached := moves_from(cell, [POINTERS[signs[cell]]], 9)):
            raise PuzzleError(f"the killer's {signs[cell]} at {name_of(cell)} points off the grid")
        [cell] = reached
    raise PuzzleError(f"the killer's pointers from {name_of(start)} go round in a circle")


def _by_cell(items: Sequence[str]) -> dict[Cell, str]:
    if len(items) != 81:
        raise PuzzleError(f"the killer has {len(items)} cells, but a 9×9 grid has 81")
    return dict(zip(cell_numbers(9), items))
