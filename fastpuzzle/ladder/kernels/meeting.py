"""One pair of words: breadth-first search from both ends, until the two sides meet.

With `base` the search's first stamp, a node's mark says:

    below base      not reached           base + 4 + 2k    k steps from the start
    base            to be avoided         base + 5 + 2k    k steps from the end
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.kernel import I32, I64, helper, inlined, kernel
from fastpuzzle._native.memory import view
from fastpuzzle.ladder.kernels.ladders import (
    BATCH,
    EFFORT,
    LOW_HALF,
    STAMP,
    Signpost,
    Trail,
    Work,
    best_ladder,
    divide,
    follow,
    fresh_stamp,
)
from fastpuzzle.ladder.kernels.links import BURST, Links, unpack

APART = -1


class Side(NamedTuple):
    """The newest layer of one side: its place in the queues, and its mark."""

    head: int
    tail: int
    mark: int


@inlined
def gather(links: Links, layer: I32, gathered: I32) -> tuple[int, int]:
    """Lay some nodes' neighbours end to end, so that one loop without branches sees them all."""
    done = count = 0
    while done < len(layer) and count < BATCH:
        first, last = links.offsets[layer[done]], links.offsets[layer[done] + 1]
        vector.store(gathered, count, vector.load(links.neighbours, first, BURST))
        more = BURST
        while first + more < last:
            vector.store(gathered, count + more, vector.load(links.neighbours, first + more, BURST))
            more += BURST
        done, count = done + 1, count + last - first
    return done, count


@inlined
def widen(links: Links, work: Work, side: Side, base: int, facing: int) -> tuple[Side, int]:
    """The side's next layer, and how many nodes of the facing layer it met, listed in `ladder`."""
    gathered = view(work.moves, np.int32)
    head, tail, mark, met = side.head, side.tail, side.mark + 2, 0
    while head < side.tail:
        done, count = gather(links, work.queues[head : side.tail], gathered)
        head += done
        work.counters[EFFORT] += count
        for node in gathered[:count]:
            old = work.marks[node]
            if old == facing:
                work.ladder[met], met, old = node, met + 1, base
            work.queues[tail] = node
            tail += old < base
            work.marks[node] = old + (mark - old & old - base >> 63)  # `mark` if it is new
    return Side(side.tail, tail, mark), met


@inlined
def descend(links: Links, work: Work, met: int, mark: int, moves: int) -> int:
    """Add the moves from the nodes where the sides met, down through the layers from `mark`."""
    work.queues[:met] = work.ladder[:met]
    trail, stamp = Trail(0, met, moves), work.counters[STAMP] + mark % 2
    while trail.head < trail.tail:
        trail = follow(links, work, work.queues, trail, Signpost(work.marks, 0, 1, -1, mark), stamp)
        mark -= 2
    return trail.moves


@inlined
def turn_round(moves: I64) -> None:
    for front in range((len(moves) + 1) // 2):
        a, b = moves[front], moves[len(moves) - 1 - front]
        moves[front] = (b & LOW_HALF) << 32 | b >> 32
        moves[len(moves) - 1 - front] = (a & LOW_HALF) << 32 | a >> 32


@helper
def find_moves(packed: I32, memory: I64, avoided: I32, start: int, end: int) -> int:
    """List the moves of all shortest ladders, layer by layer. Returns how many, or `APART`."""
    links = unpack(packed)
    if start == end or links.roots[start] != links.roots[end]:
        return 0 if start == end else APART
    work = divide(memory, links)
    base, second = fresh_stamp(work), len(work.marks)
    for node in avoided:
        work.marks[node] = base
    work.queues[0], work.marks[start] = start, base + 4
    work.queues[second], work.marks[end] = end, base + 5
    near, far, met = Side(0, 1, base + 4), Side(second, second + 1, base + 5), 0
    while not met and near.head < near.tail:
        if near.tail - near.head > far.tail - far.head:
            near, far = far, near
        near, met = widen(links, work, near, base, far.mark)
    work.counters[STAMP] = max(near.mark, far.mark)
    if not met:
        return APART
    if (near.mark - base) % 2:
        near, far = far, near
    moves = descend(links, work, met, near.mark - 2, 0)
    turn_round(work.moves[:moves])
    moves = descend(links, work, met, far.mark - 2, moves)
    work.counters[STAMP] += 1
    return moves


@helper
def find_ladder(packed: I32, memory: I64, avoided: I32, start: int, end: int, ladder: I32) -> int:
    moves = find_moves(packed, memory, avoided, start, end)
    if moves == APART:
        return 0
    links = unpack(packed)
    return best_ladder(links, divide(memory, links), moves, start, end, ladder)


@kernel
def shortest_ladder(packed: I32, memory: I64, avoided: I32, start: int, end: int) -> int:
    """Write the best ladder's nodes as int32 at the front of `memory`. Returns how many."""
    return find_ladder(packed, memory, avoided, start, end, view(memory, np.int32))


@kernel
def shortest_moves(packed: I32, memory: I64, avoided: I32, start: int, end: int, out: I64) -> int:
    """Copy the moves of all shortest ladders to `out`. Returns how many, or `APART`."""
    moves = find_moves(packed, memory, avoided, start, end)
    if moves != APART:
        out[:moves] = divide(memory, unpack(packed)).moves[:moves]
    return moves
