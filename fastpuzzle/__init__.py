"""Solve, check and generate sudokus, crosswords, word ladders and crossmath."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle import (
        crossmath as crossmath,
        crossword as crossword,
        ladder as ladder,
        sudoku as sudoku,
    )
    from fastpuzzle.errors import PuzzleError as PuzzleError, PuzzleWarning as PuzzleWarning
    from fastpuzzle.front.http import http_app as http_app
    from fastpuzzle.words import Words as Words
else:
    __getattr__, __dir__, __all__ = exports(__name__)

__version__ = "0.2.0"
