"""Find the words that are so many steps from a start by common words, and choose among them."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I32, I64, U8, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle.ladder.engine.links import Links, around, unpack

UNSEEN, REACHED, BY_COMMON_WORDS, DONE = range(4)


class Wish(NamedTuple):
    """What a puzzle must be like."""

    packed: I32
    common: U8  # by node
    may_end: U8  # by node
    letters: U8  # a row for each node, if a puzzle must have more steps than letters that differ
    least: int  # steps
    most: int
    seed: int


class Walk(NamedTuple):
    states: U8  # by node; all `UNSEEN` between searches
    steps: I32  # by node
    queue: I32
    leading: I32  # the words of a layer from which a puzzle's ladder may go on


class End(Record):
    node: Int32
    steps: Int32


class Side(Record):
    """A puzzle as one of its words sees it. Puzzle k has its start at 2k, and its end at 2k + 1."""

    node: Int32
    earlier: Int32  # the side at which this word was last an end, or -1


class Chosen(NamedTuple):
    sides: Records[Side]
    latest: I32  # by node: its last side, or -1
    uses: I32  # by node: its number of sides
    by_steps: I64  # the number of puzzles of so many steps
    partner_of: I32  # by node: a word that it is known to make a puzzle with


@inlined
def next_layer(links: Links, walk: Walk, head: int, tail: int, leading: int) -> int:
    """Queue the layer after the one from `head` to `tail`, and return its own tail."""
    for node in walk.queue[head:tail]:
        for other in around(links, node):
            walk.queue[tail] = other
            tail += walk.states[other] == UNSEEN
            walk.states[other] = max(walk.states[other], REACHED)
    for node in walk.leading[:leading]:
        for other in around(links, node):
            walk.states[other] = max(walk.states[other], BY_COMMON_WORDS)
    return tail


@inlined
def differences(wish: Wish, start: int, end: int) -> int:
    width, count = len(wish.letters) // len(wish.common), 0
    for place in range(width):
        count += wish.letters[start * width + place] != wish.letters[end * width + place]
    return count


@kernel
def find_ends(wish: Wish, walk: Walk, start: int, ends: Records[End]) -> int:
    """List the start's ends in a random order, and return how many."""
    links, stream = unpack(wish.packed), scratch(np.int64, 1)
    walk.queue[0], walk.leading[0], walk.states[start], walk.steps[start] = start, start, DONE, 0
    head, tail, leading, steps = 0, 1, 1, 0
    while leading and steps < wish.most:
        head, tail = tail, next_layer(links, walk, head, tail, leading)
        leading, steps = 0, steps + 1
        for node in walk.queue[head:tail]:
            leads = (walk.states[node] == BY_COMMON_WORDS) & wish.common[node]
            walk.leading[leading], walk.steps[node], walk.states[node] = node, steps * leads, DONE
            leading += leads
    count = 0
    for node in walk.queue[:tail]:
        walk.queue[count], walk.states[node] = node, UNSEEN
        if (walk.steps[node] >= wish.least) & wish.may_end[node]:
            count += walk.steps[node] > differences(wish, start, node)
    random.start_stream(stream, wish.seed, start + 1)
    random.permute(stream, walk.queue[:count])
    for index, node in enumerate(walk.queue[:count]):
        ends[index] = End(node, walk.steps[node])
    return count


@inlined
def add_side(chosen: Chosen, side: int, node: int) -> None:
    chosen.sides[side] = Side(node, chosen.latest[node])
    chosen.latest[node] = side
    chosen.uses[node] += 1


@kernel
def choose(chosen: Chosen, count: int, start: int, ends: Records[End], most_uses: int) -> int:
    """Add new puzzles to the `count` so far, and return the new count.

    Each number of steps is to come up about as often, so a pass takes those that lag, and each
    further pass is less strict. The `steps` of an end that makes no new puzzle become 0.
    """
    side, slack = chosen.latest[start], 0
    while side >= 0:
        chosen.partner_of[chosen.sides[side ^ 1].node] = start
        side = chosen.sides[side].earlier
    while chosen.uses[start] < most_uses and 2 * count < len(chosen.sides):
        fewest = count + 1
        for end in ends:
            end.steps *= chosen.partner_of[end.node] != start
            if end.steps and chosen.uses[end.node] < most_uses:
                fewest = min(fewest, chosen.by_steps[end.steps])
        if fewest > count:
            break
        for end in ends:
            free = max(chosen.uses[start], chosen.uses[end.node]) < most_uses
            wanted = end.steps and chosen.by_steps[end.steps] <= fewest + slack
            if free and wanted and 2 * count < len(chosen.sides):
                add_side(chosen, 2 * count, start)
                add_side(chosen, 2 * count + 1, end.node)
                chosen.by_steps[end.steps] += 1
                end.steps, count = 0, count + 1
        slack += 1 + slack // 8
    return count


@kernel
def shuffle(seed: int, items: I32) -> None:
    stream = scratch(np.int64, 1)
    random.start_stream(stream, seed, 0)
    random.permute(stream, items)
