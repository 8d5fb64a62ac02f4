"""A package that declares a puzzle by an entry point gets every front end."""

import json
import xml.etree.ElementTree as ET

import pytest

from fastpuzzle.front import puzzles
from fastpuzzle.front.http import openapi

RUNS = "2 ? 6 8\n1 2 ? 9\nwhat\n"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (info := tmp_path / "toy-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toy\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[fastpuzzle.puzzles]\nruns = tests.backend.toy\n")
    monkeypatch.syspath_prepend(tmp_path)
    puzzles.added.cache_clear()
    yield
    puzzles.added.cache_clear()


def test_the_command_line(cli):
    ran = cli("runs", "solve", "--gap", ",", stdin=RUNS)
    assert ran.lines[:2] == ["2,4,6,8", "unsolvable"] and ran.status == 2
    assert ran.err == "<stdin>:3: a run is whole numbers and one ?\n"
    assert "runs" in cli("--help").out and "fill the gap" in cli("runs", "--help").out


def test_json_and_csv(cli):
    assert cli("runs", "solve", "--json", stdin=RUNS).objects[0]["solution"] == [2, 4, 6, 8]
    assert cli("runs", "solve", "--format", "csv", stdin=RUNS).lines[1] == 'solved,"[2,4,6,8]"'


def test_a_picture(cli, tmp_path):
    assert cli("runs", "solve", "-o", tmp_path / "x.svg", stdin="? 5 7").status == 0
    assert [text.text for text in ET.parse(tmp_path / "x.svg").iterfind(".//{*}text")] == [*"357"]


def test_serve(cli):
    call = {"jsonrpc": "2.0", "id": 1, "method": "runs.solve", "params": ["9 6 ?"]}
    [response] = cli("serve", stdin=json.dumps(call)).objects
    assert response["result"] == {"status": "solved", "solution": [9, 6, 3]}
    assert "/runs/solve" in openapi.document()["paths"]
