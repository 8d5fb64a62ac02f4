"""The graph that a request describes, and the verbs about all of it: stats and edges."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._verbs import Answer, Option, Request, Results, Table, Verb
from fastpuzzle.ladder.engine.index import Rules
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.text.column import WordLists
from fastpuzzle.words.options import WORD_OPTIONS, words_for

ROWS_A_TABLE = 4096
GRAPH = Option("insert_delete", bool, "a move may also add or drop a letter", False), *WORD_OPTIONS
LENGTH = Option("length", int, "only the words with this many letters")


def graph_for(request: Request) -> Graph:
    return Graph(
        words_for(request), **{name: getattr(request, name, False) for name in Rules._fields}
    )


def in_columns(rows: Iterable[Sequence[str]]) -> Iterator[WordLists]:
    """Some rows of words at a time."""
    rest = iter(rows)
    while some := list(itertools.islice(rest, ROWS_A_TABLE)):
        yield WordLists(some)


def stats(request: Request) -> Results:
    found = graph_for(request).stats(request.length, jobs=request.jobs, timeout=request.timeout)
    yield Answer({"status": "measured", **found._asdict()}, str(found))


def edges(request: Request) -> Results:
    found, deadline = graph_for(request).edges(request.length), Deadline(request.timeout)
    for column in in_columns(found):
        yield Table(len(column.lists), Answer({"status": "listed", "edge": column}, column))
        deadline.check()


VERBS = {
    "stats": Verb(
        stats, "measure the graph of words", "fastpuzzle ladder stats --length 4", (LENGTH, *GRAPH)
    ),
    "edges": Verb(
        edges,
        "list each pair of neighbours, as networkx reads them",
        "fastpuzzle ladder edges --length 2",
        (LENGTH, *GRAPH),
        listing=True,
    ),
}
