"""Slots with few candidates. Eight letters of a word are tested against their masks at once.

letters   C     A     T     (the next word)       `lane` is uint32, or uint64 for an
bits      1<<2  1<<0  1<<19  ...                  alphabet of more than 32 letters
banned    ~mask ~mask ~mask  0  0  0  0  0
"""

from typing import Any

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.kernel import I32, I64, U8, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.vector import Vector
from fastpuzzle.crossword.engine.board import (
    LANES,
    LENGTH,
    MASKS,
    OWN_FROM,
    SIZE,
    STACK_TOP,
    START,
    TEXT,
    Search,
    list_of,
)

BATCH = 4


@inlined
def letter_bits(text: U8, at: int, lane: Any) -> Vector:
    return 1 << vector.convert(vector.load(text, at, LANES), lane)


@inlined
def fits(text: U8, at: int, banned: Vector, lane: Any) -> bool:
    return vector.where(letter_bits(text, at, lane) & banned) == 0


@inlined
def keep_fitting(words: I32, kept: I32, text: U8, length: int, masks: Vector, lane: Any) -> int:
    """Words are tested a few at a time, or each load may wait to learn where a store goes."""
    banned, count = vector.convert(~masks & (masks != 0), lane), 0
    batch, fitting = scratch(np.int64, BATCH), scratch(np.int64, BATCH)
    whole = len(words) & -BATCH
    for first in range(0, whole, BATCH):
        for at in range(BATCH):
            batch[at] = words[first + at]
            fitting[at] = fits(text, batch[at] * length, banned, lane)
        for at in range(BATCH):
            kept[count] = batch[at]
            count += fitting[at]
    for word in words[whole:]:
        kept[count] = word
        count += fits(text, word * length, banned, lane)
    return count


@inlined
def union_of(words: I32, text: U8, length: int, lane: Any) -> Vector:
    seen = vector.splat(lane, LANES, 0)
    for word in words:
        seen |= letter_bits(text, word * length, lane)
    return vector.convert(seen, np.int64)


@inlined
def text_of(s: Search, slot: int, position: int) -> U8:
    """Letters, such that word `w` has the one for this position at `w * length`."""
    return s.words.letters[s.board[slot + TEXT] + position :]


@inlined
def letters_seen(s: Search, slot: int, first: int) -> Vector:
    """The letters that the candidates have at eight positions."""
    words, text, length = list_of(s, slot), text_of(s, slot, first), s.board[slot + LENGTH]
    if s.words.alphabet <= 32:
        return union_of(words, text, length, np.uint32)
    return union_of(words, text, length, np.uint64)


@inlined
def sift_list(s: Search, slot: int) -> None:
    """Drop the words that the masks rule out."""
    board: I64 = s.board
    words, length = list_of(s, slot), board[slot + LENGTH]
    shared = board[slot + START] < s.registers[OWN_FROM]
    start = s.registers[STACK_TOP] if shared else board[slot + START]
    kept = s.stack[start:]
    for first in range(0, length, LANES):
        masks, text = vector.load(board, slot + MASKS + first, LANES), text_of(s, slot, first)
        if s.words.alphabet <= 32:
            words = kept[: keep_fitting(words, kept, text, length, masks, np.uint32)]
        else:
            words = kept[: keep_fitting(words, kept, text, length, masks, np.uint64)]
    board[slot + START], board[slot + SIZE] = start, len(words)
    s.registers[STACK_TOP] += len(words) if shared else 0
