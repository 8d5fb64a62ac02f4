"""Puzzles that carry their rules: in the text of a variant, or in fields beside the puzzle."""

import re
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.batch import masks_of
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.text.notation import Notation, Record, lone_digits

NAMES = {"diagonal", "regions"}
FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
# Constraint text, an f-puzzles link or string, and the long and short forms of a killer.
VARIANT = re.compile(
    r"\s*(\.++(~[Rr]\d|[A-Za-z][^\s~]*~|[A-Z][a-z]*[q-z]|Anti|NoBoxes|Diagonal)"
    r"|\S*[?&](q|load)=|N4Ig|3x3:|(?=\S*[<>^`])(?=\S*\w)[\w<>^`',.]{81}\s*$)"
)


def read(number: int, text: str, notation: Notation) -> Record | None:
    return variant(number, text.strip(), notation) if VARIANT.match(text) else None


def is_fpuzzles(fields: dict[str, Any]) -> bool:
    match fields:
        case {"size": _, "grid": [[dict(), *_], *_]}:
            return True
    return False


def variant(number: int, value: str | dict[str, Any], notation: Notation) -> Record:
    from fastpuzzle.sudoku.variants import text

    try:
        shape, masks = text.read(value)
    except PuzzleError as error:
        return Record(number, error=str(error))
    if notation.size not in (None, size := shape.size):
        return Record(number, error=f"a {size}×{size} grid, but the size is {notation.size}")
    if notation.givens_only and shape != Shape(size):
        rule = shape.rules[0] if shape.rules else "regions" if shape.jigsaw else "diagonals"
        return Record(number, error=f"an array of givens cannot hold {rule}; pass the text itself")
    givens = lone_digits(masks)
    marks = None if (masks == masks_of(givens)).all() else masks.ravel()
    return Record(number, size, givens.tobytes(), marks=marks, shape=shape, typical=False)


def named_beside(puzzle: Record, fields: dict[str, Any], notation: Notation) -> Record:
    """The puzzle under the rules that `generate` writes beside it."""
    named = {key.strip().lower(): value for key, value in fields.items()}
    if puzzle.shape:
        return puzzle
    if not named.keys() & NAMES:
        generated = named.get("status") == "generated" and isinstance(named.get("solution"), str)
        return _by_solution(puzzle, named["solution"], notation) if generated else puzzle
    diagonal = FLAGS.get(str(named.get("diagonal") or "").lower())
    if diagonal is None:
        raise PuzzleError(f"diagonal must be true or false, not {excerpt(named['diagonal'])}")
    shape = Shape(puzzle.size, diagonal, named.get("regions") or None)
    return puzzle._replace(shape=shape if shape.diagonal or shape.jigsaw else None, typical=False)


def _by_solution(puzzle: Record, text: str, notation: Notation) -> Record:
    """Version 0.1 wrote no rules, but the solution that it wrote shows which there were."""
    size, diagonal = puzzle.size, Shape(puzzle.size, diagonal=True)
    solution = notation.record(puzzle.line, text.split() if " " in text else text)
    if solution.size != size:
        return puzzle
    units = np.frombuffer(solution.values, np.uint8)[diagonal.units]
    full = (np.sort(units) == np.arange(1, size + 1)).all(axis=1)
    lines, boxes, diagonals = full[: 2 * size].all(), full[2 * size : -2].all(), full[-2:].all()
    # A small grid often fits rules by chance, so there the puzzle itself has to show the need.
    if not lines or (boxes and ((not diagonals and size > 4) or _is_unique(puzzle))):
        same = puzzle.attempt is None or puzzle.attempt.values == solution.values
        return puzzle._replace(solution=solution.values, typical=size == 9 and same)
    if boxes and diagonals:
        return puzzle._replace(shape=diagonal, typical=False)
    return puzzle._replace(needs_regions=True, typical=False)


def count_classic(solutions: U8) -> int:
    """How many 9×9 solutions come before the first that suggests other rules."""
    from fastpuzzle.sudoku.engine.collections.judging import CORRECT, judged

    cells = solutions.reshape(-1, 81).T[Shape(diagonal=True).units[-2:].T]
    digits = np.bitwise_or.reduce(np.left_shift(1, cells, dtype=np.uint16))
    diagonal = (digits == 0b1111111110).all(axis=0)
    other = diagonal | (judged(solutions, solutions, Shape().units, True) != CORRECT)
    return int(other.argmax()) if other.any() else len(solutions)


def _is_unique(puzzle: Record) -> bool:
    from fastpuzzle.sudoku.engine.general.driver import search

    grids = np.frombuffer(puzzle.values, np.uint8).reshape(1, puzzle.size, -1)
    return bool(search(masks_of(grids), Shape(puzzle.size), 2, None)[1][0] == 1)
