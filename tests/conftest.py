"""Fixtures for all tests."""

import io
import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from fastpuzzle.front import main

ROOT = Path(__file__).parent.parent

# Kernels check their bounds in tests. With FASTPUZZLE_CHECKED= the tests run the users' build.
os.environ.setdefault("FASTPUZZLE_CHECKED", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    output: bytes
    err: str

    @property
    def out(self):
        return self.output.decode()

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def objects(self):
        return [json.loads(line) for line in self.lines]


@pytest.fixture
def cli(capsysbinary, monkeypatch):
    """Run a command in this process: `cli("sudoku", "solve", stdin=text)`."""

    def run(*words, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        out, err = capsysbinary.readouterr()
        return Ran(status, out, err.decode())

    return run


@pytest.fixture(scope="session")
def public():
    """The folder of public puzzles and word lists, which are not ours to ship."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public puzzles are not in ../shared/data")
    return folder
