"""Intersections, pairs and X-wings within a branch.

In each, the members of one or two base groups lie in as many cover groups, whose other members
are then false. The kinds of the groups tell the patterns apart.
"""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import helper, inlined
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.records import Record, Records, UInt8, UInt16
from fastpuzzle._native.vector import Vector
from fastpuzzle.sudoku.engine.strategies.forcing.branch import (
    Branch,
    State,
    Trace,
    apply_finding,
    next_finding,
)
from fastpuzzle.sudoku.engine.strategies.forcing.network import (
    CELL,
    COLUMN,
    DIAGONAL,
    MOST_GROUPS,
    REGION,
    ROW,
    Network,
    group_of,
)
from fastpuzzle.sudoku.engine.strategies.forcing.sets import get, put
from fastpuzzle.sudoku.engine.strategies.forcing.sorting import sort
from fastpuzzle.sudoku.engine.strategies.forms import (
    A_PATTERN,
    HIDDEN_PAIR,
    LOCKED,
    NAKED_PAIR,
    X_WING,
)

MOST_PATTERNS = 255
TURN_OF = np.array([0, 0, 2, 1])  # for each kind of unit: regions, then columns, then rows


class Pattern(Record):
    """An intersection names its base and its cover twice."""

    base: UInt16
    other_base: UInt16
    cover: UInt16
    other_cover: UInt16


class Turn(Record):
    """Sorted as one number, in which the last field counts most."""

    pattern: UInt8
    third: UInt16
    second: UInt8
    first: UInt8
    kinds: UInt8
    form: UInt8


@inlined
def bases_of(net: Network, pattern: Pattern) -> Vector:
    return get(net.group_sets, pattern.base) | get(net.group_sets, pattern.other_base)


@inlined
def covers_of(net: Network, pattern: Pattern) -> Vector:
    return get(net.group_sets, pattern.cover) | get(net.group_sets, pattern.other_cover)


@inlined
def works(net: Network, state: State, pattern: Pattern) -> bool:
    alive = get(state.alive, 0)
    bases, covers = bases_of(net, pattern) & alive, covers_of(net, pattern) & alive
    return vector.where(bases & ~covers) == 0 and vector.where(covers & ~bases) != 0


@inlined
def pair_with(net: Network, state: State, base: int, covers: int, found: Pattern) -> bool:
    """Look for a second base that fits, with covers of this kind."""
    kind, left = net.groups[base].kind, state.left[base]
    one = group_of(net, net.groups[base].candidates[lowest_bit(left)], covers)
    other = group_of(net, net.groups[base].candidates[highest_bit(left)], covers)
    if one == other or popcount(state.left[one]) + popcount(state.left[other]) <= 4:
        return False
    found.base, found.cover, found.other_cover = base, one, other
    for index in bits(state.left[one]):
        second = found.other_base = group_of(net, net.groups[one].candidates[index], kind)
        if (popcount(state.left[second]) == 2) & (second != base) and works(net, state, found):
            return True
    return False


@helper
def patterns_on(net: Network, state: State, base: int, found: Records[Pattern]) -> int:
    """List up to five patterns with this base, and return how many."""
    group, left, count = net.groups[base], state.left[base], 0
    first, last = group.candidates[lowest_bit(left)], group.candidates[highest_bit(left)]
    for kind in range(DIAGONAL):
        if kind == group.kind:
            continue
        cover = group_of(net, first, kind)
        if cover == group_of(net, last, kind):
            found[count] = Pattern(base, base, cover, cover)
            count += works(net, state, found[count])
        elif popcount(left) == 2:
            is_hidden_pair = kind == CELL and group.blanks > 4
            if group.kind == CELL or is_hidden_pair or group.kind + kind == ROW + COLUMN:
                count += pair_with(net, state, base, kind, found[count])
    return count


@helper
def turn_of(net: Network, pattern: Pattern, number: int, turn: Turn) -> None:
    """Where the pattern comes in the order in which the scale looks for them."""
    one = net.groups[min(pattern.base, pattern.other_base)]
    other = net.groups[max(pattern.base, pattern.other_base)]
    cover, turns = net.groups[pattern.cover], view(TURN_OF, np.int64)
    turn.pattern, turn.kinds = number, turns[one.kind]
    if pattern.base == pattern.other_base:
        turn.form = LOCKED
        turn.kinds = turns[cover.kind] if one.kind == REGION else 2 + turns[one.kind]
        turn.first, turn.second, turn.third = one.unit, cover.unit, one.digit
    elif cover.kind == CELL:
        turn.form = HIDDEN_PAIR
        turn.first, turn.second, turn.third = one.unit, other.digit, one.digit
    elif one.kind == CELL:
        turn.form, turn.kinds = NAKED_PAIR, turns[cover.kind]
        turn.first, turn.second, turn.third = cover.unit, 0, other.candidates[0]
    else:
        turn.form = X_WING
        turn.first, turn.second, turn.third = other.unit, one.unit, one.digit


@helper
def find_patterns(net: Network, branch: Branch, trace: Trace) -> bool:
    """Apply every pattern of the easiest form that has any. Only changed groups can be new."""
    state, found, count = branch.now, scratch(Pattern, MOST_PATTERNS), 0
    seen, bases, changed = scratch(np.uint8, MOST_GROUPS), scratch(np.uint16, MOST_GROUPS), 0
    seen[: net.group_count] = 0
    for candidate in branch.falses[branch.patterns_done : branch.false_count]:
        for kind in range(DIAGONAL):
            base = bases[changed] = group_of(net, candidate, kind)
            size = popcount(state.left[base])
            changed += (seen[base] == 0) & (size >= 2) & (size <= (2 if kind == CELL else 3))
            seen[base] = 1
    for base in bases[:changed]:
        if count + DIAGONAL < MOST_PATTERNS:
            count += patterns_on(net, state, base, found[count:])

    numbers = scratch(np.int64, MOST_PATTERNS)[:count]
    numbers[:] = 0
    turns, before = view(numbers, Turn), branch.false_count
    for number in range(count):
        turn_of(net, found[number], number, turns[number])
    sort(numbers)
    for turn in turns:
        if turn.form != turns[0].form:
            return branch.false_count > before  # the harder ones must be found again
        pattern, finding = found[turn.pattern], next_finding(branch, A_PATTERN, turn.form, 0)
        bases_members, covers = bases_of(net, pattern), covers_of(net, pattern)
        put(finding.needs, 0, bases_members & ~covers)
        finding.fingerprint = 1
        finding.path[:4] = view(found[turn.pattern :][:1], np.uint16)
        apply_finding(branch, trace, covers & ~bases_members)
    branch.patterns_done = before
    return branch.false_count > before
