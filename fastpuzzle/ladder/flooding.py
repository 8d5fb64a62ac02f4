"""Searches from many words at once, which bulk solving and measuring share."""

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.ladder.engine import flood as kernels
from fastpuzzle.ladder.engine.flood import LANES, WIDTH, Flood
from fastpuzzle.ladder.engine.links import Links, unpack


def span(links: Links, nodes: I32) -> range:
    """The nodes from the first of these nodes' components to the last."""
    end = links.roots.searchsorted(links.roots[nodes.max()], "right")
    return range(links.roots[nodes.min()], end)


def dry(nodes: range, ladders: bool = False) -> Flood:
    """A flood over these nodes that has no sources yet."""
    size, stride = len(nodes), len(nodes) * ladders
    vectors = 2 * (stride + size)
    planes = np.zeros((vectors + 1) * LANES, np.int64)
    unaligned = -planes.ctypes.data // planes.itemsize % LANES  # a vector is one cache line
    planes = planes[unaligned:][: vectors * LANES]
    frontier, farthest = np.zeros((2, size), np.int32)
    touched = np.zeros(size + -size % 64, np.uint8)
    reaches, progress = np.zeros(WIDTH, np.int32), np.zeros(2, np.int64)
    return Flood(nodes.start, stride, planes, frontier, touched, farthest, reaches, progress)


def flood_from(packed: I32, sources: I32, deadline: Deadline, ladders: bool = False) -> Flood:
    """Search from up to `WIDTH` different nodes, as far as their components go.

    To read `ladders` off it afterwards takes twice the memory.
    """
    flood = dry(span(unpack(packed), sources), ladders)
    kernels.pour(flood, sources)
    deadline.check()
    while kernels.spread(packed, flood):
        deadline.check()
    return flood
