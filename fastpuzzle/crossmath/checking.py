"""Say whether a puzzle has one solution, and how hard it is."""

from typing import TYPE_CHECKING

from fastpuzzle.crossmath.engine.solver import COUNT, RATE
from fastpuzzle.crossmath.outcomes import Outcome
from fastpuzzle.crossmath.puzzles import Puzzle, as_puzzle
from fastpuzzle.crossmath.solving import Puzzles, search, search_many
from fastpuzzle.errors import LEVELS

if TYPE_CHECKING:
    from concurrent.futures import Executor


def check(puzzle: Puzzle | str, *, timeout: float | None = None) -> str:
    """`unique`, `multiple`, `unsolvable`, or `invalid: ` and the clash."""
    return search(as_puzzle(puzzle), COUNT, 2, timeout).judgement


def check_many(
    puzzles: Puzzles,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[str]:
    return [found.judgement for found in search_many(puzzles, COUNT, 2, timeout, jobs, executor)]


def rate(puzzle: Puzzle | str, *, timeout: float | None = None) -> str | None:
    """The level of the reasoning that it needs, or None unless it has exactly one solution."""
    return _level(search(as_puzzle(puzzle), RATE, 2, timeout))


def rate_many(
    puzzles: Puzzles,
    *,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> list[str | None]:
    return list(map(_level, search_many(puzzles, RATE, 2, timeout, jobs, executor)))


def _level(outcome: Outcome) -> str | None:
    return LEVELS[outcome.level] if outcome.solutions == 1 else None
