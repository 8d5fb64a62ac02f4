"""Choose a guess, make it, and take it back."""

from fastpuzzle._native.kernel import inlined
from fastpuzzle.crossmath.engine.board import (
    HIDDEN,
    Board,
    part,
)
from fastpuzzle.crossmath.engine.candidates import (
    BLANKS,
    DEEPEST,
    DEPTH,
    ENTRY_TAIL,
    NO_RANK,
    STEPS,
    TRAIL_TOP,
    WORDS,
    Search,
    candidates_of,
    has,
    mask,
    narrow,
    next_rank,
    restore,
    settle,
)

GUESS_SIZE = 4  # the number, its rank, the top of the trail, and the count of blanks
FEW = 16  # candidates


@inlined
def blame(board: Board, search: Search, equation: int) -> None:
    for member in range(board.starts[equation], board.starts[equation + 1]):
        search.weights[board.members[member]] += 1


@inlined
def choose_blank(search: Search) -> int:
    """The blank with the fewest candidates for its weight. Filled ones move off the list's end."""
    blanks, count, index = search.blanks, search.state[BLANKS], 0
    best, best_size, best_weight = HIDDEN, 1, 0
    while index < count:
        number = blanks[index]
        if search.values[number] != HIDDEN:
            count -= 1
            blanks[index], blanks[count] = blanks[count], number
            continue
        size, weight = search.sizes[number], search.weights[number]
        if size * best_weight < best_size * weight:
            best, best_size, best_weight = number, size, weight
        index += 1
    search.state[STEPS] += 1 + search.state[BLANKS] * search.state[WORDS]
    search.state[BLANKS] = count
    return best


@inlined
def choose_rank(search: Search, number: int) -> int:
    """The candidate with the most copies for the places that are left to it."""
    candidates, blanks = candidates_of(search, number), search.blanks[: search.state[BLANKS]]
    best = rank = next_rank(candidates, 0)
    best_copies, best_places = 0, 1
    while rank != NO_RANK and search.sizes[number] <= FEW and search.copies[rank] <= len(blanks):
        places = 0
        for other in blanks:
            places += has(candidates_of(search, other), rank)
        if search.copies[rank] * best_places > best_copies * places:
            best, best_copies, best_places = rank, search.copies[rank], places
        rank = next_rank(candidates, rank + 1)
    return best


@inlined
def guess(board: Board, search: Search, number: int, rank: int) -> bool:
    """False if the trail may not hold what follows: a blank goes on it once at each depth."""
    state = search.state
    if state[TRAIL_TOP] + state[BLANKS] * (state[WORDS] + ENTRY_TAIL) > len(search.heap):
        return False
    entry = part(search.guesses, GUESS_SIZE, state[DEPTH])
    entry[0], entry[1], entry[2], entry[3] = number, rank, state[TRAIL_TOP], state[BLANKS]
    state[DEPTH] += 1
    state[DEEPEST] = max(state[DEEPEST], state[DEPTH])
    return settle(board, search, number, rank)


@inlined
def take_back(board: Board, search: Search) -> int:
    """Rule out the latest guess. Gives its blank if that has too many candidates to learn from."""
    search.state[DEPTH] -= 1
    entry, others = part(search.guesses, GUESS_SIZE, search.state[DEPTH]), mask(search, 1)
    number, rank, search.state[BLANKS] = entry[0], entry[1], entry[3]
    restore(search, entry[2])
    others[:] = -1
    others[rank >> 6] ^= 1 << (rank & 63)
    narrow(board, search, number, others)
    return number if search.sizes[number] > FEW else HIDDEN
