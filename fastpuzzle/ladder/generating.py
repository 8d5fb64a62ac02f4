"""Setting puzzles: pairs that common words join in as few steps as any words do."""

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastpuzzle._native.chunks import map_chunks, ranges
from fastpuzzle._native.deadline import Deadline
from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.kernels import setting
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
    common: U8
    steps: int
    seed: int
    deadline: Deadline


def usual_score(words: SameLength) -> int:
    """The least score of a common word: the best third are common, and those that tie."""
    return int(words.scores[len(words.scores) // 3])


def common_nodes(network: Network, common: Words | None, score: int | None) -> U8:
    """A flag for each node that has the score and is in the list, as far as those are given."""
    flags = np.ones(len(network.rows), bool)
    if score is not None:
        flags &= network.links.scores >= score
    if common is not None:
        groups = (common.of_length(g.letters.shape[1], plain=True) for g in network.groups)
        known = {word for group in groups for word in common.spell(group.letters)}
        flags &= np.array([word in known for word in network.words])
    return flags.view(np.uint8)


def generate(
    network: Network,
    order: Order,
    length: int,
    count: int,
    jobs: int | None,
    executor: "Executor | None",
) -> list[tuple[str, str]]:
    puzzles: list[tuple[str, str]] = []
    for starts, ends in _draws(order, _starts(network, order, length), jobs, executor):
        wanted, words = count - len(puzzles), network.words
        puzzles += [(words[a], words[b]) for a, b in zip(starts[:wanted].tolist(), ends.tolist())]
        if len(puzzles) == count:
            return puzzles
    found = f"only {len(puzzles):,}" if puzzles else "no"
    raise PuzzleError(
        f"common words of {length} letters make {found} puzzle{'s' * (len(puzzles) != 1)} of "
        f"{order.steps:,} steps; try other steps, or a lower common score"
    )


def _starts(network: Network, order: Order, length: int) -> I32:
    """The common words of the length that may have an end so far away, shuffled."""
    links = network.links
    deepest = links.depths[links.roots.searchsorted(links.roots, "right") - 1]
    lengths = [group.letters.shape[1] for group in network.groups]
    by_row = np.repeat(lengths, [len(group.scores) for group in network.groups])
    fit = (by_row[network.rows] == length) & (links.depths + deepest >= order.steps)
    starts = np.flatnonzero(fit & order.common.view(bool)).astype(np.int32)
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
    nodes = len(order.common)
    states, queue = np.zeros(nodes, np.uint8), np.empty(2 * nodes + 2, np.int32)
    setter = setting.Setter(order.steps, order.seed, order.common, states, queue)
    ends = np.full((take, len(starts)), NO_END, np.int32)
    setting.draw_ends(order.packed, setter, starts, skip, ends)
    return ends
