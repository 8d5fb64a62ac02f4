"""Generate puzzles with one solution: of a level, with a symmetry, or needing a strategy.

A seed numbers an endless run of attempts. The result is the first of them that fit the request,
so it does not depend on who makes which.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.errors import LARGEST, LEVELS, PuzzleError, one_of, whole_number
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import masks_of
from fastpuzzle.sudoku.shape import Shape, settle_shape
from fastpuzzle.sudoku.symmetry import SYMMETRIES, orbits_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.sudoku.reasoning.catalog import Goal

FORESTALLED = ("direct-claiming", "x-chain")
MOST_CELLS = 10**9  # in one array of puzzles

# By size: the attempts in a chunk, and how many may fail in a row.
ATTEMPTS = {4: (256, 10**4), 6: (64, 10**5), 9: (8, 30_000), 12: (2, 10**4), 16: (1, 1000)}
LARGEST_ATTEMPTS, LANE_ATTEMPTS = (1, 200), (512, 5 * 10**6)


class Order(NamedTuple):
    """What is asked for."""

    shape: Shape
    orbits: I64
    goal: "Goal | None"
    seed: int
    timeout: float | None

    @classmethod
    def checked(
        cls, shape: Shape, symmetry: Any, level: Any, needs: Any, seed: Any, timeout: Any
    ) -> "Order":
        seconds(timeout)
        orbits = orbits_of(one_of("symmetry", symmetry, SYMMETRIES), shape.size)
        goal = None
        if level is not None or needs is not None:
            from fastpuzzle.sudoku.reasoning.catalog import goal_for

            goal = goal_for(None if level is None else one_of("level", level, LEVELS), needs)
            plain = shape.size <= 9 and not (shape.diagonal or shape.jigsaw)
            if plain and goal.needs_last and goal.ladder[-1].name in FORESTALLED:
                raise PuzzleError(
                    f"{goal.ladder[-1].name} is all but never the hardest step of a plain "
                    "puzzle: easier strategies get there first"
                )
        return cls(shape, orbits, goal, settle_seed(seed), timeout)


def generate(
    *,
    level: str | None = None,
    needs: str | None = None,
    symmetry: str = "none",
    size: int | None = None,
    shape: Shape | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> str:
    """One puzzle, as the line that the command prints. `needs` names its hardest strategy."""
    order = Order.checked(_shape(size, shape), symmetry, level, needs, seed, timeout)
    [(puzzles, _)] = made(order, 1, jobs=1)
    return text.line(puzzles[0])


def generate_many(
    count: int,
    *,
    level: str | None = None,
    needs: str | None = None,
    symmetry: str = "none",
    size: int | None = None,
    shape: Shape | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> U8:
    """Puzzles as an array (count, size, size). `timeout` is for each of them."""
    order = Order.checked(_shape(size, shape), symmetry, level, needs, seed, timeout)
    count = whole_number("count", count, most=MOST_CELLS // order.shape.size**2)
    return np.concatenate([puzzles for puzzles, _ in made(order, count, jobs, executor)])


def made(
    order: Order, count: int, jobs: int | None, executor: "Executor | None" = None
) -> Iterator[tuple[U8, U8]]:
    """Runs of puzzles and their solutions, `count` in all."""
    shape, failed, deadline = order.shape, 0, Deadline(order.timeout)
    chunk, patience = LANE_ATTEMPTS if shape.classic else ATTEMPTS.get(shape.size, LARGEST_ATTEMPTS)
    attempts = _growing(chunk) if order.goal else ranges(count, chunk)
    results: Any = map_chunks(partial(_attempt, order), attempts, jobs, executor)
    with contextlib.closing(results):
        for tried, puzzles, solutions in results:
            if len(puzzles):
                yield puzzles[:count], solutions[:count]
                count, failed, deadline = count - len(puzzles), 0, Deadline(order.timeout)
            else:
                failed += tried
                deadline.check()
            if count <= 0:
                return
            if order.goal and failed >= patience:
                raise PuzzleError(
                    f"none of {failed:,} puzzles of size {shape.size} {order.goal.wording}: "
                    "such puzzles are too rare, or there are none"
                )


def _growing(chunk: int) -> Iterator[range]:
    """Small chunks first, since a few attempts are often enough."""
    start = 0
    while start < LARGEST - chunk:
        stop = start + min(max(start, 16), chunk)
        yield range(start, stop)
        start = stop


def _shape(size: int | None, shape: Shape | None) -> Shape:
    if size is None:
        size = shape.size if isinstance(shape, Shape) else 9
    return settle_shape(shape, whole_number("size", size))


def _attempt(order: Order, indices: range) -> tuple[int, U8, U8]:
    puzzles, solutions = _dig(order, indices)
    if order.goal:
        fits = _fits(order.goal, order.shape, puzzles)
        puzzles, solutions = puzzles[fits], solutions[fits]
    return len(indices), puzzles, solutions


def _dig(order: Order, indices: range) -> tuple[U8, U8]:
    if order.shape.classic:
        from fastpuzzle.sudoku.minimal import minimal_puzzles

        return minimal_puzzles(order.seed, indices, order.orbits)
    from fastpuzzle.sudoku.digging import dug_puzzles

    goal = order.goal
    ladder = goal.ladder if goal and goal.must_finish and order.shape.size >= 9 else None
    deadline = Deadline(order.timeout and order.timeout * len(indices))
    return dug_puzzles(order.shape, order.seed, indices, order.orbits, ladder, deadline)


def _fits(goal: "Goal", shape: Shape, puzzles: U8) -> np.ndarray:
    from fastpuzzle.sudoku.reasoning.engine import Engine

    ends = Engine(shape, goal.ladder, rates=True).run(masks_of(puzzles), np.ones(len(puzzles)))
    if not goal.must_finish:
        return ~ends.solved | (ends.tenths >= goal.tenths.start)
    fits = ends.solved & (ends.tenths >= goal.tenths.start) & (ends.tenths < goal.tenths.stop)
    return fits & (ends.rungs == len(goal.ladder) - 1) if goal.needs_last else fits
