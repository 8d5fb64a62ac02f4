"""Alternating chains: if A is false then B is true, so C is false, so ... Z is true.

Then A or Z holds, and each rival of both goes. The shortest chain is found breadth first, for
256 suspects at once, a bit each. A suspect is a candidate, whose rivals are the possible ends.
Or it is a cell or a unit's digit, whose members are: then the chain closes into a loop.

    candidate  | cell | digit: 5 bits |
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import I32, U64, helper, inlined
from fastpuzzle._native.memory import as_vectors, scratch, view
from fastpuzzle.sudoku.engine.strategies.board import Board, cell_at, homes_of, places_of, sees
from fastpuzzle.sudoku.engine.strategies.steps import (
    is_easier,
    is_settled,
    offer,
    show_cell,
    strike,
)

IN_UNITS, IN_CELLS = 1, 2  # the degree says where strong links may lie
OPEN, LOOP = range(2)  # the forms
MOST_LINKS = 24
MOST_NODES = 2048
MOST_RIVALS = 160
KEYS = 625 << 5
LIST_ROOM = 1 << 16
SETS = 8 * MOST_NODES  # entries of `Board.room` for a set of suspects at each node
ROOM = 2 * KEYS + 4 * (MOST_NODES + 8) + 3 * LIST_ROOM + (MOST_LINKS + 3) * SETS


class Lists(NamedTuple):
    """A list for each node."""

    starts: I32
    items: I32


class Graph(NamedTuple):
    """The nodes are the candidates that have a strong link."""

    candidates: I32
    weak: Lists
    strong: Lists


@inlined
def list_of(lists: Lists, node: int) -> I32:
    return lists.items[lists.starts[node] : lists.starts[node + 1]]


@inlined
def lists_in(room: I32, number: int) -> Lists:
    start = 2 * KEYS + MOST_NODES + 8 + number * (MOST_NODES + 8 + LIST_ROOM)
    lists = Lists(room[start:], room[start + MOST_NODES + 8 :][:LIST_ROOM])
    lists.starts[0] = 0
    return lists


@helper
def rivals_of(board: Board, candidate: int, links: int, rivals: I32) -> int:
    """List each rival as | candidate | whether the link is strong |. Returns how many."""
    cell, digit, count = candidate >> 5, candidate & 31, 0
    others = board.marks[cell] & ~(1 << digit) if links & IN_CELLS else 0
    strong = popcount(others) == 1
    while others:
        rivals[count] = (cell << 5 | lowest_bit(others)) << 1 | strong
        count, others = count + 1, others & others - 1
    for home in homes_of(board, cell):
        others = places_of(board, digit, home >> 5) & ~(1 << (home & 31))
        strong = (popcount(others) == 1) & (links & IN_UNITS != 0)
        while others:
            rivals[count] = (cell_at(board, home >> 5, others) << 5 | digit) << 1 | strong
            count, others = count + 1, others & others - 1
    return count


@inlined
def find_nodes(board: Board, links: int, node_of: I32, candidates: I32) -> int:
    count = 0
    for cell in range(board.size * board.size):
        digits = board.marks[cell]
        while digits:
            digit = lowest_bit(digits)
            linked = IN_CELLS * (popcount(board.marks[cell]) == 2)
            for home in homes_of(board, cell):
                linked |= IN_UNITS * (popcount(places_of(board, digit, home >> 5)) == 2)
            is_node = (linked & links != 0) & (count < MOST_NODES)
            candidates[count], node_of[cell << 5 | digit] = (
                cell << 5 | digit,
                count if is_node else -1,
            )
            count, digits = count + is_node, digits & digits - 1
    return count


@inlined
def build_graph(board: Board, links: int) -> Graph:
    node_of, candidates = board.room[:KEYS], board.room[2 * KEYS :]
    count, rivals = find_nodes(board, links, node_of, candidates), scratch(np.int32, MOST_RIVALS)
    weak, strong, weaks, strongs = lists_in(board.room, 0), lists_in(board.room, 1), 0, 0
    for node in range(count):
        if weaks + MOST_RIVALS < LIST_ROOM:
            for rival in rivals[: rivals_of(board, candidates[node], links, rivals)]:
                other = weak.items[weaks] = strong.items[strongs] = node_of[rival >> 1]
                weaks, strongs = weaks + (other >= 0), strongs + (rival & (other >= 0))
        weak.starts[node + 1], strong.starts[node + 1] = weaks, strongs
    return Graph(candidates[:count], weak, strong)


@inlined
def groups_of(board: Board, candidate: int, links: int, groups: I32) -> int:
    """List the cell and the units in which the candidate has two rivals or more."""
    cell, digit = candidate >> 5, candidate & 31
    groups[0] = (cell << 5 | 31) << 1
    count = (popcount(board.marks[cell]) > 2) & (links & IN_CELLS != 0) & 1
    for home in homes_of(board, cell):
        groups[count] = (home & ~31 | digit) << 1
        count += popcount(places_of(board, digit, home >> 5)) > 2
    return count


@inlined
def list_suspects(board: Board, graph: Graph, links: int, form: int) -> tuple[Lists, int]:
    """Number the suspects, and list for each node those that it would be an end for."""
    number_of, lists = board.room[KEYS : 2 * KEYS], lists_in(board.room, 2)
    keys, numbers, listed = scratch(np.int32, MOST_RIVALS), 0, 0
    number_of[: board.size * board.size << 5] = -1
    for node in range(len(graph.candidates)):
        if form == LOOP:
            count = groups_of(board, graph.candidates[node], links, keys)
        else:
            count = rivals_of(board, graph.candidates[node], links, keys)
        for key in keys[: count if listed + count < LIST_ROOM else 0]:
            is_new = number_of[key >> 1] < 0
            number_of[key >> 1] = lists.items[listed] = numbers if is_new else number_of[key >> 1]
            numbers, listed = numbers + is_new, listed + 1
        lists.starts[node + 1] = listed
    return lists, numbers


@inlined
def layer(board: Board, number: int, nodes: int) -> U64:
    """For each node a set of suspects: 0 those it is an end for, 1 those that make it false, and
    n + 2 those that make it true through n strong links or fewer."""
    start = ROOM - (MOST_LINKS + 3) * SETS + 8 * nodes * number
    return view(board.room[start : start + 8 * nodes], np.uint64)


@inlined
def spread(lists: Lists, sources: U64, before: U64, after: U64) -> bool:
    """Add to each node's set those of the nodes in its list. Returns whether any set grew."""
    theirs, old, new = as_vectors(sources, 4), as_vectors(before, 4), as_vectors(after, 4)
    grown = vector.splat(np.uint64, 4, 0)
    for node in range(len(new)):
        suspects = old[node]
        for other in list_of(lists, node):
            suspects |= theirs[other]
        grown |= suspects ^ old[node]
        new[node] = suspects
    return vector.union(grown) != 0


@inlined
def first_with(nodes: I32, sets: U64, word: int, bit: int) -> int:
    for node in nodes:
        if sets[4 * node + word] & bit:
            return node
    return -1


@inlined
def trace(board: Board, graph: Graph, index: int, bit: int, path: I32) -> None:
    """Walk back from the last node, which has the suspect at this bit of word `index`."""
    nodes, node, word = len(graph.candidates), index >> 2, index & 3
    for link in range(len(path) // 2 - 1, -1, -1):
        path[2 * link + 1] = graph.candidates[node]
        for false in list_of(graph.strong, node):
            path[2 * link] = graph.candidates[false]
            if link:
                node = first_with(
                    list_of(graph.weak, false), layer(board, link + 2, nodes), word, bit
                )
            else:
                node = 0 if layer(board, 0, nodes)[4 * false + word] & bit else -1
            if node >= 0:
                break


@inlined
def are_rivals(board: Board, one: int, other: int) -> bool:
    if one >> 5 == other >> 5:
        return one != other
    return one & 31 == other & 31 and sees(board, one >> 5, other >> 5)


@inlined
def draft_chain(board: Board, path: I32, form: int) -> None:
    """In a loop, one side of every weak link holds."""
    rivals = scratch(np.int32, MOST_RIVALS)
    for index in range(0, len(path) if form == LOOP else 1, 2):
        other = path[(index or len(path)) - 1]
        for rival in rivals[: rivals_of(board, path[index], IN_CELLS, rivals)]:
            if are_rivals(board, rival >> 1, other):
                row, column = divmod(rival >> 6, board.size)
                strike(board, row, 1 << column, 1 << (rival >> 1 & 31))
    for candidate in path:
        show_cell(board, candidate >> 5, 1 << (candidate & 31))


@inlined
def chain_extra(steps: int, links: int, form: int) -> int:
    """The scale adds a tenth each time that a chain grows by a half or a third."""
    extra = (steps > 2) + (steps > 3) + (steps > 4) + (steps > 6) + (steps > 8) + (steps > 12)
    return extra + (steps > 16) + (form == OPEN and links == IN_UNITS)


@inlined
def try_suspects(board: Board, graph: Graph, links: int, form: int) -> None:
    nodes, path = len(graph.candidates), scratch(np.int32, 64)
    ends, false = layer(board, 0, nodes), layer(board, 1, nodes)
    false[:] = ends
    layer(board, 2, nodes)[:] = 0
    for length in range(1, MOST_LINKS + 1):
        if not is_easier(board, chain_extra(length - form, links, form)):
            return
        before, true = layer(board, length + 1, nodes), layer(board, length + 2, nodes)
        spread(graph.strong, false, before, true)
        for index in range(len(true)):
            caught = true[index] & ~before[index] & ends[index]
            if caught:
                trace(board, graph, index, caught & -caught, path[: 2 * length])
                found = form if path[0] != path[2 * length - 1] else OPEN
                if found == LOOP or links != IN_CELLS:
                    draft_chain(board, path[: 2 * length], found)
                    return offer(board, chain_extra(length - form, links, found), found)
        if not spread(graph.weak, true, false, false):
            return


@helper
def alternating_chain(board: Board, links: int) -> None:
    """With strong links in cells alone, only loops count: the scale puts open ones much higher."""
    graph = build_graph(board, links)
    nodes = len(graph.candidates)
    for form in range(LOOP, OPEN if links == IN_CELLS else OPEN - 1, -1):
        if is_settled(board):
            return
        suspects, count = list_suspects(board, graph, links, form)
        for block in range((count + 255) >> 8):
            ends = layer(board, 0, nodes)
            ends[:] = 0
            for node in range(nodes):
                for suspect in list_of(suspects, node):
                    ends[4 * node + (suspect >> 6 & 3)] |= (suspect >> 8 == block) << (suspect & 63)
            try_suspects(board, graph, links, form)
