"""Search one grid at a time, which is quicker than filling 32 lanes with a few easy ones.

A search that turns out long moves into a lane as it stands, and `search` goes on with it.
"""

import numpy as np

from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import U8, U16, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import as_vectors, scratch, vectors
from fastpuzzle.sudoku.engine.lanes.bands import ALL_DIGITS
from fastpuzzle.sudoku.engine.lanes.boxes import WIDTH, WORD_OF, WORDS, choose, split, sweep
from fastpuzzle.sudoku.engine.lanes.choose import CALM_AFTER_A_GUESS, CALM_AT_FIRST, LONG_ATTEMPT
from fastpuzzle.sudoku.engine.lanes.frames import from_masks
from fastpuzzle.sudoku.engine.lanes.teams import DEPTH, LEVEL, Job, Lanes, new_stack, reset

# The sweeps before a search moves to the lanes: more if it would be the only one there.
SWEEPS, MORE_SWEEPS = 20, 230
# Idle lanes take the oldest branches. Under a deep stack, those are too far ahead to be of help.
DEEP = 14
STACK_WORDS = WORDS * DEPTH
NOT_A_GRID, UNFINISHED = -1, -2
ZERO = ord("0")

NOT_A_CELL = 0x8000
MASK_OF_DIGIT = np.array([ALL_DIGITS, *1 << np.arange(9)], np.uint16)
MASK_OF_CHARACTER = np.full(256, NOT_A_CELL, np.uint16)
MASK_OF_CHARACTER[[*b"0123456789."]] = [*MASK_OF_DIGIT, ALL_DIGITS]


@helper
def hand_over(stack: U16, depth: int, lanes: Lanes, lane: int) -> None:
    masks = scratch(np.uint16, 81)
    new_stack(lanes, lane)
    for level in range(depth + 1):
        for cell in range(81):
            masks[cell] = stack[WORDS * level + WORD_OF[cell]]
        lanes.top[lane] = lanes.bottom[lane] + LEVEL * level
        from_masks(masks, lanes.frames[lanes.top[lane] :])
    lanes.puzzle[lane], lanes.attempt[lane] = lane, 0
    lanes.active |= 1 << lane


@helper
def count(stack: U16, limit: int, solution: U8, zero: int, lanes: Lanes, lane: int) -> int:
    """Count the solutions of the grid at the bottom of the stack, and write out the first."""
    cells, orders = vectors(np.uint16, WIDTH, 9), vectors(np.uint16, WIDTH, 12)
    levels = as_vectors(stack, WIDTH)
    found, depth, calm = 0, 0, CALM_AT_FIRST
    copy(levels, cells)
    sweeps, most = 0, SWEEPS + MORE_SWEEPS // (lanes.loaded * lanes.loaded)
    while sweeps < most or (depth >= DEEP and not found and sweeps < LONG_ATTEMPT):
        sweeps += 1
        dead, solved, changed = sweep(cells, orders)
        if solved and not found:
            copy(cells, levels[9 * depth :])
            for cell in range(81):
                solution[cell] = zero + 1 + lowest_bit(stack[WORDS * depth + WORD_OF[cell]])
        if dead or solved:
            found, depth = found + solved, depth - 1
            if found == limit or depth < 0:
                return found
            copy(levels[9 * depth :], cells)
        elif changed <= calm:
            digit, triad = choose(orders)
            if digit:
                split(cells, levels[9 * depth :], digit, triad)
                depth, calm = depth + 1, CALM_AFTER_A_GUESS
    copy(cells, levels[9 * depth :])
    hand_over(stack, depth, lanes, lane)
    lanes.fuel[lane] = LONG_ATTEMPT - sweeps
    lanes.guessed |= (calm != CALM_AT_FIRST) << lane
    return found


@inlined
def copy(old: np.ndarray, new: np.ndarray) -> None:
    for k in range(9):
        new[k] = old[k]


@kernel
def search_each(job: Job, lanes: Lanes) -> int:
    """Start a job of at most 32 puzzles. Returns 0 if that is all, and otherwise resume it."""
    stack = scratch(np.uint16, STACK_WORDS)
    reset(lanes, len(job.counts))
    for puzzle in range(len(job.counts)):
        first = 81 * puzzle
        stack[:WORDS] = 0
        for cell in range(81):
            i = first + cell
            stack[WORD_OF[cell]] = job.masks[i] if len(job.masks) else MASK_OF_DIGIT[job.digits[i]]
        job.counts[puzzle] = count(stack, job.limit, job.solutions[first:], 0, lanes, puzzle)
    return lanes.active


@kernel
def solve_text(text: Bytes, solution: U8, lanes: Lanes) -> int:
    """From 81 characters to 81. Returns 1 or 0 for the solutions found, or one of the two codes."""
    if len(text) != 81:
        return NOT_A_GRID
    stack, seen = scratch(np.uint16, STACK_WORDS), 0
    stack[:WORDS] = 0
    for cell in range(81):
        stack[WORD_OF[cell]] = mask = MASK_OF_CHARACTER[text[cell]]
        seen |= mask
    if seen & NOT_A_CELL:
        return NOT_A_GRID
    reset(lanes, 1)
    found = count(stack, 1, solution, ZERO, lanes, 0)
    return UNFINISHED if lanes.active else found
