"""Search one grid in all lanes: sweep, guess where a lane stalls, and refill those that end."""

from typing import NamedTuple

from fastpuzzle._native.bits import bits, lowest_bit
from fastpuzzle._native.kernel import U32, inlined, kernel
from fastpuzzle._native.memory import as_vectors
from fastpuzzle._native.records import Record
from fastpuzzle._native.vector import load, where
from fastpuzzle.sudoku.engine.general.job import (
    Job,
    count_solution,
    has_work,
    is_at_limit,
    masks_in_hand,
    next_grid,
)
from fastpuzzle.sudoku.engine.general.sweeper.branches import (
    Branches,
    guess,
    refill,
    start_in_one_lane,
)
from fastpuzzle.sudoku.engine.general.sweeper.choosing import (
    Weights,
    choose,
    heaviest_digit,
    note_dead_end,
    start_weights,
)
from fastpuzzle.sudoku.engine.general.sweeper.plan import Plan
from fastpuzzle.sudoku.engine.general.sweeper.propagators import LANES, each
from fastpuzzle.sudoku.engine.general.sweeper.sweep import Grids, sweep

FEW_CHANGES = 12  # a lane whose sweep changed no more cells than this guesses

# The first guesses shape the whole tree, and are made when the weights know nothing. So a search
# with no solution yet starts again: often at first, and then rarely enough to waste little.
FIRST_RESTART, LAST_EARLY_RESTART = 50, 800  # sweeps


class Clock(Record):
    sweeps: int
    next_restart: int


class Sweeper(NamedTuple):
    plan: Plan
    grids: Grids
    branches: Branches
    weights: Weights
    clock: Clock


@inlined
def start(sweeper: Sweeper, masks: U32) -> None:
    board = as_vectors(sweeper.grids.board, LANES)
    for cell in range(len(masks)):
        board[cell] = each(masks[cell])
    start_in_one_lane(sweeper.branches.stacks)


@inlined
def step(sweeper: Sweeper, job: Job) -> None:
    plan, weights, branches = sweeper.plan, sweeper.weights, sweeper.branches
    board, stacks = sweeper.grids.board, branches.stacks
    outcome = sweep(plan, sweeper.grids, load(stacks.kept, 0, LANES))
    cells, options = choose(weights, plan, as_vectors(board, LANES))
    dead, alive = stacks.busy & outcome.dead, stacks.busy & ~outcome.dead
    solved = alive & ~where(options | outcome.changes)
    for lane in bits(solved):
        if not is_at_limit(job):
            solution = count_solution(job)
            for cell in range(len(solution)):
                solution[cell] = lowest_bit(board[cell * LANES + lane]) + 1
    for lane in bits(dead):
        guessed = stacks.of_lane[lane].guessed
        note_dead_end(weights, plan, guessed, outcome.blamed[lane], outcome.failure[lane])
    for lane in bits(alive & where(options & (outcome.changes <= FEW_CHANGES))):
        guess(branches, board, lane, cells[lane], heaviest_digit(weights, options[lane]))
    stacks.busy, stacks.kept[:] = alive & ~solved, 0xFFFF
    refill(branches, board)


@kernel
def advance(sweeper: Sweeper, job: Job, budget: int) -> None:
    """Work on the job for so many sweeps."""
    clock = sweeper.clock
    while has_work(job) and budget > 0:
        if not job.place.is_loaded:
            start_weights(sweeper.weights, sweeper.plan)
            start(sweeper, masks_in_hand(job))
            job.place.is_loaded, clock.sweeps, clock.next_restart = True, 0, FIRST_RESTART
        elif clock.sweeps == clock.next_restart and not job.counts[job.place.grid]:
            start(sweeper, masks_in_hand(job))
            clock.next_restart *= 2 if clock.sweeps < LAST_EARLY_RESTART else 4
        step(sweeper, job)
        clock.sweeps += 1
        budget -= 1
        if not sweeper.branches.stacks.busy or is_at_limit(job):
            next_grid(job.place)


@kernel
def settle(plan: Plan, grids: Grids, masks: U32) -> None:
    """Narrow up to `LANES` grids as far as sweeps go, with no guess. A dead one becomes zeros."""
    cells = plan.size**2
    count = len(masks) // cells
    for index in range(len(masks)):
        grids.board[index % cells * LANES + index // cells] = masks[index]
    alive, kept, quiet = (1 << count) - 1, each(0), 0
    while quiet < 2:  # a sweep that changes no cell may still find that a group requires a digit
        outcome = sweep(plan, grids, kept)
        alive &= ~outcome.dead
        kept, quiet = each(-1), 0 if alive & where(outcome.changes) else quiet + 1
    for lane in range(count):
        for cell in range(cells):
            masks[lane * cells + cell] = grids.board[cell * LANES + lane] * (alive >> lane & 1)
