import random
from concurrent.futures import ProcessPoolExecutor

import pytest

from fastpuzzle import PuzzleError, crossmath
from fastpuzzle.errors import LEVELS
from tests.crossmath import reference


def is_connected(equations):
    reached, rest = set(equations[0]), equations[1:]
    while joined := [equation for equation in rest if reached.intersection(equation)]:
        reached.update(*joined)
        rest = [equation for equation in rest if equation not in joined]
    return not rest


def assert_well_made(puzzle, equations, ops="+-", range=(1, 99), width=9999, height=9999, **more):
    solution = crossmath.solve(puzzle)
    grid, rows = reference.read(solution), solution.rows
    assert reference.is_solution(puzzle, solution)
    assert len(grid.equations) == equations and is_connected(grid.equations)
    assert len(rows) <= height and len(rows[0]) <= width
    assert all(
        set(edge) != {"."} for lines in (rows, [*zip(*rows)]) for edge in (lines[0], lines[-1])
    )
    assert all(max(range[0], 1) <= value <= range[1] for value in grid.givens.values())
    signs = [place for equation in grid.equations for place in equation[1::2]]
    assert len(signs) == len(set(signs)) == len(grid.cells) - len(grid.givens)
    assert {grid.cells[place] for place in signs} <= {*ops, "="}
    assert max(map(len, grid.equations)) == 2 * more.get("operands", 2) + 1
    for equation in grid.equations:
        text = f" {' '.join(grid.tokens(equation))} "
        assert not any(padding in text for padding in ("* 1 ", " 1 *", "/ 1 "))
    assert "?" in str(puzzle)
    assert puzzle.bank == sorted(puzzle.bank) if more.get("bank", True) else puzzle.range == range


def random_options(rng):
    options = {"equations": rng.randint(1, 12), "ops": rng.choice(["+-", "+-*/", "*/", "+", "-/"])}
    options["range"] = rng.choice([(1, 99), (0, 20), (2, 30), (1, 12)])
    if options["equations"] > 4:
        options["level"] = rng.choice([None, *LEVELS])
    if rng.random() < 0.2:
        options |= {"bank": False, "level": rng.choice([None, "easy"]), "range": (1, 15)}
    if rng.random() < 0.2:
        options |= {"operands": 3, "range": (1, 40), "hidden": 55, "level": None}
    elif rng.random() < 0.3:
        options[rng.choice(["width", "height"])] = rng.randint(5, 9)
    return options


def test_thousands_of_requests_succeed_with_one_solution():
    rng = random.Random(2)
    for seed in range(2000):
        options = random_options(rng)
        puzzle = crossmath.generate(seed=seed, **options)
        assert_well_made(puzzle, **options)
        assert reference.count(puzzle) == 1, puzzle
        assert crossmath.rate(puzzle) == puzzle.level == (options.get("level") or puzzle.level)


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_the_reasoning_that_the_reference_needs(level):
    puzzles = crossmath.generate_many(25, ops="+-*/", level=level, seed=3)
    puzzles += crossmath.generate_many(25, range="1..20", level=level, seed=3)
    assert {reference.level(puzzle) for puzzle in puzzles} == {level}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_without_a_bank(level):
    puzzle = crossmath.generate(8, bank=False, range=(1, 30), level=level, seed=1)
    assert puzzle.bank is None and crossmath.rate(puzzle) == level
    assert reference.count(puzzle) == 1


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("equations", [13, 18, 22])
def test_layouts_are_like_those_of_the_apps(equations, level):
    for puzzle in crossmath.generate_many(30, equations=equations, ops="+-*/", level=level, seed=4):
        assert_well_made(puzzle, equations, "+-*/", width=13, height=13)
        grid, asked = reference.read(crossmath.solve(puzzle)), reference.read(puzzle)
        assert 0.57 <= len(asked.blanks) / len(grid.givens) <= 0.8
        assert len(grid.givens) <= 2 * equations, "a grid without a loop has one more"
        ways = {(e[0][0] == e[1][0], grid.cells[e[1]] == "=") for e in grid.equations}
        assert len(ways) == 4
        assert set("+-*/") <= set(grid.cells.values())
        assert len({tuple(sorted(grid.tokens(e)[::2])) for e in grid.equations}) == equations
        assert all("?" in asked.tokens(equation) for equation in asked.equations)


def test_a_thousand_equations():
    puzzle = crossmath.generate(1000, ops="+-*/", seed=5)
    assert_well_made(puzzle, 1000, "+-*/")
    assert crossmath.check(puzzle) == "unique"


@pytest.mark.parametrize(
    "options",
    [
        {"equations": 6, "width": 5, "height": 5},
        {"equations": 26, "width": 13, "height": 13},
        {"equations": 150, "height": 5},
        {"equations": 1, "height": 1},
        {"equations": 9, "range": (1, 2)},
        {"equations": 9, "range": (1, 1_000_000), "ops": "+-*/", "operands": 3},
    ],
)
def test_requests_at_the_edge(options):
    assert_well_made(crossmath.generate(seed=6, **options), **options)


def test_hidden_is_a_ceiling():
    for equations in 10, 60:
        for puzzle in crossmath.generate_many(20, equations=equations, hidden=30, seed=7):
            grid = reference.read(puzzle)
            assert 0.2 < len(grid.blanks) / (len(grid.blanks) + len(grid.givens)) <= 0.3


def test_a_seed_gives_the_same_puzzles_however_they_are_made():
    puzzles = crossmath.generate_many(450, seed=8, jobs=1)
    assert len(set(puzzles)) == 450
    assert crossmath.generate_many(450, seed=8, jobs=3) == puzzles
    assert crossmath.generate(seed=8) == puzzles[0] != crossmath.generate(seed=9)
    with ProcessPoolExecutor(1) as pool:
        assert crossmath.generate_many(450, seed=8, executor=pool) == puzzles
        assert crossmath.solve_many(puzzles, executor=pool) == crossmath.solve_many(puzzles)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"equations": 0}, "at least 1"),
        ({"equations": 10**6}, "at most 10,000"),
        ({"equations": 2.5}, "whole number"),
        ({"ops": "+^"}, "signs"),
        ({"ops": ""}, "signs"),
        ({"level": "brutal"}, "one of easy"),
        ({"range": (9, 1)}, "at least 9"),
        ({"range": 20}, "such as 1..20"),
        ({"range": "60..99"}, r"too narrow for an equation with \+"),
        ({"range": "10..99", "ops": "+*"}, r"too narrow for an equation with \*"),
        ({"width": 4, "height": 4}, "a width or a height of 5"),
        ({"width": 3}, "room for 1 at most"),
        ({"equations": 40, "width": 13, "height": 13}, "room for 28 at most"),
        ({"operands": 3, "range": "1..2"}, "found no way"),
        ({"equations": 1, "level": "expert"}, "found no expert puzzle"),
        ({"bank": "no"}, "true or false"),
        ({"seed": "x"}, "whole number"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        crossmath.generate(**options)


def test_generating_can_run_out_of_time():
    with pytest.raises(TimeoutError):
        crossmath.generate(1, level="expert", timeout=0.001)
