"""Find puzzles whose givens are in set cells, by changing givens so that fewer solutions remain."""

from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.sudoku.draws import draws
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.searching import Found, Search, search_chunk
from fastpuzzle.sudoku.shape import Shape

TRIALS = 24  # changes that are tried on each grid in a round
MOST_COUNTED = 500
STALE_ROUNDS = 100  # an attempt ends after so many that find no fewer solutions than its best
SOLUTIONS_AN_ATTEMPT = 60  # counting so many is about the work of a puzzle without a pattern


def fit_pattern(
    grids: U8, pattern: np.ndarray, shape: Shape, seed: int, indices: range, deadline: Deadline
) -> tuple[tuple[U8, U8], int]:
    """From full grids: the puzzles that were found, their solutions, and the work in attempts."""
    cells, size = np.flatnonzero(pattern), shape.size
    puzzles = (grids * pattern).reshape(len(grids), -1)
    counts = _search(puzzles, shape, MOST_COUNTED, deadline).counts
    best, stale = counts.copy(), np.zeros(len(grids), int)
    work = round = 0
    while len(open := np.flatnonzero((counts > 1) & (stale < STALE_ROUNDS))):
        round += 1
        numbers = draws(seed + round, np.array(indices)[open], 4 * TRIALS).reshape(-1, 4)
        trials, each = puzzles[open].repeat(TRIALS, axis=0), np.arange(len(numbers))
        trials[each, cells[numbers[:, 0] % len(cells)]] = numbers[:, 1] % size + 1
        trials[each[::2], cells[numbers[::2, 2] % len(cells)]] = numbers[::2, 3] % size + 1
        trials[(trials == puzzles[open].repeat(TRIALS, axis=0)).all(axis=1)] = 1  # no change
        allowed = np.minimum(2 * counts[open] + 2, MOST_COUNTED)  # a step back gets out of dips
        found = _search(trials, shape, int(allowed.max()) + 1, deadline).counts
        work += int(found.sum()) + 5 * len(found)
        scores = np.where(found, found.clip(0, MOST_COUNTED), MOST_COUNTED + 1).reshape(-1, TRIALS)
        moved = scores.min(axis=1) <= allowed
        picks = np.flatnonzero(moved) * TRIALS + scores.argmin(axis=1)[moved]
        puzzles[open[moved]], counts[open[moved]] = trials[picks], scores.ravel()[picks]
        stale = np.where(counts < best, 0, stale + 1)
        best = np.minimum(best, counts)
    unique = puzzles[counts == 1].reshape(-1, size, size)
    solutions = _search(unique, shape, 1, deadline).solutions
    return (unique, solutions), len(grids) + work // SOLUTIONS_AN_ATTEMPT


def _search(puzzles: U8, shape: Shape, limit: int, deadline: Any) -> Found:
    batch = Batch.of(puzzles.reshape(-1, shape.size, shape.size), shape)
    found = search_chunk(Search(limit, deadline), batch)
    deadline.check()
    return found
