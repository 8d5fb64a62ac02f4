import itertools
import json

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku
from fastpuzzle.sudoku import text
from tests.formats.test_programs import parquet
from tests.strategies import reference

PLAYED = "29..........8.1..6..13.5..9..3........57..8.....4...51.2...3.6.3.4.....2.67....93"
SMALL, SOLVED = "1..4.....3....2.", "1234341223414123"


@pytest.fixture(scope="module")
def made():
    puzzles = sudoku.generate_many(400, seed=1)
    return puzzles, sudoku.solve_many(puzzles).solutions


@pytest.mark.parametrize("rules", [(4, False, None), (6, True, None), (9, False, None)])
def test_verdicts_agree_with_the_reference(rules):
    shape, units, rng = sudoku.Shape(*rules), reference.units_of(*rules), np.random.default_rng(0)
    puzzles = sudoku.generate_many(60, shape=shape, givens=rules[0] ** 2 * 3 // 5, seed=2)
    attempts = sudoku.solve_many(puzzles, shape=shape).solutions
    puzzles *= rng.random(puzzles.shape) < 0.8
    for attempt in attempts.reshape(60, -1):
        cells = rng.choice(len(attempt), rng.integers(3))
        attempt[cells] = rng.integers(0, shape.size + 1, len(cells)) * rng.integers(2)
    verdicts = sudoku.verify_many(puzzles, attempts, shape=shape)
    for puzzle, attempt, verdict in zip(puzzles, attempts, verdicts):
        keeps = ((puzzle == attempt) | (puzzle == 0) | (attempt == 0)).all()
        solvable = keeps and reference.count(np.maximum(puzzle, attempt).ravel().tolist(), units)
        expected = "wrong" if not solvable else "correct" if attempt.all() else "incomplete"
        assert verdict.partition(":")[0] == expected
    assert verdicts.correct.tolist() == [verdict == "correct" for verdict in verdicts]


def test_any_true_solution_is_correct():
    solutions = list(sudoku.solutions("1" + "." * 15))
    assert sudoku.verify_many(["1" + "." * 15] * 72, solutions) == ["correct"] * 72


def test_attempts_may_be_in_a_file_or_a_list(cli, tmp_path):
    path, puzzles = tmp_path / "attempts.txt", f"{SMALL}\n{SMALL}"
    path.write_text(f"{SMALL}\n2{SOLVED[1:]}\n")
    ran = cli("sudoku", "verify", "--attempt", path, stdin=puzzles)
    assert [line[:5] for line in ran.lines] == ["incom", "wrong"]
    assert "also an input" in cli("sudoku", "verify", "--attempt", path, "-o", path).err
    assert cli("sudoku", "verify", "--attempt", "missing.txt", stdin=SMALL).status == 2
    assert "2 puzzles, but 1" in cli("sudoku", "verify", "--attempt", SOLVED, stdin=puzzles).err
    params = {"puzzle": [SMALL, SMALL], "attempt": [SOLVED, SMALL]}
    call = {"jsonrpc": "2.0", "id": 1, "method": "sudoku.verify", "params": params}
    [response] = cli("serve", stdin=json.dumps(call)).objects
    assert response["result"] == [{"status": "correct"}, {"status": "incomplete"}]


def test_mistakes_are_named(cli):
    assert sudoku.verify("." + PLAYED[1:], PLAYED) == "wrong: r1c1"
    assert (
        cli("sudoku", "verify", "--attempt", PLAYED, stdin="." + PLAYED[1:]).out == "wrong: r1c1\n"
    )
    assert sudoku.verify(SMALL, "2" + SOLVED[1:]) == "wrong: r1c1; clashing with r1c2 r3c1"
    assert sudoku.verify("." * 16, "11" + "." * 14) == "wrong: r1c1 r1c2"
    assert (
        sudoku.verify("." * 16, "12....3.........".replace("3.", "31"))
        == "wrong: no solution has all these digits"
    )
    [record] = cli("sudoku", "verify", "--json", stdin=f"{SMALL} 2{SOLVED[1:]}").objects
    assert (record["changed"], record["clashing"]) == (["r1c1"], ["r1c1", "r1c2", "r3c1"])


def test_the_solution_of_another_puzzle_is_wrong(cli, made):
    puzzles, solutions = made
    ran = cli(
        "sudoku",
        "verify",
        stdin=f"puzzle,solution\n{text.line(puzzles[0])},{text.line(solutions[1])}",
    )
    assert ran.out.startswith("wrong: r") and ran.status == 1


def test_pencil_marks_of_the_puzzle_count():
    marks = " ".join(["23", *["123456789"] * 80])
    solution = sudoku.solve("1" + "." * 80)
    assert sudoku.verify(marks, solution) == "wrong: r1c1"


def test_a_malformed_attempt_is_a_verdict(made):
    puzzle, solution = (text.line(grids[0]) for grids in made)
    attempts = [solution, solution[:80], "", None, "I give up", SOLVED, [[1, 2], [3]], solution]
    first, *malformed, last = sudoku.verify_many([puzzle] * 8, attempts)
    assert first == last == "correct" and all(v.startswith("wrong: malformed") for v in malformed)
    assert sudoku.verify_many([puzzle[1:], puzzle], [solution] * 2)[0].startswith("error: 80 cells")
    with pytest.raises(PuzzleError, match="2 puzzles, but 1 attempts"):
        sudoku.verify_many([puzzle] * 2, [solution])


WRITERS = {
    "side by side": ("", "{p} {a}"),
    "solution column": ("id,puzzle,solution\n", "7,{p},{a}"),
    "attempt column": ("attempt;solution;puzzle\n", "{a};{s};{p}"),
    "rows in a field": ("puzzle,attempt\n", '{p},"{rows}"'),
    "json": ("", '{{"solution": "{s}", "puzzle": "{p}", "attempt": "{a}"}}'),
}


@pytest.mark.parametrize("layout", WRITERS)
def test_each_layout_of_a_large_file(cli, made, layout):
    puzzles, solutions = (list(map(text.line, grids)) for grids in made)
    attempts, expected = list(solutions), ["correct"] * 400
    for at in range(100, 400, 30):
        attempts[at : at + 3] = puzzles[at], solutions[at], solutions[at + 2][:70]
        expected[at : at + 3] = "incomplete", "wrong", "wrong"
    header, form = WRITERS[layout]
    lines = [
        form.format(p=p, s=s, a=a, rows="\n".join(a[k : k + 9] for k in range(0, 81, 9)))
        for p, s, a in zip(puzzles, solutions, attempts)
    ]
    ran = cli("sudoku", "verify", stdin=header + "\n".join(lines))
    assert ([line.partition(":")[0] for line in ran.lines], ran.status) == (expected, 1)


def test_a_puzzle_with_no_attempt_is_an_error(cli):
    ran = cli("sudoku", "verify", stdin=f"{PLAYED}\n{SMALL} {SOLVED}\n")
    assert "no attempt" in ran.lines[0] and ran.lines[1:] == ["correct"] and ran.status == 2
    grid = sudoku.parse(SOLVED)[0].tolist()
    assert cli("sudoku", "verify", stdin=json.dumps({"puzzle": SMALL, "attempt": grid})).status == 0


def test_attempts_in_parquet(cli):
    data = parquet(
        {
            "attempt": [sudoku.solve("." + PLAYED[1:]), "no", "." * 81],
            "puzzle": ["." + PLAYED[1:]] * 3,
        }
    )
    statuses = [
        record["status"] for record in cli("sudoku", "verify", "--json", stdin=data).objects
    ]
    assert statuses == ["correct", "wrong", "incomplete"]


@pytest.mark.parametrize(("beside", "verdict"), [("", "error"), (",nothing", "wrong")])
def test_a_large_file_without_attempts_is_not_read_as_pairs(cli, made, beside, verdict):
    lines = [text.line(puzzle) + beside for puzzle in made[0]]
    assert [line[:5] for line in cli("sudoku", "verify", stdin="\n".join(lines)).lines] == [
        verdict
    ] * 400


def test_a_clash_in_any_one_unit_is_seen():
    grids = []
    for first, second in itertools.combinations(range(81), 2):
        grids.append(np.isin(np.arange(81), (first, second)) * (1 + first % 9))
    grids += [np.isin(np.arange(81), unit) * 9 for unit in reference.units_of(9)] + [
        np.ones(81, int)
    ]
    units = np.array(reference.units_of(9))
    clashes = ((np.array(grids)[:, units] > 0).sum(axis=2) > 1).any(axis=1)
    assert (sudoku.verify_many(np.zeros_like(grids), grids).wrong == clashes).all()


def test_an_attempt_is_read_in_the_symbols_of_its_puzzle(cli):
    symbols, [puzzle] = "0123456789ABCDEF", sudoku.generate_many(1, size=16, givens=200, seed=1)
    without_zeros = text.line(puzzle * (puzzle != 1), symbols)
    words = "sudoku", "verify", "--symbols", symbols, "--attempt", without_zeros
    assert cli(*words, stdin=text.line(puzzle, symbols)).lines == ["incomplete"]


@pytest.mark.parametrize("between", [" ", ",", "\t", "; "])
def test_a_variant_has_its_attempt_beside_it_on_a_line(cli, between):
    puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2.~R1C1_1"
    attempts = "1234341221434321", "12..............", "1324241331424231", "oops"
    ran = cli("sudoku", "verify", stdin="".join(f"{puzzle}{between}{a}\n" for a in attempts))
    assert [line.split(":")[0] for line in ran.lines] == ["correct", "incomplete", "wrong", "wrong"]


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789ABCDEF", "WXYZ"])
def test_a_file_of_attempts_in_letters(cli, symbols):
    size = len(symbols)
    [grid] = sudoku.generate_many(1, size=size, givens=size * size * 3 // 4, seed=1)
    puzzle, solution = (text.line(each, symbols) for each in (grid, sudoku.solve(grid)))
    table = f"puzzle,attempt\n{puzzle},{solution}\n{puzzle},{puzzle}\n"
    ran = cli("sudoku", "verify", "--symbols", symbols, stdin=table)
    assert ran.lines == ["correct", "incomplete"]
