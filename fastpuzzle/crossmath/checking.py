"""Say whether a puzzle has one solution, and how hard it is."""

from typing import Unpack

from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list, as_puzzle
from fastpuzzle.crossmath.searching import (
    CHECKING,
    RATING,
    VERDICTS,
    Effort,
    clash,
    search,
    search_many,
)
from fastpuzzle.errors import LEVELS


def check(puzzle: Puzzle | str, *, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    puzzle = as_puzzle(puzzle)
    report, _ = search(puzzle, CHECKING, timeout)
    return f"invalid: {clash(puzzle, report)}" if report.verdict else VERDICTS[report.solutions]


def check_many(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[str]:
    results = search_many(as_list(puzzles), CHECKING, **effort)
    return [verdict for found in results for verdict in found.verdicts()]


def rate(puzzle: Puzzle | str, *, timeout: float | None = None) -> str | None:
    """The level of the reasoning that it needs, or None unless it has exactly one solution."""
    report, _ = search(as_puzzle(puzzle), RATING, timeout)
    return LEVELS[report.level] if report.solutions == 1 else None


def rate_many(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[str | None]:
    results = search_many(as_list(puzzles), RATING, **effort)
    return [level for found in results for level in found.levels()]


def levels(puzzles: Puzzles, **effort: Unpack[Effort]) -> list[str | None]:
    """The same, but a puzzle with several solutions can be played, and so has a level too."""
    results = search_many(as_list(puzzles), RATING, **effort)
    return [level for found in results for level in found.levels(most=2)]
