"""The stems of a word, and whether it is unsuitable, for Python and for a crossword's search.

A word is bytes in lower case. Both questions are answered from a `Table`, which finds a line of
some text by a hash of the line's first word.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I64, U8, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import view

NEWLINE, SPACE, COMMA, STAR, LETTER_S = b"\n ,*s"
BEFORE_NO_PLURAL = tuple(b"isu")  # as in axis, boss and virus
FACTOR = np.uint64(0x9E3779B97F4A7C15)
PLACE = (1 << 24) - 1  # the low bits of a bucket, where the others are those of the hash
MOST_STEMS = 3


class Table(NamedTuple):
    text: Bytes
    buckets: I64  # a power of two, up to 2**16; each is 0, or has the place after a first word


@inlined
def extended(key: int, letter: int) -> int:
    """The hash of a word with one letter more. That of no letters is 0."""
    return int(np.int64(np.uint64(key ^ letter) * FACTOR))


@inlined
def hash_of(word: Bytes) -> int:
    key = 0
    for letter in word:
        key = extended(key, letter)
    return key


@inlined
def bucket_for(table: Table, key: int) -> int:
    at = key >> 48 & len(table.buckets) - 1
    while table.buckets[at] and (table.buckets[at] ^ key) & ~PLACE:
        at = at + 1 & len(table.buckets) - 1
    return at


@inlined
def look_up(table: Table, key: int) -> int:
    """Where a word ends in the text, or 0 if no line starts with it."""
    return int(table.buckets[bucket_for(table, key)] & PLACE)


@inlined
def line_from(text: Bytes, start: int) -> Bytes:
    end = start
    while text[end] != NEWLINE:
        end += 1
    return text[start:end]


@kernel
def index_lines(table: Table) -> None:
    at = 0
    while at < len(table.text):
        key = 0
        while table.text[at] > SPACE:
            key, at = extended(key, table.text[at]), at + 1
        table.buckets[bucket_for(table, key)] = key & ~PLACE | at
        at += len(line_from(table.text, at)) + 1


@inlined
def stems_in(table: Table, word: Bytes) -> Bytes:
    """With commas between them. The table leaves out the plurals that only add an s."""
    end, last = look_up(table, hash_of(word)), len(word) - 1
    if not end and last > 2 and word[last] == LETTER_S and word[last - 1] not in BEFORE_NO_PLURAL:
        word = word[:last]
        end = look_up(table, hash_of(word))
    return line_from(table.text, end + 1) if end else word


@helper
def is_unsuitable_in(table: Table, word: Bytes) -> bool:
    """The table has whole words, and roots with a star in front."""
    for first in range(len(word)):
        key = extended(0, STAR)
        for letter in word[first:]:
            key = extended(key, letter)
            if look_up(table, key):
                return True
    return look_up(table, hash_of(word)) != 0


@kernel
def list_stems(table: Table, words: Bytes, out: U8) -> int:
    """A line of stems for each line of `words`. Returns their size."""
    read = written = 0
    while read < len(words):
        word = line_from(words, read)
        stems = stems_in(table, word)
        out[written : written + len(stems)] = view(stems, np.uint8)
        out[written + len(stems)] = NEWLINE
        read, written = read + len(word) + 1, written + len(stems) + 1
    return written


@kernel
def flag_unsuitable(table: Table, rows: Bytes, length: int, flags: U8) -> None:
    for at in range(len(flags)):
        flags[at] = is_unsuitable_in(table, rows[at * length : (at + 1) * length])


def table_of(text: bytes, buckets: int) -> Table:
    index_lines(table := Table(text, np.zeros(buckets, np.int64)))
    return table
