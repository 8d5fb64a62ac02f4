"""Clues as people type them or export them: one a line, after its slot or its answer."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fastpuzzle._io import delimited
from fastpuzzle._io.files import Source
from fastpuzzle.crossword.details import TEXTS, slots_by_key, slots_for
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import entry_of
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words.layouts import CLUE_NAMES, HEADER_LINES, WORD_NAMES, table_rows, title_lines
from fastpuzzle.words.text import JSON_START, json_entries

HEADERS = rf"(?i)\s*(?:(?:{'|'.join(TEXTS)}) *:.*\n)+(?= *\n|[^:\n]*(?:\n|$))"
HEADING = r"(?i)[#<\s]*(across|down)[>:,;\s]*"
AFTER_KEY = r"(\s*[,;\t]|[.:)]?\s+|[.:)]$)"
NUMBERED = rf"([0-9]+){AFTER_KEY}(.*)"
BY_SLOT = rf"(?i)([0-9]+(?:-?[ad]|[ -]?(?:across|down))|[ad][0-9]+){AFTER_KEY}(.*)"
SEPARATOR = r"(?<! )( *[\t;,:=|]| +[-–—] |  +)"
MOST_BYTES = 2 << 20
SLOT_NAMES = "slot", "number", "no", "no.", "#"


class Clued(NamedTuple):
    line: int
    key: str  # a slot's name, or an answer
    clue: str
    answer: str = ""  # where the line has both
    is_named: bool = False  # a header, or JSON, says which part is which


# What it means if most lines of a file of words are like this.
DOUBTS: dict[str, Callable[[Clued], object]] = {
    "may be the clue; put the word first, or add a header such as clue,word": lambda line: (
        not line.is_named and " " in line.key and line.clue.isalpha()
    ),
    "has several words; put a ; between each word and its clue": lambda line: (
        not line.is_named and len(line.key.split()) > 2
    ),
    "has further columns; add a header such as word,clue,notes": lambda line: (
        not line.is_named and re.search(r"[,;][^\s\d]|\t", line.clue)
    ),
}


def split_headers(text: str) -> tuple[dict[str, str], str]:
    """The title and the like at the top, and the text with their lines left blank."""
    if ":" not in text or not (found := re.match(HEADERS, text)):
        return {}, text
    pairs = (line.partition(":") for line in found[0].strip().split("\n"))
    texts = {field.strip().lower(): value for field, _, value in pairs}
    return texts, "\n" * found[0].count("\n") + text[found.end() :]


def read_clues(grid: Grid, source: Source) -> Grid:
    """The grid with the clues in a file, and with its title and author if it has them."""
    texts, text = split_headers(source.text(MOST_BYTES))
    clued = with_clue_lines(grid, text, source.name)
    if not texts and not text.strip():
        raise PuzzleError(f"{source.name}: no clues")
    return clued.with_details(**texts)


def read_clued_words(source: Source) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """The title and the like, and each word with its clue, which may be empty."""
    texts, text = split_headers(source.text(MOST_BYTES))
    if "\0" in text or text.startswith(("%PDF", "{\\rtf", "<")):
        raise PuzzleError(f"{source.name}: not a text file of words and clues")
    lines = list(clued_lines(text, source.name))
    if not lines:
        raise PuzzleError(f"{source.name}: no words")
    for cause, is_like in DOUBTS.items():
        doubtful = [line for line in lines if is_like(line)]
        if 2 * len(doubtful) > len(lines):
            raise PuzzleError(
                f"{source.name}:{doubtful[0].line}: {excerpt(doubtful[0].key)} {cause}"
            )
    if len(lines) == 1 and re.search("[,;]", lines[0].clue):
        raise PuzzleError(f"{source.name}: only one line; put each word on a line of its own")
    return texts, [(line.answer or line.key, line.clue) for line in lines]


def with_clue_lines(grid: Grid, text: str, name: str) -> Grid:
    entries, clues = grid.entries, dict[str, str]()
    names = slots_by_key(entries)
    for line, key, clue, answer, _ in clued_lines(text, name):
        try:
            slots = slots_for(key, names)
            if answer and not _fits(entry_of(answer), entries[slots[0]]):
                raise PuzzleError(f"{slots[0]} is {entries[slots[0]]}, not {excerpt(answer)}")
            if clue and clues.get(slots[0], clue) != clue:
                raise PuzzleError(f"a second clue for {slots[0]}")
        except PuzzleError as error:
            raise PuzzleError(f"{name}:{line}: {error}") from None
        clues |= dict.fromkeys(slots if clue else (), clue)
    return grid.with_clues(clues)


def _fits(answer: str, entry: str) -> bool:
    return len(answer) == len(entry) and all(e in (a, ".", "*") for a, e in zip(answer, entry))


def clued_lines(text: str, name: str) -> Iterator[Clued]:
    if re.match(JSON_START, text):
        entries = json_entries(text, name, ("slot", *WORD_NAMES))
        return (Clued(1, key, clue, is_named=True) for key, _, clue in entries)
    lines = [line.strip() for line in text.split("\n")]
    top = [(number, line) for number, line in enumerate(lines, 1) if line][:HEADER_LINES]
    for number, line in top:
        names = {name.lower() for name in delimited.split(line, delimited.separator_of(line))}
        if names & {*WORD_NAMES, *SLOT_NAMES} and names & {*CLUE_NAMES, "score"}:
            return _from_table(text, name, number)
    return _from_lines(lines, title_lines(text))


def _from_lines(lines: list[str], skipped: int) -> Iterator[Clued]:
    direction, has_headings = "", any(re.fullmatch(NUMBERED, line) for line in lines)
    for number, line in enumerate(lines, 1):
        if has_headings and (heading := re.fullmatch(HEADING, line)):
            direction = heading[1]
        elif number <= skipped or not line.strip(',;\t"') or line.startswith(("#", "```")):
            continue
        elif direction and (found := re.fullmatch(NUMBERED, line)):
            yield Clued(number, f"{found[1]} {direction}", _unquoted(found[3], found[2]))
        elif found := re.fullmatch(BY_SLOT, line):
            is_xd = found[1][0].isalpha() and " ~ " in found[3]
            clue, _, answer = found[3].rpartition(" ~ ") if is_xd else (found[3], "", "")
            yield Clued(number, found[1], _unquoted(clue, found[2]), answer)
        else:
            yield Clued(number, *_key_and_clue(re.sub(r"^(?:[0-9]+[.)]|[-*•]) +", "", line)))


def _key_and_clue(line: str) -> tuple[str, str]:
    line = line.lstrip(",;")  # a spreadsheet's empty columns
    if line.startswith('"'):
        key, clue, *_ = *delimited.split(line, delimited.separator_of(line)), ""
        return key, clue
    key, separator, clue, *_ = *re.split(SEPARATOR, line, maxsplit=1), "", ""
    return key, _unquoted(re.sub(r"^-?[0-9]+[;\t](?=[^;\t])", "", clue), separator)


def _unquoted(clue: str, separator: str) -> str:
    """A spreadsheet puts a field in quotes only if it has a separator or a quote."""
    if not separator.endswith(tuple(delimited.SEPARATORS)):
        return clue.strip()
    clue = clue.rstrip(",;\t")
    is_field = re.fullmatch(r'"(?:[^"]|"")*"', clue) and re.search('[,;"]', clue[1:-1])
    return clue[1:-1].replace('""', '"') if is_field else clue.strip()


def _from_table(text: str, name: str, header_line: int) -> Iterator[Clued]:
    header, *lines = text.split("\n")[header_line - 1 :]
    separator = delimited.separator_of(header)
    known = SLOT_NAMES, ("direction", "dir"), WORD_NAMES, CLUE_NAMES
    columns = [delimited.column_named(delimited.split(header, separator), k) for k in known]
    rows = table_rows(lines, separator, columns, name)
    for number, (slot, direction, word, clue) in enumerate(rows, header_line + 1):
        if slot and (direction or not word or not slot.rstrip(".").isdigit()):
            yield Clued(number, f"{slot} {direction}".strip(), clue, word, is_named=True)
        elif word:
            yield Clued(number, word, clue, is_named=True)
