"""What the learner knows, and how it draws and takes back conclusions.

A candidate is a digit in a cell, numbered `cell * size + digit`. A group is a set of candidates
of which exactly one is true: the digits of a cell, or the places of a digit in a unit. A fact says
that a candidate is placed or removed. A clause is a list of facts of which one must hold.
"""

from typing import Annotated, NamedTuple

from fastpuzzle._native.bits import bits, lowest_bit
from fastpuzzle._native.kernel import F32, I32, U8, U32, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Float32, Int16, Int32, Record, Records, UInt8

GUESSED, RIVAL, GROUP, CLAUSE = range(4)  # why a fact holds
NONE = -1


class Link(Record):
    """From a candidate to one of its groups."""

    group: Int16
    position: Int16


class Candidate(Record):
    cause: Int32  # the rival, the group or the clause that settled it
    depth: Int16
    why: UInt8
    is_noted: bool  # as sharing the blame for the conflict in hand


class Depth(Record):
    start: Int32  # on the trail
    is_counted: bool  # towards the glue of the clause in hand


class Clause(Record):
    """The head of a clause. Its facts follow it, and the first two of them are watched."""

    length: Int32
    glue: Int32
    next_watchers: Annotated[I32, 2]


HEAD = Clause.dtype.itemsize // 4


class Progress(Record):
    known: int  # facts on the trail
    followed: int  # those whose consequences are drawn
    depth: int  # NONE once the search is over
    floor: int  # no jump goes back past it: the guesses up to there mark the solutions given
    clauses_end: int
    clause_room: int
    conflicts: int
    next_restart: int
    steps: int
    share: Float32  # what a conflict now adds to an activity
    blamed: int  # the candidate that the last conflict was about,
    why: int  # and the reason that contradicted it
    cause: int


class Learner(NamedTuple):
    size: int
    width: int  # links for each candidate
    members: I32  # `size` candidates for each group; the cells' groups come first
    links: Records[Link]  # padded with the group NONE
    alive: U32  # for each group, the members that are not removed
    alive_at_start: U32
    holds: U8  # for each fact
    trail: I32  # the facts that hold, oldest first
    depths: Records[Depth]
    candidates: Records[Candidate]
    liked: U8  # whether a candidate was placed when last known
    activity: F32  # its share in recent conflicts
    watchers: I32  # for each fact, the first clause to look at when it turns false
    clauses: I32
    notes: I32
    progress: Progress


@inlined
def placed(candidate: int) -> int:
    return 2 * candidate


@inlined
def removed(candidate: int) -> int:
    return 2 * candidate + 1


@inlined
def opposite(fact: int) -> int:
    return fact ^ 1


@inlined
def subject(fact: int) -> int:
    """The candidate that a fact is about."""
    return fact >> 1


@inlined
def is_removal(fact: int) -> bool:
    return fact & 1 == 1


@inlined
def learn_fact(learner: Learner, fact: int, why: int, cause: int) -> bool:
    """Put a fact on the trail, unless its opposite holds."""
    progress = learner.progress
    if learner.holds[opposite(fact)]:
        progress.blamed, progress.why, progress.cause = subject(fact), why, cause
        return False
    if not learner.holds[fact]:
        candidate, known = learner.candidates[subject(fact)], progress.known
        candidate.depth, candidate.why, candidate.cause = progress.depth, why, cause
        learner.holds[fact], learner.trail[known], progress.known = 1, fact, known + 1
    return True


@inlined
def links_of(learner: Learner, candidate: int) -> Records[Link]:
    return learner.links[candidate * learner.width : (candidate + 1) * learner.width]


@inlined
def member(learner: Learner, group: int, position: int) -> int:
    return learner.members[group * learner.size + position]


@inlined
def remove_rivals(learner: Learner, candidate: int) -> bool:
    for link in links_of(learner, candidate):
        group = link.group
        if group == NONE:
            break
        for rival in bits(learner.alive[group] & ~(1 << link.position)):
            if not learn_fact(learner, removed(member(learner, group, rival)), RIVAL, candidate):
                return False
    return True


@inlined
def place_survivors(learner: Learner, candidate: int) -> bool:
    for link in links_of(learner, candidate):
        group = link.group
        if group == NONE:
            break
        left = learner.alive[group] & ~(1 << link.position)
        learner.alive[group] = left
        if left & left - 1 == 0:
            survivor = member(learner, group, lowest_bit(left))
            if not learn_fact(learner, placed(survivor), GROUP, group):
                return False
    return True


@inlined
def head_of(learner: Learner, clause: int) -> Clause:
    return view(learner.clauses[clause : clause + HEAD], Clause)[0]


@inlined
def facts_of(learner: Learner, clause: int) -> I32:
    return learner.clauses[clause + HEAD : clause + HEAD + head_of(learner, clause).length]


@inlined
def watch(learner: Learner, clause: int, side: int) -> None:
    """A watcher is one of the two sides of a clause, numbered `2 * clause + side`."""
    fact = facts_of(learner, clause)[side]
    head_of(learner, clause).next_watchers[side] = learner.watchers[fact]
    learner.watchers[fact] = 2 * clause + side


@inlined
def rewatch(learner: Learner, clause: int, side: int) -> bool:
    """Move a watch to a fact of the clause that is not false, if there is one."""
    facts = facts_of(learner, clause)
    for index in range(2, len(facts)):
        if not learner.holds[opposite(facts[index])]:
            facts[side], facts[index] = facts[index], facts[side]
            watch(learner, clause, side)
            return True
    return False


@inlined
def visit_watchers(learner: Learner, false: int) -> bool:
    watcher, pointer_to_it = learner.watchers[false], learner.watchers[false : false + 1]
    while watcher != NONE:
        clause, side = watcher // 2, watcher % 2
        pointer_on = head_of(learner, clause).next_watchers[side : side + 1]
        watcher, other = pointer_on[0], facts_of(learner, clause)[1 - side]
        learner.progress.steps += 1
        if learner.holds[other] or not rewatch(learner, clause, side):
            pointer_to_it = pointer_on
            if not learn_fact(learner, other, CLAUSE, clause):
                return False
        else:
            pointer_to_it[0] = watcher
    return True


@inlined
def propagate(learner: Learner) -> bool:
    """Follow every new fact. Returns False at a conflict."""
    progress = learner.progress
    while progress.followed < progress.known:
        fact = learner.trail[progress.followed]
        progress.followed += 1
        progress.steps += 1
        if is_removal(fact):
            is_sound = place_survivors(learner, subject(fact))
        else:
            is_sound = remove_rivals(learner, subject(fact))
        if not (is_sound and visit_watchers(learner, opposite(fact))):
            return False
    return True


@inlined
def revive(learner: Learner, candidate: int) -> None:
    for link in links_of(learner, candidate):
        if link.group != NONE:
            learner.alive[link.group] |= 1 << link.position


@helper
def back_to(learner: Learner, depth: int) -> None:
    progress = learner.progress
    if depth < progress.depth:
        start = learner.depths[depth + 1].start
        for fact in learner.trail[start : progress.known]:
            learner.holds[fact] = 0
            learner.liked[subject(fact)] = not is_removal(fact)
            if is_removal(fact):
                revive(learner, subject(fact))
        progress.known, progress.followed, progress.depth = start, start, depth
