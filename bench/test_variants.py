"""Variant sudokus, from their text to the proof of uniqueness, beside Interactive-Sudoku-Solver.

`--peer iss=FOLDER` is a checkout of sigh/Interactive-Sudoku-Solver, which `iss.mjs` runs in Node.
"""

import copy
import json
import subprocess
import time
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pytest

from bench.table import duration, three_digits
from fastpuzzle import sudoku
from fastpuzzle.errors import LEVELS
from fastpuzzle.sudoku import variants
from fastpuzzle.sudoku.variants.rules.outside import DIRECTIONS, SIDES, LineClue

SECTION = "Variants, one thread"
SETS = (
    "DISPLAYED TAREK_ALL HS_KILLERS EXTREME_KILLERS MATHEMAGIC_KILLERS LITTLE_KILLER_SNIPES "
    "HARD_THERMOS HARD_RENBAN HARD_PENCILMARKS"
)
COPIES = {"as published": None, "mirrored": np.fliplr, "rotated": np.rot90}


@pytest.fixture(scope="module")
def puzzles(public):
    lines = (public / "sudoku" / "variants" / "iss.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def iss(peer, puzzles):
    """A warm solver: `iss(text)` gives the count up to 2, and the seconds that it took."""
    if not peer("iss"):
        pytest.skip("needs --peer iss=FOLDER")
    command = ["node", Path(__file__).with_name("iss.mjs"), peer("iss")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def run(text):
            print(text, file=node.stdin, flush=True)
            count, seconds = node.stdout.readline().split()
            return int(count), float(seconds)

        for puzzle in [puzzle for puzzle in puzzles if "DISPLAYED" in puzzle["sets"]] * 8:
            run(puzzle["input"]), ours(puzzle["input"])
        yield run


def ours(text, timeout=None):
    start = time.perf_counter()
    count = sudoku.count(text, limit=2, timeout=timeout)
    return count, time.perf_counter() - start


def moved(text, move):
    """The same puzzle on a grid that is turned or flipped. Boxes of 2×3 get a half turn."""
    shape, masks = variants.read(text)
    size = shape.size
    move = np.flip if size == 6 and move is np.rot90 else move
    came_from = move(np.arange(size**2).reshape(size, size))
    to = {(k // size + 1, k % size + 1): (r + 1, c + 1) for (r, c), k in np.ndenumerate(came_from)}

    def step(down, right):
        return tuple(np.subtract(to[2 + down, 2 + right], to[2, 2]).tolist())

    def turned(name, steps):
        return next(other for other in steps if steps[other] == step(*steps[name]))

    def rule_moved(old):
        new = copy.copy(old)
        new.cells = tuple(to[cell] for cell in old.cells)
        if isinstance(old, variants.Quadruple):
            new.cells = tuple(sorted(new.cells))
        elif isinstance(old, variants.LittleKiller):
            new.direction = turned(old.direction, DIRECTIONS)
        elif isinstance(old, LineClue):
            new.side = turned(old.side, SIDES)
            new.number = to[old.line(size)[0]][new.side in ("top", "bottom")]
        elif isinstance(old, variants.Diagonal):
            new.which = "main" if len(set(to[old.line(size)[0]])) == 1 else "anti"
        return new

    rules = [rule_moved(rule) for rule in shape.rules]
    return variants.write(
        sudoku.Shape(size, shape.diagonal, move(shape.regions), rules), move(masks)
    )


def best_time(solver, text, count):
    """A short run is repeated."""
    found, seconds = solver(text)
    assert found == count
    return min(seconds, *(solver(text)[1] for _ in range(2))) if seconds < 0.05 else seconds


@pytest.mark.parametrize("name", COPIES)
def test_beside_iss(report, puzzles, iss, name):
    times = {}
    for puzzle in puzzles:
        if puzzle["count"] is not None:
            text = moved(puzzle["input"], COPIES[name]) if COPIES[name] else puzzle["input"]
            both = [best_time(solver, text, puzzle["count"]) for solver in (ours, iss)]
            for group in ["all", *["over 3 ms for ISS"] * (both[1] > 0.003), *puzzle["sets"]]:
                times.setdefault(group, []).append(both)
    for group in "all", "over 3 ms for ISS", *SETS.split():
        mine, theirs = map(geometric_mean, zip(*times[group]))
        least = min(peer / own for own, peer in times[group])
        row = {"fastpuzzle": duration(mine), "ISS": duration(theirs)}
        row |= {"Ratio": f"{three_digits(theirs / mine)}×", "Least": f"{three_digits(least)}×"}
        report(SECTION, f"{group} ({len(times[group])}), {name}", row)


def test_the_published_solutions(puzzles):
    for puzzle in puzzles:
        if puzzle["count"] == 1:
            [solution] = sudoku.solve_many(puzzle["input"]).solutions
            symbols = ".123456789" if len(solution) <= 9 else ".ABCDEFGHIJKLMNOP"
            assert "".join(symbols[digit] for digit in solution.flat) == puzzle["solution"]


def test_puzzles_whose_count_is_not_published(report, puzzles):
    for puzzle in puzzles:
        if puzzle["count"] is None:
            try:
                count, seconds = ours(puzzle["input"], timeout=10)
                figure = f"{duration(seconds)}, count {count}"
            except TimeoutError:
                figure = "over 10 s"
            report(SECTION, puzzle["name"], {"fastpuzzle": figure})


@pytest.mark.parametrize("level", [None, *LEVELS])
@pytest.mark.parametrize("variant", ["killer", "thermo", "jigsaw"])
def test_generating(race, variant, level):
    def generate():
        sudoku.generate_many(50, variant=variant, level=level, seed=1, jobs=1)

    sudoku.generate(variant=variant, level=level, seed=2)
    job = f"generate a {variant}, {level or 'any level'}"
    race(SECTION, job, {"fastpuzzle": generate}, items=50, rounds=1, warm_up=False)
