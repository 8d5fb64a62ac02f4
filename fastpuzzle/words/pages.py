"""From lines such as `WORD` or `WORD;SCORE` to pages of letter numbers."""

import string
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I32, U8, U32
from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt
from fastpuzzle.words.engine import entries as kernels
from fastpuzzle.words.engine.entries import LONGEST, MOST_SCORE, Lines, Spelled
from fastpuzzle.words.spelling import composed, is_letter, small

MOST_LETTERS = 64
MOST_LINES = 20_000_000
MOST_BYTES = 1 << 29
MOST_STRAYS = 0.01  # the share of a list's entries that may be left out for their rare letters


class Rows(NamedTuple):
    """Entries of one length."""

    letters: U8
    scores: I32
    marks: U8


class Page(NamedTuple):
    """The entries of some lines of a list, in their order."""

    alphabet: str
    used: str  # the letters of the alphabet that an entry has
    lines: Lines

    @property
    def lengths(self) -> list[int]:
        return (np.flatnonzero(np.bincount(self.lines.lengths)[1:]) + 1).tolist()

    def rows(self, length: int, hidden: int) -> Rows:
        """The entries of one length that have no hidden mark."""
        chosen = np.flatnonzero(self.lines.lengths == length)
        if hidden:
            chosen = chosen[self.lines.marks[chosen] & hidden == 0]
        letters = np.empty((len(chosen), length), np.uint8)
        kernels.gather(self.lines.letters, self.lines.starts[chosen], length, letters)
        return Rows(letters, self.lines.scores[chosen], self.lines.marks[chosen])


class Split(NamedTuple):
    """Some lines of a list, with the scores taken out."""

    first_line: int
    entries: bytes  # composed UTF-8, with a line end after each
    scores: I32

    @property
    def codes(self) -> U32:
        return np.frombuffer(self.entries.decode().encode("utf-32-le"), "<u4")


def pages_from(blocks: Iterable[bytes], source: Source, min_score: int = -MOST_SCORE) -> list[Page]:
    """Each block is whole lines. Letters are counted only in entries that reach `min_score`."""
    splits, line, size = [], 1, 0
    for block in blocks:
        if not block.isascii():
            block = composed(source.decode(block, line)).encode()
        splits.append(_split(block, source.name, line))
        line, size = line + len(splits[-1].scores), size + len(block)
        if line - 1 > MOST_LINES or size > MOST_BYTES:
            limits = f"{MOST_LINES:,} lines and {MOST_BYTES >> 20} MB"
            raise PuzzleError(f"{source.name}: a word list holds at most {limits}")
    if all(split.entries.isascii() for split in splits):
        alphabet = string.ascii_lowercase
        return [_page(s, alphabet, s.entries.translate(ASCII_SYMBOLS), source.name) for s in splits]
    alphabet, characters = _commonest_letters(splits, min_score)
    table = np.zeros(max(map(ord, characters)) + 1, np.uint8)
    table[list(map(ord, characters))] = [_symbol(character, alphabet) for character in characters]
    pages = [_page(s, alphabet, table.take(s.codes).tobytes(), source.name) for s in splits]
    if foreign := [c for c in characters if is_letter(c) and small(c) not in alphabet]:
        _report(_entries_with(foreign, splits, min_score), pages, min_score, source.name)
    return pages


def _split(block: bytes, name: str, first_line: int) -> Split:
    count = np.count_nonzero(np.frombuffer(block, np.uint8) == kernels.NEWLINE)
    entries, scores = np.empty(len(block), np.uint8), np.empty(count, np.int32)
    size = kernels.split_columns(block, entries, scores)
    if size < 0:
        cause = f"is not WORD or WORD;SCORE, with a whole number up to {MOST_SCORE:,}"
        raise _fault(name, block, first_line, ~size, cause)
    return Split(first_line, entries[:size].tobytes(), scores)


def _page(split: Split, alphabet: str, symbols: bytes, name: str) -> Page:
    count, spelled = len(split.scores), Spelled()
    letters, (lengths, marks) = np.empty(len(symbols), np.uint8), np.empty((2, count), np.uint8)
    lines = Lines(letters, np.empty(count, np.int32), lengths, split.scores, marks)
    if (bad := kernels.spell(symbols, lines, spelled)) >= 0:
        cause = f"has over {LONGEST} letters; a list has one entry a line"
        if kernels.UNREADABLE in symbols.split(bytes([kernels.END]))[bad]:
            cause = "has a character that is not text; if the list is UTF-16, name its --encoding"
        raise _fault(name, split.entries, split.first_line, bad, cause)
    used = "".join(alphabet[letter] for letter in bits(spelled.used))
    return Page(alphabet, used, lines._replace(letters=letters[: spelled.size]))


def _fault(name: str, block: bytes, first_line: int, line: int, cause: str) -> PuzzleError:
    shown = excerpt(block.split(b"\n")[line].decode())
    return PuzzleError(f"{name}:{first_line + line}: {shown} {cause}")


def _commonest_letters(splits: list[Split], min_score: int) -> tuple[str, list[str]]:
    """As many as an alphabet can have, in Unicode's order; and all the characters."""
    kept, characters = Counter[str](), set[str]()
    for split in splits:
        codes = split.codes
        counts = np.bincount(codes)
        present = np.flatnonzero(counts).tolist()
        if split.scores.min() < min_score:
            is_kept = (split.scores >= min_score)[_line_of_each(codes)]
            counts = np.bincount(codes[is_kept], minlength=len(counts))
        characters.update(map(chr, present))
        for letter in filter(is_letter, map(chr, present)):
            kept[small(letter)] += int(counts[ord(letter)])
    ranked = sorted(kept, key=lambda letter: (-kept[letter], letter))
    return "".join(sorted(ranked[:MOST_LETTERS])), sorted(characters)


def _line_of_each(codes: U32) -> np.ndarray:
    is_end = codes == kernels.NEWLINE
    return np.cumsum(is_end) - is_end


def _entries_with(letters: list[str], splits: list[Split], min_score: int) -> list[str]:
    found = []
    for split in splits:
        codes, entries = split.codes, split.entries.decode().split("\n")
        lines = np.unique(_line_of_each(codes)[np.isin(codes, list(map(ord, letters)))])
        found += [entries[line] for line in lines[split.scores[lines] >= min_score]]
    return found


def _symbol(character: str, alphabet: str) -> int:
    category = unicodedata.category(character)
    if is_letter(character):
        letter = alphabet.find(small(character))
        return kernels.UNWANTED if letter < 0 else letter + kernels.CAPITAL * character.istitle()
    if character == "\n":
        return kernels.END
    if character.isspace() or category == "Cf" or character in '"\x1a':  # DOS ends a file in ^Z
        return kernels.SPACE
    if category == "Cc" or character == "\ufffd":
        return kernels.UNREADABLE
    return kernels.UNWANTED if category[0] == "N" else kernels.PUNCTUATION


ASCII_SYMBOLS = bytes(_symbol(chr(code), string.ascii_lowercase) for code in range(128)) * 2


def _report(strays: list[str], pages: list[Page], min_score: int, name: str) -> None:
    """A few entries with stray letters are left out, with a note. More are an error."""
    if not strays:
        return
    kept = sum(np.count_nonzero(p.lines.lengths[p.lines.scores >= min_score]) for p in pages)
    if len(strays) > MOST_STRAYS * kept:
        letters = {small(c) for c in set("".join(strays)) if is_letter(c)}
        alphabet_of([*pages[0].alphabet, *letters], name)
    note = f"left out {len(strays):,} of its entries, such as {excerpt(strays[0])}"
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
