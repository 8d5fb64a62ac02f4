"""Between text and word numbers in bulk: lines of pairs in, and lines of ladders out."""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64, U8, Bytes, inlined, kernel

UNKNOWN = -1
NEWLINE, SPACE, A, Z = b"\n AZ"
MIXER = np.uint64(0x9E3779B97F4A7C15)


class WordTable(NamedTuple):
    text: Bytes  # all the words in UTF-8, each with a line end
    starts: I64
    slots: I32  # the words' numbers, by hash; its size is a power of two


def word_table(words: list[str]) -> WordTable:
    text = "\n".join([*words, ""]).encode()
    starts = np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == NEWLINE) + 1)
    table = WordTable(text, starts, np.full(2 << len(words).bit_length(), UNKNOWN, np.int32))
    fill_slots(table)
    return table


def lines_of(
    words: WordTable, numbers: I32, offsets: I64, between: bytes
) -> tuple[memoryview, I64]:
    """The ladders as lines of text, and where each starts."""
    longest = np.diff(words.starts[: numbers.max(initial=0) + 2]).max(initial=0)
    out = np.empty(len(numbers) * int(longest + len(between)) + len(offsets), np.uint8)
    starts = np.zeros_like(offsets)
    spell(words, numbers, offsets, between, out, starts)
    return out[: starts[-1]].data, starts


@inlined
def small(byte: int) -> int:
    return byte + 32 * (A <= byte <= Z)


@inlined
def is_spelled(words: WordTable, number: int, word: Bytes) -> bool:
    start = words.starts[number]
    if words.starts[number + 1] - 1 - start != len(word):
        return False
    difference = 0
    for index in range(len(word)):
        difference |= words.text[start + index] ^ small(word[index])
    return not difference


@inlined
def slot_of(word: Bytes, words: WordTable) -> int:
    """Where the word's number is, or would go."""
    mixed = MIXER
    for byte in word:
        mixed = (mixed ^ np.uint64(small(byte))) * MIXER
    slot = int(np.int64(mixed >> np.uint64(32))) & len(words.slots) - 1
    while words.slots[slot] != UNKNOWN and not is_spelled(words, words.slots[slot], word):
        slot = slot + 1 & len(words.slots) - 1
    return slot


@kernel
def fill_slots(words: WordTable) -> None:
    for number in range(len(words.starts) - 1):
        word = words.text[words.starts[number] : words.starts[number + 1] - 1]
        words.slots[slot_of(word, words)] = number


@inlined
def after_spaces(text: Bytes, at: int) -> int:
    while text[at] == SPACE:
        at += 1
    return at


@kernel
def look_up(text: Bytes, words: WordTable, numbers: I64) -> None:
    """Two numbers for each line. One is UNKNOWN unless the line is just two words of the list."""
    at = 0
    for line in range(len(numbers) // 2):
        for place in range(2 * line, 2 * line + 2):
            start = at = after_spaces(text, at)
            while text[at] >= A:
                at += 1
            numbers[place] = words.slots[slot_of(text[start:at], words)]
        at = after_spaces(text, at)
        while text[at] != NEWLINE:
            numbers[2 * line] = UNKNOWN
            at += 1
        at += 1


@inlined
def put(out: U8, size: int, text: Bytes) -> int:
    for index in range(len(text)):
        out[size + index] = text[index]
    return size + len(text)


@kernel
def spell(
    words: WordTable, numbers: I32, offsets: I64, between: Bytes, out: U8, starts: I64
) -> None:
    """A pair without a ladder gets an empty line."""
    for line in range(len(offsets) - 1):
        size = starts[line]
        for rung, number in enumerate(numbers[offsets[line] : offsets[line + 1]]):
            size = put(out, size, between) if rung else size
            size = put(out, size, words.text[words.starts[number] : words.starts[number + 1] - 1])
        out[size], starts[line + 1] = NEWLINE, size + 1
