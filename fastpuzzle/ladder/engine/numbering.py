"""Walk the buckets breadth first, which numbers the words and lists their neighbours."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I32, U8, inlined, kernel
from fastpuzzle.ladder.engine.links import unpack

NONE = -1


class Chains(NamedTuple):
    """Buckets laid end to end, and for each row a chain through its places in them."""

    members: I32
    joined: U8  # whether a place is in the same bucket as the one before; ends in a 0
    firsts: I32  # by row
    following: I32  # by place


@inlined
def bucket_end(joined: U8, place: int) -> int:
    place += 1
    while joined[place] == 1:
        place += 1
    return place


@kernel
def chain(chains: Chains, degrees: I32) -> None:
    start = 0
    while start < len(chains.members):
        end = bucket_end(chains.joined, start)
        for place in range(start, end):
            row = chains.members[place]
            chains.following[place], chains.firsts[row] = chains.firsts[row], place
            degrees[row] += end - start - 1
        start = end


@inlined
def list_neighbours(chains: Chains, row: int, found: I32) -> int:
    count, own = 0, chains.firsts[row]
    while own != NONE:
        place = own
        while chains.joined[place]:
            place -= 1
        while True:
            found[count] = chains.members[place]
            count += place != own
            place += 1
            if not chains.joined[place]:
                break
        own = chains.following[own]
    return count


@kernel
def number(chains: Chains, by_degree: I32, nodes: I32, rows: I32, packed: I32) -> None:
    """Fill the graph's offsets, roots, depths and neighbours. `nodes` starts as all `NONE`."""
    links = unpack(packed)
    node = numbered = size = 0
    for first in by_degree:
        if nodes[first] != NONE:
            continue
        root = nodes[first] = numbered
        rows[root], links.depths[root], numbered = first, 0, root + 1
        while node < numbered:
            links.offsets[node], links.roots[node] = size, root
            found = links.neighbours[size:]
            for index in range(list_neighbours(chains, rows[node], found)):
                row = found[index]
                if nodes[row] == NONE:
                    nodes[row], rows[numbered] = numbered, row
                    links.depths[numbered] = links.depths[node] + 1
                    numbered += 1
                found[index] = nodes[row]
                size += 1
            node += 1
    links.offsets[node] = size
