"""Count the solutions of one grid on many workers.

The count goes in *waves*. Each worker gets some of the pending branches, searches them for a fixed
number of rounds, and returns its count and the branches that it has left. So the work stays even
whatever the shape of the tree, and the count so far is always known.
"""

from functools import partial

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I64, U8, U16
from fastpuzzle._run import progress
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Executor, job_count, map_chunks
from fastpuzzle.sudoku.engine.lanes.alone import MASK_OF_DIGIT
from fastpuzzle.sudoku.engine.lanes.bands import ALL_DIGITS
from fastpuzzle.sudoku.engine.lanes.driver import job_for, start, workbench
from fastpuzzle.sudoku.engine.lanes.frames import masks_of
from fastpuzzle.sudoku.engine.lanes.search import begin_counting, search
from fastpuzzle.sudoku.engine.lanes.teams import LEVEL, Lanes

FIRST_ROUNDS = 2000  # about a millisecond. Each wave is twice as long as the last, up to:
MOST_ROUNDS, MOST_ROUNDS_ON_AN_EXECUTOR = 64_000, 2_000_000
SECONDS_A_ROUND = 2e-6  # on a slow CPU
DIGITS_IN = np.array([mask.bit_count() for mask in range(ALL_DIGITS + 1)], np.uint8)


def count_shared(
    grid: U8 | U16, limit: int, timeout: float | None, jobs: int | None, executor: Executor | None
) -> tuple[U8, I64, np.ndarray]:
    """What `count_solutions` gives for an array of one grid."""
    job, deadline, jobs = job_for(grid, limit), Deadline(timeout), job_count(jobs)
    unfinished = start(job, FIRST_ROUNDS)
    while unfinished and not job.counts[0] and not deadline.passed():  # it may need restarts
        unfinished = search(job, workbench.lanes, True, FIRST_ROUNDS)
    if not unfinished or deadline.passed():
        return job.solutions, job.counts, np.array([bool(unfinished)])
    # Starting again pays, since the first guesses were not made with twins in mind.
    branches, found, rounds = _as_masks(grid), 0, FIRST_ROUNDS
    most = MOST_ROUNDS if executor is None else MOST_ROUNDS_ON_AN_EXECUTOR
    try:
        while len(branches) and found < limit and not deadline.passed():
            progress.report(f"{found:,} solutions so far")
            in_time = FIRST_ROUNDS + max(deadline.remaining(), 0) / SECONDS_A_ROUND
            rounds = int(min(2 * rounds, most, in_time))
            work = partial(_count_some, limit - found, rounds)
            waves = map_chunks(work, _dealt(branches, jobs), jobs, executor, streaming=False)
            counts, left = zip(*waves)
            found, branches = min(found + sum(counts), limit), np.concatenate(left)
    finally:
        progress.report("")
    job.counts[0] = max(found, job.counts[0])
    return job.solutions, job.counts, np.array([len(branches) > 0 and found < limit])


def _as_masks(grid: U8 | U16) -> U16:
    masks: np.ndarray = grid if grid.dtype == np.uint16 else MASK_OF_DIGIT[grid]
    return masks.reshape(1, 81)


def _dealt(branches: U16, jobs: int) -> list[U16]:
    """Each worker gets branches of all sizes, and takes the smallest first to keep them few."""
    order = np.argsort(DIGITS_IN[branches & ALL_DIGITS].sum(axis=1))
    return [branches[order[first::jobs]] for first in range(min(jobs, len(branches)))]


def _count_some(limit: int, rounds: int, branches: U16) -> tuple[int, U16]:
    job, lanes = job_for(branches, limit), workbench.lanes
    begin_counting(lanes)
    search(job, lanes, True, rounds)
    return sum(job.counts.tolist()), np.concatenate([_pending(lanes), branches[lanes.loaded :]])


def _pending(lanes: Lanes) -> U16:
    """Every frame on the stacks of the active lanes."""
    tops, bottoms = lanes.top.tolist(), lanes.bottom.tolist()
    places = [at for k in bits(lanes.active) for at in range(bottoms[k], tops[k] + 1, LEVEL)]
    return masks_of(lanes.frames, places)
