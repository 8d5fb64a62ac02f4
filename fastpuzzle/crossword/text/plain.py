"""Our own text: a pattern, with headers such as `Title: Pets` above it and `1A. Clue` below."""

import re

from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import DIRECTIONS
from fastpuzzle.crossword.text import patterns
from fastpuzzle.crossword.text.clues import split_headers, with_clue_lines

FIRST_CLUE = r"(?<=\n) *\n *[0-9]+[ADad]\. +\S"


def read(text: str, name: str, with_words: bool) -> Grid:
    texts, text = split_headers(text)
    clues = re.search(FIRST_CLUE, text) if ". " in text else None
    pattern = text[: clues.start()] if clues else text
    grid = patterns.parse(pattern, name, with_words)
    if clues:
        grid = with_clue_lines(grid, "\n" * pattern.count("\n") + text[clues.start() :], name)
    return grid.with_details(**texts) if texts else grid


def write(grid: Grid) -> str:
    details = grid.details
    headers = [f"{field.title()}: {text}" for field, text in details.texts.items() if text]
    lists = [
        [f"{name}. {clue}" for name, clue in details.clues.items() if name[-1].lower() == way[0]]
        for way in DIRECTIONS
    ]
    above, *below = (
        "\n".join(" ".join(line.split()) for line in part) for part in [headers, *lists]
    )
    return "\n\n".join(filter(None, [above, str(grid), *below]))
