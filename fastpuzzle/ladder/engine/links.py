"""A graph as one array, since each array that a kernel takes adds to the cost of a call.

    | n | offsets: n + 1 | scores: n | ranks: n | roots: n | depths: n | neighbours |

Its nodes are words, numbered one component after another, and breadth first from the
component's best-linked word, the root. So near words have near numbers.
"""

from typing import NamedTuple

from fastpuzzle._native.kernel import I32, inlined

BURST = 16  # neighbours are copied this many at a time, and padding at the end allows for it
NODES = 0  # where `n` is


class Links(NamedTuple):
    offsets: I32  # where each node's neighbours start
    scores: I32
    ranks: I32  # in alphabetical order
    roots: I32
    depths: I32  # steps from the root
    neighbours: I32


def packed_size(nodes: int, neighbours: int) -> int:
    return 2 + 5 * nodes + neighbours + BURST


@inlined
def unpack(packed: I32) -> Links:
    n = packed[NODES]
    rest = packed[n + 2 :]
    return Links(
        packed[1 : n + 2],
        rest[:n],
        rest[n : 2 * n],
        rest[2 * n : 3 * n],
        rest[3 * n : 4 * n],
        rest[4 * n :],
    )


@inlined
def around(links: Links, node: int) -> I32:
    return links.neighbours[links.offsets[node] : links.offsets[node + 1]]
