"""Reading a word list: from lines, a table or JSON in a file, or from Python's values."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fastpuzzle._io.files import NOT_TEXT, Source
from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.words.engine.entries import COUNTED, MOST_SCORE
from fastpuzzle.words.layouts import COUNT_NAMES, LINES_A_PAGE, WORD_NAMES, plain_layout
from fastpuzzle.words.pages import Page, pages_from

MOST_JSON_BYTES = 64 << 20
JSON_START = r'\s*(?:\[\s*["\[\]{]|\{\s*["}])'
OTHER_START = NOT_TEXT + rb"|\s*<[?!h]"


def read_pages(source: Source, min_score: int, clues: dict[str, str]) -> list[Page]:
    """The clues that the file has are put into `clues`."""
    pieces = filter(None, source.as_utf8(source.pieces()))
    first = next(pieces, b"").removeprefix(b"\xef\xbb\xbf")
    if re.match(OTHER_START, first):
        cause = "not in a format that fastpuzzle reads as a word list; those are text, CSV and JSON"
        raise PuzzleError(f"{source.name}: {cause}")
    if re.match(JSON_START.encode(), first):
        data = bytearray(first)
        for piece in pieces:
            data += piece
            if len(data) > MOST_JSON_BYTES:
                raise PuzzleError(
                    f"{source.name}: a JSON list has at most {MOST_JSON_BYTES >> 20} MB"
                )
        entries = list(json_entries(source.decode(bytes(data)), source.name, WORD_NAMES))
        clues |= {word: clue for word, _, clue in entries if clue}
        lines = (_line(word if score is None else (word, score)) for word, score, _ in entries)
        return pages_from(_blocks(lines), source, min_score)
    blocks = filter(None, source.blocks(itertools.chain([first], pieces)))
    layout = plain_layout(blocks, source, clues)
    pages = pages_from(layout.blocks, source, min_score)
    for page in pages if layout.has_counts else ():
        page.lines.marks[:] |= COUNTED
    return pages


def json_entries(
    text: str, name: str, keys: Sequence[str]
) -> Iterator[tuple[str, int | None, str]]:
    """Each word, which an object has under one of `keys`, with its score and its clue.

    The text is an array of words, of pairs or of objects; or an object of word to score or to clue.
    """
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"{name}: damaged JSON: {error}") from None
    if isinstance(document, dict):
        arrays = [value for value in document.values() if isinstance(value, list)]
        document = arrays[0] if len(arrays) == 1 else document.items()
    for item in document:
        word, score, clue = item, None, None
        if isinstance(item, dict):
            fields = {key.lower(): value for key, value in item.items()}
            word = next((fields[key] for key in keys if key in fields), None)
            score = next((fields[key] for key in ("score", *COUNT_NAMES) if key in fields), None)
            clue = fields.get("clue")
        elif isinstance(item, list | tuple) and len(item) == 2:
            word, clue = item
            score = None if isinstance(clue, str) else clue
        if not isinstance(word, str) or not (score is None or type(score) is int):
            raise PuzzleError(f"{name}: expected a word, its score or clue, not {excerpt(item)}")
        yield word, score and min(score, MOST_SCORE), clue if isinstance(clue, str) else ""


def pages_of(entries: Any) -> list[Page]:
    """Pages from lines, from `(word, score)` pairs, or from a mapping of word to score."""
    if isinstance(entries, str | bytes) or not isinstance(entries, Iterable):
        raise PuzzleError(
            f"expected a list of words, not {excerpt(entries)}; Words.read reads a file"
        )
    lines = map(_line, entries.items() if isinstance(entries, Mapping) else entries)
    return pages_from(_blocks(lines), Source("<words>"))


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
