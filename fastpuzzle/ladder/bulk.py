"""Many pairs at once. Those with near ends share one flood, where that is cheaper."""

import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.ladder import flooding
from fastpuzzle.ladder.engine import flood as kernels
from fastpuzzle.ladder.engine.flood import WIDTH, Flood, Pairs
from fastpuzzle.ladder.engine.ladders import LOW_HALF
from fastpuzzle.ladder.engine.links import unpack
from fastpuzzle.ladder.index import Index, avoided_nodes
from fastpuzzle.ladder.network import NO_NODES, Network, workspace
from fastpuzzle.ladder.solving import Ladder

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_PAIRS = 1 << 15  # in a chunk
SAMPLE = 8  # searches that are tried before the choice between searching and flooding
FLOOD_COST = 12  # for each neighbour, against 1 in a search
LARGEST_FLOOD = 1 << 18  # nodes


class Ladders(Sequence[Ladder | None]):
    """A ladder or `None` for each pair. Ladder i is `numbers[offsets[i] : offsets[i + 1]]`."""

    def __init__(self, numbers: I32, offsets: I64, words: np.ndarray) -> None:
        self.numbers, self.offsets, self._words = numbers, offsets, words

    @property
    def steps(self) -> I64:
        """For each pair, or -1 where it has no ladder."""
        return np.diff(self.offsets) - 1

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[operator.index(index)]
        numbers = self.numbers[self.offsets[index] : self.offsets[index + 1]]
        return Ladder(self._words[numbers].tolist()) or None

    def __iter__(self) -> Iterator[Ladder | None]:
        words = self._words[self.numbers].tolist()
        return (Ladder(words[a:b]) or None for a, b in itertools.pairwise(self.offsets.tolist()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ladders | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Ladders: {len(self):,} pairs, {np.count_nonzero(self.steps >= 0):,} solved>"


class _Chunk(NamedTuple):
    packed: I32
    avoided: I32
    starts: I32
    ends: I32  # rising, and no more than `WIDTH` different ones
    timeout: float


class _Task(NamedTuple):
    chunk: _Chunk
    places: I64  # of its pairs, among all of them
    numbers: I32  # by node


def solve_many(
    index: Index,
    pairs: I64,
    avoid: list[str],
    jobs: int | None,
    executor: "Executor | None",
    timeout: float | None,
) -> Ladders:
    """`pairs` are word numbers, and none is faulty."""
    tasks = list(_tasks(index, pairs, avoid, seconds(timeout)))
    results = list(map_chunks(_solve_chunk, (task.chunk for task in tasks), jobs, executor))
    offsets = np.zeros(len(pairs) + 1, np.int64)
    for task, (_, sizes) in zip(tasks, results):
        offsets[task.places + 1] = sizes
    offsets = offsets.cumsum()
    numbers = np.empty(offsets[-1], np.int32)
    for task, (nodes, sizes) in zip(tasks, results):
        kernels.deal(nodes, sizes, task.numbers, offsets[task.places], numbers)
    return Ladders(numbers, offsets, index.words)


def _tasks(index: Index, pairs: I64, avoid: list[str], timeout: float) -> Iterator[_Task]:
    groups = index.group_of.take(pairs[:, 0]) * (not index.insert_delete)
    for group in np.flatnonzero(np.bincount(groups)):
        network, first = index.network(index.lengths[group]), int(index.first_numbers[group])
        numbers, avoided = network.rows + first, avoided_nodes(network, avoid)
        places = np.flatnonzero(groups == group)
        starts, ends = network.nodes.take(pairs.take(places, axis=0).T - first)
        for part in _cut(network, starts, ends):
            chunk = _Chunk(network.packed, avoided, starts[part], ends[part], timeout)
            yield _Task(chunk, places[part], numbers)


def _cut(network: Network, starts: I32, ends: I32) -> Iterator[I64]:
    """The places of the pairs that lie within a component, in chunks."""
    joined = np.flatnonzero(network.links.roots.take(starts) == network.links.roots.take(ends))
    keys = np.sort(ends[joined].astype(np.int64) << 32 | joined)
    ends, order = keys >> 32, keys & LOW_HALF
    bounds = [*np.flatnonzero(np.diff(ends, prepend=-1))[::WIDTH].tolist(), len(ends)]
    for first, last in itertools.pairwise(bounds):
        for start in range(first, last, MOST_PAIRS):
            yield order[start : min(start + MOST_PAIRS, last)]


def _solve_chunk(chunk: _Chunk) -> tuple[I32, I32]:
    """The ladders' nodes end to end, and their sizes. The searches pool their time."""
    count = len(chunk.starts)
    deadline = Deadline(chunk.timeout * count)
    is_new = np.diff(chunk.ends, prepend=-1) != 0
    bits, sizes = is_new.cumsum(dtype=np.int32) - 1, np.empty(count, np.int32)
    pairs, memory = (
        Pairs(chunk.starts, chunk.ends, bits, sizes),
        workspace(chunk.packed),
    )
    room = np.empty(chunk.packed[0] + 32 * count, np.int32)

    def solve(flood: Flood, first: int, last: int) -> Iterator[I32]:
        while first < last:
            deadline.check()
            rest = Pairs(*(array[first:last] for array in pairs))
            done = kernels.solve_pairs(chunk.packed, memory, chunk.avoided, flood, rest, room)
            yield room[: rest.sizes[:done].sum()].copy()
            first += done

    flood, tried = flooding.dry(range(0)), min(count, SAMPLE)
    nodes = [NO_NODES, *solve(flood, 0, tried)]
    if _flood_pays(chunk, kernels.effort_spent(chunk.packed, memory) * (count - tried) // tried):
        flood = flooding.flood_from(chunk.packed, chunk.ends[is_new], deadline, ladders=True)
    return np.concatenate([*nodes, *solve(flood, tried, count)]), sizes


def _flood_pays(chunk: _Chunk, effort_of_searching: int) -> bool:
    links = unpack(chunk.packed)
    nodes = flooding.span(links, chunk.ends)
    neighbours = int(links.offsets[nodes.stop] - links.offsets[nodes.start])
    if len(chunk.avoided) or len(nodes) > LARGEST_FLOOD:
        return False
    return FLOOD_COST * neighbours < effort_of_searching
