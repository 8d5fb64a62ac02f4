"""The strong and weak links of a board, as lists, for the alternating chains."""

from typing import Annotated

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I32, U64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record, Records, UInt8, UInt16
from fastpuzzle.sudoku.engine.strategies.board import (
    Board,
    cell_in,
    homes_of,
    is_new_digit,
    places_of,
)
from fastpuzzle.sudoku.engine.strategies.forms import IN_CELLS, IN_UNITS, LOOP

MOST_LINKS = 24
MOST_NODES = 2048
MOST_RIVALS = 160
LIST_ROOM = 1 << 16
WORDS = 4  # of 64 bits, in a set of suspects
ROW = 32  # the tables by cell and digit have this many columns,
WHOLE_CELL = ROW - 1  # of which the last stands for no digit


class Mark(Record):
    cell: UInt16
    digit: UInt8
    is_strong: bool  # as a rival: whether one of the two must be true


class Lists(Record):
    """A list for each node."""

    starts: Annotated[I32, MOST_NODES + 16]
    items: Annotated[I32, LIST_ROOM]


class Graph(Record):
    """The nodes are the candidates that have a strong link."""

    layers: Annotated[U64, (MOST_LINKS + 3) * WORDS * MOST_NODES]
    node_count: int
    nodes: Annotated[Records[Mark], MOST_NODES + 1]
    node_of: Annotated[I32, 625 * ROW]
    suspect_of: Annotated[I32, 625 * ROW]
    weak: Lists
    strong: Lists
    suspects: Lists  # those that the node would be an end for


@inlined
def list_of(lists: Lists, node: int) -> I32:
    return lists.items[lists.starts[node] : lists.starts[node + 1]]


@helper
def rivals_of(board: Board, mark: Mark, links: int, rivals: Records[Mark]) -> int:
    """List the candidates that cannot be true with this one. Returns how many."""
    cell, digit, count = mark.cell, mark.digit, 0
    others = board.marks[cell] & ~(1 << digit) if links & IN_CELLS else 0
    for other in bits(others):
        rivals[count] = Mark(cell, other, popcount(others) == 1)
        count += 1
    for home in homes_of(board, cell):
        unit = home.unit
        others = places_of(board, digit, unit) & ~(1 << home.position)
        strong = (popcount(others) == 1) & (links & IN_UNITS != 0)
        for position in bits(others):
            rivals[count] = Mark(cell_in(board, unit, position), digit, strong)
            count += 1
    return count


@inlined
def find_nodes(board: Board, graph: Graph, links: int) -> None:
    """A chain of one digit can be new only if that digit has changed."""
    count = 0
    for cell in range(board.size * board.size):
        for digit in bits(board.marks[cell]):
            linked = IN_CELLS * (popcount(board.marks[cell]) == 2)
            for home in homes_of(board, cell):
                linked |= IN_UNITS * (popcount(places_of(board, digit, home.unit)) == 2)
            is_stale = (links == IN_UNITS) & (not is_new_digit(board, digit))
            is_node = (linked & links != 0) & (count < MOST_NODES) & (not is_stale)
            graph.nodes[count] = Mark(cell, digit)
            graph.node_of[cell * ROW + digit] = count if is_node else -1
            count += is_node
    graph.node_count = count


@helper
def build_graph(board: Board, graph: Graph, links: int) -> None:
    find_nodes(board, graph, links)
    rivals, weak, strong, weaks, strongs = (
        scratch(Mark, MOST_RIVALS),
        graph.weak,
        graph.strong,
        0,
        0,
    )
    weak.starts[0] = strong.starts[0] = 0
    for node in range(graph.node_count):
        if weaks + MOST_RIVALS < LIST_ROOM:
            for rival in rivals[: rivals_of(board, graph.nodes[node], links, rivals)]:
                other = graph.node_of[rival.cell * ROW + rival.digit]
                weak.items[weaks] = strong.items[strongs] = other
                weaks, strongs = weaks + (other >= 0), strongs + (rival.is_strong & (other >= 0))
        weak.starts[node + 1], strong.starts[node + 1] = weaks, strongs


@inlined
def groups_of(board: Board, mark: Mark, links: int, groups: Records[Mark]) -> int:
    """List the cell and the units in which the candidate has two rivals or more.

    A unit is listed in the place of a cell.
    """
    groups[0] = Mark(mark.cell, WHOLE_CELL)
    count = (popcount(board.marks[mark.cell]) > 2) & (links & IN_CELLS != 0) & 1
    for home in homes_of(board, mark.cell):
        groups[count] = Mark(home.unit, mark.digit)
        count += popcount(places_of(board, mark.digit, home.unit)) > 2
    return count


@helper
def list_suspects(board: Board, graph: Graph, links: int, form: int) -> int:
    """Number the suspects, and list each node's. Returns how many there are."""
    lists, found, numbers, listed = graph.suspects, scratch(Mark, MOST_RIVALS), 0, 0
    graph.suspect_of[: board.size * board.size * ROW] = -1
    lists.starts[0] = 0
    for node in range(graph.node_count):
        if form == LOOP:
            count = groups_of(board, graph.nodes[node], links, found)
        else:
            count = rivals_of(board, graph.nodes[node], links, found)
        for suspect in found[: count if listed + count < LIST_ROOM else 0]:
            key = suspect.cell * ROW + suspect.digit
            known = graph.suspect_of[key]
            graph.suspect_of[key] = lists.items[listed] = numbers if known < 0 else known
            numbers, listed = numbers + (known < 0), listed + 1
        lists.starts[node + 1] = listed
    return numbers
