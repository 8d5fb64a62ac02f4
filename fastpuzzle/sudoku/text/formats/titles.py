"""The lines that hold no cells: gaps, rules, titles and remarks."""

import re

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.text.formats.cells import ORNAMENTS, WORD
from fastpuzzle.sudoku.text.formats.rows import BLANK_GAP, RULE_GAP, TEXT_GAP
from fastpuzzle.sudoku.text.notation import BLANKS, Record

MOST_TITLES = 8
LABEL = re.compile(
    r"(?i)\W*+(grid|puzzle|sudoku|board|game|problem|case)[ #_]*\d{1,8}[\s:.)\]=*-]*"
)
HEADING = r"(?i)\W*(easy|medium|hard|expert|[a-z][a-z ]*[:\]])\W*"
# What generators print after a puzzle: `Givens: 25`, `1. Round: 1 - ...`, or a sentence.
REMARK = r"(\d+\. )?[A-Z][A-Za-z /()-]*: \S.*|[A-Z][a-z]*( \w+){3,}\.\s*"


def gap_of(text: str) -> int:
    """How far a line with no cells sets the rows around it apart."""
    content = text.partition("#")[0]
    signs = "".join(WORD.findall(content))
    if not signs:
        return RULE_GAP if "=" in content or "|" in content else BLANK_GAP
    return TEXT_GAP if "0" in signs or signs.strip(BLANKS + ORNAMENTS) else RULE_GAP


class Titles:
    def __init__(self) -> None:
        self._forms: set[str] = set()  # of the titles at the top, which may come again
        self.label: tuple[int, str] | None = None  # a `Grid 07` with nothing under it yet

    def remember(self, text: str) -> None:
        if len(self._forms) < MOST_TITLES and any(map(str.isalpha, text)):
            self._forms.add(_form(text))

    def may_stand_among_lines(self, text: str) -> bool:
        """Other text between puzzles on one line is taken for a damaged puzzle."""
        known = _form(text) in self._forms
        return known or bool(re.fullmatch(HEADING, text) or re.fullmatch(REMARK, text))

    def missing(self, following: tuple[int, str] | None = None) -> list[Record]:
        """`Grid 07` just above `Grid 08`, or at the end, is a puzzle that has gone missing."""
        label, self.label = self.label, following
        if label and (following is None or _form(following[1]) == _form(label[1])):
            return [Record(label[0], error=f"no grid under {excerpt(label[1].strip())}")]
        return []


def _form(text: str) -> str:
    return re.sub(r"\d+", "0", text.strip())
