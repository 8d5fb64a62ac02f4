import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku import text
from tests.collections import reference

# Its 648 symmetries are the most that a full grid can have.
MOST_SYMMETRIC = (
    (np.add.outer([0, 3, 6, 1, 4, 7, 2, 5, 8], np.zeros(9, int)) // 3 + np.arange(9) // 3) % 3 * 3
)
MOST_SYMMETRIC = (MOST_SYMMETRIC + (np.arange(9)[:, None] // 3 + np.arange(9)) % 3 + 1).astype(
    np.uint8
)


@pytest.fixture(scope="module")
def puzzles():
    return sudoku.generate_many(300, seed=1)


def test_canon_is_the_least_of_all_arrangements(puzzles):
    rng, full = np.random.default_rng(0), sudoku.solve_many(puzzles[:3]).solutions
    cells, symmetric = np.arange(81).reshape(9, 9), MOST_SYMMETRIC
    grids = [*puzzles[:2], *full, *(full[0] * (rng.random((9, 9)) < p) for p in (0.05, 0.6, 0.97))]
    grids += [
        symmetric,
        symmetric * (symmetric == 1),
        symmetric * (cells < 27),
        full[1] * (cells == 40),
    ]
    for grid, form in zip(grids, sudoku.canon_many(grids)):
        assert (form == reference.minlex(grid)).all()
    assert sudoku.canon("." * 81) == "." * 81


def test_equivalents_have_one_form_at_every_density(puzzles):
    full = np.concatenate([sudoku.solve_many(puzzles).solutions, [MOST_SYMMETRIC] * 100])
    rng = np.random.default_rng(1)
    thinned = full * (rng.random(full.shape) < rng.random((len(full), 1, 1)) ** 2 * 1.05)
    grids = np.concatenate([full, thinned, MOST_SYMMETRIC[None] * (rng.random((1, 9, 9)) < 0.98)])
    forms = sudoku.canon_many(grids)
    assert (sudoku.canon_many(sudoku.shuffle_many(grids, seed=2)) == forms).all()
    assert (sudoku.canon_many(forms) == forms).all()


def test_all_17_clue_puzzles_are_different_classes(public):
    assert (
        len(sudoku.canon_many(sudoku.read(public / "sudoku" / "17clue.txt"), unique=True)) == 49_158
    )


def test_unique_keeps_the_first_of_each_class_as_it_came(cli, puzzles):
    copies = sudoku.shuffle_many(np.tile(puzzles, (20, 1, 1)), seed=1)
    assert (sudoku.canon_many(copies, unique=True, jobs=2) == copies[:300]).all()
    first, second, copy = map(text.line, copies[[0, 1, 300]])
    lines = [first, "55" + "." * 79, copy, first[1:], second, first]
    ran = cli("sudoku", "canon", "--unique", stdin="\n".join(lines))
    clash, short = (
        "invalid: two 5s in row 1, at r1c1 and r1c2",
        "error: 80 cells, but a 9×9 grid has 81",
    )
    assert (ran.lines, ran.status) == ([first, clash, short, second], 2)
    [record] = cli("sudoku", "canon", "--json", stdin=copy).objects
    assert (record["puzzle"], record["canon"]) == (copy, sudoku.canon(first))


@pytest.mark.parametrize("size", [4, 5, 6, 7, 8, 9, 12, 16, 25])
def test_a_shuffled_puzzle_is_another_with_as_many_solutions(size):
    [puzzle] = sudoku.generate_many(1, size=size, givens=size * size * 2 // 3, seed=1)
    copies = sudoku.shuffle_many([puzzle] * 20, seed=3)
    assert set(sudoku.check_many(copies)) == {"unique"} and len(np.unique(copies, axis=0)) > 15
    assert (np.count_nonzero(copies, axis=(1, 2)) == np.count_nonzero(puzzle)).all()
    assert (sudoku.shuffle(puzzle, seed=3) == copies[0]).all()


def test_shuffling_does_not_depend_on_how_the_input_is_cut(cli, puzzles):
    whole = sudoku.shuffle_many(puzzles, seed=4)
    parts = sudoku.shuffle_batches([puzzles[:7], puzzles[7:]], seed=4, jobs=2)
    assert (np.concatenate([part.values["puzzle"] for part in parts]) == whole).all()
    assert cli("sudoku", "shuffle", "--seed", 4, stdin=text.lines(puzzles)).output == text.lines(
        whole
    )


@pytest.mark.parametrize("job", [sudoku.canon, sudoku.shuffle])
def test_rules_and_pencil_marks_are_never_dropped(job, puzzles):
    line = text.line(puzzles[0])
    with pytest.raises(PuzzleError, match="cannot handle a diagonal"):
        job(f'{{"puzzle": "{line}", "diagonal": true}}')
    with pytest.raises(PuzzleError, match="cannot handle the thermometer"):
        job(".Thermo~R1C1~R1C2")
    with pytest.raises(PuzzleError, match="pencil marks"):
        job(text.marks_lines(sudoku.candidates_many(line)).decode())
