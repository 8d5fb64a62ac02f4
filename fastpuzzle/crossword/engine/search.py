"""Depth-first search over the letters of cells, which can be paused and taken up again.

Level 0 is the root, which chooses nothing. When all letters of a level have failed, the search
jumps back to the last level that had a part in any of those failures.
"""

from fastpuzzle._native import random
from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import I32, I64, helper, inlined, kernel
from fastpuzzle.crossword.engine.board import ADAPTIVE, COUNTING, GIVEN, NONE, OPEN, Board, Slot
from fastpuzzle.crossword.engine.branching import (
    best_letter,
    keep_favourites,
    next_cell,
    rate_letters,
)
from fastpuzzle.crossword.engine.changes import dequeue, narrow, undo, wake
from fastpuzzle.crossword.engine.judging import unwanted_slot
from fastpuzzle.crossword.engine.propagation import revise
from fastpuzzle.crossword.engine.repeats import entry_of, key_of

PAUSED, FINISHED, CRAMPED = range(3)
EVERY_LEVEL = -1

FIRST_PATIENCE = 3  # failures for each slot
MEMORY = 0.85  # the share of a slot's weight that outlasts a restart
FADING_PERIOD = 128  # a count never restarts, so its weights fade after so many failures
USUAL_LENGTH = 5  # in a search for fills, the failures of longer slots weigh more
FOR_EVER = 1 << 62


@inlined
def descend(board: Board, square: int) -> None:
    control, link = board.control, board.squares[square]
    control.depth += 1
    choice = board.choices[control.depth]
    choice.square, choice.untried = square, board.masks[square]
    choice.trail_mark, choice.stack_mark = control.trail_top, control.stack_top
    choice.conflict = board.slots[link.slot].candidates.reason
    choice.conflict |= board.slots[link.crossing].candidates.reason
    if control.order != COUNTING:
        rate_letters(board, choice)


@inlined
def jump_back(board: Board) -> None:
    depth = board.control.depth
    conflict = board.choices[depth].conflict
    if depth < 64:  # deeper levels share their bit with one above
        conflict &= ~(1 << depth)
    depth -= 1
    while depth > 0 and not conflict >> (depth & 63) & 1:
        depth -= 1
    board.choices[depth].conflict |= conflict
    board.control.depth = depth


@inlined
def try_next(board: Board) -> None:
    """Put the level's next letter in its cell. After a restart, the root keeps all of its own."""
    control = board.control
    choice = board.choices[control.depth]
    undo(board, choice)
    letters = 1 << best_letter(choice) if control.depth else choice.untried
    choice.untried ^= letters
    index, level = board.squares[choice.square].slot, 1 << (control.depth & 63)
    position = choice.square - board.slots[index].first_square
    wake(board, index, choice.square, 1 << (position & 63), level, 0.1)
    narrow(board, choice.square, letters, level)


@helper
def restart(board: Board) -> None:
    """Start again from the root, without the letters that the first level has ruled out."""
    control, root, first = board.control, board.choices[0], board.choices[1]
    keep_favourites(board)
    root.square, root.untried = first.square, first.untried | board.masks[first.square]
    root.trail_mark, root.stack_mark = first.trail_mark, first.stack_mark
    for slot in board.slots:
        slot.weight *= MEMORY
        slot.troubled = False
    control.depth = 0
    control.restarts += 1
    control.patience += control.patience // 10
    control.failures_left = control.patience


@inlined
def note_failure(board: Board, index: int, reason: int) -> None:
    control, slot = board.control, board.slots[index]
    board.choices[control.depth].conflict |= reason
    slot.weight += 1 if control.order == COUNTING else slot.length / USUAL_LENGTH
    slot.failures += 1
    control.failures += 1
    if control.order == COUNTING and control.failures % FADING_PERIOD == 0:
        for other in board.slots:
            other.weight *= MEMORY
    slot.troubled |= 100 * min(control.failures_left, 1 << 40) <= control.patience
    control.waiting = 0
    control.failures_left -= 1
    if control.failures_left <= 0 and control.depth:
        restart(board)


@inlined
def note_fill(board: Board, rows: I32) -> None:
    control = board.control
    if len(rows):
        row = rows[control.found * (control.area + len(board.slots)) :]
        row[: control.area] = NONE
        for square in board.cells:
            row[board.squares[square].cell] = lowest_bit(board.masks[square])
        for index in range(len(board.slots)):
            row[control.area + index] = board.slots[index].word
    board.choices[control.depth].conflict = EVERY_LEVEL
    control.found += 1
    control.failures_left = FOR_EVER  # a restart would find this fill again


@inlined
def holds(board: Board, slot: Slot, word: int) -> bool:
    """Whether a slot's masks have just the letters of this word of its group."""
    first = slot.group.first_letter + (word - slot.group.first_word) * slot.length
    for position in range(slot.length):
        if board.masks[slot.first_square + position] != 1 << board.words.letters[first + position]:
            return False
    return True


@inlined
def reaching(scores: I64, floor: int) -> int:
    """How many of some falling scores are at least `floor`."""
    low, high = 0, len(scores)
    while low < high:
        middle = low + high >> 1
        low, high = (middle + 1, high) if scores[middle] >= floor else (low, middle)
    return low


@kernel
def begin(board: Board, start: I32, floors: I64, seed: int) -> None:
    """Make ready to search for fills that have the letters of a row.

    A slot keeps its word from that row, with no search, if all of that word's letters are there.
    Any other needs a word with the score in `floors`, unless that is empty.
    """
    control, root = board.control, board.choices[0]
    board.masks[:], board.holders[:] = board.first_masks, NONE
    for square in board.cells:
        link = board.squares[square]
        if start[link.cell] != NONE:
            board.masks[square] = board.masks[link.twin] = 1 << start[link.cell]
    control.depth = control.stack_top = control.own_from = control.trail_top = 0
    control.waiting = control.restarts = root.untried = 0
    patience = FIRST_PATIENCE * max(len(board.slots), 64)
    control.patience = control.failures_left = patience if control.order == ADAPTIVE else FOR_EVER
    random.start_stream(control.random, seed, 0)
    for index in range(len(board.slots)):
        slot, word = board.slots[index], start[control.area + index]
        slot.kind, slot.limit, slot.word = slot.first_kind, slot.first_limit, NONE
        if word != NONE and holds(board, slot, word):
            slot.kind, slot.word = GIVEN, word
        if len(floors) and slot.kind == OPEN:
            scores = board.words.scores[slot.group.first_word :]
            slot.limit = reaching(scores[: slot.limit], floors[index])
        candidates, slot.judged = slot.candidates, 0
        candidates.start, candidates.size = NONE, slot.limit
        candidates.stride = candidates.reason = candidates.changed = 0
        candidates.key = key_of(entry_of(board.masks, slot)) if slot.kind == GIVEN else 0
        wake(board, index, slot.first_square, 0 if slot.kind == GIVEN else 1, 0, 1.0)
    control.propagating, control.refused = True, False


@kernel
def run(board: Board, budget: int, wanted: int, rows: I32) -> int:
    """Search on for about `budget` units of work, or until `wanted` more fills are found."""
    control = board.control
    control.work = control.found = 0
    stack_end = len(board.stack) - control.stack_room
    trail_end = len(board.trail) - control.trail_room
    while control.work < budget and control.found < wanted:
        if control.stack_top > stack_end or control.trail_top > trail_end:
            return CRAMPED
        if control.waiting:
            failed = dequeue(board)
            if revise(board, failed):
                continue
            reason = board.slots[failed].candidates.reason
        elif control.propagating:
            failed, reason = unwanted_slot(board) if control.avoided else (NONE, 0)
            control.refused |= failed != NONE
        else:
            while control.depth and not board.choices[control.depth].untried:
                jump_back(board)
            if not board.choices[control.depth].untried:
                return FINISHED
            try_next(board)
            control.propagating = True
            continue
        control.propagating = False
        if failed != NONE:
            note_failure(board, failed, reason)
            continue
        square = next_cell(board)
        if square != NONE:
            descend(board, square)
        else:
            note_fill(board, rows)
    return PAUSED
