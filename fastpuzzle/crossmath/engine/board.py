"""A packed puzzle with its equations, and how those are found among its cells."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I8, I64, Bytes, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Int8, Int32, Record, Records
from fastpuzzle.crossmath.engine.packing import (
    EMPTY,
    EQUALS,
    HIDDEN,
    MINUS,
    NUMBER,
    OVER,
    TIMES,
    Heading,
    cells_of,
    heading_of,
    numbers_of,
)
from fastpuzzle.crossmath.engine.verdicts import MALFORMED, SOUND, TOO_LONG

# An equation of three numbers is kept as x + y = z, as x * y = z, or as that with y not 0.
# Any other is a sum of terms that comes to 0, and each term is worked from left to right:
#
#     members   a    b     c     d
#     steps    ADD  ADD  TIMES  TAKE        a + b * c = d
#              ADD  PLUS TIMES  TAKE        the same with `order: left-to-right`
SUM, PRODUCT, QUOTIENT, LONG = range(4)
ADD, TAKE = 0, 1
LONGEST_EQUATION = 100  # in numbers

NO_EQUATION_HERE = -1
UNUSED_SIGN, USED_SIGN = -1, -2


class Equation(Record):
    start: Int32  # of its members and steps
    end: Int32
    cell: Int32  # its first
    down: Int8
    kind: Int8


class Board(NamedTuple):
    heading: Heading
    cells: I8
    givens: I64  # by number: its value, or HIDDEN; the bank follows them
    number_at: I64  # by cell
    crossing: I64  # by number: its equation across, then its equation down
    equations: Records[Equation]
    members: I64
    steps: I64


BOARD_PARTS = 5


@inlined
def part(memory: I64, room: int, index: int) -> I64:
    return memory[index * room : (index + 1) * room]


@inlined
def board_of(packed: Bytes, memory: I64, room: int) -> Board:
    """For up to `room` / 2 cells. `find_equations` fills it in."""
    return Board(
        heading_of(packed),
        cells_of(packed),
        numbers_of(packed),
        memory[:room],
        memory[room : 2 * room],
        view(memory[2 * room : 3 * room], Equation),
        memory[3 * room : 4 * room],
        memory[4 * room : 5 * room],
    )


@inlined
def find_blank(board: Board, values: I64, equation: int) -> tuple[int, int]:
    """How many blanks an equation has, and which member the last one is."""
    count = blank = 0
    for member in range(board.equations[equation].start, board.equations[equation].end):
        is_blank = values[board.members[member]] == HIDDEN
        count += is_blank
        blank = member if is_blank else blank
    return count, blank


@helper
def sort(items: I64) -> None:
    """Shell's sort, which takes one pass for each gap over items that are in order."""
    gap = 1
    while 9 * gap < len(items):
        gap = 3 * gap + 1
    while gap:
        for index in range(gap, len(items)):
            item, place = items[index], index
            while place >= gap and items[place - gap] > item:
                items[place] = items[place - gap]
                place -= gap
            items[place] = item
        gap //= 3


@helper
def find_equations(board: Board) -> tuple[int, int]:
    """Gives SOUND and the number of equations, or a flaw and its cell."""
    size, numbers, count, members = board.heading.width * board.heading.height, 0, 0, 0
    for cell in range(size):
        board.number_at[cell] = numbers if board.cells[cell] == NUMBER else UNUSED_SIGN
        numbers += board.cells[cell] == NUMBER
    board.crossing[: 2 * numbers] = NO_EQUATION_HERE
    for cell in range(size):
        if board.cells[cell] == EQUALS:
            for down in range(2):
                first, stride, length = run_through(board, cell, down)
                if length:
                    flaw = flaw_in_run(board.cells[first:], stride, length)
                    if flaw:
                        return flaw, cell
                    equation = board.equations[count]
                    equation.start, equation.end = members, members + length // 2 + 1
                    equation.cell, equation.down = first, down
                    list_members(board, count, stride)
                    count, members = count + 1, equation.end
    return SOUND, count


@inlined
def run_through(board: Board, cell: int, down: int) -> tuple[int, int, int]:
    """The first cell, stride and length of the run around an `=`; no length if no number is by."""
    cells, width = board.cells, board.heading.width
    stride = width if down else 1
    start = 0 if down else cell - cell % width
    end = width * board.heading.height if down else start + width
    before = cell - stride >= start and cells[cell - stride] == NUMBER
    if not before and not (cell + stride < end and cells[cell + stride] == NUMBER):
        return cell, stride, 0
    first, length = cell, 0
    while first - stride >= start and cells[first - stride] != EMPTY:
        first -= stride
    while first + length * stride < end and cells[first + length * stride] != EMPTY:
        length += 1
    return first, stride, length


@inlined
def flaw_in_run(cells: I8, stride: int, length: int) -> int:
    """An equation is numbers with signs between, one of which is `=`."""
    equals = 0
    for index in range(length):
        equals += cells[index * stride] == EQUALS
        if (cells[index * stride] != NUMBER) != index & 1:
            return MALFORMED
    if equals > 1 or not length & 1:
        return MALFORMED
    return TOO_LONG if length > 2 * LONGEST_EQUATION else SOUND


@inlined
def list_members(board: Board, index: int, stride: int) -> None:
    equation, side = board.equations[index], ADD
    for member in range(equation.start, equation.end):
        cell, step = equation.cell + 2 * (member - equation.start) * stride, side
        if member > equation.start:
            step = board.cells[cell - stride]
            board.number_at[cell - stride] = USED_SIGN
            if step == EQUALS:
                step = side = TAKE
            elif step >= MINUS and not board.heading.left_to_right:
                step = side ^ (step == MINUS)
        board.members[member], board.steps[member] = board.number_at[cell], step
        board.crossing[2 * board.number_at[cell] + equation.down] = index
    equation.kind = LONG
    if equation.end - equation.start == 3:
        signs = board.cells[equation.cell + stride :]
        equation.kind = simplify(board.members[equation.start :], signs[0], signs[2 * stride])


@inlined
def simplify(members: I64, sign: int, second_sign: int) -> int:
    """Put the members of `a ∘ b = c` or `c = a ∘ b` in the order x, y, z, and give the kind."""
    a, b, c = members[0], members[1], members[2]
    if sign == EQUALS:
        sign, a, b, c = second_sign, b, c, a
    if sign in (MINUS, OVER):
        a, c = c, a
    members[0], members[1], members[2] = a, b, c
    return SUM if sign >= MINUS else PRODUCT if sign == TIMES else QUOTIENT
