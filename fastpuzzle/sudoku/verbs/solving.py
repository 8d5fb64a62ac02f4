"""The verbs that search: solve, count, check and euler."""

import itertools
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle import sudoku
from fastpuzzle._native.kernel import U8
from fastpuzzle._verbs import (
    GAP,
    Answer,
    Option,
    Quick,
    Request,
    Results,
    Status,
    Table,
    Verb,
)
from fastpuzzle._verbs.answers import COUNT_COLUMNS, VERDICT_COLUMNS
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.sizes import DIGITS
from fastpuzzle.sudoku.solving import Solved, euler_flaw, euler_sum
from fastpuzzle.sudoku.verbs.columns import WITH, solve_with, table_columns
from fastpuzzle.sudoku.verbs.options import (
    OPTIONS,
    STRATEGIES,
    batches,
    drawn_column,
    grid_column,
    plain_line,
    wants_drawing,
    with_errors,
)

UNSOLVABLE = Answer.unsolvable(solution=None)
MOST_AT_ONCE = 32  # solutions that can be counted in no time


def solve(request: Request) -> Results:
    if getattr(request, "with") is not None:
        return solve_with(request)
    if request.strategies is not None:
        if request.all:
            raise PuzzleError("--all needs the search, so it cannot go with --strategies")
        from fastpuzzle.sudoku.verbs import rating

        return rating.solve(request)
    return _every_solution(request) if request.all else _first_solutions(request)


def count(request: Request) -> Results:
    for solved in _solved(request, request.limit):
        table = Table.by_key(solved.counts, partial(Answer.counted, limit=request.limit))
        for record in np.flatnonzero(solved.timed_out).tolist():
            found = int(solved.counts[record])
            told = f"{solved.batch.place(record)}: out of time after {found:,} solutions"
            table.put(record, Answer.timeout(told, found=found))
        yield with_errors(table, solved.batch)


def check(request: Request) -> Results:
    for solved in _solved(request, 2):
        yield _with_mishaps(Table.by_key(solved.verdicts(), Answer.judged), solved)


def euler(request: Request) -> Results:
    total = grids = 0
    for solved in _solved(request, 2):
        batch = solved.batch
        batch.refuse_errors()
        if not DIGITS.startswith(batch.symbols or ""):
            raise PuzzleError(f"the symbols {batch.symbols} are not the digits from 1 up")
        if solved.timed_out.any():
            raise TimeoutError
        if flaw := euler_flaw(solved.counts):
            cause = f"grid {grids + flaw[0] + 1} has {flaw[1]}"
            yield Answer.error(batch.place(flaw[0]), cause)._replace(status=Status.FAILED)
            return
        total, grids = total + euler_sum(solved.solutions), grids + len(solved)
    yield Answer({"status": "solved", "sum": total, "grids": grids}, str(total))


def _solved(request: Request, limit: int | None) -> Iterator[Solved]:
    return sudoku.solve_batches(batches(request), limit=limit, **request.effort)


def _with_mishaps(table: Table, solved: Solved) -> Table:
    table.put(solved.timed_out, Answer.timeout())
    return with_errors(table, solved.batch)


def _first_solutions(request: Request) -> Results:
    for solved in _solved(request, 1):
        table = _table(solved.solutions, solved.batch, wants_drawing(request))
        table.put(solved.counts == 0, UNSOLVABLE)
        yield _with_mishaps(table, solved)


def _table(solutions: U8, batch: Batch, drawing: bool, **more: int) -> Table:
    """The solution of each puzzle of a batch, or several solutions of its one puzzle."""

    def picture(record: int) -> Any:
        from fastpuzzle.sudoku.picture import scene

        givens = batch.grids[record % len(batch.grids)]
        return scene(solutions[record], givens, None, batch.rules, batch.symbols)

    lines = grid_column(solutions, batch.symbols)
    text = drawn_column(solutions, batch) if drawing else lines
    form = Answer({"status": "solved", "solution": lines, **more}, text)
    return Table(len(solutions), form, picture=picture, array=solutions)


def _every_solution(request: Request) -> Results:
    numbers = itertools.count(1)
    for solved in _solved(request, 2):
        for record, number in zip(range(len(solved)), numbers):
            if number > 1 and request.format == "text":
                yield GAP
            try:
                yield from _solutions_of(solved, record, number, request)
            except TimeoutError:
                yield Answer.timeout(puzzle=number)


def _solutions_of(solved: Solved, record: int, number: int, request: Request) -> Results:
    """Only a puzzle with several solutions needs a second search."""
    one, found = solved.batch.part(range(record, record + 1)), solved.counts[record]
    table = partial(_table, batch=one, drawing=request.format == "grid", puzzle=number)
    if found > 1:
        yield from map(table, sudoku.solution_batches(one, timeout=request.timeout))
    elif found:
        yield table(solved.solutions[record : record + 1])
    if found < 2 and solved.timed_out[record]:
        raise TimeoutError
    if not found:
        failure = Answer.error(one.place(0), one.errors[0]) if one.errors else UNSOLVABLE
        yield failure._replace(data=failure.data | {"puzzle": number})


def _solve_at_once(line: str, params: Mapping[str, Any]) -> Answer | None:
    if params:
        return None
    solution = sudoku.solve(line)
    return Answer({"status": "solved", "solution": solution}) if solution else UNSOLVABLE


def _count_at_once(line: str, params: Mapping[str, Any]) -> Answer | None:
    limit = params.get("limit", LARGEST)
    if params.keys() - {"limit"} or type(limit) is not int or not 0 < limit <= LARGEST:
        return None
    found = sudoku.count(line, limit=min(limit, MOST_AT_ONCE))
    return Answer.counted(found, limit) if found < MOST_AT_ONCE else None


def _check_at_once(line: str, params: Mapping[str, Any]) -> Answer | None:
    return None if params else Answer.judged(sudoku.check(line))


def _solve_columns(request: Request) -> dict[str, type]:
    if getattr(request, "with") is not None:
        return table_columns(request)
    numbered: dict[str, type] = {"puzzle": int} if request.all else {}
    stalled: dict[str, type] = {} if request.strategies is None else {"grid": str}
    return {**numbered, "status": str, "solution": str, **stalled, "error": str}


VERBS = {
    "solve": Verb(
        solve,
        "print the solution of each puzzle",
        "fastpuzzle sudoku solve data/euler.txt",
        (
            *OPTIONS,
            Option("all", bool, "list every solution", False, several=True),
            STRATEGIES._replace(help="use only these, and show where they stall"),
            WITH,
        ),
        formats=("text", "grid", "svg", "pdf", "npy"),
        distributed=True,
        columns=_solve_columns,
        quick=Quick(plain_line, _solve_at_once),
    ),
    "count": Verb(
        count,
        "print the number of solutions of each puzzle",
        "fastpuzzle sudoku count data/euler.txt --limit 1000",
        (*OPTIONS, Option("limit", int, "stop at this many, and print N+")),
        distributed=True,
        columns=COUNT_COLUMNS,
        quick=Quick(plain_line, _count_at_once),
    ),
    "check": Verb(
        check,
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle sudoku check data/euler.txt",
        OPTIONS,
        distributed=True,
        columns=VERDICT_COLUMNS,
        quick=Quick(plain_line, _check_at_once),
    ),
    "euler": Verb(
        euler,
        "add up the first three digits of every solution, as Project Euler 96 asks",
        "fastpuzzle sudoku euler data/euler.txt",
        OPTIONS,
    ),
}
