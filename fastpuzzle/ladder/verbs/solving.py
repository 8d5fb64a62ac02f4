"""solve, count, check and hint."""

import itertools
from functools import partial
from typing import TYPE_CHECKING, Any

from fastpuzzle import ladder
from fastpuzzle._io.files import Source
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle._verbs import (
    Answer,
    Option,
    Request,
    Results,
    Status,
    Table,
    Verb,
)
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.verbs.options import GRAPH, batches_of, graph_for, word_lists
from fastpuzzle.words import normalize
from fastpuzzle.words.options import UNFILTERED

if TYPE_CHECKING:
    from fastpuzzle.ladder.streaming import Solved

START = Option("start", str, "the first word", positional=True)
END = Option("end", str, "the last word", positional=True)
SEARCH = (
    Option("avoid", str, "do not pass through these words", metavar="WORD,...", many=True),
    Option("any_start", bool, "the start need not be in the word list", False),
    UNFILTERED,
    *GRAPH,
)


def solve(request: Request) -> Results:
    if request.pairs is None and not (request.start and request.end):
        raise PuzzleError("give a start and an end word, or --pairs FILE")
    if request.pairs is None:
        yield from _solve_pair(graph_for(request), request.start, request.end, request)
        return
    if request.start or request.end:
        raise PuzzleError("give two words or --pairs, not both")
    for block in graph_for(request).solve_stream(
        request.pairs, avoid=request.avoid, **request.effort
    ):
        table = table_of(block, request.pairs.name)
        if not request.all and request.format != "svg":
            yield table
            continue
        graph = graph_for(request, insert_delete=block.insert_delete)
        for answer, found in zip(table.answers(), block.ladders):
            yield from _solve_pair(graph, found[0], found[-1], request) if found else [answer]


def _solve_pair(graph: "ladder.Graph", start: str, end: str, request: Request) -> Results:
    best = graph.solve(start, end, **_limits(request))
    if best is None:
        yield Answer.unsolvable(_left_out(graph, start, end, best, request), solution=None)
    elif request.all and request.format != "svg":
        found = itertools.islice(graph.solutions(start, end, **_limits(request)), request.limit)
        yield from (
            Table(len(some), _solved(word_lists(some), best.steps)) for some in batches_of(found)
        )
    else:
        picture = partial(_scene, graph, start, end, request)
        message = _left_out(graph, start, end, best, request)
        yield _solved(best, best.steps)._replace(text=str(best), message=message, picture=picture)


def _left_out(graph: "ladder.Graph", start: str, end: str, best: Any, request: Request) -> str:
    """What to say if leaving out the unsuitable words has changed the answer."""
    fewest = graph.steps(start, end, avoid=request.avoid)
    if fewest is None or (best and best.steps == fewest):
        return ""
    return (
        f"--unfiltered allows a ladder of {fewest} steps, by a word that is unfit for a classroom"
    )


def _solved(solution: Any, steps: Any) -> Answer:
    return Answer({"status": "solved", "solution": solution, "steps": steps}, solution)


def table_of(block: "Solved", name: str) -> Table:
    steps = block.ladders.steps
    table = Table(len(steps), _solved(block.column, steps))
    table.put(steps < 0, Answer.timeout() if block.timed_out else Answer.unsolvable(solution=None))
    for place, note in block.notes.items():
        found = block.ladders[place]
        answer = _solved(found, found.steps) if found else Answer.unsolvable(solution=None)
        message = f"{name}:{block.lines[place]}: {note}"
        table.put(place, answer._replace(text=str(answer.text), message=message))
    for place, cause in block.errors.items():
        stop_if_abandoned()  # a block can have very many, and a request may be out of time
        table.put(place, Answer.error(f"{name}:{block.lines[place]}", cause))
    return table


def _scene(graph: "ladder.Graph", start: str, end: str, request: Request) -> Any:
    from fastpuzzle.ladder.picture import scene

    return scene(graph.routes(start, end, **_limits(request)))


def count(request: Request) -> Results:
    from decimal import Decimal  # `str` refuses an int of over 4,300 digits

    number = graph_for(request).count(request.start, request.end, **_limits(request))
    status = Status.OK if number else Status.FAILED
    yield Answer({"status": "counted", "count": number}, str(Decimal(number)), status)


def check(request: Request) -> Results:
    """With no words on the command line, each line of standard input is a ladder."""
    from fastpuzzle.ladder.text.lines import ladders_in

    is_given, graph = request.ladder or request.served, graph_for(request)
    lines = () if is_given else ladders_in(Source.stdin(request.encoding))
    line = 0
    for line, words, insert_delete in lines:
        try:
            own = graph_for(request, insert_delete=True) if insert_delete else graph
            yield _judged(own.check(words, **_limits(request)))
        except PuzzleError as error:
            yield Answer.error(f"<stdin>:{line}", error)
    if not line:
        yield _judged(graph.check(request.ladder, **_limits(request)))


def _judged(verdict: "ladder.Verdict") -> Answer:
    data = verdict._asdict()
    data = {"status": "valid" if data.pop("valid") else "invalid", **data}
    return Answer(data, str(verdict), Status.OK if verdict else Status.FAILED)


def hint(request: Request) -> Results:
    words = graph_for(request).hint(request.word, request.end, **_limits(request))
    if words is None:
        yield Answer.unsolvable(next=None)
    elif words:
        yield Answer({"status": "hinted", "next": words}, " ".join(words))
    else:
        message = f"{normalize(request.end)} is the end"
        yield Answer({"status": "solved", "next": []}, message=message)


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
            Option(
                "pairs",
                Source,
                "solve the start and end on each line",
                metavar="FILE",
                several=True,
            ),
            Option("all", bool, "list every shortest ladder, best first", False, several=True),
            Option("limit", int, "with --all, stop after this many"),
            *SEARCH,
        ),
        ("text", "svg"),
        distributed=True,
        columns={"status": str, "solution": list, "steps": int, "error": str},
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
        (
            Option(
                "ladder",
                str,
                "its words; with none, each line of standard input is a ladder",
                None,
                "WORD",
                positional=True,
                many=True,
            ),
            *SEARCH,
        ),
    ),
    "hint": Verb(
        hint,
        "give the next words that lie on a shortest ladder, best first",
        "fastpuzzle ladder hint cord warm",
        (Option("word", str, "where the player is", positional=True), END, *SEARCH),
    ),
}
