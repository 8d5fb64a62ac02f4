"""Solving a file of pairs a block at a time. A pair that cannot be read does not stop the rest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Unpack

import numpy as np

from fastpuzzle._io.columns import WordLists
from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.engine import bulk, spelling
from fastpuzzle.ladder.graph import Graph, word_list
from fastpuzzle.ladder.model import Ladders
from fastpuzzle.ladder.text import numbers
from fastpuzzle.ladder.text.pairs import blocks, pairs_in


class Solved(NamedTuple):
    """The results for a block of pairs."""

    graph: Graph  # records can bring their own rules
    ladders: Ladders  # `None` also for a pair with an error, and for all if time ran out
    text: WordLists  # the same, a line for each
    lines: np.ndarray  # where each pair stands in the file
    errors: dict[int, str]  # by a pair's place in the block
    timed_out: bool


def solve_stream(
    path: FilePath | Source,
    graph: Graph | None = None,
    *,
    avoid: Iterable[str] = (),
    **effort: Unpack[Effort],
) -> Iterator[Solved]:
    """`solve_many` for a file of any size."""
    source = path if isinstance(path, Source) else Source.file(path)
    graph, avoid, count = graph or Graph(), word_list(avoid), 0
    for block in blocks(source):
        own = graph.with_insert_delete() if block.insert_delete else graph
        index = own.index
        if own.any_start:
            index = index.with_starts(pair.start for pair in pairs_in(block.text.split("\n")))
        pairs, lines, errors = numbers.of_block(index, block)
        try:
            ladders, timed_out = bulk.solve_many(index, pairs, avoid, **effort), False
        except TimeoutError:
            ladders, timed_out = bulk.solve_many(index, np.full_like(pairs, -1), avoid), True
        if len(pairs):
            count += len(pairs)
            text = spelling.lines_of(index.word_table, ladders.numbers, ladders.offsets, b" ")
            yield Solved(own, ladders, WordLists(*text), lines, errors, timed_out)
    if not count:
        raise PuzzleError(f"{source.name}: no pair")
