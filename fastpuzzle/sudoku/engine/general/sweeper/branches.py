"""The branches that wait their turn. Each lane has a stack, and an idle lane takes from another."""

from typing import Annotated, NamedTuple

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import U16, inlined
from fastpuzzle._native.records import Int32, Record, Records
from fastpuzzle.sudoku.engine.general.sweeper.propagators import LANES

ALL_LANES = (1 << LANES) - 1


class Stack(Record):
    bottom: Int32
    top: Int32
    guessed: Int32  # the cell of the lane's last guess


class Stacks(Record):
    busy: int  # a mask of the lanes that hold a grid,
    stocked: int  # and of those whose stack is not empty
    kept: Annotated[U16, LANES]  # zero where a lane has just been given another grid
    of_lane: Annotated[Records[Stack], LANES]


class Branches(NamedTuple):
    """Each guess places a digit, so a stack is never higher than the grid has cells."""

    cells: int
    frames: U16  # a frame is a mask for each cell, and then the cell that was guessed
    stacks: Stacks


@inlined
def frame_of(branches: Branches, lane: int, height: int) -> U16:
    length = branches.cells + 1
    return branches.frames[(height * LANES + lane) * length :][:length]


@inlined
def start_in_one_lane(stacks: Stacks) -> None:
    stacks.busy, stacks.stocked, stacks.kept[:] = 1, 0, 0
    for stack in stacks.of_lane:
        stack.bottom = stack.top = stack.guessed = 0


@inlined
def guess(branches: Branches, board: U16, lane: int, cell: int, digit: int) -> None:
    """Place the digit, which is a mask, and keep the grid without it for later."""
    stack = branches.stacks.of_lane[lane]
    frame = frame_of(branches, lane, stack.top)
    for other in range(branches.cells):
        frame[other] = board[other * LANES + lane]
    frame[cell] ^= digit
    board[cell * LANES + lane] = digit
    frame[branches.cells] = stack.guessed = cell
    stack.top += 1
    branches.stacks.stocked |= 1 << lane


@inlined
def take_up(branches: Branches, board: U16, lane: int, owner: int, height: int) -> None:
    stacks, frame = branches.stacks, frame_of(branches, owner, height)
    for cell in range(branches.cells):
        board[cell * LANES + lane] = frame[cell]
    stacks.of_lane[lane].guessed, stacks.kept[lane] = frame[branches.cells], 0
    stacks.busy |= 1 << lane
    if stacks.of_lane[owner].bottom == stacks.of_lane[owner].top:
        stacks.stocked ^= 1 << owner


@inlined
def best_stocked(stacks: Stacks) -> int:
    best, most = 0, 0
    for lane in bits(stacks.stocked):
        waiting = stacks.of_lane[lane].top - stacks.of_lane[lane].bottom
        if waiting > most:
            best, most = lane, waiting
    return best


@inlined
def refill(branches: Branches, board: U16) -> None:
    """Give each idle lane its own newest branch, or else the oldest one of another."""
    stacks = branches.stacks
    for lane in bits(stacks.stocked & ~stacks.busy):
        stacks.of_lane[lane].top -= 1
        take_up(branches, board, lane, lane, stacks.of_lane[lane].top)
    for lane in bits(ALL_LANES & ~stacks.busy):
        if not stacks.stocked:
            break
        owner = best_stocked(stacks)
        stacks.of_lane[lane].bottom = stacks.of_lane[lane].top = 0
        stacks.of_lane[owner].bottom += 1
        take_up(branches, board, lane, owner, stacks.of_lane[owner].bottom - 1)
