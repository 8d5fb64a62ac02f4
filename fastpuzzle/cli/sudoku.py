"""`fastpuzzle sudoku`: solve, count, check and euler, beside the verbs of `sudoku_strategies`."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from fastpuzzle._native.chunks import map_chunks, ranges
from fastpuzzle.cli import sudoku_strategies
from fastpuzzle.cli.sudoku_answers import (
    Chunk,
    checked_block,
    counted_block,
    pictures,
    solution_answer,
    solved_block,
)
from fastpuzzle.cli.sudoku_options import INPUT_OPTIONS, SHAPE_OPTIONS, batches, shape_for
from fastpuzzle.cli.verbs import Answer, Block, Option, Request, Status, Verb
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.searching import Found, Search, chunks_of, part_of, search_chunk
from fastpuzzle.sudoku.solving import euler_flaw, euler_sum, solutions

Result = TypeVar("Result")


def solve(request: Request) -> Iterator[Answer | Block]:
    if request.strategies is not None:
        if request.all:
            raise PuzzleError("--all needs the search, so it cannot go with --strategies")
        yield from sudoku_strategies.solve_with_strategies(request)
    elif request.all:
        yield from _all_solutions(request)
    elif request.format in ("grid", "svg"):
        yield from itertools.chain.from_iterable(_each_chunk(request, 1, pictures))
    else:
        yield from _each_chunk(request, 1, solved_block)


def count(request: Request) -> Iterator[Block]:
    return _each_chunk(request, request.limit, counted_block)


def check(request: Request) -> Iterator[Block]:
    return _each_chunk(request, 2, checked_block)


def euler(request: Request) -> Iterator[Answer]:
    total = grids = 0
    for chunk, found in _each_chunk(request, 2, _unchanged):
        batch = chunk.batch
        for record, cause in batch.errors.items():
            raise PuzzleError(f"{batch.place(record)}: {cause}")
        if found.timed_out.any():
            raise TimeoutError
        if flaw := euler_flaw(found.counts):
            cause = f"grid {grids + flaw[0] + 1} has {flaw[1]}"
            yield Answer.error(batch.place(flaw[0]), cause)._replace(status=Status.FAILED)
            return
        total, grids = total + euler_sum(found.solutions), grids + len(found.counts)
    yield Answer({"status": "solved", "sum": total, "grids": grids}, str(total))


def _unchanged(chunk: Chunk, found: Found) -> tuple[Chunk, Found]:
    return chunk, found


def _each_chunk(
    request: Request, limit: int | None, show: Callable[[Chunk, Found], Result]
) -> Iterator[Result]:
    """Workers both search and show, which leaves this thread only reading and writing."""
    work = partial(_search_and_show, show)
    return map_chunks(work, _chunks(request, limit), request.jobs, request.executor)


def _search_and_show(show: Callable[[Chunk, Found], Result], chunk: Chunk) -> Result:
    return show(chunk, search_chunk(chunk.search, chunk.batch))


def _chunks(request: Request, limit: int | None) -> Iterator[Chunk | None]:
    for batch in batches(request):
        if batch is None:
            yield None
            continue
        if batch.errors:
            batch = _unsolvable_where_unread(batch)
        search = Search.checked(limit, shape_for(request, batch.size), request.timeout)
        alone = request.on_terminal and len(batch.grids) == 1
        for part in chunks_of(search, batch, request.jobs):
            yield Chunk(part, search, "grid" if alone else request.format)


def _unsolvable_where_unread(batch: Batch) -> Batch:
    """The blank grid that stands for an unread record would take for ever to count."""
    unread = list(batch.errors)
    grids, marks = batch.grids.copy(), None if batch.marks is None else batch.marks.copy()
    grids[unread] = 1
    if marks is not None:
        marks[unread] = 1
    return batch._replace(grids=grids, marks=marks)


def _all_solutions(request: Request) -> Iterator[Answer]:
    """In text, a blank line stands between one puzzle's solutions and the next one's."""
    records = (part_of(b, one) for b in batches(request) if b for one in ranges(len(b.grids), 1))
    for number, batch in enumerate(records, 1):
        gap = "\n" if number > 1 and request.format == "text" else ""
        for answer in _solutions_of(request, batch):
            yield answer._replace(
                data={**answer.data, "puzzle": number}, text=f"{gap}{answer.text!s}"
            )
            gap = ""


def _solutions_of(request: Request, batch: Batch) -> Iterator[Answer]:
    if batch.errors:
        yield Answer.error(batch.place(0), batch.errors[0])
        return
    shape = shape_for(request, batch.size)
    chunk, grid = Chunk(batch, Search(1, shape, None), request.format), None
    try:
        for grid in solutions(batch, shape=shape, timeout=request.timeout):
            yield solution_answer(chunk, 0, grid)
    except TimeoutError:
        yield Answer.timeout()
    else:
        if grid is None:
            yield Answer.unsolvable(solution=None)


SEARCH_OPTIONS = (*INPUT_OPTIONS, *SHAPE_OPTIONS)

VERBS = {
    "solve": Verb(
        solve,
        "print the solution of each puzzle",
        "fastpuzzle sudoku solve data/euler.txt",
        (
            *SEARCH_OPTIONS,
            Option("all", bool, "list every solution", False),
            Option("strategies", str, "use only these, and show where they stall", metavar="A,B"),
        ),
        formats=("text", "grid", "svg"),
        distributed=True,
    ),
    "count": Verb(
        count,
        "print the number of solutions of each puzzle",
        "fastpuzzle sudoku count data/euler.txt --limit 1000",
        (*SEARCH_OPTIONS, Option("limit", int, "stop at this many, and print N+")),
        distributed=True,
    ),
    "check": Verb(
        check,
        "say whether each puzzle is unique, multiple, unsolvable or invalid",
        "fastpuzzle sudoku check data/euler.txt",
        SEARCH_OPTIONS,
        distributed=True,
    ),
    "euler": Verb(
        euler,
        "add up the first three digits of every solution, as Project Euler 96 asks",
        "fastpuzzle sudoku euler data/euler.txt",
        SEARCH_OPTIONS,
    ),
    **sudoku_strategies.VERBS,
}
