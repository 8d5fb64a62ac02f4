"""Count the solutions of many puzzles, and keep the first of each."""

import numpy as np

from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import inlined, kernel
from fastpuzzle._native.memory import scratch, vectors
from fastpuzzle._native.vector import convert, select, splat, spread, store, where
from fastpuzzle.sudoku.engine.lanes.choose import (
    CALM_AFTER_A_GUESS,
    CALM_AT_FIRST,
    COUNTING,
    choose,
    sweeps_for,
)
from fastpuzzle.sudoku.engine.lanes.frames import (
    from_digits,
    from_masks,
    split,
    to_digits,
    weight,
)
from fastpuzzle.sudoku.engine.lanes.propagate import LANES, lanes_of, sweep
from fastpuzzle.sudoku.engine.lanes.teams import (
    EVERY_LANE,
    LEVEL,
    NOBODY,
    Job,
    Lanes,
    behind,
    flags,
    heads,
    new_stack,
    recruit,
    reset,
    team_of,
    whole,
)
from fastpuzzle.sudoku.engine.lanes.transposing import GATHERED, gather, scatter
from fastpuzzle.sudoku.engine.lanes.twins import drop_twins

MOST_FUEL = 2**31 - 1
MANY = 16  # solutions, from which on it pays to look for twins


@inlined
def start(job: Job, lanes: Lanes, lane: int, attempt: int) -> None:
    first = 81 * lanes.puzzle[lane]
    if len(job.masks):
        from_masks(job.masks[first:], new_stack(lanes, lane))
    else:
        from_digits(job.digits[first:], new_stack(lanes, lane))
    lanes.attempt[lane], lanes.fuel[lane] = attempt, sweeps_for(attempt)
    lanes.guessed &= ~(1 << lane)


@inlined
def refill(job: Job, lanes: Lanes, active: int) -> int:
    """Give idle lanes the next puzzles, or else branches. Returns the active lanes."""
    loaded = lanes.loaded
    while active != EVERY_LANE and loaded < len(job.counts):
        lane = lowest_bit(~active)
        lanes.puzzle[lane], job.counts[loaded] = loaded, 0
        start(job, lanes, lane, lanes.first_attempt)
        active |= 1 << lane
        loaded += 1
    lanes.loaded = loaded
    return active if active == EVERY_LANE else recruit(lanes, active)


@inlined
def propagate(lanes: Lanes, orders: np.ndarray, active: int, waiting: int) -> tuple[int, ...]:
    """Sweep until some lane needs more. Returns the lanes: dead, solved, stalled, out of fuel."""
    cells = vectors(np.uint16, LANES, GATHERED)
    gather(lanes.frames, lanes.top, cells)
    fuel, leading = whole(lanes.fuel), heads(lanes, active)
    cost = convert(popcount(whole(lanes.ahead) & active & ~waiting), np.int32)
    guessed = spread(np.uint16, LANES, lanes.guessed)
    calm = select(guessed, lanes_of(CALM_AFTER_A_GUESS), lanes_of(CALM_AT_FIRST))
    dead = solved = stalled = spent = 0
    while not dead | solved | stalled | spent:
        dead, solved, changed = sweep(cells, orders, active)
        stalled = where(changed <= calm) & active & ~(dead | solved)
        fuel -= cost
        spent = where(fuel < 0) & leading
    store(lanes.fuel, 0, fuel)
    counting = whole(lanes.attempt) == COUNTING
    if where(counting) & active:
        stalled &= ~drop_twins(cells, counting)
    scatter(cells, lanes.frames, lanes.top)
    return dead, solved, stalled, spent


@inlined
def restart(job: Job, lanes: Lanes, spent: int, active: int) -> tuple[int, int]:
    """Start again each puzzle whose fuel ran out before a solution. Returns (active, restarted)."""
    restarted = 0
    for lane in bits(spent):
        if job.counts[lanes.puzzle[lane]]:
            lanes.fuel[lane] = MOST_FUEL
        else:
            start(job, lanes, lane, lanes.attempt[lane] + 1)
            restarted |= team_of(lanes, lane)
            active = active & ~team_of(lanes, lane) | 1 << lane
    return active, restarted


@inlined
def record(job: Job, lanes: Lanes, solved: int, leading: int, active: int) -> tuple[int, int]:
    """Count the solved lanes. Returns (active, waiting for those ahead to finish)."""
    waiting = 0
    for lane in bits(solved):
        if not active >> lane & 1:
            continue
        puzzle = lanes.puzzle[lane]
        count = job.counts[puzzle]
        if count == 0 and not leading >> lane & 1:
            waiting |= 1 << lane
            if job.limit == 1:
                active &= ~behind(lanes, lane)
                lanes.bottom[lane] = lanes.top[lane]
            continue
        frame = lanes.frames[lanes.top[lane] :]
        if count == 0:
            to_digits(frame, job.solutions[81 * puzzle :])
        job.counts[puzzle] = count + min(weight(frame), job.limit - count)
        if job.counts[puzzle] == job.limit:
            active &= ~team_of(lanes, lane)
        elif job.counts[puzzle] > MANY:
            lanes.attempt[lane] = COUNTING
    return active, waiting & active


@inlined
def guess(lanes: Lanes, orders: np.ndarray, stalled: int) -> int:
    """Put a guess above each stalled lane that has one left to make, and return those."""
    digit, triad = choose(orders, whole(lanes.attempt))
    digits, triads = scratch(np.uint16, LANES), scratch(np.uint16, LANES)
    store(digits, 0, digit)
    store(triads, 0, triad)
    guessing = stalled & where(digit)
    for lane in bits(guessing):
        frame = lanes.frames[lanes.top[lane] :]
        split(frame, frame[LEVEL:], digits[lane], triads[lane])
    lanes.guessed |= guessing
    return guessing


@inlined
def move(lanes: Lanes, pushing: int, popping: int) -> int:
    """Move the tops of the stacks. Returns the lanes that had nothing to go back to."""
    top = whole(lanes.top)
    exhausted = popping & where(top == whole(lanes.bottom))
    store(lanes.top, 0, top + (flags(pushing) & LEVEL) - (flags(popping & ~exhausted) & LEVEL))
    return exhausted


@kernel
def begin_counting(lanes: Lanes) -> None:
    """For a job whose first solutions do not matter. `search` is then to resume it."""
    reset(lanes, 0)
    lanes.first_attempt = COUNTING


@kernel
def search(job: Job, lanes: Lanes, resume: bool, rounds: int) -> int:
    """Work for so many rounds. Returns 0 once all is done; otherwise call again to resume."""
    orders = vectors(np.uint16, LANES, 36)
    if not resume:
        reset(lanes, 0)
    active = lanes.active & where(whole(lanes.puzzle) != NOBODY)
    waiting = lanes.waiting & active
    while True:
        active = refill(job, lanes, active)
        if not active or not rounds:
            break
        rounds -= 1
        leading = heads(lanes, active)
        dead, solved, stalled, spent = propagate(lanes, orders, active, waiting)
        active, restarted = restart(job, lanes, spent, active)
        active, waiting = record(job, lanes, solved & ~restarted, leading, active)
        moving = active & ~restarted & ~waiting
        pushing = guess(lanes, orders, stalled & moving) if stalled & moving else 0
        active &= ~move(lanes, pushing, (dead | solved) & moving)
    lanes.active, lanes.waiting = active, waiting
    nobody = splat(np.int32, LANES, NOBODY)
    store(lanes.puzzle, 0, select(flags(active), whole(lanes.puzzle), nobody))
    return active
