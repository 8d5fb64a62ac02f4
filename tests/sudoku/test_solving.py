"""The lane solver against the plain-Python rules."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from bench.sudoku_sets import SETS, shuffled, sparse
from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku.engine.lanes import driver as lanes
from fastpuzzle.sudoku.engine.lanes.minimal import new_puzzles
from tests.sudoku import reference

LOST = ".......4....2.........1.5...3...5.....1......5....12.....4..3.....5.........2...."


def flat(grid):
    return np.ravel(grid).tolist()


def test_our_fifty_grids(grids, solved):
    assert all(reference.solves(flat(s), flat(p)) for s, p in zip(solved, grids))
    assert sudoku.euler(grids) == sum(int(reference.line(s[0, :3])) for s in solved)


def test_project_euler_96(public):
    assert sudoku.euler(sudoku.read(public / "sudoku" / "p096_sudoku.txt")) == 24702


@pytest.mark.parametrize("name", SETS)
def test_public_sets(public, name):
    puzzles = sudoku.read(public / "sudoku" / f"{name}.txt")
    result = sudoku.solve_many(puzzles, limit=2)
    assert set(result.counts) == {2 if name == "serg" else 1}
    pairs = zip(result.solutions.reshape(-1, 81).tolist(), puzzles.reshape(-1, 81).tolist())
    assert all(reference.solves(solution, puzzle) for solution, puzzle in pairs)


def test_counts_match_tdoku(public):
    rows = [line.split(":") for line in (public / "sudoku/tdoku_counts.txt").read_text().split()]
    assert sudoku.count_many([row[0] for row in rows]).tolist() == [int(row[1]) for row in rows]


def test_impossible_grids(public):
    puzzles = sudoku.read(public / "sudoku" / "impossible.txt")
    assert set(sudoku.check_many(shuffled(np.tile(puzzles, (5, 1, 1))))) == {"unsolvable"}


@settings(max_examples=60)
@given(st.integers(0, 49), st.randoms(use_true_random=True), st.integers(30, 56), st.integers(0, 2))
def test_counts_match_the_reference_on_mutated_grids(solved, index, random, blanks, changes):
    puzzle = flat(solved[index])
    for cell in random.sample(range(81), blanks):
        puzzle[cell] = 0
    for cell in random.sample([cell for cell in range(81) if puzzle[cell]], changes):
        puzzle[cell] = random.choice(
            sorted(reference.DIGITS - {puzzle[p] for p in reference.PEERS[cell]})
        )
    expected = reference.count(puzzle, 30)
    assert (
        sudoku.count(puzzle, limit=30) == sudoku.count(reference.line(puzzle), limit=30) == expected
    )
    solution = sudoku.solve(puzzle)
    assert reference.solves(flat(solution), puzzle) if expected else solution is None


@settings(max_examples=30)
@given(st.integers(0, 49), st.randoms(use_true_random=True))
def test_pencil_marks_match_the_reference(solved, index, random):
    marks = [
        {digit, *random.sample(range(1, 10), random.randrange(5))} for digit in flat(solved[index])
    ]
    marks[random.choice([0, 1, 80])] = set(random.sample(range(1, 10), 5))
    masks = np.array([[sum(1 << digit - 1 for digit in cell) for cell in marks]], np.uint16)
    expected = list(reference.solutions(marks))
    solutions, counts, _ = lanes.count_solutions(masks, 10**6)
    assert counts[0] == len(expected)
    assert flat(solutions[0]) in (expected or [[0] * 81])


@pytest.mark.parametrize("limit", [1, 2, 50])
def test_the_first_solution_does_not_depend_on_company(limit):
    """Alone, a puzzle has sixteen lanes; in a crowd, one. Some of these need restarts."""
    hard = shuffled(np.tile(sudoku.parse(LOST), (300, 1, 1)))
    puzzles = np.concatenate([hard, sparse(3000)])
    together = sudoku.solve_many(puzzles, limit=limit, jobs=1)
    for puzzle, solution, count in zip(puzzles, together.solutions, together.counts):
        alone = sudoku.solve(puzzle)
        assert (alone == solution).all() if count else alone is None
        assert sudoku.count(puzzle, limit=limit) == count
    assert (sudoku.solve_many(puzzles, limit=limit, jobs=3).solutions == together.solutions).all()


@pytest.mark.parametrize("puzzle", ["." * 81, "7" + "." * 80, "." * 80 + "9", LOST])
def test_open_grids(puzzle):
    assert reference.solves(reference.cells(sudoku.solve(puzzle)), reference.cells(puzzle))
    assert sudoku.check(puzzle) == "multiple"


def test_a_clash_is_named():
    assert sudoku.solve("55" + "." * 79) is None
    assert sudoku.check("55" + "." * 79) == "invalid: two 5s in row 1, at r1c1 and r1c2"
    assert sudoku.check("5.........5" + "." * 70) == "invalid: two 5s in box 1, at r1c1 and r2c2"


def test_full_grids_with_two_cells_swapped(solved):
    wrong = solved.copy()
    for index, grid in enumerate(wrong):
        row, a, b = index % 9, index % 4, 4 + index % 5
        grid[row, [a, b]] = grid[row, [b, a]]
    assert all(verdict.startswith("invalid: two") for verdict in sudoku.check_many(wrong))
    assert set(sudoku.check_many(solved)) == {"unique"}


def test_a_latin_square_is_not_enough():
    assert sudoku.solve((np.arange(9)[:, None] + np.arange(9)) % 9 + 1) is None


def test_a_cell_with_no_candidate():
    assert sudoku.check("12345678." + "........9" + "." * 63) == "unsolvable"


def test_all_solutions(solved):
    puzzle = reference.line(flat(np.where(solved[0] > 3, solved[0], 0)))
    expected = reference.solutions(reference.candidates(reference.cells(puzzle)))
    assert sorted(sudoku.solutions(puzzle)) == sorted(map(reference.line, expected))


def test_a_long_count_is_resumed():
    assert sudoku.count("." * 81, limit=300_000) == 300_000


def test_running_out_of_time(grids):
    with pytest.raises(TimeoutError, match="grid 2"):
        sudoku.count_many([grids[0], np.zeros((9, 9), int), grids[1]], timeout=0.05)


@pytest.mark.parametrize(("puzzle", "cause"), [("." * 81, "several"), ("55" + "." * 79, "no")])
def test_euler_names_an_improper_grid(grids, puzzle, cause):
    with pytest.raises(PuzzleError, match=f"grid 2 has {cause} solution"):
        sudoku.euler([reference.line(flat(grids[0])), puzzle])


@pytest.mark.parametrize("orbits", [np.arange(81), np.minimum(np.arange(81), np.arange(81)[::-1])])
def test_minimal_puzzles(orbits):
    puzzles, solutions = new_puzzles(5, range(20), orbits, np.zeros(20, int))
    assert (new_puzzles(5, range(7, 9), orbits, np.zeros(2, int))[0] == puzzles[7:9]).all()
    assert reference.count(flat(puzzles[0]), 2) == 1
    assert (sudoku.solve_many(puzzles).solutions == solutions).all()
    assert set(sudoku.check_many(puzzles)) == {"unique"}
    for puzzle in puzzles.reshape(-1, 81):
        kept = np.unique(orbits[puzzle > 0])
        assert (puzzle[np.isin(orbits, kept)] > 0).all()
        assert set(sudoku.check_many([puzzle * (orbits != orbit) for orbit in kept])) == {
            "multiple"
        }
