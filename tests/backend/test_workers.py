"""Results are the same on threads, on processes and on Dask, and after a fork."""

import multiprocessing
import os
import signal
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from fastpuzzle import Words, crossmath, crossword, ladder, sudoku
from fastpuzzle.front import cluster
from tests.backend.examples import VERBS, example_of
from tests.conftest import ROOT

EULER = ROOT / "data" / "euler.txt"
WORDS = [a + b + c for a in "abt" for b in "aeot" for c in "abet"]


def bulk_results(**workers):
    grids = np.tile(sudoku.read(EULER), (8, 1, 1))
    grids[::3, :2] = 0
    solved = sudoku.solve_many(grids, limit=5, **workers)
    square = crossword.Grid.parse("...\n...\n...")
    return (
        solved.solutions.tobytes(),
        solved.counts.tolist(),
        list(sudoku.rate_many(grids, **workers)),
        np.asarray(sudoku.generate_many(20, seed=1, **workers)).tolist(),
        [str(puzzle) for puzzle in crossmath.generate_many(20, seed=1, **workers)],
        crossword.count(square, Words(WORDS), **workers),
    )


def one_of_each(_=None):
    made = crossmath.generate(equations=5, seed=1)
    return (
        sudoku.euler(sudoku.read(EULER)),
        sudoku.parse(EULER.read_text() * 20).sum(),
        str(crossword.fill(crossword.Grid.parse("...\n...\n..."), Words.english())),
        list(ladder.Graph(Words.english()).solve("cold", "warm")),
        str(crossmath.solve(made)),
    )


@pytest.fixture(scope="module")
def expected():
    return bulk_results(jobs=1)


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


def test_two_threads(expected):
    assert bulk_results(jobs=2) == expected


def test_a_process_pool(expected):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert bulk_results(executor=pool) == expected


MORE_COMMANDS = [
    "ladder solve --pairs data/ladder/pairs.txt",
    "sudoku generate --diagonal --count 9 --seed 1",
    "sudoku generate --size 6 --count 9 --seed 1",
]


@pytest.mark.parametrize(
    "name", [n for n, verb in VERBS.items() if verb.distributed] + MORE_COMMANDS
)
def test_the_command_line_on_dask(cli, client, monkeypatch, name):
    monkeypatch.chdir(ROOT)
    words = [*name.split("."), *example_of(name)[0]] if name in VERBS else name.split()
    ran = cli(*words, "--scheduler", client.scheduler.address)
    assert ran == cli(*words, "--jobs", 1) and ran.status < 2 and ran.output


def test_a_cluster_without_the_package(cli, client, monkeypatch):
    monkeypatch.setattr(cluster, "VERSION", "fastpuzzle_is_not_installed:__version__")
    ran = cli("sudoku", "solve", EULER, "--scheduler", client.scheduler.address)
    assert ran.status == 2 and "install fastpuzzle" in ran.err


def test_a_scheduler_address_that_is_none(cli):
    ran = cli("sudoku", "solve", EULER, "--scheduler", "nonsense://")
    assert ran.status == 2 and "no Dask scheduler at nonsense://" in ran.err


class Ending(Executor):
    """Ends a worker process when the sixth chunk has been sent."""

    def __init__(self, executor, pid):
        self.executor, self.pid, self.sent = executor, pid, 0

    def submit(self, *arguments):
        future = self.executor.submit(*arguments)
        self.sent += 1
        if self.sent == 6:
            os.kill(self.pid, signal.SIGKILL)
        return future


def test_dask_also_when_a_worker_ends(expected, client):
    with cluster.executor(client.scheduler.address) as executor:
        assert executor.threads == 2
        assert bulk_results(executor=executor) == expected
        ending = Ending(executor, min(client.run(os.getpid).values()))
        assert bulk_results(executor=ending) == expected and ending.sent > 6


def test_eight_threads_and_a_forked_child():
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(one_of_each, range(16)))
    assert answers == [one_of_each()] * 16
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert pool.submit(one_of_each).result(60) == answers[0]
