"""Whatever a user passes as puzzles, checked and turned into a batch."""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.model import ITEMS, Batch, joined
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import BOXES, DIGITS, SIZE_OF, SIZES, require_one_size

FEW = 64
KIND = attrgetter("size", "shape", "symbols", "needs_regions")  # what a batch has one of
NOT_A_CELL = 255
CELL_DIGITS = bytes(range(10))
_VALUES = dict(zip(b"0123456789.", CELL_DIGITS + b"\0"))
CELL_VALUES = bytes(_VALUES.get(character, NOT_A_CELL) for character in range(256))
CELL_CHARACTERS = b"0123456789".ljust(256)  # the other way


def plain_digits(puzzle: Any) -> bytes | None:
    """The cells of a 9×9 grid in one of its usual forms, with none of a batch's overhead."""
    if type(puzzle) is str:
        if len(puzzle) == 81 and puzzle.isascii():
            digits = puzzle.encode().translate(CELL_VALUES)
            return None if NOT_A_CELL in digits else digits
        return None
    if type(puzzle) is np.ndarray and puzzle.shape in ((9, 9), (81,)) and puzzle.dtype.kind in "iu":
        rows = [puzzle.tobytes() if puzzle.itemsize == 1 else puzzle.ravel().tolist()]
    elif type(puzzle) is list and [type(row) is list and len(row) for row in puzzle] == [9] * 9:
        rows = puzzle
    else:
        return None
    try:
        digits = b"".join(map(bytes, rows))
    except (TypeError, ValueError):
        return None
    return None if digits.strip(CELL_DIGITS) else digits


def as_batches(puzzles: Any, shape: Shape | None = None, size: int | None = None) -> list[Batch]:
    """From text, a sequence of strings, or numbers of shape (n, size, size) or (n, size²).

    A new batch starts where the size or the rules change. A puzzle that cannot be read is among
    its batch's errors. Text is read at the size of the shape, or else at `size`, if there is one.
    """
    parts = _parts(puzzles, shape.size if isinstance(shape, Shape) else size)
    return [joined([*run]).under(shape) for _, run in itertools.groupby(parts, KIND)]


def each_batch(stream: Iterable[Any], shape: Shape | None) -> Iterator[Batch | None]:
    """The same for each item of a stream. A `None`, which marks a pause, is passed on."""
    for puzzles in stream:
        yield from [None] if puzzles is None else as_batches(puzzles, shape)


def sound_batches(puzzles: Any, shape: Shape | None = None, size: int | None = None) -> list[Batch]:
    """`as_batches`, where every puzzle must be readable, and all of one size."""
    batches = as_batches(puzzles, shape, size)
    for batch in batches:
        batch.refuse_errors()
    require_one_size([batch.size for batch in batches])
    return batches


def as_batch(puzzles: Any, shape: Shape | None = None, size: int | None = None) -> Batch:
    """`sound_batches` as one batch, so all must be under the same rules."""
    batches = sound_batches(puzzles, shape, size)
    for batch in batches:
        if batch.shape != batches[0].shape:
            raise PuzzleError(f"{batch.place(0)}: its rules differ from those of the first puzzle")
    return joined(batches)


def _parts(puzzles: Any, size: int | None) -> Iterable[Batch]:
    if isinstance(puzzles, Batch):
        return [puzzles]
    if isinstance(puzzles, str):
        return filter(None, text.batches(Source.string(puzzles), size=size))
    if type(puzzles) is list and puzzles and isinstance(puzzles[0], Batch):
        return puzzles
    if text.is_column(puzzles):
        return list(text.column_batches(puzzles, size)) or [_from_numbers(np.zeros(0))]
    items = _items(puzzles)
    if isinstance(items, list):
        return _from_strings(items, size)
    if items.shape == (16, 16) and items.dtype.kind in "iuf" and items.max() <= 4:
        raise PuzzleError(
            "a 16×16 array may be one grid or sixteen: give it the shape (1, 16, 16) or (16, 4, 4)"
        )
    return [_from_numbers(items)]


def as_one(puzzle: Any, shape: Shape | None = None, size: int | None = None) -> Batch:
    """From text, its lines, or numbers of shape (size, size) or (size²,)."""
    if size in (None, 9) and (digits := plain_digits(puzzle)):
        grids = np.ndarray((1, 9, 9), np.uint8, bytearray(digits))
        return Batch(grids, None, np.ones(1, np.int64), {}, "<text>").under(shape)
    if not isinstance(puzzle, Batch | str):
        items = _items(puzzle)
        if isinstance(items, list) and (odd := [i for i in items if not isinstance(i, str)]):
            raise PuzzleError(f"a line is {excerpt(odd[0])}, but the first is text")
        puzzle = "\n".join(items) if isinstance(items, list) else _from_numbers(items)
    batch = as_batch(puzzle, shape, size)
    if len(batch.grids) != 1:
        raise PuzzleError(f"expected one puzzle, but there are {len(batch.grids):,}")
    return batch


def _items(puzzles: Any) -> list[Any] | np.ndarray:
    """A list if it starts with a string, or a missing one, and otherwise an array."""
    if isinstance(puzzles, bytes | dict | set) or not hasattr(type(puzzles), "__iter__"):
        raise PuzzleError(f"expected text, an array or lists, not {excerpt(puzzles)}")
    if hasattr(puzzles, "__array__"):
        array = np.ma.filled(puzzles, 0) if hasattr(puzzles, "filled") else np.asarray(puzzles)
        if array.dtype.kind not in "OUT" or array.ndim == 0:
            return array
        puzzles = array.tolist()
    items = list(puzzles)
    if isinstance(next((item for item in items if not _is_missing(item)), None), str):
        return items
    try:
        array = np.array(items)
    except ValueError:
        raise PuzzleError("the rows or grids differ in length") from None
    return ["".join(row) for row in array.tolist()] if _is_table_of_characters(array) else array


def _is_table_of_characters(array: np.ndarray) -> bool:
    """Such as `[["5", "3", ".", ...], ...]`."""
    return array.ndim == 2 and array.dtype == "U1" and bool((array != "").all())


def _is_missing(item: Any) -> bool:
    """None, NaN, or the `NA` of pandas."""
    return type(item).__name__ in ("NoneType", "NAType") or (
        isinstance(item, float) and item != item
    )


def _from_strings(puzzles: list[Any], size: int | None, first: int = 0) -> Iterator[Batch]:
    """Each string is one puzzle. As the lines of one text they are read fastest."""
    numbers = np.arange(len(puzzles)) + 1
    if len(puzzles) == 1:
        [one] = puzzles
        if isinstance(one, str):
            batch = one_or_error(one, size)
        else:
            batch = _unread(f"expected text, not {excerpt(one)}", size)
        yield batch._replace(lines=first + numbers, source=ITEMS)
        return
    if set(map(type, puzzles)) == {str} and len(set(map(len, puzzles))) == 1:
        with contextlib.suppress(PuzzleError):
            batch = as_batch("\n".join(puzzles), size=size)
            if np.array_equal(batch.lines, numbers):
                yield batch._replace(lines=first + numbers, source=ITEMS)
                return
    step = 1 if len(puzzles) <= FEW else -(-len(puzzles) // 8)  # to find the odd ones out
    for start in range(0, len(puzzles), step):
        yield from _from_strings(puzzles[start : start + step], size, first + start)


def one_or_error(puzzle: Any, size: int | None, symbols: str | None = None) -> Batch:
    """`as_one`, but a puzzle that cannot be read is its batch's error. Text is in these symbols."""
    try:
        if symbols and not DIGITS[:9].startswith(symbols) and isinstance(puzzle, str):
            parts = [*filter(None, text.batches(Source.string(puzzle), symbols=symbols))]
            require_one_size(part.size for part in parts)
            puzzle = joined(parts)
        return as_one(puzzle, size=size)
    except PuzzleError as error:
        return _unread(re.sub(r"^(<text>(:\d+)?|puzzle 1): ", "", str(error)), size)


def _unread(cause: str, size: int | None) -> Batch:
    return Batch.of(np.zeros((1, size or 9, size or 9), np.uint8)).refused(cause)


def _from_numbers(array: np.ndarray) -> Batch:
    if array.dtype.kind not in "iuf":
        raise PuzzleError(f"a grid holds whole numbers, with 0 for a blank, not {array.dtype}")
    grids = _stacked(array)
    size = grids.shape[-1]
    errors = {}
    if grids.size and (grids.dtype.kind != "u" or grids.max() > size):
        good = (grids >= 0) & (grids <= size)
        if grids.dtype.kind == "f":
            good &= grids == np.round(grids)
        if not good.all():
            sound = good.all(axis=(1, 2))
            for grid in np.flatnonzero(~sound).tolist():
                row, column = divmod(int(good[grid].argmin()), size)
                errors[grid] = (
                    f"it has {grids[grid, row, column]} in r{row + 1}c{column + 1}, "
                    f"but a cell holds 1 to {size}, or 0 for a blank"
                )
            grids = np.where(sound[:, None, None], grids, 0)
    lines = np.arange(1, len(grids) + 1)
    return Batch(np.ascontiguousarray(grids, np.uint8), None, lines, errors, ITEMS)


def _stacked(array: np.ndarray) -> np.ndarray:
    """The grids in the shape (n, size, size)."""
    match array.shape:
        case (0,):
            return array.reshape(0, 9, 9)
        case (rows, size) | (_, rows, size) if rows == size and size in BOXES:
            return array.reshape(-1, size, size)
        case (cells,) | (_, cells) if cells in SIZE_OF:
            return array.reshape(-1, SIZE_OF[cells], SIZE_OF[cells])
    raise PuzzleError(
        f"an array of shape {array.shape} is no sudoku: expected (9, 9), (81,), (n, 9, 9) "
        f"or (n, 81), or the like for a size of {', '.join(map(str, SIZES))}"
    )


def read_batches(path: FilePath, *, encoding: str | None = None, **hints: Any) -> Iterator[Batch]:
    """The puzzles of a file, some thousands at a time. The hints are those of `read`."""
    return filter(None, text.batches(Source.file(path, encoding), **hints))


def like(puzzle: Any, grid: U8, batch: Batch) -> str | U8:
    """A result in the form that the puzzle came in: a string if that was one."""
    return text.line(grid, batch.symbols) if isinstance(puzzle, str) else grid
