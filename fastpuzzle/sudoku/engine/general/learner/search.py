"""Load a grid into the learner, and go from one solution to the next."""

import numpy as np

from fastpuzzle._native.bits import bits, lowest_bit
from fastpuzzle._native.kernel import U8, U32, helper, inlined, kernel
from fastpuzzle.sudoku.engine.general.job import (
    Job,
    count_solution,
    has_work,
    is_at_limit,
    masks_in_hand,
    next_grid,
)
from fastpuzzle.sudoku.engine.general.learner.conflicts import forget, learn_from_conflict
from fastpuzzle.sudoku.engine.general.learner.facts import (
    GUESSED,
    HEAD,
    NONE,
    Learner,
    back_to,
    learn_fact,
    links_of,
    member,
    opposite,
    placed,
    propagate,
    removed,
    revive,
)

PAUSED, SOLVED, EXHAUSTED = range(3)
FIRST_ROOM = 50_000  # for clauses
RESTART_CONFLICTS = 100


@inlined
def digits_left(learner: Learner, masks: U32, cell: int, taken: U32) -> int:
    """The candidates of a cell that no given in its units rules out."""
    mask = masks[cell]
    if mask & mask - 1:
        for link in links_of(learner, cell * learner.size)[1:]:
            if link.group != NONE:
                mask &= ~taken[link.group]
    return mask


@inlined
def open_candidates(learner: Learner, masks: U32) -> None:
    size = learner.size
    taken = learner.alive_at_start  # for now, each unit's givens, at the group of its first digit
    taken[:] = 0
    for cell in range(len(masks)):
        if masks[cell] & masks[cell] - 1 == 0:
            for link in links_of(learner, cell * size)[1:]:
                if link.group != NONE:
                    taken[link.group] |= masks[cell]
    for cell in range(len(masks)):
        for digit in bits(digits_left(learner, masks, cell, taken)):
            candidate = cell * size + digit
            revive(learner, candidate)
            learner.holds[placed(candidate)] = learner.holds[removed(candidate)] = 0
            learner.watchers[placed(candidate)] = learner.watchers[removed(candidate)] = NONE
            learner.activity[candidate], learner.liked[candidate] = 1e-3, 0


@helper
def load(learner: Learner, masks: U32) -> None:
    progress = learner.progress
    progress.known = progress.followed = progress.depth = progress.floor = 0
    progress.clauses_end = progress.conflicts = progress.steps = 0
    progress.clause_room, progress.next_restart, progress.share = FIRST_ROOM, RESTART_CONFLICTS, 1.0
    learner.alive[:] = 0
    open_candidates(learner, masks)
    learner.alive_at_start[:] = learner.alive
    for group in range(len(learner.alive)):
        alive = learner.alive[group]
        if alive == 0:
            progress.depth = NONE
            return
        if alive & alive - 1 == 0:
            learn_fact(learner, placed(member(learner, group, lowest_bit(alive))), GUESSED, NONE)


@inlined
def choose(learner: Learner) -> int:
    """A candidate of the cell with the most recent conflicts for its digits, or NONE."""
    best, best_score = NONE, 0.0
    for cell in range(learner.size**2):
        digits = learner.alive[cell]
        if digits & digits - 1:
            pick, pick_score, total, count = NONE, -1.0, 0.0, 0
            for digit in bits(digits):
                candidate = cell * learner.size + digit
                activity = np.float64(learner.activity[candidate])
                score = activity + 1e30 * learner.liked[candidate]
                if score > pick_score:
                    pick, pick_score = candidate, score
                total, count = total + activity, count + 1
            if total > best_score * count * count:
                best, best_score = pick, total / (count * count)
    learner.progress.steps += learner.size**2 // 8
    return best


@inlined
def guess(learner: Learner) -> bool:
    candidate, progress = choose(learner), learner.progress
    if candidate != NONE:
        progress.depth += 1
        learner.depths[progress.depth].start = progress.known
        learn_fact(learner, placed(candidate), GUESSED, NONE)
    return candidate != NONE


@helper
def close_branch(learner: Learner) -> None:
    """Nothing more lies under the last guess, so its opposite holds from now on."""
    progress = learner.progress
    if progress.depth == 0:
        progress.depth = NONE
        return
    guessed = learner.trail[learner.depths[progress.depth].start]
    back_to(learner, progress.depth - 1)
    progress.floor = progress.depth
    learn_fact(learner, opposite(guessed), GUESSED, NONE)


@inlined
def restart(learner: Learner) -> None:
    progress = learner.progress
    back_to(learner, progress.floor)
    progress.next_restart = progress.conflicts + RESTART_CONFLICTS
    if progress.clauses_end > progress.clause_room:
        forget(learner)
        most = len(learner.clauses) - HEAD - len(learner.candidates)
        progress.clause_room = min(progress.clause_room + progress.clause_room // 16, most)


@helper
def next_solution(learner: Learner, budget: int) -> int:
    """Search on until the steps reach the budget. To go past a solution, close its branch."""
    progress = learner.progress
    while progress.depth != NONE:
        if progress.steps >= budget:
            return PAUSED
        if propagate(learner):
            if not guess(learner):
                return SOLVED
        elif progress.depth == progress.floor:
            close_branch(learner)
        else:
            learn_from_conflict(learner)
            progress.conflicts += 1
            is_full = progress.clauses_end > progress.clause_room
            if is_full or progress.conflicts >= progress.next_restart:
                restart(learner)
    return EXHAUSTED


@inlined
def write_solution(learner: Learner, solution: U8) -> None:
    for cell in range(len(solution)):
        solution[cell] = lowest_bit(learner.alive[cell]) + 1


@kernel
def advance(learner: Learner, job: Job, budget: int) -> None:
    """Work on the job for about so many steps."""
    while has_work(job) and budget > 0:
        if not job.place.is_loaded:
            load(learner, masks_in_hand(job))
            job.place.is_loaded, budget = True, budget - job.cells
        learner.progress.steps = 0
        outcome = next_solution(learner, budget)
        budget -= learner.progress.steps
        if outcome == SOLVED:
            write_solution(learner, count_solution(job))
            close_branch(learner)
        if outcome == EXHAUSTED or is_at_limit(job):
            next_grid(job.place)
