"""A numpy `.npy` file, a batch at a time. A record's line is its place in the array, from 1."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.sizes import BOXES, SIZE_OF
from fastpuzzle.sudoku.text.notation import Notation, no_digit
from fastpuzzle.sudoku.text.packing import MOST_RECORDS

LARGEST_READ = 1 << 30  # bytes: an array in Fortran order has to be read at once


def read(source: Source, pieces: Iterable[bytes | None], notation: Notation) -> Iterator[Batch]:
    name, stream = source.name, _Bytes(source.name, pieces)
    shape, transposed, dtype = _header(stream)
    if notation.attempts:
        raise PuzzleError(f"{name}: an array has no attempt beside each puzzle")
    cells, small = math.prod(shape), False
    if transposed or shape == (16, 16):
        whole = np.frombuffer(stream.read(cells * dtype.itemsize), dtype)
        whole = whole.reshape(shape, order="F" if transposed else "C")
        repeats = ((np.sum(whole == digit, -1) > 1).any() for digit in range(1, 5))
        small, stream = bool((whole <= 4).all() and any(repeats)), _Bytes(name, [whole.tobytes()])
    size = _size(name, shape, notation, small)
    for first in range(0, count := cells // size**2, MOST_RECORDS):
        part = stream.read(min(MOST_RECORDS, count - first) * size**2 * dtype.itemsize)
        grids, errors = _grids(np.frombuffer(part, dtype).reshape(-1, size, size))
        yield Batch(grids, None, np.arange(len(grids)) + first + 1, errors, name, notation.symbols)


def _grids(cells: np.ndarray) -> tuple[np.ndarray, dict[int, str]]:
    size, errors = cells.shape[-1], {}
    with np.errstate(invalid="ignore"):
        grids = cells.astype(np.uint8)
    if grids.max() > size or (cells.dtype != np.uint8 and (grids != cells).any()):
        blank = (cells == -1) & cells.all((1, 2), keepdims=True)
        wrong = ((grids > size) | (grids != cells)) & ~blank
        for record in np.flatnonzero(wrong.any((1, 2))).tolist():
            errors[record] = no_digit(cells[record][wrong[record]][0].item(), size)
        grids[blank | wrong.any((1, 2), keepdims=True)] = 0
    return grids, errors


class _Bytes:
    def __init__(self, name: str, pieces: Iterable[bytes | None]) -> None:
        self.name, self._pieces, self._rest = name, filter(None, pieces), memoryview(b"")

    def read(self, count: int = 0, /) -> bytes:
        if count > LARGEST_READ:
            raise PuzzleError(f"{self.name}: too large for Fortran order; save it in C order")
        parts = []
        while count:
            self._rest = self._rest or memoryview(next(self._pieces, b""))
            if not self._rest:
                raise PuzzleError(f"{self.name}: the .npy file is cut short")
            parts.append(self._rest[:count])
            self._rest, count = self._rest[count:], count - len(parts[-1])
        return b"".join(parts)


def _header(stream: _Bytes) -> tuple[tuple[int, ...], bool, np.dtype]:
    npy = np.lib.format
    parse = npy.read_array_header_1_0 if stream.read(8)[6] == 1 else npy.read_array_header_2_0
    try:
        shape, transposed, dtype = parse(stream)
    except Exception:  # numpy evaluates the header as Python, which can fail in many ways
        raise PuzzleError(f"{stream.name}: the .npy header is damaged") from None
    if dtype.kind not in "iuf" or min(shape, default=-1) < 0:
        raise PuzzleError(f"{stream.name}: an array of {dtype} {shape}, but cells are numbers")
    return shape, transposed, dtype


def _size(name: str, shape: tuple[int, ...], notation: Notation, small: bool) -> int:
    """Sixteen rows of 16 are one grid, unless they are `small`: fit only for 4×4 puzzles."""
    square = len(shape) in (2, 3) and shape[-1] == shape[-2] and shape[-1] in BOXES
    readings = [shape[-1] * square, SIZE_OF.get(shape[-1], 0) * (len(shape) < 3)]
    if notation.layout == "lines" or (small and not notation.layout):
        readings.reverse()
    for size in filter(None, readings):
        if notation.size in (None, size):
            return size
    side = notation.size or 9
    shapes = f"(n, {side}, {side}) or (n, {side * side})"
    raise PuzzleError(f"{name}: an array of shape {shape}, but {side}×{side} grids are {shapes}")
