"""`--with`, for `generate` and `solve`, and the columns that hold a puzzle and its rules."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle._verbs import Answer, Choices, Lines, Option, Request, Results, Table
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import Batch
from fastpuzzle.sudoku.sizes import SIZES
from fastpuzzle.sudoku.verbs.options import batches, grid_column, with_errors

WITH = Option(
    "with",
    str,
    "print the puzzle and these: solution, givens, rating, level, strategy, steps, canon",
    metavar="A,B",
)


def puzzle_column(request: Request, batch: Batch) -> Any:
    """Each puzzle on one line, with any pencil marks."""
    if batch.marks is None and not _spells_rules(request, batch):
        return grid_column(batch.grids, batch.symbols)
    return marks_column(request, batch, batch.masks())


def marks_column(request: Request, batch: Batch, masks: U32) -> Any:
    """Nine characters a cell are for 9×9 grids. Other sizes and rules take constraint text."""
    if not _spells_rules(request, batch) and batch.size == 9:
        return Lines(text.marks_lines(masks), width=730)
    from fastpuzzle.sudoku.variants.text import write

    return Choices([write(batch.rules, grid) for grid in masks])


def _spells_rules(request: Request, batch: Batch) -> bool:
    """Whether the line has to hold the rules: no field can, and the user did not name them."""
    shape, named = batch.rules, _rule_columns(request)
    spelt = bool(shape.rules or getattr(request, "variant", None))
    spelt |= (
        request.format not in ("json", "grid") and not rule_fields(batch).keys() <= named.keys()
    )
    if spelt and request.format in ("grid", "npy"):
        raise PuzzleError(f"the format {request.format} cannot hold the rules of these puzzles")
    return spelt


def rule_fields(batch: Batch) -> dict[str, Any]:
    """What a record needs beside its line of givens to read back under the same rules."""
    shape, fields = batch.rules, dict[str, Any]()
    if shape.size not in SIZES:  # which is never guessed
        fields["size"] = shape.size
    if shape.diagonal:
        fields["diagonal"] = True
    if shape.jigsaw:
        fields["regions"] = "".join(chr(ord("A") + region) for region in shape.regions.flat)
    return fields


def _rule_columns(request: Request) -> dict[str, type]:
    columns: dict[str, type] = {"size": int} if request.size not in (None, *SIZES) else {}
    if getattr(request, "diagonal", False):
        columns["diagonal"] = bool
    return columns if getattr(request, "regions", None) is None else columns | {"regions": str}


def table_columns(request: Request, **columns: type) -> dict[str, type]:
    """Those of CSV and Parquet: these or those of `--with`, then the rules and the outcome."""
    if (asked := getattr(request, "with", None)) is not None:
        from fastpuzzle.sudoku.describing import COLUMNS, column_names

        columns = {"puzzle": str, **{name: COLUMNS[name] for name in column_names(asked)}}
    outcome = {"status": str, "error": str} if hasattr(request, "puzzle") else {}
    return {**columns, **_rule_columns(request), **outcome}


def solve_with(request: Request) -> Results:
    if request.all or request.strategies is not None:
        raise PuzzleError("--with cannot go with --all or --strategies")
    return described(request, batches(request), "solved")


def described(request: Request, puzzles: Iterable[Batch | None], status: str) -> Results:
    from fastpuzzle.sudoku.describing import describe_batches

    if request.format not in ("text", "json", "csv", "parquet", "npy"):
        raise PuzzleError(f"--with gives columns, which the format {request.format} cannot hold")
    for solved, values in describe_batches(puzzles, getattr(request, "with"), **request.effort):
        batch = solved.batch
        if request.format == "text" and (batch.size > 9 or _spells_rules(request, batch)):
            raise PuzzleError("--with needs --json, CSV or Parquet for such puzzles to read back")
        columns = {name: _column(column, batch) for name, column in values.items()}
        columns = {"puzzle": puzzle_column(request, batch), **columns}
        line = tuple(part for column in columns.values() for part in (" ", _shown(column)))[1:]
        form = Answer({"status": status, **columns, **rule_fields(batch)}, line)
        array = _structured({"puzzle": batch.grids, **values}) if request.format == "npy" else None
        table = Table(len(solved), form, array=array)
        failed = np.flatnonzero((solved.counts == 0) | solved.timed_out).tolist()
        lines = columns["puzzle"].values() if failed else []
        for record in failed:
            failure = Answer.timeout if solved.timed_out[record] else Answer.unsolvable
            table.put(record, failure(puzzle=lines[record], **rule_fields(batch)))
        yield with_errors(table, batch)


def _column(values: Any, batch: Batch) -> Any:
    if isinstance(values, list):
        return Choices(values)
    return grid_column(values, batch.symbols) if np.ndim(values) == 3 else values


def _structured(columns: dict[str, Any]) -> np.ndarray:
    if "steps" in columns:
        raise PuzzleError("steps differ in length, so the format npy cannot hold them")
    arrays = {
        name: np.array([word or "" for word in column], "U32")
        if isinstance(column, list)
        else column
        for name, column in columns.items()
    }
    dtype = [(name, array.dtype, array.shape[1:]) for name, array in arrays.items()]
    records = np.empty(len(columns["puzzle"]), dtype)
    for name, array in arrays.items():
        records[name] = array
    return records


def _shown(column: Any) -> Any:
    """In text, a dash stands for no value."""
    column = Choices.of_numbers(column) if isinstance(column, np.ndarray) else column
    if isinstance(column, Choices):
        return Choices(
            ["-" if value in (None, "") else value for value in column.choices], column.picks
        )
    return column
