"""Make the boards that the kernels work on, and keep them for the next call."""

import functools
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U32
from fastpuzzle._native.records import CACHE_LINE, Records
from fastpuzzle.sudoku.engine.strategies.board import LANES, Board, Counters, Homes, Notes
from fastpuzzle.sudoku.engine.strategies.logbook import Lengths
from fastpuzzle.sudoku.engine.strategies.pipeline import Progress
from fastpuzzle.sudoku.shape import Shape


class Desk:
    """A board, and the one array that holds all of it that changes. One thread has it at a time."""

    def __init__(self, shape: Shape) -> None:
        tables, cells = tables_of(shape), shape.size**2
        stride = _padded(len(tables.units))
        lengths = _padded(cells), (shape.size + 2) * stride, cells, cells
        self.spares = _spare_desks(shape)
        self.shape, self.progress, self.used = shape, Progress(), Lengths()
        self.state = np.zeros(sum(lengths) + Counters.dtype.itemsize // 4, np.uint32)
        *arrays, rest = np.split(self.state, np.cumsum(lengths))
        changing: Any = *arrays, Counters.from_buffer(rest), Notes(), np.empty(0, np.uint8)
        self.board = Board(shape.size, stride, len(tables.units), *tables, *changing)

    @classmethod
    def borrow(cls, shape: Shape) -> "Desk":
        try:
            return _spare_desks(shape).pop()
        except IndexError:
            return cls(shape)

    def __enter__(self) -> "Desk":
        return self

    def __exit__(self, *_: object) -> None:
        self.spares.append(self)

    def make_room(self, size: int) -> None:
        """The system gives only the pages that a finder touches."""
        if len(self.board.room) < size:
            block = np.empty(size + CACHE_LINE, np.uint8)
            self.board = self.board._replace(room=block[-block.ctypes.data % CACHE_LINE :])


@functools.lru_cache(4)
def _spare_desks(shape: Shape) -> list[Desk]:
    return []


class Tables(NamedTuple):
    units: I32
    homes: Records[Homes]
    sight: U32
    overlap: U32
    peers: U32


@functools.lru_cache(16)
def tables_of(shape: Shape) -> Tables:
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
    return Tables(units, homes, sight, overlap, sees * np.uint32(0xFFFF_FFFF))


def _padded(count: int) -> int:
    return -(-count // LANES) * LANES
