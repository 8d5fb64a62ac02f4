"""Read records that have the same pattern as one that has been read, 32 bytes at a time.

No rule of any layout is here. A pattern is a row of steps, and each checks a window of bytes
and may then skip a stretch of free text:

    text      Grid 07⏎003020600⏎900305001⏎...
    steps     └─1─┘└┘└───────────2──────────┘└─3─...     step 1 skips the digits after it
    windows   ·····   ·003020600·900305001·...           each byte as a digit, laid end to end
    copies             └───┬───┘ └───┬───┘
    values             003020600900305001...
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import I64, U8, Bytes, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record, Records

LANES = 32
MOST_STEPS = 768

# What a step skips after its window. A NUMBER is a cell of any width, which takes one byte there.
NOTHING, DIGITS, FIELD, LINE, REMARK, COMMENTS, NUMBER = range(7)

NEWLINE, HASH, QUOTE, BAR, ZERO = b'\n#"|0'
DOT, UNDERSCORE, DASH, STAR = b"._-*"
SEPARATORS = sum(1 << code for code in b'\t "#,:;')
WINDOW_BYTES = (MOST_STEPS + 1) * (LANES + 1)


class Step(Record):
    lowest: Annotated[U8, LANES]  # for each byte of the window, the least that it may be,
    spread: Annotated[U8, LANES]  # how far above that it may be,
    blanks: Annotated[U8, LANES]  # and 255 if a blank will do too
    length: int
    skip: int
    stop: int  # the byte that ends what is skipped
    limit: int  # on its length


class Copy(Record):
    source: int  # a place in the windows
    target: int  # a place in the record's values


class Pattern(NamedTuple):
    steps: Records[Step]
    copies: Records[Copy]
    cells: int
    lines: int  # of one record, without the comments that it skips
    least: int  # what the highest NUMBER must reach


@inlined
def blanks(window: vector.Vector) -> vector.Vector:
    signs = (window == UNDERSCORE) | (window == DASH) | (window == STAR)
    return (window == DOT) | (window == ZERO) | signs


@inlined
def stops(window: vector.Vector, skip: int, stop: int) -> vector.Vector:
    if skip == DIGITS:
        return window - ZERO > 9
    if skip == FIELD:
        return (window == stop) | (window == NEWLINE) | (window == HASH) | (window == QUOTE)
    return window == NEWLINE


@inlined
def next_stop(text: Bytes, at: int, skip: int, stop: int) -> int:
    """Where a stretch of free text ends, or the end of the text if that is near."""
    while at + LANES <= len(text):
        found = vector.where(stops(vector.load(text, at, LANES), skip, stop))
        if found:
            return at + lowest_bit(found)
        at += LANES
    return len(text)


@inlined
def after_comments(text: Bytes, at: int) -> tuple[int, int]:
    count = 0
    while at < len(text) and (text[at] == NEWLINE or text[at] == HASH):
        at = next_stop(text, at, LINE, 0) + 1
        count += 1
    return at, count


@inlined
def after_free_text(text: Bytes, at: int, skip: int, stop: int, limit: int) -> int:
    """Where the pattern goes on, or the end of the text if it does not."""
    if skip == REMARK and at < len(text):
        first = text[at]
        if first == NEWLINE:
            return at + 1
        if first != BAR and (first >= 64 or not SEPARATORS >> first & 1):
            return len(text)
        if at + 1 < len(text) and text[at + 1] == DOT:  # it may be a rule
            return len(text)
    end = next_stop(text, at, skip, stop)
    if end - at > limit or (skip == DIGITS and end == at):
        return len(text)
    return end + (skip == REMARK)


@inlined
def number(text: Bytes, at: int, blank: int, most: int) -> tuple[int, int]:
    """Where the pattern goes on, and the cell's value. A `blank` of 0 is an empty field."""
    if at + 2 > len(text):
        return len(text), 0
    first, second = text[at] - ZERO, text[at + 1] - ZERO
    given = (first >= 1) & (first <= 9)
    wide = given & (second >= 0) & (second <= 9)
    value = (10 * first + second if wide else first) * given
    sign = (blank != 0) & (text[at] == blank)
    sound = (value <= most) & (given | sign | (blank == 0))
    return (at + given + wide + sign if sound else len(text)), value


@inlined
def match(pattern: Pattern, text: Bytes, at: int, windows: U8) -> tuple[int, int]:
    """The end of the record, or 0 if it does not fit; and how many comment lines it has."""
    wrong, filled, comments = vector.splat(np.uint8, LANES, 0), 0, 0
    highest = 0
    for step in pattern.steps:
        if at + LANES > len(text):
            return 0, 0
        if step.length:
            window = vector.load(text, at, LANES)
            above = window - vector.load(step.lowest, 0, LANES)
            within = above <= vector.load(step.spread, 0, LANES)
            wrong |= ~(within | blanks(window) & vector.load(step.blanks, 0, LANES))
            vector.store(windows, filled, (above + 1) & within)
            at, filled = at + step.length, filled + step.length
        if step.skip == NUMBER:
            at, value = number(text, at, step.stop, step.limit)
            windows[filled] = value
            filled, highest = filled + 1, max(highest, value)
        elif step.skip == COMMENTS:
            at, comments = after_comments(text, at)
        elif step.skip:
            at = after_free_text(text, at, step.skip, step.stop, step.limit)
    fits = not vector.where(wrong) and at < len(text) and highest >= pattern.least
    return (at if fits else 0), comments


@kernel
def follow(pattern: Pattern, text: Bytes, at: int, values: U8, ends: I64, lines: I64) -> int:
    """Read the records that fit from this byte on, and return how many.

    For each, `ends` gets the byte after it, and `lines` how many lines have been passed by then.
    `values` has `LANES` bytes to spare.
    """
    windows = scratch(np.uint8, WINDOW_BYTES)
    line, count = 0, 0
    while count < len(lines):
        at, comments = match(pattern, text, at, windows)
        if not at:
            break
        for copy in pattern.copies:
            run = vector.load(windows, copy.source, LANES)
            vector.store(values, count * pattern.cells + copy.target, run)
        line += comments + pattern.lines
        ends[count], lines[count] = at, line
        count += 1
    return count
