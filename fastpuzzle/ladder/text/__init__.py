"""Reading pairs: a start and an end on each line."""

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.text.lines import blocks, pairs_in
from fastpuzzle.words import normalize


def read(path: FilePath, *, encoding: str | None = None) -> list[tuple[str, str]]:
    """The pairs in a file."""
    return _pairs(Source.file(path, encoding))


def parse(text: str) -> list[tuple[str, str]]:
    """The pairs in a text."""
    return _pairs(Source.string(text))


def _pairs(source: Source) -> list[tuple[str, str]]:
    pairs = []
    for block in blocks(source):
        for line, start, end, fault in pairs_in(block.text):
            if fault:
                raise PuzzleError(f"{source.name}:{block.numbers[line]}: {fault}")
            pairs.append((normalize(start), normalize(end)))
    if not pairs:
        raise PuzzleError(f"{source.name}: no pair")
    return pairs
