"""Turn each conflict into a clause that keeps the search from meeting it again."""

import numpy as np

from fastpuzzle._native.kernel import I32, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.sudoku.engine.general.state import (
    BLAMED,
    CLAUSE,
    CLAUSES_END,
    DEPTH,
    FACTS,
    FLOOR,
    GLUE,
    GROUP,
    GUESSED,
    KNOWN,
    LENGTH,
    NONE,
    RIVAL,
    Search,
    back_to,
    learn_fact,
    member,
    watch,
)

GROWTH = 1.02  # how much more each conflict counts than the one before
MOST_GLUE = 63


@inlined
def causes(search: Search, reason: int, room: I32) -> I32:
    """Facts about the candidates that a reason rests on, and perhaps the one that it settles."""
    kind, which, count = reason & 3, reason >> 2, 0
    if kind == CLAUSE:
        return search.clauses[which + FACTS : which + FACTS + search.clauses[which + LENGTH]]
    if kind == RIVAL:
        room[0], count = 2 * which, 1
    positions = search.alive_at_start[which] if kind == GROUP else 0
    while positions:
        room[count] = 2 * member(search, which, positions)
        count += 1
        positions &= positions - 1
    return room[:count]


@inlined
def note(search: Search, candidate: int, noted: int) -> int:
    """Add a candidate to those that share the blame. Returns how many there now are."""
    if search.seen[candidate] or search.depths[candidate] == 0:
        return noted
    search.seen[candidate] = 1
    search.activity[candidate] += search.activity[len(search.activity) - 1]
    search.notes[noted] = candidate
    return noted + 1


@inlined
def trace(search: Search, conflict: int) -> tuple[int, int]:
    """Trace a conflict back to one fact of this depth. Returns it, and the number of notes."""
    room, index = scratch(np.int32, 32), search.at[KNOWN]
    noted, counted, pending = note(search, search.at[BLAMED], 0), 0, 0
    while True:
        for fact in causes(search, conflict, room):
            noted = note(search, fact >> 1, noted)
        for candidate in search.notes[counted:noted]:
            pending += search.depths[candidate] == search.at[DEPTH]
        index -= 1
        while not search.seen[search.trail[index] >> 1]:
            index -= 1
        counted, pending = noted, pending - 1
        if pending == 0:
            return search.trail[index], noted
        conflict = search.reasons[search.trail[index] >> 1]


@inlined
def is_implied(search: Search, candidate: int) -> bool:
    """Whether the other noted facts already lead to this one."""
    room = scratch(np.int32, 32)
    for fact in causes(search, search.reasons[candidate], room):
        cause = fact >> 1
        if not search.seen[cause] and search.depths[cause]:
            reason = search.reasons[cause]
            if reason & 3 != RIVAL or not search.seen[reason >> 2]:
                return False
    return search.reasons[candidate] != GUESSED


@inlined
def write_clause(search: Search, turning_point: int, noted: int) -> I32:
    """The facts of which one must hold, with the two deepest first."""
    facts, length = search.clauses[search.at[CLAUSES_END] + FACTS :], 1
    facts[0] = turning_point ^ 1
    for candidate in search.notes[:noted]:
        depth = search.depths[candidate]
        if depth < search.at[DEPTH] and not is_implied(search, candidate):
            facts[length] = 2 * candidate + search.holds[2 * candidate]
            if depth > search.depths[facts[1] >> 1]:
                facts[1], facts[length] = facts[length], facts[1]
            length += 1
    for candidate in search.notes[:noted]:
        search.seen[candidate] = 0
    return facts[:length]


@inlined
def glue_of(search: Search, facts: I32) -> int:
    """The number of depths that a clause ties together: the fewer, the more it is worth."""
    glue = 0
    for fact in facts:
        glue += 1 - search.seen[search.depths[fact >> 1]]
        search.seen[search.depths[fact >> 1]] = 1
    search.seen[: search.at[DEPTH] + 1] = 0
    return min(glue, MOST_GLUE)


@inlined
def age(search: Search) -> None:
    activity, share = search.activity, len(search.activity) - 1
    activity[share] *= GROWTH
    if activity[share] > 1e20:
        for index in range(len(activity)):
            activity[index] = activity[index] * 1e-20 + 1e-20


@helper
def learn_from(search: Search, conflict: int) -> None:
    """Keep a clause, and jump back to where it first has something to say."""
    turning_point, noted = trace(search, conflict)
    facts, clause = write_clause(search, turning_point, noted), search.at[CLAUSES_END]
    depth, reason = search.at[FLOOR], GUESSED
    if len(facts) > 1:
        search.clauses[clause + LENGTH] = len(facts)
        search.clauses[clause + GLUE] = glue_of(search, facts)
        search.at[CLAUSES_END] += FACTS + len(facts)
        for side in range(2):
            watch(search, clause, side)
        depth, reason = max(depth, search.depths[facts[1] >> 1]), clause << 2 | CLAUSE
    back_to(search, depth)
    learn_fact(search, facts[0], reason)
    age(search)


@inlined
def median_glue(search: Search) -> int:
    """The glue below which clauses fill at most half of the space in use."""
    space, clause = scratch(np.int64, 64), 0
    space[:] = 0
    while clause < search.at[CLAUSES_END]:
        length = FACTS + search.clauses[clause + LENGTH]
        space[search.clauses[clause + GLUE]] += length
        clause += length
    glue, filled = 0, space[0]
    while 2 * filled <= clause:
        glue += 1
        filled += space[glue]
    return glue


@helper
def forget(search: Search) -> None:
    """Drop the worse half of the clauses. The search must stand on its floor."""
    clauses, too_much, clause, end = search.clauses, median_glue(search), 0, 0
    search.watchers[:] = NONE
    for fact in search.trail[: search.at[KNOWN]]:
        search.reasons[fact >> 1] = GUESSED
    while clause < search.at[CLAUSES_END]:
        length = FACTS + clauses[clause + LENGTH]
        if clauses[clause + GLUE] < too_much:
            clauses[end : end + length] = clauses[clause : clause + length]
            for side in range(2):
                watch(search, end, side)
            end += length
        clause += length
    search.at[CLAUSES_END] = end
