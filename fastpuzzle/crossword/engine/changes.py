"""Changes to the board: the trail that undoes them, and the queue of slots that await them."""

from fastpuzzle._native.bits import popcount
from fastpuzzle._native.kernel import inlined
from fastpuzzle.crossword.engine.board import Board, Choice

FAILURES_WORTH = 16  # so many recent failures halve a slot's priority


@inlined
def wake(board: Board, index: int, square: int, positions: int, reason: int, share: float) -> None:
    """Save a slot and a square's mask on the trail, and queue the slot if a position changes.

    About this `share` of its words will be left. The slot that will have the fewest goes first.
    """
    control, slot = board.control, board.slots[index]
    change, candidates = board.trail[control.trail_top], slot.candidates
    control.trail_top += 1
    change.candidates = candidates
    change.mask, change.square, change.slot = board.masks[square], square, index
    is_new, fresh = candidates.changed == 0, 4096 * candidates.size / (FAILURES_WORTH + slot.weight)
    slot.priority = int(share * (fresh if is_new else slot.priority))
    board.queue[control.waiting] = index
    control.waiting += is_new & (positions != 0)
    candidates.changed |= positions
    candidates.reason |= reason


@inlined
def narrow(board: Board, square: int, letters: int, reason: int) -> None:
    """Leave only these letters in a cell, and tell the slot that crosses there."""
    link, before = board.squares[square], board.masks[square]
    share = popcount(letters) / popcount(before)
    wake(board, link.crossing, square, link.bit, reason, share)
    board.masks[square] = board.masks[link.twin] = letters


@inlined
def dequeue(board: Board) -> int:
    queue, least = board.queue, 1 << 62
    for place in range(board.control.waiting):
        least = min(least, board.slots[queue[place]].priority << 16 | place)
    board.control.waiting -= 1
    index, queue[least & 0xFFFF] = queue[least & 0xFFFF], queue[board.control.waiting]
    return index


@inlined
def undo(board: Board, choice: Choice) -> None:
    control = board.control
    for top in range(control.trail_top - 1, choice.trail_mark - 1, -1):
        change = board.trail[top]
        board.slots[change.slot].candidates = change.candidates
        board.masks[change.square] = board.masks[board.squares[change.square].twin] = change.mask
    control.trail_top = choice.trail_mark
    control.stack_top = control.own_from = choice.stack_mark
