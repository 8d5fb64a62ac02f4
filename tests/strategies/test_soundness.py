"""No strategy removes a digit that a solution uses, and the two engines agree."""

import itertools

import numpy as np
import pytest

from fastpuzzle import sudoku
from fastpuzzle.sudoku.engine.general import driver as backtracking
from fastpuzzle.sudoku.engine.strategies.driver import Engine
from fastpuzzle.sudoku.engine.strategies.guessing import FEWEST_CANDIDATES
from fastpuzzle.sudoku.engine.strategies.pipeline import UNSOLVABLE
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.reasoning.catalog import PIPELINE, pipeline_of
from fastpuzzle.sudoku.reasoning.contenders import GUESSES
from tests.strategies import reference
from tests.strategies.shapes import each_shape

PUZZLES = {4: 60, 6: 60, 9: 16, 12: 4, 16: 2, 25: 1}
QUICK = [strategy.name for strategy in PIPELINE if strategy.family != "nested"]
SETS = (
    "17clue hardest1106 hardest11plus impossible kaggle p096_sudoku rated rated_low_berthier "
    "serg tdoku_counts top1465 unbiased"
)


def starts(shape):
    """Candidates, and the part of them that known solutions use."""
    random = np.random.default_rng(shape.size)
    for puzzle in sudoku.generate_many(PUZZLES[shape.size], shape=shape, seed=1):
        fewer = puzzle.copy()
        fewer.flat[random.choice(np.flatnonzero(puzzle))] = 0
        for grid in puzzle, fewer:
            found = list(itertools.islice(sudoku.solutions(grid, shape=shape), 40))
            yield masks_of(grid), np.bitwise_or.reduce(masks_of(np.array(found)))
        for used in masks_of(found[0]), masks_of(found[0]) | masks_of(found[-1]):
            noise = 1 << random.integers(shape.size, size=(random.integers(1, 4), *used.shape))
            yield used | np.bitwise_or.reduce(noise).astype(np.uint32), used


@each_shape()
def test_no_strategy_removes_a_digit_of_a_solution(rules):
    shape = sudoku.Shape(*rules)
    masks, used = map(np.array, zip(*starts(shape)))
    stalled = sudoku.apply_strategy("singles,intersections", masks, shape=shape)
    masks, used = np.concatenate([masks, stalled]), np.concatenate([used, used])
    applied, fired = sudoku.apply_strategy("apply-values", masks, shape=shape), set()
    for name in (*QUICK, ",".join(QUICK)):
        left = sudoku.apply_strategy(name, masks, shape=shape)
        assert not (used & ~left).any(), name
        assert not (left & ~masks).any(), name
        fired |= {name} if (left != applied).any() else set()
    assert len(fired) >= (15 if shape.size == 4 else 28)


@each_shape(largest=16)
def test_marks_without_a_solution_do_no_harm(rules):
    shape, random = sudoku.Shape(*rules), np.random.default_rng(5)
    digits = random.integers(shape.size, size=(4, 12, shape.size, shape.size))
    masks = np.bitwise_or.reduce(1 << digits[: 2 + shape.size // 8]).astype(np.uint32)
    masks[0, 0, 0] = 0
    for name in (*QUICK, "nested-chain", "nested-forcing-chain"):
        left = Engine(shape, pipeline_of(name)).run(masks, np.ones(len(masks))).masks
        assert not (left & ~masks).any(), name


@each_shape(largest=9)
@pytest.mark.parametrize("pipeline", ["apply-values", "singles", "singles,chains,forcing"])
@pytest.mark.parametrize("guess", range(len(GUESSES)), ids=GUESSES)
def test_backtracking_finishes_what_the_strategies_leave(rules, pipeline, guess):
    shape = sudoku.Shape(*rules)
    solutions = sudoku.solve_many(sudoku.generate_many(6, shape=shape, seed=2), shape=shape)
    puzzles = solutions.puzzles.copy()
    puzzles[:, ::2] = solutions.solutions[:, ::2]
    if pipeline != "apply-values":
        puzzles[:, 1:] = solutions.puzzles[:, 1:]
    ends = Engine(shape, pipeline_of(pipeline), guess=guess).run(masks_of(puzzles), np.ones(6))
    assert (ends.masks == masks_of(solutions.solutions)).all()


@each_shape(largest=9)
def test_the_search_finds_what_the_reference_finds(rules):
    shape, units = sudoku.Shape(*rules), reference.units_of(*rules)
    for puzzle in sudoku.generate_many(2, shape=shape, level="easy", seed=3):
        puzzle.flat[np.flatnonzero(puzzle)[0]] = 0
        puzzle[-1] = sudoku.solve(puzzle, shape=shape)[-1]
        expected = sorted(reference.solutions(puzzle.ravel().tolist(), units))
        found = sudoku.solutions(puzzle, shape=shape)
        assert sorted(grid.ravel().tolist() for grid in found) == expected


@pytest.mark.parametrize("name", SETS.split())
def test_the_engines_agree_on_a_public_set(public, name):
    """On an even sample here; `bench/test_strategies.py` compares them on every puzzle."""
    puzzles = sudoku.read(public / "sudoku" / f"{name}.txt")
    assert_engines_agree(puzzles[:: len(puzzles) // 100 + 1])


def assert_engines_agree(puzzles):
    lanes, shape, masks = sudoku.solve_many(puzzles, limit=2), sudoku.Shape(), masks_of(puzzles)
    solutions, counts, _ = backtracking.search(masks, shape, 2, None)
    unique, solvable = counts == 1, counts > 0
    assert (counts == lanes.counts).all()
    assert (solutions[unique] == lanes.solutions[unique]).all()

    answers = masks_of(lanes.solutions)
    deduced = Engine(shape, pipeline_of(QUICK)).run(masks, counts).masks
    assert not (answers & ~deduced)[solvable].any()
    ends = Engine(shape, pipeline_of("singles"), guess=FEWEST_CANDIDATES).run(
        masks[solvable], counts[solvable]
    )
    assert not (ends.results["outcome"] == UNSOLVABLE).any()
    assert (ends.masks == answers[solvable])[unique[solvable]].all()


@pytest.mark.parametrize("size", [16, 25])
def test_the_large_public_grids(public, size):
    puzzles = sudoku.read(public / "sudoku" / f"{size}x{size}.txt")[:20]
    units = reference.units_of(size)
    for puzzle, solution in zip(puzzles, sudoku.solve_many(puzzles).solutions):
        assert reference.solves(solution.ravel().tolist(), puzzle.ravel().tolist(), units)
