"""Huge grids keep to their memory and their time."""

import random

import pytest

from fastpuzzle import crossword
from fastpuzzle._run import deadline, progress
from fastpuzzle.crossword import counting
from fastpuzzle.crossword.engine.filler import SLICE, Filler
from fastpuzzle.crossword.engine.problem import Problem
from tests.crossword import reference
from tests.crossword.test_search import MINI


def is_block(row, column):
    if row % 2 or column % 2:
        return (row % 2 and column % 2) or (row + column) % 8 == (3 if row % 2 else 7)
    return False


LATTICE = ["".join(".#"[bool(is_block(r, c))] for c in range(127)) for r in range(127)]


def fill_in(signs, shown):
    """A lattice of 2,000 slots, with this share of its cells given, and the words to place."""
    chance = random.Random(0)
    answer = ["".join(chance.choice(signs) if c == "." else c for c in row) for row in LATTICE]
    rows = [
        "".join(c if c == "#" or chance.random() < shown else "." for c in row) for row in answer
    ]
    text = "\n".join([*rows, ";".join(reference.entries_of(answer))])
    return crossword.parse(text.replace(".", "-").replace("#", "+"))


@pytest.fixture
def memory(monkeypatch):
    return lambda megabytes: monkeypatch.setattr(deadline.worker, "memory", megabytes * 1e6)


def test_a_huge_fill_in_is_solved_in_little_memory(memory):
    puzzle = fill_in("0123456789", 0.5)
    memory(100)
    rows = [row.replace("+", "#") for row in crossword.solve(puzzle).rows]
    assert sorted(reference.entries_of(rows)) == sorted(puzzle.bank)


def test_a_hopeless_fill_in_stays_in_little_memory(memory):
    filler = Filler(Problem(fill_in("0123456789", 0)), deadline.Deadline())
    memory(150)
    filler.begin()
    assert filler.find(40 * SLICE) is None
    assert filler.board.slots["failures"].sum() > 100


def test_memory_is_claimed_before_it_is_taken(memory):
    memory(5)
    with pytest.raises(MemoryError, match="the limit is 5 MB"):
        crossword.fill("\n".join(LATTICE))


def test_a_count_on_a_huge_grid_comes_back_to_look_at_the_clock():
    rows = ["".join(".#"[r % 8 == 7 or c % 8 == 7] for c in range(128)) for r in range(128)]
    filler = Filler(Problem("\n".join(rows)), deadline.Deadline(), counting.COUNTING)
    filler.begin()
    for budget in 1, 1000, SLICE:
        before = filler.work
        filler.count(1, budget)
        assert budget <= filler.work - before < budget + SLICE


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_count_that_runs_out_of_time_says_how_far_it_came(cli, jobs, monkeypatch):
    reports = []
    monkeypatch.setattr(progress, "report", reports.append)
    crossword.count(MINI, limit=1)
    ran = cli("crossword", "count", "--timeout", 0.3, "--jobs", jobs, "--json", stdin=MINI)
    [answer] = ran.objects
    assert (ran.status, answer["status"]) == (3, "timeout") and answer["found"] > 0
    assert f"out of time after {answer['found']:,} fills" in ran.err
    assert reports[-2:] == [f"{answer['found']:,} fills so far", ""]


@pytest.mark.parametrize("work", [1, 20_000])
def test_handing_work_back_loses_no_fill_and_repeats_none(monkeypatch, work):
    alone = crossword.count("...\n...\n...", min_score=80 if work == 1 else 70, jobs=1)
    monkeypatch.setattr(counting, "SLICE", work)
    monkeypatch.setattr(counting, "LONGEST_ROUND", 200_000)
    assert crossword.count("...\n...\n...", min_score=80 if work == 1 else 70, jobs=3) == alone > 0
