"""The sizes that text never has unless they are named, wherever something names them."""

import numpy as np
import pytest

from fastpuzzle import sudoku
from fastpuzzle.sudoku.text import line

pytestmark = pytest.mark.parametrize("size", [5, 7, 8])


def made(size):
    puzzle = sudoku.generate_many(1, size=size, seed=1)[0]
    return line(puzzle), line(sudoku.solve(puzzle))


def test_a_shape_names_the_size_of_text(size):
    (puzzle, solution), shape = made(size), sudoku.Shape(size)
    assert sudoku.solve(puzzle, shape=shape) == solution
    assert list(sudoku.solutions(puzzle, shape=shape)) == [solution]
    assert sudoku.count_many([puzzle] * 3, shape=shape).tolist() == [1] * 3
    assert sudoku.rate(puzzle, shape=shape).status == "rated"
    assert sudoku.candidates(puzzle, shape=shape).shape == (size, size)


def test_a_shape_names_the_size_of_a_column(size):
    column = pytest.importorskip("pyarrow").array([made(size)[0]] * 2)
    assert sudoku.check_many(column, shape=sudoku.Shape(size)) == ["unique"] * 2


def test_a_damaged_puzzle_under_a_shape_costs_only_itself(size):
    puzzle, _ = made(size)
    verdicts = sudoku.check_many([puzzle, puzzle[1:], None], shape=sudoku.Shape(size))
    assert [verdict.split(":")[0] for verdict in verdicts] == ["unique", "error", "error"]


def test_an_attempt_has_the_size_of_its_puzzle(size, cli):
    jigsaw = sudoku.generate(variant="jigsaw", size=size, seed=1)
    answer = sudoku.solve(jigsaw)
    assert sudoku.verify(jigsaw, answer) == "correct"
    assert sudoku.verify_many([jigsaw] * 2, [answer] * 2) == ["correct"] * 2
    assert sudoku.verify_many(["damaged", jigsaw], [answer] * 2)[1] == "correct"
    assert cli("sudoku", "verify", "--attempt", answer, stdin=jigsaw).lines == ["correct"]
    assert cli("sudoku", "explain", "--attempt", answer, stdin=jigsaw).out.startswith("solved")


def test_candidates_go_back_to_the_strategies(size):
    grid = sudoku.parse(made(size)[0], size=size)[0]
    masks = sudoku.candidates(grid)
    assert sudoku.explain(grid, marks=masks, hint=True).steps
    assert sudoku.apply_strategy("singles", masks).shape == (size, size)


def test_an_outside_solver_is_believed(size):
    puzzle, solution = made(size)
    solvers = {"text": lambda grid: solution}
    comparison = sudoku.strategies(puzzle, solvers=solvers, shape=sudoku.Shape(size))
    assert comparison.rows[-1].problem == ""


def test_a_pattern_is_read_at_the_size_that_is_asked_for(size):
    pattern = "".join("." if cell == "." else "x" for cell in made(size)[0])
    puzzle = sudoku.generate(pattern=pattern, size=size, seed=1)
    assert [cell == "." for cell in puzzle] == [cell == "." for cell in pattern]


def test_regions_and_symbols_name_the_size(size, cli):
    [jigsaw] = cli(
        "sudoku", "generate", "--variant=jigsaw", "--size", size, "--seed=1", "--json"
    ).objects
    solved = cli("sudoku", "solve", "--regions", jigsaw["regions"], stdin=jigsaw["puzzle"])
    assert solved.lines == [jigsaw["solution"]]
    table = cli("sudoku", "generate", "--regions", jigsaw["regions"], "--seed=1", "--format=csv")
    assert table.lines[0] == "puzzle,solution,size,regions"
    assert cli("sudoku", "check", stdin=table.out).lines == ["unique"]
    puzzle, solution = (t.translate(str.maketrans("12345678", "ABCDEFGH")) for t in made(size))
    assert cli("sudoku", "solve", "--symbols", "ABCDEFGH"[:size], stdin=puzzle).lines == [solution]


def test_an_array_of_square_grids_shows_its_size(size, tmp_path):
    grids = sudoku.generate_many(2, size=size, seed=1)
    np.save(tmp_path / "grids.npy", grids)
    assert sudoku.read(tmp_path / "grids.npy").tolist() == grids.tolist()


def test_the_generator_waits_for_a_rare_level(size):
    shape = sudoku.Shape(size, diagonal=True)
    puzzles = sudoku.generate_many(4, shape=shape, level="medium", seed=7)
    assert [rating.level for rating in sudoku.rate_many(puzzles, shape=shape)] == ["medium"] * 4
