"""Every rule is drawn or told."""

from random import Random

import pytest

from fastpuzzle.render.figures import Path, Text
from fastpuzzle.sudoku import Shape, variants as v
from fastpuzzle.sudoku.variants.picture import over, under
from tests.variants.reference import RULES
from tests.variants.test_rules import drawn

NOT_DRAWN = {"anti_knight", "anti_king", "non_consecutive", "disjoint_groups"}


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
    assert [figure.words for figure in figures if isinstance(figure, Text)] == ["5", "7a", "a"]
    assert sum(isinstance(figure, Path) and not figure.closed for figure in figures) == 1
