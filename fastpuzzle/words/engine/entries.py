"""From the lines of a list to rows of letters, best score first."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U8, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record

NEWLINE, TAB, BLANK, QUOTE, HASH, COMMA, SEMICOLON, BACKTICK = b'\n\t "#,;`'
PLUS, MINUS, POINT, ZERO, NINE = b"+-.09"

USUAL_SCORE, MOST_SCORE = 50, 2**31 - 1
HUGE_SCORE, NO_SCORE, BAD_SCORE = range(MOST_SCORE + 1, MOST_SCORE + 4)
EXCLUDED = -MOST_SCORE - 1  # a score below every minimum, which replaces any other
LONGEST = 255

# A symbol is one character of an entry:
#
#   0 c l l l l l l    letter l of the alphabet, with c set for a capital
#   1 . . . . . . .    one of the kinds below
CAPITAL = 64
SPACE, PUNCTUATION, FOREIGN, DIGIT, UNREADABLE = range(128, 133)  # foreign to the alphabet

# The marks of an entry: it is written like `Paris`; it has spaces or punctuation; its score is a
# count from some text; it is left out for a foreign letter.
NAME, PHRASE, COUNTED, STRAY = 1, 2, 4, 8


class Lines(NamedTuple):
    """The entry on each line. A line without one has length 0."""

    starts: I32  # in the text, and after `spell` among the letters
    ends: I32  # in the text
    scores: I32
    lengths: U8
    marks: U8


class Spelled(Record):
    """What `spell` has found."""

    size: int  # the number of letters kept
    used: int  # a bit for each letter of the alphabet that is among them
    is_unreadable: bool


@inlined
def after_padding(text: Bytes, at: int) -> int:
    while text[at] == BLANK or text[at] == QUOTE:
        at += 1
    return at


@inlined
def score_at(text: Bytes, at: int) -> int:
    """The whole number in the column that starts here. Spreadsheets may add `.0`."""
    among_commas = text[at - 1] == COMMA and text[at] != QUOTE
    while text[at] == TAB:
        at += 1
    start = at = after_padding(text, at)
    sign = -1 if text[at] == MINUS else 1
    at += text[at] == MINUS or text[at] == PLUS
    first_digit, score = at, 0
    while ZERO <= text[at] <= NINE:
        score = min(10 * score + text[at] - ZERO, HUGE_SCORE)
        at += 1
    digits = at - first_digit
    if digits and text[at] == COMMA and not among_commas and ZERO <= text[at + 1] <= NINE:
        return BAD_SCORE  # 1,234 or 60,5
    if digits and text[at] == POINT:
        at += 1
        while text[at] == ZERO:
            at += 1
    after = text[after_padding(text, at)]
    if after not in (NEWLINE, SEMICOLON, TAB, COMMA, HASH):
        return BAD_SCORE
    if at == start:
        is_spreadsheet_error = text[at] == HASH and text[at + 1] > SEMICOLON  # such as #N/A
        return BAD_SCORE if is_spreadsheet_error and text[at - 1] != BLANK else NO_SCORE
    return BAD_SCORE if not digits else score if score == HUGE_SCORE else sign * score


@inlined
def entry_end(text: Bytes, at: int) -> int:
    """A comma is part of a phrase if it is in quotes, or if a later separator has the score.

    Where that separator is a comma too, the first one must have a space after it.
    """
    comma, quoted = -1, False
    while True:
        while text[at] > SEMICOLON:
            at += 1
        if text[at] == SEMICOLON or text[at] == TAB:
            return at
        if text[at] == NEWLINE or (text[at] == HASH and text[at - 1] == BLANK == text[at + 1]):
            return at if comma < 0 else comma
        quoted ^= text[at] == QUOTE
        if text[at] == COMMA and not quoted:
            if score_at(text, at + 1) < NO_SCORE:
                return comma if comma >= 0 and text[comma + 1] != BLANK else at
            comma = at if comma < 0 else comma
        at += 1


@kernel
def split_columns(text: Bytes, lines: Lines, are_counts: int) -> int:
    """Find each line's first column and read its second. Every line ends in a newline.

    Returns the first line whose score is not a number, or -1. A count that no score can hold, as
    the commonest words of a large corpus have, becomes the largest score.
    """
    at = 0
    for line in range(len(lines.starts)):
        while text[at] == BLANK or text[at] == TAB:
            at += 1
        start, score = at, NO_SCORE
        is_fence = text[at] == BACKTICK and text[at + 1] == BACKTICK  # of a Markdown code block
        if text[at] != HASH and not is_fence:
            at = entry_end(text, at)
            if text[at] != NEWLINE and text[at] != HASH:
                score = score_at(text, at + 1)
        if score == BAD_SCORE or (score == HUGE_SCORE and not are_counts):
            return line
        score = USUAL_SCORE if score == NO_SCORE else min(score, MOST_SCORE)
        lines.starts[line], lines.ends[line] = start, at
        lines.scores[line], lines.marks[line] = score * (at > start), COUNTED * are_counts
        while text[at] != NEWLINE:
            at += 1
        at += 1
    return -1


@inlined
def character_at(text: Bytes, at: int) -> tuple[int, int]:
    """The code point that starts here in UTF-8, and where the next one starts."""
    code = int(text[at])
    if code < 0x80:
        return code, at + 1
    further = 1 + (code >= 0xE0) + (code >= 0xF0)
    code &= 0x3F >> further
    for _ in range(further):
        at += 1
        code = code << 6 | text[at] & 0x3F
    return code, at + 1


@kernel
def tally(text: Bytes, lines: Lines, min_score: int, counts: I32) -> int:
    """For each code point in an entry: 1, and 1 more for each use that reaches the score.

    Returns the highest code point.
    """
    highest = 0
    for line in range(len(lines.starts)):
        at = int(lines.starts[line])
        while at < lines.ends[line]:
            code, at = character_at(text, at)
            counts[code] = max(counts[code], 1) + (lines.scores[line] >= min_score)
            highest = max(highest, code)
    return highest


@inlined
def is_capital(text: Bytes, symbols: Bytes, start: int) -> bool:
    """Of the first character from here on that is not a space."""
    code, at = character_at(text, int(start))
    while symbols[code] == SPACE:
        code, at = character_at(text, at)
    return CAPITAL <= symbols[code] < SPACE


@kernel
def spell(text: Bytes, symbols: Bytes, lines: Lines, letters: U8, spelled: Spelled) -> int:
    """Keep each entry's letters. One with a digit or a foreign letter is skipped.

    `symbols` is by code point. Returns the first line that is unreadable or too long, or -1.
    """
    size = used = 0
    for line in range(len(lines.starts)):
        at, end, start = int(lines.starts[line]), int(lines.ends[line]), size
        seen = capitals = other = 0
        first_gap = len(letters)  # how many letters there were at the first space after one
        while at < end:
            code, at = character_at(text, at)
            symbol = int(symbols[code])
            if symbol < SPACE:
                letters[size] = symbol & CAPITAL - 1
                seen |= 1 << (symbol & CAPITAL - 1)
                size, capitals = size + 1, capitals + (symbol >= CAPITAL)
            elif symbol != SPACE:
                other = max(other, symbol)
            elif size > start:
                first_gap = min(first_gap, size)
        if other == UNREADABLE or size - start > LONGEST:
            spelled.is_unreadable = other == UNREADABLE
            return line
        named = capitals == 1 and size - start > 1 and is_capital(text, symbols, lines.starts[line])
        lines.marks[line] |= NAME * named | PHRASE * (first_gap < size or other > 0)
        if other > PUNCTUATION:
            size, seen, lines.marks[line] = start, 0, STRAY * (other == FOREIGN)
        lines.starts[line], lines.lengths[line] = start, size - start
        used |= seen
    spelled.size, spelled.used = size, used
    return -1


@kernel
def gather(letters: U8, starts: I32, length: int, rows: U8) -> None:
    for row in range(len(starts)):
        rows[row * length : (row + 1) * length] = letters[starts[row] : starts[row] + length]


@inlined
def compare(rows: U8, length: int, a: int, b: int) -> int:
    for position in range(length):
        difference = rows[a * length + position] - rows[b * length + position]
        if difference:
            return difference
    return 0


@helper
def sort_by_byte(keys: U8, stride: int, order: I32, spare: I32) -> None:
    """One stable pass of a radix sort, on `keys[row * stride]`."""
    places = scratch(np.int64, 257)
    places[:] = 0
    for row in order:
        places[keys[row * stride] + 1] += 1
    for key in range(256):
        places[key + 1] += places[key]
    for row in order:
        spare[places[keys[row * stride]]] = row
        places[keys[row * stride]] += 1
    order[:] = spare[: len(order)]


@helper
def is_sorted(rows: U8, length: int, count: int) -> bool:
    for row in range(1, count):
        if compare(rows, length, row - 1, row) > 0:
            return False
    return True


@inlined
def winner(equals: I32, scores: I32, marks: U8) -> int:
    """Of rows with the same letters, a later one replaces one that was written the same way.

    Otherwise the best score wins: `you-` is no correction of `you`, and no count is a correction.
    """
    best, ways_seen = equals[len(equals) - 1], 0
    if scores[best] == EXCLUDED:
        return best
    for place in range(len(equals) - 1, -1, -1):
        row = equals[place]
        way = 1 << (marks[row] & PHRASE)
        if (marks[row] & COUNTED or not ways_seen & way) and scores[row] > scores[best]:
            best = row
        ways_seen |= way
    return best


@kernel
def rank(rows: U8, length: int, scores: I32, marks: U8, order: I32, spare: I32, keys: U8) -> int:
    """Order the rows by falling score, then by letters. Of equal rows only one is kept.

    `order` starts as 0, 1, 2... Returns the number kept.
    """
    if not is_sorted(rows, length, len(order)):
        for position in range(length - 1, -1, -1):
            sort_by_byte(rows[position:], length, order, spare)
    kept, first, best, worst = 0, 0, -MOST_SCORE, MOST_SCORE
    for end in range(1, len(order) + 1):
        if end == len(order) or compare(rows, length, order[end - 1], order[end]):
            row = order[first] if end == first + 1 else winner(order[first:end], scores, marks)
            order[kept], first = row, end
            kept, best, worst = kept + 1, max(best, scores[row]), min(worst, scores[row])
    shift = 0
    while kept and best - worst >> shift:
        for row in order[:kept]:
            keys[row] = best - scores[row] >> shift
        sort_by_byte(keys, 1, order[:kept], spare)
        shift += 8
    return kept
