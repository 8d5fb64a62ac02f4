"""Which cell to decide next, and which of its letters to try first."""

import numpy as np

from fastpuzzle._native import random
from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import F32, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossword.engine.bitsets import bits_of, rows_of
from fastpuzzle.crossword.engine.board import (
    DEPTH,
    FIRST_WORD,
    LENGTH,
    LIMIT,
    MASKS,
    NOBODY,
    RANDOM,
    RESTARTS,
    SIZE,
    STRIDE,
    WORK,
    Search,
    list_of,
)
from fastpuzzle.crossword.engine.lists import text_of

WORTH_A_CLOSER_LOOK = 150  # candidates in the two slots of the tightest cell
NEED = 0.005  # what each restart adds to every word's merit: in a hard grid any word will do
# A letter's promise is multiplied by 1 + luck * u**4, for a random u under 1.
LUCK, FIRST_LUCK = 3, 100  # the first choices are the freest, so that seeds differ
FAVOUR = 1000


@inlined
def slots_of(s: Search, lane: int) -> tuple[int, int]:
    """A cell that is in one slot only has it twice."""
    other = s.owners[s.twins[lane]]
    return s.owners[lane], other if other != NOBODY else s.owners[lane]


@inlined
def urgency(s: Search, lane: int) -> float:
    slot, other = slots_of(s, lane)
    weight = 1 + s.weights[slot] + s.weights[other]
    return weight * weight


@inlined
def breadth(s: Search, lane: int) -> int:
    slot, other = slots_of(s, lane)
    return s.board[slot + SIZE] + s.board[other + SIZE]


@inlined
def tightest_cell(s: Search) -> int:
    """A lane of the open cell whose slots have the fewest words and fail the most."""
    best, least = NOBODY, np.inf
    for lane in s.cells:
        if popcount(s.board[lane]) > 1:
            cost = breadth(s, lane) / urgency(s, lane)
            if cost < least:
                best, least = lane, cost
    s.registers[WORK] += 2 * len(s.cells)
    if s.counting and breadth(s, best) >= WORTH_A_CLOSER_LOOK:
        return fewest_pairs(s, 2 * least)
    return best


@helper
def fewest_pairs(s: Search, bound: float) -> int:
    """Of the cells that cost up to `bound`, the one where the fewest pairs of words agree."""
    best, least, pairs = NOBODY, np.inf, scratch(np.float32, 64)[: s.words.alphabet]
    for lane in s.cells:
        if popcount(s.board[lane]) > 1 and breadth(s, lane) / urgency(s, lane) <= bound:
            weigh_pairs(s, lane, pairs, np.float32(0), np.float32(1))
            total = np.float32(0)
            for count in pairs:
                total += count
            cost = float(total) / urgency(s, lane)
            if cost < least:
                best, least = lane, cost
    return best


@helper
def weigh_pairs(s: Search, lane: int, pairs: F32, greed: np.float32, need: np.float32) -> None:
    """For each letter, the worth of its words across times that of its words down."""
    crossing = scratch(np.float32, 64)[: len(pairs)]
    weigh_words(s, lane, pairs, greed, need)
    if s.twins[lane] != NOBODY:
        weigh_words(s, s.twins[lane], crossing, greed, need)
        for letter in range(len(pairs)):
            pairs[letter] *= crossing[letter]


@helper
def weigh_words(s: Search, lane: int, totals: F32, greed: np.float32, need: np.float32) -> None:
    """Add up a slot's candidates by their letter here. Each is worth `greed * merit + need`."""
    board, slot = s.board, s.owners[lane]
    position, merits = lane - slot - MASKS, s.words.merits[board[slot + FIRST_WORD] :]
    totals[:] = 0
    if not board[slot + LIMIT]:
        text, length = text_of(s, slot, position), board[slot + LENGTH]
        for word in list_of(s, slot):
            totals[text[word * length]] += greed * merits[word] + need
        return
    bits, rest = bits_of(s, slot), board[lane]
    while rest:
        letter = lowest_bit(rest)
        row, total = rows_of(s, slot, position)[letter * board[slot + STRIDE] :], np.float32(0)
        for first in range(0, (board[slot + LIMIT] + 63) >> 6, 4):
            count = 0
            for block in range(first, first + 4):
                count += popcount(bits[block] & row[block])
            total += np.float32(count) * (greed * merits[64 * first] + need)
        totals[letter] = total
        rest ^= 1 << letter


@inlined
def rate_letters(s: Search, lane: int, promises: F32) -> None:
    weigh_pairs(s, lane, promises, np.float32(1), np.float32(NEED * s.registers[RESTARTS]))
    rest, luck = s.board[lane], FIRST_LUCK if s.registers[DEPTH] <= 2 else LUCK
    while rest:
        letter, u = lowest_bit(rest), random.below(s.registers[RANDOM:], 1024) / 1024
        promises[letter] *= 1 + luck * u * u * u * u
        if s.favourites[lane] >> letter & 1:
            promises[letter] *= FAVOUR
        rest ^= 1 << letter


@inlined
def keep_favourites(s: Search) -> None:
    """Remember the letters away from the latest failures, so that a restart loses no corner."""
    for lane in s.cells:
        slot, other = slots_of(s, lane)
        if s.troubled[slot] or s.troubled[other]:
            s.favourites[lane] = 0
        elif popcount(s.board[lane]) == 1:
            s.favourites[lane] = s.board[lane]


@inlined
def best_letter(letters: int, promises: F32) -> int:
    best = lowest_bit(letters)
    while letters:
        letter = lowest_bit(letters)
        if promises[letter] > promises[best]:
            best = letter
        letters ^= 1 << letter
    return best
