"""Each strategy on its own pattern, and on one that a single candidate spoils.

The marks start with every digit everywhere. `11=12` leaves r1c1 the digits 1 and 2, and
`5r1=11,15` leaves the 5 of row 1 (or `c`olumn, or `b`ox) those two cells. `13:5` is a candidate.
"""

import re

import numpy as np
import pytest

from fastpuzzle import sudoku
from fastpuzzle.sudoku.engine.general import driver as backtracking
from fastpuzzle.sudoku.engine.strategies.driver import Engine
from fastpuzzle.sudoku.reasoning.catalog import BY_NAME, pipeline_of

SHAPE = sudoku.Shape()
SEVEN_GIVENS = "11=1 12=2 13=3 14=4 15=5 16=6 17=7"

# The marks, a candidate that goes, and the candidate that spoils the pattern.
PATTERNS = {
    "apply-values": ("11=5", "19:5", "11:6"),
    "full-house": (f"{SEVEN_GIVENS} 18=8", "29:9", "18:9"),
    "hidden-single": ("5r1=13", "13:6", "17:5"),
    "naked-single": ("11=12 19=2", "51:1", "11:3"),
    "direct-pointing": ("5b1=11,12 5b2=14,25", "25:6", "33:5"),
    "direct-claiming": ("5r1=11,12 5r2=21,27", "27:6", "19:5"),
    "direct-hidden-pair": ("1r1=11,15 2r1=11,15 3r1=11,19", "19:4", "17:1"),
    "direct-hidden-triple": ("1r1=11,15 2r1=15,17 3r1=11,17 4r1=11,15,19", "19:5", "12:1"),
    "pointing": ("5b1=11,12", "19:5", "33:5"),
    "claiming": ("5r1=11,12", "33:5", "19:5"),
    "naked-pair": ("11=12 15=12", "19:1", "15:3"),
    "naked-triple": ("11=12 15=23 19=13", "12:3", "19:4"),
    "naked-quad": ("11=12 14=23 15=34 19=14", "12:4", "19:5"),
    "hidden-pair": ("1r1=11,15 2r1=11,15", "11:3", "19:1"),
    "hidden-triple": ("1r1=11,15 2r1=15,19 3r1=11,19", "19:4", "12:1"),
    "hidden-quad": ("1r1=11,14 2r1=14,15 3r1=15,19 4r1=11,19", "19:5", "12:1"),
    "x-wing": ("5r1=11,15 5r5=51,55", "91:5", "19:5"),
    "swordfish": ("5c1=11,51 5c5=55,95 5c9=19,99", "12:5", "21:5"),
    "jellyfish": ("5r1=11,14 5r4=44,47 5r7=77,79 5r9=99,91", "21:5", "12:5"),
    "skyscraper": ("5r1=11,15 5r5=51,56", "26:5", "19:5"),
    "kite": ("5r1=12,17 5c1=21,71", "77:5", "15:5"),
    "turbot-fish": ("5b1=12,13,21,31 5c5=15,75", "71:5", "22:5"),
    "three-strong-links": ("5r1=11,15 5r5=55,59 5r9=99,92", "22:5", "52:5"),
    "four-strong-links": ("5r1=11,14 5r4=44,47 5c8=58,88 5r9=99,92", "22:5", "15:5"),
    "xy-wing": ("11=12 15=13 51=23", "55:3", "51:4"),
    "xyz-wing": ("11=123 15=13 22=23", "12:3", "22:4"),
    "w-wing": ("11=12 55=12 1r9=91,95", "15:2", "99:1"),
    "wxyz-wing": ("11=12 14=23 17=34 51=14", "57:4", "14:5"),
    "vwxyz-wing": ("11=12 14=23 15=34 17=45 51=15", "57:5", "14:6"),
    "unique-rectangle": ("11=12 12=12 51=12 52=123", "52:1", "11:4"),
    "unique-loop": ("11=12 12=12 42=12 43=12 73=12 71=123", "71:1", "43:4"),
    "x-chain": ("5r1=11,15 5r5=55,59 5r9=99,92", "22:5", "52:5"),
    "xy-loop": ("11=12 15=23 55=34 51=14", "19:2", "55:5"),
    "alternating-chain": ("11=12 2r5=51,55 1c5=55,95", "91:1", "59:2"),
    "aligned-pair": ("11=12 12=345 15=13 19=14 22=15", "11:1", "12:6"),
    "uvwxyz-wing": ("11=12 14=23 15=34 16=45 17=56 51=16", "57:6", "14:7"),
    "tuvwxyz-wing": ("11=12 14=23 15=34 16=45 18=56 17=67 51=17", "57:7", "14:8"),
    "aligned-triple": ("11=129 12=34 13=56 15=135 16=136 19=145 22=146", "11:1", "13:7"),
}
GRAVE = ".....4..2...36...84.5....6..........5.2..7...86...9.532...8..1.....93...9..1..84."


def place(cell):
    return int(cell[0]) - 1, int(cell[1]) - 1


def marks_of(clauses):
    masks = np.full((9, 9), 511, np.uint32)
    for clause in clauses.split():
        if found := re.fullmatch(r"(\d)([rcb])(\d)=(.*)", clause):
            digit, kind, number, cells = found.groups()
            kept = [9 * row + column for row, column in map(place, cells.split(","))]
            unit = SHAPE.units[9 * "rcb".index(kind) + int(number) - 1]
            masks.flat[np.setdiff1d(unit, kept)] &= 511 ^ 1 << int(digit) - 1
        else:
            masks[place(clause)] = sum(1 << int(digit) - 1 for digit in clause[3:])
    return masks


def removed_by(name, masks):
    """Beyond applying values, and taking the grid to have one solution."""
    before = masks if name == "apply-values" else sudoku.apply_strategy("apply-values", masks)
    [after] = Engine(SHAPE, pipeline_of(name)).run(masks[None], np.ones(1)).masks
    lost = np.argwhere((before & ~after)[:, :, None] >> np.arange(9) & 1) + 1
    return [f"{row}{column}:{digit}" for row, column, digit in lost]


def test_every_strategy_has_a_pattern():
    """The forcing chains have `test_chains.py`."""
    chains = {strategy.name for strategy in pipeline_of("forcing,nested")}
    assert {*PATTERNS, "bug", *chains} == set(sudoku.STRATEGIES)


@pytest.mark.parametrize("name", PATTERNS)
def test_it_fires_on_its_pattern(name):
    clauses, victim, _ = PATTERNS[name]
    masks = marks_of(clauses)
    removed = removed_by(name, masks)
    assert victim in removed
    if BY_NAME[name].family != "uniqueness":
        trials = np.stack([masks] * len(removed))
        for trial, candidate in zip(trials, removed):
            trial[place(candidate)] = 1 << int(candidate[3]) - 1
        assert not backtracking.search(trials, SHAPE, 1, None)[1].any()


@pytest.mark.parametrize("name", PATTERNS)
def test_a_near_miss_removes_nothing(name):
    clauses, _, spoiler = PATTERNS[name]
    masks = marks_of(clauses)
    masks[place(spoiler)] |= 1 << int(spoiler[3]) - 1
    assert removed_by(name, masks) == []


def test_a_grave_and_its_near_miss():
    masks = sudoku.deduce(GRAVE, sudoku.STRATEGIES[: sudoku.STRATEGIES.index("bug")]).masks
    counts = np.array([mask.bit_count() for mask in masks.ravel().tolist()])
    [guarded] = np.flatnonzero(counts == 3)
    answer = 1 << int(sudoku.solve(GRAVE)[guarded]) - 1
    assert sudoku.apply_strategy("bug", masks).flat[guarded] == answer

    masks.flat[np.flatnonzero(counts == 2)] |= masks.flat[guarded]
    assert removed_by("bug", masks) == []


@pytest.mark.parametrize(
    ("clauses", "victim"),
    [
        ("11=12 12=12 51=123 52=123", "59:3"),
        ("11=12 12=12 51=123 52=124 59=34", "55:4"),
        ("11=12 12=12 51=1234 52=1256 1r5=51,52", "51:2"),
    ],
    ids=["type 2", "type 3", "type 4"],
)
def test_the_other_unique_rectangles(clauses, victim):
    assert victim in removed_by("unique-rectangle", marks_of(clauses))


def test_a_rectangle_in_four_boxes_is_not_deadly():
    assert removed_by("unique-rectangle", marks_of("11=12 15=12 51=12 55=123")) == []


def test_a_rectangle_on_a_diagonal_is_not_deadly():
    masks = marks_of("11=12 12=12 51=12 52=123")[None]
    engine = Engine(sudoku.Shape(diagonal=True), pipeline_of("uniqueness"))
    assert (engine.run(masks, np.ones(1)).masks == masks).all()


def test_uniqueness_is_not_assumed_of_a_grid_with_several_solutions():
    masks = marks_of(PATTERNS["unique-rectangle"][0])
    assert (sudoku.apply_strategy("uniqueness", masks) == masks).all()
