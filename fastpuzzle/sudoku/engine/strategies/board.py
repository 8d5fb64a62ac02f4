"""The pencil marks of one grid, kept both by cell and by digit.

    marks    [cell]           its candidates, a bit for each digit; 0 once its value is applied
    places   [digit][unit]    where the digit can go, a bit for each position in the unit
             [size][unit]     the positions that still have marks
             [size + 1][unit] the CLOCK when the unit last changed
    sight    [cell][unit]     the positions that share a unit with the cell, itself left out
    overlap  [unit][other]    the positions of the unit that lie in the other
    homes    [cell]           how many units it is in, then for each: | unit | position: 5 bits |

Units are the rows, the columns, the regions and the diagonals. A row of `places`, `sight` or
`overlap` is `stride` long, so that one vector covers all the units of a 9×9 grid.
"""

from typing import NamedTuple

from fastpuzzle._native import vector
from fastpuzzle._native.bits import lowest_bit, popcount
from fastpuzzle._native.kernel import I32, I64, U32, helper, inlined

LANES = 32
HOME_ROOM = 8
ROWS, COLUMNS, REGIONS, DIAGONALS = range(4)

# The entries of `Board.at`. A strategy found nothing at the clock's time SINCE, so it can pass
# over what has not changed. From DIGIT_CLOCKS on is when each digit last changed.
FILLED, APPLIED, CLOSED, BROKEN, CLOCK, SINCE, DIGIT_CLOCKS = range(7)
COUNTERS = DIGIT_CLOCKS + 25


class Board(NamedTuple):
    size: int
    stride: int
    unit_count: int
    units: I32
    homes: I32
    sight: U32
    overlap: U32
    peers: U32  # [cell][other]: all ones if they share a unit
    marks: U32
    places: U32
    values: U32  # for each cell its digit's bit, or 0
    filled: U32  # the cells that have a value, in order
    at: U32
    notes: I64  # see `steps`
    room: I32  # for the chains


@inlined
def cell_at(board: Board, unit: int, positions: int) -> int:
    """The cell at the first of these positions."""
    return board.units[unit * board.size + lowest_bit(positions)]


@inlined
def homes_of(board: Board, cell: int) -> I32:
    start = cell * HOME_ROOM + 1
    return board.homes[start : start + board.homes[start - 1]]


@inlined
def places_of(board: Board, digit: int, unit: int) -> int:
    return board.places[digit * board.stride + unit]


@inlined
def blanks_of(board: Board, unit: int) -> int:
    return board.places[board.size * board.stride + unit]


@inlined
def seen_from(board: Board, cell: int, unit: int) -> int:
    return board.sight[cell * board.stride + unit]


@inlined
def shared(board: Board, unit: int, other: int) -> int:
    return board.overlap[unit * board.stride + other]


@inlined
def sees(board: Board, cell: int, other: int) -> bool:
    return board.peers[cell * len(board.marks) + other] != 0


@inlined
def is_new_unit(board: Board, unit: int) -> bool:
    return board.places[(board.size + 1) * board.stride + unit] > board.at[SINCE]


@inlined
def is_new_digit(board: Board, digit: int) -> bool:
    return board.at[DIGIT_CLOCKS + digit] > board.at[SINCE]


@inlined
def live_units(board: Board, digit: int, kind: int) -> int:
    """A bit for each unit of one kind that still needs the digit."""
    first = kind * board.size
    places = vector.load(board.places, digit * board.stride + first, LANES)
    return vector.where(places) & (1 << min(board.size, board.unit_count - first)) - 1


@inlined
def remove(board: Board, cell: int, digits: int) -> int:
    """Take candidates from a cell, and return how many it had."""
    digits &= board.marks[cell]
    board.marks[cell] ^= digits
    count, clock = popcount(digits), board.at[CLOCK]
    for home in homes_of(board, cell):
        board.places[(board.size + 1) * board.stride + (home >> 5)] = clock
    while digits:
        digit = lowest_bit(digits)
        board.at[DIGIT_CLOCKS + digit] = clock
        for home in homes_of(board, cell):
            board.places[digit * board.stride + (home >> 5)] &= ~(1 << (home & 31))
        digits &= digits - 1
    return count


@inlined
def fill(board: Board, cell: int, value: int) -> None:
    """Write a value. It stays among the marks, as the cell's only one, until it is applied."""
    if not board.values[cell]:
        board.values[cell] = value
        board.filled[board.at[FILLED]] = cell
        board.at[FILLED] += 1


@helper
def load(board: Board, masks: U32) -> None:
    """Start from these candidates. A cell with only one counts as filled."""
    size, stride, every = board.size, board.stride, (1 << board.size) - 1
    board.at[:] = 0
    board.at[CLOCK] = 1
    board.at[DIGIT_CLOCKS:COUNTERS] = 1
    board.values[:] = 0
    board.marks[: len(masks)] = every
    for row in range(size + 1):
        board.places[row * stride : row * stride + board.unit_count] = every
    board.places[(size + 1) * stride :] = 1
    for cell in range(len(masks)):
        if masks[cell] != every:
            remove(board, cell, ~masks[cell])
            if popcount(masks[cell]) == 1:
                fill(board, cell, masks[cell])


@inlined
def count_filled_lanes(array: U32) -> int:
    count = 0
    for start in range(0, len(array), LANES):
        count += popcount(vector.where(vector.load(array, start, LANES)))
    return count


@inlined
def is_broken(board: Board) -> bool:
    """Whether a cell has no digit left, or a digit has no place left in a unit."""
    at, size = board.at, board.size
    cells = count_filled_lanes(board.marks) + at[APPLIED]
    needs = count_filled_lanes(board.places[: size * board.stride]) + at[CLOSED]
    return cells != size * size or needs != size * board.unit_count
