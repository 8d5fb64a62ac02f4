"""Designing crosswords, and keeping related words out of fills, on one thread.

The costs were tuned on the odd lines of themes.txt, counting from 1. These are the even ones.
"""

import itertools
import time
from statistics import mean, median

import pytest

from bench.test_crossword import folder as folder, listed as listed
from fastpuzzle import Words, crossword
from fastpuzzle.crossword.filling import first_fill
from tests.crossword.test_choosing import related

CAP, SEEDS = 2.0, range(3)


def shape(grids):
    lengths = [[slot.length for slot in grid.slots] for grid in grids]
    return {
        "words": f"{mean(map(len, lengths)):.1f}",
        "blocks": f"{mean(grid.cells.count('#') for grid in grids):.1f}",
        "three letters": f"{mean(each.count(3) for each in lengths):.1f}",
    }


@pytest.mark.parametrize(("name", "min_score"), [("stwl", 50), ("bundled", 35)])
def test_design(report, folder, listed, name, min_score):
    words = Words.english() if name == "bundled" else listed(name)
    lines = (folder / "themes.txt").read_text().splitlines()[1::2]
    crossword.design([], words, size=15, min_score=min_score, seed=0)
    seconds, grids = [], []
    for line, seed in itertools.product(lines, SEEDS):
        theme, start = line.partition("#")[0].split(), time.perf_counter()
        try:
            wishes = {"min_score": min_score, "seed": seed, "timeout": CAP, "jobs": 1}
            grids.append(crossword.design(theme, words, **wishes))
        except TimeoutError:
            pass
        seconds.append(time.perf_counter() - start)
    figures = {"in 2 s": f"{len(grids) / len(seconds):.0%}", "median": f"{median(seconds):.3f} s"}
    report("Crossword: design", f"{name} at {min_score}", figures | shape(grids))


def test_published_grids(report, folder):
    grids = [crossword.read(path) for path in folder.glob("grids/themed*")]
    report("Crossword: design", f"{len(grids)} published patterns", shape(grids))


@pytest.mark.parametrize("name", ["stwl", "bundled"])
def test_related_words(report, folder, listed, name):
    words, min_score = (Words.english(), None) if name == "bundled" else (listed(name), 50)
    grids = [crossword.read(path) for path in sorted(folder.glob("grids/themed*"))]
    searches = {
        "default": lambda grid, **rules: crossword.fill(grid, words, **rules),
        "bare search": lambda grid, **rules: first_fill(grid, words, **rules)[0].fill,
    }
    figures = {}
    for label, search in searches.items():
        fills = [search(g, min_score=min_score, seed=seed) for g in grids for seed in range(20)]
        figures[label] = f"{mean(bool(related(fill.entries.values())) for fill in fills):.1%}"
    report("Crossword: fills with related words", name, figures)
