"""The time and memory of booklets and sheets, and the size of each page."""

import pytest

from bench.processes import FASTPUZZLE, peak_megabytes, runner
from fastpuzzle import crossmath, crossword, ladder, sudoku

SECTION = "Printing and playing"
COMMANDS = [
    ("sudoku generate --count 1000 --answers", "pdf"),
    ("ladder generate --count 1000 --answers", "pdf"),
    ("crossmath generate --count 1000 --answers", "pdf"),
    ("crossmath generate --equations 10000 --count 20 --answers", "svg"),
]


@pytest.mark.parametrize(("command", "format"), COMMANDS)
def test_documents(race, report, tmp_path, command, format):
    words = *FASTPUZZLE, *command.split(), "--seed", 1, "-o", tmp_path / f"out.{format}"
    race(SECTION, f"{command}, as {format}", {"fastpuzzle": runner(*words)}, rounds=1)
    report(SECTION, f"{command}, memory", {"fastpuzzle": f"{peak_megabytes(*words)} MB"})


@pytest.mark.parametrize("puzzle", [sudoku, crossword, ladder, crossmath], ids=lambda p: p.__name__)
def test_default_pages(race, report, puzzle):
    job = f"{puzzle.__name__}.page()"
    race(SECTION, job, {"fastpuzzle": lambda: puzzle.page(seed=1)}, rounds=1)
    report(SECTION, f"{job}, size", {"fastpuzzle": f"{len(puzzle.page(seed=1)) // 1000} KB"})
