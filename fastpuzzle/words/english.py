"""The bundled list, of which only the lengths that a puzzle asks for are ever parsed.

`english.txt` is an ordinary word list: the entries of one letter, a blank line, those of two, and
so on. A name is written `Paris`, an abbreviation `blvd.` and a phrase with its spaces.
"""

import string
from pathlib import Path

from fastpuzzle._io.files import Source
from fastpuzzle.words.engine.entries import NAME, PHRASE
from fastpuzzle.words.pages import Page, Rows, pages_from


class English:
    """Stands in for the pages of the file."""

    alphabet = used = string.ascii_lowercase

    def __init__(self) -> None:
        data = Path(__file__).with_name("english.txt").read_bytes()
        sections = data.replace(b"\r", b"").split(b"\n\n")
        self._sections = dict(enumerate(sections, 1))
        self._pages: dict[int, Page] = {}
        self.lengths = list(self._sections)

    def rows(self, length: int, hidden: int) -> Rows:
        if length not in self._pages:
            [page] = pages_from([self._sections.get(length, b"") + b"\n"], Source("english.txt"))
            page.lines.marks[page.lines.marks == NAME] |= PHRASE  # so that ladders skip names
            self._pages[length] = page
        return self._pages[length].rows(length, hidden)
