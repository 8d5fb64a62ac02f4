"""Every verb through every interface, on inputs that are made here from a seed."""

import http.client
import json
import random
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

import fastpuzzle
from bench.processes import FASTPUZZLE, runner
from bench.table import duration
from bench.test_http import SERVE, running
from fastpuzzle import Words, crossmath, crossword, ladder, sudoku
from fastpuzzle._io.files import Source
from fastpuzzle.crossword.text.clues import read_clued_words
from fastpuzzle.front.puzzles import every_verb
from fastpuzzle.sudoku import text

ROOT = Path(__file__).parent.parent
ANY_RESULT = (0, 1)
SUDOKU = sudoku.generate(seed=2027)
EQUATIONS = str(crossmath.generate(equations=13, ops="+-*/", seed=2027))
MINI, THEMED, RIVERS, PLANETS = (
    (ROOT / "data" / "crossword" / f"{name}.txt").read_text()
    for name in ("mini", "themed", "rivers", "planets")
)
VERBS = {method.replace(".", " "): verb for method, verb in every_verb().items()}

# Each verb's arguments by name, as `serve` takes them.
SMALL = {
    **{verb: {"puzzle": SUDOKU} for verb in VERBS if verb.startswith("sudoku")},
    "sudoku verify": {"puzzle": SUDOKU, "attempt": sudoku.solve(SUDOKU)},
    "sudoku generate": {"seed": 1},
    "crossword design": {"size": 5, "seed": 1},
    **{f"crossword {v}": {"puzzle": RIVERS} for v in ("solve", "print", "page")},
    **{f"crossword {v}": {"grid": THEMED} for v in ("fill", "check", "convert")},
    "crossword count": {"grid": MINI, "limit": 1000},
    "crossword match": {"pattern": "_A_E"},
    "crossword options": {"grid": MINI, "slot": "1D", "min_score": 60},
    "crossword strategies": {"grid": MINI},
    "crossword arrange": {"words": PLANETS},
    **{f"ladder {v}": {"start": "flour", "end": "bread"} for v in ("solve", "count")},
    **{f"ladder {v}": {"puzzle": "flour bread"} for v in ("print", "page")},
    "ladder hint": {"word": "flour", "end": "bread"},
    "ladder check": {"ladder": ["cold", "cord", "card"]},
    "ladder generate": {"length": 5, "steps": 6, "seed": 1},
    "ladder stats": {"length": 5},
    "ladder edges": {"length": 2},
    **{verb: {"puzzle": EQUATIONS} for verb in VERBS if verb.startswith("crossmath")},
    "crossmath verify": {"puzzle": EQUATIONS, "attempt": str(crossmath.solve(EQUATIONS))},
    "crossmath generate": {"seed": 1},
}
# Where Python takes other arguments than a request does, or gives a lazy result.
IN_PYTHON = {
    "sudoku explain": lambda: str(sudoku.explain(SUDOKU)),
    "crossword arrange": lambda: crossword.arrange(read_clued_words(Source.string(PLANETS))[1]),
    "crossword convert": lambda: str(crossword.convert(crossword.parse(THEMED))),
    "ladder print": lambda: ladder.print([("flour", "bread")]),
    "ladder page": lambda: ladder.page([("flour", "bread")]),
    "ladder edges": lambda: list(ladder.edges(length=2)),
}


def call_for(verb):
    (puzzle, name), named = verb.split(), dict(SMALL[verb])
    first = [named.pop(o.name) for o in VERBS[verb].options if o.positional and o.name in named]
    function = getattr(getattr(fastpuzzle, puzzle), name)
    return IN_PYTHON.get(verb) or partial(function, *first, **named)


def command_for(verb, folder):
    words, options = [*FASTPUZZLE, *verb.split()], {o.name: o for o in VERBS[verb].options}
    for name, value in SMALL[verb].items():
        if options[name].kind is Source:
            (folder / name).write_text(value)
            value = folder / name
        words += [] if options[name].positional else ["--" + name.replace("_", "-")]
        words += value if isinstance(value, list) else [value]
    return words


def fastest(function, rounds):
    function()
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return duration(min(times))


@pytest.fixture(scope="module")
def ask():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*FASTPUZZLE, "serve"], **pipes) as server:

        def ask(line):
            server.stdin.write(line)
            server.stdin.flush()
            assert b'"result"' in server.stdout.readline()

        yield ask


@pytest.fixture(scope="module")
def post():
    with running(SERVE) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)

        def post(path, body):
            connection.request("POST", path, body)
            response = connection.getresponse()
            assert response.read() and response.status == 200

        yield post
        connection.close()


@pytest.mark.parametrize("verb", VERBS)
def test_one_puzzle(report, ask, post, tmp_path, verb):
    (puzzle, name), given = verb.split(), SMALL[verb]
    call = {"jsonrpc": "2.0", "id": 1, "method": f"{puzzle}.{name}", "params": given}
    line = json.dumps(call).encode() + b"\n"
    figures = {
        "Python": fastest(call_for(verb), 20),
        "serve": fastest(lambda: ask(line), 20),
        "HTTP": fastest(lambda: post(f"/{puzzle}/{name}", json.dumps(given).encode()), 20),
        "command": fastest(runner(*command_for(verb, tmp_path), statuses=ANY_RESULT), 3),
    }
    report("One small job", verb, figures)


@pytest.mark.parametrize(
    "verb",
    [
        "sudoku solve",
        "sudoku generate",
        "sudoku rate",
        "crossword fill",
        "ladder solve",
        "crossmath solve",
        "crossmath generate",
    ],
)
def test_first_run(report, tmp_path, verb):
    start = time.perf_counter()
    runner(*command_for(verb, tmp_path), FASTPUZZLE_CACHE=str(tmp_path))()
    report("One small job", verb, {"first run": duration(time.perf_counter() - start)})


def write_input(kind, count, path):
    if kind == "pairs":
        pool = Words.english().spell(Words.english().of_length(5, plain=True).letters)
        draw = random.Random(2027).choice
        path.write_text("".join(f"{draw(pool)} {draw(pool)}\n" for _ in range(count)))
    elif kind == "words":
        pool = [word for word in Words.english().filter(min_score=60) if 4 <= len(word) <= 10]
        path.write_text("\n".join(random.Random(2027).sample(pool, count)))
    elif kind in ("sudokus", "attempts"):
        # Generating is slower than solving, so the larger files repeat themselves.
        some = text.lines(grids := sudoku.generate_many(min(count, 50_000), seed=2027))
        if kind == "attempts":
            solved = text.lines(sudoku.solve_many(grids).solutions)
            some = b"".join(b"%s,%s\n" % pair for pair in zip(some.split(), solved.split()))
        path.write_bytes(some * max(count // 50_000, 1))
    else:
        runner(*FASTPUZZLE, "crossmath", "generate", "--count", count, "--seed", 2027, "-o", path)()


# The command, with {} for its input; what that holds, or None for a count; and ten times the usual.
LARGE = [
    ("sudoku solve {}", "sudokus", 2_000_000),
    ("sudoku solve {} --json", "sudokus", 2_000_000),
    ("sudoku solve {} --format svg", "sudokus", 1000),
    ("sudoku count {}", "sudokus", 2_000_000),
    ("sudoku check {}", "sudokus", 2_000_000),
    ("sudoku euler {}", "sudokus", 2_000_000),
    ("sudoku rate {}", "sudokus", 10_000),
    ("sudoku explain {}", "sudokus", 1000),
    ("sudoku explain {} --json", "sudokus", 1000),
    ("sudoku strategies {}", "sudokus", 3000),
    ("sudoku print {} --answers", "sudokus", 3000),
    ("sudoku page {}", "sudokus", 3000),
    ("sudoku verify {}", "attempts", 1_000_000),
    ("sudoku canon {}", "sudokus", 2_000_000),
    ("sudoku shuffle {}", "sudokus", 2_000_000),
    ("sudoku minimize {}", "sudokus", 100_000),
    ("sudoku candidates {}", "sudokus", 200_000),
    ("sudoku generate --variant killer --count {}", None, 300),
    ("crossword design --count {}", None, 30),
    ("sudoku generate --count {}", None, 100_000),
    ("crossword arrange {}", "words", 200),
    ("crossword count data/crossword/mini.txt --limit {}", None, 1_000_000),
    ("crossword fill data/crossword/mini.txt --all --limit {}", None, 20_000),
    ("ladder solve --pairs {}", "pairs", 1_000_000),
    ("ladder solve --pairs {} --json", "pairs", 1_000_000),
    ("ladder generate --length 5 --steps 6 --count {}", None, 100_000),
    ("ladder print {} --answers", "pairs", 3000),
    ("crossmath print {} --answers", "crossmath", 3000),
    ("crossmath rate {}", "crossmath", 100_000),
    ("crossmath solve {}", "crossmath", 100_000),
    ("crossmath check {} --json", "crossmath", 100_000),
    ("crossmath generate --count {}", None, 50_000),
    ("crossmath page --count {}", None, 3000),
]


@pytest.mark.parametrize(("command", "kind", "count"), LARGE, ids=[row[0] for row in LARGE])
def test_many(report, tmp_path, monkeypatch, command, kind, count):
    monkeypatch.chdir(ROOT)
    figures = {"items": f"{count:,}"}
    for label, size in ("a tenth", count // 10), ("all", count):
        if kind:
            write_input(kind, size, tmp_path / "input")
        words = [*command.format(tmp_path / "input" if kind else size).split(), "--jobs", "1"]
        figures[label] = fastest(runner(*FASTPUZZLE, *words, statuses=ANY_RESULT), 1)
    seconds = json.loads(subprocess.check_output([sys.executable, "-m", "bench.phases", *words]))
    for phase in "start-up", "reading", "kernel", "writing", "other":
        figures[phase] = f"{seconds.get(phase, 0) / sum(seconds.values()):.0%}"
    job = command.replace("{}", "FILE" if kind else "N").replace("data/crossword/", "")
    report("Large commands, one thread", job, figures)
