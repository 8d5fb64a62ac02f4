"""The state of a search, and how changes to it are undone.

The board holds one record for each slot, and a slot is known by the offset of its record. A lane
is the offset of one of its masks, the set of letters that a cell may still hold. A cell where
two slots cross has a lane in each: twins, which are kept equal.

    slot                slot + SAVED        slot + MASKS
    | 8 fixed fields    | 8 that change     | a mask for each letter, 0s up to a multiple of 8 |
                        '------- copied to the trail before a level first changes them -------'

A slot's candidates lie on the stack: a bitset while they are many, and then a list of word
numbers, best score first. Each level writes its own copy, so undoing moves no words.
"""

from typing import NamedTuple

from fastpuzzle._native import vector
from fastpuzzle._native.kernel import F32, I32, I64, U8, inlined

LANES = 8
NOBODY = 0  # no slot and no lane: the board starts with an empty record

LENGTH = 0
KIND = 1
FIRST_WORD = 2  # where the words of this slot start in `Lexicon.merits`,
TEXT = 3  # in `Lexicon.letters`
INDEX = 4  # and in `Lexicon.rows`
STRIDE = 5
FIRST_PEER, PEERS_END = 6, 7  # the records of the slots of this length
SAVED = 8
START = 8  # of the candidates on the stack
SIZE = 9  # their number
LIMIT = 10  # a bitset covers this many words; 0 for a list
LEVEL = 11  # the last that changed this record
REASON = 12  # the levels whose choices have narrowed this slot, as bits modulo 64
KEY = 13  # a hash of the entry once there is only one; else 0
QUEUED = 14
MASKS = 16

OPEN, GIVEN, PARTIAL = range(3)  # kinds; a partial slot has a cell that is left unfilled

# The registers
DEPTH, STACK_TOP, TRAIL_TOP = 0, 1, 2
OWN_FROM = 3  # candidates from here up on the stack are this level's, and are changed in place
WAITING = 4  # slots in the queue
WORK, FOUND = 5, 6  # since the kernel was called; a unit of work takes about a nanosecond
RESTARTS = 7
PATIENCE = 8  # the failures that this round may have
FAILURES_LEFT = 9
RANDOM = 10
REGISTERS = 11


class Lexicon(NamedTuple):
    """All words, one shelf after another. A shelf has words of one length, best first."""

    letters: U8
    rows: I64  # of the index
    merits: F32  # how much a fill would like each word, up to 1
    alphabet: int


class Search(NamedTuple):
    words: Lexicon
    twins: I32  # by lane
    owners: I32  # by lane, its slot
    cells: I32  # one lane of each cell to fill
    slots: I32
    copies: I32  # by word, how often it must be placed; empty unless all words must be
    max_shared: int
    longest_list: int  # a slot with more candidates keeps them as a bitset
    counting: bool
    level_room: int  # the most that one level can add to the stack
    board: I64
    registers: I64
    queue: I32
    holders: I32  # by word, the slot that took its last copy
    weights: F32  # by slot, its recent failures
    failures: I64  # by slot, all of them
    troubled: U8  # by slot, whether it failed just before the restart that is coming
    favourites: I64  # by lane, the letter that the cell had before the last restart
    choices: I64
    promises: F32
    stack: I32
    trail: I64


@inlined
def padded(length: int) -> int:
    return length + LANES - 1 & -LANES


@inlined
def masks_of(board: I64, slot: int) -> I64:
    return board[slot + MASKS : slot + MASKS + padded(board[slot + LENGTH])]


@inlined
def list_of(s: Search, slot: int) -> I32:
    start = s.board[slot + START]
    return s.stack[start : start + s.board[slot + SIZE]]


@inlined
def copy_record(source: I64, start: int, target: I64, to: int, size: int) -> None:
    for at in range(0, size, LANES):
        vector.store(target, to + at, vector.load(source, start + at, LANES))


@inlined
def save(s: Search, slot: int) -> None:
    """Call this before changing a slot."""
    board, depth = s.board, s.registers[DEPTH]
    if board[slot + LEVEL] != depth:
        top, size = s.registers[TRAIL_TOP], MASKS - SAVED + padded(board[slot + LENGTH])
        copy_record(board, slot + SAVED, s.trail, top, size)
        s.trail[top + size] = slot
        s.registers[TRAIL_TOP] = top + size + 1
        board[slot + LEVEL] = depth


@inlined
def undo(s: Search, trail_mark: int, stack_mark: int) -> None:
    top = s.registers[TRAIL_TOP]
    while top > trail_mark:
        slot = s.trail[top - 1]
        size = MASKS - SAVED + padded(s.board[slot + LENGTH])
        top -= size + 1
        copy_record(s.trail, top, s.board, slot + SAVED, size)
    s.registers[TRAIL_TOP] = top
    s.registers[STACK_TOP] = s.registers[OWN_FROM] = stack_mark


@inlined
def enqueue(s: Search, slot: int) -> None:
    s.queue[s.registers[WAITING]] = slot
    s.registers[WAITING] += 1 - s.board[slot + QUEUED]
    s.board[slot + QUEUED] = 1


@inlined
def dequeue(s: Search) -> int:
    """The waiting slot with the fewest candidates: the cheapest, and the likeliest to fail."""
    last, least = s.registers[WAITING] - 1, 1 << 62
    for place in range(last + 1):
        least = min(least, s.board[s.queue[place] + SIZE] << 20 | place)
    place = least & (1 << 20) - 1
    slot = s.queue[place]
    s.queue[place] = s.queue[last]
    s.registers[WAITING] = last
    s.board[slot + QUEUED] = 0
    return slot
