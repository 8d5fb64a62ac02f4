"""The moves that lie on shortest ladders, and the best ladder through them."""

from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle.ladder.engine.links import BURST, Links, around

UNWEIGHED = -(2**62)  # far below any score
LOWEST_SCORE = -(2**31)  # that of an unsuitable word
HIGHEST_SCORE = 2**31 - 1  # that of the end: every ladder has it, so it never counts as the rarest
BATCH = 2048  # neighbours that are gathered before they are looked at


class Move(Record):
    node: Int32
    after: Int32


class Run(Record):
    """Where one node's neighbours are."""

    first: Int32
    count: Int32


class Onward(Record):
    """The best way from a node to the end."""

    least: int  # the score of its rarest word
    total: int  # of all its words
    after: Int32
    rank: Int32  # of the word `after`, in alphabetical order


class State(Record):
    stamp: int
    effort: int  # neighbours looked at


STATE_SIZE = State.dtype.itemsize // 8


class Work(NamedTuple):
    """One search's memory, cut from one array that starts as zeros.

    A node is marked with a stamp, and stamps only rise, so no search has to clear them.
    """

    ladder: I32
    marks: I32
    followed: I32
    queue: I32
    state: State
    layers: Records[Run]  # of both sides of a search
    onward: Records[Onward]  # by node
    moves: Records[Move]  # also holds gathered neighbours, before there are moves


def work_size(links: Links) -> int:
    return 7 * (len(links.scores) + 2) + STATE_SIZE + (len(links.neighbours) + BURST) // 2 + BATCH


@inlined
def divide(memory: I64, links: Links) -> Work:
    n = len(links.scores) + 2
    small, large = view(memory, np.int32), memory[2 * n + STATE_SIZE :]
    return Work(
        small[:n],
        small[n : 2 * n],
        small[2 * n : 3 * n],
        small[3 * n : 4 * n],
        view(memory[2 * n :], State)[0],
        view(large[: 2 * n], Run),
        view(large[2 * n : 5 * n], Onward),
        view(large[5 * n :], Move),
    )


@inlined
def fresh_stamp(work: Work) -> int:
    """A stamp above all earlier ones, with room above it for any search."""
    if work.state.stamp > 1 << 30:
        work.marks[:], work.followed[:], work.state.stamp = 0, 0, 0
    work.state.stamp += 1
    return work.state.stamp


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
        work.onward[node].least = UNWEIGHED
        for other in around(links, node):
            work.moves[moves].node, work.moves[moves].after = node, other
            moves += post.signs[(other - post.first) * post.stride] & post.mask == post.value
    head = tail
    for move in work.moves[trail.moves : moves]:
        other = work.queue[tail] = move.after
        tail += work.followed[other] != stamp
        work.followed[other] = stamp
    return Trail(head, tail, moves)


@inlined
def way_through(links: Links, work: Work, node: int, end: int) -> tuple[int, int]:
    """The least and the total score of a word and the best way on from it."""
    score = links.scores[node]
    score = HIGHEST_SCORE if node == end else score
    return min(work.onward[node].least, score), work.onward[node].total + score


@inlined
def best_ladder(links: Links, work: Work, moves: int, start: int, end: int, ladder: I32) -> int:
    """Write the best way from `start` to `end`, and return its size. The moves are in layers.

    Of the ways on from a word, the best has the commonest rarest word, then the highest total
    score, and then the next word that is first in the alphabet.
    """
    work.onward[end].least, work.onward[end].total = HIGHEST_SCORE, 0
    for index in range(moves - 1, -1, -1):
        after, best = work.moves[index].after, work.onward[work.moves[index].node]
        (least, total), rank = way_through(links, work, after, end), links.ranks[after]
        better = least + (total + (rank < best.rank) > best.total) > best.least
        best.least = max(least, best.least)
        best.total += better * (total - best.total)  # an `if` here would often be mispredicted
        best.after += better * (after - best.after)
        best.rank += better * (rank - best.rank)
    ladder[0], size = start, 1
    while start != end:
        start = ladder[size] = work.onward[start].after
        size += 1
    return size
