"""For each candidate, all that it makes false through alternating chains.

The relation is symmetric, so a new strong link between A and B only joins the sets of the
candidates that A reaches to the set of B, and the other way round.
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import U16, U64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record
from fastpuzzle._native.vector import Vector
from fastpuzzle.sudoku.engine.strategies.forcing.branch import State, is_tried
from fastpuzzle.sudoku.engine.strategies.forcing.network import MOST_GROUPS, Network
from fastpuzzle.sudoku.engine.strategies.forcing.sets import (
    MOST,
    WORDS,
    get,
    has,
    join,
    nothing,
)
from fastpuzzle.sudoku.engine.strategies.forms import STATIC

LANES = 32


class Reach(Record):
    sets: Annotated[U64, MOST * WORDS]
    linked: Annotated[U16, MOST_GROUPS]  # not 0 for the groups whose strong links are in the sets


@inlined
def copy_reach(net: Network, source: Reach, copy: Reach) -> None:
    copy.sets[: net.count * WORDS] = source.sets[: net.count * WORDS]
    copy.linked[: net.group_count] = source.linked[: net.group_count]


@inlined
def clear_reach(net: Network, reach: Reach) -> None:
    reach.sets[: net.count * WORDS] = net.rivals[: net.count * WORDS]
    reach.linked[: net.group_count] = 0


@inlined
def join_each(sets: U64, targets: Vector, members: Vector) -> None:
    for word in bits(vector.where(targets)):
        for bit in bits(targets[word]):
            join(sets, 64 * word + bit, members)


@inlined
def strong_groups(net: Network, state: State, first: int) -> int:
    """A bit for each group from `first` on that has two members left."""
    pairs = vector.where(popcount(vector.load(state.left, first, LANES)) == 2)
    return pairs & (1 << min(net.group_count - first, LANES)) - 1


@helper
def add_links(net: Network, state: State, reach: Reach) -> bool:
    """Bring the sets up to date, for the undecided candidates. Returns whether any link is new."""
    alive, sets, any_new = get(state.alive, 0), reach.sets, False
    for first in range(0, net.group_count, LANES):
        known = vector.where(vector.load(reach.linked, first, LANES))
        for lane in bits(strong_groups(net, state, first) & ~known):
            members, left = net.groups[first + lane].candidates, state.left[first + lane]
            one, other = members[lowest_bit(left)], members[highest_bit(left)]
            ones, others = get(sets, one) & alive, get(sets, other) & alive
            # A candidate that reaches itself leads back through the link.
            for_ones = others | ones & -has(sets, other, other)
            for_others = ones | others & -has(sets, one, one)
            join_each(sets, ones, for_ones)
            join_each(sets, others, for_others)
            reach.linked[first + lane], any_new = 1, True
    return any_new


@helper
def self_defeating(net: Network, state: State, reach: Reach) -> Vector:
    """The candidates that make themselves false."""
    found = scratch(np.uint64, WORDS)
    for word in range(WORDS):
        diagonal = 0
        for bit in bits(state.alive[word]):
            diagonal |= reach.sets[(64 * word + bit) * WORDS + word] & 1 << bit
        found[word] = diagonal
    return get(found, 0)


@helper
def agreeing(net: Network, state: State, reach: Reach) -> Vector:
    """The members of each group that all make one candidate false."""
    found = nothing()
    for group in range(net.group_count):
        if popcount(state.left[group]) > 2:
            common = get(state.alive, 0)
            for index in bits(state.left[group]):
                common &= get(reach.sets, net.groups[group].candidates[index])
            if vector.where(common) and is_tried(net, state, group, STATIC):
                found |= get(net.group_sets, group)
    return found & get(state.alive, 0)
