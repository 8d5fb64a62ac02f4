"""Breadth-first search from many words at once, with one bit of a vector for each.

    planes[k % 3][node]    bit s is set if the node is k steps from source s

A node's neighbours are at most one step nearer or farther, so three planes are enough to read
off every shortest ladder to a source.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I32, I64, U8, inlined, kernel
from fastpuzzle._native.memory import as_vectors
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle._native.vector import Vector
from fastpuzzle.ladder.engine.links import Links, around, unpack
from fastpuzzle.ladder.engine.meeting import find_ladder
from fastpuzzle.ladder.engine.moves import (
    Signpost,
    Trail,
    Work,
    best_ladder,
    divide,
    follow,
    fresh_stamp,
)

LANES = 8
WIDTH = 64 * LANES
UNREACHED = -1
BUDGET = 1 << 22  # neighbours to look at before Python gets its turn


class Progress(Record):
    steps: int
    frontier: int  # its size


class Flood(NamedTuple):
    """It covers whole components, from node `first` on. Its arrays start as zeros."""

    first: int
    stride: int  # vectors from one plane to the next; with 0 they are one, and show no ladders
    planes: I64  # the three planes, and a fourth for the bits that neighbours have sent
    frontier: I32
    touched: U8  # by node, and padded to a multiple of 64
    farthest: I32  # by node: the steps to its farthest source
    reaches: I32  # by source: the steps to its farthest node
    closed: I32  # the nodes that it does not enter, counted from `first`
    progress: Progress


@kernel
def pour(flood: Flood, sources: I32) -> None:
    for bit, source in enumerate(sources):
        flood.frontier[bit] = source - flood.first
        flood.planes[(source - flood.first) * LANES + bit // 64] = 1 << bit % 64
    flood.progress.frontier = len(sources)


@inlined
def plane_of(flood: Flood, steps: int) -> Vector:
    return as_vectors(flood.planes, LANES)[steps % 3 * flood.stride :]


@inlined
def sent_bits(flood: Flood) -> Vector:
    return as_vectors(flood.planes, LANES)[2 * flood.stride + len(flood.farthest) :]


@inlined
def send(links: Links, flood: Flood, steps: int) -> int:
    """Pass the frontier's bits on. Returns the effort."""
    plane, sent, effort = plane_of(flood, steps - 1), sent_bits(flood), 0
    for node in flood.frontier[: flood.progress.frontier]:
        flood.farthest[node] = steps - 1
        sources, neighbours = plane[node], around(links, node + flood.first)
        effort += len(neighbours)
        for other in neighbours:
            sent[other - flood.first] |= sources
            flood.touched[other - flood.first] = 1
    for node in flood.closed:
        flood.touched[node] = 0
    return effort + len(flood.closed)


@inlined
def receive(flood: Flood, steps: int) -> Vector:
    """The nodes that were sent a new bit are the next frontier. Returns all the new bits."""
    plane, sent, touched = plane_of(flood, steps), sent_bits(flood), as_vectors(flood.touched, 64)
    last, before_last = plane_of(flood, steps + 2), plane_of(flood, steps + 1)
    count, alive = 0, vector.splat(np.int64, LANES, 0)
    for block in range(len(touched)):
        waiting, reached = vector.where(touched[block]), 0
        touched[block] &= 0
        for bit in bits(waiting):
            node = 64 * block + bit
            new = sent[node] & ~(plane[node] | last[node] | before_last[node])
            plane[node] |= new
            alive |= new
            reached |= (vector.union(new) != 0) << bit
        for bit in bits(reached):
            flood.frontier[count] = 64 * block + bit
            count += 1
    flood.progress.frontier = count
    return alive


@kernel
def spread(packed: I32, flood: Flood) -> int:
    """Go on for a while. Returns the size of the frontier, which is 0 at the end."""
    links, spent = unpack(packed), 0
    while flood.progress.frontier and spent < BUDGET:
        steps = flood.progress.steps = flood.progress.steps + 1
        spent += send(links, flood, steps) + len(flood.touched) // 64
        alive = receive(flood, steps)
        for lane in range(LANES):
            for bit in bits(alive[lane]):
                flood.reaches[64 * lane + bit] = steps
    return flood.progress.frontier


class Pair(Record):
    """Two nodes of one component."""

    start: Int32
    end: Int32
    source: Int32  # which source of a flood the end is
    size: Int32  # the words in its ladder, once that is found


@inlined
def plane_with(flood: Flood, node: int, source: int) -> int:
    """The steps between a node and a source modulo 3, or UNREACHED."""
    found = UNREACHED
    for plane in range(3 if flood.stride else 0):
        word = flood.planes[(plane * flood.stride + node - flood.first) * LANES + (source >> 6)]
        found = plane if word >> (source & 63) & 1 else found
    return found


@inlined
def trace(links: Links, work: Work, flood: Flood, pair: Pair, plane: int) -> int:
    """List the moves from a start to its end, or to nodes with the stamp. Returns how many."""
    stamp, mask, signs = work.state.stamp, 1 << (pair.source & 63), flood.planes[pair.source >> 6 :]
    trail = Trail(0, int(work.followed[pair.start] != stamp), 0)
    work.queue[0], work.followed[pair.start] = pair.start, stamp
    while trail.head < trail.tail:
        plane = plane - 1 if plane else 2
        post = Signpost(signs[plane * flood.stride * LANES :], flood.first, LANES, mask, mask)
        trail = follow(links, work, trail, post, stamp)
    work.state.effort += 8 * trail.moves
    return trail.moves


@kernel
def solve_pairs(
    packed: I32, memory: I64, avoided: I32, flood: Flood, pairs: Records[Pair], out: I32
) -> int:
    """Solve pairs until the budget or the room runs out, and return how many.

    A ladder is read off the flood if that has reached its start, and is searched for if not.
    Ladders to one end share their last words, which stay in `memory` to be followed only once.
    """
    links = unpack(packed)
    work, size, known_end = divide(memory, links), 0, UNREACHED
    work.state.effort = 0
    for done, pair in enumerate(pairs):
        if work.state.effort > BUDGET or len(out) - size < len(links.scores):
            return done
        plane = plane_with(flood, pair.start, pair.source)
        if plane == UNREACHED:
            pair.size = find_ladder(packed, memory, avoided, pair.start, pair.end, out[size:])
            known_end = UNREACHED
        else:
            if pair.end != known_end:
                fresh_stamp(work)
            moves, known_end = trace(links, work, flood, pair, plane), pair.end
            pair.size = best_ladder(links, work, moves, pair.start, pair.end, out[size:])
        size += pair.size
    return len(pairs)


@kernel
def effort_spent(packed: I32, memory: I64) -> int:
    return divide(memory, unpack(packed)).state.effort


@kernel
def deal(nodes: I32, sizes: I32, numbers: I32, places: I64, out: I32) -> None:
    """Put each ladder at its place in `out`, as word numbers."""
    at = 0
    for ladder, size in enumerate(sizes):
        for rung in range(size):
            out[places[ladder] + rung] = numbers[nodes[at + rung]]
        at += size
