"""Going: use `text.holds_puzzles`."""

from fastpuzzle.sudoku.text.formats.values import holds_puzzles as holds_puzzles
