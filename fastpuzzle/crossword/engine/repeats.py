"""The rules between entries: no word twice, and no long run of letters in common."""

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.crossword.engine.board import NONE, OPEN, Board, Slot
from fastpuzzle.crossword.engine.changes import wake
from fastpuzzle.crossword.engine.lists import columns_of

WORTH_WAKING = 16  # a slot with more candidates learns that one is taken when it next changes


@inlined
def entry_of(masks: I64, slot: Slot) -> I64:
    return masks[slot.first_square : slot.first_square + slot.length]


@inlined
def key_of(entry: I64) -> int:
    key = 0
    for mask in entry:
        key = (key << 7 | key >> 57 & 127) ^ mask
    return random.scramble(key) >> 32 | 1


@inlined
def admits(masks: I64, entry: I64) -> bool:
    for position in range(len(entry)):
        if not masks[position] & entry[position]:
            return False
    return True


@inlined
def place(board: Board, index: int) -> bool:
    """Enter a slot's last candidate, if the other entries allow it."""
    slot, control = board.slots[index], board.control
    entry, candidates = entry_of(board.masks, slot), slot.candidates
    key, uses = key_of(entry), 1
    for peer in board.peers[slot.first_peer : slot.peers_end]:
        other = board.slots[peer]
        if other.candidates.key == key and admits(entry_of(board.masks, other), entry):
            candidates.reason |= other.candidates.reason
            uses += 1
    control.work += 2 * (slot.peers_end - slot.first_peer)
    if len(entry) > control.max_shared and shares_too_much(board, slot):
        return False
    last_column = candidates.start + (columns_of(board, slot) - 1) * candidates.stride
    candidates.key, slot.word = key, slot.group.first_word + board.stack[last_column]
    if len(board.copies):
        return take_copy(board, index, uses)
    return uses == 1


@helper
def shares_too_much(board: Board, slot: Slot) -> bool:
    entry, most = entry_of(board.masks, slot), board.control.max_shared
    board.control.work += 8 * len(board.slots)
    for other in board.slots:
        masks = entry_of(board.masks, other)
        for i in range(len(masks) - most if other.candidates.key else 0):
            for j in range(len(entry) - most):
                if admits(masks[i:], entry[j : j + most + 1]):
                    slot.candidates.reason |= other.candidates.reason
                    return True
    return False


@helper
def take_copy(board: Board, index: int, uses: int) -> bool:
    """When all words must be placed, the last copy of one is taken away from the other slots."""
    slot = board.slots[index]
    if uses > board.copies[slot.word]:
        return False
    if uses < board.copies[slot.word]:
        board.holders[slot.word] = NONE
        return True
    board.holders[slot.word] = index
    for peer in board.peers[slot.first_peer : slot.peers_end]:
        other = board.slots[peer]
        is_short = other.kind == OPEN and 1 < other.candidates.size <= WORTH_WAKING
        if is_short and admits(entry_of(board.masks, other), entry_of(board.masks, slot)):
            wake(board, peer, other.first_square, 1, 0, 1.0)
    return True


@helper
def drop_taken(board: Board, slot: Slot) -> None:
    """`holders` is never undone, so a holder counts only while it still has the word."""
    candidates, columns, count = slot.candidates, columns_of(board, slot), 0
    words, stride = board.stack[candidates.start :], candidates.stride
    for at in range(candidates.size):
        word = slot.group.first_word + words[(columns - 1) * stride + at]
        holder = board.slots[max(board.holders[word], 0)]
        if board.holders[word] != NONE and holder.candidates.key and holder.word == word:
            candidates.reason |= holder.candidates.reason
        else:
            for column in range(0, columns * stride, stride):
                words[column + count] = words[column + at]
            count += 1
    candidates.size = count
