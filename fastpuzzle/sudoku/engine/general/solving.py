"""Load a grid into the search, and go from one solution to the next."""

import numpy as np

from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import I64, U8, U32, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.general.learning import forget, learn_from
from fastpuzzle.sudoku.engine.general.state import (
    CLAUSES_END,
    CONFLICTS,
    DEPTH,
    FACTS,
    FLOOR,
    GUESSED,
    KNOWN,
    NONE,
    RESTART,
    ROOM,
    STEPS,
    Search,
    back_to,
    learn_fact,
    links_of,
    member,
    propagate,
    revive,
)

PAUSED, SOLVED, EXHAUSTED = range(3)
FIRST_ROOM = 50_000  # for clauses
RESTART_CONFLICTS = 100


@inlined
def digits_left(search: Search, masks: U32, cell: int, taken: U32) -> int:
    """The candidates of a cell that no given in its units rules out."""
    mask = masks[cell]
    if mask & mask - 1:
        for link in links_of(search, cell * search.size)[1:]:
            if link != NONE:
                mask &= ~taken[link >> 5]
    return mask


@inlined
def open_candidates(search: Search, masks: U32) -> None:
    size = search.size
    taken = search.alive_at_start  # for now, each unit's givens, at the group of its first digit
    taken[:] = 0
    for cell in range(len(masks)):
        if masks[cell] & masks[cell] - 1 == 0:
            for link in links_of(search, cell * size)[1:]:
                if link != NONE:
                    taken[link >> 5] |= masks[cell]
    for cell in range(len(masks)):
        digits = digits_left(search, masks, cell, taken)
        while digits:
            candidate = cell * size + lowest_bit(digits)
            revive(search, candidate)
            search.holds[2 * candidate] = search.holds[2 * candidate + 1] = 0
            search.watchers[2 * candidate] = search.watchers[2 * candidate + 1] = NONE
            search.activity[candidate], search.liked[candidate] = 1e-3, 0
            digits &= digits - 1


@helper
def load(search: Search, masks: U32) -> None:
    search.at[:] = 0
    search.alive[:] = 0
    search.at[ROOM], search.at[RESTART] = FIRST_ROOM, RESTART_CONFLICTS
    search.activity[len(search.activity) - 1] = 1.0
    open_candidates(search, masks)
    search.alive_at_start[:] = search.alive
    for group in range(len(search.alive)):
        alive = search.alive[group]
        if alive == 0:
            search.at[DEPTH] = NONE
            return
        if alive & alive - 1 == 0:
            learn_fact(search, 2 * member(search, group, alive), GUESSED)


@inlined
def choose(search: Search) -> int:
    """A candidate of the cell with the most recent conflicts for its digits, or NONE."""
    best, best_score = NONE, 0.0
    for cell in range(search.size**2):
        digits = search.alive[cell]
        if digits & digits - 1:
            pick, pick_score, total, count = NONE, -1.0, 0.0, 0
            while digits:
                candidate = cell * search.size + lowest_bit(digits)
                activity = np.float64(search.activity[candidate])
                score = activity + 1e30 * search.liked[candidate]
                if score > pick_score:
                    pick, pick_score = candidate, score
                total, count = total + activity, count + 1
                digits &= digits - 1
            if total > best_score * count * count:
                best, best_score = pick, total / (count * count)
    search.at[STEPS] += search.size**2 >> 3
    return best


@inlined
def guess(search: Search) -> bool:
    candidate = choose(search)
    if candidate != NONE:
        search.at[DEPTH] += 1
        search.starts[search.at[DEPTH]] = search.at[KNOWN]
        learn_fact(search, 2 * candidate, GUESSED)
    return candidate != NONE


@inlined
def close_branch(search: Search) -> None:
    """Nothing more lies under the last guess, so its opposite holds from now on."""
    depth = search.at[DEPTH]
    if depth == 0:
        search.at[DEPTH] = NONE
        return
    guessed = search.trail[search.starts[depth]]
    back_to(search, depth - 1)
    search.at[FLOOR] = depth - 1
    learn_fact(search, guessed ^ 1, GUESSED)


@inlined
def restart(search: Search) -> None:
    at = search.at
    back_to(search, at[FLOOR])
    at[RESTART] = at[CONFLICTS] + RESTART_CONFLICTS
    if at[CLAUSES_END] > at[ROOM]:
        forget(search)
        most = len(search.clauses) - FACTS - len(search.seen)
        at[ROOM] = min(at[ROOM] + at[ROOM] // 16, most)


@helper
def next_solution(search: Search, solution: U8, budget: int) -> int:
    """Search on until `at[STEPS]` reaches the budget."""
    at = search.at
    while at[DEPTH] != NONE:
        if at[STEPS] >= budget:
            return PAUSED
        conflict = propagate(search)
        if conflict != NONE and at[DEPTH] == at[FLOOR]:
            close_branch(search)
        elif conflict != NONE:
            learn_from(search, conflict)
            at[CONFLICTS] += 1
            if at[CONFLICTS] >= at[RESTART] or at[CLAUSES_END] > at[ROOM]:
                restart(search)
        elif not guess(search):
            for cell in range(len(solution)):
                solution[cell] = lowest_bit(search.alive[cell]) + 1
            close_branch(search)
            return SOLVED
    return EXHAUSTED


@kernel
def count_solutions(
    search: Search, masks: U32, solutions: U8, counts: I64, limit: int, place: I64, budget: int
) -> None:
    """Go on from grid `place[0]`, which is loaded if `place[1]` is set. Keeps first solutions."""
    cells, spare = search.size**2, scratch(np.uint8, 625)
    while place[0] < len(counts) and budget > 0:
        grid = place[0]
        if not place[1]:
            load(search, masks[grid * cells : (grid + 1) * cells])
            place[1], budget = 1, budget - cells
        solution = spare[:cells] if counts[grid] else solutions[grid * cells : (grid + 1) * cells]
        search.at[STEPS] = 0
        outcome = next_solution(search, solution, budget)
        budget -= search.at[STEPS]
        counts[grid] += outcome == SOLVED
        if outcome == EXHAUSTED or counts[grid] == limit:
            place[0], place[1] = grid + 1, 0


@kernel
def list_solutions(search: Search, masks: U32, fresh: bool, solutions: U8, budget: int) -> int:
    """Fill `solutions` with the next ones, and return how many. `at[DEPTH]` is NONE at the end."""
    if fresh:
        load(search, masks)
    cells, found = len(masks), 0
    search.at[STEPS] = 0
    while found * cells < len(solutions):
        if next_solution(search, solutions[found * cells : (found + 1) * cells], budget) != SOLVED:
            break
        found += 1
    return found
