"""Every example in the README, the docs and `--help` is run, in a copy of the samples."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from fastpuzzle.front.puzzles import PUZZLES, verbs_of
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
VERBS = {f"{p} {name}": verb for p in PUZZLES for name, verb in verbs_of(p).items()}
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def with_blocks(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    for folder in "data", "docs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    tools = tmp_path / "bin"
    tools.mkdir()
    (tools / "fastpuzzle").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m fastpuzzle "$@"\n')
    (tools / "fastpuzzle").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PATH", f"{tools}:{os.path.dirname(sys.executable)}", prepend=os.pathsep)


def shell(command):
    return subprocess.run(
        command, shell=True, input="", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


@with_blocks("python")
def test_python_examples(page):
    names, runner = {"__name__": "__main__"}, doctest.DocTestRunner(optionflags=LOOSELY)
    for block in blocks(page, "python"):
        if ">>>" not in block:
            exec(block, names)
            continue
        test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs


@with_blocks("console")
def test_console_examples(page):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.M)[1:]:
            command, _, shown = example.partition("\n")
            printed = shell(command).stdout
            assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), (
                command + "\n" + printed
            )


@pytest.mark.parametrize("name", VERBS)
def test_help_shows_an_example_that_works(cli, name):
    example = VERBS[name].example
    assert f"fastpuzzle {name}" in example and example in cli(*name.split(), "--help").out
    done = shell(example)
    assert done.returncode == name.endswith("verify") * ("wrong" in done.stdout), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
