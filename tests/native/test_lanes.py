"""The lane solver's three ways to search agree: in a crowd, alone, and shared among workers."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bench.sudoku_sets import as_lines, shuffled, sparse
from fastpuzzle import sudoku
from fastpuzzle._run import progress
from fastpuzzle.sudoku.engine.general import driver as general
from fastpuzzle.sudoku.engine.lanes import driver, sharing
from fastpuzzle.sudoku.grids import as_batch
from tests.sudoku import reference

LOST = ".......4....2.........1.5...3...5.....1......5....12.....4..3.....5.........2...."
# Three digits have two cells left in box 6, which no sweep sees: it takes a restart.
PIGEONHOLED = "8..........6............2....812.6..........4.......3......1....2....8....4..91.."
EMPTY = np.zeros((1, 9, 9), np.uint8)


def copies(line, count):
    return shuffled(np.tile(sudoku.parse(line), (count, 1, 1)))


@pytest.fixture(scope="module")
def loose():
    """Grids with up to some thousands of solutions, and their counts by the other engine."""
    full = driver.count_solutions(sparse(200), 1)[0]
    full = full[full.all(axis=(1, 2))][:60]
    grids = full * (np.random.default_rng(1).random(full.shape) < 0.36).astype(np.uint8)
    batch = as_batch(grids)
    counts = general.search(batch.masks(), batch.rules, 20_000, None)[1]
    return grids[counts < 20_000], counts[counts < 20_000]


def test_twins_are_counted_exactly(loose):
    grids, counts = loose
    assert counts.max() > 5000
    assert driver.count_solutions(grids, 10**9)[1].tolist() == counts.tolist()
    assert driver.count_solutions(grids, 333)[1].tolist() == np.minimum(counts, 333).tolist()
    grid, count = next(pair for pair in zip(grids, counts) if 100 < pair[1] < 400)
    assert reference.count(grid.ravel().tolist(), 1000) == count


@pytest.mark.parametrize("limit", [1, 2, 1000])
@pytest.mark.parametrize("size", [1, driver.FEW])
def test_a_few_grids_get_the_answers_of_a_crowd(limit, size):
    grids = np.concatenate([copies(LOST, 60), copies(PIGEONHOLED, 6), sparse(600)])
    solutions, counts, _ = driver.count_solutions(grids, limit)
    masks = as_batch(grids).masks().astype(np.uint16)
    for first in range(0, len(grids), size):
        part = slice(first, first + size)
        few = driver.count_solutions((masks if first % 4 else grids)[part], limit)
        assert (few[0] == solutions[part]).all() and (few[1] == counts[part]).all()


def test_lines():
    grids = np.concatenate([copies(LOST, 60), copies(PIGEONHOLED, 6), sparse(300)])
    expected = [line.strip(".") for line in as_lines(driver.count_solutions(grids, 1)[0])]
    assert [driver.solve_line(line) for line in as_lines(grids)] == expected
    assert driver.solve_line("0" * 81) == driver.solve_line("." * 81)
    for text in "", "." * 80, "." * 82, "." * 80 + "\1", "x" + "." * 80, "é" + "." * 79:
        assert driver.solve_line(text) is None


@pytest.mark.parametrize("puzzle", [LOST, PIGEONHOLED])
def test_no_grid_loses_the_search(puzzle):
    for grid in copies(puzzle, 40):
        job = driver.job_for(grid[None], 2)
        assert not driver.start(job, 4000) and job.counts[0] == (2 if puzzle == LOST else 0)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_shared_count_is_exact(loose, jobs, monkeypatch):
    monkeypatch.setattr(sharing, "FIRST_ROUNDS", 2)
    monkeypatch.setattr(sharing, "MOST_ROUNDS", 16)
    for grid, count in zip(*loose):
        solutions, counts, timed_out = sharing.count_shared(grid[None], 10**9, None, jobs, None)
        assert counts == [count] and not timed_out.any()
        assert (solutions == driver.count_solutions(grid[None], 1)[0]).all()


def test_a_shared_count_stops_at_the_limit_and_survives_restarts():
    with ThreadPoolExecutor(2) as pool:
        assert sharing.count_shared(EMPTY, 200_001, None, 2, pool)[1] == [200_001]
    assert sudoku.count("." * 81, limit=200_002) == 200_002
    for grid in copies(PIGEONHOLED, 5):
        assert sharing.count_shared(grid[None], 10**9, None, 2, None)[1:] == ([0], [False])


def test_a_shared_count_tells_how_far_it_has_come(monkeypatch):
    told = []
    monkeypatch.setattr(progress, "report", told.append)
    _, counts, timed_out = sharing.count_shared(EMPTY, 10**18, 0.2, 2, None)
    assert timed_out.all() and counts[0] > 0
    assert told[0].endswith("solutions so far") and told[-1] == ""
