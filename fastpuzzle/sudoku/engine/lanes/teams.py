"""What each lane is doing, and how idle lanes join a busy one.

Once no puzzle is left to load, an idle lane takes the oldest pending branch of a busy one. The
lanes on one puzzle are a *team*, and are ordered as a lone lane would have met their branches.
Only the head of a team may give the first solution or call a restart, and a lane's fuel also pays
for the sweeps of those ahead of it. So the answer never depends on who helped.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.bits import lowest_bit
from fastpuzzle._native.kernel import I32, I64, U16, Bytes, inlined
from fastpuzzle._native.memory import as_vectors, view
from fastpuzzle._native.vector import Vector, load, select, store, where
from fastpuzzle.sudoku.engine.lanes.frames import FRAME
from fastpuzzle.sudoku.engine.lanes.propagate import LANES, lanes_of

EVERY_LANE = (1 << LANES) - 1
LANE_BITS = (1 << np.arange(LANES)).astype(np.uint16)
LEVEL = LANES * FRAME  # the stacks are interleaved, so that their lower levels lie close together
DEPTH = 2 * 6 * 9 + 1  # two guesses settle one digit in one band
NOBODY = -1
HEADER_BYTES = 320
MEMORY_BYTES = HEADER_BYTES + 32 * LEVEL * DEPTH
ACTIVE, WAITING, LOADED = range(3)


class Lanes(NamedTuple):
    puzzle: I32  # Python may put NOBODY here between calls, to give a puzzle up
    fuel: I32  # sweeps left before the puzzle starts again
    top: U16  # where the lane's grid is in `frames`
    bottom: U16  # where its oldest pending branch is
    ahead: U16  # the set of the lane itself and those before it in its team
    attempt: U16
    guessed: U16  # not zero once the grid rests on a guess
    progress: I64  # ACTIVE and WAITING, which are sets of lanes, and the puzzles LOADED
    frames: np.ndarray


@inlined
def lanes_in(memory: Bytes) -> Lanes:
    wide, narrow = view(memory, np.int32), view(memory, np.uint16)
    return Lanes(
        wide[0:16],
        wide[16:32],
        narrow[64:80],
        narrow[80:96],
        narrow[96:112],
        narrow[112:128],
        narrow[128:144],
        view(memory, np.int64)[36:39],
        as_vectors(narrow[HEADER_BYTES // 2 :], LANES),
    )


@inlined
def whole(per_lane: np.ndarray) -> Vector:
    return load(per_lane, 0, LANES)


@inlined
def own_bit() -> Vector:
    return whole(view(LANE_BITS, np.uint16))


@inlined
def flags(members: int) -> Vector:
    """All ones in the lanes of a set."""
    return own_bit() & members != 0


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
def empty_stack(lanes: Lanes, lane: int) -> np.ndarray:
    """Returns the one frame that is left on it."""
    lanes.top[lane] = lanes.bottom[lane] = FRAME * lane
    return lanes.frames[FRAME * lane :]


@inlined
def reset(lanes: Lanes) -> None:
    lanes.progress[:] = 0
    store(lanes.ahead, 0, own_bit())
    for lane in range(LANES):
        empty_stack(lanes, lane)


@inlined
def recruit(lanes: Lanes, active: int) -> int:
    """Give idle lanes a pending branch each. Returns the lanes that are active now."""
    givers = where(whole(lanes.top) > whole(lanes.bottom)) & active
    ahead = whole(lanes.ahead)
    while givers and active != EVERY_LANE:
        giver, taker = lowest_bit(givers), lowest_bit(~active)
        frame, oldest = empty_stack(lanes, taker), lanes.frames[lanes.bottom[giver] :]
        for part in range(FRAME):
            frame[part] = oldest[part]
        lanes.bottom[giver] += LEVEL
        lanes.puzzle[taker], lanes.fuel[taker] = lanes.puzzle[giver], lanes.fuel[giver]
        lanes.attempt[taker], lanes.guessed[taker] = lanes.attempt[giver], 1
        # The taker comes right behind the giver.
        ahead &= ~(1 << taker)
        ahead = select(flags(1 << taker), lanes_of(ahead[giver]), ahead)
        ahead |= (ahead & 1 << giver != 0) & ~flags(1 << giver) & 1 << taker
        active |= 1 << taker
        givers &= givers - 1
    store(lanes.ahead, 0, ahead)
    return active
