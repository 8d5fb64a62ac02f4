"""Depth-first search over the letters of cells, which can be paused and taken up again.

Each level has a record in `choices`. Level 0 is the root, whose one try keeps the letters that
it is given. When all letters of a level have failed, the search jumps back to the last level
that had a part in any of those failures.
"""

from fastpuzzle._native import random
from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import F32, I32, I64, inlined, kernel
from fastpuzzle.crossword.engine.bitsets import allow_all
from fastpuzzle.crossword.engine.board import (
    DEPTH,
    FAILURES_LEFT,
    FOUND,
    GIVEN,
    KEY,
    KIND,
    LENGTH,
    NOBODY,
    OPEN,
    PATIENCE,
    RANDOM,
    REASON,
    RESTARTS,
    STACK_TOP,
    TRAIL_TOP,
    WORK,
    Search,
    enqueue,
    undo,
)
from fastpuzzle.crossword.engine.branching import (
    best_letter,
    keep_favourites,
    rate_letters,
    tightest_cell,
)
from fastpuzzle.crossword.engine.propagation import narrow, propagate
from fastpuzzle.crossword.engine.repeats import entry_of, key_of, word_in

LANE, UNTRIED, TRAIL_MARK, STACK_MARK, CONFLICT = range(5)
CHOICE = 5
EVERY_LEVEL = -1

PAUSED, FINISHED, CRAMPED = range(3)

FIRST_PATIENCE = 3  # failures for each slot
MEMORY = 0.85  # the share of a slot's weight that outlasts a restart
USUAL_LENGTH = 5  # in a search for fills, the failures of longer slots weigh more
FOR_EVER = 1 << 62


@inlined
def choice_at(s: Search, depth: int) -> I64:
    return s.choices[depth * CHOICE : (depth + 1) * CHOICE]


@inlined
def promises_at(s: Search, depth: int) -> F32:
    return s.promises[depth * s.words.alphabet : (depth + 1) * s.words.alphabet]


@inlined
def enter(s: Search, depth: int, lane: int, letters: int) -> None:
    choice, board = choice_at(s, depth), s.board
    choice[LANE], choice[UNTRIED] = lane, letters
    choice[TRAIL_MARK], choice[STACK_MARK] = s.registers[TRAIL_TOP], s.registers[STACK_TOP]
    choice[CONFLICT] = board[s.owners[lane] + REASON] | board[s.owners[s.twins[lane]] + REASON]
    s.registers[DEPTH] = depth


@inlined
def try_next(s: Search, depth: int) -> int:
    """Put the level's next letter in its cell. Returns the slot that fails, or NOBODY."""
    choice = choice_at(s, depth)
    lane, letters = choice[LANE], choice[UNTRIED]
    undo(s, choice[TRAIL_MARK], choice[STACK_MARK])
    if depth:
        first = lowest_bit(letters) if s.counting else best_letter(letters, promises_at(s, depth))
        letters = 1 << first
    choice[UNTRIED] ^= letters
    if letters != s.board[lane]:
        for _ in range(2):
            narrow(s, lane, letters, 1 << (depth & 63))
            lane = s.twins[lane]
    return propagate(s)


@inlined
def jump_back(s: Search, depth: int) -> None:
    conflict = choice_at(s, depth)[CONFLICT]
    if depth < 64:  # deeper levels share their bit with one above
        conflict &= ~(1 << depth)
    depth -= 1
    while depth > 0 and not conflict >> (depth & 63) & 1:
        depth -= 1
    choice_at(s, depth)[CONFLICT] |= conflict
    s.registers[DEPTH] = depth


@inlined
def restart(s: Search) -> None:
    """Start again from the root, without the letters that the first level has ruled out."""
    keep_favourites(s)
    first = choice_at(s, 1)
    letters = first[UNTRIED] | s.board[first[LANE]]
    undo(s, first[TRAIL_MARK], first[STACK_MARK])
    enter(s, 0, first[LANE], letters)
    for slot in s.slots:
        s.weights[slot] *= MEMORY
        s.troubled[slot] = False
    s.registers[RESTARTS] += 1
    s.registers[PATIENCE] += s.registers[PATIENCE] // 10
    s.registers[FAILURES_LEFT] = s.registers[PATIENCE]


@inlined
def note_failure(s: Search, depth: int, slot: int) -> None:
    choice_at(s, depth)[CONFLICT] |= s.board[slot + REASON]
    s.weights[slot] += 1 if s.counting else s.board[slot + LENGTH] / USUAL_LENGTH
    s.failures[slot] += 1
    s.troubled[slot] |= s.registers[FAILURES_LEFT] <= s.registers[PATIENCE] // 100
    s.registers[FAILURES_LEFT] -= 1
    if s.registers[FAILURES_LEFT] <= 0 and depth:
        restart(s)


@inlined
def note_fill(s: Search, depth: int, fills: I32) -> None:
    """A fill is the letter of each cell, and then the word of each slot, or -1."""
    if len(fills):
        row = fills[s.registers[FOUND] * (len(s.cells) + len(s.slots)) :]
        for at in range(len(s.cells)):
            row[at] = lowest_bit(s.board[s.cells[at]])
        for at in range(len(s.slots)):
            slot = s.slots[at]
            row[len(s.cells) + at] = word_in(s, slot) if s.board[slot + KIND] == OPEN else -1
    choice_at(s, depth)[CONFLICT] = EVERY_LEVEL
    s.registers[FOUND] += 1
    s.registers[FAILURES_LEFT] = FOR_EVER  # a restart would find this fill again


@inlined
def advance(s: Search, depth: int, fills: I32) -> None:
    failed = try_next(s, depth)
    if failed != NOBODY:
        note_failure(s, depth, failed)
        return
    lane = tightest_cell(s)
    if lane == NOBODY:
        note_fill(s, depth, fills)
        return
    enter(s, depth + 1, lane, s.board[lane])
    if not s.counting:
        rate_letters(s, lane, promises_at(s, depth + 1))


@kernel
def begin(s: Search, seed: int) -> None:
    """Make ready to search from the masks and limits on the board."""
    s.registers[:] = 0
    patience = FOR_EVER if s.counting else FIRST_PATIENCE * max(len(s.slots), 64)
    s.registers[PATIENCE] = s.registers[FAILURES_LEFT] = patience
    random.start_stream(s.registers[RANDOM:], seed, 0)
    for slot in s.slots:
        if s.board[slot + KIND] == GIVEN:
            s.board[slot + KEY] = key_of(entry_of(s.board, slot))
        else:
            allow_all(s, slot)
            enqueue(s, slot)
    enter(s, 0, NOBODY, -1)


@kernel
def run(s: Search, budget: int, wanted: int, fills: I32) -> int:
    """Search on for about `budget` units of work, or until `wanted` more fills are found."""
    registers = s.registers
    registers[WORK] = registers[FOUND] = 0
    while registers[WORK] < budget and registers[FOUND] < wanted:
        depth = registers[DEPTH]
        if not choice_at(s, depth)[UNTRIED]:
            if not depth:
                return FINISHED
            jump_back(s, depth)
            continue
        if registers[STACK_TOP] + s.level_room > len(s.stack) or registers[TRAIL_TOP] + len(
            s.board
        ) > len(s.trail):
            return CRAMPED
        advance(s, depth, fills)
    return PAUSED
