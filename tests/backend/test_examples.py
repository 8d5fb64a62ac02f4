"""The programs in docs/examples."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

EXAMPLES = ROOT / "docs" / "examples"


def printed(*command):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_node_client(tmp_path, monkeypatch):
    (tmp_path / "fastpuzzle").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m fastpuzzle "$@"\n')
    (tmp_path / "fastpuzzle").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    solved, ladder, error = printed("node", EXAMPLES / "client.mjs")
    assert solved == "100 solved"
    assert ladder.startswith("cold ") and ladder.endswith(" warm")
    assert error == "-32602 80 cells, but a 9×9 grid has 81"


def test_pandas_column():
    pytest.importorskip("pandas")
    assert printed(sys.executable, EXAMPLES / "pandas_column.py") == ["{0: 0, 1: 50, 2: 1}"]


def test_dask_cluster():
    pytest.importorskip("distributed")
    assert printed(sys.executable, EXAMPLES / "dask_cluster.py") == ["<50 of 50 sudokus solved>"]
