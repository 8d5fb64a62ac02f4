"""Results on collections as tables, in which each puzzle keeps its rules; and `--with`."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._verbs import Answer, Choices, Lines, ListText, Option, Request, Table
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.model import Batch, masks_of
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import SIZES
from fastpuzzle.sudoku.verbs.options import batches, grid_column, size_for, with_errors

if TYPE_CHECKING:
    from fastpuzzle.sudoku.streaming import Columns

WITH = Option(
    "with",
    ListText,
    "print the puzzle and these: solution, givens, rating, level, strategy, steps, canon",
    metavar="A,B",
)
RULE_KEYS: dict[str, type] = {"size": int, "diagonal": bool, "regions": str}


def table_of(request: Request, results: "Columns", status: str, shown: list[str]) -> Table:
    """`shown` are the columns that the formats without names hold."""
    (batch, values, failures), format = results, request.format
    fields = _rule_fields(batch.rules)
    # The puzzle's own text has to hold its rules if no field can, and the user did not name them.
    ruled = bool(batch.rules.rules or (format != "json" and fields.keys() - _named_rules(request)))
    if ruled and format in ("grid", "npy"):
        raise PuzzleError(f"the format {format} cannot hold the rules of these puzzles")
    if format == "text" and shown[1:] and (ruled or batch.size > 9):
        raise PuzzleError("--with needs --json, CSV or Parquet for such puzzles to read back")
    names = values if format in ("json", "csv", "parquet") else shown
    columns = {name: _column(values[name], batch, ruled and name != "solution") for name in names}
    line = tuple(part for name in shown for part in (" ", _dashed(columns[name])))[1:]
    if format == "grid" or (request.on_terminal and shown == ["candidates"]):
        draw: Any = text.drawn_marks if shown == ["candidates"] else text.drawn
        line = Choices([draw(grid, batch.symbols, batch.rules) for grid in values[shown[0]]]), "\n"
    form = Answer({"status": status, **columns, **fields}, line if line[1:] else line[0])
    array = _array(results, shown) if format == "npy" else None
    table = Table(len(batch.grids), form, array=array)
    puzzles = columns["puzzle"].values() if failures and "puzzle" in columns else None
    for record, verdict in failures.items():
        failure = Answer.timeout() if verdict == "timeout" else Answer.judged(verdict)
        failure.data.update({"puzzle": puzzles[record], **fields} if puzzles else {})
        table.put(record, failure)
    return with_errors(table, batch)


def table_columns(request: Request, **columns: type) -> dict[str, type]:
    """Those of CSV and Parquet: these or those of `--with`, then the rules and the outcome."""
    if (asked := getattr(request, "with", None)) is not None:
        from fastpuzzle.sudoku.describing import COLUMNS, column_names

        columns = {"puzzle": str, **{name: COLUMNS[name] for name in column_names(asked)}}
    outcome = {"status": str, "error": str} if hasattr(request, "puzzle") else {}
    return {**columns, **_named_rules(request), **outcome}


def solve_with(request: Request) -> Iterator[Table]:
    if request.all or request.strategies is not None:
        raise PuzzleError("--with cannot go with --all or --strategies")
    return described(request, batches(request), "solved")


def described(request: Request, puzzles: Iterable[Batch | None], status: str) -> Iterator[Table]:
    from fastpuzzle.sudoku.describing import describe_batches

    if request.format not in ("text", "json", "csv", "parquet", "npy"):
        raise PuzzleError(f"--with gives columns, which the format {request.format} cannot hold")
    for results in describe_batches(puzzles, getattr(request, "with"), **request.effort):
        if status == "generated":
            results.batch.refuse_errors()  # a column that no puzzle of this kind can have
        yield table_of(request, results, status, list(results.values))


def _rule_fields(shape: Shape) -> dict[str, Any]:
    """What a record needs beside its line of givens to read back under the same rules."""
    fields: dict[str, Any] = {} if shape.size in SIZES else {"size": shape.size}  # never guessed
    if shape.diagonal:
        fields["diagonal"] = True
    return fields | {"regions": shape.labels} if shape.jigsaw else fields


def _named_rules(request: Request) -> dict[str, type]:
    named, unsaid = vars(request) | {"size": size_for(request)}, (None, False, *SIZES)
    return {key: kind for key, kind in RULE_KEYS.items() if named.get(key) not in unsaid}


def _column(values: Any, batch: Batch, ruled: bool) -> Lines | Choices:
    """Nine characters a cell are for the marks of 9×9 grids. Other sizes take constraint text."""
    if isinstance(values, list):
        return Choices(values)
    if values.ndim == 1:
        return Choices.of_numbers(values)
    if values.dtype == np.uint8 and not ruled:
        return grid_column(values, batch.symbols)
    if batch.size == 9 and not ruled:
        return Lines(text.marks_lines(values), width=730)
    from fastpuzzle.sudoku.variants import write

    masks = masks_of(values) if values.dtype == np.uint8 else values
    return Choices([write(batch.rules, grid) for grid in masks])


def _dashed(column: Lines | Choices) -> Lines | Choices:
    """In text, a dash stands for no value."""
    if isinstance(column, Lines):
        return column
    return Choices(["-" if word in (None, "") else word for word in column.choices], column.picks)


def _array(results: "Columns", names: list[str]) -> np.ndarray:
    """One column, or several as a structured array. A puzzle without a result is all zeros."""
    if "steps" in names:
        raise PuzzleError("steps differ in length, so the format npy cannot hold them")
    columns = [results.values[name] for name in names]
    arrays = [np.array([w or "" for w in c], "U32") if isinstance(c, list) else c for c in columns]
    dtype = [(name, array.dtype, array.shape[1:]) for name, array in zip(names, arrays)]
    array = np.rec.fromarrays(arrays, dtype) if names[1:] else arrays[0].copy()
    array[[*results.batch.errors, *results.failures]] = np.zeros((), array.dtype)
    return array
