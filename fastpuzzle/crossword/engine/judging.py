"""Keep out of a fill the words that are unfit for a classroom, and pairs such as EAT and EATS.

Looking up a whole list would take longer than most fills. So a word is looked up only once it is
placed and propagation has found nothing else wrong with it, which few words live to see.
"""

import numpy as np

from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import U8, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossword.engine.board import NONE, OPEN, RELATED, UNSUITABLE, Board, Slot
from fastpuzzle.words.engine.meanings import COMMA, MOST_STEMS, extended, is_unsuitable_in, stems_in

LONGEST = 256
CAPITAL_A, CAPITAL_Z = b"AZ"


@inlined
def spell(board: Board, slot: Slot, word: U8) -> None:
    """In lower case, with some byte of its own for each letter beyond ASCII."""
    for at in range(len(word)):
        letter = lowest_bit(board.masks[slot.first_square + at])
        is_listed = letter < board.words.alphabet  # a given letter may be in no word
        sign = board.words.signs[letter] if is_listed else board.entries[slot.first_sign + at]
        word[at] = 128 + letter if sign > 127 else sign | 32 * (CAPITAL_A <= sign <= CAPITAL_Z)


@inlined
def note_stems(board: Board, slot: Slot, word: U8) -> None:
    slot.stems[:], slot.stem_bits = 0, 0
    key = count = 0
    for letter in stems_in(board.english.stems, word):
        if letter == COMMA:
            key, count = 0, min(count + 1, MOST_STEMS - 1)
        else:
            key = slot.stems[count] = extended(key, letter)
    for stem in slot.stems[: count + 1]:
        slot.stem_bits |= 1 << (stem >> 58 & 63)


@inlined
def are_related(slot: Slot, other: Slot) -> bool:
    if slot.stem_bits & other.stem_bits:
        for stem in slot.stems:
            for others in other.stems:
                if stem and stem == others:
                    return True
    return False


@helper
def unwanted_slot(board: Board) -> tuple[int, int]:
    """A slot whose word is to be avoided, or NONE; and the levels that are to blame.

    The slots that are marked as judged are all fit to stand together. Given entries stay as they
    are, and a slot's own candidates are the user's choice, so neither is ever unsuitable.
    """
    control, unsuitable, letters = (
        board.control,
        board.english.unsuitable,
        scratch(np.uint8, LONGEST),
    )
    control.work += len(board.slots)
    for slot in board.slots:
        slot.judged *= slot.judged == slot.candidates.key
    for index in range(len(board.slots)):
        slot = board.slots[index]
        if slot.judged == slot.candidates.key:
            continue
        word, reason = letters[: min(slot.length, LONGEST)], slot.candidates.reason
        spell(board, slot, word)
        control.work += len(board.slots) + 100
        is_ours = slot.kind == OPEN and slot.group.is_listed
        if control.avoided & UNSUITABLE and is_ours and is_unsuitable_in(unsuitable, word):
            return index, reason
        if control.avoided & RELATED:
            note_stems(board, slot, word)
            for other in board.slots:
                if are_related(slot, other) and other.judged and OPEN in (slot.kind, other.kind):
                    return index, reason | other.candidates.reason
        slot.judged = slot.candidates.key
    return NONE, 0
