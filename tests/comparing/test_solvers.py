"""Whole solvers in a comparison: functions, programs, our engines, and crossword searches."""

import csv
import sys

import numpy as np
import pytest

from fastpuzzle import PuzzleError, Words, crossword, sudoku
from tests.conftest import ROOT

SAMPLE = ROOT / "data" / "euler.txt"
CLASH = "11" + "." * 79

PROGRAM = """\
import sys, time
known = dict(line.split() for line in open(sys.argv[1]))
for number, line in enumerate(sys.stdin):
    puzzle = line.strip()
    solution = known.get(puzzle, "no solution")
    {action}
"""


@pytest.fixture(scope="module")
def puzzles():
    return sudoku.read(SAMPLE)[:5]


def as_lines(grids):
    return ["".join(map(str, grid.ravel())).replace("0", ".") for grid in grids]


@pytest.fixture
def program(tmp_path, puzzles):
    """The command for a solver that looks its answers up, and then does something with each."""
    solutions = [sudoku.solve(grid) for grid in puzzles]
    pairs = zip(as_lines(puzzles), as_lines(solutions))
    (tmp_path / "known").write_text("".join(f"{a} {b}\n" for a, b in pairs))

    def command(action):
        (tmp_path / "solver.py").write_text(PROGRAM.format(action=action))
        return f'"{sys.executable}" -S "{tmp_path / "solver.py"}" "{tmp_path / "known"}"'

    return command


def row_of(puzzles, solver, **options):
    return sudoku.strategies(puzzles, solvers={"mine": solver}, engines=[], **options).rows[0]


def in_place(grid):
    solution = sudoku.solve(grid)
    if solution is not None:
        grid[:] = solution


@pytest.mark.parametrize(
    "solver", [sudoku.solve, in_place, lambda grid: sudoku.solve(as_lines([grid])[0])]
)
def test_a_function_may_answer_in_any_usual_way(puzzles, solver):
    row = row_of([*as_lines(puzzles), CLASH], solver, repeat=2)
    assert (row.puzzles, row.problem) == (6, "") and row.worst_seconds > 0 <= row.spread


@pytest.mark.parametrize(
    ("solver", "problem"),
    [
        (lambda grid: None, "5 wrong, the first at puzzle 1"),
        (lambda grid: False, "5 wrong"),
        (lambda grid: "text", "5 wrong"),
        (lambda grid: sudoku.solve(np.zeros_like(grid)), "5 wrong"),
        (lambda grid: np.where(grid, grid, 1), "5 wrong"),
        (lambda grid: 1 / 0, "it raised ZeroDivisionError"),
    ],
)
def test_a_bad_function_is_reported_and_gets_no_time(puzzles, solver, problem):
    row = row_of(puzzles, solver)
    assert row.problem.startswith(problem) and row.mean_seconds is None


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        ("print(solution)", ""),
        ("print(puzzle, 1, solution, sep=':')", ""),
        ("print(solution[::-1] if number == 3 else solution)", "1 wrong, the first at puzzle 3"),
        ("number > 2 or print(solution)", "it gave 2 answers to 6 puzzles"),
        ("sys.exit(3)", "it printed nothing, and its exit status was 3"),
        ("print('y' * 2_000_000)", "it prints far more than a line for each puzzle"),
    ],
)
def test_a_program(puzzles, program, action, problem):
    row = row_of([*as_lines(puzzles), CLASH], program(action))
    assert (row.problem, row.puzzles) == (problem, 0 if problem else 6)
    assert problem or "start-up" in row.remark


def test_a_program_is_stopped_at_the_cutoff(puzzles, program):
    row = row_of(
        puzzles, program("time.sleep(60 * (number > 2)); print(solution, flush=True)"), cutoff=1
    )
    assert (row.puzzles, row.cut_off, row.problem) == (2, True, "")
    assert row.shared_mean_seconds == pytest.approx(row.mean_seconds)


def test_every_row_gets_the_same_shuffled_copies(puzzles):
    seen = {"a": set(), "b": set()}
    solvers = {n: lambda grid, n=n: seen[n].add(grid.tobytes()) or sudoku.solve(grid) for n in seen}
    rows = sudoku.strategies(puzzles, solvers=solvers, repeat=3, shuffle=True).rows
    assert seen["a"] == seen["b"] and len({*seen["a"], *(grid.tobytes() for grid in puzzles)}) == 20
    assert [row.pipeline for row in rows] == ["lane solver", "lane solver, in bulk", "a", "b"]
    assert not any(row.problem for row in rows)


def test_engines_and_ways_to_guess(puzzles):
    hard = sudoku.generate_many(5, level="expert", seed=1)
    ways = ["first-blank", "fewest-candidates", "triad"]
    rows = sudoku.strategies(hard, "naked-single", guesses=ways, engines=["learning", "lanes"]).rows
    names = [*(f"naked-single, {way}" for way in ways), "learning search", "lane solver"]
    assert [(row.pipeline, row.puzzles) for row in rows] == [(name, 5) for name in names]
    assert len({row.guesses for row in rows[:3]}) == 3
    with pytest.raises(PuzzleError, match="only classic"):
        sudoku.strategies(sudoku.generate_many(1, size=4), engines="lanes")


def test_a_table_for_each_file(cli, tmp_path, puzzles, program):
    (tmp_path / "few.txt").write_text("\n".join(as_lines(puzzles)))
    words = "sudoku", "strategies", tmp_path / "few.txt", SAMPLE, "--strategies", "singles"
    assert cli(*words).out.count("mean µs") == 2
    assert [row["set_size"] for row in csv.DictReader(cli(*words, "--format", "csv").lines)] == [
        "5",
        "50",
    ]
    solvers = (
        "--solver",
        f"table={program('print(solution)')}",
        "--solver",
        "ours=fastpuzzle.sudoku:solve",
    )
    ran = cli(*words, *solvers, "--json")
    assert [row["status"] for row in ran.objects] == [*["compared"] * 4, "failed", "compared"]
    assert ran.status == 1 and ran.err.startswith("table: 45 wrong, the first at ")
    assert "NAME=COMMAND" in cli(*words, "--solver", "nameless").err


def test_crossword_searches(cli):
    words = Words(["cat", "ore", "wed", "cow", "are", "ted", "dog"])
    grids = ["...\n...\n...", "z..\n...\n..."]
    rows = crossword.strategies(grids, words, repeat=2, shuffle=True).rows
    assert [row.pipeline for row in rows] == ["grid order", "fewest matches", "adaptive"]
    assert all(row.puzzles == 2 and row.mean_seconds > 0 and not row.problem for row in rows)
    ran = cli("crossword", "strategies", ROOT / "data/crossword/mini.txt", "nowhere.txt")
    assert ran.status == 2 and ran.lines[0].startswith("search ") and "nowhere.txt" in ran.err


@pytest.mark.parametrize("variant", ["killer", "jigsaw"])
def test_a_set_in_which_each_puzzle_has_its_own_rules_is_refused(cli, variant):
    made = cli("sudoku", "generate", "--variant", variant, "--size", 6, "--count", 2, "--seed", 1)
    ran = cli("sudoku", "strategies", stdin=made.out)
    assert (ran.status, ran.out) == (2, "") and "<stdin>:2: its size or its rules differ" in ran.err
    ran = cli("sudoku", "strategies", stdin=made.lines[0])
    assert "cannot handle the cage" in ran.err if variant == "killer" else ran.status == 0
