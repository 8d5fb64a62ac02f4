"""Breadth-first search from many words at once, with one bit of a vector for each.

    planes[k % 3][node]    bit s is set if the node is k steps from source s

A node's neighbours are at most one step nearer or farther, so three planes are enough to read
off every shortest ladder to a source.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import I32, I64, U8, helper, inlined, kernel
from fastpuzzle._native.memory import as_vectors
from fastpuzzle._native.vector import Vector
from fastpuzzle.ladder.engine.ladders import (
    EFFORT,
    STAMP,
    Signpost,
    Trail,
    best_ladder,
    divide,
    follow,
    fresh_stamp,
)
from fastpuzzle.ladder.engine.links import Links, around, unpack
from fastpuzzle.ladder.engine.meeting import find_ladder

LANES = 8
WIDTH = 64 * LANES
STEPS, FRONTIER = range(2)
BUDGET = 1 << 22  # neighbours to look at before Python gets its turn


class Flood(NamedTuple):
    """It covers whole components, from node `first` on. Its arrays start as zeros."""

    first: int
    stride: int  # vectors from one plane to the next; with 0 they are one, and show no ladders
    planes: I64  # the three planes, and a fourth for the bits that neighbours have sent
    frontier: I32
    touched: U8  # by node, and padded to a multiple of 64
    farthest: I32  # by node: the steps to its farthest source
    reaches: I32  # by source: the steps to its farthest node
    progress: I64


@kernel
def pour(flood: Flood, sources: I32) -> None:
    for bit, source in enumerate(sources):
        flood.frontier[bit] = source - flood.first
        flood.planes[(source - flood.first) * LANES + bit // 64] = 1 << bit % 64
    flood.progress[FRONTIER] = len(sources)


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
    for node in flood.frontier[: flood.progress[FRONTIER]]:
        flood.farthest[node] = steps - 1
        bits, neighbours = plane[node], around(links, node + flood.first)
        effort += len(neighbours)
        for other in neighbours:
            sent[other - flood.first] |= bits
            flood.touched[other - flood.first] = 1
    return effort


@inlined
def receive(flood: Flood, steps: int) -> Vector:
    """The nodes that were sent a new bit are the next frontier. Returns all the new bits."""
    plane, sent, touched = plane_of(flood, steps), sent_bits(flood), as_vectors(flood.touched, 64)
    last, before_last = plane_of(flood, steps + 2), plane_of(flood, steps + 1)
    count, alive = 0, vector.splat(np.int64, LANES, 0)
    for block in range(len(touched)):
        waiting, reached = vector.where(touched[block]), 0
        touched[block] &= 0
        while waiting:
            node = 64 * block + lowest_bit(waiting)
            new = sent[node] & ~(plane[node] | last[node] | before_last[node])
            plane[node] |= new
            alive |= new
            reached |= (vector.union(new) != 0) << node % 64
            waiting &= waiting - 1
        while reached:
            flood.frontier[count] = 64 * block + lowest_bit(reached)
            count, reached = count + 1, reached & reached - 1
    flood.progress[FRONTIER] = count
    return alive


@kernel
def spread(packed: I32, flood: Flood) -> int:
    """Go on for a while. Returns the size of the frontier, which is 0 at the end."""
    links, spent = unpack(packed), 0
    while flood.progress[FRONTIER] and spent < BUDGET:
        steps = flood.progress[STEPS] = flood.progress[STEPS] + 1
        spent += send(links, flood, steps) + len(flood.touched) // 64
        alive = receive(flood, steps)
        for lane in range(LANES):
            sources = alive[lane]
            while sources:
                flood.reaches[64 * lane + lowest_bit(sources)] = steps
                sources &= sources - 1
    return flood.progress[FRONTIER]


class Pairs(NamedTuple):
    """Pairs in one component each, in the order of their ends."""

    starts: I32
    ends: I32
    bits: I32  # which source of a flood each end is
    sizes: I32  # the words in each ladder, once it is found


@helper
def read_ladder(packed: I32, memory: I64, flood: Flood, pairs: Pairs, pair: int, out: I32) -> int:
    links = unpack(packed)
    work = divide(memory, links)
    start, bit, plane_size = pairs.starts[pair], pairs.bits[pair], flood.stride * LANES
    signs, mask, plane = flood.planes[bit // 64 :], 1 << bit % 64, 0
    for candidate in range(1, 3):
        if signs[candidate * plane_size + (start - flood.first) * LANES] & mask:
            plane = candidate
    # Ladders to one end share their last words, which need be followed only once.
    same_end = pair and pairs.ends[pair] == pairs.ends[pair - 1]
    stamp = work.counters[STAMP] if same_end else fresh_stamp(work)
    trail = Trail(0, int(work.followed[start] != stamp), 0)
    work.queue[0], work.followed[start] = start, stamp
    while trail.head < trail.tail:
        plane = plane - 1 if plane else 2
        post = Signpost(signs[plane * plane_size :], flood.first, LANES, mask, mask)
        trail = follow(links, work, trail, post, stamp)
    work.counters[EFFORT] += 8 * trail.moves
    return best_ladder(links, work, trail.moves, start, pairs.ends[pair], out)


@kernel
def solve_pairs(
    packed: I32, memory: I64, avoided: I32, flood: Flood, pairs: Pairs, out: I32
) -> int:
    """Solve pairs until the budget or the room runs out, and return how many.

    Ladders are read off the flood, unless it is empty.
    """
    links = unpack(packed)
    counters, size = divide(memory, links).counters, 0
    counters[EFFORT] = 0
    for pair in range(len(pairs.starts)):
        if counters[EFFORT] > BUDGET or len(out) - size < len(links.scores):
            return pair
        if len(flood.planes):
            count = read_ladder(packed, memory, flood, pairs, pair, out[size:])
        else:
            start, end = pairs.starts[pair], pairs.ends[pair]
            count = find_ladder(packed, memory, avoided, start, end, out[size:])
        pairs.sizes[pair] = count
        size += count
    return len(pairs.starts)


@kernel
def effort_spent(packed: I32, memory: I64) -> int:
    return divide(memory, unpack(packed)).counters[EFFORT]


@kernel
def deal(nodes: I32, sizes: I32, numbers: I32, places: I64, out: I32) -> None:
    """Put each ladder at its place in `out`, as word numbers."""
    at = 0
    for ladder, size in enumerate(sizes):
        for rung in range(size):
            out[places[ladder] + rung] = numbers[nodes[at + rung]]
        at += size
