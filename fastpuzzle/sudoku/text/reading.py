"""From a file or a string to batches of grids."""

import math
from collections.abc import Iterator

import numpy as np

from fastpuzzle._files import FilePath, Source
from fastpuzzle._native.kernel import U8
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.batch import DIGITS, SIZES, Batch

LAYOUTS = ("lines", "rows", "marks", "json", "npy")
VALUES = dict.fromkeys(".0_-*", 0) | {digit: value for value, digit in enumerate(DIGITS, 1)}


def batches(
    source: Source, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> Iterator[Batch | None]:
    cells: list[int] = []
    grids, starts = [], []
    for number, text in enumerate(source.text(1 << 30).split("\n"), 1):
        words = text.replace("|", " ").split()
        if not words or words[0].startswith(("#", "Grid", "+")):
            continue
        if len(words[0]) >= 6:
            cells += [VALUES.get(symbol, 0) for symbol in words[0]]
        else:
            cells += [int(word) if word.isdigit() else 0 for word in words]
        if len(cells) >= 81 or len(cells) == len(words[0]):
            side = math.isqrt(len(cells))
            if side in SIZES and side * side == len(cells):
                grids.append(np.array(cells, np.uint8).reshape(side, side))
                starts.append(number)
                cells = []
    if not grids:
        raise PuzzleError(f"{source.name}: no puzzle found")
    for at in range(0, len(grids), 16000):
        part = slice(at, at + 16000)
        yield Batch(np.array(grids[part]), None, np.array(starts[part]), {}, source.name)


def read(
    path: FilePath, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> U8:
    return np.concatenate([b.grids for b in batches(Source.file(path), layout, size, symbols) if b])


def parse_batch(
    text: str, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> Batch:
    return next(filter(None, batches(Source.string(text), layout, size, symbols)))


def parse(
    text: str, layout: str | None = None, size: int | None = None, symbols: str | None = None
) -> U8:
    return parse_batch(text, layout, size, symbols).grids
