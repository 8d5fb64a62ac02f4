"""The shape of a graph: its size, its components, and how far apart its words are."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import job_count, map_chunks, ranges
from fastpuzzle.ladder.engine.flood import WIDTH
from fastpuzzle.ladder.engine.flooding import flood_from
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.ladder.model import Stats

MOST_FLOODED = 1 << 21  # nodes under all the floods at one time, at 137 bytes each


def stats(networks: Sequence[Network], jobs: int | None, deadline: Deadline) -> Stats:
    words = edges = components = isolated = 0
    for network in networks:
        links = network.links
        words, edges = words + len(links.roots), edges + int(links.offsets[-1]) // 2
        components += int(np.count_nonzero(links.depths == 0))
        isolated += int(np.count_nonzero(links.offsets[1:] == links.offsets[:-1]))
    return Stats(words, edges, components, isolated, *diameter(networks, jobs, deadline))


def diameter(
    networks: Sequence[Network], jobs: int | None, deadline: Deadline
) -> tuple[int, tuple[str, str] | None]:
    """Of two words over `best` steps apart, one is over half of that from their root."""
    best, pair = 0, None
    for network in sorted(networks, key=lambda network: -network.links.depths.max(initial=0)):
        depths = network.links.depths
        waiting = np.flatnonzero(depths > best // 2).astype(np.int32)
        waiting, count = waiting[np.argsort(-depths[waiting], kind="stable")], 1
        while len(waiting):
            sources, waiting = np.sort(waiting[:count]), waiting[count:]
            for batch in _floods(network, sources, jobs, deadline):
                if batch.reaches.max() > best:
                    best, pair = int(batch.reaches.max()), _far_pair(network, batch, deadline)
            waiting, count = waiting[depths[waiting] > best // 2], max(2 * count, WIDTH)
    return best, pair


class _Batch(NamedTuple):
    sources: I32
    reaches: I32
    first: int
    farthest: I32


def _far_pair(network: Network, batch: _Batch, deadline: Deadline) -> tuple[str, str]:
    source = batch.sources[[batch.reaches.argmax()]]
    alone = batch if len(batch.sources) == 1 else flood_from(network.packed, source, deadline)
    ends = network.word_at(source[0]), network.word_at(alone.first + int(alone.farthest.argmax()))
    return min(ends), max(ends)


def _floods(
    network: Network, sources: I32, jobs: int | None, deadline: Deadline
) -> Iterator[_Batch]:
    def run(part: range) -> _Batch:
        some = sources[part.start : part.stop]
        flood = flood_from(network.packed, some, deadline)
        return _Batch(some, flood.reaches[: len(some)], flood.first, flood.farthest)

    jobs = min(job_count(jobs), MOST_FLOODED // (len(network.rows) + 1) or 1)
    return map_chunks(run, ranges(len(sources), WIDTH), jobs)


def eccentricities(network: Network, jobs: int | None, deadline: Deadline) -> I32:
    """By row, the steps to the farthest word that it can reach."""
    links = network.links
    found, unsettled = np.zeros_like(links.depths), np.diff(links.offsets) > 0
    bounds = np.append(np.flatnonzero(links.depths == 0), len(found))
    for component in np.flatnonzero(np.diff(bounds) > 2 * WIDTH):
        nodes = slice(*bounds[component : component + 2])
        found[nodes], unsettled[nodes] = _from_the_rim(network, nodes, jobs, deadline)
    for batch in _floods(network, np.flatnonzero(unsettled).astype(np.int32), jobs, deadline):
        found[batch.sources] = batch.reaches
    return found.take(network.nodes)


def _from_the_rim(
    network: Network, component: slice, jobs: int | None, deadline: Deadline
) -> tuple[I32, np.ndarray]:
    """Flood a component from its deepest words inwards, for as long as that pays.

    A word is settled once one of those is farther from it than any other can be by way of the
    root. Returns each word's greatest distance so far, and whether it is still unsettled.
    """
    depths = network.links.depths[component]
    found, unsettled, inner = np.zeros_like(depths), np.ones(len(depths), bool), len(depths)
    while np.count_nonzero(unsettled) > (count := max(len(depths) - inner, WIDTH)):
        sources = np.arange(max(inner - count, 0), inner, dtype=np.int32)
        for batch in _floods(network, sources + np.int32(component.start), jobs, deadline):
            np.maximum(found, batch.farthest, out=found)
            own = batch.sources - component.start
            found[own], unsettled[own] = batch.reaches, False
        inner -= len(sources)
        unsettled &= found < depths + depths[max(inner - 1, 0)]
    return found, unsettled
