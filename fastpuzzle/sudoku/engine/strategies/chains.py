"""Alternating chains: if A is false then B is true, so C is false, so ... Z is true.

Then A or Z holds, and each rival of both goes. The shortest chain is found breadth first, for
256 suspects at once, a bit each. A suspect is a candidate, whose rivals are the possible ends.
Or it is a cell or a unit's digit, whose members are: then the chain closes into a loop.
"""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.kernel import I32, U64, helper, inlined, kernel
from fastpuzzle._native.memory import as_vectors, scratch, view
from fastpuzzle._native.records import Records
from fastpuzzle.sudoku.engine.strategies.board import Board, sees
from fastpuzzle.sudoku.engine.strategies.forms import IN_CELLS, IN_UNITS, LOOP, OPEN, length_extra
from fastpuzzle.sudoku.engine.strategies.graph import (
    MOST_LINKS,
    MOST_RIVALS,
    WORDS,
    Graph,
    Lists,
    Mark,
    build_graph,
    list_of,
    list_suspects,
    rivals_of,
)
from fastpuzzle.sudoku.engine.strategies.steps import (
    STRUCK,
    Stage,
    add_cell,
    is_easier,
    is_settled,
    offer,
    show_cell,
)

ENDS, FALSE, TRUE = range(3)


@inlined
def layer(graph: Graph, number: int) -> U64:
    """For each node a set of suspects: ENDS those it is an end for, FALSE those that make it
    false, and TRUE + n those that make it true through n strong links or fewer."""
    return graph.layers[WORDS * graph.node_count * number :][: WORDS * graph.node_count]


@helper
def spread(lists: Lists, sources: U64, before: U64, after: U64) -> bool:
    """Add to each node's set those of the nodes in its list. Returns whether any set grew."""
    theirs = as_vectors(sources, WORDS)
    old, new = as_vectors(before, WORDS), as_vectors(after, WORDS)
    grown = vector.splat(np.uint64, WORDS, 0)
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
        if sets[WORDS * node + word] & bit:
            return node
    return -1


@helper
def trace(graph: Graph, node: int, word: int, bit: int, path: I32) -> None:
    """Walk back from the last node, which has the suspect at this bit of this word."""
    for link in range(len(path) // 2 - 1, -1, -1):
        path[2 * link + 1] = node
        for false in list_of(graph.strong, node):
            path[2 * link] = false
            if link:
                node = first_with(list_of(graph.weak, false), layer(graph, TRUE + link), word, bit)
            else:
                node = 0 if layer(graph, ENDS)[WORDS * false + word] & bit else -1
            if node >= 0:
                break


@inlined
def are_rivals(board: Board, one: Mark, other: Mark) -> bool:
    if one.cell == other.cell:
        return one.digit != other.digit
    return one.digit == other.digit and sees(board, one.cell, other.cell)


@helper
def draft_chain(board: Board, nodes: Records[Mark], path: I32, form: int) -> None:
    """In a loop, one side of every weak link holds."""
    rivals = scratch(Mark, MOST_RIVALS)
    for index in range(0, len(path) if form == LOOP else 1, 2):
        other = nodes[path[(index or len(path)) - 1]]
        for rival in rivals[: rivals_of(board, nodes[path[index]], IN_CELLS, rivals)]:
            if are_rivals(board, rival, other):
                add_cell(board, STRUCK, rival.cell, 1 << rival.digit)
    for node in path:
        show_cell(board, nodes[node].cell, 1 << nodes[node].digit)


@inlined
def chain_extra(steps: int, links: int, form: int) -> int:
    return length_extra(2 * steps + 2) + (form == OPEN and links == IN_UNITS)


@helper
def try_suspects(board: Board, graph: Graph, links: int, form: int) -> None:
    path, ends, false = scratch(np.int32, 64), layer(graph, ENDS), layer(graph, FALSE)
    false[:] = ends
    layer(graph, TRUE)[:] = 0
    for length in range(1, MOST_LINKS + 1):
        if not is_easier(board, chain_extra(length - form, links, form)):
            return
        before, true = layer(graph, TRUE + length - 1), layer(graph, TRUE + length)
        spread(graph.strong, false, before, true)
        for index in range(len(true)):
            caught = true[index] & ~before[index] & ends[index]
            if caught:
                trace(graph, index // WORDS, index % WORDS, caught & -caught, path[: 2 * length])
                found = form if path[0] != path[2 * length - 1] else OPEN
                if found == LOOP or links != IN_CELLS:
                    draft_chain(board, graph.nodes, path[: 2 * length], found)
                    return offer(board, chain_extra(length - form, links, found), found)
        if not spread(graph.weak, true, false, false):
            return


@kernel
def alternating_chain(board: Board, stage: Stage) -> None:
    """With strong links in cells alone, only loops count: the scale puts open ones much higher."""
    graph, links = view(board.room, Graph)[0], stage.degree
    build_graph(board, graph, links)
    for form in range(LOOP, OPEN if links == IN_CELLS else OPEN - 1, -1):
        if is_settled(board):
            return
        for first_word in range(0, -(-list_suspects(board, graph, links, form) // 64), WORDS):
            ends = layer(graph, ENDS)
            ends[:] = 0
            for node in range(graph.node_count):
                for suspect in list_of(graph.suspects, node):
                    word = suspect >> 6
                    wanted = word & -WORDS == first_word
                    ends[WORDS * node + (word & WORDS - 1)] |= wanted << (suspect & 63)
            try_suspects(board, graph, links, form)
