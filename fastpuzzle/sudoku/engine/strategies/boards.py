"""Make the boards that the kernels work on, and keep them for the next call."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from fastpuzzle._native.records import aligned_zeros
from fastpuzzle.sudoku.engine.strategies.board import LANES, Board, Counters, Homes, Notes
from fastpuzzle.sudoku.shape import Shape

ROOM = 32 << 20  # bytes for the largest finder. The system gives only the pages that it touches.


@contextlib.contextmanager
def borrowed(shape: Shape) -> Iterator[Board]:
    """A board that no other thread or call has."""
    spares = _spares(shape)
    try:
        board = spares.pop()
    except IndexError:
        board = _new_board(shape)
    yield board
    spares.append(board)


@functools.lru_cache(4)
def _spares(shape: Shape) -> list[Board]:
    return []


def _new_board(shape: Shape) -> Board:
    """All that changes is in one array, `marks.base`, so that a guess can save it in one copy."""
    cells, stride = shape.size**2, _padded(len(shape.units))
    lengths = _padded(cells), (shape.size + 2) * stride, cells, cells
    state = np.zeros(sum(lengths) + Counters.dtype.itemsize // 4, np.uint32)
    *arrays, rest = np.split(state, np.cumsum(lengths))
    changing: Any = *arrays, Counters.from_buffer(rest), Notes(), aligned_zeros(ROOM, np.uint8)
    return Board(shape.size, stride, len(shape.units), *_tables(shape), *changing)


@functools.lru_cache(16)
def _tables(shape: Shape) -> Any:
    """A board's `units`, `homes`, `sight`, `overlap` and `peers`."""
    units, cells = shape.units.astype(np.int32), shape.size**2
    count, bits = len(units), 1 << np.arange(shape.size)
    holds = np.zeros((count, cells), bool)
    holds[np.arange(count)[:, None], units] = True
    sees = np.zeros((cells, _padded(cells)), bool)
    sees[units[:, :, None], units[:, None, :]] = True
    np.fill_diagonal(sees, False)

    homes = Homes.array(cells)
    for number, unit in enumerate(units):
        places = unit, homes["count"][unit]
        homes["each"]["unit"][places] = number
        homes["each"]["position"][places] = np.arange(shape.size)
        homes["count"][unit] += 1
    sight = np.zeros((cells, _padded(count)), np.uint32)
    sight[:, :count] = sees[:, units] @ bits
    overlap = np.zeros((count, _padded(count)), np.uint32)
    overlap[:, :count] = (holds[:, units] @ bits).T
    return units, homes, sight, overlap, sees * np.uint32(0xFFFF_FFFF)


def _padded(count: int) -> int:
    return -(-count // LANES) * LANES
