"""Write the steps of a logbook as text, by filling in a template for each.

A template is a run of pieces. Each is a literal, or a slot that names a part of the step.
"""

from typing import NamedTuple

import numpy as np

from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I64, U8, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import scratch
from fastpuzzle._native.records import Record, Records
from fastpuzzle.sudoku.engine.strategies.board import Patch
from fastpuzzle.sudoku.engine.strategies.logbook import Entry, Written
from fastpuzzle.sudoku.engine.strategies.steps import PLACED, SHOWN, STRUCK

# The kinds of piece. Those up to COLUMNS list what some patches have, in rising order.
CELLS, DIGITS, A_DIGIT, UNIT, ROWS, COLUMNS = range(6)
EFFECT, CHAIN, GUARDS, LITERAL, END = range(6, 11)
RATING, CANDIDATES, PATTERN = range(11, 14)  # for JSON
MOST_FORMS, MOST_CELLS = 5, 625

# The literals that every book starts with. A number is its own place.
JOINTS = ", ", " and ", " or ", " is ", " is not ", " are not ", ", so ", "; ", *".,[]\0"
FIRST_LITERALS = *map(str, range(26)), *JOINTS
COMMA, AND, OR, IS, IS_NOT, ARE_NOT, SO, SEMICOLON, POINT, BARE_COMMA = range(26, 36)
OPEN, CLOSE, END_OF_GRID, BETWEEN_STEPS = range(36, 40)  # the last is the book's own


class Piece(Record):
    kind: int
    literal: int  # in a slot, what stands before the last item of a list
    role: int  # a slot is about some of the patches with this role
    start: int
    stop: int


class Phrases(NamedTuple):
    text: Bytes  # with one spare byte after each
    starts: I64


class Book(NamedTuple):
    """The templates of a pipeline."""

    literals: Phrases
    pieces: Records[Piece]
    templates: I64  # [stage][form]: its first piece


class Lexicon(NamedTuple):
    """The names of a grid's cells, its digits, `a 5` and the like, and its units."""

    names: Phrases
    size: int
    units: I64


class Page(NamedTuple):
    literals: Phrases
    grid: Lexicon
    text: U8
    length: I64  # one number, which counts on when the text is full


@inlined
def copy(page: Page, phrases: Phrases, number: int) -> None:
    start, at = phrases.starts[number], page.length[0]
    size = phrases.starts[number + 1] - 1 - start
    if at + size <= len(page.text):
        page.text[at : at + size] = phrases.text[start : start + size]
    page.length[0] = at + size


@inlined
def put(page: Page, literal: int) -> None:
    copy(page, page.literals, literal)


@inlined
def cell_of(page: Page, patch: Patch, position: int) -> int:
    return page.grid.units[patch.unit * page.grid.size + position]


@inlined
def inserted(numbers: I64, count: int, number: int) -> int:
    """Add a number to the sorted first `count`, unless it is there. Returns the new count."""
    place = count
    while place and numbers[place - 1] > number:
        place -= 1
    if place and numbers[place - 1] == number:
        return count
    for later in range(count, place, -1):
        numbers[later] = numbers[later - 1]
    numbers[place] = number
    return count + 1


@helper
def put_list(page: Page, kind: int, numbers: I64, last_joint: int) -> None:
    size = page.grid.size
    for place in range(len(numbers)):
        if place:
            put(page, last_joint if place == len(numbers) - 1 else COMMA)
        if kind >= ROWS:
            put(page, numbers[place] + 1)
        else:
            first_name = 0 if kind == CELLS else size * size + (kind - DIGITS) * size
            copy(page, page.grid.names, first_name + numbers[place])


@helper
def gathered(page: Page, kind: int, patches: Records[Patch], numbers: I64) -> I64:
    size, count = page.grid.size, 0
    for patch in patches:
        if kind == UNIT:
            count = inserted(numbers, count, patch.unit)
        elif kind in (DIGITS, A_DIGIT):
            for digit in bits(patch.digits):
                count = inserted(numbers, count, digit)
        else:
            for position in bits(patch.positions):
                cell = cell_of(page, patch, position)
                number = cell if kind == CELLS else cell // size if kind == ROWS else cell % size
                count = inserted(numbers, count, number)
    return numbers[:count]


@inlined
def put_all(page: Page, kind: int, patches: Records[Patch], last_joint: int) -> None:
    put_list(page, kind, gathered(page, kind, patches, scratch(np.int64, MOST_CELLS)), last_joint)


@helper
def put_candidate(page: Page, is_first: bool, row: int, column: int, digit: int) -> None:
    if not is_first:
        put(page, BARE_COMMA)
    for literal in (OPEN, row, BARE_COMMA, column, BARE_COMMA, digit, CLOSE):
        put(page, literal)


@helper
def put_changes(page: Page, patches: Records[Patch], as_data: bool) -> None:
    """As a list of candidates, or as losses. Cells that lose the same digits are named together."""
    cells = gathered(page, CELLS, patches, scratch(np.int64, MOST_CELLS))
    lost, alike, size = scratch(np.int64, MOST_CELLS), scratch(np.int64, MOST_CELLS), page.grid.size
    for cell in cells:
        lost[cell] = 0
    for patch in patches:
        for position in bits(patch.positions):
            lost[cell_of(page, patch, position)] |= patch.digits
    start, one = page.length[0], scratch(Patch, 1)
    for cell in cells:
        if as_data:
            for digit in bits(lost[cell]):
                is_first = page.length[0] == start
                put_candidate(page, is_first, cell // size + 1, cell % size + 1, digit + 1)
        elif lost[cell]:
            one[0].digits, count = lost[cell], 0
            for other in cells:
                if lost[other] == one[0].digits:
                    alike[count], lost[other], count = other, 0, count + 1
            if page.length[0] > start:
                put(page, SEMICOLON)
            put_list(page, CELLS, alike[:count], AND)
            put(page, ARE_NOT if count > 1 else IS_NOT)
            put_all(page, DIGITS, one, OR)


@helper
def put_facts(page: Page, kind: int, patches: Records[Patch]) -> None:
    """In a chain they are true and false by turns. Of some guards, one is true."""
    for place in range(len(patches)):
        if place:
            put(page, SO if kind == CHAIN else OR if place == len(patches) - 1 else COMMA)
        put_all(page, CELLS, patches[place : place + 1], AND)
        put(page, IS_NOT if kind == CHAIN and place % 2 else IS)
        put_all(page, DIGITS, patches[place : place + 1], OR)


@inlined
def with_role(patches: Records[Patch], role: int) -> Records[Patch]:
    """Those of one role stand together."""
    start = 0
    while start < len(patches) and patches[start].role != role:
        start += 1
    stop = start
    while stop < len(patches) and patches[stop].role == role:
        stop += 1
    return patches[start:stop]


@inlined
def put_slot(page: Page, piece: Piece, patches: Records[Patch]) -> None:
    own = with_role(patches, piece.role)
    own = own[piece.start : min(piece.stop, len(own))]
    if piece.kind <= COLUMNS:
        put_all(page, piece.kind, own, piece.literal)
    elif piece.kind == CANDIDATES:
        put_changes(page, own, True)
    elif piece.kind != EFFECT:
        put_facts(page, piece.kind, own)
    elif len(with_role(patches, PLACED)):
        put_facts(page, GUARDS, patches[:1])
    else:
        put_changes(page, with_role(patches, STRUCK), False)


@inlined
def put_step(page: Page, template: Records[Piece], log: Written, entry: Entry) -> None:
    for piece in template:
        if piece.kind == END:
            return
        if piece.kind == LITERAL:
            put(page, piece.literal)
        elif piece.kind == RATING:
            for literal in (entry.tenths // 10, POINT, entry.tenths % 10):
                put(page, literal)
        elif piece.kind == PATTERN:
            start = page.length[0]
            for each in log.mentions[entry.first_mention : entry.end_mention]:
                if each.role == SHOWN:
                    put_candidate(page, page.length[0] == start, each.row, each.column, each.digit)
        else:
            put_slot(page, piece, log.patches[entry.first_patch : entry.end_patch])


@kernel
def write_steps(book: Book, grid: Lexicon, log: Written, firsts: I64, text: U8) -> int:
    """Write the steps from each of `firsts` up to the next, with END_OF_GRID after each such run.

    Returns their length. If that is more than the text holds, call again with a longer one.
    """
    page = Page(book.literals, grid, text, scratch(np.int64, 1))
    page.length[0] = 0
    for run in range(len(firsts) - 1):
        for number in range(firsts[run], firsts[run + 1]):
            if number > firsts[run]:
                put(page, BETWEEN_STEPS)
            entry = log.entries[number]
            template = book.templates[entry.stage * MOST_FORMS + entry.form]
            put_step(page, book.pieces[template:], log, entry)
        put(page, END_OF_GRID)
    return page.length[0]
