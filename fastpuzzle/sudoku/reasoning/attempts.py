"""Start an explanation from a player's grid: name its mistakes, and go on without them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch, joined, masks_of
from fastpuzzle.sudoku.engine.strategies.desk import tables_of
from fastpuzzle.sudoku.grids import as_one
from fastpuzzle.sudoku.reasoning.catalog import BY_NAME
from fastpuzzle.sudoku.reasoning.deducing import (
    batch_of_masks,
    count_to_two,
    grid_of,
    refuse_lateness,
)
from fastpuzzle.sudoku.reasoning.walks import Step, candidate_at
from fastpuzzle.sudoku.reasoning.wording import Wording, wording_for

MISTAKE, NAKED_SINGLE = "mistake", BY_NAME["naked-single"]


class Start(NamedTuple):
    """Where the strategies take over, and the steps that lead there from the player's grid."""

    batch: Batch
    mistakes: list[Step]
    singles: list[Step]  # cells that the player has down to one mark, but has not filled
    digits: U8  # the player's grid
    marks: U32


def start_from(puzzle: Batch, attempt: Any, marks: Any, timeout: float | None) -> Start:
    """Without an attempt the puzzle's digits are the player's, and nothing is judged."""
    digits, pencilled = _players_grid(puzzle, attempt, marks)
    every = np.uint32((1 << puzzle.size) - 1)
    masks = np.where(digits, masks_of(digits), every if pencilled is None else pencilled)
    say, mistakes, kept = wording_for(puzzle.rules, puzzle.symbols), [], masks.copy()
    if attempt is not None:
        possible = _possible(puzzle, timeout)
        wrong = np.flatnonzero((masks & possible == 0) & (possible != 0)).tolist()
        mistakes = [_mistake(say, puzzle.grids[0], digits, cell, masks) for cell in wrong]
        kept.flat[wrong] = every
    kept = np.where(puzzle.grids[0], every, kept) & puzzle.masks()[0]
    marked = pencilled is not None or puzzle.marks is not None
    batch = puzzle._replace(grids=grid_of(kept)[None], marks=kept[None] if marked else None)
    unfilled = grid_of(kept) * (digits == 0) * (puzzle.grids[0] == 0)
    return Start(batch, mistakes, list(_singles(say, unfilled, kept)), digits, masks)


def _players_grid(puzzle: Batch, attempt: Any, marks: Any) -> tuple[U8, U32 | None]:
    """The digits, with the givens among them, and the marks if there are any."""
    played = puzzle if attempt is None else _read(attempt, puzzle.symbols)
    pencilled = None if marks is None else as_one(batch_of_masks(marks))
    for name, grid in ("attempt", played), ("marks", pencilled):
        if grid and grid.size != puzzle.size:
            raise PuzzleError(f"the {name} and the puzzle differ in size")
    digits = played.grids[0]
    if attempt is not None and played.marks is not None:
        # Text cannot tell a digit from a lone mark, but a player clears a digit from its peers.
        pencilled, peers = pencilled or played, _seen(puzzle, played.marks[0] * (digits == 0))
        digits = digits * (played.marks[0] & peers == 0)
    return np.where(digits, digits, puzzle.grids[0]), pencilled and pencilled.masks()[0]


def _read(attempt: Any, symbols: str | None) -> Batch:
    """Text is in the puzzle's symbols."""
    try:
        if isinstance(attempt, str) and symbols:
            attempt = joined([*filter(None, text.batches(Source.string(attempt), symbols=symbols))])
        return as_one(attempt)
    except PuzzleError as error:
        raise PuzzleError(f"the attempt: {str(error).split(': ', 1)[-1]}") from None


def _seen(puzzle: Batch, masks: U32) -> Any:
    """For each cell, the digits in its peers' masks."""
    peers = tables_of(puzzle.rules).peers[:, : masks.size]
    return np.bitwise_or.reduce(peers & masks.ravel(), axis=1).reshape(masks.shape)


def _possible(puzzle: Batch, timeout: float | None) -> U32:
    """The digits that some solution has in each cell."""
    counts, solutions = count_to_two(puzzle, timeout)
    refuse_lateness(counts)
    if counts[0] < 2:
        return masks_of(solutions[0]) * np.uint32(counts[0])
    from fastpuzzle.sudoku.pencilling import candidates

    return candidates(puzzle, true=True, timeout=timeout)


def _mistake(say: Wording, givens: U8, digits: U8, cell: int, masks: U32) -> Step:
    name, digit, size = say.shape.cell_name(cell), int(digits.flat[cell]), len(digits)
    written = [candidate_at(cell, each, size) for each in bits(int(masks.flat[cell]))]
    if not digit:
        return Step(MISTAKE, None, f"{name} is wrong: its marks lack its digit", [], [], written)
    clashes = [
        (number, other)
        for number, unit in enumerate(say.shape.units.tolist())
        if cell in unit
        for other in unit
        if other != cell and digits.flat[other] == digit
    ]
    a_digit, pattern = say.a_digit(digit - 1), []
    if givens.flat[cell]:
        why = f"the puzzle gives {say.a_digit(int(givens.flat[cell]) - 1)} there"
    elif clashes:
        unit, other = clashes[0]
        why = f"{say.shape.unit_name(unit)} already has {a_digit}, in {say.shape.cell_name(other)}"
        pattern = [candidate_at(other, digit - 1, size)]
    else:
        why = f"the puzzle cannot be finished with {a_digit} there"
    return Step(MISTAKE, None, f"{name} is wrong: {why}", [], written, pattern)


def _singles(say: Wording, unfilled: U8, masks: U32) -> Iterator[Step]:
    """First those whose digit still stands among their peers' marks."""
    cells, size = np.flatnonzero(unfilled).tolist(), len(masks)
    peers = tables_of(say.shape).peers[:, : masks.size]
    for cell in sorted(cells, key=lambda c: not (peers[c] & masks.ravel() & masks.flat[c]).any()):
        digit = int(unfilled.flat[cell])
        said = f"{say.shape.cell_name(cell)} is {say.names[digit - 1]}"
        words = f"{said}: the only digit that is left for this cell"
        placed = [candidate_at(cell, digit - 1, size)]
        yield Step(NAKED_SINGLE.name, NAKED_SINGLE.tenths / 10, words, placed, [], [])
