"""The bundled list, of which only the lengths that a puzzle asks for are ever parsed.

`english.txt` is an ordinary word list: the entries of one letter, a blank line, those of two, and
so on. A name is written `Paris`, an abbreviation `blvd.` and a phrase with its spaces.
"""

import functools
import string
from pathlib import Path

from fastpuzzle.words.engine.entries import NAME, PHRASE
from fastpuzzle.words.parsing import Parsed, Rows


class English:
    """Stands in for the whole file, parsed."""

    alphabet = used = string.ascii_lowercase

    def __init__(self) -> None:
        data = Path(__file__).with_name("english.txt").read_bytes()
        self._sections = dict(enumerate(data.replace(b"\r", b"").split(b"\n\n"), 1))
        self.lengths = list(self._sections)

    def rows(self, length: int, hidden: int) -> Rows:
        return _parsed(self._sections.get(length, b"")).rows(length, hidden)


@functools.cache
def _parsed(section: bytes) -> Parsed:
    parsed = Parsed(section, "english.txt")
    parsed.lines.marks[parsed.lines.marks == NAME] |= PHRASE  # so that ladders skip names
    return parsed
