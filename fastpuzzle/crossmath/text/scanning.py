"""The kernel that reads text in the plain form, and packs its puzzles."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossmath.engine.board import (
    BOARD_PARTS,
    NO_EQUATION_HERE,
    UNUSED_SIGN,
    Board,
    board_of,
    find_equations,
    sort,
)
from fastpuzzle.crossmath.engine.packing import (
    DEFAULT_HIGH,
    DEFAULT_LOW,
    EMPTY,
    EQUALS,
    HIDDEN,
    LARGEST_VALUE,
    MOST_BYTES_A_CELL,
    MOST_ROOM,
    NO_BANK,
    OVER,
    SYMBOLS,
    Heading,
    heading_of,
    numbers_of,
    pack_row,
    seal,
)
from fastpuzzle.crossmath.engine.verdicts import (
    BAD_BANK,
    BAD_CELL,
    BAD_RANGE,
    NO_EQUATION,
    NO_GRID,
    SECOND_SETTING,
    SOUND,
    STRAY_NUMBER,
    STRAY_SIGN,
    TOO_MANY_CELLS,
)
from fastpuzzle.crossmath.text.characters import (
    BANK_WORD,
    COMMENT,
    DOT,
    NEWLINE,
    ORDER_WORD,
    RANGE_WORD,
    SPACE,
    ZERO,
)

PARTS = BOARD_PARTS + 3
GRID_ROW, BANK_LINE, RANGE_LINE, ORDER_LINE = range(4)

UNREADABLE = -100
TOKENS = np.full(256, UNREADABLE, np.int8)
TOKENS[list(SYMBOLS.encode())] = -1 - np.arange(len(SYMBOLS))


class Cursor(Record):
    byte: int  # that reading has come to
    line: int
    written: int  # bytes, in the last call
    needs_room: bool
    any_flaw: bool
    any_doubt: bool  # it reads, but tidying may give it another meaning
    any_default_range: bool


class Reading(Record):
    flaw: int  # or SOUND
    line: int
    place: int  # of a flaw: a byte for one in a line, and a cell for one in the grid
    width: int
    size: int  # in bytes


@kernel
def read_puzzles(
    text: Bytes, memory: I64, cursor: Cursor, readings: Records[Reading], out: U8
) -> int:
    """Pack puzzles from the cursor on, and give how many. One with a flaw is a bare heading."""
    room, done, cursor.written = len(memory) // PARTS, 0, 0
    while done < len(readings) and cursor.written + MOST_BYTES_A_CELL * room < len(out):
        cursor.byte, cursor.line = next_puzzle(text, cursor.byte, cursor.line)
        if cursor.byte == len(text):
            break
        reading, packed = readings[done], out[cursor.written :]
        reading.flaw, at, line = read_cells(packed, memory[BOARD_PARTS * room :], text, cursor)
        cursor.needs_room = reading.flaw == TOO_MANY_CELLS and room < MOST_ROOM
        if cursor.needs_room:
            break
        if reading.flaw:
            reading.line, reading.place = line, at
            at, line = puzzle_end(text, cursor.byte, cursor.line)
        else:
            reading.line, reading.width = cursor.line, heading_of(packed).width
            reading.flaw, reading.place = flaw_in_grid(board_of(packed, memory, room))
        if reading.flaw:
            view(packed, Heading)[0], cursor.any_flaw = Heading(), True
        cursor.any_default_range |= heading_of(packed).default_range
        reading.size = seal(heading_of(packed))
        cursor.byte, cursor.line, cursor.written = at, line, cursor.written + reading.size
        done += 1
    return done


@inlined
def flaw_in_grid(board: Board) -> tuple[int, int]:
    """A given in no equation is a sign of misreading: a bank without its label, a shifted row."""
    flaw, found = find_equations(board)
    if flaw:
        return flaw, found
    board.heading.equations, size = found, board.heading.width * board.heading.height
    for cell in range(size):
        if (board.cells[cell] <= EQUALS) & (board.number_at[cell] == UNUSED_SIGN):
            return STRAY_SIGN, cell
    if not found:
        return NO_EQUATION, 0
    for number in range(board.heading.numbers):
        across, down = board.crossing[2 * number], board.crossing[2 * number + 1]
        if (board.givens[number] != HIDDEN) & (max(across, down) == NO_EQUATION_HERE):
            for cell in range(size):
                if board.number_at[cell] == number:
                    return STRAY_NUMBER, cell
    return SOUND, 0


@inlined
def skip_spaces(text: Bytes, at: int) -> int:
    while text[at] == SPACE:
        at += 1
    return at


@inlined
def line_end(text: Bytes, at: int) -> int:
    while text[at] != NEWLINE:
        at += 1
    return at


@helper
def next_puzzle(text: Bytes, at: int, line: int) -> tuple[int, int]:
    """Pass blank lines and comments. The text ends in a line end."""
    while at < len(text) and text[skip_spaces(text, at)] in (NEWLINE, COMMENT):
        at, line = line_end(text, at) + 1, line + 1
    return at, line


@helper
def puzzle_end(text: Bytes, at: int, line: int) -> tuple[int, int]:
    while at < len(text) and text[skip_spaces(text, at)] != NEWLINE:
        at, line = line_end(text, at) + 1, line + 1
    return at, line


@inlined
def read_number(text: Bytes, at: int) -> tuple[int, int]:
    """The value of the digits from `at` on, or UNREADABLE, and where they end."""
    value, first = 0, at
    while ZERO <= text[at] <= ZERO + 9:
        if value > LARGEST_VALUE // 10:
            return UNREADABLE, at
        value = 10 * value + text[at] - ZERO
        at += 1
    return value if at > first and value <= LARGEST_VALUE else UNREADABLE, at


@helper
def read_tokens(text: Bytes, at: int, least: int, into: I64) -> tuple[int, int, int]:
    """Read a line of tokens from `least` up. Gives a verdict, their count and where it stopped."""
    count = 0
    while True:
        at = skip_spaces(text, at)
        if text[at] == NEWLINE:
            return SOUND, count, at
        token, end = view(TOKENS, np.int8)[text[at]], at + 1
        if token == UNREADABLE:
            token, end = read_number(text, at)
        if token < least or (text[end] != SPACE and text[end] != NEWLINE):
            return BAD_CELL, count, at
        if count == len(into):
            return TOO_MANY_CELLS, count, at
        into[count] = token
        count += 1
        at = end + (text[end] == SPACE)


@helper
def begins(text: Bytes, at: int, word: Bytes) -> bool:
    for index, letter in enumerate(word):  # noqa: SIM110, since kernels have no `all`
        if text[at + index] != letter:
            return False
    return True


@inlined
def kind_of_line(text: Bytes, at: int) -> int:
    if begins(text, at, view(BANK_WORD, np.uint8)):
        return BANK_LINE
    if begins(text, at, view(RANGE_WORD, np.uint8)):
        return RANGE_LINE
    return ORDER_LINE if begins(text, at, view(ORDER_WORD, np.uint8)) else GRID_ROW


@inlined
def read_setting(heading: Heading, bank: I64, text: Bytes, at: int, kind: int) -> tuple[int, int]:
    """Gives a verdict, and where it stopped."""
    if kind == BANK_LINE:
        verdict, heading.bank_size, at = read_tokens(text, at + len(BANK_WORD), 0, bank)
        sort(bank[: heading.bank_size])
        return BAD_BANK if verdict == BAD_CELL else verdict, at
    if kind == ORDER_LINE:
        heading.left_to_right = True
        at = skip_spaces(text, at + len(ORDER_WORD))
        return SOUND if text[at] == NEWLINE else BAD_CELL, at
    low, at = read_number(text, skip_spaces(text, at + len(RANGE_WORD)))
    if text[at] != DOT or text[at + 1] != DOT:
        return BAD_RANGE, at
    high, at = read_number(text, at + 2)
    heading.low, heading.high = low, high
    return SOUND if 0 <= low <= high and text[skip_spaces(text, at)] == NEWLINE else BAD_RANGE, at


@inlined
def has_dot(tokens: I64) -> bool:
    dots = 0
    for token in tokens:
        dots += token == EMPTY
    return dots > 0


@inlined
def read_cells(packed: U8, memory: I64, text: Bytes, cursor: Cursor) -> tuple[int, int, int]:
    """Pack the puzzle at the cursor. Gives a verdict, and the byte and line it stopped at."""
    room, at, line = len(memory) // 3, cursor.byte, cursor.line
    tokens, bank, lengths = memory[: room // 2], memory[room : room + room // 2], memory[2 * room :]
    view(packed, Heading)[0] = Heading(bank_size=NO_BANK, low=DEFAULT_LOW, high=DEFAULT_HIGH)
    heading, filled, settings = heading_of(packed), 0, 0
    while at < len(text) and text[skip_spaces(text, at)] != NEWLINE:
        at = skip_spaces(text, at)
        verdict, kind = SOUND, kind_of_line(text, at)
        if kind != GRID_ROW:
            if settings >> kind & 1:
                return SECOND_SETTING, at, line
            settings |= 1 << kind
            verdict, at = read_setting(heading, bank, text, at, kind)
        elif text[at] != COMMENT:
            verdict, count, at = read_tokens(text, at, OVER, tokens[filled:])
            lengths[heading.height], filled = count, filled + count
            heading.width, heading.height = max(heading.width, count), heading.height + 1
        if verdict or heading.width * heading.height > len(tokens):
            return verdict or TOO_MANY_CELLS, at, line
        at, line = line_end(text, at) + 1, line + 1
    heading.default_range = not settings & (1 << BANK_LINE | 1 << RANGE_LINE)
    if filled < heading.width * heading.height:  # with no dots, the spaces may place the cells
        cursor.any_doubt |= not has_dot(tokens[:filled])
    for row in range(heading.height):
        pack_row(packed, row, tokens[: lengths[row]])
        tokens = tokens[lengths[row] :]
    banked = max(heading.bank_size, 0)
    numbers_of(packed)[heading.numbers : heading.numbers + banked] = bank[:banked]
    return (SOUND, at, line) if heading.height else (NO_GRID, at - 1, line - 1)
