"""The minlex form by trying all 3,359,232 arrangements. numba only makes the loops bearable."""

import itertools

import numba
import numpy as np

ORDERS = list(itertools.permutations(range(3)))
LINES = np.array(
    [
        [3 * band + line for band, order in zip(bands, orders) for line in order]
        for bands in ORDERS
        for orders in itertools.product(ORDERS, repeat=3)
    ]
)


@numba.njit
def _least(grid, lines, best):
    labels, trial = np.zeros(10, np.int64), np.zeros(81, np.int64)
    for rows in lines:
        for columns in lines:
            for digit in range(10):
                labels[digit] = 0
            count, less = 0, False
            for cell in range(81):
                digit = grid[rows[cell // 9], columns[cell % 9]]
                if digit and not labels[digit]:
                    count += 1
                    labels[digit] = count
                trial[cell] = labels[digit]
                less = less or trial[cell] < best[cell]
                if not less and trial[cell] > best[cell]:
                    break
            for cell in range(81 * less):
                best[cell] = trial[cell]


def minlex(grid):
    best = np.full(81, 10)
    for side in grid, grid.T:
        _least(np.ascontiguousarray(side), LINES, best)
    return best.reshape(9, 9)
