"""Sudokus as text: reading every layout at every size, and writing lines and drawn grids."""

from fastpuzzle.sudoku.text.formats.values import holds_puzzles
from fastpuzzle.sudoku.text.notation import LAYOUTS
from fastpuzzle.sudoku.text.reading import batches, column_batches, is_column, pairs, parse, read
from fastpuzzle.sudoku.text.writing import (
    drawn,
    drawn_marks,
    line,
    lines,
    lines_buffer,
    marks_lines,
)

__all__ = [
    "LAYOUTS",
    "batches",
    "column_batches",
    "drawn",
    "drawn_marks",
    "holds_puzzles",
    "is_column",
    "line",
    "lines",
    "lines_buffer",
    "marks_lines",
    "pairs",
    "parse",
    "read",
]
