"""What is written reads back, and what is drawn shows the grid."""

import numpy as np
import pytest

from fastpuzzle.sudoku import Shape, text
from tests.formats.samples import BOXES, DIGITS, puzzles


@pytest.mark.parametrize("size", BOXES)
@pytest.mark.parametrize("count", [1, 16])
def test_round_trip(size, count):
    grids = np.array(puzzles(count, size), np.uint8)
    for some in grids, grids * (grids < 4), grids * 0:
        for symbols in None, DIGITS[:size]:
            lines = text.lines(some, symbols).decode()
            assert lines.splitlines() == [text.line(grid, symbols) for grid in some]
            assert np.array_equal(text.parse(lines), some)
        for between in "\n", "\n\n":
            assert np.array_equal(text.parse(between.join(map(text.drawn, some))), some)


def test_lines_and_drawings():
    grid = np.array([[1, 0, 0, 4], [0, 0, 0, 0], [0, 3, 0, 0], [0, 0, 2, 0]], np.uint8)
    assert text.line(grid) == "1..4.....3....2."
    assert text.line(grid.T, "ABCD") == "A.....C....BD..."
    assert text.drawn(grid).splitlines()[:2] == ["+-----+-----+", "| 1 . | . 4 |"]


def test_a_jigsaw_is_drawn_with_its_regions_and_reads_back():
    grid = np.array([[1, 0, 0, 4], [0, 0, 0, 0], [0, 3, 0, 0], [0, 0, 2, 0]], np.uint8)
    assert text.drawn(grid, shape=Shape(4, regions="AAAB ACBB CCDB CDDD")).splitlines() == [
        "+-----------+---+",
        "| 1   .   . | 4 |",
        "|   +---+---+   |",
        "| . | . | .   . |",
        "+---+   +---+   |",
        "| .   3 | . | . |",
        "|   +---+   +---+",
        "| . | .   2   . |",
        "+---+-----------+",
    ]


@pytest.mark.parametrize("size", BOXES)
def test_drawn_jigsaws_read_back(size):
    grids, rng = np.array(puzzles(2, size), np.uint8), np.random.default_rng(size)
    rows = np.indices((size, size))[0]
    for regions in rows, rows.T, np.roll(rows, 3), rng.permutation(rows.ravel()):
        drawings = [text.drawn(grid, shape=Shape(size, regions=regions)) for grid in grids]
        assert text.parse("\n".join(drawings)).tolist() == grids.tolist()
