"""What solve, count and check print for a chunk of puzzles, without a Python step for each."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.cli.verbs import Answer, Block, Status
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.checking import VERDICTS, diagnosis
from fastpuzzle.sudoku.searching import Found, Search

HOLE = "{solution}"


class Chunk(NamedTuple):
    batch: Batch
    search: Search
    format: str


def solution_answer(chunk: Chunk, record: int, grid: U8) -> Answer:
    answer = _solved(text.line(grid, chunk.batch.symbols))
    if chunk.format == "grid":
        return answer._replace(text=text.drawn(grid, chunk.batch.symbols))
    if chunk.format == "svg":
        from fastpuzzle.sudoku.drawing import svg

        picture = svg(grid, chunk.batch.grids[record], shape=chunk.search.shape)
        return answer._replace(text=picture, drawn=True)
    return answer


def pictures(chunk: Chunk, found: Found) -> list[Answer]:
    return [
        _mishap(chunk, found, record)
        or (solution_answer(chunk, record, grid) if count else Answer.unsolvable(solution=None))
        for record, (grid, count) in enumerate(zip(found.solutions, found.counts))
    ]


def solved_block(chunk: Chunk, found: Found) -> Block:
    if chunk.format == "grid":
        [answer] = pictures(chunk, found)
        return answer.block(chunk.format)
    before, after = _solved(HOLE).rendered(chunk.format).split(HOLE.encode())

    def run(part: slice) -> bytes:
        lines = text.lines(found.solutions[part], chunk.batch.symbols)
        if not before:
            return lines
        escaped = lines.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
        return (before + escaped.replace(b"\n", after + before))[: -len(before)]

    return _spliced(chunk, found, run, lambda _: Answer.unsolvable(solution=None))


def counted_block(chunk: Chunk, found: Found) -> Block:
    def answer(count: int) -> Answer:
        exact = count < chunk.search.limit
        data = {"status": "counted", "count": count, "exact": exact}
        return Answer(data, f"{count}{'' if exact else '+'}", Status.OK if count else Status.FAILED)

    return _by_count(chunk, found, answer, lambda _: answer(0))


def checked_block(chunk: Chunk, found: Found) -> Block:
    def answer(verdict: str) -> Answer:
        status, _, clash = verdict.partition(": ")
        data = {"status": status, "clash": clash} if clash else {"status": status}
        return Answer(data, verdict, Status.OK if verdict == "unique" else Status.FAILED)

    def unsolved(record: int) -> Answer:
        return answer(diagnosis(chunk.batch.grids[record], chunk.search.shape, chunk.batch.symbols))

    return _by_count(chunk, found, lambda count: answer(VERDICTS[count]), unsolved)


def _solved(solution: str) -> Answer:
    return Answer({"status": "solved", "solution": solution}, solution)


def _mishap(chunk: Chunk, found: Found, record: int) -> Answer | None:
    if record in chunk.batch.errors:
        return Answer.error(chunk.batch.place(record), chunk.batch.errors[record])
    return Answer.timeout() if found.timed_out[record] else None


def _by_count(
    chunk: Chunk, found: Found, answer: Callable[[int], Answer], unsolved: Callable[[int], Answer]
) -> Block:
    """For verbs whose answer to a solvable puzzle follows from its count."""
    counts = found.counts.tolist()
    answers = {count: answer(count) for count in set(counts)}
    line_for = {count: a.rendered(chunk.format) for count, a in answers.items()}.__getitem__
    block = _spliced(chunk, found, lambda part: b"".join(map(line_for, counts[part])), unsolved)
    return block._replace(status=max(block.status, *(a.status for a in answers.values())))


def _spliced(
    chunk: Chunk, found: Found, run: Callable[[slice], bytes], unsolved: Callable[[int], Answer]
) -> Block:
    """Runs of solved puzzles written in one go, and each of the others between them."""
    parts, messages, status, start = [], [], Status.OK, 0
    for record in np.flatnonzero((found.counts == 0) | found.timed_out).tolist():
        answer = _mishap(chunk, found, record) or unsolved(record)
        if start < record:
            parts.append(run(slice(start, record)))
        parts.append(answer.rendered(chunk.format))
        messages += [answer.message] if answer.message else []
        status, start = max(status, answer.status), record + 1
    parts.append(run(slice(start, None)))
    return Block(b"".join(parts), len(found.counts), status, messages)
