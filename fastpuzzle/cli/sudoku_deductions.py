"""What the verbs of `sudoku_strategies` do."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from fastpuzzle._native.chunks import map_chunks, ranges
from fastpuzzle._native.kernel import U8
from fastpuzzle.cli.sudoku_options import batches, shape_for
from fastpuzzle.cli.verbs import Answer, Block, Request, Status
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import generating, text
from fastpuzzle.sudoku.batch import SIZE_OF, Batch, joined
from fastpuzzle.sudoku.checking import diagnoses
from fastpuzzle.sudoku.drawing import svg
from fastpuzzle.sudoku.reasoning import comparing, explaining
from fastpuzzle.sudoku.reasoning.catalog import Ladder, ladder_of
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, deduce_batch, grid_of
from fastpuzzle.sudoku.reasoning.rating import Rating, chunks_of, rate_batch
from fastpuzzle.sudoku.shape import Shape

RATING_STATUS = {"multiple": Status.FAILED, "unsolvable": Status.FAILED, "timeout": Status.TIMEOUT}
SEVERAL = "the puzzle has several solutions"
EXPLAINING_SHARE = 16  # words take far longer than a rating

Chunk = tuple[Batch, Shape, str]  # and the format


def solve(request: Request) -> Iterator[Answer | Block]:
    return _each_chunk(request, _deduced)


def rate(request: Request) -> Iterator[Answer | Block]:
    return _each_chunk(request, _rated)


def _each_chunk(request: Request, answers: Callable[..., Iterable[Answer]]) -> Iterator[Any]:
    work = partial(_answer_chunk, answers, ladder_of(request.strategies), request.timeout)
    return itertools.chain.from_iterable(
        map_chunks(work, _chunks(request), request.jobs, request.executor)
    )


def _chunks(request: Request, share: int = 1) -> Iterator[Chunk | None]:
    for batch in batches(request):
        if batch is None:
            yield None
            continue
        format = "grid" if request.on_terminal and len(batch.grids) == 1 else request.format
        yield from (
            (part, shape_for(request, batch.size), format) for part in chunks_of(batch, share)
        )


def _answer_chunk(
    answers: Callable[..., Iterable[Answer]], ladder: Ladder, timeout: float | None, chunk: Chunk
) -> list[Any]:
    batch, _, format = chunk
    found = list(answers(chunk, ladder, timeout))
    for record, cause in batch.errors.items():
        found[record] = Answer.error(batch.place(record), cause)
    return found if format == "svg" else [_block(found, format)]


def _block(answers: list[Answer], format: str) -> Block:
    distinct = {id(answer): answer for answer in answers}
    lines = {key: answer.rendered(format) for key, answer in distinct.items()}
    return Block(
        b"".join([lines[id(answer)] for answer in answers]),
        len(answers),
        max(answer.status for answer in distinct.values()),
        [answer.message for answer in answers if answer.message],
    )


def _rated(chunk: Chunk, ladder: Ladder, timeout: float | None) -> Iterable[Answer]:
    batch, shape, _ = chunk
    return map(_rating_answer, rate_batch(shape, ladder, timeout, batch))


@cache
def _rating_answer(rating: Rating) -> Answer:
    return Answer(rating._asdict(), str(rating), RATING_STATUS.get(rating.status, Status.OK))


def _deduced(chunk: Chunk, ladder: Ladder, timeout: float | None) -> Iterator[Answer]:
    batch, shape, format = chunk
    counts, ends = deduce_batch(batch, shape, ladder, timeout)
    ended = zip(ends.masks, grid_of(ends.masks))
    for puzzle, count in zip(batch.grids, counts):
        if count < 1:
            yield Answer.timeout() if count == OUT_OF_TIME else Answer.unsolvable(solution=None)
            continue
        marks, grid = next(ended)
        line = text.line(grid, batch.symbols)
        shown = text.drawn(grid, batch.symbols, shape) if format == "grid" else line
        if 0 in grid.tobytes():
            data = {"status": "stuck", "solution": None, "grid": line}
            answer = Answer(
                data, ("stuck\n" if format == "grid" else "stuck ") + shown, Status.FAILED
            )
        else:
            answer = Answer({"status": "solved", "solution": line}, shown)
        if format == "svg":
            answer = answer._replace(
                text=svg(grid, puzzle, marks, shape, batch.symbols), drawn=True
            )
        yield answer


def explain(request: Request) -> Iterator[Answer]:
    """In text, a blank line stands between one puzzle's steps and the next one's."""
    ladder_of(request.strategies)
    options = {"hint": request.hint, "strategies": request.strategies, "timeout": request.timeout}
    work, chunks = partial(_explained_chunk, options), _chunks(request, EXPLAINING_SHARE)
    first = next(filter(None, chunks))
    # A small grid's time goes into its words, over which threads would only queue.
    jobs = request.jobs if request.executor or first[0].size > 9 else 1
    answers = map_chunks(work, itertools.chain([first], chunks), jobs, request.executor)
    for number, answer in enumerate(itertools.chain.from_iterable(answers)):
        spaced = number and request.format == "text" and not request.hint
        yield answer._replace(text=f"\n{answer.text!s}") if spaced else answer


def _explained_chunk(options: dict[str, Any], chunk: Chunk) -> list[Answer]:
    batch, shape, format = chunk
    records = map(batch.part, ranges(len(batch.grids), 1))
    return [_explained((record, shape, format), options) for record in records]


def _explained(chunk: Chunk, options: dict[str, Any]) -> Answer:
    batch, shape, format = chunk
    if batch.errors:
        return Answer.error(batch.place(0), batch.errors[0])
    try:
        explanation = explaining.explain(batch, shape=shape, **options)
    except TimeoutError:
        return Answer.timeout()
    if explanation is None:
        clash = diagnoses(batch.grids, shape, batch.symbols)[0].partition(": ")[2]
        return Answer.unsolvable(clash and f"{batch.place(0)}: {clash}", steps=[])
    lines = [step.text for step in explanation.steps]
    data = {
        "status": "explained" if explanation.unique else "multiple",
        "steps": [step._asdict() for step in explanation.steps],
        "grid": text.line(explanation.grid, batch.symbols),
    }
    if explanation.unique:
        answer = Answer(data, "\n".join(lines) or "solved: every cell is filled")
    elif options["hint"] and lines:
        answer = Answer(data, lines[0], Status.FAILED, f"{batch.place(0)}: {SEVERAL}")
    else:
        answer = Answer(data, "\n".join([*lines, f"stuck: {SEVERAL}"]), Status.FAILED)
    if format == "svg":
        return answer._replace(text=explanation._repr_svg_(), drawn=True)
    return answer


def generate(request: Request) -> Iterator[Answer | Block]:
    shape = shape_for(request, request.size or _size_of(request.regions))
    order = generating.Order.checked(
        shape, request.symmetry, request.level, request.needs, request.seed, request.timeout
    )
    for puzzles, solutions in generating.made(order, request.count, request.jobs, request.executor):
        if request.format == "text":
            yield Block(text.lines(puzzles), len(puzzles))
        elif request.format == "json":
            yield _block([*map(_generated, puzzles, solutions)], "json")
        elif request.format == "grid":
            yield from (Answer({}, text.drawn(puzzle, shape=shape) + "\n") for puzzle in puzzles)
        else:
            yield from (Answer({}, svg(puzzle, shape=shape), drawn=True) for puzzle in puzzles)


def _size_of(regions: str | None) -> int:
    return SIZE_OF.get(len("".join((regions or "").split())), 9)


def _generated(puzzle: U8, solution: U8) -> Answer:
    data = {"status": "generated", "puzzle": text.line(puzzle), "solution": text.line(solution)}
    return Answer(data, "")


def strategies(request: Request) -> Iterator[Answer | Block]:
    from fastpuzzle.sudoku.reasoning.plotting import plotter

    plot = request.plot and plotter(request.plot)
    parts, problems = _readable(request)
    if problems:
        yield Block(b"", 0, Status.ERROR, problems)
    batch = _joined(parts)
    comparison = comparing.strategies(
        batch,
        request.strategies or None,
        shape=shape_for(request, batch.size),
        cutoff=request.cutoff,
        timeout=request.timeout,
    )
    if request.format == "json":
        yield from (Answer({"status": "compared", **r._asdict()}, "") for r in comparison.rows)
    else:
        yield Answer({}, comparison.csv().encode() if request.format == "csv" else repr(comparison))
    if plot:
        plot(comparison)


def _readable(request: Request) -> tuple[list[Batch], list[str]]:
    """The records that can be read, and a message for each of the others."""
    parts, problems, count = [], [], 0
    for batch in filter(None, batches(request)):
        problems += [f"{batch.place(record)}: {cause}" for record, cause in batch.errors.items()]
        good = np.delete(np.arange(len(batch.grids)), list(batch.errors))
        marks = None if batch.marks is None else batch.marks[good]
        if len(good):
            parts.append(
                batch._replace(
                    grids=batch.grids[good], marks=marks, lines=batch.lines[good], errors={}
                )
            )
        if (count := count + len(good)) > comparing.MOST_PUZZLES:
            break
    return parts, problems


def _joined(parts: list[Batch]) -> Batch:
    if len({part.size for part in parts}) != 1:
        raise PuzzleError("a comparison needs some puzzles, all of one size")
    return joined(parts)
