"""Solve a board: reason as far as that goes, then guess. A search can pause and go on.

It has two ways to choose a guess. With `odds` as None it takes the scarcest number. With `Odds`,
it keeps a table of each equation's fillings and takes the likeliest. Each is compiled by itself.
"""

from fastpuzzle._native.bits import shift_right
from fastpuzzle._native.kernel import helper, inlined
from fastpuzzle.crossmath.engine.board import Board, find_blank
from fastpuzzle.crossmath.engine.candidates import (
    Search,
    index_pool,
    mask,
    next_equation,
    reset,
    settle,
    wake,
    wake_around,
)
from fastpuzzle.crossmath.engine.guessing import blame, choose_blank, guess, scarcest, take_back
from fastpuzzle.crossmath.engine.odds import Odds, likeliest
from fastpuzzle.crossmath.engine.packing import HIDDEN, NO_BANK
from fastpuzzle.crossmath.engine.reasoning import (
    CANDIDATES,
    PAIRS,
    SINGLES,
    TRIALS,
    consult_bank,
    fill_singles,
    holds,
    revise,
)
from fastpuzzle.crossmath.engine.tables import copy_live_counts, has_table, strike_rows, tabulate
from fastpuzzle.crossmath.engine.verdicts import (
    FALSE_EQUATION,
    NEEDS_ROOM,
    OVERFLOW,
    SOUND,
    TOO_HARD,
    UNFINISHED,
    WRONG_BANK,
)

EASY, MEDIUM, HARD, EXPERT = range(4)

MOST_BLANKS = 50_000  # each guess looks at all of them
ENDLESS = 1 << 40  # the copies of each value of a range


@helper
def start(board: Board, search: Search, rating: bool) -> int:
    """Fill the blanks that follow one at a time, and give the others their candidates."""
    reset(search.state)
    numbers, bank_size = board.heading.numbers, board.heading.bank_size
    search.values[:numbers] = board.givens[:numbers]
    search.queued[: board.heading.equations] = False
    if bank_size != NO_BANK and bank_size != list_blanks(board, search):
        return WRONG_BANK
    if not wake_singles(board, search):
        return OVERFLOW if search.state.overflowed else FALSE_EQUATION
    pool_bank(board, search)
    if not fill_singles(board, search):
        return OVERFLOW if search.state.overflowed else SOUND
    if not list_blanks(board, search):
        search.state.solutions, search.state.stopped = 1, True
        return SOUND
    search.state.met_range = True
    search.state.strength = TRIALS if not rating else PAIRS if bank_size > 0 else CANDIDATES
    return deal_candidates(board, search)


@inlined
def list_blanks(board: Board, search: Search) -> int:
    count = 0
    for number in range(board.heading.numbers):
        search.blanks[count] = number
        count += search.values[number] == HIDDEN
    search.state.blanks = count
    return count


@inlined
def wake_singles(board: Board, search: Search) -> bool:
    """Queue the equations with one blank. False if one with none is untrue."""
    for equation in range(board.heading.equations):
        count = find_blank(board, search.values, equation)[0]
        if count == 1:
            wake(search, equation)
        elif count == 0 and not holds(board, search, equation):
            search.state.clash = equation
            return False
    return True


@inlined
def pool_bank(board: Board, search: Search) -> None:
    rank, previous, copies = -1, HIDDEN, 0
    for value in board.givens[board.heading.numbers :][: max(board.heading.bank_size, 0)]:
        rank += value != previous
        copies = copies + 1 if value == previous else 1
        search.pool[rank], search.copies[rank], previous = value, copies, value
    index_pool(search, rank + 1)


@inlined
def pool_the_rest(board: Board, search: Search) -> int:
    """Pool what is left of the bank, or the range. Gives the size, which may be past the room."""
    if board.heading.bank_size == NO_BANK:
        size = board.heading.high - board.heading.low + 1
        for rank in range(size if size <= len(search.pool) else 0):
            search.pool[rank], search.copies[rank] = board.heading.low + rank, ENDLESS
        return size
    size = 0
    for rank in range(search.state.pool_size):
        search.pool[size], search.copies[size] = search.pool[rank], search.copies[rank]
        size += search.copies[rank] > 0
    return size


@inlined
def deal_candidates(board: Board, search: Search) -> int:
    size = pool_the_rest(board, search)
    words = search.state.words = (size + 63) >> 6
    if size > len(search.pool) or board.heading.numbers * words > len(search.heap):
        return NEEDS_ROOM
    if search.state.blanks > MOST_BLANKS:
        return NEEDS_ROOM
    search.state.trail_top = board.heading.numbers * words
    search.state.steps += size + search.state.blanks * words
    index_pool(search, size)
    free = mask(search, 0)
    free[:] = -1
    free[words - 1] = shift_right(-1, -size & 63)
    for number in search.blanks[: search.state.blanks]:
        for word in range(words):
            search.heap[number * words + word] = free[word]
        search.sizes[number], search.saved_at[number], search.weights[number] = size, 0, 1
        wake_around(board, search, number)
        if size == 1:
            settle(board, search, number, 0)
    return UNFINISHED


@inlined
def level_so_far(board: Board, search: Search) -> int:
    """Without a bank there are no pairs to find in it, and the harder reasoning moves down."""
    strength = search.state.strength
    if board.heading.bank_size != NO_BANK or strength == SINGLES:
        return strength
    return EXPERT if search.state.deepest > 1 else strength - 1


@helper
def advance(
    board: Board, search: Search, odds: Odds | None, limit: int, hardest: int, steps: int
) -> int:
    """Search up to solution number `limit`, which stays in `values`, or up to step `steps`."""
    state = search.state
    if odds is not None:
        tabulate(board, search, odds.tables, steps)
    while level_so_far(board, search) <= hardest:
        sound = not state.stopped and deduce(board, search, odds, steps)
        if state.overflowed:
            return OVERFLOW
        if sound and state.steps >= steps:
            return UNFINISHED
        number = choose_blank(search) if sound else HIDDEN
        if number == HIDDEN:
            state.solutions += sound
            state.stopped = state.solutions >= limit or not state.depth
            if state.stopped:
                return SOUND
            number = take_back(board, search)
            if odds is not None:  # which are worth little until the tables have caught up
                continue
        elif state.strength < TRIALS:
            reason_harder(board, search)
            continue
        if number != HIDDEN and not guess(
            board, search, number, choose(board, search, odds, number)
        ):
            return NEEDS_ROOM
    return TOO_HARD


@inlined
def choose(board: Board, search: Search, odds: Odds | None, number: int) -> int:
    if odds is None:
        return scarcest(search, number)
    copy_live_counts(board, odds.tables, search.state.depth)
    return likeliest(board, search, odds, number)


@inlined
def deduce(board: Board, search: Search, odds: Odds | None, steps: int) -> bool:
    """Reason until nothing more follows or the steps run out. False on a contradiction."""
    while search.state.steps < steps:
        if search.state.queue_size:
            equation = next_equation(search)
            if odds is not None and has_table(odds.tables, equation):
                sound = strike_rows(board, search, odds.tables, equation)
            else:
                sound = revise(board, search, equation)
                search.queued[equation] = False
            if not sound:
                blame(board, search, equation)
                return False
        else:
            changes, before = search.state.changes, search.state.steps
            if board.heading.bank_size != NO_BANK and not consult_bank(board, search):
                return False
            if search.state.changes == changes:
                search.state.steps = before
                break
    return True


@inlined
def reason_harder(board: Board, search: Search) -> None:
    """Move up only after a look at every equation has shown nothing.

    An equation is not woken when a number that it could use twice drops to one copy.
    """
    search.state.strength += search.state.swept == search.state.changes
    search.state.swept = search.state.changes
    for number in search.blanks[: search.state.blanks]:
        wake_around(board, search, number)
