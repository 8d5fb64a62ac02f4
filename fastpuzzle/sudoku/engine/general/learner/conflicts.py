"""Turn each conflict into a clause that keeps the search from meeting it again."""

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I32, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.general.learner.facts import (
    CLAUSE,
    GROUP,
    GUESSED,
    HEAD,
    NONE,
    RIVAL,
    Learner,
    back_to,
    facts_of,
    head_of,
    learn_fact,
    member,
    opposite,
    placed,
    removed,
    subject,
    watch,
)

GROWTH = 1.02  # how much more each conflict counts than the one before
GLUES = 64


@inlined
def grounds(learner: Learner, why: int, cause: int, room: I32) -> I32:
    """Facts about the candidates that a reason rests on, and perhaps the one that it settles."""
    if why == CLAUSE:
        return facts_of(learner, cause)
    count = 0
    if why == RIVAL:
        room[0], count = placed(cause), 1
    for position in bits(learner.alive_at_start[cause] if why == GROUP else 0):
        room[count] = placed(member(learner, cause, position))
        count += 1
    return room[:count]


@inlined
def note(learner: Learner, number: int, noted: int) -> int:
    """Add a candidate to those that share the blame. Returns how many there now are."""
    candidate = learner.candidates[number]
    if candidate.is_noted or candidate.depth == 0:
        return noted
    candidate.is_noted = True
    learner.activity[number] += learner.progress.share
    learner.notes[noted] = number
    return noted + 1


@inlined
def trace(learner: Learner) -> tuple[int, int]:
    """Trace the conflict back to one fact of this depth. Returns it, and the number of notes."""
    progress, room = learner.progress, scratch(np.int32, 32)
    why, cause, index = progress.why, progress.cause, progress.known
    noted, counted, pending = note(learner, progress.blamed, 0), 0, 0
    while True:
        for fact in grounds(learner, why, cause, room):
            noted = note(learner, subject(fact), noted)
        for number in learner.notes[counted:noted]:
            pending += learner.candidates[number].depth == progress.depth
        index -= 1
        while not learner.candidates[subject(learner.trail[index])].is_noted:
            index -= 1
        counted, pending = noted, pending - 1
        if pending == 0:
            return learner.trail[index], noted
        latest = learner.candidates[subject(learner.trail[index])]
        why, cause = latest.why, latest.cause


@inlined
def is_implied(learner: Learner, number: int) -> bool:
    """Whether the other noted facts already lead to this one."""
    candidate = learner.candidates[number]
    for fact in grounds(learner, candidate.why, candidate.cause, scratch(np.int32, 32)):
        ground = learner.candidates[subject(fact)]
        is_new = not ground.is_noted and ground.depth > 0
        if is_new and (ground.why != RIVAL or not learner.candidates[ground.cause].is_noted):
            return False
    return candidate.why != GUESSED


@inlined
def write_clause(learner: Learner, turning_point: int, noted: int) -> I32:
    """The facts of which one must hold, with the two deepest first."""
    facts, length, deepest = learner.clauses[learner.progress.clauses_end + HEAD :], 1, 0
    facts[0] = opposite(turning_point)
    for number in learner.notes[:noted]:
        depth = learner.candidates[number].depth
        if depth < learner.progress.depth and not is_implied(learner, number):
            facts[length] = removed(number) if learner.holds[placed(number)] else placed(number)
            if depth > deepest:
                facts[1], facts[length], deepest = facts[length], facts[1], depth
            length += 1
    for number in learner.notes[:noted]:
        learner.candidates[number].is_noted = False
    return facts[:length]


@inlined
def glue_of(learner: Learner, facts: I32) -> int:
    """The number of depths that a clause ties together: the fewer, the more it is worth."""
    glue = 0
    for fact in facts:
        depth = learner.depths[learner.candidates[subject(fact)].depth]
        glue += not depth.is_counted
        depth.is_counted = True
    for depth in learner.depths[: learner.progress.depth + 1]:
        depth.is_counted = False
    return min(glue, GLUES - 1)


@inlined
def age(learner: Learner) -> None:
    progress, activity = learner.progress, learner.activity
    progress.share *= GROWTH
    if progress.share > 1e20:
        progress.share = progress.share * 1e-20 + 1e-20
        for candidate in range(len(activity)):
            activity[candidate] = activity[candidate] * 1e-20 + 1e-20


@helper
def learn_from_conflict(learner: Learner) -> None:
    """Keep a clause, and jump back to where it first has something to say."""
    progress = learner.progress
    turning_point, noted = trace(learner)
    facts, clause = write_clause(learner, turning_point, noted), progress.clauses_end
    depth, why = progress.floor, GUESSED
    if len(facts) > 1:
        head = head_of(learner, clause)
        head.length, head.glue = len(facts), glue_of(learner, facts)
        progress.clauses_end += HEAD + len(facts)
        for side in range(2):
            watch(learner, clause, side)
        depth, why = max(depth, learner.candidates[subject(facts[1])].depth), CLAUSE
    back_to(learner, depth)
    learn_fact(learner, facts[0], why, clause)
    age(learner)


@inlined
def median_glue(learner: Learner) -> int:
    """The glue below which clauses fill at most half of the space in use."""
    space, clause = scratch(np.int64, GLUES), 0
    space[:] = 0
    while clause < learner.progress.clauses_end:
        head = head_of(learner, clause)
        space[head.glue] += HEAD + head.length
        clause += HEAD + head.length
    glue, filled = 0, space[0]
    while 2 * filled <= clause:
        glue += 1
        filled += space[glue]
    return glue


@helper
def forget(learner: Learner) -> None:
    """Drop the worse half of the clauses. The search must stand on its floor."""
    clauses, too_much, clause, end = learner.clauses, median_glue(learner), 0, 0
    learner.watchers[:] = NONE
    for fact in learner.trail[: learner.progress.known]:
        learner.candidates[subject(fact)].why = GUESSED
    while clause < learner.progress.clauses_end:
        head = head_of(learner, clause)
        length = HEAD + head.length
        if head.glue < too_much:
            clauses[end : end + length] = clauses[clause : clause + length]
            for side in range(2):
                watch(learner, end, side)
            end += length
        clause += length
    learner.progress.clauses_end = end
