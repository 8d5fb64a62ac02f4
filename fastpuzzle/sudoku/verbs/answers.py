"""What solve, count and check print for a chunk of puzzles, without a Python step for each."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._verbs import Answer, Block, Status
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.checking import verdicts
from fastpuzzle.sudoku.searching import Found, Search

HOLE = "{solution}"

Key = TypeVar("Key", int, str)


class Chunk(NamedTuple):
    batch: Batch
    search: Search
    format: str


def solution_answer(chunk: Chunk, record: int, grid: U8) -> Answer:
    answer = _solved(text.line(grid, chunk.batch.symbols))
    if chunk.format == "grid":
        return answer._replace(text=text.drawn(grid, chunk.batch.symbols, chunk.search.shape))
    if chunk.format == "svg":
        from fastpuzzle.sudoku.picture import svg

        picture = svg(
            grid, chunk.batch.grids[record], None, chunk.search.shape, chunk.batch.symbols
        )
        return answer._replace(text=picture, drawn=True)
    return answer


def pictures(chunk: Chunk, found: Found) -> list[Answer]:
    return [
        mishap(chunk, found, record)
        or (solution_answer(chunk, record, grid) if count else Answer.unsolvable(solution=None))
        for record, (grid, count) in enumerate(zip(found.solutions, found.counts))
    ]


def solved_block(chunk: Chunk, found: Found) -> Block:
    if chunk.format == "grid":
        [answer] = pictures(chunk, found)
        return answer.block(chunk.format)
    output = solution_lines(chunk, found.solutions)
    if found.counts.all() and not found.timed_out.any():
        return Block(output, len(found.counts))
    lines = np.array(output.splitlines(keepends=True), object)
    lines[found.counts == 0] = Answer.unsolvable(solution=None).rendered(chunk.format)
    return _with_mishaps(chunk, found, lines.tolist(), Status.FAILED)


def solution_lines(chunk: Chunk, grids: U8, **data: int) -> bytes:
    """A line of text or JSON for each."""
    start, end = _solved(HOLE, **data).rendered(chunk.format).split(HOLE.encode())
    return text.lines(grids, chunk.batch.symbols, start, end)


def counted_block(chunk: Chunk, found: Found) -> Block:
    answer = partial(Answer.counted, limit=chunk.search.limit)
    return _by_key(chunk, found, found.counts.tolist(), answer)


def checked_block(chunk: Chunk, found: Found) -> Block:
    keys = verdicts(chunk.batch, found.counts, chunk.search.shape)
    return _by_key(chunk, found, keys, Answer.judged)


def _solved(solution: str, **data: int) -> Answer:
    return Answer({"status": "solved", "solution": solution, **data}, solution)


def mishap(chunk: Chunk, found: Found, record: int) -> Answer | None:
    if record in chunk.batch.errors:
        return Answer.error(chunk.batch.place(record), chunk.batch.errors[record])
    return Answer.timeout() if found.timed_out[record] else None


def _by_key(chunk: Chunk, found: Found, keys: list[Key], answer: Callable[[Key], Answer]) -> Block:
    """Each distinct answer is written only once."""
    answers = {key: answer(key) for key in set(keys)}
    line_for: dict[Key, bytes] = {key: each.rendered(chunk.format) for key, each in answers.items()}
    status = max(each.status for each in answers.values())
    return _with_mishaps(chunk, found, [*map(line_for.__getitem__, keys)], status)


def _with_mishaps(chunk: Chunk, found: Found, lines: list[bytes], status: Status) -> Block:
    """The lines, with another for each record that could not be read or ran out of time."""
    messages = []
    for record in sorted({*chunk.batch.errors, *np.flatnonzero(found.timed_out).tolist()}):
        if answer := mishap(chunk, found, record):
            lines[record], status = answer.rendered(chunk.format), max(status, answer.status)
            messages += [answer.message] if answer.message else []
    return Block(b"".join(lines), len(lines), status, messages)
