"""From lines with two words each to word numbers, through a hash table of the words."""

import numpy as np

from fastpuzzle._native.kernel import I32, I64, Bytes, inlined, kernel
from fastpuzzle.ladder.engine.writing import Spelled

UNKNOWN = -1
NEWLINE, TAB, BLANK, QUOTE, COMMA, SEMICOLON, A, Z = b'\n\t ",;AZ'
MIXER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def small(byte: int) -> int:
    return byte + 32 * (A <= byte <= Z)


@inlined
def is_spelled(words: Spelled, number: int, word: Bytes) -> bool:
    start = words.starts[number]
    if words.starts[number + 1] - start != len(word):
        return False
    difference = 0
    for index in range(len(word)):
        difference |= words.text[start + index] ^ small(word[index])
    return not difference


@inlined
def slot_of(word: Bytes, words: Spelled, table: I32) -> int:
    """Where the word's number is, or would go. The table's size is a power of two."""
    mixed = MIXER
    for byte in word:
        mixed = (mixed ^ np.uint64(small(byte))) * MIXER
    slot = int(np.int64(mixed >> np.uint64(32))) & len(table) - 1
    while table[slot] != UNKNOWN and not is_spelled(words, table[slot], word):
        slot = slot + 1 & len(table) - 1
    return slot


@kernel
def fill_table(words: Spelled, table: I32) -> None:
    table[:] = UNKNOWN
    for number in range(len(words.starts) - 1):
        word = words.text[words.starts[number] : words.starts[number + 1]]
        table[slot_of(word, words, table)] = number


@inlined
def after_separators(text: Bytes, at: int) -> int:
    while text[at] in (BLANK, COMMA, TAB, SEMICOLON, QUOTE):
        at += 1
    return at


@kernel
def look_up(text: Bytes, words: Spelled, table: I32, numbers: I64) -> None:
    """Two numbers for each line. One is UNKNOWN unless the line is just two words of the list."""
    at = 0
    for line in range(len(numbers) // 2):
        for place in range(2 * line, 2 * line + 2):
            start = at = after_separators(text, at)
            while text[at] >= A:
                at += 1
            numbers[place] = table[slot_of(text[start:at], words, table)]
        at = after_separators(text, at)
        while text[at] != NEWLINE:
            numbers[2 * line] = UNKNOWN
            at += 1
        at += 1
