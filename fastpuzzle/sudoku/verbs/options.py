"""What the sudoku verbs share: how to read the input, the rules of the grid, and how to show it."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from fastpuzzle._native.kernel import U8
from fastpuzzle._verbs import Answer, Choices, Lines, ListText, Option, Request, Table, inputs
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.grids import CELL_CHARACTERS
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import ANY_SIZE_OF

PLAIN = re.compile(r"[0-9.]{81}").fullmatch


def _is_a_list_of_puzzles(given: Any) -> bool:
    return isinstance(given, list) and text.holds_puzzles(given)


INPUT_OPTIONS = (
    inputs()._replace(several=_is_a_list_of_puzzles),
    Option("layout", str, "how the puzzles are laid out, if in doubt", choices=text.LAYOUTS),
    Option("size", int, "the side of the grid, if in doubt"),
    Option("symbols", str, "the characters for 1, 2, ..., such as 0123456789ABCDEF"),
)
SHAPE_OPTIONS = (
    Option("diagonal", bool, "both long diagonals also hold each digit once", False),
    Option("regions", str, "jigsaw regions: a label for each cell, row by row", metavar="LABELS"),
)
OPTIONS = (*INPUT_OPTIONS, *SHAPE_OPTIONS)
STRATEGIES = Option(
    "strategies",
    ListText,
    "use only these, in this order: names, groups, classic or module:function",
    metavar="A,B",
)


def batches(request: Request) -> Iterator[Batch | None]:
    """The records of all inputs under their rules, with a `None` wherever the next is not there."""
    for source in request.puzzle:
        for batch in text.batches(source, request.layout, size_for(request), request.symbols):
            if batch and len(batch.grids) > 1:
                request.on_terminal = False  # only lone puzzles are drawn unasked
            yield batch and under_rules(request, batch)


def under_rules(request: Request, batch: Batch) -> Batch:
    """With the rules that the request names, if any."""
    named = request.diagonal or request.regions is not None
    return batch.under(shape_for(request, batch.size)) if named else batch


def size_for(request: Request) -> int | None:
    """The size that was asked for, or else that of the regions."""
    regions = getattr(request, "regions", None) or ""
    return request.size or ANY_SIZE_OF.get(len("".join(regions.split())))


def shape_for(request: Request, size: int) -> Shape:
    return _shape(size, bool(request.diagonal), request.regions)


_shape = functools.lru_cache(16)(Shape)


def grid_column(grids: U8, symbols: str | None = None) -> Lines:
    """Each grid on one line."""
    size, lines = grids.shape[-1], text.lines_buffer(grids, symbols)
    even = len(lines) == len(grids) * (size * size + 1)
    return Lines(lines, width=size * size + 1 if even else None)


def drawn_column(grids: U8, batch: Batch) -> Choices:
    """Each grid with lines around its boxes."""
    return Choices([text.drawn(grid, batch.symbols, batch.rules) for grid in grids])


def wants_drawing(request: Request) -> bool:
    return request.format == "grid" or request.on_terminal


def with_errors(table: Table, batch: Batch) -> Table:
    """The table, with an error for each record that could not be read."""
    for record, cause in batch.errors.items():
        table.put(record, Answer.error(batch.place(record), cause))
    return table


def plain_line(puzzle: Any) -> str | None:
    """A 9×9 grid in one of the usual forms of a request, as a line."""
    if type(puzzle) is list:
        if len(puzzle) == 9 and all(type(row) is list and len(row) == 9 for row in puzzle):
            puzzle = [cell for row in puzzle for cell in row]
        if len(puzzle) == 81 and set(map(type, puzzle)) == {int} and set(puzzle) <= set(range(10)):
            return bytes(puzzle).translate(CELL_CHARACTERS).decode()
    return puzzle if type(puzzle) is str and PLAIN(puzzle) else None
