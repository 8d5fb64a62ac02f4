"""Slots with many candidates. On the stack, each has the masks last applied, and then its bits.

Such a slot narrows no cell: it would rule out little but Q and X, at a high price.
"""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I64, U8, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle.crossword.engine.board import NONE, WIDTH, Board, Slot
from fastpuzzle.crossword.engine.index import STEP

OFFSETS = np.arange(WIDTH)


@inlined
def blocks_for(words: int) -> int:
    return (words + 64 * STEP - 1) // (64 * STEP) * STEP


@inlined
def own_bitset(board: Board, slot: Slot) -> I64:
    """The slot's masks and bits, in a copy that belongs to this level."""
    control, start = board.control, slot.candidates.start
    size = slot.length + blocks_for(slot.limit)
    if start >= control.own_from:
        return board.stack[start : start + size]
    top = slot.candidates.start = (control.stack_top + slot.length + 7 & -8) - slot.length
    own, control.stack_top = board.stack[top : top + size], top + size
    if start != NONE:
        own[:] = board.stack[start : start + size]
        return own
    own[:] = -1
    own[: slot.length] = -1 if board.words.alphabet == 64 else ~(-1 << board.words.alphabet)
    blocks = own[slot.length :]
    for block in range(slot.limit >> 6, len(blocks)):
        blocks[block] = ~(-1 << max(slot.limit - 64 * block, 0))
    for word in board.banned:
        number = word - slot.group.first_word
        if 0 <= number < slot.limit:
            blocks[number >> 6] &= ~(1 << (number & 63))
    return own


@inlined
def intersect(blocks: I64, rows: I64, row_size: int, letters: int, flip: int) -> None:
    """Keep the words with one of the letters or, where `flip` is -1, those with none."""
    for first in range(0, len(blocks), STEP):
        having = vector.splat(np.int64, STEP, 0)
        for letter in bits(letters):
            having |= vector.load(rows, letter * row_size + first, STEP)
        vector.store(blocks, first, vector.load(blocks, first, STEP) & (having ^ flip))


@inlined
def list_numbers(blocks: I64, numbers: I64) -> None:
    """A byte at a time, since a loop over a block's bits has an end that the CPU cannot foresee."""
    octets, count = view(blocks, np.uint8), 0
    offsets = vector.load(view(OFFSETS, np.int64), 0, WIDTH)
    for first in range(0, len(octets), 64):
        for at in bits(vector.where(vector.load(octets, first, 64))):
            vector.store_lanes(numbers, count, offsets + WIDTH * (first + at), octets[first + at])
            count += popcount(octets[first + at])


@inlined
def make_list(board: Board, slot: Slot, blocks: I64, letters: U8) -> None:
    control, candidates = board.control, slot.candidates
    length, stride = slot.length, candidates.size + WIDTH
    top = candidates.start = control.stack_top
    numbers = board.stack[top + (length + WIDTH - 1 >> 3) * stride :]
    list_numbers(blocks, numbers)
    for first in range(0, length, WIDTH):
        for at in range(candidates.size):
            board.stack[top + at] = view(letters[numbers[at] * length + first :], np.int64)[0]
        top += stride
    candidates.stride, control.stack_top = stride, top + control.numbered * stride


@helper
def sift_bitset(board: Board, slot: Slot) -> None:
    """Drop the words that the masks rule out, and turn what is left into a list if it is short."""
    applied, words = own_bitset(board, slot), board.words
    blocks, passes, group = applied[slot.length :], 4, slot.group
    for position in range(slot.length):
        kept = board.masks[slot.first_square + position]
        gone = applied[position] & ~kept
        if gone:
            letters, flip = (gone, -1) if popcount(gone) < popcount(kept) else (kept, 0)
            rows = words.rows[group.first_row + position * words.alphabet * group.row_size :]
            intersect(blocks, rows, group.row_size, letters, flip)
            applied[position] = kept
            passes += popcount(letters)
    size = 0
    for block in blocks:
        size += popcount(block)
    slot.candidates.size = size
    board.control.work += passes * len(blocks) >> 2
    if size <= board.control.longest_list:
        make_list(board, slot, blocks, words.letters[group.first_letter :])
        board.control.work += 2 * size
