"""What Python callers pass: each form gives the right answer or a `PuzzleError`."""

import numpy as np
import pandas as pd
import pytest

from fastpuzzle import PuzzleError, sudoku
from tests.sudoku.reference import line


def lines(grids):
    return [line(grid.ravel()) for grid in grids]


FORMS = {
    "flat": lambda grids: grids.reshape(-1, 81),
    "int64": lambda grids: grids.astype(np.int64),
    "big-endian": lambda grids: grids.astype(">u4"),
    "floats": lambda grids: grids.astype(float),
    "objects": lambda grids: grids.astype(object),
    "fortran": np.asfortranarray,
    "strided": lambda grids: np.repeat(grids, 2, axis=2)[:, :, ::2],
    "masked": lambda grids: np.ma.masked_array(np.where(grids, grids, 5), grids == 0),
    "lists": np.ndarray.tolist,
    "generator": lambda grids: (grid for grid in grids),
    "strings": lines,
    "string array": lambda grids: np.array(lines(grids)),
    "series": lambda grids: pd.Series(lines(grids)),
    "frame": lambda grids: pd.DataFrame(grids.reshape(-1, 81)),
    "text": lambda grids: "\n".join(lines(grids)),
    "uneven strings": lambda grids: [" " * (k % 2) + text for k, text in enumerate(lines(grids))],
}


@pytest.mark.parametrize("form", FORMS)
def test_many(grids, solved, form):
    result = sudoku.solve_many(FORMS[form](grids))
    assert result.solutions.dtype == np.uint8
    assert np.array_equal(result.solutions, solved)


def test_one(grids, solved):
    text = line(grids[0].ravel())
    rows = [text[k : k + 9] for k in range(0, 81, 9)]
    for puzzle in text, text.replace(".", "0"), text.replace(".", "_"), "\n".join(rows):
        assert sudoku.solve(puzzle) == line(solved[0].ravel())
    for puzzle in grids[0], grids[0].ravel(), grids[0].tolist(), rows, list(map(list, rows)):
        assert np.array_equal(sudoku.solve(puzzle), solved[0])
    assert np.array_equal(sudoku.solve(grids[0].T), solved[0].T)


def test_a_result_outlives_the_next_call(grids, solved):
    first = sudoku.solve(grids[0])
    sudoku.solve(grids[1])
    assert np.array_equal(first, solved[0])


def test_no_puzzles():
    for nothing in [], np.empty((0, 9, 9), np.uint8):
        assert sudoku.solve_many(nothing).solutions.shape == (0, 9, 9)


BAD = [
    None,
    7,
    b"0" * 81,
    {},
    "",
    "." * 80,
    "é" * 81,
    [[0] * 9] * 8,
    [[0] * 9] * 8 + [[0] * 8],
    ["." * 81, None],
    [None] * 81,
    [2**70] * 81,
    np.array(5),
    np.zeros((9, 9), bool),
    np.zeros((9, 9), complex),
    np.zeros((2, 2, 9, 9), int),
    np.full((9, 9), 10, np.uint8),
    np.pad(np.full((1, 1), 10, np.uint8), 4),
    np.full((9, 9), 256),
    np.full((9, 9), -1),
    np.full((9, 9), 1.5),
    np.full((9, 9), np.nan),
]


@pytest.mark.parametrize("verb", [sudoku.solve, sudoku.solve_many, sudoku.check, sudoku.count])
@pytest.mark.parametrize("puzzle", BAD, ids=range(len(BAD)))
def test_bad_puzzles(verb, puzzle):
    with pytest.raises(PuzzleError):
        verb(puzzle)


@pytest.mark.parametrize(
    "options",
    [{"limit": 0}, {"limit": 1.5}, {"limit": 2**63}, {"jobs": 0}, {"timeout": 0}, {"shape": 9}],
)
def test_bad_options(grids, options):
    with pytest.raises(PuzzleError, match=next(iter(options))):
        sudoku.solve_many(grids, **options)


def test_solve_wants_one_puzzle(grids):
    with pytest.raises(PuzzleError, match="there are 50"):
        sudoku.solve(grids)


def test_results_show_themselves(grids):
    result = sudoku.solve_many([*grids[:2], np.zeros((9, 9), int), np.ones((9, 9), int)], limit=2)
    assert repr(result) == "<3 of 4 sudokus solved, 1 with several solutions>"
    assert result._repr_svg_().startswith("<svg")


def test_one_unreadable_puzzle_does_not_end_a_check():
    good = sudoku.generate(seed=1)
    for others in 1, 200:
        verdicts = sudoku.check_many([good] * others + [good[:80], None, "." * 16, good])
        assert verdicts == ["unique"] * others + [
            "error: 80 cells, but a 9×9 grid has 81",
            "error: expected text, not None",
            "multiple",
            "unique",
        ]
    grids = sudoku.parse(f"{good}\n{good}").astype(int)
    grids[0, 0, 0] = 10
    assert [verdict[:6] for verdict in sudoku.check_many(grids)] == ["error:", "unique"]
    with pytest.raises(PuzzleError, match="puzzle 2: 80 cells"):
        sudoku.solve_many([good, good[:80]])


def test_a_file_is_solved_in_batches(tmp_path):
    good = sudoku.generate(seed=1)
    (tmp_path / "many.txt").write_text(f"{good}\n" * 30_000 + good[1:])
    parts = list(sudoku.solve_batches(sudoku.read_batches(tmp_path / "many.txt"), limit=2))
    assert len(parts) > 1 and sum(part.counts.sum() for part in parts) == 30_000
    assert [list(part.errors) for part in parts if part.errors] == [[len(parts[-1]) - 1]]
