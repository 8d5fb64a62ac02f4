"""`fastpuzzle crossmath`. Each verb imports its own job, so that it compiles no other's kernels."""

import itertools
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle import crossmath
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import (
    GAP,
    SEED,
    Answer,
    Choices,
    Option,
    Request,
    Results,
    Status,
    Table,
    Verb,
    inputs,
    spaced,
)
from fastpuzzle._verbs.publishing import BOOKLET, Publisher, on_paper
from fastpuzzle.crossmath.recipes import MOST_EQUATIONS
from fastpuzzle.errors import LEVELS, PuzzleError, whole_number

if TYPE_CHECKING:
    from fastpuzzle.crossmath.searching import Found

MOST_DRAWN = 200_000  # equations in one document


def generate(request: Request) -> Results:
    from fastpuzzle.crossmath.generating import generate_batches
    from fastpuzzle.crossmath.text.column import Grids

    options = {**_given(request, (*RECIPE_OPTIONS, SEED)), **request.effort}
    if on_paper(request) or request.format == "svg":
        return _worksheet(request, options)

    def table(made: Any) -> Table:
        count, levels = len(made.sizes), Choices(LEVELS, np.array(made.ratings))
        puzzles, keys = Grids(made.packed, count), Grids(made.keys, count)
        data = {"status": "generated", "puzzle": puzzles, "solution": keys, "level": levels}
        data |= {"hidden": np.array(made.hidden), "numbers": np.array(made.numbers)}
        return Table(count, Answer(data, puzzles), spaced=True)

    return spaced(map(table, generate_batches(request.count, **options)))


def _worksheet(request: Request, options: dict[str, Any]) -> Results:
    from fastpuzzle.crossmath.publishing import exercise

    most = MOST_DRAWN // (request.equations or 10)
    whole_number(f"in {request.format.upper()}, count", request.count, most=most)
    for puzzle in crossmath.generate_stream(request.count, **options):
        yield Answer({}, exercise=partial(exercise, puzzle))


def _scene(puzzle: Any) -> Any:
    from fastpuzzle.crossmath.picture import scene

    return scene(puzzle)


def solve(request: Request) -> Results:
    return (
        _all_solutions(request) if request.all else spaced(map(_solved, _found(request, "solve")))
    )


def _solved(found: "Found") -> Table:
    from fastpuzzle.crossmath.text.column import Grids

    grids, solutions = Grids(found.filled, len(found.counts)), cache(found.solutions)
    form = Answer({"status": "solved", "solution": grids}, grids)
    table = Table(len(found.counts), form, picture=lambda at: _scene(solutions()[at]), spaced=True)
    table.put(found.counts == 0, Answer.unsolvable(solution=None))
    return _with_exceptions(table, found)


def _all_solutions(request: Request) -> Results:
    """In JSON, each solution has the number of its puzzle."""
    numbers = itertools.count(1)
    for found in _found(request, "solve"):
        for answer, puzzle, number in zip(_solved(found).answers(), found.puzzles(), numbers):
            each = [answer] if answer.status else _solutions(puzzle, request)
            for count, one in enumerate(each):
                yield from [GAP] * (number > 1 or count > 0)
                yield one._replace(data={**one.data, "puzzle": number})


def _solutions(puzzle: "crossmath.Puzzle", request: Request) -> Iterator[Answer]:
    try:
        for one in itertools.islice(
            crossmath.solutions(puzzle, timeout=request.timeout), request.limit
        ):
            text = str(one)
            yield Answer({"status": "solved", "solution": text}, text, picture=partial(_scene, one))
    except TimeoutError:
        yield Answer.timeout()


def count(request: Request) -> Results:
    counted = partial(Answer.counted, limit=request.limit)
    for found in _found(request, "count", limit=request.limit):
        yield _with_exceptions(Table.by_key(found.counts, counted), found)


def check(request: Request) -> Results:
    for found in _found(request, "check"):
        yield _with_exceptions(Table.by_key(found.verdicts(), Answer.judged), found)


def rate(request: Request) -> Results:
    def rated(word: str) -> Answer:
        return (
            Answer({"status": "rated", "level": word}, word)
            if word in LEVELS
            else Answer.judged(word)
        )

    for found in _found(request, "rate"):
        words = [level or verdict for level, verdict in zip(found.levels(), found.verdicts())]
        yield _with_exceptions(Table.by_key(words, rated), found)


def verify(request: Request) -> Results:
    if request.attempt and len(request.puzzle) > 1:
        raise PuzzleError("--attempt goes with one file of puzzles")
    for source in request.puzzle:
        for place, verdict, error in crossmath.verify_stream(source, request.attempt):
            status = Status.OK if verdict == "correct" else Status.FAILED
            yield (
                Answer.error(place, error)
                if error
                else Answer({"status": verdict}, verdict, status)
            )


def _pool_wishes(request: Request) -> dict[str, Any]:
    return {**_given(request, POOL_OPTIONS), **request.effort}


def playable(request: Request) -> Iterator["crossmath.Puzzle | Answer"]:
    """Each puzzle of the files with its level; or, if it has no solution, why it is left out."""
    for found in _found(request, "rate"):
        table = _with_exceptions(Table(len(found.counts), Answer.unsolvable(solution=None)), found)
        for at, (puzzle, level, answer) in enumerate(
            zip(found.puzzles(), found.levels(2), table.answers())
        ):
            puzzle.level = level
            message = answer.message or f"{found.batch.place(at)}: left out"
            yield puzzle if level else answer._replace(message=message)


def _found(request: Request, verb: str, **options: Any) -> Iterator["Found"]:
    for source in request.puzzle or ():
        yield from crossmath.stream(source, verb, **options, **request.effort)


def _with_exceptions(table: Table, found: "Found") -> Table:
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


def _given(request: Request, options: Iterable[Option]) -> dict[str, Any]:
    """The options that the user set, as the Python functions take them."""
    given = {option.name: getattr(request, option.name) for option in options}
    given["bank"] = False if given.pop("no_bank") else None
    return {name: value for name, value in given.items() if value is not None}


RECIPE_OPTIONS = (
    Option("equations", int, "equations in each puzzle (default: 10)", most=MOST_EQUATIONS),
    Option("ops", str, "the signs to use, such as '+-*/' (default: +-)"),
    Option("level", str, "the reasoning that a puzzle needs (default: any)", choices=LEVELS),
    Option("range", str, "the numbers to use (default: 1..99)", metavar="LOW..HIGH"),
    Option("width", int, "the most cells across"),
    Option("height", int, "the most cells down"),
    Option("operands", int, "3 mixes in equations such as 2 + 3 * 4 = 14", least=2, most=3),
    Option("no_bank", bool, "give a range in place of the hidden numbers", False),
    Option("hidden", int, "hide up to this share of the numbers", metavar="PERCENT", most=100),
)
POOL_OPTIONS = (
    Option("count", int, "puzzles in the page (default: 300)"),
    RECIPE_OPTIONS[0]._replace(help="equations in each puzzle (default: 8 to 22, by level)"),
    *RECIPE_OPTIONS[1:],
    SEED,
)

VERBS = {
    "generate": Verb(
        generate,
        "make puzzles with one solution each",
        "fastpuzzle crossmath generate --equations 13 --ops '+-*/' --level hard",
        (
            *RECIPE_OPTIONS,
            Option("count", int, "how many puzzles", 1, several=True),
            SEED,
            *BOOKLET,
        ),
        formats=("text", "svg", "pdf"),
        columns={"puzzle": str, "solution": str, "level": str, "hidden": int, "numbers": int},
        distributed=True,
    ),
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
        columns={"status": str, "count": int, "exact": bool, "error": str},
        distributed=True,
    ),
    "check": Verb(
        check,
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle crossmath check data/crossmath/levels.txt",
        (inputs(),),
        columns={"status": str, "clash": str, "error": str},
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
    **Publisher(
        "crossmath", "data/crossmath/levels.txt", playable, _pool_wishes, POOL_OPTIONS
    ).verbs(),
}
