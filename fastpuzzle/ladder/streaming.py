"""Solving a file of pairs a block at a time. A pair that cannot be read does not stop the rest."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Unpack

import numpy as np

from fastpuzzle._io.columns import Lines
from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.engine import bulk, spelling
from fastpuzzle.ladder.functions import Vocabulary, graph_of
from fastpuzzle.ladder.graph import Graph, word_list
from fastpuzzle.ladder.model import Ladders
from fastpuzzle.ladder.text import numbers
from fastpuzzle.ladder.text.column import WordLists
from fastpuzzle.ladder.text.pairs import blocks, pairs_in


class Solved(NamedTuple):
    """The results for a block of pairs."""

    graph: Graph  # records can bring their own rules
    ladders: Ladders  # `None` also for a pair with an error, and for all if time ran out
    column: WordLists  # the same, for a table
    lines: np.ndarray  # where each pair stands in the file
    errors: dict[int, str]  # by a pair's place in the block
    timed_out: bool


class _Spelt(WordLists):
    """A kernel spells the ladders from their numbers."""

    def __init__(self, ladders: Ladders, index: Any) -> None:
        super().__init__(ladders)
        self._parts = index.word_table, ladders.numbers, ladders.offsets

    def lines(self, between: str) -> Lines:
        return Lines(*spelling.lines_of(*self._parts, between.encode()))


def solve_stream(
    path: FilePath | Source,
    words: Vocabulary = None,
    *,
    avoid: Iterable[str] = (),
    **effort: Unpack[Effort],
) -> Iterator[Solved]:
    """`solve_many` for a file of any size."""
    source = Source.file(path)
    if source.path:  # the more pairs have the same end, the less each one costs
        source.piece_bytes = 1 << 21
    graph = graph_of(words, {})
    avoid, count = word_list(avoid), 0
    for block in blocks(source):
        own = graph.with_insert_delete() if block.insert_delete else graph
        index = own.index.with_starts(pair.start for pair in pairs_in(block.text))
        pairs, lines, errors = numbers.of_block(index, block)
        try:
            ladders, timed_out = bulk.solve_many(index, pairs, avoid, **effort), False
        except TimeoutError:
            ladders, timed_out = bulk.solve_many(index, np.full_like(pairs, -1), avoid), True
        if len(pairs):
            count += len(pairs)
            yield Solved(own, ladders, _Spelt(ladders, index), lines, errors, timed_out)
    if not count:
        raise PuzzleError(f"{source.name}: no pair")
