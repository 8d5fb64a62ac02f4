"""Judging a player's grid, as the page's Validate does. It never says which box is wrong."""

import itertools
import warnings
from collections.abc import Iterable, Iterator

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle.crossmath.engine.packing import HIDDEN, NO_BANK, Heading
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list, as_puzzle, cut
from fastpuzzle.crossmath.searching import range_note
from fastpuzzle.crossmath.solving import count
from fastpuzzle.crossmath.text.chunks import Chunk, chunks, of_records, parts
from fastpuzzle.crossmath.text.reading import read_chunk
from fastpuzzle.errors import PuzzleError

ATTEMPT = "attempt", "solution"  # the keys of a record that may hold it

Placed = tuple[str, Puzzle | str]  # `file:line`, and the grid there or why it cannot be read


def verify(puzzle: Puzzle | str, attempt: Puzzle | str) -> str:
    """`correct` for any fill that follows the rules, `incomplete` with a `?` left, or `wrong`."""
    puzzle, attempt = as_puzzle(puzzle), as_puzzle(attempt)
    givens, numbers, heading = puzzle.numbers, attempt.numbers, puzzle.heading
    hidden = givens == HIDDEN
    if not np.array_equal(puzzle.cells, attempt.cells) or (numbers != givens)[~hidden].any():
        return "wrong"
    if HIDDEN in numbers:
        return "incomplete"
    filled = bytearray(attempt.packed)  # under the puzzle's order, and without a bank
    own = Heading.from_buffer(filled)
    own.bank_size, own.left_to_right = NO_BANK, heading.left_to_right
    entries = sorted(numbers[hidden].tolist())
    if not count(Puzzle.of(bytes(filled))) or puzzle.bank not in (None, entries):
        return "wrong"
    if puzzle.range and not heading.low <= entries[0] <= entries[-1] <= heading.high:
        if heading.default_range:
            warnings.warn(range_note(puzzle), stacklevel=2)
        return "wrong"
    return "correct"


def verify_many(puzzles: Puzzles, attempts: Puzzles) -> list[str]:
    listed, tried = as_list(puzzles), as_list(attempts)
    if len(listed) != len(tried):
        raise PuzzleError(f"there are {len(listed):,} puzzles, but {len(tried):,} attempts")
    return list(map(verify, listed, tried))


def verify_file(source: Source, attempts: Source | None) -> Iterator[tuple[str, str | PuzzleError]]:
    """Each attempt's `file:line` and verdict; or those of a grid that cannot be read, and why."""
    for pair in _pairs(source, attempts):
        unread = [(place, PuzzleError(grid)) for place, grid in pair if isinstance(grid, str)]
        yield unread[0] if unread else (pair[1][0], verify(pair[0][1], pair[1][1]))


def _pairs(source: Source, attempts: Source | None) -> Iterator[tuple[Placed, Placed]]:
    """Each puzzle with its attempt, from a file of each, or from records that have both."""
    if attempts is None:
        for part in parts(source):
            if isinstance(part, bytes):
                raise PuzzleError(f"{source.name}: give --attempt FILE, or JSON with an attempt")
            puzzles, tried = (of_records(source.name, part or [], k) for k in (["puzzle"], ATTEMPT))
            yield from zip(_grids(puzzles), _grids(tried))
        return
    both = itertools.zip_longest(_grids(chunks(source)), _grids(chunks(attempts, ATTEMPT)))
    number = 0
    for number, pair in enumerate(both, 1):
        if None in pair:
            shorter = attempts if pair[0] else source
            raise PuzzleError(f"{shorter.name}: no grid number {number:,}")
        yield pair
    if not number:
        raise PuzzleError(f"{source.name}: no puzzle")


def _grids(chunks: Iterable[Chunk | None]) -> Iterator[Placed]:
    for batch in map(read_chunk, filter(None, chunks)):
        for at, packed in enumerate(cut(batch.packed, batch.sizes)):
            yield batch.place(at), batch.errors.get(at) or Puzzle.of(packed)
