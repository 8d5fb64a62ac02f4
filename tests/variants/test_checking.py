"""Naming the rule that the givens break."""

import pytest

from fastpuzzle.sudoku import Shape, variants as v
from fastpuzzle.sudoku.variants.checking import broken_rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            ".Thermo~R5C5~R5C6.Cage~5~R1C1~R1C2.~R1C1_1~R1C2_2~R9C9_3",
            "the 1 at r1c1 and the 2 at r1c2 break the cage of 5 at r1c1",
        ),
        (".Thermo~R5C5~R5C6.~R1C1_4~R5C6_1", "the 1 at r5c6 breaks the thermometer at r5c5"),
        (
            ".AntiKnight.~R1C1_4~R3C3_7~R4C5_7~R9C9_4",
            "the 7 at r3c3 and the 7 at r4c5 break the anti-knight rule",
        ),
        (".Diagonal~1.~R1C9_4~R9C1_4", "the 4 at r1c9 and the 4 at r9c1 break the anti-diagonal"),
        (
            ".Sandwich~5~R1.~R1C1_1~R1C2_9",
            "the 1 at r1c1 and the 9 at r1c2 break the sandwich of 5 at the left of row 1",
        ),
        (".StrictKropki.WhiteDot~R1C1~R1C2.~R1C1_4~R1C2_5", None),
        (".Thermo~R1C1~R2C2~R1C1.~R5C5_1", "the thermometer at r1c1 can never hold"),
    ],
)
def test_the_rule_and_the_givens_are_named(text, cause):
    shape, masks = v.read(text)
    grid = sum((masks == 1 << bit) * (bit + 1) for bit in range(9))
    assert broken_rule(grid, shape) == cause


def test_a_grid_without_boxes_names_only_rows_and_columns():
    assert {Shape(7).unit_name(unit).split()[0] for unit in range(21)} == {"row", "column"}
