"""What the top of a file shows about all of it: a heading, another separator, or another format.

One line cannot tell: `catch 22` and `and/or` are entries, in a list where few lines are like them.
"""

import itertools
import re
from collections.abc import Callable, Iterator

from fastpuzzle.errors import PuzzleError, excerpt

SAMPLE_BYTES = 2048

# Column names with a few lines above them; or a title that is underlined, ends in a colon, or is a
# phrase with a blank line below.
HEADING = (
    rb"(?i)(?:.*\n){0,5}?[ \"]*(?:word|entry|answer)s?[ \"]*[;,\t][ \"]*[a-z].*\n"
    rb"|sep=.\n"  # Excel's
    rb"|[^#\n;,\t]+[;,\t][ \"]*(?:score|freq|count)[a-z \"]*\n"
    rb"|\n*.+\n *[-=]{3,} *\n"
    rb"|\n*.+: *\n"
    rb"|\n*(?-i:[A-Z])[^\n;,\t]* [^\n;,\t]*(?-i:[a-z)])\n\n(?=(?:[^\n ]+\n){2})"
)
LOOSE_SCORE = rb"(?m)(?<![ :|=;,\t])[ :|=]+(?=[-+]?\d[\d.,]* *$)"


def _has_several_words(line: str) -> bool:
    """Too many or too even for a phrase, or a word in capitals with its definition."""
    words = line.split()
    if len(words) < 3 or re.search("[;\t]", line):
        return False
    defined = len(words[0]) > 1 and words[0].isupper() and words[1].islower()
    return defined or len(words) > 7 or len(set(map(len, words))) == 1


OTHER_FORMATS: dict[str, Callable[[str], object]] = {
    "starts with a number; put the word first, as WORD or WORD;SCORE": lambda line: (
        line[0] in '0123456789"' and re.match(r'"?\d[\d.]*[)"]?[\s;,]+"?[^\W\d]', line)
    ),
    "has several words; a list has one entry a line": _has_several_words,
    "is a stem with Hunspell's flags; expand the dictionary into words": lambda line: (
        "/" in line and re.fullmatch(r"[^\s/;]+/[^\s;]+", line)
    ),
}


def in_plain_layout(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The same lines, with a heading blanked and a semicolon before each score."""
    first = next(blocks, b"")
    if heading := re.match(HEADING, first[:SAMPLE_BYTES]):
        first = b"\n" * heading[0].count(b"\n") + first[heading.end() :]
    lines = map(str.strip, first[:SAMPLE_BYTES].decode(errors="replace").split("\n"))
    sample = {n: line for n, line in enumerate(lines, 1) if line and not line.startswith("#")}
    for cause, is_like in OTHER_FORMATS.items():
        if number := _first_of_most(sample, is_like):
            raise PuzzleError(f"{name}:{number}: {excerpt(sample[number])} {cause}")
    loose = _first_of_most(sample, _has_loose_score)
    for block in itertools.chain([first] if first else [], blocks):
        yield re.sub(LOOSE_SCORE, b";", block) if loose else block


def _has_loose_score(line: str) -> bool:
    return ";" not in line and bool(re.fullmatch(r"[^,\t]*[^,\t :|=][ :|=]+[-+]?\d[\d.,]*", line))


def _first_of_most(sample: dict[int, str], is_like: Callable[[str], object]) -> int | None:
    """The number of the first such line, if there are several and they are most of the sample."""
    numbers = [number for number, line in sample.items() if is_like(line)]
    return numbers[0] if len(numbers) > max(len(sample) // 2, 1) else None
