"""Setting puzzles: pairs that common words join in as few steps as any words do."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.engine import setting
from fastpuzzle.ladder.network import Network
from fastpuzzle.words import SameLength, Words

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_PUZZLES = 1_000_000
NEIGHBOURS_A_CHUNK = 1 << 21
NO_END = -1


class Order(NamedTuple):
    """What every puzzle of one call has in common."""

    packed: I32
    kinds: U8
    steps: int
    seed: int
    deadline: Deadline


def usual_score(words: SameLength) -> int:
    """The least score of a common word: the best third are common, and those that tie."""
    return int(words.scores[len(words.scores) // 3])


def kinds(network: Network, length: int, common: Words | None, score: int | None) -> U8:
    """By node. A common word has the score and is in the list, as far as those are given."""
    lengths = [group.letters.shape[1] for group in network.groups]
    by_length = [setting.START if each == length else setting.COMMON for each in lengths]
    found = np.repeat(by_length, [len(group.scores) for group in network.groups])[network.rows]
    if score is not None:
        found[network.links.scores < score] = setting.RARE
    if common is not None:
        groups = (common.of_length(each, plain=True) for each in lengths)
        known = {word for group in groups for word in common.spell(group.letters)}
        found[[word not in known for word in network.spelled()]] = setting.RARE
    return found.astype(np.uint8)


def generate(
    network: Network, order: Order, count: int, jobs: int | None, executor: "Executor | None"
) -> list[tuple[str, str]]:
    puzzles: list[tuple[str, str]] = []
    for starts, ends in _draws(order, _starts(network, order), jobs, executor):
        wanted, words = count - len(puzzles), network.words
        puzzles += [(words[a], words[b]) for a, b in zip(starts[:wanted].tolist(), ends.tolist())]
        if len(puzzles) == count:
            return puzzles
    found = f"only {len(puzzles):,}" if puzzles else "no"
    raise PuzzleError(
        f"the common words of that length make {found} puzzle{'s' * (len(puzzles) != 1)} of "
        f"{order.steps:,} steps; try other steps, or a lower common score"
    )


def _starts(network: Network, order: Order) -> I32:
    """The common words of the length that may have an end so far away, shuffled."""
    links = network.links
    deepest = links.depths[links.roots.searchsorted(links.roots, "right") - 1]
    fit = (order.kinds == setting.START) & (links.depths + deepest >= order.steps)
    starts = np.flatnonzero(fit).astype(np.int32)
    setting.shuffle(order.seed, starts)
    return starts


def _draws(
    order: Order, starts: I32, jobs: int | None, executor: "Executor | None"
) -> Iterator[tuple[I32, I32]]:
    """Every puzzle once. Each start gives one, then those with more give 4, then 16..."""
    size, skip, take = min(max(NEIGHBOURS_A_CHUNK // len(order.packed), 1), 64), 0, 1
    while len(starts):
        chunks = [starts[part.start : part.stop] for part in ranges(len(starts), size)]
        draw, remaining = functools.partial(_draw, order, skip, take), []
        for some, ends in zip(chunks, map_chunks(draw, chunks, jobs, executor)):
            found = ends != NO_END
            yield np.broadcast_to(some, ends.shape)[found], ends[found]
            remaining.append(some[found[-1]])
        starts, skip, take = np.concatenate(remaining), skip + take, 4 * take


def _draw(order: Order, skip: int, take: int, starts: I32) -> I32:
    """A column of `take` ends for each start."""
    order.deadline.check()
    nodes = len(order.kinds)
    states, queue = np.zeros(nodes, np.uint8), np.empty(2 * nodes + 2, np.int32)
    setter = setting.Setter(order.steps, order.seed, order.kinds, states, queue)
    ends = np.full((take, len(starts)), NO_END, np.int32)
    setting.draw_ends(order.packed, setter, starts, skip, ends)
    return ends
