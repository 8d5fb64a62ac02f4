"""Crossmath beside CP-SAT, on one thread, in CPU time."""

import contextlib
import functools
import random
import statistics
import time

import pytest

from bench.crossmath_cpsat import TUNED, check, model_of
from bench.processes import FASTPUZZLE, peak_megabytes, runner
from fastpuzzle import crossmath
from tests.crossmath import strangers

HIDDEN = 0.7
PUZZLES = {10: 100, 30: 30, 100: 8}  # by equations
PEER_LIMIT = 2.0  # seconds a puzzle; a search that stops there counts as done
OPS = ["+-", "+-*/"]


def cpu_time(function, times=1):
    def timed():
        start = time.process_time()
        for _ in range(times):
            function()
        return (time.process_time() - start) / times

    return timed


def hide_at_random(solution, rng):
    """Unlike the generator, this has no liking for puzzles that fastpuzzle finds easy."""
    rows, bank = solution.rows, []
    places = [(row, c) for row in rows for c, cell in enumerate(row) if isinstance(cell, int)]

    def text():
        return "\n".join(" ".join(map(str, row)) for row in [*rows, ["bank:", *sorted(bank)]])

    for row, column in rng.sample(places, len(places)):
        if len(bank) < HIDDEN * len(places):
            bank.append(row[column])
            row[column] = "?"
            if crossmath.check(text()) != "unique":
                row[column] = bank.pop()
    return crossmath.Puzzle(text())


@functools.cache
def puzzles_of(equations, ops):
    rng = random.Random(equations)
    made = crossmath.generate_many(PUZZLES[equations], equations=equations, ops=ops, seed=70)
    return [hide_at_random(solution, rng) for solution in crossmath.solve_many(made)]


def cp_sat(puzzles):
    """The fastest of two models and two settings on these puzzles. Building is not timed."""

    def run(models, settings):
        return sum(check(model, PEER_LIMIT, settings) for model in models)

    both = [[model_of(puzzle, tables) for puzzle in puzzles] for tables in (False, True)]
    ways = [(models, settings) for models in both for settings in ({}, TUNED)]
    trial = max(len(puzzles) // 4, 2)
    return functools.partial(run, *min(ways, key=lambda way: run(way[0][:trial], way[1])))


@pytest.mark.parametrize("ops", OPS)
@pytest.mark.parametrize("equations", PUZZLES)
def test_solve_and_prove_unique(race, equations, ops):
    puzzles = puzzles_of(equations, ops)

    def one_call_each():
        assert all(crossmath.check(puzzle) == "unique" for puzzle in puzzles)

    contenders = {"fastpuzzle": cpu_time(one_call_each, 5), "CP-SAT": cp_sat(puzzles)}
    job = f"{equations} equations, `{ops}`"
    race("Crossmath: solve and prove unique", job, contenders, items=len(puzzles), rounds=3)


STRANGERS = {
    "60 equations without loops, `+-`": lambda rng: strangers.tree(rng, 60, "+-"),
    "100 equations without loops, `+-*/`": lambda rng: strangers.tree(rng, 100, "+-*/"),
    "5×5 squares, `+-`": lambda rng: strangers.square(rng, 5, "+-"),
    "5×5 squares, `+-*/`": lambda rng: strangers.square(rng, 5, "+-*/"),
}


@pytest.mark.parametrize("job", STRANGERS)
def test_check_puzzles_from_elsewhere(report, job):
    def ours(puzzle):
        with contextlib.suppress(TimeoutError):
            crossmath.check(puzzle, timeout=PEER_LIMIT)

    def summary(times):
        done = sum(seconds < 0.9 * PEER_LIMIT for seconds in times)
        return f"{done} of {len(times)}, median {statistics.median(times) * 1e3:,.0f} ms"

    puzzles = [STRANGERS[job](random.Random(seed)) for seed in range(5)]
    models = [model_of(puzzle, tables=False) for puzzle in puzzles]
    peer = ([check(model, PEER_LIMIT, settings) for model in models] for settings in ({}, TUNED))
    ours(puzzles[0])
    figures = {
        "fastpuzzle": summary([cpu_time(functools.partial(ours, p))() for p in puzzles]),
        "CP-SAT": summary(min(peer, key=sum)),
    }
    report(f"Crossmath: `check` on hard puzzles, done within {PEER_LIMIT:.0f} s", job, figures)


@pytest.mark.parametrize("ops", OPS)
def test_generate_against_only_checking(race, ops):
    def generate():
        return [crossmath.generate(10, ops=ops, seed=seed) for seed in range(100)]

    contenders = {"fastpuzzle": cpu_time(generate, 5), "CP-SAT": cp_sat(generate())}
    section = "Crossmath: generate, against CP-SAT only checking"
    race(section, f"10 equations, `{ops}`", contenders, items=100, rounds=3)


@pytest.mark.parametrize("level", [None, "easy", "medium", "hard", "expert"])
def test_a_thousand_equations_against_a_hundred(report, level):
    def seconds(equations):
        options = {"equations": equations, "ops": "+-*/", "level": level, "seed": 1, "jobs": 1}
        count = 10_000 // equations
        puzzles = crossmath.generate_many(count, **options)
        jobs = [
            functools.partial(crossmath.generate_many, count, **options),
            functools.partial(crossmath.check_many, puzzles, jobs=1),
        ]
        return [min(cpu_time(job)() for _ in range(3)) / count for job in jobs]

    figures = {
        verb: f"{large * 1e3:.2f} ms, {large / small:.0f}×"
        for verb, small, large in zip(("generate", "check"), seconds(100), seconds(1000))
    }
    words = "crossmath", "generate", "--equations", 1000, *(["--level", level] if level else [])
    figures["whole process"] = f"{peak_megabytes(*FASTPUZZLE, *words)} MB"
    report("Crossmath: 1,000 equations, and against 100", level or "any level", figures)


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    path = tmp_path_factory.mktemp("crossmath") / "many.txt"
    runner(*FASTPUZZLE, "crossmath", "generate", "--count", 100_000, "--seed", 1, "-o", path)()
    return path


@pytest.mark.parametrize("verb", ["generate", "generate --json", "solve", "solve --json", "check"])
def test_whole_commands(race, many, verb):
    given = ["--count", 100_000] if verb.startswith("generate") else [many]
    command = runner(*FASTPUZZLE, "crossmath", *verb.split(), *given, "--jobs", 1)
    section = "Crossmath: whole commands, a puzzle of 100,000"
    race(section, f"`{verb}`", {"fastpuzzle": command}, items=100_000, rounds=2, warm_up=False)


def test_memory_for_a_large_worksheet(report, tmp_path):
    words = "crossmath", "generate", "--equations", 10_000, "--count", 20, "--answers"
    megabytes = peak_megabytes(*FASTPUZZLE, *words, "--jobs", 1, "-o", tmp_path / "sheet.svg")
    report("Memory", "20 crossmaths of 10,000 equations as SVG", {"fastpuzzle": f"{megabytes} MB"})
