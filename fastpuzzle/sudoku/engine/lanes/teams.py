"""What each lane is doing, and how idle lanes join a busy one.

Once no puzzle is left to load, an idle lane takes the oldest pending branch of a busy one. The
lanes on one puzzle are a *team*, and are ordered as a lone lane would have met their branches.
Only the head of a team may give the first solution or call a restart, and a lane's fuel also pays
for the sweeps of those ahead of it. So the answer never depends on who helped.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits, lowest_bit
from fastpuzzle._native.kernel import I32, I64, U8, U16, U32, Bytes, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Record
from fastpuzzle._native.vector import Vector, load, select, splat, spread, store, where
from fastpuzzle.sudoku.engine.lanes.frames import WORDS, copy
from fastpuzzle.sudoku.engine.lanes.propagate import LANES

EVERY_LANE = (1 << LANES) - 1
LANE_BITS = (1 << np.arange(LANES)).astype(np.uint32)
BOTTOMS = WORDS * np.arange(LANES, dtype=np.uint32)
LEVEL = LANES * WORDS  # the stacks are interleaved, so that their lower levels lie close together
DEPTH = 2 * 6 * 9 + 1  # two guesses settle one digit in one band
NOBODY = -1


class Job(NamedTuple):
    digits: Bytes  # 81 for each puzzle, from 0 to 9; or none, and instead
    masks: U16  # 81 masks of candidates for each puzzle
    limit: int
    solutions: U8
    counts: I64


class Lanes(Record):
    puzzle: Annotated[I32, LANES]  # Python may put NOBODY here between calls, to give a puzzle up
    fuel: Annotated[I32, LANES]  # sweeps left before the puzzle starts again
    top: Annotated[U32, LANES]  # where the lane's grid is in `frames`
    bottom: Annotated[U32, LANES]  # where its oldest pending branch is
    ahead: Annotated[U32, LANES]  # the set of the lane itself and those before it in its team
    attempt: Annotated[U16, LANES]
    frames: Annotated[U16, LEVEL * DEPTH]
    active: int  # a set of lanes, as are the next two
    waiting: int  # solved, but a lane ahead may yet find an earlier solution
    guessed: int  # whose grid rests on a guess
    first_attempt: int  # that of each puzzle as it is loaded
    loaded: int  # how many puzzles have been given a lane


@inlined
def whole(per_lane: np.ndarray) -> Vector:
    return load(per_lane, 0, LANES)


@inlined
def own_bit() -> Vector:
    return whole(view(LANE_BITS, np.uint32))


@inlined
def flags(members: int) -> Vector:
    """All ones in the lanes of a set."""
    return spread(np.uint32, LANES, members)


@inlined
def team_of(lanes: Lanes, lane: int) -> int:
    return where(whole(lanes.puzzle) == lanes.puzzle[lane])


@inlined
def heads(lanes: Lanes, active: int) -> int:
    return where(whole(lanes.ahead) & active == own_bit())


@inlined
def behind(lanes: Lanes, lane: int) -> int:
    return where(whole(lanes.ahead) & 1 << lane) & ~(1 << lane)


@inlined
def new_stack(lanes: Lanes, lane: int) -> U16:
    """Returns the one frame that is on it."""
    lanes.top[lane] = lanes.bottom[lane] = WORDS * lane
    return lanes.frames[WORDS * lane :]


@inlined
def reset(lanes: Lanes, loaded: int) -> None:
    lanes.active = lanes.waiting = lanes.guessed = lanes.first_attempt = 0
    lanes.loaded = loaded
    store(lanes.ahead, 0, own_bit())
    store(lanes.top, 0, whole(view(BOTTOMS, np.uint32)))


@inlined
def recruit(lanes: Lanes, active: int) -> int:
    """Give idle lanes a pending branch each. Returns the lanes that are active now."""
    ahead = whole(lanes.ahead)
    for giver in bits(where(whole(lanes.top) > whole(lanes.bottom)) & active):
        if active == EVERY_LANE:
            break
        taker = lowest_bit(~active)
        copy(lanes.frames[lanes.bottom[giver] :], new_stack(lanes, taker))
        lanes.bottom[giver] += LEVEL
        lanes.puzzle[taker], lanes.fuel[taker] = lanes.puzzle[giver], lanes.fuel[giver]
        lanes.attempt[taker] = lanes.attempt[giver]
        lanes.guessed |= 1 << taker
        # The taker comes right behind the giver.
        ahead &= ~(1 << taker)
        ahead = select(own_bit() & 1 << taker, splat(np.uint32, LANES, ahead[giver]), ahead)
        ahead |= (ahead & 1 << giver != 0) & (own_bit() != 1 << giver) & 1 << taker
        active |= 1 << taker
    store(lanes.ahead, 0, ahead)
    return active
