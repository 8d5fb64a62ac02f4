"""Generate puzzles that have one solution and meet the user's wishes.

A seed numbers an endless run of attempts. The result is the first of them that fit the wishes and
are no repeats, so it does not depend on who makes which.
"""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.memory import claim
from fastpuzzle._run.scheduling import Executor, map_chunks, ranges
from fastpuzzle.errors import LARGEST, PuzzleError, whole_number
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.digging import Generated, attempt
from fastpuzzle.sudoku.model import masks_of
from fastpuzzle.sudoku.wishes import Wishes

MOST_CELLS = 10**9  # in one array of puzzles

# The attempts in a chunk, and how many may fail in a row: by size, and for two kinds apart.
PACES = {4: (256, 10**4), 6: (64, 10**5), 9: (8, 30_000), 12: (2, 10**4), 16: (1, 1000)}
PACES |= {5: (64, 10**4), 7: (16, 30_000), 8: (16, 30_000), 25: (1, 200)}
CLASSIC_PACE, VARIANT_PACE = (512, 5 * 10**6), (1, 25_000)
PATTERN_CHUNK = 16
HASTE = 25  # a wish that may be hopeless gets that many times fewer, until an attempt has met it


def generate(**wishes: Any) -> str:
    """One puzzle, as the line that the command prints.

    The wishes are `level`, `needs`, `rating`, `givens`, `pattern`, `symmetry`, `variant`, `size`
    and `shape`, beside `seed` and `timeout`. A range is `"30..36"`, a pair, or one number.
    """
    [made] = _made(checked := Wishes(**wishes), 1, 1, None)
    return _with_rules(made) if checked.variant else text.line(made.puzzles[0])


def generate_many(
    count: int, *, jobs: int | None = None, executor: Executor | None = None, **wishes: Any
) -> Any:
    """Different puzzles, as an array (count, size, size); those of a variant as a list of lines."""
    checked = Wishes(**wishes)
    count = whole_number("count", count, most=MOST_CELLS // checked.orbits.size)
    claim(2 * count * checked.orbits.size)
    parts = _made(checked, count, jobs, executor)
    if checked.variant:
        return [_with_rules(made) for made in parts]
    return np.concatenate([made.puzzles for made in parts])


def generate_batches(
    count: int, *, jobs: int | None = None, executor: Executor | None = None, **wishes: Any
) -> Iterator[Generated]:
    """The same puzzles with their solutions, some hundreds at a time."""
    return _made(Wishes(**wishes), whole_number("count", count), jobs, executor)


def _with_rules(made: Generated) -> str:
    from fastpuzzle.sudoku.variants import write

    return write(made.shape, masks_of(made.puzzles[0]))


def _made(
    wishes: Wishes, count: int, jobs: int | None, executor: Executor | None
) -> Iterator[Generated]:
    chunk, patience = _pace(wishes)
    made, failed, deadline, seen = 0, 0, Deadline(wishes.timeout), set[Any]()
    attempts = _attempts(chunk, 0 if wishes.wording else count)
    results: Any = map_chunks(partial(attempt, wishes), attempts, jobs, executor)
    with contextlib.closing(results):
        for dug, work in results:
            # A classic puzzle is dug from one of 6 × 10^21 grids, so it never comes twice.
            new = dug if dug.shape.classic and wishes.pattern is None else _unseen(dug, seen)
            if wanted := min(len(new.puzzles), count - made):
                yield new if wanted == len(new.puzzles) else new.part(slice(wanted))
                made, failed, deadline = made + wanted, 0, Deadline(wishes.timeout)
            else:
                failed += work
                deadline.check()
            if made == count:
                return
            if failed >= (patience // HASTE if wishes.may_be_hopeless and not made else patience):
                wished = " and ".join(wishes.wording + ["was new"] * (made > 0))
                raise PuzzleError(
                    f"{f'after {made:,} puzzles, ' * (made > 0)}none of {failed:,} puzzles of size "
                    f"{wishes.shape.size} {wished}: such puzzles are too rare, or there are none"
                )


def _pace(wishes: Wishes) -> tuple[int, int]:
    if wishes.variant in ("killer", "thermo"):
        return VARIANT_PACE
    in_lanes = wishes.shape.classic and not wishes.variant
    chunk, patience = CLASSIC_PACE if in_lanes else PACES[wishes.shape.size]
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


def _unseen(dug: Generated, seen: set[Any]) -> Generated:
    """The puzzles that have not come before. They are added to those seen."""
    places, rules = [], hash(dug.shape)
    for place, puzzle in enumerate(dug.puzzles):
        if (key := (rules, puzzle.tobytes())) not in seen:
            places.append(place)
            seen.add(key)
    return dug if len(places) == len(dug.puzzles) else dug.part(places)
