"""Solve a column of sudokus in one call, and add the results as columns."""

import pandas as pd

from fastpuzzle import sudoku
from fastpuzzle.sudoku import text

puzzles = [text.line(grid) for grid in sudoku.read("data/euler.txt")]
table = pd.DataFrame({"puzzle": [*puzzles, "." * 81, "55" + "." * 79]})

solved = sudoku.solve_many(table["puzzle"], limit=2)
table["solutions"] = solved.counts
table["solution"] = text.lines(solved.solutions).decode().splitlines()
table["solution"] = table["solution"].where(table["solutions"] > 0)

print(table.groupby("solutions")["solution"].count().to_dict())
