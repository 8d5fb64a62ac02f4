"""What is written reads back, and what is drawn shows the grid."""

from xml.etree import ElementTree

import numpy as np
import pytest

from fastpuzzle.sudoku import Shape, text
from fastpuzzle.sudoku.picture import scene
from tests.formats.samples import BOXES, DIGITS, flat, puzzles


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


@pytest.mark.parametrize("size", BOXES)
def test_a_picture_has_each_digit_in_its_cell(size):
    [grid] = puzzles(1, size)
    seen = np.zeros((size, size), int)
    for digit in ElementTree.fromstring(scene(np.array(grid)).svg()).iterfind("{*}text"):
        seen[int(float(digit.get("y")) // 40), int(float(digit.get("x")) // 40)] = digit.text
    assert seen.tolist() == grid


def test_a_picture_shows_givens_marks_and_shape():
    [grid] = np.array(puzzles(1))
    givens, blanks = grid * (grid > 4), flat(grid).count(".")
    stripes = Shape(regions=np.indices((9, 9))[1], diagonal=True)
    root = ElementTree.fromstring(scene(grid, givens, np.full((9, 9), 0b101), stripes).svg())
    bold = [digit.get("font-weight") == "bold" for digit in root.iterfind("{*}text")]
    assert (sum(bold), len(bold)) == (np.count_nonzero(givens), 81 + blanks)
    assert len(root.findall("{*}rect")) == 1 + 17
    assert root.findall("{*}path")[1].get("d").count("M") == 1 + 8 * 9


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
