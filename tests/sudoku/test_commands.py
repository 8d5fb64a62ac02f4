"""`fastpuzzle sudoku solve`, `count`, `check` and `euler`."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest

from bench.sudoku_sets import as_lines, sparse
from fastpuzzle import sudoku
from fastpuzzle.sudoku.clashes import diagnoses
from tests.conftest import ROOT

EMPTY, CLASH = "." * 81, "55" + "." * 79


@pytest.fixture
def puzzles(grids):
    return as_lines(grids)


@pytest.fixture
def answers(solved):
    return as_lines(solved)


def test_euler(cli, grids):
    path, total = ROOT / "data" / "euler.txt", sudoku.euler(grids)
    assert cli("sudoku", "euler", path) == (0, b"%d\n" % total, "")
    ran = cli("sudoku", "euler", path, path, "--json")
    assert ran.objects == [{"status": "solved", "sum": 2 * total, "grids": 100}]


def test_euler_names_the_grid(cli, puzzles):
    ran = cli("sudoku", "euler", stdin=f"{puzzles[0]}\n\n{EMPTY}\n")
    assert (ran.status, ran.err) == (1, "<stdin>:3: grid 2 has several solutions\n")


def test_results_stay_in_line_with_their_inputs(cli, puzzles, answers):
    puzzles[6], puzzles[8] = puzzles[6][:80], CLASH
    ran = cli("sudoku", "solve", stdin="\n".join(puzzles))
    answers[6], answers[8] = "error: 80 cells, but a 9×9 grid has 81", "unsolvable"
    assert (ran.status, ran.lines) == (2, answers)
    assert ran.err == "<stdin>:7: 80 cells, but a 9×9 grid has 81\n"


def test_json(cli, puzzles, answers):
    ran = cli("sudoku", "solve", "--json", stdin="\n".join([*puzzles[:2], CLASH, puzzles[2]]))
    solved = [{"status": "solved", "solution": answer} for answer in answers[:3]]
    assert ran.objects == [*solved[:2], {"status": "unsolvable", "solution": None}, solved[2]]
    assert ran.status == 1


def test_count(cli, puzzles):
    ran = cli("sudoku", "count", "--limit", 5, stdin="\n".join([puzzles[0], EMPTY, CLASH]))
    assert (ran.status, ran.lines) == (1, ["1", "5+", "0"])
    ran = cli("sudoku", "count", "--json", stdin=puzzles[0])
    assert (ran.status, ran.objects) == (0, [{"status": "counted", "count": 1, "exact": True}])


def test_an_unread_record_is_not_counted_as_an_empty_grid(cli, puzzles):
    ran = cli("sudoku", "count", stdin=f"{puzzles[0]}\n{puzzles[1][:80]}\n")
    assert ran.lines[0] == "1" and ran.lines[1].startswith("error: ")


def test_check(cli, puzzles):
    assert cli("sudoku", "check", stdin=puzzles[0])[:2] == (0, b"unique\n")
    assert cli("sudoku", "check", stdin=EMPTY)[:2] == (1, b"multiple\n")
    clash = {"status": "invalid", "clash": "two 5s in row 1, at r1c1 and r1c2"}
    assert cli("sudoku", "check", "--json", stdin=CLASH).objects == [clash]


def test_a_timeout_spares_the_other_puzzles(cli, puzzles):
    ran = cli("sudoku", "count", "--timeout", 0.05, stdin="\n".join([CLASH, EMPTY, puzzles[0]]))
    assert (ran.status, ran.lines) == (3, ["0", "timeout", "1"])


def test_all_solutions(cli, solved, puzzles, answers):
    [loose] = as_lines(np.where(solved[0] > 2, solved[0], 0))
    ran = cli("sudoku", "solve", "--all", stdin="\n".join([loose, CLASH, puzzles[1]]))
    first, second, third = ran.out.split("\n\n")
    assert len(set(first.split())) == sudoku.count(loose) > 1
    assert (second, third) == ("unsolvable", answers[1] + "\n")


def test_drawings(cli, puzzles, solved):
    two = "\n".join(puzzles[:2])
    drawn = cli("sudoku", "solve", "--format", "grid", stdin=two).out
    assert np.array_equal(sudoku.parse(drawn), solved[:2])
    ran = cli("sudoku", "solve", "--format", "svg", stdin=f"{two}\n{CLASH}")
    assert len(ET.fromstring(ran.out).findall(".//{*}text")) == 2 * 81
    assert (ran.status, ran.err) == (1, "result 3: unsolvable\n")


def test_the_output_does_not_depend_on_jobs(cli):
    text = "\n".join(as_lines(sparse(3000)))
    assert cli("sudoku", "solve", "--jobs", 1, stdin=text) == cli(
        "sudoku", "solve", "--jobs", 5, stdin=text
    )


def test_other_shapes(cli):
    small = cli("sudoku", "count", stdin="." * 16)
    diagonal = cli("sudoku", "count", "--diagonal", stdin="." * 16)
    assert (small.out, diagonal.out) == ("288\n", "48\n")


def test_a_jigsaw_is_drawn_with_its_regions(cli):
    rules = "--regions", "AAAB ABBB CCCD CDDD", "--format", "grid"
    for verb in ["generate"], ["solve"], ["solve", "--all"], ["solve", "--strategies", "all"]:
        assert "+-----------+---+" in cli("sudoku", *verb, *rules, stdin="." * 16).lines


def test_a_picture_has_the_puzzles_own_symbols(cli):
    for verb in ["solve"], ["solve", "--strategies", "all"], ["explain"]:
        ran = cli("sudoku", *verb, "--symbols", "0123", "--format", "svg", stdin="0..3.....2....1.")
        assert {text.text for text in ET.fromstring(ran.out).iterfind(".//{*}text")} == set("0123")


def test_euler_refuses_symbols_that_are_not_its_digits(cli):
    ran = cli("sudoku", "euler", "--symbols", "0123", stdin="0..3.....2....1.")
    assert (ran.status, ran.out) == (2, "") and "symbols" in ran.err


def test_all_solutions_of_many_puzzles_as_json(cli, puzzles, answers):
    ran = cli("sudoku", "solve", "--all", "--json", stdin=f"{'.' * 16}\n{puzzles[0]}\n{CLASH}\n1")
    *small, unique, clash, unread = ran.objects
    assert len({found["solution"] for found in small if found["puzzle"] == 1}) == len(small) == 288
    assert unique == {"status": "solved", "solution": answers[0], "puzzle": 2}
    assert [(o["status"], o["puzzle"]) for o in (clash, unread)] == [
        ("unsolvable", 3),
        ("error", 4),
    ]


@pytest.mark.parametrize("size", [4, 9, 25])
def test_each_clash_of_many_is_the_first_of_its_grid(size):
    rng, shape = np.random.default_rng(size), sudoku.Shape(size, diagonal=True)
    grids = rng.integers(1, size + 1, (200, size * size)) * (rng.random((200, size * size)) < 0.3)
    found = diagnoses(grids.astype(np.uint8).reshape(-1, size, size), shape, None)
    for grid, verdict in zip(grids.tolist(), found, strict=True):
        clashes = (
            f"invalid: two {digit}s in {shape.unit_name(number)}, at {cells[0]} and {cells[1]}"
            for number, unit in enumerate(shape.units.tolist())
            for digit in range(1, size + 1)
            if len(cells := [shape.cell_name(cell) for cell in unit if grid[cell] == digit]) > 1
        )
        assert verdict == next(clashes, "unsolvable")


def test_a_puzzle_that_does_not_fit_the_regions_is_one_error(cli, puzzles):
    lines = f"{puzzles[0]}\n{'.' * 16}"
    ran = cli("sudoku", "check", "--regions", "AAAB ABBB CCCD CDDD", stdin=lines)
    assert ran.lines == ["error: 81 cells, but a 4×4 grid has 16", "multiple"]
