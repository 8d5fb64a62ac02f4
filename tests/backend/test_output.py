"""What `-o` does to a file, for every verb, and the formats that results are written in."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os

import numpy as np
import pytest
from hypothesis import given, strategies as st

from fastpuzzle import sudoku
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import Answer, Choices, Lines, Table, Verb, table as tables
from fastpuzzle.front import puzzles
from fastpuzzle.ladder.text.column import WordLists
from tests.backend.examples import VERBS, example_of
from tests.conftest import ROOT

EULER = ROOT / "data" / "euler.txt"
MIXED = f"{'.' * 16}\n11{'.' * 14}\n{'.' * 15}\n"
READERS = [name for name, verb in VERBS.items() if verb.options[0].kind is Source]


def reading(method, path):
    """The verb's example, with this file as its input."""
    words = [] if method.endswith(".page") else example_of(method)[0]
    return *method.split("."), path, *words[bool(words) and os.path.isfile(words[0]) :]


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (tmp_path / "old").write_text("precious")
    return tmp_path / "old"


@pytest.mark.parametrize("method", READERS)
@pytest.mark.parametrize("content", [None, b"", b"\x00\xff what is this?\n"])
def test_input_without_a_result_leaves_the_old_file(cli, old, method, content):
    bad = old.with_name("input.txt")
    if content is not None:
        bad.write_bytes(content)
    ran = cli(*reading(method, bad), "-o", old)
    assert ran.status == 2 and ran.err and old.read_text() == "precious"
    assert set(os.listdir(old.parent)) <= {"old", "input.txt"}


def test_a_timeout_leaves_the_old_file(cli, old):
    ran = cli("sudoku", "count", "--timeout", 0.01, "-o", old, stdin="." * 81)
    assert ran.status == 3 and "unchanged" in ran.err and old.read_text() == "precious"


@pytest.mark.parametrize("method", VERBS)
def test_an_ending_that_would_lie_is_refused(cli, old, method):
    formats = VERBS[method].all_formats
    for ending in {"pdf", "png", "npy", "jpz", "html", "csv", "svg", "xlsx"} - set(formats):
        for name in f"x.{ending}", f"X.{ending.upper()}.gz":
            ran = cli(*method.split("."), *example_of(method)[0], "-o", old.with_name(name))
            assert ran.status == 2 and f"cannot be written as .{ending}" in ran.err
    assert os.listdir(old.parent) == ["old"]


@pytest.mark.parametrize("method", [name for name, verb in VERBS.items() if verb.columns])
def test_tables_hold_what_json_prints(cli, old, method):
    parquet = pytest.importorskip("pyarrow.parquet")
    words = [*method.split("."), *example_of(method)[0]]
    objects = cli(*words, "--json").objects
    cli(*words, "-o", old.with_name("x.parquet"))
    rows = parquet.read_table(old.with_name("x.parquet")).to_pylist()
    fields = list(csv.DictReader(io.StringIO(cli(*words, "--format", "csv").out)))
    assert len(objects) == len(rows) == len(fields) > 0 and list(rows[0]) == list(fields[0])
    for whole, row in zip(objects, rows) if not method.endswith("strategies") else ():
        for name, value in row.items():
            nested = isinstance(whole.get(name), list | dict)
            assert (json.loads(value) if nested else value) == whole.get(name)


def test_the_ending_picks_the_format(cli, tmp_path):
    for name in "x.jsonl", "x.json.gz", "x.csv", "x.npy":
        assert cli("sudoku", "solve", "-o", tmp_path / name, stdin=MIXED).status == 2
    printed = cli("sudoku", "solve", "--json", stdin=MIXED).output
    assert (tmp_path / "x.jsonl").read_bytes() == printed
    assert gzip.decompress((tmp_path / "x.json.gz").read_bytes()) == printed
    solution = sudoku.solve("." * 16)
    assert (tmp_path / "x.csv").read_text("utf-8").splitlines() == [
        "status,solution,error",
        f"solved,{solution},",
        "unsolvable,,",
        'error,,"15 cells, but a 4×4 grid has 16"',
    ]
    assert np.load(tmp_path / "x.npy").reshape(3, 16).tolist() == [
        [*map(int, solution)],
        *[[0] * 16] * 2,
    ]


@pytest.mark.parametrize(
    ("format", "name"), [("svg", "x.json"), ("text", "x.csv"), ("npy", "x.txt")]
)
def test_a_format_must_agree_with_the_ending(cli, tmp_path, format, name):
    ran = cli("sudoku", "solve", EULER, "--format", format, "-o", tmp_path / name)
    assert ran.status == 2 and name in ran.err and not os.listdir(tmp_path)


def test_text_in_a_spreadsheet_stays_text():
    data = {"word": Lines(b"=1+1\n" * 100), "clue": Choices(['@a,"b"'] * 100), "score": -1}
    rows = bytes(Table(100, Answer(data)).rendered("csv", data)).decode()
    assert list(csv.reader(rows.splitlines())) == [["'=1+1", '\'@a,"b"', "-1"]] * 100


def test_running_out_of_memory_is_a_message(cli, old, monkeypatch):
    greedy = Verb(lambda _: [Answer({}, np.empty(1 << 60, np.uint8))], "", "")
    monkeypatch.setattr(puzzles, "verbs_of", lambda _: {"solve": greedy})
    assert cli("sudoku", "solve", "-o", old) == (2, b"", "error: out of memory\n")
    assert old.read_text() == "precious"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_read_when_it_is_named(cli, encoding):
    data = f"Énigme\r\n{EULER.read_text()}".encode(encoding)
    assert "--encoding" in cli("sudoku", "euler", stdin=data).err
    assert cli("sudoku", "euler", "--encoding", encoding, stdin=data).out == "30203\n"
    assert "no text encoding" in cli("sudoku", "euler", "--encoding", "zlib", stdin=data).err


PRINTABLE = st.text(st.characters(min_codepoint=32, exclude_categories=["Cs"]), max_size=5)
ROW = st.tuples(
    PRINTABLE, st.text(max_size=4), st.integers(-3, 2**62), st.floats(0, 9), st.booleans()
)


@given(
    st.lists(ROW, min_size=1, max_size=8), st.sampled_from(["text", "json", "csv"]), st.booleans()
)
def test_the_writer_agrees_with_one_answer_at_a_time(rows, format, spaced):
    lines, anything, wholes, floats, failed = zip(*rows)
    data = {
        "status": "made",
        "line": Lines("".join(f"{line}\n" for line in lines).encode()),
        "any": Choices(anything),
        "words": WordLists([[*"aé" * (n % 3 + 1)] for n in wholes]),
        "whole": np.array(wholes),
        "float": np.array(floats) + 0.0,
        "flag": np.array(failed),
    }
    table = Table(len(rows), Answer(data, (data["words"], ": ", data["whole"])), spaced=spaced)
    table.put(np.array(failed), Answer.error("here", 'a "cause"'))
    slowly = bytes(table.rendered(format, data))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tables, "FEW", 0)
        assert bytes(table.rendered(format, data)) == slowly


@pytest.mark.parametrize("method", READERS)
def test_a_picture_is_not_taken_for_text_in_another_encoding(cli, old, method):
    old.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff")
    ran = cli(*reading(method, old))
    assert ran.status == 2 and "format" in ran.err and "--encoding" not in ran.err


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress])
def test_nor_is_a_packed_file(cli, pack):
    ran = cli("sudoku", "solve", stdin=pack(EULER.read_bytes()))
    assert ran.status == 2 and "format" in ran.err and "--encoding" not in ran.err


def test_a_function_that_fails_is_not_taken_for_an_unsolvable_puzzle(cli, old):
    ran = cli("sudoku", "solve", EULER, "--strategies", "math:hypot", "-o", old)
    assert ran.status == 2 and "TypeError" in ran.err and old.read_text() == "precious"


def test_the_name_of_a_folder_is_refused(cli, tmp_path):
    ran = cli("sudoku", "generate", "-o", f"{tmp_path}/new/")
    assert (ran.status, os.listdir(tmp_path)) == (2, []) and "names a folder" in ran.err
