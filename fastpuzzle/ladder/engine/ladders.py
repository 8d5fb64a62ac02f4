"""The moves that lie on shortest ladders, and the best ladder through them.

A move is one integer:   | from: 32 bits | to: 32 bits |
"""

from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64, inlined
from fastpuzzle._native.memory import view
from fastpuzzle.ladder.engine.links import BURST, Links, around

LOW_HALF = 2**32 - 1
NO_TOTAL = -(2**62)
STAMP, EFFORT, COUNTERS = range(3)
BATCH = 2048  # neighbours that are gathered before they are looked at


class Work(NamedTuple):
    """One search's memory, cut from one array that starts as zeros.

    A node is marked with a stamp, and stamps only rise, so no search has to clear them.
    """

    ladder: I32
    marks: I32
    followed: I32
    queue: I32
    counters: I64
    layers: I64  # of both sides of a search
    totals: I64  # the best total score of the words after a node
    choices: I64  # | alphabetical rank | node | of the word after it on that ladder
    moves: I64  # also holds gathered neighbours, before there are moves


def work_size(links: Links) -> int:
    return 6 * (len(links.scores) + 2) + COUNTERS + (len(links.neighbours) + BURST) // 2 + BATCH


@inlined
def divide(memory: I64, links: Links) -> Work:
    n = len(links.scores) + 2
    small, large = view(memory, np.int32), memory[2 * n + COUNTERS :]
    return Work(
        small[:n],
        small[n : 2 * n],
        small[2 * n : 3 * n],
        small[3 * n : 4 * n],
        memory[2 * n : 2 * n + COUNTERS],
        large[: 2 * n],
        large[2 * n : 3 * n],
        large[3 * n : 4 * n],
        large[4 * n :],
    )


@inlined
def fresh_stamp(work: Work) -> int:
    """A stamp above all earlier ones, with room above it for any search."""
    if work.counters[STAMP] > 1 << 30:
        work.marks[:], work.followed[:], work.counters[STAMP] = 0, 0, 0
    work.counters[STAMP] += 1
    return work.counters[STAMP]


class Trail(NamedTuple):
    """A walk along shortest ladders: the nodes of its layer in a queue, and its moves so far."""

    head: int
    tail: int
    moves: int


class Signpost(NamedTuple):
    """A node is one step nearer if `signs[(node - first) * stride] & mask == value`."""

    signs: Any
    first: int
    stride: int
    mask: int
    value: int


@inlined
def follow(links: Links, work: Work, trail: Trail, post: Signpost, stamp: int) -> Trail:
    """Add the moves from the trail's layer to the next."""
    head, tail, moves = trail
    for node in work.queue[head:tail]:
        work.totals[node] = NO_TOTAL
        for other in around(links, node):
            work.moves[moves] = node << 32 | other
            moves += post.signs[(other - post.first) * post.stride] & post.mask == post.value
    head = tail
    for move in work.moves[trail.moves : moves]:
        other = work.queue[tail] = move & LOW_HALF
        tail += work.followed[other] != stamp
        work.followed[other] = stamp
    return Trail(head, tail, moves)


@inlined
def best_ladder(links: Links, work: Work, moves: int, start: int, end: int, ladder: I32) -> int:
    """Write the ladder with the highest total score, then the first in alphabetical order.

    The moves are in layers, from `start` to `end`. Returns the number of words.
    """
    work.totals[end] = 0
    for index in range(moves - 1, -1, -1):
        node, after = work.moves[index] >> 32, work.moves[index] & LOW_HALF
        total, choice = work.totals[after] + links.scores[after], links.ranks[after] << 32 | after
        best, chosen = work.totals[node], work.choices[node]
        better = total + (choice < chosen) > best
        work.totals[node], work.choices[node] = max(total, best), choice if better else chosen
    ladder[0], count = start, 1
    while start != end:
        start = ladder[count] = work.choices[start] & LOW_HALF
        count += 1
    return count
