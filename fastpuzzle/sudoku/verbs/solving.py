"""solve, count, check and euler."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle._verbs import Answer, Block, Request, Status
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import DIGITS, Batch
from fastpuzzle.sudoku.searching import Found, Search, chunks_of, search_chunk
from fastpuzzle.sudoku.shape import settle_shape
from fastpuzzle.sudoku.solving import euler_flaw, euler_sum
from fastpuzzle.sudoku.verbs.answers import (
    Chunk,
    checked_block,
    counted_block,
    mishap,
    pictures,
    solution_answer,
    solution_lines,
    solved_block,
)
from fastpuzzle.sudoku.verbs.options import batches, shape_for

Result = TypeVar("Result")


def solve(request: Request) -> Iterator[Answer | Block]:
    if request.strategies is not None:
        if request.all:
            raise PuzzleError("--all needs the search, so it cannot go with --strategies")
        from fastpuzzle.sudoku.verbs import rating as deducing

        yield from deducing.solve(request)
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
        batch.refuse_errors()
        if not DIGITS.startswith(batch.symbols or ""):
            raise PuzzleError(f"the symbols {batch.symbols} are not the digits from 1 up")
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


def _all_solutions(request: Request) -> Iterator[Answer | Block]:
    """In text, a blank line stands between one puzzle's solutions and the next one's."""
    numbers = itertools.count(1)
    for chunk, found in _each_chunk(request, 2, _unchanged):
        chunk = chunk._replace(format=request.format)
        for record, number in zip(range(len(found.counts)), numbers):
            if number > 1 and request.format == "text":
                yield Block(b"\n", 0)
            for result in _solutions_of(chunk, found, record, number):
                if isinstance(result, Answer):
                    result.data["puzzle"] = number
                yield result


def _solutions_of(chunk: Chunk, found: Found, record: int, number: int) -> Iterator[Answer | Block]:
    if not found.counts[record]:
        yield mishap(chunk, found, record) or Answer.unsolvable(solution=None)
        return
    try:
        for run in _runs(chunk, found, record):
            if chunk.format in ("grid", "svg"):
                yield from (solution_answer(chunk, record, grid) for grid in run)
            else:
                yield Block(solution_lines(chunk, run, puzzle=number), len(run))
    except TimeoutError:
        yield Answer.timeout()


def _runs(chunk: Chunk, found: Found, record: int) -> Iterator[U8]:
    """Only a puzzle with several solutions needs a second search."""
    if found.counts[record] == 1:
        yield found.solutions[record : record + 1]
        if found.timed_out[record]:
            raise TimeoutError
        return
    from fastpuzzle.sudoku.engine.general.driver import solution_runs

    masks = chunk.batch.part(range(record, record + 1)).masks()[0]
    shape = settle_shape(chunk.search.shape, chunk.batch.size)
    yield from solution_runs(masks, shape, Deadline(chunk.search.timeout))
