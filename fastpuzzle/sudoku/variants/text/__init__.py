"""The formats in which a puzzle carries its rules."""

import re
from typing import Any
from urllib.parse import unquote

from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.variants.text import fpuzzles, iss, killers, links
from fastpuzzle.sudoku.variants.text.iss_writing import write as write
from fastpuzzle.sudoku.variants.text.puzzle import Puzzle

LONGEST = 200_000  # characters
SHORT_KILLER = re.compile(r"(?=.*[<>^`])[0-9A-Za-jv<>^`',.]+")


def read(record: str | dict[str, Any]) -> Puzzle:
    """One puzzle, from its text in any of the formats or from the JSON of f-puzzles."""
    if isinstance(record, dict):
        return fpuzzles.read(record)
    if len(text := record.strip()) > LONGEST:
        raise PuzzleError(f"a puzzle can have {LONGEST:,} characters, not {len(text):,}")
    if text.startswith("3x3:"):
        return killers.read_long(text)
    if "~" not in text and SHORT_KILLER.fullmatch(text):
        return killers.read_short(text)
    if text.startswith("."):
        return iss.read(text)
    if query := re.search(r"[?&]q=([^&#]*)", text):
        return iss.read(unquote(query[1]))
    return fpuzzles.read(links.unpack(text))
