"""`fastpuzzle ladder`."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from fastpuzzle import ladder
from fastpuzzle._io.files import Source
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._verbs import (
    SEED,
    Answer,
    Block,
    ListName,
    Option,
    Request,
    Status,
    Verb,
    to_json,
)
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.words import Words, normalize
from fastpuzzle.words.options import WORD_OPTIONS, comma_separated, lists_named, words_for

if TYPE_CHECKING:
    from fastpuzzle.ladder.text import Lines

LINES_A_BLOCK = 1024

START = Option("start", str, "the first word", positional=True)
END = Option("end", str, "the last word", positional=True)
AVOID = Option("avoid", str, "do not pass through these words", metavar="WORD,...", many=True)
LENGTH = Option("length", int, "only the words with this many letters")
GRAPH = (
    Option("insert_delete", bool, "a move may also add or drop a letter", False),
    *WORD_OPTIONS,
)

# Words are only letters, so they need no escaping.
COUNT_JSON = '{"status":"counted","count":%s}'
PUZZLE_JSON = '{"status":"generated","start":"%s","end":"%s","steps":%d}'
EDGE_JSON = '{"status":"listed","edge":["%s","%s"]}'


def _graph(request: Request) -> "ladder.Graph":
    return ladder.Graph(words_for(request), insert_delete=bool(request.insert_delete))


def _options(request: Request) -> dict[str, Any]:
    return {"avoid": comma_separated(request.avoid), "timeout": request.timeout}


def _workers(request: Request) -> dict[str, Any]:
    return {"jobs": request.jobs, "executor": request.executor}


def _blocks(lines: Iterator[str], timeout: float | None = None) -> Iterator[Block]:
    deadline = Deadline(timeout)
    while some := list(itertools.islice(lines, LINES_A_BLOCK)):
        yield Block("\n".join([*some, ""]).encode(), len(some))
        deadline.check()


def _solved(found: "ladder.Ladder") -> Answer:
    return Answer({"status": "solved", "solution": found, "steps": found.steps}, str(found))


def solve(request: Request) -> Iterator[Answer | Block]:
    if request.pairs is None:
        if not (request.start and request.end):
            raise PuzzleError("give a start and an end word, or --pairs FILE")
        yield from _solve_pair(_graph(request), request.start, request.end, request)
        return
    if request.start or request.end:
        raise PuzzleError("give two words or --pairs, not both")
    from fastpuzzle.ladder.text import blocks

    graph, found = _graph(request), False
    solver = _solve_each if request.all or request.format == "svg" else _solve_together
    for lines in blocks(request.pairs):
        for result in solver(graph, lines, request):
            found = True
            yield result
    if not found:
        raise PuzzleError(f"{request.pairs.name}: no pair")


def _solve_pair(
    graph: "ladder.Graph", start: str, end: str, request: Request
) -> Iterator[Answer | Block]:
    options = _options(request)
    best = graph.solve(start, end, **options)
    if best is None:
        yield Answer.unsolvable(solution=None)
    elif request.format == "svg":
        yield _solved(best)._replace(text=graph.draw(start, end, **options) or "", drawn=True)
    elif request.all:
        found = itertools.islice(graph.solutions(start, end, **options), request.limit)
        show = (lambda one: to_json(_solved(one).data)) if request.format == "json" else str
        yield from _blocks(map(show, found))
    else:
        yield _solved(best)


def _solve_each(
    graph: "ladder.Graph", lines: "Lines", request: Request
) -> Iterator[Answer | Block]:
    from fastpuzzle.ladder.text import records

    for line, start, end, fault in records(lines):
        try:
            if fault:
                raise PuzzleError(fault)
            yield from _solve_pair(graph, start, end, request)
        except PuzzleError as error:
            yield Answer.error(f"{request.pairs.name}:{line}", error)
        except TimeoutError:
            yield Answer.timeout()


def _solve_together(
    graph: "ladder.Graph", lines: "Lines", request: Request
) -> Iterator[Answer | Block]:
    from fastpuzzle.ladder import pairs, writing

    numbers, faults = pairs.sifted_lines(graph.index, lines)
    if not len(numbers) and not faults:
        return
    try:
        found = graph.solve_many(numbers, **_options(request), **_workers(request))
    except TimeoutError:
        yield from _solve_each(graph, lines, request)
        return
    output, starts = writing.lines(graph.index, found, request.format)
    parts, messages, done = [], [], 0
    for line, before, cause in faults:
        error = Answer.error(f"{request.pairs.name}:{line}", cause)
        parts += [output[starts[done] : starts[before]].tobytes(), error.rendered(request.format)]
        messages.append(error.message)
        done = before
    status = Status.ERROR if faults else Status.FAILED if (found.steps < 0).any() else Status.OK
    whole = b"".join([*parts, output[starts[done] :].data])
    yield Block(whole, len(found) + len(faults), status, messages)


def count(request: Request) -> Iterator[Block]:
    from decimal import Decimal  # `str` and `json` refuse an int of over 4,300 digits

    number = Decimal(_graph(request).count(request.start, request.end, **_options(request)))
    line = COUNT_JSON % number if request.format == "json" else number
    yield Block(f"{line}\n".encode(), 1, Status.OK if number else Status.FAILED)


def check(request: Request) -> Iterator[Answer]:
    verdict = _graph(request).check(" ".join(request.ladder), **_options(request))
    data = verdict._asdict()
    data = {"status": "valid" if data.pop("valid") else "invalid", **data}
    yield Answer(data, str(verdict), Status.OK if verdict else Status.FAILED)


def hint(request: Request) -> Iterator[Answer]:
    words = _graph(request).hint(request.word, request.end, **_options(request))
    if words is None:
        yield Answer.unsolvable(next=None)
    elif words:
        yield Answer({"status": "hinted", "next": words}, " ".join(words))
    else:
        yield Answer(
            {"status": "solved", "next": []}, "", message=f"{normalize(request.end)} is the end"
        )


def generate(request: Request) -> Iterator[Answer | Block]:
    graph, common = _graph(request), lists_named(request.common, request)
    pairs = graph.generate(
        request.length,
        request.steps,
        request.count,
        common=Words.layered(*common) if common else None,
        common_score=request.common_score,
        seed=request.seed,
        timeout=request.timeout,
        **_workers(request),
    )
    if request.format == "json":
        yield from _blocks(PUZZLE_JSON % (*pair, request.steps) for pair in pairs)
    else:
        yield from _blocks(map(" ".join, pairs))


def stats(request: Request) -> Iterator[Answer]:
    found = _graph(request).stats(request.length, jobs=request.jobs, timeout=request.timeout)
    yield Answer({"status": "measured", **found._asdict()}, str(found))


def edges(request: Request) -> Iterator[Block]:
    line = EDGE_JSON if request.format == "json" else "%s %s"
    found = _graph(request).edges(request.length)
    yield from _blocks((line % edge for edge in found), request.timeout)


VERBS = {
    "solve": Verb(
        solve,
        "find a shortest ladder, with the commonest words",
        "fastpuzzle ladder solve cold warm",
        (
            START._replace(default=""),
            END._replace(default=""),
            Option("pairs", Source, "solve the start and end on each line", metavar="FILE"),
            Option("all", bool, "list every shortest ladder, best first", False),
            Option("limit", int, "with --all, stop after this many"),
            AVOID,
            *GRAPH,
        ),
        ("text", "svg"),
        distributed=True,
    ),
    "count": Verb(
        count,
        "count the shortest ladders",
        "fastpuzzle ladder count black white",
        (START, END, AVOID, *GRAPH),
    ),
    "check": Verb(
        check,
        "judge a player's ladder",
        "fastpuzzle ladder check cold cord card ward warm",
        (
            Option("ladder", str, "its words", None, "WORD", positional=True, many=True),
            AVOID,
            *GRAPH,
        ),
    ),
    "hint": Verb(
        hint,
        "give the next words that lie on a shortest ladder, best first",
        "fastpuzzle ladder hint cord warm",
        (Option("word", str, "where the player is", positional=True), END, AVOID, *GRAPH),
    ),
    "generate": Verb(
        generate,
        "set puzzles of common words",
        "fastpuzzle ladder generate --length 5 --steps 6 --count 3",
        (
            Option("length", int, "letters in the start word", 4),
            Option("steps", int, "steps in a shortest ladder", 4),
            Option("count", int, "how many puzzles", 1),
            Option("common", ListName, "make the puzzles of these words", None, "LIST", many=True),
            Option(
                "common_score",
                int,
                "make them of words that score this or more (default: the best third)",
                least=-LARGEST,
            ),
            SEED,
            *GRAPH,
        ),
        distributed=True,
    ),
    "stats": Verb(
        stats, "measure the graph of words", "fastpuzzle ladder stats --length 4", (LENGTH, *GRAPH)
    ),
    "edges": Verb(
        edges,
        "list each pair of neighbours, as networkx reads them",
        "fastpuzzle ladder edges --length 2",
        (LENGTH, *GRAPH),
        listing=True,
    ),
}
