"""solve, count, check, rate and verify."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from fastpuzzle import crossmath
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import (
    Answer,
    Option,
    Quick,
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
from fastpuzzle.errors import LARGEST, LEVELS, PuzzleError

SMALL_TEXT = 5_000
REMARKS = {"error": str, "note": str}  # the last columns of a table
ATTEMPT = Option("attempt", Source, "the player's grids, in the same order", metavar="FILE")


def found_in(request: Request, verb: str, limit: int | None = None) -> Iterator[Any]:
    """The batches of `crossmath.stream`, for each of the files."""
    for source in request.puzzle:
        yield from crossmath.stream(source, verb, limit=limit, **request.effort)


def with_remarks(table: Table, found: Any) -> Table:
    """Put in the answers that have something to say on stderr, and those that are no result."""
    answers = list(table.answers()) if found.remarks else []
    for at, remark in found.remarks.items():
        table.put(at, _remarked(answers[at], found.batch.place(at), remark))
    return table


def _remarked(answer: Answer, place: str, remark: object) -> Answer:
    if isinstance(remark, TimeoutError):
        return Answer.timeout()
    if isinstance(remark, PuzzleError):
        return Answer.error(place, remark)
    if remark is None or "clash" in answer.data:
        return answer
    return answer.noted(str(remark), place)


def solve(request: Request) -> Results:
    if request.all or request.format in ("svg", "pdf"):
        return spaced(_one_by_one(request))
    return spaced(map(_table, found_in(request, "solve")))


def _solved(grid: Any) -> Answer:
    return Answer({"status": "solved", "solution": grid}, grid)


def _table(found: Any) -> Table:
    table = Table(len(found.counts), _solved(Grids(found.filled, len(found.counts))), spaced=True)
    table.put(found.counts == 0, Answer.unsolvable(solution=None))
    return with_remarks(table, found)


def _one_by_one(request: Request) -> Iterator[Answer]:
    """With `--all`, each solution has the number of its puzzle."""
    from fastpuzzle.crossmath.picture import scene

    numbers = itertools.count(1)
    for found in found_in(request, "solve"):
        records = zip(_table(found).answers(), found.solutions(), numbers)
        for at, (answer, first, number) in enumerate(records):
            if not request.all:
                yield answer._replace(picture=first and partial(scene, first))
                continue
            every = _all_of(first.question, found.batch.place(at), request) if first else [answer]
            yield from (one._replace(data=one.data | {"puzzle": number}) for one in every)


def _all_of(puzzle: Any, place: str, request: Request) -> Iterator[Answer]:
    from fastpuzzle.crossmath.picture import scene
    from fastpuzzle.crossmath.searching import search_all

    try:
        for one, remark in itertools.islice(search_all(puzzle, request.timeout), request.limit):
            if one:
                answer = _solved(str(one))._replace(picture=partial(scene, one))
                yield _remarked(answer, place, remark)
            elif remark:
                yield Answer.error(place, remark)
    except TimeoutError:
        yield Answer.timeout()


def _solve_columns(request: Request) -> dict[str, type]:
    numbered: dict[str, type] = {"puzzle": int} if request.all else {}
    return {**numbered, "status": str, "solution": str, **REMARKS}


def count(request: Request) -> Results:
    counted = partial(Answer.counted, limit=request.limit)
    for found in found_in(request, "count", request.limit):
        yield with_remarks(Table.by_key(found.counts, counted), found)


def check(request: Request) -> Results:
    for found in found_in(request, "check"):
        yield with_remarks(Table.by_key(found.verdicts(), Answer.judged), found)


def rate(request: Request) -> Results:
    for found in found_in(request, "rate"):
        words = [level or verdict for level, verdict in zip(found.levels(), found.verdicts())]
        yield with_remarks(Table.by_key(words, _rated), found)


def _rated(word: str) -> Answer:
    rated = Answer({"status": "rated", "level": word}, word)
    return rated if word in LEVELS else Answer.judged(word)


def verify(request: Request) -> Results:
    from fastpuzzle.crossmath.verifying import verify_file

    if request.attempt and len(request.puzzle) > 1:
        raise PuzzleError("--attempt goes with one file of puzzles")
    for source in request.puzzle:
        for place, verdict, remark in verify_file(source, request.attempt):
            judged = Answer({"status": verdict}, verdict, Status(verdict != "correct"))
            yield _remarked(judged, place, remark)


def _quick(verb: str, answer: Callable[[Any], Answer]) -> Quick:
    """Under `serve`, one small puzzle needs no batch and no table. `answer` words a `glance`."""

    def at_once(text: str, others: Mapping[str, Any]) -> Answer | None:
        from fastpuzzle.crossmath.searching import glance

        solution = None if others or len(text) > SMALL_TEXT else glance(text, verb)
        return answer(solution) if solution else None

    return Quick(lambda text: text if type(text) is str else None, at_once, few=LARGEST)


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
        columns=_solve_columns,
        formats=("text", "svg", "pdf"),
        distributed=True,
        quick=_quick("solve", lambda solution: _solved(str(solution))),
    ),
    "count": Verb(
        count,
        "print the number of solutions of each puzzle",
        "fastpuzzle crossmath count data/crossmath/square.txt --limit 1000",
        (inputs(), Option("limit", int, "stop at this many, and print N+")),
        columns=COUNT_COLUMNS | REMARKS,
        distributed=True,
        quick=_quick("count", lambda _: Answer.counted(1, None)),
    ),
    "check": Verb(
        check,
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle crossmath check data/crossmath/levels.txt",
        (inputs(),),
        columns=VERDICT_COLUMNS | REMARKS,
        distributed=True,
        quick=_quick("check", lambda _: Answer.judged("unique")),
    ),
    "rate": Verb(
        rate,
        "print the level of the reasoning that each puzzle needs",
        "fastpuzzle crossmath rate data/crossmath/levels.txt",
        (inputs(),),
        columns={"status": str, "level": str, "clash": str, **REMARKS},
        distributed=True,
        quick=_quick("rate", lambda solution: _rated(solution.level)),
    ),
    "verify": Verb(
        verify,
        "say whether a player's grid is correct, incomplete or wrong",
        "fastpuzzle crossmath verify data/crossmath/square.txt"
        " --attempt data/crossmath/attempt.txt",
        (inputs(), ATTEMPT),
        columns={"status": str, **REMARKS},
    ),
}
