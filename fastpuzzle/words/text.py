"""Reading word lists: one entry a line, as `WORD` or `WORD;SCORE`."""

import itertools
import string
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.words.engine import entries as kernels
from fastpuzzle.words.engine.entries import LONGEST, MOST_SCORE, Lines
from fastpuzzle.words.layouts import in_plain_layout
from fastpuzzle.words.spelling import composed, is_letter, small

MOST_LETTERS = 64
MOST_LINES = 20_000_000
MOST_BYTES = 1 << 29
LINES_A_PAGE = 1 << 16


class Page(NamedTuple):
    """The entries of some lines of a list, in their order, with an alphabet of their own."""

    alphabet: str
    used: str  # the letters of the alphabet that an entry has
    lines: Lines

    @property
    def lengths(self) -> list[int]:
        return (np.flatnonzero(np.bincount(self.lines.lengths)[1:]) + 1).tolist()

    def select(self, length: int, hidden: int) -> tuple[U8, I32]:
        """The letters and scores of the entries of one length that have no hidden mark."""
        chosen = np.flatnonzero(self.lines.lengths == length)
        if hidden:
            chosen = chosen[self.lines.marks[chosen] & hidden == 0]
        rows = np.empty((len(chosen), length), np.uint8)
        kernels.gather(self.lines.letters, self.lines.starts[chosen], length, rows)
        return rows, self.lines.scores[chosen]


def read_pages(source: Source) -> list[Page]:
    return _pages(in_plain_layout(filter(None, source.blocks()), source.name), source)


def pages_of(entries: Any) -> list[Page]:
    """Pages from lines, from `(word, score)` pairs, or from a mapping of word to score."""
    if isinstance(entries, str | bytes) or not isinstance(entries, Iterable):
        raise PuzzleError(
            f"expected a list of words, not {excerpt(entries)}; Words.read reads a file"
        )
    lines = map(_line, entries.items() if isinstance(entries, Mapping) else entries)
    return _pages(_blocks(lines), Source("<words>"))


def _line(entry: Any) -> str:
    if isinstance(entry, str):
        return entry.strip()
    if not (isinstance(entry, tuple | list) and len(entry) == 2 and isinstance(entry[0], str)):
        raise PuzzleError(f"expected a word, or a word and its score, not {excerpt(entry)}")
    return f"{entry[0].strip()};{whole_number('a score', entry[1], -MOST_SCORE, MOST_SCORE)}"


def _blocks(lines: Iterator[str]) -> Iterator[bytes]:
    while some := list(itertools.islice(lines, LINES_A_PAGE)):
        text = "\n".join(some) + "\n"
        if text.count("\n") != len(some):
            broken = next(line for line in some if "\n" in line)
            raise PuzzleError(f"an entry must be one line, not {excerpt(broken)}")
        yield text.encode(errors="surrogatepass")


def _pages(blocks: Iterable[bytes], source: Source) -> list[Page]:
    pages, line, size = [], 1, 0
    for block in blocks:
        if not block.isascii():
            block = composed(source.decode(block, line)).encode()
        pages.append(_page(block, source.name, line))
        line, size = line + len(pages[-1].lines.starts), size + len(block)
        if line - 1 > MOST_LINES or size > MOST_BYTES:
            limits = f"{MOST_LINES:,} lines and {MOST_BYTES >> 20} MB"
            raise PuzzleError(f"{source.name}: a word list holds at most {limits}")
    return pages


def _page(block: bytes, name: str, first_line: int) -> Page:
    """`block` is whole lines of composed UTF-8."""

    def fault(line: int, cause: str) -> PuzzleError:
        shown = excerpt(block.split(b"\n")[line].decode())
        return PuzzleError(f"{name}:{first_line + line}: {shown} {cause}")

    count = np.count_nonzero(np.frombuffer(block, np.uint8) == kernels.NEWLINE)
    entries, scores = np.empty(len(block), np.uint8), np.empty(count, np.int32)
    size = kernels.split_columns(block, entries, scores)
    if size < 0:
        raise fault(~size, f"is not WORD or WORD;SCORE, with a whole number up to {MOST_SCORE:,}")
    alphabet, symbols = _symbols(entries[:size].tobytes(), name)
    lengths, marks = np.empty((2, count), np.uint8)
    lines = Lines(entries, np.empty(count, np.int32), lengths, scores, marks)
    used = np.zeros(1, np.int64)
    size = kernels.spell(symbols, lines, used)
    if size < 0:
        if kernels.UNREADABLE in symbols.split(bytes([kernels.END]))[~size]:
            raise fault(~size, "has a character that is not text; save the list as UTF-8")
        raise fault(~size, f"has over {LONGEST} letters; a list has one entry a line")
    letters = "".join(letter for bit, letter in enumerate(alphabet) if int(used[0]) >> bit & 1)
    return Page(alphabet, letters, lines._replace(letters=entries[:size].copy()))


def _symbols(entries: bytes, name: str) -> tuple[str, bytes]:
    """An alphabet for the entries, and the symbol of each of their characters."""
    if entries.isascii():
        return string.ascii_lowercase, entries.translate(ASCII_SYMBOLS)
    codes = np.frombuffer(entries.decode().encode("utf-32-le"), "<u4")
    present = np.flatnonzero(np.bincount(codes))
    characters = list(map(chr, present))
    alphabet = alphabet_of(map(small, filter(is_letter, characters)), name)
    table = np.zeros(present[-1] + 1, np.uint8)
    table[present] = [_symbol(character, alphabet) for character in characters]
    return alphabet, table[codes].tobytes()


def _symbol(character: str, alphabet: str) -> int:
    category = unicodedata.category(character)
    if is_letter(character):
        return alphabet.index(small(character)) + kernels.CAPITAL * character.istitle()
    if character == "\n":
        return kernels.END
    if character.isspace() or category == "Cf" or character in '"\x1a':  # DOS ends a file in ^Z
        return kernels.SPACE
    if category == "Cc" or character == "\ufffd":
        return kernels.UNREADABLE
    return kernels.DIGIT if category[0] == "N" else kernels.PUNCTUATION


ASCII_SYMBOLS = bytes(_symbol(chr(code), string.ascii_lowercase) for code in range(128)) * 2


def alphabet_of(letters: Iterable[str], name: str) -> str:
    alphabet = "".join(sorted(set(letters)))
    if len(alphabet) > MOST_LETTERS:
        raise PuzzleError(
            f"{name}: the words have {len(alphabet):,} different letters, and the limit is "
            f"{MOST_LETTERS}; the last are {excerpt(alphabet[MOST_LETTERS:])}"
        )
    return alphabet
