"""Count fills: multiply those of independent regions, and cut a long count into parts."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fastpuzzle._native.kernel import F32, I64
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import job_count, map_chunks
from fastpuzzle.crossword.flaws import shortage
from fastpuzzle.crossword.grid import Grid
from fastpuzzle.crossword.problem import Problem
from fastpuzzle.crossword.searching import Searcher
from fastpuzzle.crossword.shelves import WordList, word_list
from fastpuzzle.crossword.slots import OPEN, Slot, pieces
from fastpuzzle.errors import LARGEST, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

CHUNKS_A_JOB = 24
PARTS_A_CHUNK = 4

Part = tuple[tuple[int, int], ...]  # the fills with these letters in these lanes


class Chunk(NamedTuple):
    problem: Problem
    parts: Sequence[Part]
    weights: F32  # what the first moments of the search have learnt
    limit: int
    deadline: Deadline


def count(
    grid: Grid | str,
    words: WordList = None,
    *,
    min_score: int | None = None,
    max_shared: int | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> int:
    """The number of fills in which no word is used twice, or `limit` if there are that many."""
    limit, jobs = limit if limit is None else whole_number("limit", limit), job_count(jobs)
    words = words if words is None else word_list(words)
    rules = words, min_score, max_shared, executor is not None
    whole, deadline = Problem(grid, *rules), Deadline(timeout)
    if shortage(whole):
        return 0
    regions = _regions(whole)
    if len(regions) < 2:
        return _count(whole, limit or LARGEST, deadline, jobs, executor)
    if not _count(whole, 1, deadline, jobs, executor):  # or a vast region might be counted in vain
        return 0
    total = 1
    for region in regions:
        deadline.check()
        enough = -(-limit // total) if limit else LARGEST
        total *= _count(
            Problem(whole.grid.region(*region), *rules), enough, deadline, jobs, executor
        )
    return min(total, limit or total)


def _regions(problem: Problem) -> list[list[Slot]]:
    """Groups of slots, such that the words of one group cannot rule out those of another.

    Slots are bound by an open cell, by one length, as they might take one word, and by both being
    long enough to share too long a run.
    """
    grid, slots, bonds = problem.grid, [], []
    for slot, entry in zip(grid.slots, problem.entries):
        if cells := [cell for cell in slot.cells(grid.width) if grid.cells[cell] == OPEN]:
            slots.append(slot)
            bonds.append([*cells, ("length", min(len(entry), problem.max_shared + 1))])
    return [[slots[at] for at in piece] for piece in pieces(bonds)]


def _count(
    problem: Problem, limit: int, deadline: Deadline, jobs: int, executor: "Executor | None"
) -> int:
    searcher = Searcher(problem, counting=True)
    searcher.begin(problem.board)
    total = searcher.run(limit)
    if searcher.finished or total == limit or (jobs == 1 and executor is None):
        return total + _count_on(searcher, limit - total, deadline)

    total, parts = _split(searcher, CHUNKS_A_JOB * PARTS_A_CHUNK * jobs, deadline)
    step, weights = min(len(parts), CHUNKS_A_JOB * jobs), searcher.state.weights
    chunks = (Chunk(problem, parts[n::step], weights, limit, deadline) for n in range(step))
    for found in map_chunks(_count_chunk, chunks, jobs, executor):
        if (total := total + found) >= limit:
            break
    return min(total, limit)


def _count_on(searcher: Searcher, limit: int, deadline: Deadline) -> int:
    total = 0
    while not searcher.finished and total < limit:
        if deadline.passed():
            raise TimeoutError(searcher.verdict())
        total += searcher.run(limit - total)
    return total


def _split(searcher: Searcher, wanted: int, deadline: Deadline) -> tuple[int, list[Part]]:
    """The top of the tree, breadth first: the fills found there, and the parts below."""
    found, parts = 0, deque[Part]([()])
    for _ in range(4 * wanted):
        if not 0 < len(parts) < wanted:
            break
        deadline.check()
        part = parts.popleft()
        searcher.begin(_board(searcher.problem, part))
        found += searcher.run(1, budget=1)
        parts += [(*part, branch) for branch in searcher.branches()]
    return found, list(parts)


def _count_chunk(chunk: Chunk) -> int:
    searcher, total = Searcher(chunk.problem, counting=True), 0
    searcher.state.weights[:] = chunk.weights
    for part in chunk.parts:
        searcher.begin(_board(chunk.problem, part))
        total += _count_on(searcher, chunk.limit - total, chunk.deadline)
    return total


def _board(problem: Problem, part: Part) -> I64:
    return problem.board_with([lane for lane, _ in part], [letter for _, letter in part])
