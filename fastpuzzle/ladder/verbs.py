"""`fastpuzzle ladder`."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle import ladder
from fastpuzzle._io.files import Source
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._verbs import (
    SEED,
    Answer,
    Choices,
    ListName,
    Option,
    Request,
    Results,
    Status,
    Table,
    Verb,
    WordLists,
)
from fastpuzzle._verbs.publishing import BOOKLET, Publisher, given, on_paper
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.words import Words, normalize
from fastpuzzle.words.options import UNFILTERED, WORD_OPTIONS, lists_named, words_for

if TYPE_CHECKING:
    from fastpuzzle.ladder.streaming import Solved

ROWS_A_TABLE = 4096
RULES = ("insert_delete", "any_start", "unfiltered")

START = Option("start", str, "the first word", positional=True)
END = Option("end", str, "the last word", positional=True)
LENGTH = Option("length", int, "only the words with this many letters")
GRAPH = (
    Option("insert_delete", bool, "a move may also add or drop a letter", False),
    *WORD_OPTIONS,
)
SEARCH = (
    Option("avoid", str, "do not pass through these words", metavar="WORD,...", many=True),
    Option("any_start", bool, "the start need not be in the word list", False),
    UNFILTERED,
    *GRAPH,
)
START_LENGTH = Option("length", int, "letters in the start word (default: 4, or as in --end)")
STEPS = Option("steps", str, "steps in a shortest ladder, or a range of them", metavar="A..B")
POOL = (START_LENGTH, STEPS, Option("count", int, "puzzles in the page (default: 200)"))
WISHES = (
    Option("end", str, "the last word of every puzzle", metavar="WORD"),
    Option("common", ListName, "make the puzzles of these words", None, "LIST", many=True),
    Option(
        "common_score",
        int,
        "make them of words that score this or more (default: the best third)",
        least=-LARGEST,
    ),
    SEED,
)


def solve(request: Request) -> Results:
    if request.pairs is None and not (request.start and request.end):
        raise PuzzleError("give a start and an end word, or --pairs FILE")
    if request.pairs is None:
        yield from _solve_pair(_graph(request), request.start, request.end, request)
        return
    if request.start or request.end:
        raise PuzzleError("give two words or --pairs, not both")
    for block in _graph(request).solve_stream(request.pairs, avoid=request.avoid, **request.effort):
        table = _table(block, request.pairs.name)
        if not request.all and request.format != "svg":
            yield table
            continue
        graph = _graph(request, insert_delete=block.insert_delete)
        for answer, found in zip(table.answers(), block.ladders):
            yield from _solve_pair(graph, found[0], found[-1], request) if found else [answer]


def _solve_pair(graph: "ladder.Graph", start: str, end: str, request: Request) -> Results:
    best = graph.solve(start, end, **_limits(request))
    if best is None:
        yield Answer.unsolvable(_left_out(graph, start, end, best, request), solution=None)
    elif request.all and request.format != "svg":
        found = itertools.islice(graph.solutions(start, end, **_limits(request)), request.limit)
        yield from (Table(len(some), _solved(_words(some), best.steps)) for some in _batches(found))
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


def _table(block: "Solved", name: str) -> Table:
    steps = block.ladders.steps
    table = Table(len(steps), _solved(WordLists(block.text), steps))
    table.put(steps < 0, Answer.timeout() if block.timed_out else Answer.unsolvable(solution=None))
    for place, note in block.notes.items():
        found = block.ladders[place]
        answer = _solved(found, found.steps) if found else Answer.unsolvable(solution=None)
        message = f"{name}:{block.lines[place]}: {note}"
        table.put(place, answer._replace(text=str(answer.text), message=message))
    for place, cause in block.errors.items():
        Deadline().check()  # a block can have very many, and a request may be out of time
        table.put(place, Answer.error(f"{name}:{block.lines[place]}", cause))
    return table


def _scene(graph: "ladder.Graph", start: str, end: str, request: Request) -> Any:
    from fastpuzzle.ladder.picture import scene

    return scene(graph.routes(start, end, **_limits(request)))


def count(request: Request) -> Results:
    from decimal import Decimal  # `str` refuses an int of over 4,300 digits

    number = _graph(request).count(request.start, request.end, **_limits(request))
    status = Status.OK if number else Status.FAILED
    yield Answer({"status": "counted", "count": number}, str(Decimal(number)), status)


def check(request: Request) -> Results:
    verdict = _graph(request).check(request.ladder, **_limits(request))
    data = verdict._asdict()
    data = {"status": "valid" if data.pop("valid") else "invalid", **data}
    yield Answer(data, str(verdict), Status.OK if verdict else Status.FAILED)


def hint(request: Request) -> Results:
    words = _graph(request).hint(request.word, request.end, **_limits(request))
    if words is None:
        yield Answer.unsolvable(next=None)
    elif words:
        yield Answer({"status": "hinted", "next": words}, " ".join(words))
    else:
        message = f"{normalize(request.end)} is the end"
        yield Answer({"status": "solved", "next": []}, message=message)


def generate(request: Request) -> Results:
    graph, paper = _graph(request), on_paper(request) or request.format == "svg"
    solved = request.format != "text"
    puzzles: list[Any] = (graph.generate_ladders if solved else graph.generate)(
        request.length, request.steps, request.count, **_wishes(request)
    )
    if paper:
        from fastpuzzle.ladder.publishing import Puzzle, exercise

        yield from (Answer({}, exercise=partial(exercise, Puzzle(graph, each))) for each in puzzles)
        return
    rules = {"insert_delete": True} if request.insert_delete else {}
    for some in _batches(puzzles):
        yield _generated(some, rules) if solved else Table(len(some), Answer({}, _words(some)))


def _wishes(request: Request) -> dict[str, Any]:
    common = lists_named(request.common, request)
    wishes = {"end": request.end, "common_score": request.common_score, "seed": request.seed}
    return {**wishes, "common": Words.layered(*common) if common else None, **request.effort}


def _pool_wishes(request: Request) -> dict[str, Any]:
    return {"graph": _graph(request), **given(request, POOL), **_wishes(request)}


def _own_puzzles(request: Request) -> Iterator[Any]:
    from fastpuzzle.ladder.publishing import checked

    for source in request.puzzle:
        for block in _graph(request).solve_stream(source, **request.effort):
            graph = _graph(request, insert_delete=block.insert_delete)
            answers = _table(block, source.name).answers()
            for line, answer, found in zip(block.lines, answers, block.ladders):
                failed = answer.status > Status.FAILED
                yield answer if failed else checked(graph, found, f"{source.name}:{line}")


def _generated(ladders: list["ladder.Ladder"], rules: dict[str, bool]) -> Table:
    starts, ends = (Choices([each[at] for each in ladders]) for at in (0, -1))
    steps = np.array([each.steps for each in ladders])
    data = {"start": starts, "end": ends, "steps": steps, "solution": _words(ladders), **rules}
    return Table(len(ladders), Answer({"status": "generated", **data}))


def stats(request: Request) -> Results:
    found = _graph(request).stats(request.length, jobs=request.jobs, timeout=request.timeout)
    yield Answer({"status": "measured", **found._asdict()}, str(found))


def edges(request: Request) -> Results:
    found, deadline = _graph(request).edges(request.length), Deadline(request.timeout)
    for some in _batches(found):
        pairs = _words(some)
        yield Table(len(some), Answer({"status": "listed", "edge": pairs}, pairs))
        deadline.check()


def _graph(request: Request, **rules: bool) -> "ladder.Graph":
    asked = {name: bool(getattr(request, name, False)) for name in RULES}
    return ladder.Graph(words_for(request), **asked | rules)


def _limits(request: Request) -> dict[str, Any]:
    return {"avoid": request.avoid, "timeout": request.timeout}


def _batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(rows)
    return iter(lambda: list(itertools.islice(rest, ROWS_A_TABLE)), [])


def _words(rows: Iterable[Sequence[str]]) -> WordLists:
    return WordLists("\n".join([*map(" ".join, rows), ""]).encode())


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
            Option("ladder", str, "its words", None, "WORD", positional=True, many=True),
            *SEARCH,
        ),
    ),
    "hint": Verb(
        hint,
        "give the next words that lie on a shortest ladder, best first",
        "fastpuzzle ladder hint cord warm",
        (Option("word", str, "where the player is", positional=True), END, *SEARCH),
    ),
    "generate": Verb(
        generate,
        "set puzzles of common words",
        "fastpuzzle ladder generate --length 5 --steps 6 --count 3",
        (
            START_LENGTH,
            STEPS._replace(default="4"),
            Option("count", int, "how many puzzles", 1, several=True),
            *WISHES,
            *BOOKLET,
            UNFILTERED,
            *GRAPH,
        ),
        ("text", "svg", "pdf"),
        distributed=True,
        columns={"start": str, "end": str, "steps": int, "solution": list},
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
    **Publisher(
        "ladder",
        "data/ladder/pairs.txt",
        _own_puzzles,
        _pool_wishes,
        (*POOL, *WISHES),
        (UNFILTERED, *GRAPH),
    ).verbs(),
}
