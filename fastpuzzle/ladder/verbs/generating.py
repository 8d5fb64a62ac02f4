"""generate, print and page."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle import ladder
from fastpuzzle._verbs import (
    SEED,
    Answer,
    Choices,
    ListName,
    Option,
    RangeText,
    Request,
    Results,
    Table,
    Verb,
)
from fastpuzzle._verbs.publishing import BOOKLET, on_paper, publishing_verbs
from fastpuzzle.errors import LARGEST
from fastpuzzle.ladder.verbs.graph import GRAPH, graph_for, in_columns
from fastpuzzle.ladder.verbs.solving import ANY_START, table_of
from fastpuzzle.words import Words
from fastpuzzle.words.options import UNFILTERED, lists_named

COLUMNS = {"start": str, "end": str, "steps": int, "solution": list, "insert_delete": bool}
START_LENGTH = Option("length", int, "letters in the start word (default: 4, or as in --end)")
WISHES = (
    Option("end", str, "the last word of every puzzle", metavar="WORD"),
    Option("common", ListName, "make the puzzles of these words", None, "LIST", many=True),
    Option(
        "common_score",
        int,
        "make them of words that score this or more (default: the best third)",
        least=-LARGEST,
    ),
    SEED,
)


def generate(request: Request) -> Results:
    graph, paper = graph_for(request), on_paper(request) or request.format == "svg"
    solved = request.format != "text"
    puzzles: list[Any] = (graph.generate_ladders if solved else graph.generate)(
        request.length, request.steps, request.count, **_wishes(request)
    )
    if paper:
        from fastpuzzle.ladder.publishing import Puzzle, exercise

        yield from (Answer({}, exercise=partial(exercise, Puzzle(graph, each))) for each in puzzles)
        return
    for column in in_columns(puzzles):
        some = column.lists
        starts, ends = (Choices([each[at] for each in some]) for at in (0, -1))
        fields = starts, ends, np.array(list(map(len, some))) - 1, column, request.insert_delete
        data = {"status": "generated", **dict(zip(COLUMNS, fields))}
        yield Table(len(some), Answer(data if solved else {}, column))


def _wishes(request: Request) -> dict[str, Any]:
    common = lists_named(request.common, request)
    wishes = {"end": request.end, "common_score": request.common_score, "seed": request.seed}
    return {**wishes, "common": Words.layered(*common) if common else None, **request.effort}


def _pool_wishes(request: Request) -> dict[str, Any]:
    return {"words": graph_for(request), "length": request.length, **_wishes(request)}


def _own_puzzles(request: Request) -> Iterator[Any]:
    from fastpuzzle.ladder.publishing import checked

    graph = graph_for(request)
    for source in request.puzzle:
        for block in ladder.solve_stream(source, graph, **request.effort):
            answers = table_of(block, source.name).answers()
            for line, answer, found in zip(block.lines, answers, block.ladders):
                place, note = f"{source.name}:{line}", answer.data.get("note")
                yield checked(block.graph, found, place, note) if answer.is_result else answer


VERBS = {
    "generate": Verb(
        generate,
        "set puzzles of common words",
        "fastpuzzle ladder generate --length 5 --steps 6 --count 3",
        (
            START_LENGTH,
            Option(
                "steps", RangeText, "steps in a shortest ladder, or a range of them", "4", "A..B"
            ),
            Option("count", int, "how many puzzles", 1, several=True),
            *WISHES,
            *BOOKLET,
            UNFILTERED,
            *GRAPH,
        ),
        ("text", "svg", "pdf"),
        distributed=True,
        columns=COLUMNS,
    ),
    **publishing_verbs(
        "ladder",
        "data/ladder/pairs.txt",
        _own_puzzles,
        _pool_wishes,
        (START_LENGTH, *WISHES),
        (ANY_START, UNFILTERED, *GRAPH),
    ),
}
