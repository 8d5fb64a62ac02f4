"""A sudoku's picture: each digit in its cell, and every rule drawn or told."""

from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

from fastpuzzle import sudoku
from fastpuzzle.render.figures import Text
from fastpuzzle.sudoku import Shape, variants as v
from fastpuzzle.sudoku.picture import scene
from fastpuzzle.sudoku.variants.picture import over, under
from tests.variants.reference import RULES
from tests.variants.test_rules import drawn

NOT_DRAWN = {"anti_knight", "anti_king", "non_consecutive", "disjoint_groups"}


@pytest.mark.parametrize("size", [4, 6, 9, 16, 25])
def test_a_picture_has_each_digit_in_its_cell(size):
    grid = np.random.default_rng(size).integers(size + 1, size=(size, size))
    seen = np.zeros((size, size), int)
    for digit in ElementTree.fromstring(scene(grid).svg()).iterfind("{*}text"):
        seen[int(float(digit.get("y")) // 40), int(float(digit.get("x")) // 40)] = digit.text
    assert seen.tolist() == grid.tolist()


def test_a_picture_shows_givens_marks_and_shape():
    [grid] = sudoku.generate_many(1, seed=1)
    givens, blanks = grid * (grid > 4), np.count_nonzero(grid == 0)
    stripes = Shape(regions=np.indices((9, 9))[1], diagonal=True)
    root = ElementTree.fromstring(scene(grid, givens, np.full((9, 9), 0b101), stripes).svg())
    bold = [digit.get("font-weight") == "bold" for digit in root.iterfind("{*}text")]
    assert (sum(bold), len(bold)) == (np.count_nonzero(givens), 81 + blanks)
    diagonals, _, regions = (path.get("d").split("Z")[:-1] for path in root.iterfind("{*}path"))
    assert (len(set(diagonals)), len(regions)) == (17, 9)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_has_figures_and_a_sentence(name):
    shape, _ = drawn([name], 6, Random(name))
    assert bool(under(shape) + over(shape)) == (name not in NOT_DRAWN)
    assert shape.sentences() and all(sentence.endswith(".") for sentence in shape.sentences())


def test_a_cage_is_outlined_just_inside_its_cells():
    outline, *_, total = over(Shape(rules=[v.Cage(6, "r1c1 r1c2 r2c1")]))
    corners = (76.5, 3.5), (76.5, 36.5), (36.5, 36.5), (36.5, 76.5), (3.5, 76.5), (3.5, 3.5)
    assert (outline.lines, total.words) == ((corners,), "6")


def test_the_pieces_of_a_cage_are_tied_together():
    figures = over(Shape(rules=[v.Cage(5, "r1c1 r2c2"), v.Cage(7, "r5c1 r5c9")]))
    assert [figure.words for figure in figures if isinstance(figure, Text)] == [
        "5a",
        "a",
        "7b",
        "b",
    ]
    ring = v.Cage(40, "r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3")
    outline, _, total = over(Shape(rules=[ring]))
    assert (len(outline.lines), total.words) == (2, "40"), "a hole is not a piece"


def test_lines_of_one_colour_with_different_rules_are_labelled():
    first, second = v.Whisper("r1c1 r1c2", 3), v.Whisper("r2c1 r2c2", 6)
    assert not over(Shape(rules=[first]))
    assert [label.words for label in over(Shape(rules=[first, second]))] == ["≥3", "≥6"]
