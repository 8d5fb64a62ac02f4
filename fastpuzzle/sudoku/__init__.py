"""Solve, check, explain, rate and generate sudokus."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.sudoku.checking import check as check, check_many as check_many
    from fastpuzzle.sudoku.shape import Shape as Shape
    from fastpuzzle.sudoku.solving import (
        Solved as Solved,
        count as count,
        count_many as count_many,
        euler as euler,
        solutions as solutions,
        solve as solve,
        solve_many as solve_many,
    )
    from fastpuzzle.sudoku.text import parse as parse, read as read
else:
    __getattr__, __dir__, __all__ = exports(
        __name__,
        checking="check check_many",
        shape="Shape",
        solving="Solved count count_many euler solutions solve solve_many",
        text="parse read",
    )
