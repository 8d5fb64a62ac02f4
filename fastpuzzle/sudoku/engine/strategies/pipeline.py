"""Apply the first strategy that finds something, again and again, and guess when none does."""

from typing import NamedTuple

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import I64, U8, U32, helper, inlined, kernel
from fastpuzzle.sudoku.engine.strategies.board import (
    APPLIED,
    BROKEN,
    CLOCK,
    COUNTERS,
    FILLED,
    SINCE,
    Board,
    fill,
    homes_of,
    is_broken,
    load,
    remove,
)
from fastpuzzle.sudoku.engine.strategies.chains import alternating_chain
from fastpuzzle.sudoku.engine.strategies.intersections import intersection
from fastpuzzle.sudoku.engine.strategies.links import strong_links
from fastpuzzle.sudoku.engine.strategies.singles import (
    apply_values,
    full_house,
    hidden_single,
    naked_single,
)
from fastpuzzle.sudoku.engine.strategies.steps import ENOUGH, EXTRA, NOTHING, take_step
from fastpuzzle.sudoku.engine.strategies.subsets import fish, hidden_subset, naked_subset
from fastpuzzle.sudoku.engine.strategies.uniqueness import bivalue_grave, unique_loop
from fastpuzzle.sudoku.engine.strategies.wings import large_wing, pivot_wing, w_wing

(
    BACKTRACKING,
    USERS_OWN,
    APPLY_VALUES,
    FULL_HOUSE,
    HIDDEN_SINGLE,
    NAKED_SINGLE,
    INTERSECTION,
    NAKED_SUBSET,
    HIDDEN_SUBSET,
    FISH,
    STRONG_LINKS,
    PIVOT_WING,
    W_WING,
    LARGE_WING,
    CHAIN,
    UNIQUE_LOOP,  # this and the next assume one solution
    GRAVE,
) = range(17)

# A rung of the ladder. It is passed over once the rating has reached NEEDLESS_FROM.
KERNEL, DEGREE, RATING, NEEDLESS_FROM, REMOVED = range(5)
RUNG = 5
MOST_RUNGS = 128

# A grid's result. HARDEST is | rating in tenths | rung: 7 bits |.
OUTCOME, HARDEST, GUESSES = range(3)
RESULT = 3
UNFINISHED, SOLVED, STUCK, UNSOLVABLE = range(4)

# The entries of `Job.at`. ASKED is 1 more than the rung of a user's strategy that must run now.
GRID, LOADED, DEPTH, LAST_RUNG, ASKED = range(5)
STALLED, WAITING = -1, -2


class Job(NamedTuple):
    ladder: I64
    masks: U32  # each grid's candidates, which are replaced by those at its end
    unique: U8  # whether each grid is known to have one solution
    results: I64
    state: U32  # the memory of all that changes in the board
    stack: U32  # for each guess a copy of `state`, its cell, and the digits left to try
    at: I64
    rates: bool  # look for the easiest step of a strategy, not only the first


@inlined
def look(board: Board, which: int, degree: int) -> None:
    if which == HIDDEN_SINGLE:
        hidden_single(board, degree)
    elif which == NAKED_SINGLE:
        naked_single(board, degree)
    elif which == FULL_HOUSE:
        full_house(board, degree)
    elif which == INTERSECTION:
        intersection(board, degree)
    elif which == NAKED_SUBSET:
        naked_subset(board, degree)
    elif which == HIDDEN_SUBSET:
        hidden_subset(board, degree)
    elif which == FISH:
        fish(board, degree)
    elif which == STRONG_LINKS:
        strong_links(board, degree)
    elif which == PIVOT_WING:
        pivot_wing(board, degree)
    elif which == W_WING:
        w_wing(board, degree)
    elif which == LARGE_WING:
        large_wing(board, degree)
    elif which == CHAIN:
        alternating_chain(board, degree)
    elif which == UNIQUE_LOOP:
        unique_loop(board, degree)
    elif which == GRAVE:
        bivalue_grave(board, degree)


@inlined
def export(board: Board, masks: U32) -> None:
    for cell in range(len(masks)):
        masks[cell] = board.marks[cell] | board.values[cell]


@helper
def take_advice(board: Board, masks: U32) -> int:
    """Remove what a user's strategy has removed from `masks`."""
    removed = 0
    for cell in range(len(masks)):
        board.at[BROKEN] |= board.values[cell] & ~masks[cell] != 0
        if board.marks[cell] & ~masks[cell]:
            removed += remove(board, cell, ~masks[cell])
    return removed


@inlined
def climb(board: Board, job: Job, masks: U32, result: I64) -> int:
    """Take one step. Returns its rung, or STALLED, or WAITING for a user's strategy."""
    at, notes, rating = board.at, board.notes, result[HARDEST] >> 7
    now = at[CLOCK]
    at[CLOCK] += 1
    for number in range(len(job.ladder) // RUNG):
        rung, idle = job.ladder[number * RUNG :], COUNTERS + number
        which, removed = rung[KERNEL], 0
        if at[idle] == now or rating >= rung[NEEDLESS_FROM]:
            continue
        notes[EXTRA] = NOTHING
        if which == APPLY_VALUES:
            if at[APPLIED] < at[FILLED]:
                notes[EXTRA], removed = 0, apply_values(board)
        elif which == USERS_OWN:
            if not job.at[ASKED]:
                job.at[ASKED], at[CLOCK] = number + 1, now
                return WAITING
            job.at[ASKED], removed = 0, take_advice(board, masks)
            notes[EXTRA] = 0 if removed or at[BROKEN] else NOTHING
        elif which < UNIQUE_LOOP or job.unique[job.at[GRID]]:
            at[SINCE] = at[idle]
            notes[ENOUGH] = max(rating - rung[RATING], 0) if job.rates else NOTHING - 1
            look(board, which, rung[DEGREE])
            removed = take_step(board) if notes[EXTRA] != NOTHING else 0
        if notes[EXTRA] != NOTHING:
            rung[REMOVED] += removed
            result[HARDEST] = max(result[HARDEST], rung[RATING] + notes[EXTRA] << 7 | number)
            return number
        at[idle] = now
    return STALLED


@inlined
def open_guess(board: Board, job: Job) -> bool:
    """Stack the blank cell with the fewest candidates, if there is a blank cell."""
    best, fewest = -1, 99
    for cell in range(board.size * board.size):
        if not board.values[cell] and popcount(board.marks[cell]) < fewest:
            best, fewest = cell, popcount(board.marks[cell])
    if best < 0:
        return False
    digits = board.marks[best]
    for home in homes_of(board, best):
        for peer in board.units[(home >> 5) * board.size :][: board.size]:
            digits &= ~board.values[peer]
    frame = job.stack[job.at[DEPTH] * (len(job.state) + 2) :]
    frame[0], frame[1] = best, digits
    frame[2 : 2 + len(job.state)] = job.state
    job.at[DEPTH] += 1
    return True


@inlined
def next_guess(board: Board, job: Job, result: I64) -> None:
    while job.at[DEPTH]:
        frame = job.stack[(job.at[DEPTH] - 1) * (len(job.state) + 2) :]
        cell, value = frame[0], frame[1] & -frame[1]
        if value:
            frame[1] ^= value
            job.state[:] = frame[2 : 2 + len(job.state)]
            remove(board, cell, ~value)
            fill(board, cell, value)
            result[GUESSES] += 1
            return
        job.at[DEPTH] -= 1
    result[OUTCOME] = UNSOLVABLE


@inlined
def advance(board: Board, job: Job, masks: U32, result: I64) -> None:
    """Take one step or one guess. With no room for a stack, stop where the strategies stall."""
    rung = job.at[LAST_RUNG] = climb(board, job, masks, result)
    guessing = len(job.stack) > 0
    if rung == WAITING:
        return
    if board.at[BROKEN] or ((guessing or rung == STALLED) and is_broken(board)):
        next_guess(board, job, result)
    elif board.at[APPLIED] == len(masks):
        result[OUTCOME] = SOLVED
    elif rung == STALLED and guessing and open_guess(board, job):
        next_guess(board, job, result)
    elif rung == STALLED:
        result[OUTCOME] = SOLVED if board.at[FILLED] == len(masks) else STUCK


@kernel
def work(board: Board, job: Job, steps: int) -> None:
    """Go on through the grids for so many steps, or until a user's strategy is wanted."""
    at, cells = job.at, board.size * board.size
    while steps and at[GRID] * cells < len(job.masks):
        masks, result = job.masks[at[GRID] * cells :][:cells], job.results[at[GRID] * RESULT :]
        if not at[LOADED]:
            load(board, masks)
            at[LOADED], at[DEPTH] = 1, 0
        advance(board, job, masks, result)
        steps = 0 if at[ASKED] else steps - 1
        if result[OUTCOME] or not steps:
            export(board, masks)
        if result[OUTCOME]:
            at[GRID], at[LOADED] = at[GRID] + 1, 0


@kernel
def reveal(board: Board, cell: int, value: int) -> None:
    """Fill a cell for which no strategy has a reason."""
    remove(board, cell, ~value)
    fill(board, cell, value)
