"""Sudokus as text: reading every layout at every size, and writing lines and drawn grids."""

from fastpuzzle.sudoku.text.notation import LAYOUTS
from fastpuzzle.sudoku.text.reading import batches, parse, parse_batch, read
from fastpuzzle.sudoku.text.writing import drawn, line, lines

__all__ = ["LAYOUTS", "batches", "drawn", "line", "lines", "parse", "parse_batch", "read"]
