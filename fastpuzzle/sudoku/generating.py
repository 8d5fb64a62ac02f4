"""Generate puzzles that have one solution and meet the user's wishes.

A seed numbers an endless run of attempts. The result is the first of them that fit the wishes and
are no repeats, so it does not depend on who makes which.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.memory import claim
from fastpuzzle._run.scheduling import Executor, map_chunks, ranges
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import ITEMS, Batch, masks_of
from fastpuzzle.sudoku.digging import Dug, attempt
from fastpuzzle.sudoku.wishes import Wishes

MOST_CELLS = 10**9  # in one array of puzzles

# The attempts in a chunk, and how many may fail in a row: by size, and for the faster and slower.
PACES = {4: (256, 10**4), 6: (64, 10**5), 9: (8, 30_000), 12: (2, 10**4), 16: (1, 1000)}
CLASSIC_PACE, SLOW_PACE = (512, 5 * 10**6), (1, 200)
PATTERN_CHUNK = 16
HASTE = 25  # givens, patterns and ratings that no attempt has met yet get that many times fewer


class Generated(NamedTuple):
    """Some puzzles. Those of a variant come one at a time, since each has its own rules."""

    batch: Batch
    solutions: U8
    level: str | None  # of a killer or a thermo sudoku, which `rate` cannot give


def generate(**wishes: Any) -> str:
    """One puzzle, as the line that the command prints.

    The wishes are `level`, `needs`, `rating`, `givens`, `pattern`, `symmetry`, `variant`, `size`
    and `shape`, beside `seed` and `timeout`. A range is `"30..36"`, a pair, or one number.
    """
    [(batch, *_)] = _made(checked := Wishes(**wishes), 1, 1, None)
    return _with_rules(batch) if checked.variant else text.line(batch.grids[0])


def generate_many(
    count: int, *, jobs: int | None = None, executor: Executor | None = None, **wishes: Any
) -> Any:
    """Different puzzles, as an array (count, size, size); those of a variant as a list of lines."""
    checked = Wishes(**wishes)
    count = whole_number("count", count, most=MOST_CELLS // checked.orbits.size)
    claim(2 * count * checked.orbits.size)
    batches = (made.batch for made in _made(checked, count, jobs, executor))
    return (
        [*map(_with_rules, batches)]
        if checked.variant
        else np.concatenate([b.grids for b in batches])
    )


def generate_batches(
    count: int, *, jobs: int | None = None, executor: Executor | None = None, **wishes: Any
) -> Iterator[Generated]:
    """The same puzzles with their solutions, some hundreds at a time."""
    return _made(Wishes(**wishes), whole_number("count", count), jobs, executor)


def _with_rules(batch: Batch) -> str:
    from fastpuzzle.sudoku.variants import write

    return write(batch.rules, masks_of(batch.grids[0]))


def _made(
    wishes: Wishes, count: int, jobs: int | None, executor: Executor | None
) -> Iterator[Generated]:
    chunk, patience = _pace(wishes)
    made, failed, deadline, seen = 0, 0, Deadline(wishes.timeout), set[Any]()
    attempts = _attempts(chunk, 0 if wishes.wording else count)
    results: Any = map_chunks(partial(attempt, wishes), attempts, jobs, executor)
    with contextlib.closing(results):
        for dug in results:
            # A classic puzzle is dug from one of 6 × 10^21 grids, so it never comes twice.
            is_sure = dug.shape.classic and wishes.pattern is None
            picks = slice(count - made) if is_sure else _unseen(dug, seen)[: count - made]
            if len(puzzles := dug.puzzles[picks]):
                numbers = np.arange(made + 1, made + 1 + len(puzzles))
                batch = Batch(puzzles, None, numbers, {}, ITEMS, shape=dug.shape)
                yield Generated(batch, dug.solutions[picks], dug.level)
                made, failed, deadline = made + len(puzzles), 0, Deadline(wishes.timeout)
            else:
                failed += dug.work
                deadline.check()
            if made == count:
                return
            if failed >= (patience // HASTE if wishes.may_be_hopeless and not made else patience):
                wanted = " and ".join(wishes.wording + ["was new"] * (made > 0))
                raise PuzzleError(
                    f"{f'after {made:,} puzzles, ' * (made > 0)}none of {failed:,} puzzles of size "
                    f"{wishes.shape.size} {wanted}: such puzzles are too rare, or there are none"
                )


def _pace(wishes: Wishes) -> tuple[int, int]:
    if wishes.variant in ("killer", "thermo"):
        return SLOW_PACE
    in_lanes = wishes.shape.classic and not wishes.variant
    chunk, patience = CLASSIC_PACE if in_lanes else PACES.get(wishes.shape.size, SLOW_PACE)
    most = 1 if wishes.variant else chunk if wishes.pattern is None else PATTERN_CHUNK
    return min(chunk, most), patience


def _attempts(chunk: int, expected: int) -> Iterator[range | None]:
    """As many as are sure to be needed. Then small chunks first, since a few are often enough."""
    yield from ranges(expected, chunk)
    yield None  # so that no worker starts on more before it is known that they are wanted
    start = expected
    while start < LARGEST - chunk:
        stop = start + min(max(start - expected, 16), chunk)
        yield range(start, stop)
        start = stop


def _unseen(dug: Dug, seen: set[Any]) -> list[int]:
    """The places of the puzzles that have not come before. They are added to those seen."""
    places, rules = [], hash(dug.shape)
    for place, puzzle in enumerate(dug.puzzles):
        if (key := (rules, puzzle.tobytes())) not in seen:
            places.append(place)
            seen.add(key)
    return places
