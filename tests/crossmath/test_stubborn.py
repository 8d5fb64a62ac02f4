import itertools
import random

import pytest

from fastpuzzle import crossmath
from fastpuzzle.crossmath.engine import driver
from tests.crossmath import reference, strangers


def small_puzzles(rng):
    for _ in range(60):
        yield strangers.square(rng, 3, rng.choice(["+-", "+-*/"]), rng.random() < 0.5)
        tree = strangers.tree(rng, rng.randint(3, 6), rng.choice(["+-", "+-*/"]), 0.85, high=12)
        yield tree
        yield tree.replace("+", "-", 1)
        yield tree.replace("bank:", ". . .\n? * ? * 0 = 0 . ?\nbank: 0 1 2")


def test_the_search_with_odds_agrees_with_the_plain_one(monkeypatch):
    puzzles = crossmath.parse("\n\n".join(small_puzzles(random.Random(1))))
    counts, levels = crossmath.count_many(puzzles, limit=500), crossmath.rate_many(puzzles)
    race, winners = driver._race, []
    monkeypatch.setattr(driver, "_race", lambda *a: winners.append(race(*a)) or winners[-1])
    monkeypatch.setattr(driver, "HEAD_START", 0)
    monkeypatch.setattr(driver, "STEPS_WITH_ODDS", 2000)
    monkeypatch.setattr(driver, "STEPS_A_CALL", 20)
    assert crossmath.count_many(puzzles, limit=500, jobs=1) == counts
    assert sum(search.ranks > 0 for search in winners) > len(puzzles) / 2
    assert crossmath.rate_many(puzzles, jobs=1) == levels
    for puzzle, count, filled in zip(puzzles, counts, crossmath.solve_many(puzzles, jobs=1)):
        assert reference.is_solution(puzzle, filled) if count else filled is None
        listed = list(itertools.islice(crossmath.solutions(puzzle), 30))
        assert len(set(listed)) == min(count, 30) and [*listed, None][0] == filled


@pytest.mark.parametrize("signs", ["+-", "+-*/"])
@pytest.mark.parametrize("left_to_right", [False, True])
def test_small_squares_against_the_reference(signs, left_to_right):
    rng = random.Random(2)
    for puzzle in (strangers.square(rng, 3, signs, left_to_right) for _ in range(5)):
        assert crossmath.count(puzzle) == reference.count(puzzle, limit=1000)


@pytest.mark.parametrize("seed", range(2))
def test_a_square_of_25_blanks(seed):
    puzzle = strangers.square(random.Random(seed), 5, "+-*/", left_to_right=True)
    assert reference.is_solution(puzzle, crossmath.solve(puzzle, timeout=60))
