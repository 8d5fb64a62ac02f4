"""solve, count, check, rate and verify."""

import itertools
from collections.abc import Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from fastpuzzle import crossmath
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import (
    GAP,
    Answer,
    Option,
    Request,
    Results,
    Status,
    Table,
    Verb,
    inputs,
    spaced,
)
from fastpuzzle._verbs.answers import COUNT_COLUMNS, VERDICT_COLUMNS
from fastpuzzle.crossmath.text.column import Grids
from fastpuzzle.errors import LEVELS, PuzzleError

if TYPE_CHECKING:
    from fastpuzzle.crossmath.searching import Found


def solve(request: Request) -> Results:
    if request.all:
        return _all_solutions(request)
    return spaced(map(_solved, found_in(request, "solve")))


def _solved(found: "Found") -> Table:

    grids, solutions = Grids(found.filled, len(found.counts)), cache(found.solutions)
    form = Answer({"status": "solved", "solution": grids}, grids)
    table = Table(len(found.counts), form, picture=lambda at: _scene(solutions()[at]), spaced=True)
    table.put(found.counts == 0, Answer.unsolvable(solution=None))
    return with_exceptions(table, found)


def _scene(puzzle: Any) -> Any:
    from fastpuzzle.crossmath.picture import scene

    return scene(puzzle)


def _all_solutions(request: Request) -> Results:
    """In JSON, each solution has the number of its puzzle."""
    numbers = itertools.count(1)
    for found in found_in(request, "solve"):
        for answer, puzzle, number in zip(_solved(found).answers(), found.puzzles(), numbers):
            each = [answer] if answer.status else _solutions(puzzle, request)
            for count, one in enumerate(each):
                yield from [GAP] * (number > 1 or count > 0)
                yield one._replace(data={**one.data, "puzzle": number})


def _solutions(puzzle: "crossmath.Puzzle", request: Request) -> Iterator[Answer]:
    every = crossmath.solutions(puzzle, timeout=request.timeout)
    try:
        for one in itertools.islice(every, request.limit):
            text = str(one)
            yield Answer({"status": "solved", "solution": text}, text, picture=partial(_scene, one))
    except TimeoutError:
        yield Answer.timeout()


def count(request: Request) -> Results:
    counted = partial(Answer.counted, limit=request.limit)
    for found in found_in(request, "count", limit=request.limit):
        yield with_exceptions(Table.by_key(found.counts, counted), found)


def check(request: Request) -> Results:
    for found in found_in(request, "check"):
        yield with_exceptions(Table.by_key(found.verdicts(), Answer.judged), found)


def rate(request: Request) -> Results:
    def rated(word: str) -> Answer:
        if word in LEVELS:
            return Answer({"status": "rated", "level": word}, word)
        return Answer.judged(word)

    for found in found_in(request, "rate"):
        words = [level or verdict for level, verdict in zip(found.levels(), found.verdicts())]
        yield with_exceptions(Table.by_key(words, rated), found)


def verify(request: Request) -> Results:
    if request.attempt and len(request.puzzle) > 1:
        raise PuzzleError("--attempt goes with one file of puzzles")
    for source in request.puzzle:
        for place, verdict, error in crossmath.verify_stream(source, request.attempt):
            status = Status.OK if verdict == "correct" else Status.FAILED
            judged = Answer({"status": verdict}, verdict, status)
            yield Answer.error(place, error) if error else judged


def found_in(request: Request, verb: str, **options: Any) -> Iterator["Found"]:
    for source in request.puzzle or ():
        yield from crossmath.stream(source, verb, **options, **request.effort)


def with_exceptions(table: Table, found: "Found") -> Table:
    """Put in the answers that have something to say on stderr, and those that are no result."""
    remarks, place = found.clashes | found.notes, found.batch.place
    answers = list(table.answers()) if remarks else []
    for at, remark in remarks.items():
        if "clash" not in answers[at].data:
            data = {**answers[at].data, "note": remark}
            table.put(at, answers[at]._replace(data=data, message=f"{place(at)}: {remark}"))
    for at in found.timed_out:
        table.put(at, Answer.timeout())
    for at, cause in found.errors.items():
        table.put(at, Answer.error(place(at), cause))
    return table


VERBS = {
    "solve": Verb(
        solve,
        "print the filled grid of each puzzle",
        "fastpuzzle crossmath solve data/crossmath/levels.txt",
        (
            inputs(),
            Option("all", bool, "list every solution", False, several=True),
            Option("limit", int, "with --all, stop after this many for each puzzle"),
        ),
        columns={"status": str, "solution": str, "error": str},
        formats=("text", "svg", "pdf"),
        distributed=True,
    ),
    "count": Verb(
        count,
        "print the number of solutions of each puzzle",
        "fastpuzzle crossmath count data/crossmath/square.txt --limit 1000",
        (inputs(), Option("limit", int, "stop at this many, and print N+")),
        columns=COUNT_COLUMNS,
        distributed=True,
    ),
    "check": Verb(
        check,
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle crossmath check data/crossmath/levels.txt",
        (inputs(),),
        columns=VERDICT_COLUMNS,
        distributed=True,
    ),
    "rate": Verb(
        rate,
        "print the level of the reasoning that each puzzle needs",
        "fastpuzzle crossmath rate data/crossmath/levels.txt",
        (inputs(),),
        columns={"status": str, "level": str, "error": str},
        distributed=True,
    ),
    "verify": Verb(
        verify,
        "say whether a player's grid is correct, incomplete or wrong",
        "fastpuzzle crossmath verify data/crossmath/square.txt"
        " --attempt data/crossmath/attempt.txt",
        (
            inputs(),
            Option("attempt", Source, "the player's grids, in the same order", metavar="FILE"),
        ),
        columns={"status": str, "error": str},
    ),
}
