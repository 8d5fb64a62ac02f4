"""Judging a player's grid, as the page's Validate does. It never says which box is wrong."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle._io.objects import BARE
from fastpuzzle.crossmath.engine.packing import EMPTY, HIDDEN, NO_BANK, Heading
from fastpuzzle.crossmath.model import Puzzle, Puzzles, as_list, as_puzzle, cut
from fastpuzzle.crossmath.searching import Remark, heed, range_note
from fastpuzzle.crossmath.solving import count
from fastpuzzle.crossmath.text.chunks import Chunk, chunks, of_records, parts
from fastpuzzle.crossmath.text.reading import read_chunk
from fastpuzzle.errors import PuzzleError

ATTEMPT = "attempt", "solution"  # the keys of a record that may hold it

Placed = tuple[str, Puzzle | str]  # `file:line`, and the grid there or why it cannot be read


def verify(puzzle: Puzzle | str, attempt: Puzzle | str) -> str:
    """`correct` for any fill that follows the rules, `incomplete` with a `?` left, or `wrong`."""
    verdict, remark = _judge(as_puzzle(puzzle), as_puzzle(attempt))
    heed(remark)
    return verdict


def _judge(puzzle: Puzzle, attempt: Puzzle) -> tuple[str, Remark | None]:
    givens, numbers, heading = puzzle.numbers, attempt.numbers, puzzle.heading
    hidden = givens == HIDDEN
    if not _same_layout(puzzle.cells, attempt.cells) or (numbers != givens)[~hidden].any():
        return "wrong", None
    if HIDDEN in numbers:
        return "incomplete", None
    entries = sorted(numbers[hidden].tolist())
    outside = puzzle.range and not heading.low <= entries[0] <= entries[-1] <= heading.high
    if puzzle.bank not in (None, entries) or (outside and not heading.default_range):
        return "wrong", None
    filled = bytearray(attempt.packed)  # under the puzzle's order, and without a bank
    own = Heading.from_buffer(filled)
    own.bank_size, own.left_to_right = NO_BANK, heading.left_to_right
    try:
        if not count(Puzzle.of(bytes(filled))):
            return "wrong", None
    except PuzzleError as too_big:
        return "error", too_big
    return ("wrong", range_note(puzzle)) if outside else ("correct", None)


def _same_layout(one: np.ndarray, other: np.ndarray) -> bool:
    """Empty rows and columns around a grid are no part of it."""
    return np.array_equal(one, other) or np.array_equal(_trimmed(one), _trimmed(other))


def _trimmed(cells: np.ndarray) -> np.ndarray:
    rows, columns = np.nonzero(cells != EMPTY)
    return cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def verify_many(puzzles: Puzzles, attempts: Puzzles) -> list[str]:
    listed, tried = as_list(puzzles), as_list(attempts)
    if len(listed) != len(tried):
        raise PuzzleError(f"there are {len(listed):,} puzzles, but {len(tried):,} attempts")
    return list(map(verify, listed, tried))


def verify_file(
    source: Source, attempts: Source | None
) -> Iterator[tuple[str, str, Remark | None]]:
    """Each attempt's `file:line`, its verdict, and any remark, such as why it cannot be read."""
    place = ""
    for (place, puzzle), (attempt_place, attempt) in _pairs(source, attempts):
        if isinstance(puzzle, str):
            yield place, "error", PuzzleError(puzzle)
        elif isinstance(attempt, str):
            yield attempt_place, "error", PuzzleError(attempt)
        else:
            yield attempt_place, *_judge(puzzle, attempt)
    if not place:
        raise PuzzleError(f"{source.name}: no puzzle")


def _pairs(source: Source, attempts: Source | None) -> Iterator[tuple[Placed, Placed]]:
    """Each puzzle with its attempt, from a file of each, or from records that have both."""
    if attempts is None:
        for part in filter(None, parts(source)):
            if isinstance(part, bytes):
                raise PuzzleError(f"{source.name}: give --attempt FILE, or JSON with an attempt")
            puzzles, tried = (of_records(source.name, part, k) for k in (["puzzle"], ATTEMPT))
            yield from zip(_grids(puzzles), _grids(tried))
        return
    both = itertools.zip_longest(_grids(chunks(source)), _grids(chunks(attempts, (*ATTEMPT, BARE))))
    for number, pair in enumerate(both, 1):
        if None in pair:
            shorter = attempts if pair[0] else source
            raise PuzzleError(f"{shorter.name}: no grid number {number:,}")
        yield pair


def _grids(chunks: Iterable[Chunk | None]) -> Iterator[Placed]:
    for batch in map(read_chunk, filter(None, chunks)):
        for at, packed in enumerate(cut(batch.packed, batch.sizes)):
            yield batch.place(at), batch.errors.get(at) or Puzzle.of(packed)
