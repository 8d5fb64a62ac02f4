"""rate, and solve with `--strategies`."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import Any

from fastpuzzle import sudoku
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle._verbs import Answer, Block, Quick, Request, Status, Verb
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.picture import svg
from fastpuzzle.sudoku.reasoning.catalog import Ladder, ladder_of
from fastpuzzle.sudoku.reasoning.deducing import OUT_OF_TIME, deduce_batch, grid_of
from fastpuzzle.sudoku.reasoning.rating import Rating, chunks_of, rate_batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.verbs.options import OPTIONS, STRATEGIES, batches, plain_line

RATING_STATUS = {"multiple": Status.FAILED, "unsolvable": Status.FAILED, "timeout": Status.TIMEOUT}

Chunk = tuple[Batch, Shape, str]  # and the format


def solve(request: Request) -> Iterator[Answer | Block]:
    return _each_chunk(request, _deduced)


def rate(request: Request) -> Iterator[Answer | Block]:
    return _each_chunk(request, _rated)


def _each_chunk(request: Request, answers: Callable[..., Iterable[Answer]]) -> Iterator[Any]:
    work = partial(_answer_chunk, answers, ladder_of(request.strategies), request.timeout)
    return itertools.chain.from_iterable(
        map_chunks(work, chunks_for(request), request.jobs, request.executor)
    )


def chunks_for(request: Request, share: int = 1) -> Iterator[Chunk | None]:
    for batch in batches(request):
        if batch is None:
            yield None
            continue
        format = "grid" if request.on_terminal and len(batch.grids) == 1 else request.format
        yield from ((part, batch.rules, format) for part in chunks_of(batch, share))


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


def _rate_at_once(line: str, params: Mapping[str, Any]) -> Answer | None:
    return None if params else _rating_answer(sudoku.rate(line))


VERBS = {
    "rate": Verb(
        rate,
        "print each puzzle's rating on Sukaku Explainer's scale, level and hardest strategy",
        "fastpuzzle sudoku rate data/euler.txt",
        (*OPTIONS, STRATEGIES),
        distributed=True,
        quick=Quick(plain_line, _rate_at_once, few=4),
    ),
}
