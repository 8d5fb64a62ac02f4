"""Which cell to decide next, and which of its letters to try first."""

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import F32, helper, inlined
from fastpuzzle._native.memory import scratch, view
from fastpuzzle.crossword.engine.board import (
    COUNTING,
    FEWEST_MATCHES,
    GRID_ORDER,
    NONE,
    Board,
    Choice,
)

WORTH_A_CLOSER_LOOK = 150  # candidates in the two slots of the tightest cell
CLOSE = 1.5  # the cells that cost up to so many times the least get that look,
MOST_LOOKED_AT = 64  # or the first so many of them
NEED = 0.005  # what each restart adds to every word's merit: in a hard grid any word will do
# A letter's promise is multiplied by 1 + luck * u**4, for a random u under 1.
LUCK, FIRST_LUCK = 3, 100  # the first choices are the freest, so that seeds differ
FAVOUR = 1e18  # so much that a favourite letter always goes first


@inlined
def breadth_and_urgency(board: Board, square: int) -> tuple[int, float]:
    """How many words a cell's two slots have, and how much they have been failing."""
    link = board.squares[square]
    slot, crossing = board.slots[link.slot], board.slots[link.crossing]
    weight = 1 + slot.weight + crossing.weight
    urgency = weight if board.control.order == COUNTING else weight * weight
    return slot.candidates.size + crossing.candidates.size, urgency


@helper
def next_cell(board: Board) -> int:
    """A square of the cell to decide, or NONE if the grid is full."""
    board.control.work += 2 * len(board.cells)
    if board.control.order in (GRID_ORDER, FEWEST_MATCHES):
        return next_letter_of_a_word(board)
    best, least, least_breadth = NONE, np.inf, 0
    for square in board.cells:
        if popcount(board.masks[square]) > 1:
            breadth, urgency = breadth_and_urgency(board, square)
            if breadth / urgency < least:
                best, least, least_breadth = square, breadth / urgency, breadth
    if board.control.order == COUNTING and least_breadth >= WORTH_A_CLOSER_LOOK:
        return fewest_pairs(board, CLOSE * least)
    return best


@inlined
def next_letter_of_a_word(board: Board) -> int:
    """The textbook orders finish one slot, and then take the first or the one with fewest words."""
    control, best, least = board.control, NONE, 1 << 62
    current = board.squares[board.choices[control.depth].square].slot if control.depth else NONE
    for cell in board.cells:
        for square in (cell, board.squares[cell].twin):
            index = board.squares[square].slot
            size = board.slots[index].candidates.size if control.order == FEWEST_MATCHES else 0
            rank = (0 if index == current else size + 1) << 32 | square
            if rank < least and popcount(board.masks[square]) > 1:
                best, least = square, rank
    return best


@inlined
def fewest_pairs(board: Board, bound: float) -> int:
    """Of the cells that cost up to `bound`, the one where the fewest pairs of words agree.

    Square roots favour a cell whose pairs are bunched in a few letters.
    """
    best, least, looked_at = NONE, np.inf, 0
    pairs = scratch(np.float32, 64)[: board.words.alphabet]
    for square in board.cells:
        breadth, urgency = breadth_and_urgency(board, square)
        if popcount(board.masks[square]) > 1 and breadth / urgency <= bound:
            weigh_pairs(board, square, pairs, np.float32(1))
            total = 0.0
            for count in pairs:
                total += float(count) ** 0.5
            if total / urgency < least:
                best, least = square, total / urgency
            looked_at += 1
            if looked_at == MOST_LOOKED_AT:
                break
    return best


@helper
def weigh_pairs(board: Board, square: int, pairs: F32, need: np.float32) -> None:
    """For each letter, the worth of its words across times that of its words down."""
    totals, twin = scratch(np.float32, 64)[: len(pairs)], board.squares[square].twin
    pairs[:] = 1
    for side in range(1 if twin == square else 2):
        totals[:] = 0
        weigh_words(board, twin if side else square, totals, need)
        for letter in range(len(pairs)):
            pairs[letter] *= totals[letter]


@inlined
def weigh_words(board: Board, square: int, totals: F32, need: np.float32) -> None:
    """Add up a slot's candidates by their letter here. Each is worth its merit plus `need`."""
    slot, words = board.slots[board.squares[square].slot], board.words
    candidates, position = slot.candidates, square - slot.first_square
    own, merits = board.stack[candidates.start :], words.merits[slot.group.first_word :]
    scored = board.control.order != COUNTING
    if candidates.stride:
        letters = view(own[(position >> 3) * candidates.stride :], np.uint8)[position & 7 :]
        numbers = (slot.length + 7 >> 3) * candidates.stride
        for at in range(candidates.size):
            totals[letters[8 * at]] += merits[own[numbers + at]] + need if scored else need
        board.control.work += candidates.size
        return
    blocks, size, group = own[slot.length :], slot.limit + 63 >> 6, slot.group
    for letter in bits(board.masks[square]):
        row = words.rows[group.first_row + (position * words.alphabet + letter) * group.row_size :]
        total = np.float32(0)
        for first in range(0, size, 4):
            count = 0
            for block in range(first, first + 4):
                count += popcount(blocks[block] & row[block])
            total += np.float32(count) * (merits[64 * first] + need if scored else need)
        totals[letter] = total
        board.control.work += size >> 1


@inlined
def rate_letters(board: Board, choice: Choice) -> None:
    control, promises = board.control, choice.promises[: board.words.alphabet]
    weigh_pairs(board, choice.square, promises, np.float32(NEED * control.restarts))
    luck = FIRST_LUCK if control.depth <= 2 else LUCK
    for letter in bits(choice.untried):
        u = random.below(control.random, 1024) / 1024
        promises[letter] *= 1 + luck * u * u * u * u
        if letter == board.squares[choice.square].favourite:
            promises[letter] *= FAVOUR


@inlined
def keep_favourites(board: Board) -> None:
    """Remember the letters away from the latest failures, so that a restart loses no corner."""
    for square in board.cells:
        link = board.squares[square]
        if board.slots[link.slot].troubled or board.slots[link.crossing].troubled:
            link.favourite = NONE
        elif popcount(board.masks[square]) == 1:
            link.favourite = lowest_bit(board.masks[square])


@inlined
def best_letter(choice: Choice) -> int:
    """A count gives no promises, and so takes the letters in order."""
    best = lowest_bit(choice.untried)
    for letter in bits(choice.untried):
        if choice.promises[letter] > choice.promises[best]:
            best = letter
    return best
