"""Reading each layout, `serve` against a JSON echo, and Dask against local threads."""

import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest

from bench.processes import FASTPUZZLE, peak_megabytes
from fastpuzzle import sudoku
from fastpuzzle._io.files import Source
from fastpuzzle.sudoku import text

SERVE = [*FASTPUZZLE, "serve"]
ECHO = """
import json, sys
for line in sys.stdin:
    sys.stdout.write(json.dumps(json.loads(line)) + "\\n")
    sys.stdout.flush()
"""
SERVERS = {"fastpuzzle": SERVE, "JSON echo": [sys.executable, "-c", ECHO]}
SOLUTION = "123456789" * 9


def rows(line):
    return [line[at : at + 9] for at in range(0, 81, 9)]


LAYOUTS = {
    "lines": lambda n, line: f"{line}\n",
    "lines with CRLF": lambda n, line: f"{line}\r\n",
    "id, line and rating": lambda n, line: f"{n} {line} {n % 97 / 10}\n",
    "CSV with solutions": lambda n, line: f"{line},{SOLUTION}\n",
    "Euler blocks": lambda n, line: "\n".join([f"Grid {n:02}", *rows(line), ""]),
    "bare rows": lambda n, line: "\n".join([*rows(line), ""]),
    "rows with spaces": lambda n, line: "\n".join([*map(" ".join, rows(line)), "", ""]),
    "JSON lines": lambda n, line: json.dumps({"id": n, "puzzle": line}) + "\n",
}


@pytest.fixture(scope="module")
def lines(public):
    return (public / "sudoku" / "17clue.txt").read_text().split()


def requests(lines, count, method="sudoku.solve"):
    for n in range(count):
        params = {"puzzle": lines[n % len(lines)]}
        yield json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params}) + "\n"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_reading(race, lines, layout, tmp_path):
    path, count = tmp_path / "puzzles.txt", 10 * len(lines)
    path.write_bytes("".join(map(LAYOUTS[layout], range(len(lines)), lines)).encode() * 10)

    def read():
        assert sum(len(batch.grids) for batch in text.batches(Source.file(path))) == count

    race("Reading sudokus", layout, {"fastpuzzle": read}, items=count, rounds=3)


@pytest.mark.parametrize("method", ["sudoku.solve", "sudoku.check"])
def test_round_trip(race, lines, method):
    messages = [message.encode() for message in requests(lines, 5000, method)]

    def asking(command):
        def ask():
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            with subprocess.Popen(command, **pipes) as server:
                moments = []
                for message in messages:
                    os.write(server.stdin.fileno(), message)
                    assert b'"error"' not in server.stdout.readline()
                    moments.append(time.perf_counter())
            return float(np.median(np.diff(moments)))

        return ask

    contenders = {name: asking(command) for name, command in SERVERS.items()}
    race("serve", f"{method}, the median round trip", contenders)


def test_without_waiting(race, lines, tmp_path):
    data = "".join(requests(lines, 100_000)).encode()

    def sending(command):
        def send():
            answers = subprocess.run(command, input=data, stdout=subprocess.PIPE).stdout
            assert answers.count(b"\n") == 100_000 and b'"error"' not in answers

        return send

    contenders = {name: sending(command) for name, command in SERVERS.items()}
    race("serve", "100,000 requests without waiting, whole process", contenders, rounds=3)


def test_memory(report, lines, tmp_path):
    for count in 100_000, 1_000_000:
        with open(tmp_path / "requests", "w") as file:
            file.writelines(requests(lines, count))
        peak = peak_megabytes("sh", "-c", 'exec "$@" < "$0"', tmp_path / "requests", *SERVE)
        report("serve", f"peak memory over {count:,} requests", {"fastpuzzle": f"{peak} MB"})


def test_dask(race, public):
    distributed = pytest.importorskip("distributed")
    hard = sudoku.read(public / "sudoku" / "hardest11plus.txt")
    sudoku.solve_many(hard[:100])
    start = time.perf_counter()
    sudoku.solve_many(hard, limit=2, jobs=2)
    job = np.tile(hard, (round(30 / (time.perf_counter() - start)), 1, 1))
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor = client.get_executor(pure=False)
        sudoku.solve_many(hard, executor=executor)
        contenders = {
            "fastpuzzle": lambda: sudoku.solve_many(job, limit=2, jobs=2, executor=executor),
            "two local threads": lambda: sudoku.solve_many(job, limit=2, jobs=2),
        }
        name = "two one-thread workers, 30 s of hard sudokus"
        race("Dask", name, contenders, items=len(job), rounds=1, warm_up=False)
