"""From lines such as `WORD` or `WORD;SCORE` to letter numbers."""

import string
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, NoReturn

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I32, U8
from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt
from fastpuzzle.words.engine import entries as kernels
from fastpuzzle.words.engine.entries import LONGEST, MOST_SCORE, Lines, Spelled
from fastpuzzle.words.spelling import is_letter, small

MOST_LETTERS = 64
MOST_LINES, MOST_BYTES = 20_000_000, 1 << 29
MOST_STRAYS = 0.01  # the share of a list's entries that may be left out for their rare letters


class Rows(NamedTuple):
    """Entries of one length."""

    letters: U8
    scores: I32
    marks: U8


class Parsed:
    """The entries of one list, in the order of its lines, from UTF-8 with composed accents.

    If it has too many letters, those of the entries that reach `min_score` come first. With
    `are_counts`, its scores say how often each word was met in some text.
    """

    def __init__(
        self, data: bytes, name: str, min_score: int = -MOST_SCORE, are_counts: bool = False
    ) -> None:
        def refuse(line: int, cause: str) -> NoReturn:
            raise PuzzleError(f"{name}:{line + 1}: {_quoted(data, line)} {cause}")

        data += b"" if data.endswith(b"\n") else b"\n"
        codes, letters = np.frombuffer(data, np.uint8), np.empty(len(data), np.uint8)
        count = np.count_nonzero(np.equal(codes, kernels.NEWLINE, out=letters.view(bool)))
        if count > MOST_LINES or len(data) > MOST_BYTES:
            limits = f"{MOST_LINES:,} lines and {MOST_BYTES >> 20} MB"
            raise PuzzleError(f"{name}: a word list holds at most {limits}")
        lines = Lines(*np.empty((3, count), np.int32), *np.empty((2, count), np.uint8))
        if (bad := kernels.split_columns(data, lines, are_counts)) >= 0:
            refuse(bad, f"is not WORD or WORD;SCORE, with a whole number up to {MOST_SCORE:,}")
        ranked, symbols = (
            (string.ascii_lowercase, ASCII_SYMBOLS)
            if data.isascii()
            else _letters_and_symbols(data, lines, min_score)
        )
        spelled = Spelled()
        if (bad := kernels.spell(data, symbols, lines, letters, spelled)) >= 0:
            if spelled.is_unreadable:
                refuse(bad, "is not all text; if the list is UTF-16, name its --encoding")
            refuse(bad, f"has over {LONGEST} letters; a list has one entry a line")
        self.alphabet = "".join(sorted(ranked[:MOST_LETTERS]))
        self.used = "".join(self.alphabet[letter] for letter in bits(spelled.used))
        self.lines, self._letters = lines, letters[: spelled.size]
        if len(ranked) > MOST_LETTERS:
            _note_strays(data, lines, min_score, ranked, name)

    @property
    def lengths(self) -> list[int]:
        return (np.flatnonzero(np.bincount(self.lines.lengths)[1:]) + 1).tolist()

    def rows(self, length: int, hidden: int) -> Rows:
        """The entries of one length that have no hidden mark."""
        chosen = np.flatnonzero(self.lines.lengths == length)
        if hidden:
            chosen = chosen[self.lines.marks[chosen] & hidden == 0]
        letters = np.empty((len(chosen), length), np.uint8)
        kernels.gather(self._letters, self.lines.starts[chosen], length, letters)
        return Rows(letters, self.lines.scores[chosen], self.lines.marks[chosen])


def _quoted(data: bytes, line: int) -> str:
    ends = np.flatnonzero(np.frombuffer(b"\n" + data, np.uint8) == kernels.NEWLINE)
    return excerpt(data[ends[line] : ends[line + 1] - 1].decode(errors="replace"))


def _letters_and_symbols(data: bytes, lines: Lines, min_score: int) -> tuple[str, bytes]:
    """The entries' letters, commonest first, and the symbol for each code point."""
    counts = np.zeros(0x110000, np.int32)
    symbols = bytearray(kernels.tally(data, lines, min_score, counts) + 1)
    characters = list(map(chr, np.flatnonzero(counts[: len(symbols)]).tolist()))
    letters = Counter[str]()
    for letter in filter(is_letter, characters):
        letters[small(letter)] += int(counts[ord(letter)]) - 1
    ranked = "".join(letter for letter, _ in letters.most_common())
    alphabet = "".join(sorted(ranked[:MOST_LETTERS]))
    for character in characters:
        symbols[ord(character)] = _symbol(character, alphabet)
    return ranked, bytes(symbols)


def _symbol(character: str, alphabet: str) -> int:
    category = unicodedata.category(character)
    if is_letter(character):
        letter = alphabet.find(small(character))
        return kernels.FOREIGN if letter < 0 else letter + kernels.CAPITAL * character.istitle()
    if character.isspace() or category == "Cf" or character in '"\x1a':  # DOS ends a file in ^Z
        return kernels.SPACE
    if category in ("Cc", "Cs") or character == "\ufffd":
        return kernels.UNREADABLE
    return kernels.DIGIT if category[0] == "N" else kernels.PUNCTUATION


ASCII_SYMBOLS = bytes(_symbol(chr(code), string.ascii_lowercase) for code in range(128))


def _note_strays(data: bytes, lines: Lines, min_score: int, letters: str, name: str) -> None:
    """A few entries with the rarest letters are left out, with a note. More are an error."""
    wanted = lines.scores >= min_score
    strays = np.flatnonzero(wanted & (lines.marks == kernels.STRAY))
    if len(strays) > MOST_STRAYS * np.count_nonzero(lines.lengths[wanted]):
        alphabet_of(letters, name)
    if len(strays):
        note = f"left out {len(strays):,} of its entries, such as {_quoted(data, strays[0])}"
        reason = f"a list has at most {MOST_LETTERS} letters, and theirs are the rarest"
        warnings.warn(f"{name}: {note}; {reason}", PuzzleWarning, stacklevel=2)


def alphabet_of(letters: Iterable[str], name: str) -> str:
    alphabet = "".join(sorted(set(letters)))
    if len(alphabet) > MOST_LETTERS:
        raise PuzzleError(
            f"{name}: the words have {len(alphabet):,} different letters, and the limit is "
            f"{MOST_LETTERS}; the last are {excerpt(alphabet[MOST_LETTERS:])}"
        )
    return alphabet
