"""Words with their scores and clues, where a header or JSON's keys say which is which."""

import itertools
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fastpuzzle._io import delimited
from fastpuzzle.errors import PuzzleError, excerpt

TOP = 2048  # the characters of a file that show its layout
MOST_TEXT = 64 << 20  # for Python to go through row by row
HEADER_LINES = 6  # a header may have a title above it

# The names that a column of each kind may have.
NAMES = {
    "word": (
        "word",
        "words",
        "entry",
        "entries",
        "answer",
        "answers",
        "term",
        "lemma",
        "token",
        "vocabulary",
        "vocabulary word",
        "spelling word",
        "key term",
    ),
    "score": ("score", "scores"),
    "count": ("count", "frequency", "freq", "freqcount", "occurrences"),
    "clue": (
        "clue",
        "clues",
        "hint",
        "definition",
        "meaning",
        "question",
        "description",
        "hints",
        "definitions",
        "meanings",
        "translation",
        "explanation",
    ),
    "slot": ("slot", "number", "no", "no.", "#"),
    "direction": ("direction", "dir"),
    "other": ("length", "len", "letters", "id", "index", "rank", "pos", "category", "source"),
}
KINDS = {name: kind for kind, names in NAMES.items() for name in names}

NOTE = r" \([^()\n]*\)"  # after a word, as in `cat (noun)`
# One word, which may have a number or a bullet before it; or a line with columns.
NO_PHRASE = r"(?:(?:[^\w\n]+ |\d+[.)] )?[^\n ]+|.*(?:[;,:=|—\t]|[-–] ).*)"
# Excel's first line; or a title that is underlined, ends in a colon, or is a phrase with a blank
# line below, above lines that are not phrases.
TITLE = (
    r"sep=.\n"
    r"|\n*.+\n *[-=]{3,} *\n"
    r"|\n*[^\n:;\t]+: *\n"
    r"|\n*[A-Z][^\n;,:\t]* [^\n;,:\t]*[a-z0-9)][;,\t]*\n[;,\t]*\n"
    rf"(?=(?:{NO_PHRASE}\n){{2}})"
)


class Header(NamedTuple):
    line: int  # from 1
    separator: str
    kinds: list[str | None]  # of its columns, where that is known and no earlier one has it


class Row(NamedTuple):
    line: int
    word: str  # or the name of a slot
    score: str = ""
    clue: str = ""
    slot: str = ""  # where a column beside the word's names it


def refuse_documents(text: str, name: str) -> None:
    """Those that can pass for UTF-8 text."""
    if re.match(r"%PDF|\{\\rtf|\s*<[?!h]", text):
        cause = "not in a format that fastpuzzle reads words from; those are text, CSV and JSON"
        raise PuzzleError(f"{name}: {cause}")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*["\[\]{]|\{\s*["}])', text))


def title_lines(text: str) -> int:
    title = re.match(TITLE, text[:TOP] + "\n")
    return title[0].count("\n") if title else 0


def headers(text: str) -> Iterator[Header]:
    """The lines at the top that may name columns. Only known names may be parted by spaces."""
    for number, line in enumerate(text[:TOP].lower().split("\n")[:HEADER_LINES], 1):
        separator = delimited.separator_of(line, ",;\t|")
        names = delimited.split(line.removeprefix("# ").lstrip(" "), separator)
        if len(names) == 1 and len({*map(KINDS.get, line.split())} - {None}) == len(line.split()):
            separator, names = " ", line.split()
        if sum(map(bool, names)) > 1 and not any(re.match(r"[-+]?\d", name) for name in names[:2]):
            kinds = [KINDS.get(name) for name in names]
            firsts = [None if kind in kinds[:at] else kind for at, kind in enumerate(kinds)]
            yield Header(number, separator, firsts)


def check_title(text: str, header: Header, name: str) -> None:
    """What is above a header is skipped, so it must not be entries: `word; Meaning` may be one."""
    *above, own, below = (text[:TOP] + "\n").split("\n", header.line)
    lines = [bare for line in above if (bare := line.strip(' ,;|\t"')) and bare[0] != "#"]
    if {"score", "count"} & {*header.kinds}:
        has_entries = any(re.match(r"[^;,|\t]+[;,|\t] *-?\d{1,3}$", line) for line in lines)
    else:
        words = [line for line in lines if line.isalpha()]
        is_clued = any(re.match(r"\d+[ADad]\b|.*[;,|\t]", line) for line in lines)
        has_entries = is_clued or len(words) > 1 or any(map(str.islower, words))
    if has_entries or (lines and header.separator not in below):
        raise PuzzleError(
            f"{name}:{header.line}: {excerpt(own)} may be a header or an entry; "
            "make a header the first line, or put a # before each line of the title"
        )


def rows(text: str, header: Header | None, name: str, scored: bool = True) -> Iterator[Row]:
    """Of a table, or with no header of JSON, whose pairs may have scores only if `scored`."""
    if len(text) > MOST_TEXT:
        raise PuzzleError(f"{name}: over {MOST_TEXT >> 20} MB; save it as lines of WORD;SCORE")
    return _table_rows(text, header, name) if header else _json_rows(text, name, scored)


def _table_rows(text: str, header: Header, name: str) -> Iterator[Row]:
    import csv

    # The last of these lines is empty, and is a row of its own unless a quote is open.
    lines = (line[0] for line in re.finditer(r".*\n?", text))
    below = itertools.islice(lines, header.line, None)
    reader = csv.reader(below, delimiter=header.separator, skipinitialspace=True)
    last, joint = len(header.kinds) - 1, header.separator.strip() + " "
    start = end = header.line
    try:
        for fields in reader:
            start, end = end + 1, header.line + reader.line_num
            if start == header.line + 1 and not "".join(fields).strip("-: "):
                continue  # the rule below a Markdown header
            # What follows the last column is a part of it: a clue with a comma, but no quotes.
            fields[last:] = [joint.join(filter(None, fields[last:]))]
            yield _row(start, dict(zip(header.kinds, fields)))
    except csv.Error:  # a field has no end in sight
        start, end = end + 1, 0
    if start != end:
        raise PuzzleError(f"{name}:{start}: a quote is never closed")


def _json_rows(text: str, name: str, scored: bool) -> Iterator[Row]:
    """An array of words, of pairs or of objects; or an object from word to score or to clue."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"{name}: damaged JSON: {error}") from None
    if isinstance(document, dict):
        if any(isinstance(document.get(key), dict) for key in ("dimensions", "size")):
            raise PuzzleError(f"{name}: this is a whole crossword, and not a list of words")
        arrays = [value for value in document.values() if isinstance(value, list)]
        document = arrays[0] if len(arrays) == 1 else document.items()
    for item in document:
        fields: dict[Any, Any] = {"word": item}
        if isinstance(item, dict):
            fields = {KINDS.get(key.lower()): v for key, v in item.items() if v is not None}
        elif isinstance(item, list | tuple) and len(item) == 2:
            if not (scored or isinstance(item[1], str | None)):
                raise PuzzleError(f"{name}: the clue for {excerpt(item[0])} must be text in quotes")
            fields = {"word": item[0], "clue" if isinstance(item[1], str) else "score": item[1]}
        if not isinstance(fields.get("word"), str) and "slot" not in fields:
            raise PuzzleError(f"{name}: expected a word, its score or clue, not {excerpt(item)}")
        yield _row(1, {kind: str(value) for kind, value in fields.items()})


def _row(line: int, fields: dict[Any, str]) -> Row:
    slot = f"{fields.get('slot', '')} {fields.get('direction', '')}".strip()
    word, clue = fields.get("word", slot), " ".join(fields.get("clue", "").split())
    score = fields.get("score", fields.get("count", ""))
    word = re.sub(f"{NOTE}$", "", word.strip()) if "(" in word else word.strip()
    return Row(line, word.strip("`"), score.strip(), clue, slot if "word" in fields else "")
