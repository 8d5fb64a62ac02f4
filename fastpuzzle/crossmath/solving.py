"""Solve, count, check and rate puzzles. In each `_many` form, `timeout` is for each puzzle."""

from collections.abc import Iterator
from typing import Unpack

from fastpuzzle._run.scheduling import Effort
from fastpuzzle.crossmath.engine.solver import Goal
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_puzzle
from fastpuzzle.crossmath.searching import (
    GOALS,
    VERDICTS,
    heed,
    remark_on,
    search,
    search_all,
    search_many,
)
from fastpuzzle.errors import LEVELS, settle_limit

SOLVING, CHECKING, RATING = GOALS["solve"], GOALS["check"], GOALS["rate"]


def solve(puzzle: Puzzle | str, *, timeout: float | None = None) -> Puzzle | None:
    """The filled grid, or None if there is no solution."""
    report, filled = search(puzzle := as_puzzle(puzzle), SOLVING, timeout)
    return Puzzle.of(bytes(filled), puzzle) if report.solutions else None


def solve_many(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[Puzzle | None]:
    return [each for found in search_many(puzzles, SOLVING, **effort) for each in found.solutions()]


def solutions(puzzle: Puzzle | str, *, timeout: float | None = None) -> Iterator[Puzzle]:
    """Every solution, lazily. The first is the one that `solve` gives."""
    for solution, remark in search_all(as_puzzle(puzzle), timeout):
        heed(remark)
        if solution:
            yield solution


def count(puzzle: Puzzle | str, *, limit: int | None = None, timeout: float | None = None) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    return search(as_puzzle(puzzle), Goal(settle_limit(limit)), timeout)[0].solutions


def count_many(
    puzzles: Puzzles, *, limit: int | None = None, **effort: Unpack[Effort]
) -> list[int]:
    results = search_many(puzzles, Goal(settle_limit(limit)), **effort)
    return [count for found in results for count in found.counts.tolist()]


def check(puzzle: Puzzle | str, *, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    report, _ = search(puzzle := as_puzzle(puzzle), CHECKING, timeout)
    return f"invalid: {remark_on(puzzle, report)}" if report.verdict else VERDICTS[report.solutions]


def check_many(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[str]:
    return [each for found in search_many(puzzles, CHECKING, **effort) for each in found.verdicts()]


def rate(puzzle: Puzzle | str, *, timeout: float | None = None) -> str | None:
    """The level of the reasoning that it needs, or None unless it has exactly one solution."""
    report, _ = search(as_puzzle(puzzle), RATING, timeout)
    return LEVELS[report.level] if report.solutions == 1 else None


def rate_many(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[str | None]:
    return [each for found in search_many(puzzles, RATING, **effort) for each in found.levels()]


def levels(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[str | None]:
    """The same, but a puzzle with several solutions can be played, and so has a level too."""
    return [each for found in search_many(puzzles, RATING, **effort) for each in found.levels(2)]
