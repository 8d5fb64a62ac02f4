"""A puzzle as arrays, and how its equations are found among its cells.

A *cell* is a place in the grid. The cells that hold a number, given or hidden, are counted in
reading order, and a *number* is that count. A hidden one is a *blank*.
"""

from typing import NamedTuple

from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle.crossmath.engine.verdicts import (
    MALFORMED,
    NO_EQUATION,
    SOUND,
    STRAY_NUMBER,
    STRAY_SIGN,
    TOO_LONG,
)

# A cell holds a value from 0 up, or one of these. The signs are in the order of SYMBOLS.
HIDDEN, EMPTY, EQUALS, PLUS, MINUS, TIMES, OVER = -1, -2, -3, -4, -5, -6, -7
SYMBOLS = "?.=+-*/"

# The places in `Board.facts`.
WIDTH, HEIGHT, NUMBERS, EQUATIONS, BANK_SIZE, LOW, HIGH, LEFT_TO_RIGHT = range(8)
NO_BANK = -1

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


class Board(NamedTuple):
    facts: I64
    cells: I64
    bank: I64  # sorted
    number_at: I64  # by cell
    givens: I64  # by number: its value, or HIDDEN
    crossing: I64  # by number: its equation across, then its equation down
    kinds: I64  # by equation
    origins: I64  # by equation: twice its first cell, plus 1 if it runs down
    starts: I64  # by equation: where its members and steps begin
    members: I64
    steps: I64


BOARD_PARTS = len(Board._fields)


@inlined
def part(memory: I64, room: int, index: int) -> I64:
    return memory[index * room : (index + 1) * room]


@inlined
def board_in(memory: I64, room: int) -> Board:
    """A board for up to `room` / 2 cells."""
    return Board(
        part(memory, room, 0),
        part(memory, room, 1),
        part(memory, room, 2),
        part(memory, room, 3),
        part(memory, room, 4),
        part(memory, room, 5),
        part(memory, room, 6),
        part(memory, room, 7),
        part(memory, room, 8),
        part(memory, room, 9),
        part(memory, room, 10),
    )


@inlined
def find_blank(board: Board, values: I64, equation: int) -> tuple[int, int]:
    """How many blanks an equation has, and which member the last one is."""
    count = blank = 0
    for member in range(board.starts[equation], board.starts[equation + 1]):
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
    """Fill in the board from its cells. Gives SOUND, or a flaw and its cell."""
    size = board.facts[WIDTH] * board.facts[HEIGHT]
    count_numbers(board, size)
    board.facts[EQUATIONS] = board.starts[0] = 0
    for cell in range(size):
        if board.cells[cell] == EQUALS:
            for down in range(2):
                first, stride, length = run_through(board, cell, down)
                flaw = add_equation(board, first, stride, length, down) if length else SOUND
                if flaw:
                    return flaw, cell
    for cell in range(size):
        if (board.cells[cell] <= EQUALS) & (board.number_at[cell] == UNUSED_SIGN):
            return STRAY_SIGN, cell
    return find_stray_number(board, size) if board.facts[EQUATIONS] else (NO_EQUATION, 0)


@inlined
def find_stray_number(board: Board, size: int) -> tuple[int, int]:
    """A given in no equation is a sign of misreading: a bank without its label, a shifted row."""
    for number in range(board.facts[NUMBERS]):
        across, down = board.crossing[2 * number], board.crossing[2 * number + 1]
        if (board.givens[number] != HIDDEN) & (max(across, down) == NO_EQUATION_HERE):
            for cell in range(size):
                if board.number_at[cell] == number:
                    return STRAY_NUMBER, cell
    return SOUND, 0


@inlined
def count_numbers(board: Board, size: int) -> None:
    count = 0
    for cell in range(size):
        is_number = board.cells[cell] >= HIDDEN
        board.number_at[cell] = count if is_number else UNUSED_SIGN
        board.givens[count] = board.cells[cell]
        count += is_number
    board.crossing[: 2 * count] = NO_EQUATION_HERE
    board.facts[NUMBERS] = count


@inlined
def run_through(board: Board, cell: int, down: int) -> tuple[int, int, int]:
    """The first cell, stride and length of the run around an `=`; no length if no number is by."""
    cells, width = board.cells, board.facts[WIDTH]
    stride = width if down else 1
    start = 0 if down else cell - cell % width
    end = width * board.facts[HEIGHT] if down else start + width
    before = cell - stride >= start and cells[cell - stride] >= HIDDEN
    if not before and not (cell + stride < end and cells[cell + stride] >= HIDDEN):
        return cell, stride, 0
    first, length = cell, 0
    while first - stride >= start and cells[first - stride] != EMPTY:
        first -= stride
    while first + length * stride < end and cells[first + length * stride] != EMPTY:
        length += 1
    return first, stride, length


@inlined
def add_equation(board: Board, first: int, stride: int, length: int, down: int) -> int:
    equals = 0
    for index in range(length):
        token = board.cells[first + index * stride]
        equals += token == EQUALS
        if (token < HIDDEN) != index & 1:
            return MALFORMED
    if equals > 1 or not length & 1:
        return MALFORMED
    if length > 2 * LONGEST_EQUATION:
        return TOO_LONG
    equation = board.facts[EQUATIONS]
    board.facts[EQUATIONS] += 1
    board.origins[equation] = 2 * first + down
    list_members(board, equation, first, stride, length, down)
    board.kinds[equation] = LONG
    if length == 5:
        simplify(board, equation, board.cells[first + stride], board.cells[first + 3 * stride])
    return SOUND


@inlined
def list_members(
    board: Board, equation: int, first: int, stride: int, length: int, down: int
) -> None:
    start, side = board.starts[equation], ADD
    for index in range(length // 2 + 1):
        cell, step = first + 2 * index * stride, side
        if index:
            step = board.cells[cell - stride]
            board.number_at[cell - stride] = USED_SIGN
            if step == EQUALS:
                step = side = TAKE
            elif step >= MINUS and not board.facts[LEFT_TO_RIGHT]:
                step = side ^ (step == MINUS)
        board.members[start + index], board.steps[start + index] = board.number_at[cell], step
        board.crossing[2 * board.number_at[cell] + down] = equation
    board.starts[equation + 1] = start + length // 2 + 1


@inlined
def simplify(board: Board, equation: int, sign: int, second_sign: int) -> None:
    """Put the members of `a ∘ b = c` or `c = a ∘ b` in the order x, y, z."""
    members = board.members[board.starts[equation] :]
    a, b, c = members[0], members[1], members[2]
    if sign == EQUALS:
        sign, a, b, c = second_sign, b, c, a
    if sign in (MINUS, OVER):
        a, c = c, a
    members[0], members[1], members[2] = a, b, c
    board.kinds[equation] = SUM if sign >= MINUS else PRODUCT if sign == TIMES else QUOTIENT
