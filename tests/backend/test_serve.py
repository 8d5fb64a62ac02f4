"""`serve` follows JSON-RPC 2.0, gives what `--json` prints, and outlives every request."""

import json
import random
import subprocess
import sys
import time

import pytest

from fastpuzzle._verbs import Verb
from fastpuzzle.front import puzzles
from fastpuzzle.front.serve import methods, protocol
from tests.backend.examples import VERBS, example_of
from tests.conftest import ROOT
from tests.formats.samples import flat, puzzles as some_puzzles
from tests.formats.test_damage import mutated

GRIDS = some_puzzles(40, share=0.5)
PUZZLE, EMPTY, CLASH = flat(GRIDS[0]), "." * 81, "55" + "." * 79


def request(method, params, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def encoded(message):
    return message if isinstance(message, bytes) else json.dumps(message).encode()


@pytest.fixture
def serve(cli):
    """The responses to some messages, after each of which the server must still work."""

    def run(*messages, options=()):
        last = request("sudoku.solve", [PUZZLE], "last")
        ran = cli("serve", *options, stdin=b"\n".join(map(encoded, [*messages, last])))
        *responses, final = map(json.loads, ran.output.splitlines())
        assert (ran.status, ran.err, final["result"]["status"]) == (0, "", "solved")
        return responses

    return run


@pytest.fixture
def call(serve):
    def run(method, options=(), **params):
        [response] = serve(request(method, params), options=options)
        return response.get("result", response.get("error"))

    return run


def test_the_shape_of_a_result_follows_from_the_request(call):
    solved = call("sudoku.solve", puzzle=PUZZLE)
    assert set(solved) == {"status", "solution"}
    cells = [digit for row in GRIDS[0] for digit in row]
    for puzzle in GRIDS[0], cells, [cell or None for cell in cells], " ".join(PUZZLE):
        assert call("sudoku.solve", puzzle=puzzle) == solved
    assert (
        call("sudoku.solve", puzzle=[PUZZLE]) == call("sudoku.solve", puzzle=GRIDS[:1]) == [solved]
    )
    assert call("sudoku.solve", puzzle=CLASH) == {"status": "unsolvable", "solution": None}
    results = call("sudoku.solve", puzzle=f"{PUZZLE}\n{PUZZLE[1:]}")
    assert [result["status"] for result in results] == ["solved", "error"]
    assert isinstance(call("sudoku.solve", puzzle=solved["solution"], all=True), list)
    assert isinstance(call("crossmath.generate", count=1), list)
    assert isinstance(call("crossmath.generate"), dict)
    assert isinstance(call("ladder.solve", pairs="cold warm"), list)


def test_a_listing_of_one_is_a_list(call, tmp_path):
    (tmp_path / "two.txt").write_text("cat\ncot\n")
    [edge] = call("ladder.edges", ["--words", tmp_path / "two.txt"])
    [row] = call("sudoku.strategies", puzzle=PUZZLE, strategies="singles")
    assert "status" in edge and row["pipeline"] == "singles"


def test_requests_that_wait_together_get_their_own_answers(serve):
    lines = [*map(flat, GRIDS), EMPTY, CLASH, PUZZLE[1:]]
    kinds = [("solve", {}), ("check", {}), ("rate", {}), ("solve", {"diagonal": True})]
    kinds += [("count", {"limit": limit}) for limit in (1, 2, 99, True)]
    for some in lines, lines[-6:]:
        calls = [(f"sudoku.{verb}", line, more) for line in some for verb, more in kinds]
        together = [request(m, {"puzzle": p, **more}, id) for id, (m, p, more) in enumerate(calls)]
        # A space after the puzzle sends a request the long way round.
        apart = [request(m, {"puzzle": p + " ", **o}, id) for id, (m, p, o) in enumerate(calls)]
        assert serve(*together) == serve(together)[0] == serve(*apart)


def test_ids_notifications_and_batches(serve):
    ids = [0, -7, 10**30, 1.5, "", "é\ud800\u2028", None]
    assert [r["id"] for r in serve(*(request("sudoku.check", [PUZZLE], id) for id in ids))] == ids
    notice = {"jsonrpc": "2.0", "method": "no.such"}
    assert serve(notice, [notice, notice], b"", b" \r") == []
    [batch] = serve([request("ladder.check", ["cold", "cord"], 1), notice, 5, request("x", {}, 2)])
    assert [response["id"] for response in batch] == [1, None, 2]
    assert batch[0]["result"]["status"] == "valid"
    assert [response["error"]["code"] for response in batch[1:]] == [-32600, -32601]
    assert len(serve([request("sudoku.solve", [PUZZLE])] * 5000)[0]) == 5000


@pytest.mark.parametrize(
    ("message", "code", "cause"),
    [
        (b'{"jsonrpc":', -32700, "not JSON"),
        (b"\xff", -32700, "not JSON"),
        (b"[NaN]", -32700, "NaN"),
        (b"[" * 100_000, -32700, "nested"),
        (b"9" * 10_000, -32700, "not JSON"),
        (b"x" * (protocol.LONGEST_REQUEST + 1), -32600, "limit"),
        ([], -32600, "object"),
        ({"id": 1, "method": "sudoku.solve"}, -32600, "jsonrpc"),
        (request("sudoku.solve", [PUZZLE], True), -32600, "id"),
        (request(5, {}), -32600, "method"),
        (request("sudoku.solve", PUZZLE), -32600, "params"),
        (request("sudoku.nope", {}), -32601, "sudoku.solve"),
        (request("os.system", {}), -32601, "ladder.*"),
        (request("sudoku.solve", {}), -32602, "puzzle is missing"),
        (request("sudoku.solve", {"puzzle": 5}), -32602, "puzzle must be text"),
        (request("sudoku.solve", {"puzzle": PUZZLE[1:]}), -32602, "80 cells"),
        (request("sudoku.solve", {"puzzle": PUZZLE, "jobs": 9}), -32602, "no param 'jobs'"),
        (request("sudoku.count", {"puzzle": PUZZLE, "limit": "2"}), -32602, "limit must be"),
        (request("ladder.check", ["cold cord " * 30_000]), -32602, "over the limit"),
        (request("ladder.count", ["a", "b", "c"]), -32602, "start, end"),
        (request("sudoku.count", {"puzzle": EMPTY, "timeout": 0.05}), -32001, "out of time"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_errors(serve, message, code, cause):
    [response] = serve(message)
    assert response["error"]["code"] == code and cause in response["error"]["message"]


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("sudoku.count", {"puzzle": [EMPTY] * 5000, "timeout": 1000}),
        ("sudoku.generate", {"count": 10**18}),
        ("crossmath.generate", {"count": 10**18}),
    ],
)
def test_the_time_limit_is_for_the_whole_request(call, method, params):
    assert call(method, ["--timeout", 0.05], **params)["code"] == -32001


def test_a_result_has_a_limit(call, monkeypatch):
    monkeypatch.setattr(methods, "LARGEST_RESULT", 10_000)
    assert call("sudoku.solve", puzzle=EMPTY, all=True)["code"] == -32002


def test_a_fault_ends_only_its_request(cli, monkeypatch):
    monkeypatch.setattr(puzzles, "verbs_of", lambda _: {"fail": Verb(lambda _: 1 / 0, "", "")})
    ran = cli("serve", stdin=(encoded(request("crossmath.fail", {})) + b"\n") * 2)
    assert [response["error"]["code"] for response in ran.objects] == [-32603] * 2
    assert "ZeroDivisionError" in ran.err


def test_lists_are_named_at_the_start_and_no_request_reaches_a_file(call, tmp_path):
    pets, chart = tmp_path / "pets.txt", tmp_path / "chart.png"
    pets.write_text("cat\ncag\ncog\ndog\n")
    pair, ladder = {"start": "cat", "end": "dog"}, ["cat", "cag", "cog", "dog"]
    assert call("ladder.solve", ["--words", pets], **pair)["solution"] == ladder
    assert call("ladder.solve", ["--words", f"a={pets}"], words="a", **pair)["solution"] == ladder
    assert call("ladder.solve", ["--words", pets], words="english", **pair)["solution"] != ladder
    assert "no word list is named" in call("ladder.solve", words=str(pets), **pair)["message"]
    assert "no puzzle" in call("sudoku.solve", puzzle="data/euler.txt")["message"]
    assert call("sudoku.strategies", puzzle=PUZZLE, plot=str(chart))["code"] == -32602
    assert not chart.exists()


def test_each_request_is_answered_before_the_next_comes():
    command = [sys.executable, "-m", "fastpuzzle", "serve"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT
    ) as server:
        for message in request("sudoku.solve", [PUZZLE]), [request("sudoku.check", [PUZZLE])], b"{":
            for part in encoded(message)[:20], encoded(message)[20:] + b"\r\n":
                server.stdin.write(part)
                server.stdin.flush()
                time.sleep(0.01)
            assert b'"jsonrpc":"2.0"' in server.stdout.readline()
    assert server.returncode == 0


VALUES = [None, True, 0, -1, 1, 3, 16, 10**18, 10**30, 0.5, "", "\0", "\ud800", "hard", "cold"]
VALUES += ["+-", "1..9", "1A", "_A_E", "...\n...", PUZZLE, [], [[]], ["cold"], [1], {}, GRIDS[0]]


def test_fuzzed_requests_get_an_answer_and_no_fault(serve, monkeypatch, seed=0):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(methods, "GRACE", 0)
    rng, messages = random.Random(seed), []
    for method, verb in VERBS.items():
        params = example_of(method)[1]
        for _ in range(8):
            names = rng.choices([option.name for option in verb.options], k=rng.choice([1, 2]))
            messages.append(request(method, params | {n: rng.choice(VALUES) for n in names}))
        messages += [
            mutated(encoded(request(method, params)), rng, 1, b'{}[]",:09x\\') for _ in "123"
        ]
    responses = serve(*messages, options=["--timeout", 0.02])
    assert len(responses) >= len(messages) - len(VERBS)  # a few have lost their id
    assert {response.get("error", {}).get("code") for response in responses} >= {None, -32602}


def test_lists_stand_for_what_the_command_line_takes_as_one_word(call):
    made = call("sudoku.generate", seed=1, givens=[30, 32], **{"with": ["solution", "givens"]})
    assert 30 <= made["givens"] <= 32
    attempt = [int(digit) for digit in made["solution"]]
    assert call("sudoku.verify", puzzle=made["puzzle"], attempt=attempt) == {"status": "correct"}
    assert call("sudoku.print", puzzle=[made["puzzle"]])["status"] == "printed"


def test_a_search_that_needs_too_much_memory_is_refused(call, monkeypatch):
    monkeypatch.setattr(methods, "MOST_MEMORY", 1000)
    refusal = call("crossword.fill", grid="\n".join(["." * 5] * 5))
    assert refusal["code"] == -32002 and "would take" in refusal["message"]


def test_many_short_searches_obey_the_time_limit(cli, call):
    blank = "." * 625
    assert call("sudoku.candidates", puzzle=blank, true=True, timeout=0.05)["code"] == -32001
    assert cli("sudoku", "candidates", "--true", "--timeout", 0.05, stdin=blank).status == 3


def test_a_booklet_is_within_the_limits(call):
    pytest.importorskip("reportlab")
    too_many = call("ladder.print", ["--timeout", 100], puzzle="cold warm\n" * 10_001)
    assert "at most 10,000" in too_many["message"]
    too_slow = call("sudoku.print", puzzle=[PUZZLE] * 10_000, answers=True, timeout=0.01)
    assert too_slow["code"] == -32001
