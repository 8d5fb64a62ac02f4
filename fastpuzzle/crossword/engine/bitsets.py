"""Slots with many candidates. On the stack, each has the masks last applied, and then its bits.

Such a slot narrows no cell: it would rule out little but Q and X, at a high price.
"""

from typing import Any

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import I32, I64, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle.crossword.engine.board import (
    INDEX,
    LENGTH,
    LIMIT,
    MASKS,
    OWN_FROM,
    SIZE,
    STACK_TOP,
    START,
    STRIDE,
    WORK,
    Search,
)
from fastpuzzle.crossword.engine.index import STEP


@inlined
def blocks_for(words: int) -> int:
    return (words + 64 * STEP - 1) // (64 * STEP) * STEP


@inlined
def record_of(s: Search, slot: int) -> I64:
    start, size = s.board[slot + START], s.board[slot + LENGTH] + blocks_for(s.board[slot + LIMIT])
    return view(s.stack[start : start + 2 * size], np.int64)


@inlined
def bits_of(s: Search, slot: int) -> I64:
    return record_of(s, slot)[s.board[slot + LENGTH] :]


@inlined
def rows_of(s: Search, slot: int, position: int) -> I64:
    """The index, from the row of the first letter at this position on."""
    first = position * s.words.alphabet * s.board[slot + STRIDE]
    return s.words.rows[s.board[slot + INDEX] + first :]


@inlined
def push_record(s: Search, slot: int) -> I64:
    s.board[slot + START] = start = s.registers[STACK_TOP] + 1 & -2  # aligned for 64 bits
    record = record_of(s, slot)
    s.registers[STACK_TOP] = start + 2 * len(record)
    return record


@inlined
def allow_all(s: Search, slot: int) -> None:
    record, length, limit = push_record(s, slot), s.board[slot + LENGTH], s.board[slot + LIMIT]
    record[:length] = -1 if s.words.alphabet == 64 else ~(-1 << s.words.alphabet)
    bits = record[length:]
    bits[: limit >> 6] = -1
    bits[limit >> 6 :] = 0
    if limit & 63:
        bits[limit >> 6] = ~(-1 << (limit & 63))
    s.board[slot + SIZE] = limit


@inlined
def intersect(bits: I64, rows: I64, stride: int, letters: int, flip: int) -> None:
    """Keep the words with one of the letters or, where `flip` is -1, those with none."""
    for block in range(0, len(bits), STEP):
        having, rest = vector.splat(np.int64, STEP, 0), letters
        while rest:
            having |= vector.load(rows, lowest_bit(rest) * stride + block, STEP)
            rest ^= 1 << lowest_bit(rest)
        vector.store(bits, block, vector.load(bits, block, STEP) & (having ^ flip))


@inlined
def unpack(bits: I64, words: I32) -> None:
    count = 0
    for first in range(0, len(bits), STEP):
        blocks = vector.where(vector.load(bits, first, STEP))
        while blocks:
            block = first + lowest_bit(blocks)
            rest: Any = np.uint64(bits[block])
            while rest:
                words[count] = 64 * block + lowest_bit(rest)
                count += 1
                rest &= rest - np.uint64(1)
            blocks &= blocks - 1


@helper
def sift_bitset(s: Search, slot: int) -> None:
    """Drop the words that the masks rule out, and turn what is left into a list if it is short."""
    board, record = s.board, record_of(s, slot)
    if board[slot + START] < s.registers[OWN_FROM]:
        older, record = record, push_record(s, slot)
        record[:] = older
    bits, passes = record[board[slot + LENGTH] :], 4
    for position in range(board[slot + LENGTH]):
        kept = board[slot + MASKS + position]
        gone = record[position] & ~kept
        if gone:
            letters, flip = (gone, -1) if popcount(gone) < popcount(kept) else (kept, 0)
            intersect(bits, rows_of(s, slot, position), board[slot + STRIDE], letters, flip)
            record[position] = kept
            passes += popcount(letters)
    size = 0
    for block in bits:
        size += popcount(block)
    board[slot + SIZE] = size
    s.registers[WORK] += passes * len(bits) >> 2
    if size <= s.longest_list:
        top = s.registers[STACK_TOP]
        unpack(bits, s.stack[top : top + size])
        board[slot + START], board[slot + LIMIT] = top, 0
        s.registers[STACK_TOP] = top + size
