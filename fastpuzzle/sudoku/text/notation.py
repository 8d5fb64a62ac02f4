"""What the text of a cell means, and the record that a whole set of cells makes."""

import functools
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle.errors import PuzzleError, excerpt, one_of
from fastpuzzle.sudoku.batch import DIGITS, SIZE_OF, SIZES, checked_size

LAYOUTS = ("lines", "rows", "marks")
BLANKS = ".0_-*"
MARK_CHARACTERS = 729
MARK_BITS = 2 ** np.arange(9, dtype=np.float32)
NO_VALUE = 255

NUMBERS = {f"{n:0{width}}": n for n in range(100) for width in (1, 2)}
NUMBERS |= {f"{n}.0": n for n in range(26)} | {f"{n:.18e}": n for n in range(26)}  # from numpy
NUMBERS |= {blank * width: 0 for blank in BLANKS for width in (0, 1, 2)}

Cells = Sequence[str]  # a string has one character a cell; a list had separators


class Record(NamedTuple):
    line: int
    size: int = 0
    values: bytes = b""
    symbols: str | None = None
    marks: U32 | None = None
    error: str = ""


class Notation:
    """The user's options, checked, and the reading of cells that follows from them."""

    def __init__(self, layout: str | None, size: int | None, symbols: str | None) -> None:
        self.layout = None if layout is None else one_of("layout", layout, LAYOUTS)
        self.size = None if size is None else checked_size(size)
        self.symbols = None if symbols is None else _checked_symbols(symbols)
        if symbols is not None:
            if self.size not in (None, len(symbols)):
                raise PuzzleError(f"{len(symbols)} symbols do not fit a size of {size}")
            self.size = len(symbols)

    def values(self, cells: Cells, size: int) -> bytes:
        """The digit of each cell, 0 for a blank, and `NO_VALUE` for anything else."""
        characters, words = _tables(self.symbols or DIGITS[:size], not self.symbols)
        if isinstance(cells, str):
            return cells.encode("ascii", "replace").translate(characters)
        return bytes(map(words.get, cells, itertools.repeat(NO_VALUE)))

    def record(self, line: int, cells: Cells, likely_size: int = 0) -> Record:
        """The puzzle that these cells make, or why they make none."""
        if len(cells) == MARK_CHARACTERS and self.size in (None, 9):
            return _placed_marks(line, cells if isinstance(cells, str) else "".join(cells))
        size = self.size or SIZE_OF.get(len(cells)) or likely_size or nearest_size(len(cells))
        if len(cells) != size * size:
            return Record(line, error=wrong_count(len(cells), size))
        values = self.values(cells, size)
        if NO_VALUE in values:
            return Record(line, error=_no_digit(cells[values.index(NO_VALUE)], size))
        if self.symbols or size <= 9:
            return Record(line, size, values, self.symbols)
        lettered = isinstance(cells, str) or any(map(str.isalpha, cells))
        if "0" in cells and size not in values and _zero_may_be_a_digit(cells, size, lettered):
            return Record(line, error=_doubtful_zero(size))
        return Record(line, size, values, DIGITS[:size] if lettered else None)

    def marked(self, line: int, groups: Cells) -> Record:
        """The 9×9 puzzle whose cells are groups of candidates."""
        if self.size not in (None, 9) or self.symbols:
            return Record(line, error="pencil marks are read only for 9×9 grids of digits")
        masks = [candidates(group) for group in groups]
        if not all(masks):
            group = excerpt(groups[masks.index(0)])
            return Record(line, error=f"{group} among pencil marks, which are groups of 1 to 9")
        return _with_marks(line, np.array(masks, np.uint32))


def wrong_count(cells: int, size: int) -> str:
    return f"{counted(cells, 'cell')}, but a {size}×{size} grid has {size * size}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@functools.lru_cache(2048)
def candidates(group: str) -> int:
    """The mask of `139` or of `1.3.....9`, or 0 if this is not a group of pencil marks."""
    if len(group) == 9 and all(mark in (digit, *BLANKS) for mark, digit in zip(group, DIGITS)):
        group = "".join(mark for mark in group if mark not in BLANKS)
    if len(set(group) & set(DIGITS[:9])) != len(group):
        return 0
    return sum(1 << int(mark) - 1 for mark in group)


def _placed_marks(line: int, text: str) -> Record:
    """Nine characters a cell, each digit in its own place."""
    codes = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    if len(codes) == MARK_CHARACTERS:
        present = codes.reshape(81, 9) == np.arange(ord("1"), ord("9") + 1, dtype=np.uint8)
        if np.count_nonzero(present) == len(codes.tobytes().translate(None, BLANKS.encode())):
            return _with_marks(line, marks_of(present))
    return Record(line, error="729 characters, but not pencil marks with each digit in its place")


def marks_of(present: np.ndarray) -> U32:
    """Each cell's mask, from nine flags. Floats are multiplied far sooner than integers."""
    return np.asarray(present.reshape(-1, 9) @ MARK_BITS, np.uint32)


def _with_marks(line: int, marks: U32) -> Record:
    return Record(line, 9, lone_digits()[marks].tobytes(), marks=marks)


@functools.cache
def lone_digits() -> np.ndarray:
    """For each mask, its digit if it has just one."""
    digits = np.zeros(512, np.uint8)
    digits[1 << np.arange(9)] = range(1, 10)
    return digits


@functools.lru_cache(64)
def _tables(symbols: str, numbers: bool) -> tuple[bytes, dict[str, int]]:
    """The value of each character, for `bytes.translate`, and of each word."""
    words = {word: n for word, n in NUMBERS.items() if n <= numbers * len(symbols)}
    for spelling in symbols.swapcase(), symbols:
        words |= {symbol: value for value, symbol in enumerate(spelling, 1)}
    return bytes(words.get(chr(code), NO_VALUE) for code in range(256)), words


def _checked_symbols(symbols: str) -> str:
    if not isinstance(symbols, str) or not re.fullmatch("[0-9A-Za-z]*", symbols):
        raise PuzzleError(f"symbols must be letters and digits, not {excerpt(symbols)}")
    if len(symbols) not in SIZES or len(set(symbols)) != len(symbols):
        sizes = ", ".join(map(str, SIZES))
        raise PuzzleError(f"symbols must name each digit once, for one of the sizes {sizes}")
    return symbols


def nearest_size(cells: int) -> int:
    """Only a near miss suggests a size other than the usual."""
    return next((size for size in SIZES if abs(size * size - cells) <= size // 2), 9)


def _no_digit(cell: str, size: int) -> str:
    hint = "; name other symbols with --symbols" if size > 9 and cell.isalpha() else ""
    return f"{excerpt(cell)} is neither a blank nor a digit of a {size}×{size} grid{hint}"


def _zero_may_be_a_digit(cells: Cells, size: int, lettered: bool) -> bool:
    other_blanks = any(blank in cells for blank in BLANKS if blank != "0")
    return other_blanks or (size == 16 and lettered)


def _doubtful_zero(size: int) -> str:
    readings = f"--symbols 0{DIGITS[: size - 1]} or --symbols {DIGITS[:size]}"
    return f"0 may be a {'hexadecimal ' * (size == 16)}digit or a blank: give {readings}"
