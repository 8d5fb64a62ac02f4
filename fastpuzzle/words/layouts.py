"""What the top of a file shows about all of it: a title, named columns, or another format.

One line cannot tell: `catch 22` and `and/or` are entries, in a list where few lines are like them.
"""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from fastpuzzle._io import delimited
from fastpuzzle._io.files import Source
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words.engine.entries import MOST_SCORE

SAMPLE_BYTES = 2048
LINES_A_PAGE = 1 << 16
HEADER_LINES = 6  # a header may have a title above it

WORD_NAMES = "word", "words", "entry", "entries", "answer", "answers", "term", "lemma", "token"
CLUE_NAMES = "clue", "clues", "hint", "definition", "meaning", "question", "description"
COUNT_NAMES = "count", "frequency", "freq", "freqcount", "occurrences"
NOT_SCORES = "length", "len", "letters", "id", "index", "rank", "pos", "category", "source"

# Excel's first line; or a title that is underlined, ends in a colon, or is a phrase with a blank
# line below.
TITLE = (
    r"sep=.\n"
    r"|\n*.+\n *[-=]{3,} *\n"
    r"|\n*.+: *\n"
    r"|\n*[A-Z][^\n;,:\t]* [^\n;,:\t]*[a-z)][;,\t]*\n[;,\t]*\n(?=(?:(?:[^\n ]+|.*[;,:\t].*)\n){2})"
)
LOOSE_SCORE = rb"(?m)(?<![ :|=;,\t])[ :|=]+(?=[-+]?\d[\d.,]* *$)"


class Layout(NamedTuple):
    """A list with each line as `WORD` or `WORD;SCORE`, and with its lines' numbers unchanged."""

    blocks: Iterator[bytes]
    has_counts: bool = False  # its scores say how often each word was met in some text


class Columns(NamedTuple):
    line: int  # of the header, from 1
    separator: str
    word: int
    score: int | None
    clue: int | None
    has_counts: bool


def title_lines(text: str) -> int:
    title = re.match(TITLE, text[:SAMPLE_BYTES])
    return title[0].count("\n") if title else 0


def plain_layout(blocks: Iterator[bytes], source: Source, clues: dict[str, str]) -> Layout:
    """The clues of a column are put into `clues` as the blocks are read."""
    first = next(blocks, b"")
    top = first[:SAMPLE_BYTES].decode(errors="replace")
    columns = _header(top.split("\n")[:HEADER_LINES])
    skipped = columns.line if columns else title_lines(top)
    first = b"\n" * skipped + first.split(b"\n", skipped)[-1]
    blocks = itertools.chain([first] if first else [], blocks)
    if columns:
        if (columns.word, columns.score, columns.clue) != (0, 1, None):
            blocks = _rearranged(blocks, columns, source, clues)
        return Layout(map(_capped, blocks) if columns.has_counts else blocks, columns.has_counts)
    lines = enumerate(map(str.strip, top.split("\n")[skipped:]), skipped + 1)
    sample = {number: line for number, line in lines if line and not line.startswith("#")}
    if sum(map(str.isalpha, sample.values())) * 2 >= len(sample):  # bare words, and nothing else
        return Layout(blocks)
    for cause, (is_like, share) in OTHER_FORMATS.items():
        lone = len(sample) == 1 and is_like is _has_several_words and is_like(*sample.values())
        if number := min(sample) if lone else _first_of_most(sample, is_like, share):
            raise PuzzleError(f"{source.name}:{number}: {excerpt(sample[number])} {cause}")
    if _first_of_most(sample, _has_loose_score):
        blocks = (re.sub(LOOSE_SCORE, b";", block) for block in blocks)
    has_counts = bool(_first_of_most(sample, re.compile(r"[^;]+[ \t,]\d{4,}$").match))
    return Layout(map(_capped, blocks) if has_counts else blocks, has_counts)


def _header(lines: list[str]) -> Columns | None:
    for number, line in enumerate(lines, 1):
        separator = delimited.separator_of(line)
        names = delimited.split(line.lstrip("# ") if number == 1 else line, separator)
        word, clue, count = (
            delimited.column_named(names, known) for known in (WORD_NAMES, CLUE_NAMES, COUNT_NAMES)
        )
        score = delimited.column_named(names, ("score", "scores", *COUNT_NAMES))
        if word is None and number == 1 and score == 1:
            word = 0
        if word is None or len(names) < 2 or re.search(r"\b\d", "".join(names[word:][1:2])):
            continue
        if score is None and (word, clue) == (0, None) and names[1].lower() not in NOT_SCORES:
            score = 1
        if any(names[:word] + names[word + 1 :]):
            return Columns(
                number, separator, word, score, clue, count is not None and score == count
            )
    return None


def _rearranged(
    blocks: Iterator[bytes], columns: Columns, source: Source, clues: dict[str, str]
) -> Iterator[bytes]:
    def lines() -> Iterator[str]:
        number = 1
        for block in blocks:
            yield from source.decode(block, number).split("\n")[:-1]
            number += block.count(b"\n")

    def entries() -> Iterator[str]:
        wanted = columns.word, columns.score, columns.clue
        for word, score, clue in table_rows(lines(), columns.separator, wanted, source.name):
            if clue:
                clues[word] = clue
            yield f"{word.replace(',', ' ').replace(';', ' ')};{score}\n"

    rest = entries()
    while block := "".join(itertools.islice(rest, LINES_A_PAGE)):
        yield block.encode()


def table_rows(
    lines: Iterable[str], separator: str, columns: Sequence[int | None], name: str
) -> Iterator[list[str]]:
    """Some columns of each line. A row that goes on in further lines comes with the last one."""
    unfinished = ""
    for line in lines:
        row = f"{unfinished} {line}" if unfinished else line
        is_open = row.count('"') % 2 and (row[0] == '"' or f'{separator}"' in row)
        unfinished = row if is_open else ""
        if len(unfinished) > SAMPLE_BYTES:
            break
        fields = [] if is_open else delimited.split(row, separator)
        yield [fields[at] if at is not None and at < len(fields) else "" for at in columns]
    if unfinished:
        raise PuzzleError(f"{name}: {excerpt(unfinished)} has a quote that is never closed")


def _capped(block: bytes) -> bytes:
    """The commonest words of a large corpus have counts that no score can hold."""
    return re.sub(rb"\d{10,}", lambda count: b"%d" % min(int(count[0][:20]), MOST_SCORE), block)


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


def _has_loose_score(line: str) -> bool:
    return ";" not in line and bool(re.fullmatch(r"[^,\t]*[^,\t :|=][ :|=]+[-+]?\d[\d.,]*", line))


# For each cause: whether a line is like that, and what share of the lines must be.
OTHER_FORMATS: dict[str, tuple[Callable[[str], object], float]] = {
    "starts with a number; put the word first, as WORD or WORD;SCORE": (
        lambda line: (
            line[0] in '0123456789"' and re.match(r'"?\d[\d.]*[)"]?[\s;,]+"?[^\W\d]', line)
        ),
        0.5,
    ),
    "has several words; a list has one entry a line": (_has_several_words, 0.5),
    "has two words, as most lines do; put one on each line, or give phrases a score": (
        lambda line: " " in line and all(map(str.isalpha, line.split())) and len(line.split()) == 2,
        0.8,
    ),
    "has columns that no header names; add one such as word,clue,score": (
        lambda line: "," in line and re.match(r'[^;\t",]+, *"?[^\W\d][^;\t]*$', line),
        0.5,
    ),
    "may have a length before its score; add a header such as word,length,score": (
        _has_length_before_score,
        0.8,
    ),
    "is a stem with Hunspell's flags; expand the dictionary into words": (
        lambda line: "/" in line and re.fullmatch(r"[^\s/;]+/[^\s;]+", line),
        0.5,
    ),
}


def _first_of_most(
    sample: dict[int, str], is_like: Callable[[str], object], share: float = 0.5
) -> int | None:
    """The number of the first such line, if there are several and they are most of the sample."""
    numbers = [number for number, line in sample.items() if is_like(line)]
    return numbers[0] if len(numbers) > max(len(sample) * share, 1) else None
