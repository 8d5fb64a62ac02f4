"""Solve a board: reason as far as that goes, then guess. A search can pause and go on."""

from fastpuzzle._native.bits import shift_right
from fastpuzzle._native.kernel import helper, inlined
from fastpuzzle.crossmath.engine.board import (
    BANK_SIZE,
    EQUATIONS,
    HIDDEN,
    HIGH,
    LOW,
    NO_BANK,
    NUMBERS,
    Board,
    find_blank,
)
from fastpuzzle.crossmath.engine.candidates import (
    BLANKS,
    CHANGES,
    CLASH,
    DEEPEST,
    DEPTH,
    OVERFLOWED,
    POOL_SIZE,
    QUEUE_SIZE,
    SOLUTIONS,
    STATE_SIZE,
    STEPS,
    STRENGTH,
    SWEPT,
    TRAIL_TOP,
    WORDS,
    Search,
    index_pool,
    mask,
    next_equation,
    settle,
    wake,
    wake_around,
)
from fastpuzzle.crossmath.engine.guessing import blame, choose_blank, choose_rank, guess, take_back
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
    search.state[:STATE_SIZE] = 0
    numbers, bank_size = board.facts[NUMBERS], board.facts[BANK_SIZE]
    search.values[:numbers] = board.givens[:numbers]
    search.queued[: board.facts[EQUATIONS]] = False
    if bank_size != NO_BANK and bank_size != list_blanks(board, search):
        return WRONG_BANK
    if not wake_singles(board, search):
        return OVERFLOW if search.state[OVERFLOWED] else FALSE_EQUATION
    pool_bank(board, search)
    if not fill_singles(board, search):
        return OVERFLOW if search.state[OVERFLOWED] else SOUND
    if not list_blanks(board, search):
        record_solution(board, search)
        return SOUND
    search.state[STRENGTH] = TRIALS if not rating else PAIRS if bank_size > 0 else CANDIDATES
    return deal_candidates(board, search)


@inlined
def list_blanks(board: Board, search: Search) -> int:
    count = 0
    for number in range(board.facts[NUMBERS]):
        search.blanks[count] = number
        count += search.values[number] == HIDDEN
    search.state[BLANKS] = count
    return count


@inlined
def wake_singles(board: Board, search: Search) -> bool:
    """Queue the equations with one blank. False if one with none is untrue."""
    for equation in range(board.facts[EQUATIONS]):
        count = find_blank(board, search.values, equation)[0]
        if count == 1:
            wake(search, equation)
        elif count == 0 and not holds(board, search, equation):
            search.state[CLASH] = equation
            return False
    return True


@inlined
def pool_bank(board: Board, search: Search) -> None:
    rank, previous, copies = -1, HIDDEN, 0
    for value in board.bank[: max(board.facts[BANK_SIZE], 0)]:
        rank += value != previous
        copies = copies + 1 if value == previous else 1
        search.pool[rank], search.copies[rank], previous = value, copies, value
    index_pool(search, rank + 1)


@inlined
def pool_the_rest(board: Board, search: Search) -> int:
    """Pool what is left of the bank, or the range. Gives the size, which may be past the room."""
    if board.facts[BANK_SIZE] == NO_BANK:
        size = board.facts[HIGH] - board.facts[LOW] + 1
        for rank in range(size if size <= len(search.pool) else 0):
            search.pool[rank], search.copies[rank] = board.facts[LOW] + rank, ENDLESS
        return size
    size = 0
    for rank in range(search.state[POOL_SIZE]):
        search.pool[size], search.copies[size] = search.pool[rank], search.copies[rank]
        size += search.copies[rank] > 0
    return size


@inlined
def deal_candidates(board: Board, search: Search) -> int:
    size = pool_the_rest(board, search)
    words = search.state[WORDS] = (size + 63) >> 6
    if size > len(search.pool) or board.facts[NUMBERS] * words > len(search.heap):
        return NEEDS_ROOM
    if search.state[BLANKS] > MOST_BLANKS:
        return NEEDS_ROOM
    search.state[TRAIL_TOP] = board.facts[NUMBERS] * words
    search.state[STEPS] += size + search.state[BLANKS] * words
    index_pool(search, size)
    free = mask(search, 0)
    free[:] = -1
    free[words - 1] = shift_right(-1, -size & 63)
    for number in search.blanks[: search.state[BLANKS]]:
        for word in range(words):
            search.heap[number * words + word] = free[word]
        search.sizes[number], search.saved_at[number], search.weights[number] = size, 0, 1
        wake_around(board, search, number)
        if size == 1:
            settle(board, search, number, 0)
    return UNFINISHED


@inlined
def record_solution(board: Board, search: Search) -> None:
    if not search.state[SOLUTIONS]:
        search.solution[: board.facts[NUMBERS]] = search.values[: board.facts[NUMBERS]]
    search.state[SOLUTIONS] += 1


@inlined
def level_so_far(board: Board, search: Search) -> int:
    """Without a bank there are no pairs to find in it, and the harder reasoning moves down."""
    strength = search.state[STRENGTH]
    if board.facts[BANK_SIZE] != NO_BANK or strength == SINGLES:
        return strength
    return EXPERT if search.state[DEEPEST] > 1 else strength - 1


@helper
def advance(board: Board, search: Search, limit: int, hardest: int, steps: int) -> int:
    """Search for up to `limit` solutions, until the count of steps comes to `steps`."""
    state = search.state
    while level_so_far(board, search) <= hardest:
        sound = deduce(board, search, steps)
        if state[OVERFLOWED]:
            return OVERFLOW
        if sound and state[STEPS] >= steps:
            return UNFINISHED
        number = choose_blank(search) if sound else HIDDEN
        if number == HIDDEN:
            if sound:
                record_solution(board, search)
            if state[SOLUTIONS] >= limit or not state[DEPTH]:
                return SOUND
            number = take_back(board, search)
        elif state[STRENGTH] < TRIALS:
            reason_harder(board, search)
            continue
        if number != HIDDEN and not guess(board, search, number, choose_rank(search, number)):
            return NEEDS_ROOM
    return TOO_HARD


@inlined
def deduce(board: Board, search: Search, steps: int) -> bool:
    """Reason until nothing more follows or the steps run out. False on a contradiction."""
    while search.state[STEPS] < steps:
        if search.state[QUEUE_SIZE]:
            equation = next_equation(search)
            sound = revise(board, search, equation)
            search.queued[equation] = False
            if not sound:
                blame(board, search, equation)
                return False
        else:
            changes, before = search.state[CHANGES], search.state[STEPS]
            if board.facts[BANK_SIZE] != NO_BANK and not consult_bank(board, search):
                return False
            if search.state[CHANGES] == changes:
                search.state[STEPS] = before
                break
    return True


@inlined
def reason_harder(board: Board, search: Search) -> None:
    """Move up only after a look at every equation has shown nothing.

    An equation is not woken when a number that it could use twice drops to one copy.
    """
    search.state[STRENGTH] += search.state[SWEPT] == search.state[CHANGES]
    search.state[SWEPT] = search.state[CHANGES]
    for number in search.blanks[: search.state[BLANKS]]:
        wake_around(board, search, number)
