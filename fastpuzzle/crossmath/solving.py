"""Solve puzzles, and count their solutions."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from fastpuzzle._run.deadline import seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.crossmath.engine.solver import COUNT, SOLVE
from fastpuzzle.crossmath.outcomes import Outcome, outcomes
from fastpuzzle.crossmath.puzzles import Puzzle, as_puzzle, parse, written
from fastpuzzle.crossmath.text import BATCH_BYTES, Batch
from fastpuzzle.errors import PuzzleError, excerpt, settle_limit

if TYPE_CHECKING:
    from concurrent.futures import Executor

Puzzles = Iterable[Puzzle | str] | str


def solve(puzzle: Puzzle | str, *, timeout: float | None = None) -> Puzzle | None:
    """The filled grid, or None if there is no solution."""
    puzzle = as_puzzle(puzzle)
    return _solution(puzzle, search(puzzle, SOLVE, 1, timeout))


def solve_many(
    puzzles: Puzzles,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[Puzzle | None]:
    """`timeout` is for each puzzle, and `jobs` defaults to every core."""
    listed = as_list(puzzles)
    return list(map(_solution, listed, search_many(listed, SOLVE, 1, timeout, jobs, executor)))


def count(puzzle: Puzzle | str, *, limit: int | None = None, timeout: float | None = None) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    return search(as_puzzle(puzzle), COUNT, settle_limit(limit), timeout).solutions


def count_many(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[int]:
    found = search_many(puzzles, COUNT, settle_limit(limit), timeout, jobs, executor)
    return [outcome.solutions for outcome in found]


def search(puzzle: Puzzle, task: int, limit: int, timeout: float | None) -> Outcome:
    [outcome] = outcomes(Batch("", 1, f"{puzzle!r}\n".encode()), task, limit, timeout)
    return outcome.or_raise()


def search_many(
    puzzles: Puzzles,
    task: int,
    limit: int,
    timeout: float | None,
    jobs: int | None,
    executor: "Executor | None",
) -> list[Outcome]:
    seconds(timeout)
    work = partial(outcomes, task=task, limit=limit, timeout=timeout)
    results: list[Outcome] = []
    for found in map_chunks(work, _batches(as_list(puzzles)), jobs, executor):
        for outcome in found:
            if outcome.verdict:
                outcome.or_raise(f"puzzle {len(results) + 1}: ")
            results.append(outcome)
    return results


def as_list(puzzles: Any) -> list[Puzzle]:
    if isinstance(puzzles, str):
        return parse(puzzles)
    if not isinstance(puzzles, Iterable):
        raise PuzzleError(f"expected a list of puzzles, not {excerpt(puzzles)}")
    return list(map(as_puzzle, puzzles))


def _batches(puzzles: list[Puzzle]) -> Iterator[Batch]:
    texts, size = [], 0
    for number, text in enumerate(map(repr, puzzles), 1):
        texts.append(text)
        size += len(text)
        if size >= BATCH_BYTES or number == len(puzzles):
            yield Batch("", 1, "\n\n".join([*texts, ""]).encode())
            texts, size = [], 0


def _solution(puzzle: Puzzle, outcome: Outcome) -> Puzzle | None:
    return written(outcome.text, None, puzzle) if outcome.solutions else None
