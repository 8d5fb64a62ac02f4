"""Read a numpy `.npy` file, a batch at a time."""

import io
import math
from collections.abc import Iterable, Iterator

import numpy as np

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import SIZES, Batch
from fastpuzzle.sudoku.text.notation import SIZE_OF, Notation
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

LONGEST_HEADER = 10_016
LARGEST_TRANSPOSED = 1 << 30  # bytes: an array in Fortran order has to be read at once


def read_npy(name: str, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Batch]:
    """A record's `line` is its position in the array, from 1."""
    stream = _Bytes(name, pieces)
    shape, transposed, dtype = _header(stream)
    cells = math.prod(shape)
    if transposed or shape == (16, 16):
        if cells * dtype.itemsize > LARGEST_TRANSPOSED:
            raise PuzzleError(f"{name}: too large for Fortran order; save it in C order")
        whole = np.frombuffer(stream.exactly(cells * dtype.itemsize), dtype)
        whole = whole.reshape(shape, order="F" if transposed else "C")
        size = _size(name, shape, notation, _are_small_puzzles(whole))
        stream = _Bytes(name, [whole.tobytes()])
    else:
        size = _size(name, shape, notation)
    count = cells // size**2
    for first in range(0, count, MOST_RECORDS):
        part = stream.exactly(min(MOST_RECORDS, count - first) * size**2 * dtype.itemsize)
        yield _batch(name, np.frombuffer(part, dtype).reshape(-1, size, size), first, notation)


class _Bytes:
    def __init__(self, name: str, pieces: Iterable[bytes | None]) -> None:
        self.name, self._pieces, self._rest = name, filter(None, pieces), memoryview(b"")

    def exactly(self, count: int) -> bytearray:
        data = bytearray()
        while len(data) < count:
            self._rest = self._rest or memoryview(next(self._pieces, b""))
            if not self._rest:
                raise PuzzleError(f"{self.name}: the .npy file is cut short")
            wanted = count - len(data)
            data += self._rest[:wanted]
            self._rest = self._rest[wanted:]
        return data


def _header(stream: _Bytes) -> tuple[tuple[int, ...], bool, np.dtype]:
    old = stream.exactly(8)[6] == 1
    length = stream.exactly(2 if old else 4)
    text = length + stream.exactly(min(int.from_bytes(length, "little"), LONGEST_HEADER))
    parse = np.lib.format.read_array_header_1_0 if old else np.lib.format.read_array_header_2_0
    try:
        shape, transposed, dtype = parse(io.BytesIO(text))
    except Exception:  # numpy evaluates the header as Python, which can fail in many ways
        raise PuzzleError(f"{stream.name}: the .npy header is damaged") from None
    if dtype.kind not in "iuf" or min(shape, default=0) < 0:
        raise PuzzleError(f"{stream.name}: an array of {dtype} {shape}, but cells are numbers")
    return shape, transposed, dtype


def _are_small_puzzles(rows: np.ndarray) -> bool:
    """Rows of 16 with no digit over 4, and some digit twice, are 4×4 puzzles."""
    return bool((rows <= 4).all() and any((np.sum(rows == d, -1) > 1).any() for d in range(1, 5)))


def _size(name: str, shape: tuple[int, ...], notation: Notation, small: bool = False) -> int:
    readings = []
    if len(shape) in (2, 3) and shape[-1] == shape[-2] and shape[-1] in SIZES:
        readings.append(shape[-1])
    if len(shape) in (1, 2) and shape[-1] in SIZE_OF:
        readings.insert(0 if small or notation.layout == "lines" else 1, SIZE_OF[shape[-1]])
    if notation.layout == "rows":
        readings.sort(reverse=True)
    for size in readings:
        if notation.size in (None, size):
            return size
    side = notation.size or 9
    shapes = f"(n, {side}, {side}) or (n, {side * side})"
    raise PuzzleError(f"{name}: an array of shape {shape}, but {side}×{side} grids are {shapes}")


def _batch(name: str, cells: np.ndarray, first: int, notation: Notation) -> Batch:
    size, errors = cells.shape[-1], {}
    with np.errstate(invalid="ignore"):
        grids = cells.astype(np.uint8)
    if grids.max() > size or (cells.dtype != np.uint8 and (grids != cells).any()):
        wrong = (grids > size) | (grids != cells)
        for record in np.flatnonzero(wrong.any((1, 2))).tolist():
            value = cells[record][wrong[record]][0]
            errors[record] = f"{value} is neither a blank nor a digit of a {size}×{size} grid"
            grids[record] = 0
    lines = np.arange(first + 1, first + len(grids) + 1)
    return Batch(grids, None, lines, errors, name, notation.symbols)
