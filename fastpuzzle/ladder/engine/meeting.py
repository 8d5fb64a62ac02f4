"""One pair of words: breadth-first search from both ends, until the two sides meet.

With `base` the search's first stamp, a node's mark says:

    below base      not reached           base + 4 + 2k    k steps from the start
    base            not to be used        base + 5 + 2k    k steps from the end
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I32, I64, helper, inlined, kernel
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Records
from fastpuzzle.ladder.engine.links import BURST, Links, unpack
from fastpuzzle.ladder.engine.moves import (
    BATCH,
    Move,
    Run,
    Signpost,
    Trail,
    Work,
    best_ladder,
    divide,
    follow,
    fresh_stamp,
    way_through,
)

APART = -1


class Side(NamedTuple):
    """The newest layer of one side."""

    head: int  # its place in `layers`
    tail: int
    neighbours: int
    mark: int


@inlined
def enter(links: Links, work: Work, side: Side, node: int) -> Side:
    first = links.offsets[node]
    count = links.offsets[node + 1] - first
    work.layers[side.tail].first, work.layers[side.tail].count = first, count
    return Side(side.head, side.tail + 1, side.neighbours + count, side.mark)


@inlined
def gather(links: Links, layer: Records[Run], gathered: I32) -> tuple[int, int]:
    """Lay some nodes' neighbours end to end, padded with the node that is no word.

    Returns the number of nodes done and of bursts filled. Loops over whole bursts are unrolled,
    and have few branches to mispredict.
    """
    done = size = 0
    while done < len(layer) and size < BATCH:
        first, count = layer[done].first, layer[done].count
        vector.store(gathered, size, vector.load(links.neighbours, first, BURST))
        more = BURST
        while more < count:
            vector.store(gathered, size + more, vector.load(links.neighbours, first + more, BURST))
            more += BURST
        done, size = done + 1, size + count
    vector.store(gathered, size, vector.splat(np.int32, BURST, len(links.scores)))
    return done, (size + BURST - 1) // BURST


@inlined
def meet(work: Work, nodes: I32, facing: int, base: int, met: int) -> int:
    """List the nodes of a burst that are in the facing layer, once each, in `ladder`."""
    any_met = False
    for lane in range(BURST):
        any_met |= work.marks[nodes[lane]] == facing
    if any_met:
        for node in nodes[:BURST]:
            if work.marks[node] == facing:
                work.ladder[met], work.marks[node], met = node, base, met + 1
    return met


@inlined
def claim(links: Links, work: Work, side: Side, nodes: I32, bursts: int, base: int) -> Side:
    """Mark the new nodes of up to four bursts, and add them to the layer."""
    new = 0
    for burst in range(bursts):
        lanes = 0  # the first lane ends up in the highest bit
        for lane in range(BURST):
            node = nodes[BURST * burst + lane]
            old = work.marks[node]
            work.marks[node] = side.mark if old < base else old
            lanes = 2 * lanes + (old < base)
        new |= lanes << BURST * burst
    for bit in bits(new):
        side = enter(links, work, side, nodes[bit ^ BURST - 1])
    return side


@inlined
def widen(links: Links, work: Work, side: Side, base: int, facing: int) -> tuple[Side, int]:
    """The side's next layer, and how many nodes of the facing layer it met."""
    gathered, head, met = view(work.moves, np.int32), side.head, 0
    wider = Side(side.tail, side.tail, 0, side.mark + 2)
    work.state.effort += side.neighbours
    while head < side.tail:
        done, bursts = gather(links, work.layers[head : side.tail], gathered)
        head += done
        for burst in range(bursts):
            met = meet(work, gathered[BURST * burst :], facing, base, met)
        burst = 0
        while burst < bursts and not met:
            wider = claim(
                links, work, wider, gathered[BURST * burst :], min(bursts - burst, 4), base
            )
            burst += 4
    return wider, met


@inlined
def descend(links: Links, work: Work, met: int, mark: int, moves: int) -> int:
    """Add the moves from the nodes where the sides met, down through the layers from `mark`."""
    work.queue[:met] = work.ladder[:met]
    trail, stamp = Trail(0, met, moves), work.state.stamp + mark % 2
    while trail.head < trail.tail:
        trail = follow(links, work, trail, Signpost(work.marks, 0, 1, -1, mark), stamp)
        mark -= 2
    return trail.moves


@inlined
def turn_round(moves: Records[Move]) -> None:
    for front in range((len(moves) + 1) // 2):
        a, b = moves[front], moves[len(moves) - 1 - front]
        a.node, a.after, b.node, b.after = b.after, b.node, a.after, a.node


@helper
def find_moves(packed: I32, memory: I64, avoided: I32, start: int, end: int) -> int:
    """List the moves of all shortest ladders, layer by layer. Returns how many, or `APART`."""
    links = unpack(packed)
    if start == end or links.roots[start] != links.roots[end]:
        return 0 if start == end else APART
    work = divide(memory, links)
    base, second = fresh_stamp(work), len(work.marks)
    work.marks[len(links.scores)] = base
    for node in avoided:
        work.marks[node] = base
    work.marks[start], work.marks[end], met = base + 4, base + 5, 0
    near = enter(links, work, Side(0, 0, 0, base + 4), start)
    far = enter(links, work, Side(second, second, 0, base + 5), end)
    while not met and near.head < near.tail:
        if near.neighbours > far.neighbours:
            near, far = far, near
        near, met = widen(links, work, near, base, far.mark)
    work.state.stamp = max(near.mark, far.mark)
    if not met:
        return APART
    if (near.mark - base) % 2:
        near, far = far, near
    moves = descend(links, work, met, near.mark - 2, 0)
    turn_round(work.moves[:moves])
    moves = descend(links, work, met, far.mark - 2, moves)
    work.state.stamp += 1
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
def weigh_moves(packed: I32, memory: I64, avoided: I32, start: int, end: int) -> int:
    """Leave the moves of all shortest ladders in `memory`, for `list_ways`. Returns how many."""
    links, moves = unpack(packed), max(find_moves(packed, memory, avoided, start, end), 0)
    if moves:
        best_ladder(links, divide(memory, links), moves, start, end, view(memory, np.int32))
    return moves


@kernel
def list_ways(packed: I32, memory: I64, end: int, out: I64) -> None:
    """Four rows, last move first: its two nodes, and the scores of its best way, negated."""
    links, moves = unpack(packed), len(out) // 4
    work = divide(memory, links)
    for place in range(moves):
        move = work.moves[moves - 1 - place]
        least, total = way_through(links, work, move.after, end)
        out[place], out[moves + place] = move.node, move.after
        out[2 * moves + place], out[3 * moves + place] = -least, -total
