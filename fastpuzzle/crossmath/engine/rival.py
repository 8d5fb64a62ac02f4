"""A second search for a stubborn puzzle: its steps cost more, and it takes far fewer of them."""

from fastpuzzle._native.kernel import I64, inlined, kernel
from fastpuzzle.crossmath.engine.board import (
    BOARD_PARTS,
    EQUATIONS,
    HIDDEN,
    NUMBERS,
    Board,
    board_in,
)
from fastpuzzle.crossmath.engine.candidates import (
    CHANGES,
    DEPTH,
    OVERFLOWED,
    QUEUE_SIZE,
    SEARCH_PARTS,
    SOLUTIONS,
    STEPS,
    Search,
    next_equation,
    search_in,
)
from fastpuzzle.crossmath.engine.guessing import blame, choose_blank, guess, take_back
from fastpuzzle.crossmath.engine.odds import Beliefs, likeliest
from fastpuzzle.crossmath.engine.reasoning import consult_bank, revise
from fastpuzzle.crossmath.engine.search import record_solution, start
from fastpuzzle.crossmath.engine.tables import NO_TABLE, Tables, live_counts, strike_rows, tabulate
from fastpuzzle.crossmath.engine.verdicts import NEEDS_ROOM, OVERFLOW, SOUND, UNFINISHED

NOT_STARTED = -1


@kernel
def take_turn(
    shared: I64,
    memory: I64,
    tables: Tables,
    beliefs: Beliefs,
    progress: I64,
    limit: int,
    steps: int,
) -> int:
    """Search the board in `shared`, and leave the result in its search once there is one.

    `progress[0]` is NOT_STARTED at first, and then counts the equations that were tabulated.
    """
    room = len(shared) // (BOARD_PARTS + SEARCH_PARTS)
    board, search = board_in(shared, room), search_in(memory, len(memory) // SEARCH_PARTS)
    if progress[0] == NOT_STARTED:
        progress[0] = tables.firsts[0] = 0
        start(board, search, False)
    steps += search.state[STEPS]
    while progress[0] < board.facts[EQUATIONS]:
        if search.state[STEPS] >= steps:
            return UNFINISHED
        tabulate(board, search, tables, progress[0])
        progress[0] += 1
    verdict = advance(board, search, tables, beliefs, limit, steps)
    if verdict == SOUND:
        first, numbers = search_in(shared[BOARD_PARTS * room :], room), board.facts[NUMBERS]
        first.state[SOLUTIONS] = search.state[SOLUTIONS]
        first.solution[:numbers] = search.solution[:numbers]
    return verdict


@inlined
def advance(
    board: Board, search: Search, tables: Tables, beliefs: Beliefs, limit: int, steps: int
) -> int:
    state = search.state
    while state[STEPS] < steps:
        sound = deduce(board, search, tables)
        if state[OVERFLOWED]:
            return OVERFLOW
        number = choose_blank(search) if sound else HIDDEN
        if number == HIDDEN:
            if sound:
                record_solution(board, search)
            if state[SOLUTIONS] >= limit or not state[DEPTH]:
                return SOUND
            take_back(board, search)
            continue
        rank = likeliest(board, search, tables, beliefs, number)
        live_counts(board, tables, state[DEPTH] + 1)[:] = live_counts(board, tables, state[DEPTH])
        if not guess(board, search, number, rank):
            return NEEDS_ROOM
    return UNFINISHED


@inlined
def deduce(board: Board, search: Search, tables: Tables) -> bool:
    """Reason until nothing more follows. False on a contradiction."""
    changes = -1
    while search.state[CHANGES] != changes:
        while search.state[QUEUE_SIZE]:
            equation = next_equation(search)
            if tables.live[equation] == NO_TABLE:
                sound = revise(board, search, equation)
                search.queued[equation] = False
            else:
                sound = strike_rows(board, search, tables, equation)
            if not sound:
                blame(board, search, equation)
                return False
        changes = search.state[CHANGES]
        if not consult_bank(board, search):
            return False
    return True
