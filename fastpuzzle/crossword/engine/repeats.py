"""The rules between entries: no word twice, and no long run of letters in common."""

from fastpuzzle._native import random
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.crossword.engine.board import (
    FIRST_PEER,
    FIRST_WORD,
    KEY,
    KIND,
    LENGTH,
    MASKS,
    OPEN,
    PEERS_END,
    REASON,
    SIZE,
    START,
    WORK,
    Search,
    enqueue,
    list_of,
    padded,
    save,
)


@inlined
def entry_of(board: I64, slot: int) -> I64:
    return board[slot + MASKS : slot + MASKS + board[slot + LENGTH]]


@inlined
def key_of(entry: I64) -> int:
    key = 0
    for mask in entry:
        key = (key << 7 | key >> 57 & 127) ^ mask
    return random.scramble(key) | 1


@inlined
def admits(masks: I64, entry: I64) -> bool:
    for position in range(len(entry)):
        if not masks[position] & entry[position]:
            return False
    return True


@helper
def shares_more(a: I64, b: I64, most: int) -> bool:
    """Whether two entries have a run of more than `most` letters in common."""
    for i in range(len(a) - most):
        for j in range(len(b) - most):
            if admits(a[i : i + most + 1], b[j : j + most + 1]):
                return True
    return False


@inlined
def word_in(s: Search, slot: int) -> int:
    return s.board[slot + FIRST_WORD] + s.stack[s.board[slot + START]]


@inlined
def place(s: Search, slot: int) -> bool:
    """Enter a slot's last candidate, if the other entries allow it."""
    board, entry = s.board, entry_of(s.board, slot)
    key, peer, uses = key_of(entry), board[slot + FIRST_PEER], 1
    while peer < board[slot + PEERS_END]:
        if board[peer + KEY] == key and admits(entry_of(board, peer), entry):
            board[slot + REASON] |= board[peer + REASON]
            uses += 1
        peer += MASKS + padded(len(entry))
    if len(entry) > s.max_shared and overlaps(s, slot):
        return False
    board[slot + KEY] = key
    if len(s.copies):
        return take_copy(s, slot, uses)
    return uses == 1


@helper
def overlaps(s: Search, slot: int) -> bool:
    board = s.board
    s.registers[WORK] += 8 * len(s.slots)
    for other in s.slots:
        if board[other + KEY] and shares_more(
            entry_of(board, slot), entry_of(board, other), s.max_shared
        ):
            board[slot + REASON] |= board[other + REASON]
            return True
    return False


@helper
def take_copy(s: Search, slot: int, uses: int) -> bool:
    """When all words must be placed, the last copy of one is taken away from the other slots."""
    board, word, entry = s.board, word_in(s, slot), entry_of(s.board, slot)
    if uses > s.copies[word]:
        return False
    s.holders[word] = slot if uses == s.copies[word] else 0
    peer = board[slot + FIRST_PEER]
    while s.holders[word] and peer < board[slot + PEERS_END]:
        is_open = board[peer + KIND] == OPEN and not board[peer + KEY]
        if is_open and admits(entry_of(board, peer), entry):
            save(s, peer)
            enqueue(s, peer)
        peer += MASKS + padded(len(entry))
        s.registers[WORK] += 4
    return True


@helper
def drop_taken(s: Search, slot: int) -> None:
    """`holders` is never undone, so a holder counts only while it still has the word."""
    board, words, count = s.board, list_of(s, slot), 0
    for number in words:
        word = board[slot + FIRST_WORD] + number
        holder = s.holders[word]
        if board[holder + KEY] and word_in(s, holder) == word:
            board[slot + REASON] |= board[holder + REASON]
        else:
            words[count] = number
            count += 1
    board[slot + SIZE] = count
