"""Alternating chains within a branch.

A branch that is about to clash has a chain against nearly every candidate, and its proof needs
only a few of them. So the lengths of all are found at once, a bit each, which gives their order.
A chain's own nodes are traced only if a proof uses it.
"""

from typing import Annotated

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, U64, helper, inlined
from fastpuzzle._native.memory import scratch, view
from fastpuzzle._native.random import scramble
from fastpuzzle._native.records import Record, Records, UInt8, UInt16
from fastpuzzle._native.vector import Vector
from fastpuzzle.sudoku.engine.strategies.forcing.branch import (
    LONGEST_PATH,
    UNKNOWN,
    Branch,
    Finding,
    State,
    Trace,
    apply_finding,
    next_finding,
    set_state,
)
from fastpuzzle.sudoku.engine.strategies.forcing.network import (
    CELL,
    MOST_GROUPS,
    Network,
    group_of,
    rivals_of,
    seats_of,
)
from fastpuzzle.sudoku.engine.strategies.forcing.reach import LANES, strong_groups
from fastpuzzle.sudoku.engine.strategies.forcing.sets import (
    MOST,
    TWICE_MOST,
    WORDS,
    get,
    has,
    join,
    listed,
    nothing,
    only,
    put,
)
from fastpuzzle.sudoku.engine.strategies.forcing.sorting import sort
from fastpuzzle.sudoku.engine.strategies.forms import (
    A_CHAIN,
    AS_LOOP,
    IF_FALSE,
    IF_TRUE,
    IN_CELLS,
    IN_UNITS,
    length_extra,
)

IN_BOTH = IN_UNITS | IN_CELLS
NO_CHAIN = 2**63 - 1


class Edge(Record):
    source: UInt16
    target: UInt16


class Chain(Record):
    form: UInt16
    first: UInt16
    last: UInt16


class Turn(Record):
    """When a victim goes. Sorted as one number, in which the last field counts most."""

    victim: UInt16
    discovery: UInt16  # the scale tries each candidate in turn, first as true and then as false
    links: UInt8
    size: UInt8
    tenths: UInt16


class Layers(Record):
    """Sets for each strong node: what is true if it is false, and what follows if it is true."""

    if_false: Annotated[U64, MOST * WORDS]
    if_true: Annotated[U64, MOST * WORDS]
    turns: Annotated[I64, MOST]
    chains: Annotated[Records[Chain], MOST]  # each victim's easiest so far
    strong: Annotated[Records[Edge], 2 * MOST_GROUPS]
    weak: Annotated[Records[Edge], 96 * MOST]


@inlined
def weak_rivals(net: Network, candidate: int, links: int) -> Vector:
    """Only a chain with both kinds of strong link has weak links within cells."""
    mates = get(net.group_sets, group_of(net, candidate, CELL)) & -(links != IN_BOTH)
    return get(net.rivals, candidate) & ~mates


@inlined
def lies_in(net: Network, group: int, links: int) -> bool:
    return links & (IN_CELLS if net.groups[group].kind == CELL else IN_UNITS) != 0


@helper
def list_strong(net: Network, state: State, layers: Layers, links: int) -> tuple[int, Vector]:
    """List each strong link both ways. Returns how many entries those are, and their nodes."""
    count, nodes = 0, nothing()
    for first in range(0, net.group_count, LANES):
        for lane in bits(strong_groups(net, state, first)):
            if lies_in(net, first + lane, links):
                members, left = net.groups[first + lane].candidates, state.left[first + lane]
                one, other = members[lowest_bit(left)], members[highest_bit(left)]
                layers.strong[count], layers.strong[count + 1] = Edge(one, other), Edge(other, one)
                count, nodes = count + 2, nodes | get(net.group_sets, first + lane)
    return count, nodes & get(state.alive, 0)


@inlined
def note(layers: Layers, victim: int, chain: Chain, links: int, size: int) -> None:
    """Keep a chain if it is the victim's easiest so far."""
    tenths = 70 if links == IN_BOTH else 65 if chain.form == AS_LOOP else 66
    discovery = (
        min(chain.first, chain.last) if chain.form == AS_LOOP else 2 * chain.first + chain.form
    )
    number = scratch(np.int64, 1)
    view(number, Turn)[0] = Turn(victim, discovery, links, size, tenths + length_extra(size))
    if number[0] < layers.turns[victim]:
        layers.turns[victim], layers.chains[victim] = number[0], chain


@helper
def note_chains(
    net: Network, layers: Layers, node: int, suspects: Vector, links: int, size: int
) -> Vector:
    """Note the chains of `size` nodes that start with this one false. Returns their victims."""
    room, trues, caught = scratch(np.uint16, MOST), get(layers.if_false, node), nothing()
    mates = get(net.group_sets, group_of(net, node, CELL))
    if links != IN_CELLS and has(layers.if_false, node, node):
        caught = mates & suspects & ~only(node)
        for victim in listed(caught, room):
            note(layers, victim, Chain(IF_FALSE, node, node), links, size)
    rivals = weak_rivals(net, node, links)
    for victim in listed(rivals & suspects, room):
        ends = trues & weak_rivals(net, victim, links)
        if vector.where(ends):
            loop_ends = ends & rivals & ~get(net.group_sets, group_of(net, victim, CELL))
            if vector.where(loop_ends) and not vector.where((mates | trues) & only(victim)):
                last = listed(loop_ends, scratch(np.uint16, MOST))[0]
                note(layers, victim, Chain(AS_LOOP, node, last), links, size)
                caught |= only(victim)
            elif links != IN_CELLS:
                note(layers, victim, Chain(IF_TRUE, victim, victim), links, size + 2)
                caught |= only(victim)
    return caught


@helper
def measure_chains(
    net: Network, state: State, layers: Layers, suspects: Vector, links: int
) -> None:
    """Note each suspect's shortest chain with strong links of this kind."""
    strong_count, node_set = list_strong(net, state, layers, links)
    nodes, weak_count = listed(node_set, scratch(np.uint16, MOST)), 0
    for node in nodes:
        put(layers.if_false, node, nothing())
        put(layers.if_true, node, only(node))
        for rival in listed(weak_rivals(net, node, links) & node_set, scratch(np.uint16, MOST)):
            layers.weak[weak_count] = Edge(node, rival)
            weak_count += 1
    earlier = nothing()
    for size in range(2, LONGEST_PATH - 1, 2):
        grown, caught = nothing(), nothing()
        for edge in layers.strong[:strong_count]:
            before, more = get(layers.if_false, edge.target), get(layers.if_true, edge.source)
            put(layers.if_false, edge.target, before | more)
            grown |= more & ~before
        for node in nodes:
            if size > 2 and vector.where(get(net.rivals, node) & suspects):
                caught |= note_chains(net, layers, node, suspects, links, size)
        suspects, earlier = suspects & ~earlier, caught
        if not vector.where(suspects) or not vector.where(grown):
            return
        for edge in layers.weak[:weak_count]:
            join(layers.if_true, edge.target, get(layers.if_false, edge.source))


@helper
def apply_chains(
    net: Network, branch: Branch, trace: Trace, layers: Layers, victims: Vector
) -> bool:
    """Make these candidates false, each by its easiest chain, the easiest first."""
    each, before = listed(victims, scratch(np.uint16, MOST)), branch.false_count
    for victim in each:
        layers.turns[victim] = NO_CHAIN
    for links in range(IN_UNITS, IN_BOTH + 1):
        measure_chains(net, branch.now, layers, victims, links)
    numbers, count = scratch(np.int64, TWICE_MOST), 0
    for victim in each:
        numbers[count] = layers.turns[victim]
        count += numbers[count] != NO_CHAIN
    sort(numbers[:count])
    for turn in view(numbers[:count], Turn):
        chain = layers.chains[turn.victim]
        finding = next_finding(branch, A_CHAIN, chain.form, turn.size)
        finding.degree, finding.source, finding.target = turn.links, chain.first, chain.last
        apply_finding(branch, trace, only(turn.victim))
    return branch.false_count > before


@inlined
def shared_group(net: Network, one: int, other: int) -> int:
    for seat in seats_of(net, one):
        if has(net.group_sets, seat.group, other):
            return seat.group
    return 0


@helper
def trace_chain(net: Network, finding: Finding) -> None:
    """Find a chain's path, breadth first, and so what it needs."""
    state, links = scratch(State, 1)[0], finding.degree
    set_state(net, state, get(finding.alive, 0))
    # The tables have a half for the false candidates and a half for the true ones.
    queue, parent = scratch(np.uint16, TWICE_MOST), scratch(np.int16, TWICE_MOST)
    group_for = scratch(np.uint16, MOST)
    starts_true = finding.form == IF_TRUE
    root, goal = starts_true * MOST + finding.source, (not starts_true) * MOST + finding.target
    parent[:] = -1
    queue[0], parent[root], done, count = root, root, 0, 1
    while done < count and parent[goal] < 0:
        node = queue[done]
        done += 1
        if node >= MOST:
            for rival in rivals_of(net, node - MOST):
                allowed = (
                    links == IN_BOTH
                    or net.candidates[rival].cell != net.candidates[node - MOST].cell
                )
                if (state.truth[rival] == UNKNOWN) & (parent[rival] < 0) & allowed:
                    queue[count], parent[rival], count = rival, node, count + 1
            continue
        for seat in seats_of(net, node):
            rest = state.left[seat.group] & ~seat.bit
            if popcount(rest) == 1 and lies_in(net, seat.group, links):
                last = net.groups[seat.group].candidates[lowest_bit(rest)]
                if parent[MOST + last] < 0:
                    queue[count], parent[MOST + last], count = MOST + last, node, count + 1
                    group_for[last] = seat.group
    node, needs, fingerprint, length = goal, nothing(), 0, 0
    while True:
        finding.path[length], length = node % MOST, length + 1
        fingerprint += scramble(node % MOST if finding.form == AS_LOOP else node) >> 8
        if node >= MOST and node != root:
            needs |= get(net.group_sets, group_for[node - MOST])
        elif finding.form == AS_LOOP:  # the scale reads a loop backwards too
            before = goal if node == root else parent[node]
            needs |= get(net.group_sets, shared_group(net, node, before - MOST))
        if node == root:
            break
        node = parent[node]
    put(finding.needs, 0, needs)
    finding.length, finding.fingerprint = length, fingerprint | 1
