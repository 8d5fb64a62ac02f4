"""solve, count, check and hint."""

import itertools
from functools import partial
from typing import Any

from fastpuzzle import ladder
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import Answer, Encoded, Option, Request, Results, Status, Table, Verb
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.solving import Routes
from fastpuzzle.ladder.verbs.graph import GRAPH, graph_for, in_columns
from fastpuzzle.words import normalize
from fastpuzzle.words.options import UNFILTERED

START = Option("start", str, "the first word", positional=True)
END = Option("end", str, "the last word", positional=True)
PAIRS = Option(
    "pairs", Source, "solve the start and end on each line", metavar="FILE", several=True
)
LADDER = Option("ladder", str, "its words, in order", metavar="WORD", positional=True, many=True)
ANY_START = Option("any_start", bool, "the start need not be in the word list", False)
SEARCH = (
    Option("avoid", str, "do not pass through these words", metavar="WORD,...", many=True),
    ANY_START,
    UNFILTERED,
    *GRAPH,
)


def solve(request: Request) -> Results:
    if request.pairs is None and not (request.start and request.end):
        raise PuzzleError("give a start and an end word, or --pairs FILE")
    if request.pairs is None:
        return _solve_pair(graph_for(request), request.start, request.end, request)
    if request.start or request.end:
        raise PuzzleError("give two words or --pairs, not both")
    return _solve_file(graph_for(request), request.pairs, request)


def _solve_file(graph: Graph, source: Source, request: Request) -> Results:
    for block in ladder.solve_stream(source, graph, avoid=request.avoid, **request.effort):
        table = table_of(block, source.name)
        if not request.all and request.format != "svg":
            yield table
            continue
        for answer, found in zip(table.answers(), block.ladders):
            if not found:
                yield answer
                continue
            try:
                yield from _solve_pair(block.graph, found[0], found[-1], request)
            except TimeoutError:
                yield Answer.timeout()


def table_of(block: Any, name: str) -> Table:
    """The results of a block from `solve_stream`, whose file has this name."""
    steps = block.ladders.steps
    table = Table(len(steps), _solved(block.column, steps, block.column))
    unsolvable = Answer.unsolvable(solution=None)
    table.put(steps < 0, Answer.timeout() if block.timed_out else unsolvable)
    for place, note in block.ladders.notes.items():
        table.put(place, unsolvable.noted(note, f"{name}:{block.lines[place]}"))
    for place, cause in block.errors.items():
        table.put(place, Answer.error(f"{name}:{block.lines[place]}", cause))
    return table


def _solve_pair(graph: Graph, start: str, end: str, request: Request) -> Results:
    best = graph.best(start, end, **_limits(request))
    note = graph.note(start, end, request.avoid, best) if request.pairs is None else ""
    if best is None:
        yield Answer.unsolvable(solution=None).noted(note)
    elif request.all and request.format != "svg":
        yield _solved(best, best.steps, str(best)).noted(note)
        found = itertools.islice(graph.solutions(start, end, **_limits(request)), 1, request.limit)
        for column in in_columns(found):
            yield Table(len(column.lists), _solved(column, best.steps, column))
    else:
        picture = partial(_scene, graph, start, end, request)
        yield _solved(best, best.steps, str(best), picture=picture).noted(note)


def _solved(solution: Any, steps: Any, text: Any, **more: Any) -> Answer:
    return Answer({"status": "solved", "solution": solution, "steps": steps}, text, **more)


def _scene(graph: Graph, start: str, end: str, request: Request) -> Any:
    from fastpuzzle.ladder.picture import scene

    return scene(graph.routes(start, end, **_limits(request)))


def count(request: Request) -> Results:
    from decimal import Decimal  # `str` and `json` refuse an int of over 4,300 digits

    routes, note = _routes(request.start, request)
    status = Status.OK if routes.count else Status.FAILED
    digits = Encoded(Decimal(routes.count))
    yield Answer({"status": "counted", "count": digits}, digits, status).noted(note)


def check(request: Request) -> Results:
    verdict = graph_for(request).check(request.ladder, **_limits(request))
    data = verdict._asdict()
    data = {"status": "valid" if data.pop("valid") else "invalid", **data}
    yield Answer(data, str(verdict), Status.OK if verdict else Status.FAILED)


def hint(request: Request) -> Results:
    routes, note = _routes(request.word, request)
    if (words := routes.hint()) is None:
        yield Answer.unsolvable(next=None).noted(note)
    elif words:
        yield Answer({"status": "hinted", "next": words}, " ".join(words))
    else:
        message = f"{normalize(request.end)} is the end"
        yield Answer({"status": "solved", "next": []}, message=message)


def _routes(start: str, request: Request) -> tuple[Routes, str]:
    """The shortest ladders to the request's end, and any note on why there are none."""
    graph = graph_for(request)
    routes = graph.routes(start, request.end, **_limits(request))
    return routes, "" if routes.count else graph.note(start, request.end, request.avoid)


def _limits(request: Request) -> dict[str, Any]:
    return {"avoid": request.avoid, "timeout": request.timeout}


VERBS = {
    "solve": Verb(
        solve,
        "find a shortest ladder, with the commonest words",
        "fastpuzzle ladder solve cold warm",
        (
            START._replace(default=""),
            END._replace(default=""),
            PAIRS,
            Option("all", bool, "list every shortest ladder, best first", False, several=True),
            Option("limit", int, "with --all, stop after this many"),
            *SEARCH,
        ),
        ("text", "svg"),
        distributed=True,
        columns={"status": str, "solution": list, "steps": int, "error": str, "note": str},
    ),
    "count": Verb(
        count,
        "count the shortest ladders",
        "fastpuzzle ladder count black white",
        (START, END, *SEARCH),
    ),
    "check": Verb(
        check,
        "judge a player's ladder",
        "fastpuzzle ladder check cold cord card ward warm",
        (LADDER, *SEARCH),
    ),
    "hint": Verb(
        hint,
        "give the next words that lie on a shortest ladder, best first",
        "fastpuzzle ladder hint cord warm",
        (Option("word", str, "where the player is", positional=True), END, *SEARCH),
    ),
}
