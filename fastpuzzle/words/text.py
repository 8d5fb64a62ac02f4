"""Reading a word list: whatever its layout, it is first brought into lines of `WORD;SCORE`.

The first lines together show the layout. One line cannot: `catch 22` and `and/or` are entries, in
a list where few lines are like them.
"""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fastpuzzle._io.files import Source
from fastpuzzle.errors import PuzzleError, excerpt, whole_number
from fastpuzzle.words import tables
from fastpuzzle.words.engine.entries import MOST_SCORE, Lines
from fastpuzzle.words.parsing import MOST_BYTES, MOST_LINES, Parsed
from fastpuzzle.words.spelling import checked_list, composed, unpunctuated

LOOSE_SCORE = rb"(?m)[ :|=](?<![ :|=;,\t].)[ :|=]*(?=[-+]?[0-9][0-9.,]* *$)"
HAS_A_LOOSE_SCORE = r"[^;,\t]*[^;,\t :|=][ :|=]+[-+]?\d[\d.,]*$"
HAS_A_COUNT = r"[^;]+[ \t,]\d{4,}$"
NOTE = tables.NOTE.encode() + rb"(?=[;,\t\n]|\Z)"
TOTAL = rb'(?i)\n[ "]*(?:grand )?(?:total|sum)s?\W.*[\s,;]*\Z'
AS_SPACES = str.maketrans(",;\t\n", "    ")

Sign = str | Callable[[str], object]  # what tells a kind of line: a pattern, or a test


def read(source: Source, min_score: int) -> tuple[Parsed, dict[str, str]]:
    """The entries of a file, and the clues that it has for them."""
    data, name, clues = source.read(MOST_BYTES), source.name, dict[str, str]()
    if source.encoding or b"\r" in data or not data.isascii():
        data = _encoded(source.text_of(data))
    top = data[: tables.TOP].decode(errors="replace")
    tables.refuse_documents(top, name)
    is_json = tables.is_json(top)
    header = None if is_json else _header(top, name)
    are_counts = is_json or bool(header and "score" not in header.kinds)
    if is_json or (header and not _is_plain(header)):
        data = _as_lines(tables.rows(data.decode(), header, name), clues)
    else:
        if skipped := header.line if header else tables.title_lines(top):
            data = b"\n" * skipped + (data + b"\n").split(b"\n", skipped)[-1]
        sample = _sample(data)
        if not header:
            _refuse_other_formats(sample, name)
        are_counts |= bool(_first_of_most(sample, HAS_A_COUNT))
        if b"(" in data:
            data = re.sub(NOTE, b"", data)
        if (header and header.separator in " |") or _first_of_most(sample, HAS_A_LOOSE_SCORE):
            data = re.sub(LOOSE_SCORE, b";", data)
    parsed = Parsed(data, name, min_score, are_counts)
    _drop_total(data, parsed.lines)
    return parsed, clues


def parse(entries: Any) -> Parsed:
    """From lines, from `(word, score)` pairs, or from a mapping of word to score."""
    items = entries.items() if isinstance(entries, Mapping) else checked_list(entries)
    lines = list(map(_line, itertools.islice(items, MOST_LINES + 1)))
    if (text := "\n".join(lines)).count("\n") >= len(lines) > 0:
        broken = next(line for line in lines if "\n" in line)
        raise PuzzleError(f"an entry must be one line, not {excerpt(broken)}")
    return Parsed(_encoded(text), "<words>")


def _line(entry: Any) -> str:
    if isinstance(entry, str):
        return entry.strip()
    if not (isinstance(entry, tuple | list) and len(entry) == 2 and isinstance(entry[0], str)):
        raise PuzzleError(f"expected a word, or a word and its score, not {excerpt(entry)}")
    return f"{entry[0].strip()};{whole_number('a score', entry[1], -MOST_SCORE, MOST_SCORE)}"


def _encoded(text: str) -> bytes:
    return composed(text).encode(errors="surrogatepass")


def _header(text: str, name: str) -> tables.Header | None:
    """Of a word and its score in the first two columns, one may have a name that we do not know."""
    for header in tables.headers(text):
        kinds = header.kinds
        if header.line == 1 and kinds[1] in ("score", "count") and "word" not in kinds:
            kinds[0] = "word"
        if "word" in kinds:
            tables.check_title(text, header, name)
            if kinds[:2] == ["word", None] and not {"score", "count", "clue"} & {*kinds}:
                kinds[1] = "score"
            return header
    return None


def _is_plain(header: tables.Header) -> bool:
    """Whether the kernel can read the table as it is."""
    score = "score" if "score" in header.kinds else "count"
    return header.kinds[:2] == ["word", score] and "clue" not in header.kinds


def _as_lines(rows: Iterable[tables.Row], clues: dict[str, str]) -> bytes:
    """Each row stays on its line, for the messages. Its clue is put into `clues`."""
    lines: list[str] = []
    for line, word, score, clue, _ in rows:
        lines += [""] * (line - len(lines) - 1)
        lines.append(f"{word.translate(AS_SPACES)};{score}")
        if clue:
            clues[unpunctuated(word)] = clue
    return _encoded("\n".join(lines))


def _drop_total(data: bytes, lines: Lines) -> None:
    """A spreadsheet may end in a row `Total` with the sum of the scores."""
    if total := re.search(TOTAL, data[-tables.TOP :]):
        last = data.count(b"\n") - total[0].count(b"\n") + 1
        is_sum = lines.scores[last] == min(lines.scores[:last].sum(dtype=np.int64), MOST_SCORE)
        if is_sum and np.count_nonzero(lines.lengths[:last]) > 1:
            lines.lengths[last] = 0


def _sample(data: bytes) -> dict[int, str]:
    """The first entries by their line; or none, if half of them are `WORD` or `WORD;SCORE`."""
    lines = enumerate(map(str.strip, data[: tables.TOP].decode(errors="replace").split("\n")), 1)
    sample = {number: line for number, line in lines if line and line[0] != "#"}
    plain = [line for line in sample.values() if line.rstrip("0123456789").rstrip(";").isalpha()]
    return sample if 2 * len(plain) < len(sample) else {}


def _first_of_most(sample: dict[int, str], sign: Sign, share: float = 0.5) -> int | None:
    """The first line with this sign, if several have it and they are most of the sample."""
    has_sign = partial(re.match, sign) if isinstance(sign, str) else sign
    numbers = [number for number, line in sample.items() if has_sign(line)]
    return numbers[0] if len(numbers) > max(len(sample) * share, 1) else None


def _has_several_words(line: str) -> bool:
    """Too many or too even for a phrase, or a word in capitals with its definition."""
    words = line.split()
    if len(words) < 3 or re.search("[;\t]", line):
        return False
    defined = len(words[0]) > 1 and words[0].isupper() and words[1].islower()
    return defined or len(words) > 7 or len(set(map(len, words))) == 1


def _has_length_before_score(line: str) -> bool:
    found = re.fullmatch(r"(\w+) *[;,\t] *(\d{1,3}) *[;,\t] *\d+", line)
    return bool(found and len(found[1]) == int(found[2]))


# The sign of each other format, the share of the lines that must have it, and what to say.
OTHER_FORMATS: list[tuple[Sign, float, str]] = [
    (r'"?\d[\d.]*[)"]?[\s;,]+"?[^\W\d]', 0.5, "starts with a number; put the word first"),
    (_has_several_words, 0.5, "has several words; a list has one entry a line"),
    (r"[^\W\d]+ +[^\W\d]+$", 0.8, "has two words; put one on each line, or give phrases a score"),
    (
        r'[^;\t",]+, *"?[^\W\d][^;\t]*$',
        0.5,
        "has columns that no header names; add one such as word,clue,score",
    ),
    (
        r"[^;\t]+(?:[;\t:=|—]| [-–] ) *[^\W\d][^;\t]*$",
        0.5,
        "has a clue or other text after its word; make it a table with a header such as word;clue",
    ),
    (_has_length_before_score, 0.8, "may have a length first; add the header word,length,score"),
    (r"[^\s/;]+/[^\s;]+$", 0.5, "is a stem with Hunspell's flags; expand the dictionary"),
]


def _refuse_other_formats(sample: dict[int, str], name: str) -> None:
    for sign, share, cause in OTHER_FORMATS:
        is_alone = len(sample) == 1 and sign is _has_several_words and sign(*sample.values())
        if number := min(sample) if is_alone else _first_of_most(sample, sign, share):
            raise PuzzleError(f"{name}:{number}: {excerpt(sample[number])} {cause}")
