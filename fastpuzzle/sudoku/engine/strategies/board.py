"""The pencil marks of one grid, kept both by cell and by digit.

    marks    [cell]           its candidates, a bit for each digit; 0 once its value is applied
    places   [digit][unit]    where the digit can go, a bit for each position in the unit
             [size][unit]     the positions that still have marks
             [size + 1][unit] the clock's time when the unit last changed
    sight    [cell][unit]     the positions that share a unit with the cell, itself left out
    overlap  [unit][other]    the positions of the unit that lie in the other

Units are the rows, the columns, the regions and the diagonals. A row of `places`, `sight` or
`overlap` is `stride` long, so that one vector covers all the units of a 9×9 grid.
"""

from typing import Annotated, NamedTuple

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits, lowest_bit, popcount
from fastpuzzle._native.kernel import I32, U8, U32, helper, inlined
from fastpuzzle._native.records import Int32, Record, Records, UInt8, UInt32

LANES = 32
ROWS, COLUMNS, REGIONS, DIAGONALS = range(4)
MOST_DIGITS, MOST_HOMES, MOST_STAGES, MOST_PATCHES = 25, 5, 128, 768


class Home(Record):
    """A unit that a cell is in, and its position there."""

    unit: UInt8
    position: UInt8


class Homes(Record):
    count: Int32
    each: Annotated[Records[Home], MOST_HOMES]


class Counters(Record):
    filled: UInt32  # cells that have a value,
    applied: UInt32  # and how many of those values have left their peers
    closed: UInt32  # pairs of a unit and a digit that applied values have settled
    broken: UInt32  # not 0 once two values are known to clash
    clock: UInt32
    since: UInt32  # when the stage at work last found nothing: it can pass over what is older
    digit_changed: Annotated[U32, MOST_DIGITS]
    idle_at: Annotated[U32, MOST_STAGES]  # when each stage last found nothing


class Patch(Record):
    """Some digits in some cells of one unit."""

    role: UInt8
    unit: UInt8
    positions: UInt32
    digits: UInt32


class Step(Record):
    extra: int  # its difficulty in tenths above the strategy's own
    form: int
    length: int
    patches: Annotated[Records[Patch], MOST_PATCHES]


class Notes(Record):
    """What passes between the pipeline and a finder."""

    enough: int  # a step with this little extra difficulty ends the looking
    one_at_a_time: bool  # a step fills no more than one cell
    budget: int  # the work left until Python gets its turn, in rough microseconds
    paused_at: int  # not 0 if a finder has run out of budget and must be called again
    best: Step
    draft: Step


class Board(NamedTuple):
    size: int
    stride: int
    unit_count: int
    units: I32
    homes: Records[Homes]
    sight: U32
    overlap: U32
    peers: U32  # [cell][other]: all ones if they share a unit
    marks: U32
    places: U32
    values: U32  # for each cell its digit's bit, or 0
    filled: U32  # the cells that have a value, in order
    counters: Counters
    notes: Notes
    room: U8  # a workspace for the finder at work


@inlined
def cell_in(board: Board, unit: int, position: int) -> int:
    return board.units[unit * board.size + position]


@inlined
def cell_at(board: Board, unit: int, positions: int) -> int:
    """The cell at the first of these positions."""
    return board.units[unit * board.size + lowest_bit(positions)]


@inlined
def homes_of(board: Board, cell: int) -> Records[Home]:
    homes = board.homes[cell]
    return homes.each[: homes.count]


@inlined
def positions_in(board: Board, unit: int, cell: int) -> int:
    for home in homes_of(board, cell):
        if home.unit == unit:
            return 1 << home.position
    return 0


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
    return board.places[(board.size + 1) * board.stride + unit] > board.counters.since


@inlined
def is_new_cell(board: Board, cell: int) -> bool:
    """A cell cannot have changed unless each of its units has."""
    changed = True
    for home in homes_of(board, cell):
        changed &= is_new_unit(board, home.unit)
    return changed


@inlined
def is_new_digit(board: Board, digit: int) -> bool:
    return board.counters.digit_changed[digit] > board.counters.since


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
    clock, homes = board.counters.clock, homes_of(board, cell)
    for home in homes:
        board.places[(board.size + 1) * board.stride + home.unit] = clock
    for digit in bits(digits):
        board.counters.digit_changed[digit] = clock
        for home in homes:
            board.places[digit * board.stride + home.unit] &= ~(1 << home.position)
    return popcount(digits)


@inlined
def fill(board: Board, cell: int, value: int) -> None:
    """Write a value. It stays among the marks, as the cell's only one, until it is applied."""
    if not board.values[cell]:
        board.values[cell] = value
        board.filled[board.counters.filled] = cell
        board.counters.filled += 1


@helper
def load(board: Board, masks: U32) -> None:
    """Start from these candidates. A cell with only one counts as filled."""
    size, stride, every, counters = board.size, board.stride, (1 << board.size) - 1, board.counters
    counters.filled = counters.applied = counters.closed = counters.broken = 0
    counters.clock = 1
    counters.digit_changed[:] = 1
    counters.idle_at[:] = 0
    board.notes.paused_at = 0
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
def export(board: Board, masks: U32) -> None:
    for cell in range(len(masks)):
        masks[cell] = board.marks[cell] | board.values[cell]


@inlined
def count_filled_lanes(array: U32) -> int:
    count = 0
    for start in range(0, len(array), LANES):
        count += popcount(vector.where(vector.load(array, start, LANES)))
    return count


@inlined
def is_broken(board: Board) -> bool:
    """Whether a cell has no digit left, or a digit has no place left in a unit."""
    size = board.size
    cells = count_filled_lanes(board.marks) + board.counters.applied
    needs = count_filled_lanes(board.places[: size * board.stride]) + board.counters.closed
    return cells != size * size or needs != size * board.unit_count
