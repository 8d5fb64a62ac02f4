"""Generate puzzles that have one solution and meet the user's wishes.

A seed numbers an endless run of attempts. The result is the first of them that fit the wishes and
are no repeats, so it does not depend on who makes which.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.memory import claim
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import ITEMS, Batch, masks_of
from fastpuzzle.sudoku.draws import draws
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.wishes import Order, Wishes, order_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.sudoku.reasoning.catalog import Goal

MOST_CELLS = 10**9  # in one array of puzzles

# By size: the attempts in a chunk, and how many may fail in a row.
ATTEMPTS = {4: (256, 10**4), 6: (64, 10**5), 9: (8, 30_000), 12: (2, 10**4), 16: (1, 1000)}
LARGEST_ATTEMPTS, LANE_ATTEMPTS = (1, 200), (512, 5 * 10**6)
PATTERN_CHUNK = 16
HASTE = 25  # givens, patterns and ratings that no attempt has met yet get that many times fewer


class Generated(NamedTuple):
    """Some puzzles. Those of a variant come one at a time, since each has its own rules."""

    batch: Batch
    solutions: U8
    text: str | None = None  # of a variant, with its rules
    level: str | None = None  # of a killer or a thermo sudoku, which `rate` cannot give


class _Repeats:
    def __init__(self, order: Order) -> None:
        # A classic puzzle is dug from one of 6 × 10^21 grids, so it never comes twice.
        self._possible = bool(order.variant) or not order.shape.classic or order.pattern is not None
        self._seen: set[str | bytes] = set()

    def new(self, grids: U8, line: str | None) -> np.ndarray:
        """The places of the puzzles that have not come before."""
        if not self._possible:
            return np.arange(len(grids))
        places = []
        for at, grid in enumerate(grids):
            if (key := line or grid.tobytes()) not in self._seen:
                places.append(at)
                self._seen.add(key)
        return np.array(places, int)


def generate(**wishes: Unpack[Wishes]) -> str:
    """One puzzle, as the line that the command prints.

    The wishes are `level`, `needs`, `rating`, `givens`, `pattern`, `symmetry`, `variant`, `size`
    and `shape`, beside `seed` and `timeout`.
    """
    [made] = generate_batches(1, jobs=1, **wishes)
    return made.text or text.line(made.batch.grids[0])


def generate_many(
    count: int,
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **wishes: Unpack[Wishes],
) -> Any:
    """Different puzzles, as an array (count, size, size); those of a variant as a list of lines."""
    order = order_of(wishes)
    cells = order.shape.size**2
    claim(2 * cells * (count := whole_number("count", count, most=MOST_CELLS // cells)))
    made = _made(order, count, jobs, executor)
    return (
        [m.text for m in made] if order.variant else np.concatenate([m.batch.grids for m in made])
    )


def generate_batches(
    count: int,
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    **wishes: Unpack[Wishes],
) -> Iterator[Generated]:
    """The same puzzles with their solutions, some hundreds at a time."""
    return _made(order_of(wishes), whole_number("count", count), jobs, executor)


def _made(
    order: Order, count: int, jobs: int | None, executor: "Executor | None"
) -> Iterator[Generated]:
    shape, made, failed, deadline = order.shape, 0, 0, Deadline(order.timeout)
    in_lanes = shape.classic and not order.variant
    chunk, patience = LANE_ATTEMPTS if in_lanes else ATTEMPTS.get(shape.size, LARGEST_ATTEMPTS)
    chunk = 1 if order.variant else chunk if order.pattern is None else min(chunk, PATTERN_CHUNK)
    hasty = order.givens or order.pattern is not None or "rated" in order.wording
    repeats = _Repeats(order)
    attempt = partial(_attempt_variant if order.variant else _attempt, order)
    attempts = _attempts(chunk, 0 if order.wording else count)
    results: Any = map_chunks(attempt, attempts, jobs, executor)
    with contextlib.closing(results):
        for tried, (batch, solutions, line, level) in results:
            if len(picks := repeats.new(batch.grids, line)[: count - made]):
                batch = batch._replace(
                    grids=batch.grids[picks], lines=made + 1 + np.arange(len(picks))
                )
                yield Generated(batch, solutions[picks], line, level)
                made, failed, deadline = made + len(picks), 0, Deadline(order.timeout)
            else:
                failed += tried
                deadline.check()
            if made == count:
                return
            if failed >= (patience // HASTE if hasty and not made else patience):
                wanted = " and ".join(filter(None, [order.wording, "was new" * (made > 0)]))
                raise PuzzleError(
                    f"{f'after {made:,} puzzles, ' * (made > 0)}none of {failed:,} puzzles of size "
                    f"{shape.size} {wanted}: such puzzles are too rare, or there are none"
                )


def _attempts(chunk: int, expected: int) -> Iterator[range | None]:
    """As many as are sure to be needed. Then small chunks first, since a few are often enough."""
    yield from ranges(expected, chunk)
    yield None  # so that no worker starts on more before it is known that they are wanted
    start = expected
    while start < LARGEST - chunk:
        stop = start + min(max(start - expected, 16), chunk)
        yield range(start, stop)
        start = stop


def _attempt(order: Order, indices: range) -> tuple[int, Generated]:
    """How many attempts' work was done, and the puzzles that fit."""
    shape, tried = order.shape, len(indices)
    deadline = Deadline(order.timeout and order.timeout * len(indices))
    puzzles, solutions = _dig(order, indices, deadline)
    if order.pattern is not None:
        from fastpuzzle.sudoku.patterned import fit_pattern

        puzzles, solutions, tried = fit_pattern(
            solutions, order.pattern, shape, order.seed, indices, deadline
        )
    elif order.givens:
        fits = np.count_nonzero(puzzles, axis=(1, 2)) <= order.givens[-1]
        puzzles, solutions = puzzles[fits], solutions[fits]
    if order.goal:
        fits = _fits(order.goal, shape, puzzles)
        puzzles, solutions = puzzles[fits], solutions[fits]
    batch = Batch(puzzles, None, np.arange(len(puzzles)), {}, ITEMS, shape=shape)
    return tried, Generated(batch, solutions)


def _attempt_variant(order: Order, indices: range) -> tuple[int, Generated]:
    """One attempt. A jigsaw is made like any puzzle, once it has its regions."""
    from fastpuzzle.sudoku.variants import generating, layouts
    from fastpuzzle.sudoku.variants.text import write

    size, deadline = order.shape.size, Deadline(order.timeout)
    if order.variant == "jigsaw":
        shape = layouts.random_jigsaw(size, order.seed, indices.start)
        tried, made = _attempt(order._replace(shape=shape), indices)
        lines = [write(shape, masks) for masks in made.batch.masks()]
        return tried, made._replace(text="".join(lines))
    puzzle = generating.made(
        str(order.variant), size, order.level, order.seed, indices.start, deadline
    )
    batch = Batch(puzzle.givens[None], None, np.arange(1), {}, ITEMS, shape=puzzle.shape)
    return 1, Generated(batch, puzzle.solution[None], puzzle.puzzle, puzzle.level)


def _dig(order: Order, indices: range, deadline: Deadline) -> tuple[U8, U8]:
    """Each attempt stops at a number of givens that is drawn from the range, or else goes on."""
    shape, goal = order.shape, order.goal
    floors = np.full(len(indices), 0 if order.pattern is None else shape.size**2)
    if order.givens and order.pattern is None:
        floors = order.givens[0] + draws(order.seed, np.array(indices), 1)[:, 0] % len(order.givens)
    if shape.classic:
        from fastpuzzle.sudoku.engine.lanes.minimal import new_puzzles

        return new_puzzles(order.seed, indices, order.orbits, floors)
    from fastpuzzle.sudoku.digging import dug_puzzles

    pipeline = goal.pipeline if goal and goal.must_finish and shape.size >= 9 else None
    minimal = not order.variant  # a minimal jigsaw is all but never easy
    return dug_puzzles(
        shape, order.seed, indices, order.orbits, floors, pipeline, deadline, minimal
    )


def _fits(goal: "Goal", shape: Shape, puzzles: U8) -> np.ndarray:
    from fastpuzzle.sudoku.engine.strategies.driver import Engine

    engine = Engine(shape, goal.pipeline, rates=True, ceiling=goal.tenths.stop - 1)
    ends = engine.run(masks_of(puzzles), np.ones(len(puzzles)))
    if not goal.must_finish:
        return ~ends.solved | (ends.tenths >= goal.tenths.start)
    fits = ends.solved & (ends.tenths >= goal.tenths.start) & (ends.tenths < goal.tenths.stop)
    return fits & (ends.stages == len(goal.pipeline) - 1) if goal.needs_last else fits
