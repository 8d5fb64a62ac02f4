"""Solve puzzles, and list and count their solutions."""

from collections.abc import Iterator
from typing import Unpack

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.crossmath.engine.driver import each_solution
from fastpuzzle.crossmath.engine.solver import Goal
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list, as_puzzle
from fastpuzzle.crossmath.searching import (
    CHECKING,
    RATING,
    SOLVING,
    Effort,
    Found,
    heed,
    search,
    search_many,
    search_stream,
)
from fastpuzzle.errors import one_of, settle_limit


def solve(puzzle: Puzzle | str, *, timeout: float | None = None) -> Puzzle | None:
    """The filled grid, or None if there is no solution."""
    puzzle = as_puzzle(puzzle)
    report, filled = search(puzzle, SOLVING, timeout)
    return Puzzle.of(bytes(filled), puzzle) if report.solutions else None


def solve_many(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[Puzzle | None]:
    """`timeout` is for each puzzle, and `jobs` defaults to every core."""
    listed, solved = as_list(puzzles), list[Puzzle | None]()
    for found in search_many(listed, SOLVING, **effort):
        solved += found.solutions(listed[len(solved) : len(solved) + len(found.counts)])
    return solved


def solutions(puzzle: Puzzle | str, *, timeout: float | None = None) -> Iterator[Puzzle]:
    """Every solution, lazily. The first is the one that `solve` gives."""
    return _solutions(as_puzzle(puzzle), timeout)


def _solutions(puzzle: Puzzle, timeout: float | None) -> Iterator[Puzzle]:
    for number, (report, filled) in enumerate(each_solution(puzzle.packed, timeout), 1):
        heed(puzzle, report)
        if report.solutions == number:
            yield Puzzle.of(bytes(filled), puzzle)


def count(puzzle: Puzzle | str, *, limit: int | None = None, timeout: float | None = None) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    return search(as_puzzle(puzzle), Goal(settle_limit(limit)), timeout)[0].solutions


def count_many(
    puzzles: Puzzles, *, limit: int | None = None, **effort: Unpack[Effort]
) -> list[int]:
    results = search_many(as_list(puzzles), Goal(settle_limit(limit)), **effort)
    return [count for found in results for count in found.counts.tolist()]


def stream(
    path: FilePath | Source,
    verb: str = "solve",
    *,
    limit: int | None = None,
    **effort: Unpack[Effort],
) -> Iterator[Found]:
    """Solve, count, check or rate a file of any size, a batch at a time. `limit` is for a count."""
    goals = {
        "solve": SOLVING,
        "count": Goal(settle_limit(limit)),
        "check": CHECKING,
        "rate": RATING,
    }
    return search_stream(path, goals[one_of("verb", verb, goals)], **effort)
