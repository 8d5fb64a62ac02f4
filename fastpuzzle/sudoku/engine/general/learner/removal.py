"""Make a random full grid, and take givens out of it for as long as its solution stays unique."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I64, U8, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record
from fastpuzzle.sudoku.engine.general.learner.facts import NONE, Learner
from fastpuzzle.sudoku.engine.general.learner.search import (
    EXHAUSTED,
    PAUSED,
    SOLVED,
    load,
    next_solution,
    write_solution,
)

MOST_CELLS = 625


class Turn(Record):
    """The attempt to take out one orbit."""

    number: int
    proved: int  # the orbit's cells before this one are forced by the other givens
    is_proving: bool  # whether the learner holds a proof that is not finished


class Draft(NamedTuple):
    solution: U8
    puzzle: U8
    orbits: I64  # for each cell, the number of the set of cells that go together
    order: I64  # the orbits, in the order in which they are tried
    turn: Turn
    least: int = 0  # givens that must stay


@kernel
def start_grid(learner: Learner, order: I64, seed: int, index: int) -> None:
    """Load a blank grid with random preferences, and shuffle the order."""
    stream, masks = scratch(np.int64, 1), scratch(np.uint32, MOST_CELLS)[: learner.size**2]
    random.start_stream(stream, seed, index)
    random.permute(stream, order)
    masks[:] = (1 << learner.size) - 1
    load(learner, masks)
    for candidate in range(learner.size**3):
        learner.activity[candidate] = (1024 + random.below(stream, 1024)) / 2**20


@kernel
def fill_grid(learner: Learner, solution: U8, budget: int) -> int:
    learner.progress.steps = 0
    outcome = next_solution(learner, budget)
    if outcome == SOLVED:
        write_solution(learner, solution)
    return outcome


@inlined
def next_given(draft: Draft) -> int:
    """The next given of this turn's orbit, or NONE."""
    for cell in range(draft.turn.proved, len(draft.puzzle)):
        if draft.puzzle[cell] and draft.orbits[cell] == draft.order[draft.turn.number]:
            return cell
    return NONE


@inlined
def would_leave_too_few(draft: Draft) -> bool:
    left, orbit = 0, draft.order[draft.turn.number]
    for cell in range(len(draft.puzzle) if draft.least else 0):
        left += draft.puzzle[cell] != 0 and draft.orbits[cell] != orbit
    return left < draft.least


@inlined
def load_proof(learner: Learner, draft: Draft, given: int) -> None:
    """Look for another digit in this cell, with the orbit's later cells blank."""
    masks, every = scratch(np.uint32, MOST_CELLS)[: len(draft.puzzle)], (1 << learner.size) - 1
    for cell in range(len(masks)):
        is_tried = cell >= given and draft.orbits[cell] == draft.orbits[given]
        masks[cell] = every if is_tried or not draft.puzzle[cell] else 1 << draft.puzzle[cell] - 1
    masks[given] ^= 1 << draft.puzzle[given] - 1
    load(learner, masks)
    for cell in range(len(masks)):  # a second solution is most likely close to the first
        learner.liked[cell * learner.size + draft.solution[cell] - 1] = 1


@inlined
def end_turn(draft: Draft, is_safe: bool) -> None:
    turn = draft.turn
    for cell in range(len(draft.puzzle)):
        if is_safe and draft.orbits[cell] == draft.order[turn.number]:
            draft.puzzle[cell] = 0
    turn.number, turn.proved = turn.number + 1, 0


@kernel
def remove_givens(learner: Learner, draft: Draft, proof_budget: int, budget: int) -> bool:
    """Take out each orbit whose cells are all proved to be forced. Returns whether it is done."""
    turn, progress = draft.turn, learner.progress
    while turn.number < len(draft.order) and budget > 0:
        given = next_given(draft)
        if given == NONE or would_leave_too_few(draft):
            end_turn(draft, given == NONE)
            continue
        if not turn.is_proving:
            load_proof(learner, draft, given)
        spent = progress.steps
        outcome = next_solution(learner, min(proof_budget, spent + budget))
        budget -= progress.steps - spent + len(draft.puzzle)
        turn.is_proving = outcome == PAUSED and progress.steps < proof_budget
        if outcome == EXHAUSTED:
            turn.proved = given + 1
        elif not turn.is_proving:
            end_turn(draft, False)
    return turn.number == len(draft.order)
