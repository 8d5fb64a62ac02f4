"""The moves that lie on shortest ladders, and the best ladder through them."""

from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle.ladder.engine.links import BURST, Links, around, unpack

UNWEIGHED, UNUSABLE = -(2**62), -(2**61)  # totals, far below any sum of scores
ANY_SCORE = -(2**31)  # below all others: that of an unsuitable word
HIGHEST_SCORE = 2**31 - 1
SHUNNED = -(2**44)  # what such a word adds to a total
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

    total: int  # the score of its words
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
    floors: I32  # by node: the highest score that all the words on some way to the end reach
    state: State
    layers: Records[Run]  # of both sides of a search
    onward: Records[Onward]  # by node
    moves: Records[Move]  # also holds gathered neighbours, before there are moves


def work_size(links: Links) -> int:
    return 7 * (len(links.scores) + 2) + STATE_SIZE + (len(links.neighbours) + BURST) // 2 + BATCH


@inlined
def divide(memory: I64, links: Links) -> Work:
    n = len(links.scores) + 2
    small, large = view(memory, np.int32), memory[3 * n + STATE_SIZE :]
    return Work(
        small[:n],
        small[n : 2 * n],
        small[2 * n : 3 * n],
        small[3 * n : 4 * n],
        small[4 * n : 5 * n],
        view(memory[3 * n :], State)[0],
        view(large[: 2 * n], Run),
        view(large[2 * n : 4 * n], Onward),
        view(large[4 * n :], Move),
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
        work.onward[node].total = UNWEIGHED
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
def is_best(links: Links, work: Work, moves: int, ladder: I32, least: int) -> bool:
    """Whether no other ladder's rarest word scores more than `least`, which is this one's.

    On a list without scores, the ladder with the highest total is always the best.
    """
    if not links.scored:
        return True
    end = ladder[len(ladder) - 1]
    for move in work.moves[:moves]:
        work.floors[move.node] = ANY_SCORE
    work.floors[end] = HIGHEST_SCORE
    for index in range(moves - 1, -1, -1):
        node, after = work.moves[index].node, work.moves[index].after
        floor = min(work.floors[after], HIGHEST_SCORE if after == end else links.scores[after])
        work.floors[node] = max(work.floors[node], floor)
    return bool(least == work.floors[ladder[0]])


@helper
def avoid_rare_words(packed: I32, memory: I64, moves: int, ladder: I32) -> None:
    """Put the best ladder in place of one for which `is_best` has just said no."""
    links = unpack(packed)
    work, start, end = divide(memory, links), ladder[0], ladder[len(ladder) - 1]
    for move in work.moves[:moves]:
        work.onward[move.node].total = UNWEIGHED
    weigh(links, work, moves, end, work.floors[start])
    walk(links, work, start, end, ladder)


@inlined
def weigh(links: Links, work: Work, moves: int, end: int, floor: int) -> None:
    """Of the ways with no word below `floor`, keep the highest total, then the first by rank.

    The moves are in layers, from the start to `end`.
    """
    work.onward[end].total = 0
    for index in range(moves - 1, -1, -1):
        after, best = work.moves[index].after, work.onward[work.moves[index].node]
        score, rank = links.scores[after], links.ranks[after]
        total = work.onward[after].total + (SHUNNED if score == ANY_SCORE else score)
        total = total if (score >= floor) | (after == end) else UNUSABLE
        better = total + (rank < best.rank) > best.total
        best.total = max(total, best.total)
        best.after += better * (after - best.after)  # an `if` here would often be mispredicted
        best.rank += better * (rank - best.rank)


@inlined
def walk(links: Links, work: Work, start: int, end: int, ladder: I32) -> tuple[int, int]:
    """Write the way from `start`. Returns its size, and the least score between its ends."""
    ladder[0], count, least = start, 1, HIGHEST_SCORE
    while start != end:
        start = ladder[count] = work.onward[start].after
        least = least if start == end else min(least, links.scores[start])
        count += 1
    return count, least
