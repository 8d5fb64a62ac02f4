"""`serve --http`, as a real process on a loopback port, and its app inside another."""

import asyncio
import contextlib
import http.client
import json
import signal
import socket
import subprocess
import sys
import time

import pytest

import fastpuzzle
from fastpuzzle.front.serve.protocol import LONGEST_REQUEST
from tests.backend.examples import VERBS, example_of
from tests.conftest import ROOT

pytest.importorskip("uvicorn")

PUZZLE = "...73.16...5.9....4......2.1...59..47....3....2....9...4...5....8.....96..3.7...8"
ENDLESS = {"puzzle": "." * 81}
ORIGIN = "http://localhost:3000"


class Server:
    def __init__(self, *options):
        command = [sys.executable, "-m", "fastpuzzle", "serve", "--http", "0", *map(str, options)]
        self.process = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)
        self.greeting = self.process.stderr.readline()
        self.port = int(self.greeting.rpartition(":")[2])

    def send(self, path, body=None, method="POST", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(method, path, data, {k.replace("_", "-"): v for k, v in headers.items()})
        return connection

    def ask(self, *arguments, **more):
        return reply(self.send(*arguments, **more))

    def close(self):
        self.process.terminate()
        assert (self.process.communicate(timeout=60)[1], self.process.returncode) == ("", 0)


def reply(connection):
    with contextlib.closing(connection):
        response = connection.getresponse()
        body = response.read()
    response.json = json.loads(body) if body[:1] in (b"{", b"[") else body
    return response


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.fixture(scope="module")
def server():
    options = "--allow-origin", ORIGIN, "--allow-host", "puzzles.test", "--timeout", 100
    with contextlib.closing(Server(*options, "--workers", 2, "--queue", 0, "--jobs", 1)) as running:
        yield running


@pytest.fixture(scope="module")
def document(server):
    return server.ask("/openapi.json", method="GET").json


def test_it_listens_on_loopback_only(server):
    assert server.greeting.startswith("listening on http://127.0.0.1:")
    assert server.ask("/health", method="GET").json == {"status": "ready"}


def test_the_document_is_valid(document):
    pytest.importorskip("openapi_spec_validator").validate(document)


@pytest.mark.parametrize("method", VERBS)
def test_every_front_end_gives_the_same_result(cli, server, document, monkeypatch, method):
    validate = pytest.importorskip("jsonschema").validate
    monkeypatch.chdir(ROOT)
    (words, params), path = example_of(method), "/" + method.replace(".", "/")
    call = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    [on_stdin] = cli("serve", "--timeout", 100, stdin=json.dumps(call)).objects
    results = [server.ask(path, params).json, server.ask("/rpc", call).json["result"]]
    operation = document["paths"][path]["post"]
    for value, part in (
        (params, operation["requestBody"]),
        (results[0], operation["responses"]["200"]),
    ):
        validate(value, part["content"]["application/json"]["schema"])
    printed = cli(*method.split("."), *words, "--json").objects
    for result in *results, on_stdin["result"]:
        rows = result if isinstance(result, list) else [result]
        if method.endswith(".strategies"):  # its rows hold times
            assert [*map(sorted, rows)] == [*map(sorted, printed)]
        else:
            assert rows == printed


@pytest.mark.parametrize(
    ("path", "body", "more", "status", "cause"),
    [
        ("/sudoku/solve", b"{", {}, 400, "not JSON"),
        ("/sudoku/solve", b"7", {}, 400, "object"),
        ("/sudoku/solve", None, {}, 422, "puzzle is missing"),
        ("/sudoku/solve", {"puzzle": PUZZLE[1:]}, {}, 422, "80 cells"),
        ("/sudoku/solve", None, {"method": "GET"}, 405, "POST"),
        ("/sudoku/nope", {}, {}, 404, "sudoku.solve"),
        ("/a/b/c", {}, {}, 404, "no such path"),
        ("/sudoku/count", {**ENDLESS, "timeout": 0.05}, {}, 504, "out of time"),
        ("/sudoku/solve", b"", {"Content_Length": str(LONGEST_REQUEST + 1)}, 413, "limit"),
        ("/sudoku/solve", [PUZZLE], {"Host": "rebound.test"}, 403, "--allow-host"),
        ("/health", None, {"Host": "localhost.test:80", "method": "GET"}, 403, "--allow-host"),
        ("/sudoku/solve", [PUZZLE], {"Origin": "http://other.test"}, 403, "--allow-origin"),
        ("/rpc", b"{}", {"Origin": "null"}, 403, "--allow-origin"),
    ],
)
def test_refusals(server, document, path, body, more, status, cause):
    response = server.ask(path, body, **more)
    assert response.status == status and cause in response.json["error"]["message"]
    schema = document["components"]["responses"][str(status)]["content"]["application/json"]
    pytest.importorskip("jsonschema").validate(response.json, schema["schema"])


def test_params_in_the_address_are_not_ignored(server):
    assert server.ask("/sudoku/generate?level=hard", {}).status == 422


def test_named_hosts_and_origins(server):
    for host in "localhost:1", "[::1]:1", "Puzzles.test":
        assert server.ask("/sudoku/check", [PUZZLE], Host=host).json == {"status": "unique"}
    asking = {"Origin": ORIGIN, "Access_Control_Request_Method": "POST"}
    for response in (
        server.ask("/sudoku/check", [PUZZLE], Origin=ORIGIN),
        server.ask("/sudoku/check", method="OPTIONS", **asking),
    ):
        assert (response.status, response.getheader("access-control-allow-origin")) == (200, ORIGIN)


def test_no_request_reaches_a_file_a_program_or_a_module(server, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    mark = tmp_path / "mark.png"
    for method, verb in VERBS.items():
        for option in verb.options:
            if option.local or option.kind.__name__ in ("Path", "ListName"):
                given = example_of(method)[1]
                response = server.ask(
                    "/" + method.replace(".", "/"), given | {option.name: str(mark)}
                )
                assert response.status == 422 and not mark.exists()
    for verb in "rate", "explain", "solve", "strategies":
        response = server.ask(f"/sudoku/{verb}", {"puzzle": PUZZLE, "strategies": "operator:and_"})
        assert response.status == 422


def test_batches_and_notifications(server):
    notice = {"jsonrpc": "2.0", "method": "sudoku.check", "params": [PUZZLE]}
    assert server.ask("/rpc", notice).status == server.ask("/rpc", [notice]).status == 204
    responses = server.ask("/rpc", [{**notice, "id": id} for id in range(5000)] + [5]).json
    assert [response["id"] for response in responses] == [*range(5000), None]
    assert server.ask("/rpc", b"").json["error"]["code"] == -32700


def test_a_body_without_a_length_has_a_limit_too(server):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(
            b"POST /rpc HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
        )
        client.sendall((b"100000\r\n" + b" " * (1 << 20) + b"\r\n") * 17)
        assert client.recv(12) == b"HTTP/1.1 413"


def test_a_full_queue_and_clients_that_leave(server):
    def status():
        return server.ask("/ladder/check", ["cold", "cord"]).status

    counts = [server.send("/sudoku/count", ENDLESS)]
    assert status() == 200

    def fill_up():
        counts.append(server.send("/sudoku/count", ENDLESS))
        return status() == 503

    until(fill_up)
    assert server.ask("/sudoku/check", [PUZZLE]).status == 200
    for connection in counts:
        connection.close()
    until(lambda: status() == 200)


@pytest.mark.skipif(sys.platform == "win32", reason="uses SIGTERM")
def test_sigterm_lets_running_requests_finish():
    server = Server("--timeout", 1, "--jobs", 1)
    running = server.send("/sudoku/count", ENDLESS)
    assert server.ask("/sudoku/solve", [PUZZLE], Origin=ORIGIN).status == 403
    assert server.ask("/ladder/check", ["cold", "cord"]).status == 200
    server.process.send_signal(signal.SIGTERM)
    assert reply(running).json["error"]["data"]["status"] == "timeout"
    assert server.process.communicate(timeout=60)[1] == "" and server.process.returncode == 0


def test_the_app_can_be_mounted():
    from starlette.applications import Starlette
    from starlette.routing import Mount

    httpx = pytest.importorskip("httpx")
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/puzzles", fastpuzzle.http_app())]))

    async def ask():
        async with httpx.AsyncClient(transport=transport, base_url="http://app.test") as client:
            solved = await client.post("/puzzles/ladder/solve", json=["cold", "warm"])
            return solved.json(), (await client.get("/puzzles/openapi.json")).json()

    solved, document = asyncio.run(ask())
    assert solved["steps"] == 4 and document["servers"] == [{"url": "/puzzles"}]


@pytest.mark.parametrize("options", [("--http", "eighty"), ("--http", "70000"), ("--queue", 3)])
def test_bad_options(cli, options):
    ran = cli("serve", *options)
    assert ran.status == 2 and "--http" in ran.err
