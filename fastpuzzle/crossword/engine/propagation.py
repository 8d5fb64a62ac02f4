"""Letters rule out words, and the words that are left rule out letters, until nothing changes."""

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import inlined
from fastpuzzle.crossword.engine.bitsets import sift_bitset
from fastpuzzle.crossword.engine.board import (
    KIND,
    LANES,
    LENGTH,
    LIMIT,
    MASKS,
    NOBODY,
    OPEN,
    REASON,
    SIZE,
    WAITING,
    WORK,
    Search,
    dequeue,
    enqueue,
    save,
)
from fastpuzzle.crossword.engine.lists import letters_seen, sift_list
from fastpuzzle.crossword.engine.repeats import drop_taken, place


@inlined
def narrow(s: Search, lane: int, letters: int, reason: int) -> None:
    slot = s.owners[lane]
    if slot != NOBODY:
        save(s, slot)
        s.board[lane] = letters
        s.board[slot + REASON] |= reason
        enqueue(s, slot)


@inlined
def narrow_cells(s: Search, slot: int) -> None:
    """Leave in each cell only the letters that some candidate has there."""
    board = s.board
    for first in range(0, board[slot + LENGTH], LANES):
        lane = slot + MASKS + first
        before = vector.load(board, lane, LANES)
        after = before & letters_seen(s, slot, first)
        vector.store(board, lane, after)
        changed = vector.where(before ^ after)
        while changed:
            at = lane + lowest_bit(changed)
            narrow(s, s.twins[at], board[at], board[slot + REASON])
            changed &= changed - 1


@inlined
def revise(s: Search, slot: int) -> bool:
    board = s.board
    if board[slot + LIMIT]:
        sift_bitset(s, slot)
        if board[slot + LIMIT]:
            return True
    else:
        s.registers[WORK] += board[slot + SIZE]
        sift_list(s, slot)
    if len(s.copies) and board[slot + KIND] == OPEN:
        drop_taken(s, slot)
    size = board[slot + SIZE]
    s.registers[WORK] += size + 64
    if size:
        narrow_cells(s, slot)
    return place(s, slot) if size == 1 and board[slot + KIND] == OPEN else size > 0


@inlined
def propagate(s: Search) -> int:
    """The slot that is left with no word, or NOBODY."""
    while s.registers[WAITING]:
        slot = dequeue(s)
        if not revise(s, slot):
            s.registers[WAITING] = 0
            return slot
    return NOBODY
