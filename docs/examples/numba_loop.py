"""How many givens of a puzzle could each be left out? The solver is called from numba code."""

import numba

from fastpuzzle import sudoku
from fastpuzzle.sudoku import njit


@numba.njit
def spare_givens(puzzle):
    spare = 0
    for row in range(9):
        for column in range(9):
            if puzzle[row, column]:
                fewer = puzzle.copy()
                fewer[row, column] = 0
                _, count = njit.solve(fewer, 2)
                spare += count == 1
    return spare


minimal = sudoku.read("data/euler.txt")[0]
print(spare_givens(minimal), spare_givens(sudoku.solve(minimal)))
