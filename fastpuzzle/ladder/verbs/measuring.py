"""stats and edges."""

from fastpuzzle._run.deadline import Deadline
from fastpuzzle._verbs import (
    Answer,
    Option,
    Request,
    Results,
    Table,
    Verb,
)
from fastpuzzle.ladder.verbs.options import GRAPH, batches_of, graph_for, word_lists

LENGTH = Option("length", int, "only the words with this many letters")


def stats(request: Request) -> Results:
    found = graph_for(request).stats(request.length, jobs=request.jobs, timeout=request.timeout)
    yield Answer({"status": "measured", **found._asdict()}, str(found))


def edges(request: Request) -> Results:
    found, deadline = graph_for(request).edges(request.length), Deadline(request.timeout)
    for some in batches_of(found):
        pairs = word_lists(some)
        yield Table(len(some), Answer({"status": "listed", "edge": pairs}, pairs))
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
