"""Whatever a user passes as puzzles, checked and turned into a batch."""

from typing import Any

import numpy as np

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.sudoku import text
from fastpuzzle.sudoku.batch import SIZE_OF, SIZES, Batch, joined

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


def as_batch(puzzles: Any) -> Batch:
    """From text, a sequence of strings, or numbers of shape (n, size, size) or (n, size²)."""
    if isinstance(puzzles, Batch):
        return puzzles
    if isinstance(puzzles, str):
        return text.parse_batch(puzzles)
    items = _items(puzzles)
    if isinstance(items, list):
        return _from_strings(items)
    if items.shape == (16, 16) and items.dtype.kind in "iuf" and items.max() <= 4:
        raise PuzzleError(
            "a 16×16 array may be one grid or sixteen: give it the shape (1, 16, 16) or (16, 4, 4)"
        )
    return _from_numbers(items)


def as_one(puzzle: Any) -> Batch:
    """From text, its lines, or numbers of shape (size, size) or (size²,)."""
    if digits := plain_digits(puzzle):
        grids = np.ndarray((1, 9, 9), np.uint8, bytearray(digits))
        return Batch(grids, None, np.ones(1, np.int64), {}, "<text>")
    if not isinstance(puzzle, Batch | str):
        items = _items(puzzle)
        puzzle = "\n".join(items) if isinstance(items, list) else _from_numbers(items)
    batch = as_batch(puzzle)
    if len(batch.grids) != 1:
        raise PuzzleError(f"expected one puzzle, but there are {len(batch.grids):,}")
    return batch


def _items(puzzles: Any) -> list[str] | np.ndarray:
    """The strings, or else an array."""
    if isinstance(puzzles, bytes | dict | set) or not hasattr(type(puzzles), "__iter__"):
        raise PuzzleError(f"expected text, an array or lists, not {excerpt(puzzles)}")
    if hasattr(puzzles, "__array__"):
        array = np.ma.filled(puzzles, 0) if hasattr(puzzles, "filled") else np.asarray(puzzles)
        if array.dtype.kind not in "OUT" or array.ndim == 0:
            return array
        puzzles = array.tolist()
    items = list(puzzles)
    if items and isinstance(items[0], str):
        if set(map(type, items)) != {str}:
            for number, item in enumerate(items, 1):
                if not isinstance(item, str):
                    raise PuzzleError(f"item {number} is {excerpt(item)}, but the first is text")
        return items
    try:
        array = np.array(items)
    except ValueError:
        raise PuzzleError("the rows or grids differ in length") from None
    return ["".join(row) for row in array.tolist()] if _is_table_of_characters(array) else array


def _is_table_of_characters(array: np.ndarray) -> bool:
    """Such as `[["5", "3", ".", ...], ...]`."""
    return array.ndim == 2 and array.dtype == "U1" and bool((array != "").all())


def _from_strings(puzzles: list[str]) -> Batch:
    """Each string is one puzzle. As the lines of one text they are read fastest."""
    if len(set(map(len, puzzles))) == 1:
        try:
            batch = text.parse_batch("\n".join(puzzles))
            if np.array_equal(batch.lines, np.arange(len(puzzles)) + 1):
                return batch
        except PuzzleError:
            pass  # reading them one by one names the culprit
    batches = [_numbered(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
    if len(sizes := {batch.size for batch in batches}) > 1:
        raise PuzzleError(f"the puzzles differ in size: {', '.join(map(str, sorted(sizes)))}")
    return joined(batches)._replace(lines=np.arange(len(batches)) + 1)


def _numbered(number: int, puzzle: str) -> Batch:
    try:
        return as_one(puzzle)
    except PuzzleError as error:
        raise PuzzleError(f"puzzle {number}: {error}") from None


def _from_numbers(array: np.ndarray) -> Batch:
    if array.dtype.kind not in "iuf":
        raise PuzzleError(f"a grid holds whole numbers, with 0 for a blank, not {array.dtype}")
    grids = _stacked(array)
    size = grids.shape[-1]
    if grids.size and (grids.dtype.kind != "u" or grids.max() > size):
        good = (grids >= 0) & (grids <= size)
        if grids.dtype.kind == "f":
            good &= grids == np.round(grids)
        if not good.all():
            grid, row, column = np.argwhere(~good)[0]
            raise PuzzleError(
                f"grid {grid + 1} has {grids[grid, row, column]} in r{row + 1}c{column + 1}, "
                f"but a cell holds 1 to {size}, or 0 for a blank"
            )
    lines = np.arange(1, len(grids) + 1)
    return Batch(np.ascontiguousarray(grids, np.uint8), None, lines, {}, "<array>")


def _stacked(array: np.ndarray) -> np.ndarray:
    """The grids in the shape (n, size, size)."""
    match array.shape:
        case (0,):
            return array.reshape(0, 9, 9)
        case (rows, size) | (_, rows, size) if rows == size and size in SIZES:
            return array.reshape(-1, size, size)
        case (cells,) | (_, cells) if cells in SIZE_OF:
            return array.reshape(-1, SIZE_OF[cells], SIZE_OF[cells])
    raise PuzzleError(
        f"an array of shape {array.shape} is no sudoku: expected (9, 9), (81,), (n, 9, 9) "
        f"or (n, 81), or the like for a size of {', '.join(map(str, SIZES))}"
    )
