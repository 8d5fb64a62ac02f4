"""Many pairs at once. Those with near ends share one flood, where that is cheaper."""

import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.ladder.engine import flood as kernels, flooding
from fastpuzzle.ladder.engine.flood import WIDTH, Flood, Pair
from fastpuzzle.ladder.engine.index import Index, avoided_nodes
from fastpuzzle.ladder.engine.links import NODES, unpack
from fastpuzzle.ladder.engine.network import NO_NODES, Network, workspace
from fastpuzzle.ladder.model import Ladders

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_PAIRS = 1 << 15  # in a chunk
SAMPLE = 8  # searches that are tried before the choice between searching and flooding
FLOOD_COST = 12  # for each neighbour, against 1 in a search
LARGEST_FLOOD = 1 << 18  # nodes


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
    skipped: Sequence[int],
    avoid: list[str],
    jobs: int | None,
    executor: "Executor | None",
    timeout: float | None,
) -> Ladders:
    """`pairs` are word numbers. None is faulty, except in the places that are skipped."""
    tasks = list(_tasks(index, pairs, skipped, avoid, seconds(timeout)))
    results = list(map_chunks(_solve_chunk, (task.chunk for task in tasks), jobs, executor))
    offsets = np.zeros(len(pairs) + 1, np.int64)
    for task, (_, sizes) in zip(tasks, results):
        offsets[task.places + 1] = sizes
    offsets = offsets.cumsum()
    numbers = np.empty(offsets[-1], np.int32)
    for task, (nodes, sizes) in zip(tasks, results):
        kernels.deal(nodes, sizes, task.numbers, offsets[task.places], numbers)
    return Ladders(numbers, offsets, index.words)


def _tasks(
    index: Index, pairs: I64, skipped: Sequence[int], avoid: list[str], timeout: float
) -> Iterator[_Task]:
    groups = index.group_of.take(pairs[:, 0]) * (not index.insert_delete)
    groups[skipped] = none = len(index.lengths)
    for group in np.flatnonzero(np.bincount(groups)[:none]):
        network, first = index.filtered(index.lengths[group]), int(index.first_numbers[group])
        numbers, avoided = (
            network.rows + first,
            avoided_nodes(network, [*avoid, *index.only_starts]),
        )
        places = np.flatnonzero(groups == group)
        starts, ends = network.nodes.take(pairs.take(places, axis=0).T - first)
        for part in _cut(network, starts, ends):
            chunk = _Chunk(network.packed, avoided, starts[part], ends[part], timeout)
            yield _Task(chunk, places[part], numbers)


def _cut(network: Network, starts: I32, ends: I32) -> Iterator[I64]:
    """The places of the pairs that lie within a component, in chunks."""
    joined = np.flatnonzero(network.links.roots.take(starts) == network.links.roots.take(ends))
    keys = np.sort(ends[joined].astype(np.int64) << 32 | joined)  # twice as fast as an argsort
    ends, order = keys >> 32, keys & 0xFFFF_FFFF
    bounds = [*np.flatnonzero(np.diff(ends, prepend=-1))[::WIDTH].tolist(), len(ends)]
    for first, last in itertools.pairwise(bounds):
        for start in range(first, last, MOST_PAIRS):
            yield order[start : min(start + MOST_PAIRS, last)]


def _solve_chunk(chunk: _Chunk) -> tuple[I32, I32]:
    """The ladders' nodes end to end, and their sizes. The searches pool their time."""
    packed, avoided, count = chunk.packed, chunk.avoided, len(chunk.starts)
    deadline, pairs = Deadline(chunk.timeout * count), np.empty(count, Pair.dtype)
    is_new = np.diff(chunk.ends, prepend=-1) != 0
    pairs["start"], pairs["end"], pairs["source"] = (
        chunk.starts,
        chunk.ends,
        is_new.cumsum(dtype=np.int32) - 1,
    )
    memory, spare = workspace(packed), workspace(packed)
    room = np.empty(packed[NODES] + 32 * count, np.int32)

    def solve(flood: Flood, rest: np.ndarray) -> Iterator[I32]:
        while len(rest):
            deadline.check()
            done = kernels.solve_pairs(packed, memory, spare, avoided, flood, rest, room)
            yield room[: rest["size"][:done].sum()].copy()
            rest = rest[done:]

    flood, tried = flooding.dry(range(0)), min(count, SAMPLE)
    nodes = [NO_NODES, *solve(flood, pairs[:tried])]
    if _flood_pays(chunk, kernels.effort_spent(packed, spare) * (count - tried) // tried):
        flood = flooding.flood_from(packed, chunk.ends[is_new], deadline, True, avoided)
    return np.concatenate([*nodes, *solve(flood, pairs[tried:])]), pairs["size"].copy()


def _flood_pays(chunk: _Chunk, effort_of_searching: int) -> bool:
    links = unpack(chunk.packed)
    nodes = flooding.span(links, chunk.ends)
    neighbours = int(links.offsets[nodes.stop] - links.offsets[nodes.start])
    return len(nodes) <= LARGEST_FLOOD and FLOOD_COST * neighbours < effort_of_searching
