import itertools
from pathlib import Path

import pytest

from fastpuzzle import crossword
from fastpuzzle._verbs import Request
from fastpuzzle.crossword.verbs.answers import fill_answer

DATA = Path(__file__).parents[2] / "data" / "crossword"


@pytest.fixture
def run(cli, tmp_path):
    """A verb on a grid from standard input, with a small list."""
    (tmp_path / "list").write_text("cat;60\ncot;40\ndog;50\ntot;10\n")
    return lambda verb, grid, *words: cli(
        "crossword", verb, *words, "--words", tmp_path / "list", stdin=grid
    )


def test_each_public_input_gives_its_output(cli, folder):
    inputs = sorted(folder.glob("crosswords101/*.in"))
    assert len(inputs) == 6
    for path in inputs:
        ran = cli("crossword", "solve", path)
        assert (ran.status, ran.out, ran.err) == (0, path.with_suffix(".out").read_text(), "")


def test_solve(cli):
    every = cli("crossword", "solve", "--all", stdin="---+---\nCAT;DOG")
    assert sorted(every.lines) == ["", "CAT+DOG", "DOG+CAT"]
    assert cli("crossword", "solve", "--all", stdin="---+---\nCAT;CAT").out == "CAT+CAT\n"
    short = cli("crossword", "solve", stdin="---+---\nCAT")
    assert short == (1, b"unsolvable\n", "1 word for 2 slots\n")
    assert "words joined by ;" in cli("crossword", "solve", stdin="---+---").err


def test_a_bad_file_does_not_stop_the_others(cli):
    ran = cli("crossword", "solve", "missing", DATA / "rivers.txt", "--json")
    assert [answer["status"] for answer in ran.objects] == ["error", "solved"]
    assert (ran.status, ran.err) == (2, "missing: No such file or directory\n")


def test_fill_reports_scores(run):
    assert run("fill", "...#d..") == (
        0,
        b"CAT#DOG\n",
        "mean score 55.0; worst: 2A DOG 50, 1A CAT 60\n",
    )
    [answer] = run("fill", "...#HEN", "--json").objects
    assert (answer["solution"], answer["mean_score"], answer["worst"]) == (["CAT#HEN"], 60, ["1A"])
    assert answer["entries"][1] == {
        "slot": "2A",
        "number": 2,
        "direction": "across",
        "row": 0,
        "column": 4,
        "word": "HEN",
        "score": None,
        "clue": None,
    }


def test_fill_options(run):
    assert run("fill", "...", "--exclude", "cat").out == "DOG\n"
    assert run("fill", "...#...", "--region", "2A").out == "***#CAT\n"
    assert len(run("fill", "...#...", "--all", "--json").objects) == 12
    assert run("fill", "...#...", "--all", "--limit", 5).out.count("#") == 5
    assert run("fill", "...#...", "--all", "--format", "svg").out.count("<svg") == 13
    assert "row 1, column 5" in run("fill", "...#.").err
    assert run("fill", "...", "--all", "--improve", 1).status == 2


def test_a_limit_needs_all(run, cli):
    assert "needs --all" in run("fill", "...", "--limit", 2).err
    assert cli("crossword", "solve", "--limit", 2, stdin="---\nCAT").status == 2


def test_a_listing_is_the_same_as_in_python(cli):
    pattern = "#(ST)..\n...*\n..#."
    fills = itertools.islice(crossword.fills(pattern), 20)
    listed = cli("crossword", "fill", "--all", "--limit", 20, stdin=pattern)
    assert listed.out == "\n\n".join(map(str, fills)) + "\n"
    assert listed.out.count("(ST)") == 20


def test_a_listing_in_json_has_the_records_of_single_fills(cli):
    pattern = "#(ST)..\n...*\n..#."
    fills = itertools.islice(crossword.fills(pattern), 300)
    listed = cli("crossword", "fill", "--all", "--limit", 300, "--json", stdin=pattern)
    request = Request(format="json", title=None, author=None, answers=False)
    assert listed.objects == [fill_answer(fill, request).data for fill in fills]


def test_a_grid_drawn_with_x_and_o_is_not_filled_in_silence(run):
    assert "no open cell (.), and X is a letter" in run("fill", "XOO\nOOX").err
    assert run("fill", "CAT").err == "nothing to fill: the grid has no open cell (.)\n"


def test_no_fill(run):
    ran = run("fill", "...", "--min-score", 70)
    assert (ran.status, ran.out) == (1, "unsolvable\n")
    assert ran.err.startswith("1A: 1 slot of 3 letters")
    assert run("fill", "x..", "--all", "--json").objects[0]["slots"] == ["1A"]


@pytest.mark.parametrize("words", [["fill"], ["fill", "--all"], ["count"]])
def test_out_of_time(cli, words):
    ran = cli("crossword", *words, "--timeout", 0.1, stdin=".........\n" * 9)
    assert (ran.status, ran.out) == (3, "timeout\n")
    assert "kept failing at" in ran.err


def test_an_empty_list(cli, tmp_path):
    (tmp_path / "empty").write_text("\n")
    ran = cli("crossword", "fill", "--words", tmp_path / "empty", stdin="...")
    assert ran.status == 2
    assert "empty: no words" in ran.err


def test_count(run, cli):
    assert run("count", "...#...").out == "12\n"
    assert run("count", "...#...", "--min-score", 50).out == "2\n"
    assert run("count", "...#...", "--limit", 5).out == "5+\n"
    assert run("count", "x..")[:2] == (1, b"0\n")
    assert cli("crossword", "count", DATA / "rivers.txt").out == "1\n"


def test_match(run):
    assert run("match", "", "__T").lines == ["CAT", "COT", "TOT"]
    assert run("match", "", "?o?", "--scores", "--limit", 1).out == "DOG;50\n"
    assert run("match", "", "d..", "--json").objects[0]["words"] == [{"word": "DOG", "score": 50}]
    assert run("match", "", "x..")[:2] == (1, b"")


def test_options(run):
    corner = "...\n##.\n##."
    assert run("options", corner, "-", "1A").lines == [
        "CAT",
        "COT",
        "DOG\tdead end",
        "TOT\tdead end",
    ]
    assert run("options", "x..", "-", "1A") == (1, b"", "1A: no word fits X..\n")
    assert "no slot '7D'" in run("options", corner, "-", "7D").err


def test_check(run):
    ran = run("check", "COT#HEN", "--min-score", 50)
    assert ran.status == 1
    assert ran.lines[:2] == [
        "invalid: 1A: COT scores 40, under 50",
        "invalid: 2A: HEN is not in the list",
    ]
    assert run("check", "CAT").status == 0
    assert run("check", "CAT", "--strict").status == 1


def test_an_empty_region_is_refused(cli):
    ran = cli("crossword", "count", "--region", "", stdin="...")
    assert ran.status == 2 and "one slot or more" in ran.err
