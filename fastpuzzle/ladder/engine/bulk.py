"""Many pairs at once. Those with near ends share one flood, where that is cheaper."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64
from fastpuzzle._run.deadline import Deadline, seconds
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.ladder.engine import flood as kernels, flooding
from fastpuzzle.ladder.engine.flood import WIDTH, Flood, Pair
from fastpuzzle.ladder.engine.index import Index
from fastpuzzle.ladder.engine.links import NODES, unpack
from fastpuzzle.ladder.engine.network import NO_NODES, Network, workspace
from fastpuzzle.ladder.model import Ladders, unfit_note

MOST_PAIRS = 1 << 15  # in a chunk
SAMPLE = 8  # searches that are tried before the choice between searching and flooding
FLOOD_COST = 12  # for each neighbour, against 1 in a search
LARGEST_FLOOD = 1 << 18  # nodes


class _Chunk(NamedTuple):
    packed: I32
    avoided: I32
    named: I32  # those of them that the user gave; the rest are unfit words
    numbers: I32  # by node
    places: I64  # of its pairs, among all of them
    starts: I32
    ends: I32  # rising, and no more than `WIDTH` different ones


def solve_many(
    index: Index, pairs: I64, avoid: list[str], timeout: float | None = None, **workers: Any
) -> Ladders:
    """`pairs` are word numbers that `Index.fault` accepts. One that starts with -1 is skipped."""
    chunks = list(_chunks(index, pairs, [*avoid, *index.only_starts]))
    results = list(map_chunks(partial(_solve, seconds(timeout)), chunks, **workers))
    offsets = np.zeros(len(pairs) + 1, np.int64)
    for chunk, (_, sizes, _) in zip(chunks, results):
        offsets[chunk.places + 1] = sizes
    offsets = offsets.cumsum()
    numbers = np.empty(offsets[-1], np.int32)
    for chunk, (nodes, sizes, _) in zip(chunks, results):
        kernels.deal(nodes, sizes, chunk.numbers, offsets[chunk.places], numbers)
    notes = dict.fromkeys(sorted(place for *_, cut in results for place in cut), unfit_note())
    return Ladders(numbers, offsets, index.words, notes)


def _chunks(index: Index, pairs: I64, avoid: list[str]) -> Iterator[_Chunk]:
    lengths = index.length_of.take(pairs[:, 0])
    if index.insert_delete:  # all words are in the network of the shortest
        lengths = np.minimum(lengths, index.length_of[0])
    for length in np.flatnonzero(np.bincount(lengths)[1:]) + 1:
        network, places = index.network(length), np.flatnonzero(lengths == length)
        first = int((index.length_of == length).argmax())
        avoided, named = network.nodes_of(avoid, network.avoided), network.nodes_of(avoid)
        whole = network.packed, avoided, named, network.rows + first
        starts, ends = network.nodes.take(pairs.take(places, axis=0).T - first)
        for part in _cut(network, starts, ends):
            yield _Chunk(*whole, places[part], starts[part], ends[part])


def _cut(network: Network, starts: I32, ends: I32) -> Iterator[I64]:
    """The places of the pairs that lie within a component, in chunks."""
    joined = np.flatnonzero(network.links.roots.take(starts) == network.links.roots.take(ends))
    keys = np.sort(ends[joined].astype(np.int64) << 32 | joined)  # twice as fast as an argsort
    ends, order = keys >> 32, keys & 0xFFFF_FFFF
    bounds = [*np.flatnonzero(np.diff(ends, prepend=-1))[::WIDTH].tolist(), len(ends)]
    for first, last in itertools.pairwise(bounds):
        for start in range(first, last, MOST_PAIRS):
            yield order[start : min(start + MOST_PAIRS, last)]


def _solve(timeout: float, chunk: _Chunk) -> tuple[I32, I32, list[int]]:
    """What `_search` gives, and the places of the pairs that only an unfit word joins."""
    deadline = Deadline(timeout * len(chunk.starts))  # the searches pool their time
    nodes, sizes = _search(chunk, deadline)
    if len(chunk.avoided) == len(chunk.named):
        return nodes, sizes, []
    cut = np.flatnonzero(sizes == 0)  # each lies within a component, so avoided words join it
    if len(cut) and len(chunk.named):
        again = chunk._replace(avoided=chunk.named, starts=chunk.starts[cut], ends=chunk.ends[cut])
        cut = cut[_search(again, deadline)[1] > 0]
    return nodes, sizes, chunk.places[cut].tolist()


def _search(chunk: _Chunk, deadline: Deadline) -> tuple[I32, I32]:
    """The ladders' nodes end to end, and their sizes."""
    packed, avoided, count = chunk.packed, chunk.avoided, len(chunk.starts)
    pairs = np.empty(count, Pair.dtype)
    is_new = np.diff(chunk.ends, prepend=-1) != 0
    pairs["start"], pairs["end"] = chunk.starts, chunk.ends
    pairs["source"] = is_new.cumsum(dtype=np.int32) - 1
    memory, room = workspace(packed), np.empty(packed[NODES] + 32 * count, np.int32)

    def solve(flood: Flood, rest: np.ndarray) -> Iterator[I32]:
        while len(rest):
            deadline.check()
            done = kernels.solve_pairs(packed, memory, avoided, flood, rest, room)
            yield room[: rest["size"][:done].sum()].copy()
            rest = rest[done:]

    flood, tried = flooding.flood_from(packed, NO_NODES, deadline), min(count, SAMPLE)
    nodes = list(solve(flood, pairs[:tried]))
    if _flood_pays(chunk, kernels.effort_spent(packed, memory) * (count - tried) // tried):
        flood = flooding.flood_from(packed, chunk.ends[is_new], deadline, True, avoided)
    return np.concatenate([*nodes, *solve(flood, pairs[tried:])]), pairs["size"].copy()


def _flood_pays(chunk: _Chunk, effort_of_searching: int) -> bool:
    links = unpack(chunk.packed)
    nodes = flooding.span(links, chunk.ends)
    neighbours = int(links.offsets[nodes.stop] - links.offsets[nodes.start])
    return len(nodes) <= LARGEST_FLOOD and FLOOD_COST * neighbours < effort_of_searching
