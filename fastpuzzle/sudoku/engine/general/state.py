"""What the search knows, and how it draws and takes back conclusions.

A candidate is a digit in a cell. A group is a set of candidates of which exactly one is true:
the digits of a cell, or the places of a digit in a unit. A fact says that a candidate is placed
or removed, and its reason says why.

    candidate  cell * size + digit
    fact       | candidate | removed: 1 bit |
    reason     | the rival, the group or the clause | kind: 2 bits |
    link       | group | position in the group: 5 bits |
    clause     length, glue, next watcher of fact 0, next watcher of fact 1, facts...
"""

from typing import NamedTuple

from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import F32, I32, I64, U8, U32, helper, inlined

GUESSED, RIVAL, GROUP, CLAUSE = range(4)
LENGTH, GLUE, NEXT, FACTS = 0, 1, 2, 4
NONE = -1

# The entries of `Search.at`. The search never jumps back past FLOOR, since the guesses up to
# there mark which solutions it has already given.
KNOWN, FOLLOWED, DEPTH, FLOOR, CLAUSES_END, ROOM, CONFLICTS, RESTART, STEPS, BLAMED = range(10)
COUNTERS = 10


class Search(NamedTuple):
    size: int
    width: int  # links for each candidate
    members: I32  # `size` candidates for each group; the cells' groups come first
    links: I32  # each candidate's groups, padded with NONE
    alive: U32  # for each group, the members that are not removed
    alive_at_start: U32
    holds: U8  # for each fact
    trail: I32  # the facts that hold, oldest first
    starts: I32  # where each depth begins on the trail
    depths: I32  # for each candidate
    reasons: I32
    seen: U8
    liked: U8  # whether it was placed when last known
    activity: F32  # its share in recent conflicts; the last entry is the size of a share
    watchers: I32  # for each fact, the first clause to look at when it turns false
    clauses: I32
    notes: I32
    at: I64


@inlined
def learn_fact(search: Search, fact: int, reason: int) -> bool:
    """Put a fact on the trail, unless its opposite holds."""
    if search.holds[fact ^ 1]:
        search.at[BLAMED] = fact >> 1
        return False
    if not search.holds[fact]:
        search.holds[fact] = 1
        search.depths[fact >> 1], search.reasons[fact >> 1] = search.at[DEPTH], reason
        search.trail[search.at[KNOWN]] = fact
        search.at[KNOWN] += 1
    return True


@inlined
def links_of(search: Search, candidate: int) -> I32:
    return search.links[candidate * search.width : (candidate + 1) * search.width]


@inlined
def member(search: Search, group: int, positions: int) -> int:
    """The candidate at the first of these positions."""
    return search.members[group * search.size + lowest_bit(positions)]


@inlined
def remove_rivals(search: Search, candidate: int) -> int:
    reason = candidate << 2 | RIVAL
    for link in links_of(search, candidate):
        if link == NONE:
            break
        rivals = search.alive[link >> 5] & ~(1 << (link & 31))
        while rivals:
            if not learn_fact(search, 2 * member(search, link >> 5, rivals) + 1, reason):
                return reason
            rivals &= rivals - 1
    return NONE


@inlined
def place_survivors(search: Search, candidate: int) -> int:
    for link in links_of(search, candidate):
        if link == NONE:
            break
        group = link >> 5
        left = search.alive[group] & ~(1 << (link & 31))
        search.alive[group] = left
        reason = group << 2 | GROUP
        if left & left - 1 == 0 and not learn_fact(search, 2 * member(search, group, left), reason):
            return reason
    return NONE


@inlined
def watch(search: Search, clause: int, side: int) -> None:
    fact = search.clauses[clause + FACTS + side]
    search.clauses[clause + NEXT + side] = search.watchers[fact]
    search.watchers[fact] = 2 * clause + side


@inlined
def rewatch(search: Search, clause: int, side: int) -> bool:
    """Move a watch to a fact of the clause that is not false, if there is one."""
    facts = search.clauses[clause + FACTS : clause + FACTS + search.clauses[clause + LENGTH]]
    for index in range(2, len(facts)):
        if not search.holds[facts[index] ^ 1]:
            facts[side], facts[index] = facts[index], facts[side]
            watch(search, clause, side)
            return True
    return False


@inlined
def visit_watchers(search: Search, false: int) -> int:
    clauses, watcher, before = search.clauses, search.watchers[false], NONE
    while watcher != NONE:
        clause, side = watcher >> 1, watcher & 1
        watcher, other = clauses[clause + NEXT + side], clauses[clause + FACTS + 1 - side]
        search.at[STEPS] += 1
        if search.holds[other] or not rewatch(search, clause, side):
            before = clause + NEXT + side
            if not learn_fact(search, other, clause << 2 | CLAUSE):
                return clause << 2 | CLAUSE
        elif before == NONE:
            search.watchers[false] = watcher
        else:
            clauses[before] = watcher
    return NONE


@inlined
def propagate(search: Search) -> int:
    """Follow every new fact. Returns NONE, or the reason that contradicts the BLAMED candidate."""
    at, conflict = search.at, NONE
    while conflict == NONE and at[FOLLOWED] < at[KNOWN]:
        fact = search.trail[at[FOLLOWED]]
        at[FOLLOWED] += 1
        at[STEPS] += 1
        if fact & 1:
            conflict = place_survivors(search, fact >> 1)
        else:
            conflict = remove_rivals(search, fact >> 1)
        if conflict == NONE:
            conflict = visit_watchers(search, fact ^ 1)
    return conflict


@inlined
def revive(search: Search, candidate: int) -> None:
    for link in links_of(search, candidate):
        if link != NONE:
            search.alive[link >> 5] |= 1 << (link & 31)


@helper
def back_to(search: Search, depth: int) -> None:
    at = search.at
    if depth < at[DEPTH]:
        for fact in search.trail[search.starts[depth + 1] : at[KNOWN]]:
            search.holds[fact] = 0
            search.liked[fact >> 1] = ~fact & 1
            if fact & 1:
                revive(search, fact >> 1)
        at[KNOWN] = at[FOLLOWED] = search.starts[depth + 1]
        at[DEPTH] = depth
