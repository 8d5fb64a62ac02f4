"""Solving a file of pairs a block at a time, with a word about each pair that goes wrong."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from fastpuzzle._io.columns import Choices, Lines, Piece
from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.engine import bulk, spelling
from fastpuzzle.ladder.engine.index import Index, word_list
from fastpuzzle.ladder.model import Ladders
from fastpuzzle.ladder.text import numbers
from fastpuzzle.ladder.text.lines import Block, blocks, pairs_in

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Solved(NamedTuple):
    """The results for a block of pairs. `errors` and `notes` are by a pair's place in it."""

    ladders: Ladders  # `None` also for a pair with an error, and for all if time ran out
    column: Choices  # the same ladders, for a table
    lines: np.ndarray  # where each pair stands in the file
    errors: dict[int, str]
    notes: dict[int, str]
    timed_out: bool
    insert_delete: bool  # JSON records bring their own rule


class _Column(Choices):
    """A kernel spells it. Words are only letters, so they need no escaping."""

    def __init__(self, index: Index, ladders: Ladders) -> None:
        self._spell = partial(spelling.lines_of, index.word_table, ladders.numbers, ladders.offsets)
        self._ladders = ladders

    def values(self) -> list[Any]:
        return [ladder or [] for ladder in self._ladders]

    def pieces(self, format: str) -> list[Piece]:
        if format == "json":
            return ['["', (Lines(*self._spell(b'","')), None), '"]']
        if format == "csv":
            return Choices(self.values()).pieces(format)
        return [(Lines(*self._spell(b" ")), None)]


def solve_stream(
    index: Index,
    pairs: FilePath | Source,
    avoid: Iterable[str],
    jobs: int | None,
    executor: "Executor | None",
    timeout: float | None,
) -> Iterator[Solved]:
    source = pairs if isinstance(pairs, Source) else Source.file(pairs)
    avoided, count = word_list("avoid", avoid), 0
    for block in blocks(source):
        own = index.with_insert_delete() if block.insert_delete else index
        own = own.with_starts(pair.start for pair in pairs_in(block.text))
        found, lines, errors = numbers.of_lines(own, block.text)
        try:
            ladders = bulk.solve_many(own, found, list(errors), avoided, jobs, executor, timeout)
            timed_out = False
        except TimeoutError:
            ladders = bulk.solve_many(own, found, range(len(found)), [], 1, None, None)
            timed_out = True
        if len(found):
            count += len(found)
            column = _Column(own, ladders)
            notes = _other_steps(block, ladders, lines) if block.steps and not timed_out else {}
            yield Solved(
                ladders, column, block.numbers[lines], errors, notes, timed_out, own.insert_delete
            )
    if not count:
        raise PuzzleError(f"{source.name}: no pair")


def _other_steps(block: Block, ladders: Ladders, lines: np.ndarray) -> dict[int, str]:
    """A record does not hold its word list, but its steps show when that was another."""
    said = [block.steps[line] for line in lines.tolist()]
    return {
        place: f"the record says {theirs:,} steps, so it was made with other words or options"
        for place, (ours, theirs) in enumerate(zip(ladders.steps.tolist(), said))
        if type(theirs) is int and theirs != ours
    }
