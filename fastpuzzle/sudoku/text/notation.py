"""What the text of a cell means, and the record that a whole set of cells makes."""

import functools
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import U8, U32
from fastpuzzle.errors import PuzzleError, excerpt, one_of
from fastpuzzle.sudoku.model import Batch
from fastpuzzle.sudoku.shape import Shape
from fastpuzzle.sudoku.sizes import ANY_SIZE_OF, BOXES, DIGITS, SIZE_OF, SIZES, checked_size

LAYOUTS = ("lines", "rows", "marks")
BLANKS = ".0_-*"
MARK_CHARACTERS = 729
MARK_BITS = 2 ** np.arange(9, dtype=np.float32)
PLACED_MARKS = "".join(f"[{digit}.0_*-]" for digit in range(1, 10))  # as in `1.3.....9`

# Values of cells that are not digits. `x` and -1 are blanks only in a grid that has no others.
ODD_BLANK, NO_VALUE = 254, 255
NUMBERS = {f"{n:0{width}}": n for n in range(100) for width in (1, 2)}
NUMBERS |= {f"{n}.0": n for n in range(26)} | {f"{n:.18e}": n for n in range(26)}  # from numpy
NUMBERS |= {blank * width: 0 for blank in BLANKS for width in (0, 1, 2)}
NUMBERS |= dict.fromkeys(("x", "X", "-1", "-1.0"), ODD_BLANK)

Cells = Sequence[str]  # a string has one character a cell; a list had separators


class Record(NamedTuple):
    """One puzzle, or the cause of its error."""

    line: int
    size: int = 0
    values: bytes = b""
    symbols: str | None = None
    marks: U32 | None = None
    error: str = ""
    shape: Shape | None = None
    needs_regions: bool = False
    attempt: "Record | None" = None
    solution: bytes = b""  # if it alone shows that the rules are the classic ones
    constraints: str = ""  # the text, if the record is a line of constraint text
    typical: bool = True  # text that differs only in its cells and remarks is read in the same way


Found = Record | Batch | None  # a `None` says that the next would have to be waited for


class Notation:
    """The user's options, checked, and the reading of cells that follows from them."""

    def __init__(
        self, layout: str | None, size: int | None, symbols: str | None, attempts: bool = False
    ) -> None:
        self.layout = None if layout is None else one_of("layout", layout, LAYOUTS)
        self.size = None if size is None else checked_size(size)
        self.symbols = None if symbols is None else _checked_symbols(symbols)
        self.attempts = attempts  # whether each puzzle has an attempt beside it
        self.givens_only = False  # the caller makes an array, which holds no rules
        self.line_size: int | None = None  # among puzzles on one line: their size, or 0 if unknown
        if symbols is not None:
            if self.size not in (None, len(symbols)):
                raise PuzzleError(f"{len(symbols)} symbols do not fit a size of {size}")
            self.size = len(symbols)

    def on_a_line(self, record: Record) -> Record:
        """Note that this record was on one line: the next is likely to be, too."""
        changed = self.line_size == 9 and record.size in (4, 6, 12) and not record.shape
        if changed and len({0, *record.values}) < record.size:
            # It has too few digits for a puzzle of its own size: lines were cut short or joined.
            return Record(record.line, error=wrong_count(len(record.values), 9))
        self.line_size = record.size or self.line_size or 0
        return record

    def values(self, cells: Cells, size: int) -> bytes:
        """The digit of each cell, 0 for a blank, and `ODD_BLANK` or `NO_VALUE` for the rest."""
        characters, words = _tables(self.symbols or DIGITS[:size], not self.symbols)
        if isinstance(cells, str):
            return cells.encode("ascii", "replace").translate(characters)
        return bytes(map(words.get, cells, itertools.repeat(NO_VALUE)))

    def record(self, line: int, cells: Cells) -> Record:
        """The puzzle that these cells make, or why they make none."""
        if len(cells) == MARK_CHARACTERS and self.size in (None, 9):
            return _placed_marks(line, "".join(cells))
        size = self.size or SIZE_OF.get(len(cells)) or self.line_size or _nearest_size(len(cells))
        if len(cells) != size * size:
            side = None if self.size else ANY_SIZE_OF.get(len(cells))
            hint = f"; a size of {side} has to be named" if side else ""
            return Record(line, error=wrong_count(len(cells), size) + hint)
        values = self.values(cells, size)
        if 0 not in values:
            values = values.replace(bytes([ODD_BLANK]), b"\0")
        if NO_VALUE in values or ODD_BLANK in values:
            return Record(line, error=no_digit(cells[values.index(max(values))], size))
        if self.symbols or size <= 9:
            return Record(line, size, values, self.symbols)
        lettered = isinstance(cells, str) or any(map(str.isalpha, cells))
        other_blanks = any(blank in cells for blank in BLANKS if blank != "0")
        if "0" in cells and size not in values and (other_blanks or (size == 16 and lettered)):
            readings = f"--symbols 0{DIGITS[: size - 1]} or --symbols {DIGITS[:size]}"
            digit = "hexadecimal digit" if size == 16 else "digit"
            return Record(line, error=f"0 may be a {digit} or a blank: give {readings}")
        return Record(line, size, values, DIGITS[:size] if lettered else None)

    def marked(self, line: int, groups: Cells) -> Record:
        """The 9×9 puzzle whose cells are groups of candidates."""
        if self.size not in (None, 9) or self.symbols:
            return Record(line, error="pencil marks are read only for 9×9 grids of digits")
        masks = list(map(candidates, groups))
        if not all(masks):
            group = excerpt(groups[masks.index(0)])
            return Record(line, error=f"{group} among pencil marks, which are groups of 1 to 9")
        return _with_marks(line, np.array(masks, np.uint32))


def wrong_count(cells: int, size: int) -> str:
    return f"{counted(cells, 'cell')}, but a {size}×{size} grid has {size * size}"


def no_digit(cell: str | float, size: int) -> str:
    hint = "; name other symbols with --symbols" if size > 9 and str(cell).isalpha() else ""
    return f"{excerpt(cell)} is neither a blank nor a digit of a {size}×{size} grid{hint}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


@functools.lru_cache(2048)
def candidates(group: str) -> int:
    """The mask of `139`, `1.3.....9` or a player's `u7`, or 0 if this is no group of marks."""
    marks = re.findall("[1-9]", group)
    if len(set(marks)) == len(marks) and re.fullmatch(f"[1-9]+|u[1-9]|{PLACED_MARKS}", group):
        return sum(1 << int(mark) - 1 for mark in marks)
    return 0


def marks_of(present: np.ndarray) -> U32:
    """Each cell's mask, from nine flags. Floats are multiplied far sooner than integers."""
    return np.asarray(present.reshape(-1, 9) @ MARK_BITS, np.uint32)


def lone_digits(marks: U32) -> U8:
    """For each mask, its digit if it has just one."""
    fraction, exponent = np.frexp(marks)
    return np.asarray(exponent * (fraction == 0.5), np.uint8)


def _placed_marks(line: int, text: str) -> Record:
    """Nine characters a cell, each digit in its own place."""
    if len(data := text.encode("ascii", "replace")) == MARK_CHARACTERS:
        present = np.frombuffer(data, np.uint8) == np.frombuffer(b"123456789" * 81, np.uint8)
        if np.count_nonzero(present) == len(data.translate(None, BLANKS.encode())):
            return _with_marks(line, marks_of(present))
    return Record(line, error="729 characters, but not pencil marks with each digit in its place")


def _with_marks(line: int, marks: U32) -> Record:
    return Record(line, 9, lone_digits(marks).tobytes(), marks=marks)


def _nearest_size(cells: int) -> int:
    """Only a near miss suggests a size other than the usual."""
    return next((size for size in SIZES if abs(size * size - cells) <= size // 2), 9)


@functools.lru_cache(64)
def _tables(symbols: str, numbers: bool) -> tuple[bytes, dict[str, int]]:
    """The value of each character, for `bytes.translate`, and of each word."""
    words = {word: n for word, n in NUMBERS.items() if not numbers * len(symbols) < n < ODD_BLANK}
    for spelling in symbols.swapcase(), symbols:
        words |= {symbol: value for value, symbol in enumerate(spelling, 1)}
    return bytes(words.get(chr(code), NO_VALUE) for code in range(256)), words


def _checked_symbols(symbols: str) -> str:
    if not isinstance(symbols, str) or not re.fullmatch("[0-9A-Za-z]*", symbols):
        raise PuzzleError(f"symbols must be letters and digits, not {excerpt(symbols)}")
    if len(symbols) not in BOXES or len(set(symbols)) != len(symbols):
        sizes = ", ".join(map(str, BOXES))
        raise PuzzleError(f"symbols must name each digit once, for one of the sizes {sizes}")
    return symbols
