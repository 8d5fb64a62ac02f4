"""Judging a player's grid, as the page's Validate does. It never says which box is wrong."""

import itertools
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._io.objects import LARGEST_DOCUMENT
from fastpuzzle.crossmath.engine.packing import HIDDEN
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list, as_puzzle, cut
from fastpuzzle.crossmath.searching import range_note
from fastpuzzle.crossmath.solving import count
from fastpuzzle.crossmath.text.chunks import chunks, has_records
from fastpuzzle.crossmath.text.reading import read_chunk
from fastpuzzle.errors import PuzzleError, PuzzleWarning

ATTEMPT_KEYS = ("attempt", "solution")


class Verified(NamedTuple):
    place: str  # file:line
    verdict: str | None
    error: str | None = None


def verify(puzzle: Puzzle | str, attempt: Puzzle | str) -> str:
    """`correct` for any fill that follows the rules, `incomplete` with a `?` left, or `wrong`."""
    puzzle, attempt = as_puzzle(puzzle), as_puzzle(attempt)
    hidden, numbers = puzzle.numbers == HIDDEN, attempt.numbers
    if (
        not np.array_equal(puzzle.cells, attempt.cells)
        or (numbers != puzzle.numbers)[~hidden].any()
    ):
        return "wrong"
    if HIDDEN in numbers:
        return "incomplete"
    entries, heading = sorted(numbers[hidden].tolist()), puzzle.heading
    if not count(puzzle.filled(numbers)) or puzzle.bank not in (None, entries):
        return "wrong"
    if puzzle.range and not heading.low <= entries[0] <= entries[-1] <= heading.high:
        if heading.default_range:
            warnings.warn(range_note(puzzle), PuzzleWarning, stacklevel=2)
        return "wrong"
    return "correct"


def verify_many(puzzles: Puzzles, attempts: Puzzles) -> list[str]:
    listed, tried = as_list(puzzles), as_list(attempts)
    if len(listed) != len(tried):
        raise PuzzleError(f"there are {len(listed):,} puzzles, but {len(tried):,} attempts")
    return list(map(verify, listed, tried))


def verify_stream(
    path: FilePath | Source, attempts: FilePath | Source | None = None
) -> Iterator[Verified]:
    """For a file of puzzles and one of attempts, or one of JSON objects that have both."""
    source, tried = (
        p if isinstance(p, Source) else Source.file(p) for p in (path, attempts or path)
    )
    if attempts is None:
        text = source.text(LARGEST_DOCUMENT)
        source = tried = Source.string(text, source.name)
        if not has_records(text[:1000].encode()):
            raise PuzzleError(
                f"{source.name}: give --attempt FILE, or JSON with puzzle and attempt"
            )
    pairs = itertools.zip_longest(_each(source, ["puzzle"]), _each(tried, ATTEMPT_KEYS))
    for number, pair in enumerate(pairs, 1):
        if None in pair:
            raise PuzzleError(
                f"{tried.name if pair[0] else source.name}: no grid number {number:,}"
            )
        unread = [Verified(place, None, grid) for place, grid in pair if isinstance(grid, str)]
        yield unread[0] if unread else Verified(pair[1][0], verify(pair[0][1], pair[1][1]))


def _each(source: Source, keys: Sequence[str]) -> Iterator[tuple[str, Puzzle | str]]:
    """Each record's place, and its grid or why that cannot be read."""
    found = False
    for batch in map(read_chunk, filter(None, chunks(source, keys))):
        for index, packed in enumerate(cut(batch.packed, batch.sizes)):
            found = True
            yield batch.place(index), batch.errors.get(index) or Puzzle.of(packed)
    if not found:
        raise PuzzleError(f"{source.name}: no puzzle")
