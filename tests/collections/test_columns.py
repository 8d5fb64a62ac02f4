import csv
import re

import numpy as np
import pytest

from fastpuzzle import PuzzleError, sudoku

EVERY = "solution,givens,rating,level,strategy,steps,canon"


def test_each_column_agrees_with_its_own_verb(cli):
    made = cli("sudoku", "generate", "--count", 80, "--seed", 1, "--with", EVERY, "--json").objects
    assert [r["puzzle"] for r in made] == cli(
        "sudoku", "generate", "--count", 80, "--seed", 1
    ).lines
    for record in made[:20]:
        puzzle, rating = record["puzzle"], sudoku.rate(record["puzzle"])
        assert (record["solution"], record["canon"]) == (sudoku.solve(puzzle), sudoku.canon(puzzle))
        assert record["givens"] == 81 - puzzle.count(".")
        assert [record[key] for key in ("rating", "level", "strategy")] == list(rating[1:4])
        steps = [step.split(":") for step in record["steps"].split()]
        for (name, changes), step in zip(steps, sudoku.explain(puzzle).steps, strict=True):
            expected = ["r%dc%d-%d" % each for each in step.removed]  # noqa: UP031
            expected += ["r%dc%d=%d" % each for each in step.placed]  # noqa: UP031
            assert (name, changes.split("/")) == (step.strategy, expected)


def test_solve_with_keeps_a_row_for_every_record(cli):
    puzzle, clash = sudoku.generate(seed=1), "55" + "." * 79
    lines = "\n".join([puzzle, clash, puzzle[1:], "." * 81])
    ran = cli("sudoku", "solve", "--with", "solution,rating", "--format", "csv", stdin=lines)
    rows = list(csv.DictReader(ran.lines))
    assert [row["status"] for row in rows] == ["solved", "unsolvable", "error", "solved"]
    assert (rows[1]["puzzle"], rows[3]["rating"], ran.status) == (clash, "", 2)
    text = cli("sudoku", "solve", "--with", "rating,solution", stdin=lines).lines
    assert text[0] == f"{puzzle} {sudoku.rate(puzzle).rating} {sudoku.solve(puzzle)}"
    assert re.fullmatch(r"\.{81} - \d{81}", text[3])


@pytest.mark.parametrize("ending", ["txt", "csv", "jsonl", "parquet", "npy"])
def test_a_dataset_reads_back(cli, tmp_path, ending):
    if ending == "parquet":
        pytest.importorskip("pyarrow")
    path, columns = tmp_path / f"a.{ending}", ["--with", "solution,rating"] * (ending != "npy")
    assert cli("sudoku", "generate", "--count", 100, "--seed", 2, *columns, "-o", path).status == 0
    assert np.array_equal(sudoku.read(path), sudoku.generate_many(100, seed=2))
    if ending != "npy":
        assert cli("sudoku", "verify", path).lines == ["correct"] * 100


@pytest.mark.parametrize("verb", [["minimize"], ["candidates"]])
def test_rules_that_a_record_brought_are_printed_with_it(cli, verb):
    made = cli("sudoku", "generate", "--diagonal", "--givens", 30, "--seed", 1, "--json")
    line = cli("sudoku", *verb, stdin=made.out).out.split()[0]
    assert sudoku.solve(line) == made.objects[0]["solution"] and "Diagonal" in line


@pytest.mark.parametrize("size", [4, 6, 16, 25])
def test_candidates_of_other_sizes_read_back(cli, size):
    puzzle = sudoku.generate(size=size, givens=size * size * 2 // 3, seed=1)
    marks = cli("sudoku", "candidates", stdin=puzzle).out
    assert cli("sudoku", "solve", stdin=marks).out == cli("sudoku", "solve", stdin=puzzle).out


def test_columns_as_a_structured_array(cli, tmp_path):
    path = tmp_path / "a.npy"
    cli("sudoku", "generate", "--count", 9, "--with", "solution,rating,level", "-o", path)
    array = np.load(path)
    assert sudoku.verify_many(array["puzzle"], array["solution"]).correct.sum() == 9
    ratings = [(rating.rating, rating.level) for rating in sudoku.rate_many(array["puzzle"])]
    assert array[["rating", "level"]].tolist() == ratings


@pytest.mark.parametrize(
    "rules", [["--size", 7], ["--size", 8], ["--diagonal"], ["--variant", "killer", "--size", 6]]
)
def test_rules_are_kept_in_a_table_or_refused(cli, tmp_path, rules):
    made = cli("sudoku", "generate", "--seed", 1, "--json", *rules)
    table = cli("sudoku", "solve", "--with", "solution,level", "--format", "csv", stdin=made.out)
    assert cli("sudoku", "verify", stdin=table.out).lines == ["correct"]
    marks = cli("sudoku", "candidates", stdin=made.out).out
    assert cli("sudoku", "solve", stdin=marks).lines == [made.objects[0]["solution"]]
    for words in ["solve", "--with", "givens"], ["candidates", "-o", tmp_path / "a.npy"]:
        assert cli("sudoku", *words, stdin=made.out).status == 2


def test_an_unknown_column_is_refused():
    with pytest.raises(PuzzleError, match="a column must be one of"):
        sudoku.describe_batches([], "solution,colour")


@pytest.mark.parametrize("verb", [["minimize"], ["canon"], ["solve", "--with", "givens,level"]])
def test_a_puzzle_without_a_result_is_all_zeros_in_an_array(cli, tmp_path, verb):
    lines = [sudoku.generate(seed=1), "55" + "." * 79, "1" * 80]
    cli("sudoku", *verb, "-o", tmp_path / "a.npy", stdin="\n".join(lines))
    assert [any(row.tobytes()) for row in np.load(tmp_path / "a.npy")] == [True, False, False]


def test_a_variant_with_several_solutions_has_no_level():
    [(_, values, _)] = sudoku.describe_batches([".Shape~4x4.AntiKnight"], "level")
    assert values["level"] == [None]


def test_generate_stops_at_a_column_that_its_puzzles_cannot_have(cli):
    ran = cli("sudoku", "generate", "--size=6", "--count=50", "--with=canon")
    assert (ran.status, ran.out, ran.err.count("canon cannot handle 6×6 grids")) == (2, "", 1)
