"""The driver of `flood`: searches from many words at once, for bulk solving and measuring."""

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.records import aligned_zeros
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.ladder.engine.flood import LANES, WIDTH, Flood, Progress, pour, spread
from fastpuzzle.ladder.engine.links import Links, unpack
from fastpuzzle.ladder.engine.network import NO_NODES


def span(links: Links, nodes: I32) -> range:
    """The nodes from the first of these nodes' components to the last."""
    end = links.roots.searchsorted(links.roots[nodes.max()], "right")
    return range(links.roots[nodes.min()], end)


def flood_from(
    packed: I32, sources: I32, deadline: Deadline, ladders: bool = False, avoided: I32 = NO_NODES
) -> Flood:
    """Search from up to `WIDTH` different nodes, as far as their components go.

    To read `ladders` off it afterwards takes twice the memory.
    """
    nodes = span(unpack(packed), sources) if len(sources) else range(0)
    first, size, stride = nodes.start, len(nodes), len(nodes) * ladders
    planes = aligned_zeros(2 * (stride + size) * LANES, np.int64)
    frontier, farthest = np.zeros((2, size), np.int32)
    touched, reaches = np.zeros(size + -size % 64, np.uint8), np.zeros(WIDTH, np.int32)
    if len(avoided):
        avoided = avoided[(avoided >= first) & (avoided < nodes.stop)] - np.int32(first)
    flood = Flood(first, stride, planes, frontier, touched, farthest, reaches, avoided, Progress())
    pour(flood, sources)
    deadline.check()
    while spread(packed, flood):
        deadline.check()
    return flood
