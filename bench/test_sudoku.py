"""Classic sudoku against tdoku and Emerentius's `sudoku`: in bulk, one by one, and as commands."""

import ctypes
import itertools
import time

import numpy as np
import pytest

from bench.processes import BARE_IMPORTS, FASTPUZZLE, peak_megabytes, runner
from bench.sudoku_sets import SETS, as_lines, shuffled, sparse
from fastpuzzle import sudoku

SIZE, ADDRESS = ctypes.c_size_t, ctypes.c_void_p
LIMITS = {1: "first solution", 2: "uniqueness"}
MOST_COUNTED = 15_000_000
SOLVE = (*FASTPUZZLE, "sudoku", "solve", "--jobs", 1)


@pytest.fixture(scope="module")
def read(public):
    return lambda name: sudoku.read(public / "sudoku" / f"{name}.txt")


@pytest.fixture(scope="module")
def libraries(peer):
    return {name: ctypes.CDLL(peer(name)) for name in ("tdoku", "emerentius") if peer(name)}


def bulk_solvers(libraries, puzzles, limit):
    """Each must find as many solutions as we do."""
    expected = sudoku.count_many(puzzles, limit=limit).sum()
    out = np.empty_like(puzzles)
    arguments = ADDRESS(puzzles.ctypes.data), SIZE(len(puzzles)), SIZE(limit)

    def solver(library):
        def run():
            assert library.solve_many(*arguments, ADDRESS(out.ctypes.data)) == expected

        return run

    ours = {"fastpuzzle": lambda: sudoku.solve_many(puzzles, limit=limit, jobs=1)}
    return ours | {name: solver(library) for name, library in libraries.items()}


@pytest.mark.parametrize(("name", "limit"), list(itertools.product(SETS, LIMITS)))
@pytest.mark.parametrize("disguise", [False, True])
def test_bulk(race, read, libraries, name, limit, disguise):
    puzzles = shuffled(read(name), seed=2027) if disguise else read(name)
    section = "Sudoku in bulk" + (", shuffled" if disguise else "")
    solvers = bulk_solvers(libraries, puzzles, limit)
    race(section, f"{name}, {LIMITS[limit]}", solvers, items=len(puzzles), rounds=3)


def test_without_public_data(race, libraries):
    puzzles = np.array(list(sudoku.generate_many(5000, seed=1)))
    race(
        "Sudoku, generated here",
        "minimal, uniqueness",
        bulk_solvers(libraries, puzzles, 2),
        items=len(puzzles),
    )


@pytest.mark.parametrize(
    ("name", "copies"),
    [
        *((name, 1) for name in ("kaggle", "17clue", *SETS[-3:])),
        ("top1465", 20),
        ("hardest1106", 20),
    ],
)
def test_threads(race, read, name, copies):
    puzzles = read(name) if copies == 1 else shuffled(np.tile(read(name), (copies, 1, 1)))
    contenders = {
        "two threads": lambda: sudoku.solve_many(puzzles, limit=2, jobs=2),
        "one thread": lambda: sudoku.solve_many(puzzles, limit=2, jobs=1),
    }
    job = name if copies == 1 else f"{name}, {copies} shuffled copies"
    race("Sudoku on two threads", job, contenders, rounds=15)


@pytest.mark.parametrize("name", SETS)
def test_one_call(race, read, libraries, name):
    lines = as_lines(read(name)[:2000])
    contenders = {"fastpuzzle": lambda: [sudoku.solve(line) for line in lines]}
    if "tdoku" in libraries:
        tdoku, out = libraries["tdoku"].TdokuSolverDpllTriadSimd, ctypes.create_string_buffer(82)
        guesses = ctypes.byref(SIZE())
        contenders["tdoku"] = lambda: [
            tdoku(line.encode(), 1, 0, out, guesses) and out.value.decode() for line in lines
        ]
    race("One `sudoku.solve(str)`", name, contenders, items=len(lines))


@pytest.fixture(scope="module", params=[0, 10_000, 20_000, 30_000])
def loose(request, read):
    """A 17-clue puzzle less two givens, with millions of solutions, and a name for it."""
    for grid in shuffled(read("17clue")[request.param :][:100], seed=2027):
        grid.flat[np.flatnonzero(grid)[:2]] = 0
        count = sudoku.count(grid, limit=MOST_COUNTED)
        if 2_000_000 < count < MOST_COUNTED:
            return grid, f"{count:,} solutions"


def test_counting(race, libraries, loose):
    solvers = bulk_solvers(libraries, loose[0][None], MOST_COUNTED)
    race("Counting one grid", loose[1], solvers, rounds=2)


def test_counting_on_threads(race, loose):
    contenders = {
        "two threads": lambda: sudoku.count(loose[0], jobs=2),
        "one thread": lambda: sudoku.count(loose[0], jobs=1),
    }
    race("Counting on two threads", loose[1], contenders)


def test_worst_input(report, read):
    def seconds(verb, line):
        start = time.perf_counter()
        verb(line)
        return time.perf_counter() - start

    lines = as_lines(np.concatenate([sparse(1_000_000, seed=2027), read("impossible")]))
    for verb in sudoku.solve, sudoku.check:
        times = np.array([seconds(verb, line) for line in lines])
        # The slowest are timed again, so that a pause of the machine does not count.
        worst = max(min(seconds(verb, lines[k]) for _ in range(3)) for k in times.argsort()[-300:])
        figures = {"mean": f"{times.mean() * 1e6:.0f} µs", "worst": f"{worst * 1e3:.2f} ms"}
        report("A million sparse grids and `impossible.txt`", verb.__name__, figures)


@pytest.fixture(scope="module")
def million(read, tmp_path_factory):
    """A million 17-clue puzzles in each layout."""
    grids = shuffled(np.resize(read("17clue"), (1_000_000, 9, 9)))
    lines, answers = as_lines(grids), as_lines(sudoku.solve_many(grids).solutions)
    zeros = [line.replace(".", "0") for line in lines]
    layouts = {
        "lines": lines,
        "CSV": ["quizzes,solutions", *map(",".join, zip(zeros, answers))],
        "Euler blocks": [
            "\n".join([f"Grid {number:02}", *(line[k : k + 9] for k in range(0, 81, 9))])
            for number, line in enumerate(zeros, 1)
        ],
    }
    folder = tmp_path_factory.mktemp("million")
    for name, records in layouts.items():
        (folder / name).write_text("\n".join(records) + "\n")
    return folder


def test_a_million_lines(race, peer, million):
    contenders = {"fastpuzzle": runner(*SOLVE, million / "lines")}
    for name in "tdoku", "emerentius":
        if program := peer(f"{name}-command"):
            contenders[name] = runner(program, million / "lines")
    race("`sudoku solve`, whole process", "a million 17-clue lines", contenders, rounds=3)


@pytest.mark.parametrize("variant", ["CSV", "Euler blocks", "--json"])
def test_a_million_otherwise(race, million, variant):
    words = (million / "lines", variant) if variant == "--json" else (million / variant,)
    contenders = {"this": runner(*SOLVE, *words), "plain lines": runner(*SOLVE, million / "lines")}
    race("The same million", variant, contenders, rounds=3)


def test_memory(report, million):
    larger = million / "ten times"
    larger.write_bytes((million / "lines").read_bytes() * 10)
    for job, path in ("a million lines", million / "lines"), ("ten million", larger):
        report("Memory of `sudoku solve`", job, {"peak": f"{peak_megabytes(*SOLVE, path)} MB"})
    larger.unlink()


def test_start(race, report, public, tmp_path):
    euler = (*FASTPUZZLE, "sudoku", "euler", public / "sudoku" / "p096_sudoku.txt")
    contenders = {"fastpuzzle": runner(*euler), "bare imports": runner(*BARE_IMPORTS)}
    race("`sudoku euler`, whole process", "warm", contenders, rounds=20)
    start = time.perf_counter()
    runner(*euler, FASTPUZZLE_CACHE=str(tmp_path))()
    figures = {"fastpuzzle": f"{time.perf_counter() - start:.1f} s"}
    report("`sudoku euler`, whole process", "first run", figures)


@pytest.mark.parametrize("symmetry", ["none", "rotational"])
def test_generating(race, report, libraries, symmetry):
    count, made = 3000, {}

    def ours():
        made["fastpuzzle"] = sudoku.generate_many(count, symmetry=symmetry, seed=1, jobs=1)

    def theirs():
        made["emerentius"] = out = np.empty((count, 81), np.uint8)
        arguments = SIZE(count), SIZE(symmetry != "none"), ADDRESS(out.ctypes.data)
        libraries["emerentius"].generate_many(*arguments)

    section = "Generating minimal sudokus"
    contenders = {"fastpuzzle": ours, "emerentius": "emerentius" in libraries and theirs}
    race(section, f"symmetry {symmetry}", contenders, items=count, rounds=3)
    givens = {name: f"{np.count_nonzero(grids) / count:.1f}" for name, grids in made.items()}
    report(section, f"mean givens, symmetry {symmetry}", givens)
