"""`serve --http` on loopback, beside a handler that does nothing."""

import contextlib
import itertools
import json
import selectors
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from bench.processes import FASTPUZZLE
from bench.table import duration
from fastpuzzle import sudoku
from fastpuzzle.sudoku import text

pytest.importorskip("uvicorn")

CLIENTS = 32
SERVE = [*FASTPUZZLE, "serve", "--http", "0", "--timeout", "60"]
EMPTY = [sys.executable, "-m", "bench.empty_handler"]


@contextlib.contextmanager
def running(command):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            server.port = int(server.stderr.readline().rpartition(":")[2])
            yield server
        finally:
            server.terminate()


def request(path, params):
    body = params if isinstance(params, bytes) else json.dumps(params).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


def exchange(port, requests, clients=CLIENTS):
    """Yield each request with its status and body. Every client has one request under way."""
    requests = iter(requests)
    with selectors.DefaultSelector() as selector, contextlib.ExitStack() as stack:
        for first in itertools.islice(requests, clients):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            client.sendall(first)
            selector.register(client, selectors.EVENT_READ, [first, b""])
        while selector.get_map():
            events = selector.select(60)
            assert events, "a reply is lost"
            for (client, _, _, state), _ in events:
                piece = client.recv(1 << 16)
                assert piece, "a reply is lost"
                head, end, body = (state[1] + piece).partition(b"\r\n\r\n")
                if not end or len(body) < int(head.split(b"content-length: ")[1].split()[0]):
                    state[1] += piece
                    continue
                asked, state[:] = state[0], (next(requests, None), b"")
                if state[0]:
                    client.sendall(state[0])
                else:
                    selector.unregister(client)
                yield asked, int(head[9:12]), body


@pytest.fixture(scope="module")
def puzzles():
    return text.lines(sudoku.generate_many(2000, seed=2027)).decode().split()


def test_solving(race, puzzles):
    requests = [request("/sudoku/solve", {"puzzle": puzzle}) for puzzle in puzzles] * 10

    def asking(server):
        def ask():
            assert {status for _, status, _ in exchange(server.port, requests)} == {200}

        return ask

    with running(SERVE) as ours, running(EMPTY) as empty:
        contenders = {"fastpuzzle": asking(ours), "an empty handler": asking(empty)}
        race("HTTP", f"sudoku.solve, {CLIENTS} clients", contenders, items=len(requests))


def test_hints_beside_two_slow_counts(report, puzzles):
    hints = [request("/sudoku/explain", {"puzzle": p, "next_digit": True}) for p in puzzles]
    with running(SERVE) as server, contextlib.ExitStack() as stack:
        for _ in range(2):
            counter = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            counter.sendall(request("/sudoku/count", {"puzzle": "." * 81}))
        moments = [time.perf_counter()]
        for _, status, _ in exchange(server.port, hints, clients=1):
            assert status == 200
            moments.append(time.perf_counter())
    median, slow = np.percentile(np.diff(moments), [50, 99])
    figures = {"median": duration(median), "99% within": duration(slow)}
    report("HTTP", "a hint while two counts run", figures)


def test_a_million_mixed_requests(report, puzzles):
    expected = {}
    for puzzle in puzzles:
        solved = request("/sudoku/solve", {"puzzle": puzzle})
        expected[solved] = 200, sudoku.solve(puzzle).encode()
        expected[request("/sudoku/check", [puzzle])] = 200, b'"unique"'
    for puzzle in puzzles[:100]:
        call = {"jsonrpc": "2.0", "id": puzzle, "method": "sudoku.count", "params": [puzzle]}
        expected[request("/rpc", call)] = 200, b'%s","result"' % puzzle.encode()
        expected[request("/sudoku/solve", [puzzle[1:]])] = 422, b"80 cells"
        expected[request("/sudoku/solve", b"{" + puzzle.encode())] = 400, b"not JSON"
        expected[request(f"/sudoku/{puzzle}", {})] = 404, b"no method"
        expected[request("/ladder/solve", ["cold", "warm"])] = 200, b"ward"
    kinds, figures = list(expected), {}
    order = np.random.default_rng(1).integers(len(kinds), size=1_000_000).tolist()
    with running(SERVE) as server:
        replies = exchange(server.port, (kinds[kind] for kind in order))
        for number, (asked, status, body) in enumerate(replies, 1):
            assert status == expected[asked][0] and expected[asked][1] in body
            if number in (100_000, 1_000_000):
                resident = Path(f"/proc/{server.pid}/statm").read_text().split()[1]
                figures[f"memory after {number:,}"] = f"{int(resident) >> 8} MB"
    assert len(figures) == 2
    report("HTTP", "a million mixed requests, each reply checked", figures)
