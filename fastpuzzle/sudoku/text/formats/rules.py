"""The rules that `generate` writes in fields beside a puzzle."""

from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import SIZE_OF, SIZES
from fastpuzzle.sudoku.text.notation import Notation, Record

NAMES = ("diagonal", "regions", "size")
FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


def named_beside(puzzle: Record, named: dict[str, Any], notation: Notation) -> Record:
    if "diagonal" not in named and "regions" not in named:
        generated = named.get("status") == "generated" and isinstance(named.get("solution"), str)
        unruled = generated and not puzzle.shape
        return _by_solution(puzzle, named["solution"], notation) if unruled else puzzle
    diagonal = FLAGS.get(str(named.get("diagonal") or "").lower().removesuffix(".0"))
    if diagonal is None:
        raise PuzzleError(f"diagonal must be true or false, not {excerpt(named['diagonal'])}")
    shape = Shape(puzzle.size, diagonal, named.get("regions") or None)
    if own := puzzle.shape:
        if (diagonal and not own.diagonal) or (shape.jigsaw and shape.labels != own.labels):
            raise PuzzleError("the puzzle has its own rules, and the fields beside it differ")
        return puzzle
    return puzzle._replace(shape=shape if shape.diagonal or shape.jigsaw else None)


def count_classic(solutions: U8) -> int:
    """How many solutions come before the first that suggests other rules."""
    boxes, diagonals = _full_units(solutions)
    return int(np.append(diagonals | ~boxes, True).argmax())


def _by_solution(puzzle: Record, text: str, notation: Notation) -> Record:
    """Version 0.1 wrote no rules, but the solution that it wrote shows which there were."""
    size, solution = puzzle.size, notation.record(0, text.split() if " " in text else text)
    if solution.size != size or size not in SIZES or 0 in solution.values:
        return puzzle
    [boxes], [diagonals] = _full_units(np.frombuffer(solution.values, np.uint8)[None])
    # A grid may fit rules by chance, a small one often, so the puzzle has to show the need.
    if boxes and ((not diagonals and size > 4) or _is_unique(puzzle)):
        same = puzzle.attempt is None or puzzle.attempt.values == solution.values
        return puzzle._replace(solution=solution.values, typical=size > 4 and same)
    shape = Shape(size, diagonal=True) if boxes and diagonals else None
    return puzzle._replace(shape=shape, needs_regions=not shape, typical=False)


def _full_units(solutions: U8) -> tuple[np.ndarray, np.ndarray]:
    """For each solution, whether its boxes have every digit, and whether its diagonals do."""
    size = SIZE_OF[solutions.shape[1]]
    bits = np.left_shift(1, solutions.T.copy(), dtype=np.min_scalar_type(2 << size))
    units = Shape(size, diagonal=True).units[2 * size :]
    full = np.bitwise_or.reduce(bits[units.T]) == (2 << size) - 2
    return full[:-2].all(axis=0), full[-2:].all(axis=0)


def _is_unique(puzzle: Record) -> bool:
    from fastpuzzle.sudoku.engine.general.driver import is_unique

    grid = np.frombuffer(puzzle.values, np.uint8).reshape(puzzle.size, -1)
    return is_unique(Shape(puzzle.size), masks_of(grid))
