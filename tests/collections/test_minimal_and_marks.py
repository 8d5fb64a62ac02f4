import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.model import masks_of
from tests.formats.samples import one_batch
from tests.strategies import reference
from tests.strategies.shapes import JIGSAW_6

RULES = [(9, False, None), (4, False, None), (6, False, JIGSAW_6), (9, True, None)]


@pytest.mark.parametrize("rules", RULES)
def test_minimize(rules):
    shape, cells = sudoku.Shape(*rules), rules[0] ** 2
    puzzles = sudoku.generate_many(6, shape=shape, givens=(cells // 2, cells), seed=1)
    minimal = sudoku.minimize_many(puzzles, shape=shape)
    assert ((minimal == puzzles) | (minimal == 0)).all()
    assert reference.count(minimal[0].ravel().tolist(), reference.units_of(*rules)) == 1
    for puzzle in minimal.reshape(-1, cells):
        fewer = puzzle * (np.arange(cells) != np.flatnonzero(puzzle)[:, None])
        counts = sudoku.count_many([puzzle, *fewer][: cells - 1], limit=2, shape=shape)
        assert counts[0] == 1 and (counts[1:] == 2).all()
    assert (sudoku.minimize_many(minimal, shape=shape, seed=5) == minimal).all()
    assert (sudoku.minimize(puzzles[3], shape=shape) == minimal[3]).all()
    assert (sudoku.minimize_many(puzzles, shape=shape, seed=1) != minimal).any()


def test_only_a_proper_puzzle_has_a_minimal_one_within(cli):
    puzzle, clash = sudoku.generate(seed=1), "55" + "." * 79
    ran = cli("sudoku", "minimize", stdin=f"{'.' * 81}\n{puzzle}\n{clash}\n")
    assert ran.lines[:2] == ["multiple", puzzle] and "invalid" in ran.lines[2] and ran.status == 1
    assert sudoku.minimize(clash) is None
    with pytest.raises(PuzzleError, match="puzzle 2: multiple"):
        sudoku.minimize_many([puzzle, "." * 81])


@pytest.mark.parametrize("rules", RULES[:3])
def test_true_candidates_match_trying_each_digit(rules):
    shape, size, rng = sudoku.Shape(*rules), rules[0], np.random.default_rng(0)
    puzzles = sudoku.generate_many(4, shape=shape, seed=2)
    puzzles[1:] *= rng.random(puzzles[1:].shape) < 0.9
    puzzles[3, 0, :2] = 1
    for puzzle, masks in zip(puzzles, sudoku.candidates_many(puzzles, true=True, shape=shape)):
        trials = np.tile(puzzle, (size, size, size, 1, 1))
        for row, column, digit in np.ndindex(size, size, size):
            trials[row, column, digit, row, column] = digit + 1
        solvable = sudoku.count_many(trials.reshape(-1, size, size), limit=1, shape=shape)
        assert (
            masks == solvable.reshape(size, size, size) @ (1 << np.arange(size)) & masks_of(puzzle)
        ).all()


@pytest.mark.parametrize("form", [[], ["--format", "grid"], ["--json"]])
def test_candidates_read_back(cli, form):
    puzzles = sudoku.generate_many(70, seed=3)
    marks = cli("sudoku", "candidates", *form, stdin=text.lines(puzzles)).out
    assert (one_batch(marks).marks == [*map(sudoku.candidates, puzzles)]).all()
    assert (sudoku.solve_many(marks).solutions == sudoku.solve_many(puzzles).solutions).all()


def test_an_unsolvable_puzzle_has_no_true_candidates(cli):
    ran = cli("sudoku", "candidates", "--true", stdin=f"55{'.' * 79}\n{'.' * 81}")
    assert (ran.lines, ran.status) == (["unsolvable", "123456789" * 81], 1)


def test_candidates_are_the_digits_that_no_peer_has():
    [puzzle], units = sudoku.generate_many(1, seed=4).reshape(1, 81), reference.units_of(9)
    for cell, mask in enumerate(sudoku.candidates(puzzle).ravel().tolist()):
        taken = {puzzle[peer] for unit in units if cell in unit for peer in unit}
        digits = {int(puzzle[cell])} if puzzle[cell] else set(range(1, 10)) - taken
        assert mask == sum(1 << digit - 1 for digit in digits)
