"""Variants through the command line, in bulk and on other processes."""

import json
from concurrent.futures import ProcessPoolExecutor

import pytest

from fastpuzzle import sudoku
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import variants as v

SMALL = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.Cage~3~R3C1~R3C2.~R4C4_1"


def test_a_file_can_mix_rules_and_mistakes(cli):
    lines = [SMALL, "1234" + "." * 12, ".Shape~4x4.Fog", ".Shape~4x4.AntiKnight", SMALL]
    ran = cli("sudoku", "count", stdin="\n".join(lines))
    assert (ran.status, ran.lines[:2], ran.lines[3:]) == (2, ["5", "12"], ["24", "5"])
    assert "Fog" in ran.lines[2]


def test_true_candidates_are_those_of_the_solutions_and_read_back(cli):
    [line] = cli("sudoku", "candidates", "--true", stdin=SMALL).lines
    shape, masks = v.read(line)
    solutions = cli("sudoku", "solve", "--all", stdin=SMALL).lines
    expected = [sum(1 << int(digit) - 1 for digit in set(cell)) for cell in zip(*solutions)]
    assert (shape, masks.ravel().tolist()) == (v.read(SMALL).shape, expected)


@pytest.mark.parametrize("variant", ["killer", "thermo", "jigsaw"])
def test_what_is_generated_reads_back_and_is_the_same_on_any_cores(cli, variant):
    words = "sudoku", "generate", "--variant", variant, "--count", 3, "--seed", 5, "--json"
    made = cli(*words, "--jobs", 1)
    assert cli(*words, "--jobs", 3).out == made.out
    solutions = [json.loads(line)["solution"] for line in made.lines]
    assert cli("sudoku", "solve", stdin=made.out).lines == solutions
    assert cli("sudoku", "check", stdin=made.out).lines == ["unique"] * 3


@pytest.mark.parametrize("verb", ["rate", "explain", "canon", "shuffle", "minimize"])
def test_a_verb_that_cannot_handle_a_rule_names_it(cli, verb):
    ran = cli("sudoku", verb, stdin=".Thermo~R1C1~R1C2")
    assert ran.status == 2 and "thermometer at r1c1" in ran.out + ran.err


def test_bare_arrays_never_drop_a_rule():
    for text in SMALL, ".Diagonal~1.Diagonal~-1", ".Shape~4x4.NoBoxes.Jigsaw~0001011122232333":
        with pytest.raises(PuzzleError, match="array of givens"):
            sudoku.parse(text)


def test_a_rule_made_from_a_lambda_reaches_other_processes():
    shape = sudoku.Shape(4, rules=[v.Pair("r1c1 r1c2", lambda a, b: a == 2 * b)])
    with ProcessPoolExecutor(1) as pool:
        counts = sudoku.count_many(["." * 16, "2" + "." * 15], shape=shape, executor=pool)
    assert counts.tolist() == [48, 24]


@pytest.mark.parametrize("field", ['"diagonal": true', '"regions": "AAABABBBCCCDCDDD"'])
def test_a_rule_beside_constraint_text_is_never_dropped(cli, field):
    ran = cli("sudoku", "count", stdin=f'{{"puzzle": ".Shape~4x4.AntiKnight", {field}}}')
    assert ran.lines == ["error: the puzzle has its own rules, and the fields beside it differ"]


def test_a_comment_may_follow_constraint_text(cli):
    assert cli("sudoku", "count", stdin=".Shape~4x4.AntiKnight  # Monday").lines == ["24"]


def test_a_short_link_is_not_taken_for_a_title(cli):
    ran = cli("sudoku", "count", stdin="https://f-puzzles.com/?id=abc\n.Shape~4x4.AntiKnight\n")
    assert "copy the long link" in ran.lines[0] and ran.lines[1:] == ["24"]
