"""Find the words that are a given number of steps from a start, by way of common words."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I32, U8, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle.ladder.engine.links import Links, around, unpack

UNSEEN, REACHED, BY_COMMON_WORDS, DONE = range(4)
RARE, COMMON, START = range(3)  # a start is a common word of the length asked for


class Setter(NamedTuple):
    steps: int
    seed: int
    kinds: U8  # by node
    states: U8  # by node; all `UNSEEN` between searches
    queue: I32  # its far end holds the words of a layer that lead on


@inlined
def next_layer(links: Links, setter: Setter, head: int, tail: int) -> tuple[int, int]:
    """Queue the next layer. Returns its tail, and how many words led to it by common words."""
    queue, states, leading, end = setter.queue, setter.states, 0, tail
    for node in queue[head:tail]:
        leads = states[node] == BY_COMMON_WORDS and setter.kinds[node] != RARE
        queue[len(queue) - 1 - leading] = node
        leading += leads
        states[node] = DONE
    for node in queue[head:tail]:
        for other in around(links, node):
            queue[end] = other
            end += states[other] == UNSEEN
            states[other] = max(states[other], REACHED)
    for node in queue[len(queue) - leading :]:
        for other in around(links, node):
            states[other] = max(states[other], BY_COMMON_WORDS)
    return end, leading


@inlined
def owns(links: Links, seed: int, start: int, end: int) -> bool:
    """True for just one of the two directions, so that no puzzle also comes backwards."""
    a, b = links.ranks[start], links.ranks[end]
    return random.scramble(seed ^ (min(a, b) << 32 | max(a, b))) & 1 == (a < b)


@helper
def find_ends(links: Links, setter: Setter, start: int) -> int:
    """List the start's ends at the front of the queue, and return how many."""
    queue, states = setter.queue, setter.states
    queue[0], states[start], head, tail = start, BY_COMMON_WORDS, 0, 1
    for _ in range(setter.steps):
        end, leading = next_layer(links, setter, head, tail)
        head, tail = tail, end
        if not leading:
            break
    count = 0
    for node in queue[:tail]:
        if states[node] == BY_COMMON_WORDS and setter.kinds[node] != RARE:
            queue[count] = node
            count += setter.kinds[node] != START or owns(links, setter.seed, start, node)
        states[node] = UNSEEN
    return count


@kernel
def draw_ends(packed: I32, setter: Setter, starts: I32, skip: int, ends: I32) -> None:
    """Shuffle each start's ends, and put those after the first `skip` in its column of `ends`."""
    links, stream = unpack(packed), scratch(np.int64, 1)
    for column, start in enumerate(starts):
        found = setter.queue[: find_ends(links, setter, start)]
        random.start_stream(stream, setter.seed, start + 1)
        random.permute(stream, found)
        for row in range(min(len(ends) // len(starts), len(found) - skip)):
            ends[row * len(starts) + column] = found[skip + row]


@kernel
def shuffle(seed: int, items: I32) -> None:
    stream = scratch(np.int64, 1)
    random.start_stream(stream, seed, 0)
    random.permute(stream, items)
