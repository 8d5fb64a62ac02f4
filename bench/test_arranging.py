"""Criss-crosses beside genxword's. `--peer genxword=PATH` is its `genxword/calculate.py`."""

import random
import runpy
import statistics
import sys
import time
from unittest import mock

import pytest

from fastpuzzle import Words, crossword

SETS = 30
PEER_SECONDS = 0.5  # for each size of square


@pytest.fixture(scope="module")
def pool(public):
    words = Words.read(public / "crossword" / "scowl35.dict")
    return sorted(word.upper() for word in words if 4 <= len(word) <= 10)


def figures(rows, words):
    """The crossings, and the area of the smallest rectangle around the letters."""
    cells = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell != "#"]
    height, width = (max(side) - min(side) + 1 for side in zip(*cells))
    return sum(map(len, words)) - len(cells), height * width


def ours(words):
    grid = crossword.arrange(words)
    assert not grid.left_out
    return grid.rows


def genxword(path):
    """Its layout in the smallest square that it fills. Its drawing libraries are not needed."""
    with mock.patch.dict(sys.modules, dict.fromkeys(["gi", "gi.repository", "cairo"], mock.Mock())):
        search = runpy.run_path(path)["Crossword"]

    def arranged(words):
        entries = [[word, ""] for word in sorted(words, key=len, reverse=True)]
        for side in range(15, 40):
            attempt = search(side, side, "#", entries)
            attempt.compute_crossword(PEER_SECONDS)
            if len(attempt.best_wordlist) == len(words):
                return attempt.best_grid

    return arranged


def summary(arrange, sets):
    start = time.perf_counter()
    crossings, areas = zip(*(figures(arrange(words), words) for words in sets))
    seconds = (time.perf_counter() - start) / len(sets)
    mean = statistics.mean
    return f"{mean(crossings):.1f} crossings in {mean(areas):.0f} cells, {seconds:.2f} s"


@pytest.mark.parametrize(("count", "sets"), [(20, SETS), (200, 1)])
def test_arranging(count, sets, pool, peer, report):
    samples = [random.Random(seed).sample(pool, count) for seed in range(sets)]
    crossword.arrange(["warm", "up"])
    row = {"fastpuzzle": summary(ours, samples)}
    if count == 20 and peer("genxword"):
        row["genxword"] = summary(genxword(peer("genxword")), samples)
    report("Criss-crosses", f"{count} random words", row)
