"""Crosswords beside Ingrid, Orca and blacksquare, on one thread.

With FASTPUZZLE_BENCH_FULL=1, every grid is used instead of every second one, Ingrid gets three
seeds instead of one, and the peers also try the grids on which they mostly run out of time.
"""

import functools
import os
import random
import re
import time
from statistics import geometric_mean, mean

import pytest

from bench import crossword_peers as peers
from bench.processes import FASTPUZZLE, peak_megabytes, runner
from fastpuzzle import Words, crossword
from tests.crossword.test_limits import fill_in

FULL = bool(os.environ.get("FASTPUZZLE_BENCH_FULL"))
SEEDS, PEER_SEEDS = range(5), range(3 if FULL else 1)
CAP = 10.0

# A family of patterns, and whether theme entries are placed in it.
THEMED = [("themed7[46]*", False), ("themed78*", False), ("themed7[46]*", True)]
OTHERS = [("themeless7*", False), ("sunday*", False), ("ingrid_cryptic*", False), ("mini*", False)]
COUNTS = [
    ("open4", "scowl35", 194_106),
    ("open5", "scowl35", 3_400),
    ("open5", "scowl50", 49_748),
    ("open6", "scowl35", 0),
    ("rect4x7", "scowl35", 89),
    ("open5_HT", "stwl", 160_972),
    ("bench_7x7", "scowl70p", 0),
    ("bench_15x15", "stwl", 0),
]


@pytest.fixture(scope="module")
def folder(public):
    return public.resolve() / "crossword"


@pytest.fixture(scope="module")
def listed(folder):
    """A list with its index built, as loading is timed apart."""

    @functools.cache
    def load(name):
        words = Words.read(folder / f"{name}.dict")
        for pattern in "...", "....":
            crossword.fill(pattern, words)
        return words

    return load


@pytest.fixture(scope="module")
def filtered(listed, tmp_path_factory):
    """The file of a list's words that score 50, for the peers that take no minimum."""

    @functools.cache
    def write(name):
        path = tmp_path_factory.mktemp("lists") / f"{name}.dict"
        path.write_text("".join(f"{w.upper()};50\n" for w in listed(name).filter(min_score=50)))
        return path

    return write


def grids_of(folder, words, family, themes=False):
    """Leaves out those with a slot longer than any word."""
    grids = [crossword.read(path) for path in sorted(folder.glob(f"grids/{family}"))]
    grids = [grid for grid in grids if crossword.check(grid, words, min_score=50)]
    grids = grids if FULL else grids[::2]
    return [with_theme(grid, words) for grid in grids] if themes else grids


def with_theme(grid, words):
    """Random words in the three longest across slots: the first draw that can be filled."""
    across = [slot for slot in grid.slots if slot.direction == "across"]
    chance = random.Random(0)
    while True:
        themed = grid
        for slot in sorted(across, key=lambda slot: -slot.length)[:3]:
            word = chance.choice(crossword.match("." * slot.length, words, min_score=50))
            themed = themed.place(word, *slot[:3])
        if crossword.attempt(themed, words, min_score=50, timeout=CAP).fill:
            return themed


def timed_fill(grid, words, min_score, seed):
    start = time.perf_counter()
    attempt = crossword.attempt(grid, words, min_score=min_score, seed=seed, timeout=CAP)
    return peers.Ran(time.perf_counter() - start, str(attempt.fill or ""))


def first_fills(grids, words):
    runs = [timed_fill(grid, words, 50, seed) for grid in grids for seed in SEEDS]
    assert all(run.rows for run in runs)
    return geometric_mean(run.seconds for run in runs)


def job(family, themes, grids):
    return f"{family}{' with theme entries' * themes} ({len(grids)})".replace("*", "")


@pytest.mark.parametrize(("family", "themes"), THEMED + OTHERS)
def test_first_fill_beside_ingrid(race, peer, folder, listed, family, themes):
    words, program = listed("stwl"), peer("ingrid")
    grids = grids_of(folder, words, family, themes)

    def ingrid():
        runs = [(grid, folder / "stwl.dict", 50, seed) for grid in grids for seed in PEER_SEEDS]
        return geometric_mean(peers.ingrid(program, *run).seconds for run in runs)

    contenders = {"fastpuzzle": lambda: first_fills(grids, words), "Ingrid": program and ingrid}
    race("Crossword: first fill", job(family, themes, grids), contenders, rounds=1, warm_up=False)


@pytest.mark.parametrize(("family", "themes"), THEMED)
def test_first_fill_beside_blacksquare(race, folder, listed, filtered, family, themes):
    theirs = pytest.importorskip("blacksquare").WordList(filtered("stwl"))
    grids = grids_of(folder, listed("stwl"), family, themes)
    contenders = {
        "fastpuzzle": lambda: first_fills(grids, listed("stwl")),
        "blacksquare": lambda: geometric_mean(peers.blacksquare(g, theirs).seconds for g in grids),
    }
    race("Crossword: first fill, themed", job(family, themes, grids), contenders, rounds=2)


def test_hard_grids(report, peer, folder, listed, filtered):
    words, ingrid, orca = listed("stwl"), peer("ingrid"), peer("orca")
    contenders = {"fastpuzzle": lambda grid: timed_fill(grid, words, 50, 0)}
    if FULL and ingrid:
        contenders["Ingrid"] = lambda grid: peers.ingrid(ingrid, grid, folder / "stwl.dict", 50)
    if FULL and orca:
        contenders["Orca"] = lambda grid: peers.orca(orca, grid, filtered("stwl"), 1, CAP)
    for path in sorted(folder.glob("grids/themeless6*")):
        runs = {name: run(crossword.read(path)) for name, run in contenders.items()}
        times = {name: f"{run.seconds:.3f} s" if run.rows else "none" for name, run in runs.items()}
        report("Crossword: 62 to 68 words, 10 s each", path.stem, times)


@pytest.mark.parametrize("family", ["themed74*", "themeless70*", "sunday143*"])
def test_score(race, report, peer, folder, listed, family):
    words, program = listed("stwl"), peer("ingrid")
    grids = grids_of(folder, words, family)

    def contender(name, seeds, fill):
        runs = [fill(grid, seed) for grid in grids for seed in seeds]
        entries = [
            e for run in runs if run.rows for e in crossword.parse(run.rows).entries.values()
        ]
        report(section, row, {f"{name}'s score": f"{mean(map(words.score, entries)):.1f}"})
        return geometric_mean(run.seconds for run in runs)

    def ingrid(grid, seed):
        return peers.ingrid(program, grid, folder / "stwl.dict", 30, seed)

    def ours(grid, seed):
        return timed_fill(grid, words, 30, seed)

    section, row = "Crossword: mean score, minimum 30", job(family, False, grids)
    contenders = {
        "fastpuzzle": lambda: contender("fastpuzzle", SEEDS, ours),
        "Ingrid": program and (lambda: contender("Ingrid", PEER_SEEDS, ingrid)),
    }
    race(section, row, contenders, rounds=1, warm_up=False)


@pytest.mark.parametrize(("pattern", "name", "total"), COUNTS)
def test_count(race, peer, folder, listed, filtered, pattern, name, total):
    grid, words = crossword.read(folder / "counting" / f"{pattern}.txt"), listed(name)

    def ours():
        assert crossword.count(grid, words, min_score=50, jobs=1) == total

    def orca():
        run = peers.orca(peer("orca"), grid, filtered(name))
        assert run.count == total
        return run.seconds

    contenders = {"fastpuzzle": ours, "Orca": peer("orca") and orca}
    rounds = 3 if FULL or pattern in ("rect4x7", "bench_15x15") else 1  # the two shortest
    race("Crossword: counting", f"{pattern}, {name}", contenders, rounds=rounds, warm_up=False)


def test_reading_and_indexing(race, peer, folder):
    """Ours reads the file and indexes every length, which is more than one grid needs."""
    path, grid = folder / "stwl.dict", crossword.read(folder / "grids" / "themed78_20140106.txt")

    def ours():
        words = Words.read(path)
        for pattern in "...", "....":
            crossword.fill(pattern, words, min_score=50)

    ingrid = peer("ingrid") and (lambda: peers.ingrid(peer("ingrid"), grid, path, 50).loading)
    race(
        "Crossword: loading",
        "read and index stwl.dict",
        {"fastpuzzle": ours, "Ingrid": ingrid},
        rounds=3,
    )


@pytest.mark.parametrize("name", ["themed76_20140107", "themed78_20140106"])
def test_whole_command(race, peer, folder, name):
    grid, path = folder / "grids" / f"{name}.txt", folder / "stwl.dict"
    contenders = {
        "fastpuzzle": runner(
            *FASTPUZZLE, "crossword", "fill", grid, "--words", path, "--min-score", 50
        ),
        "Ingrid": peer("ingrid") and runner(peer("ingrid"), grid, "--wordlist", path),
    }
    race("Crossword: whole command", name, contenders, rounds=3)


@pytest.mark.parametrize(
    "pattern", ["c_t", "_a_e", "s___e", "_______", "__e__ing", "t_____________s"]
)
def test_match(race, listed, pattern):
    words, calls = listed("stwl"), range(20)
    spelt = words.spell(words.of_length(len(pattern)).letters)
    regex = re.compile(pattern.replace("_", "."))
    assert crossword.match(pattern, words) == [w.upper() for w in filter(regex.fullmatch, spelt)]
    contenders = {
        "fastpuzzle": lambda: [len(crossword.match(pattern, words)) for _ in calls],
        "regex": lambda: [len(list(filter(regex.fullmatch, spelt))) for _ in calls],
    }
    race("Crossword: match", f"`{pattern}`", contenders, items=len(calls))


def test_memory(report, folder, listed, tmp_path):
    """The words are those of stwl.dict, and pairs of them run together."""
    chance, real = random.Random(0), list(listed("stwl"))
    short, entries = [word for word in real if len(word) <= 10], set(real)
    while len(entries) < 1_000_000:
        entries.add("".join(chance.choices(short, k=2)))
    (tmp_path / "million.dict").write_text("".join(f"{word}\n" for word in entries))
    grid = folder / "grids" / "sunday138_20140119.txt"
    command = *FASTPUZZLE, "crossword", "fill", grid, "--words", tmp_path / "million.dict"
    runner(*command)()
    figures = {"fastpuzzle": f"{peak_megabytes(*command)} MB"}
    report("Crossword: memory", "21×21, a million words", figures)


def test_memory_of_a_huge_fill_in(report, tmp_path):
    """A 127×127 lattice of 2,000 random numbers, with half of its digits given."""
    (tmp_path / "fill-in.txt").write_text(str(fill_in("0123456789", 0.5)))
    command = *FASTPUZZLE, "crossword", "solve", tmp_path / "fill-in.txt"
    runner(*command)()
    report("Crossword: memory", "127×127 fill-in", {"fastpuzzle": f"{peak_megabytes(*command)} MB"})
