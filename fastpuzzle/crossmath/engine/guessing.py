"""Choose a guess, make it, and take it back."""

from fastpuzzle._native.kernel import inlined
from fastpuzzle.crossmath.engine.board import Board
from fastpuzzle.crossmath.engine.candidates import (
    NO_RANK,
    SAVED_WORDS,
    Guess,
    Search,
    candidates_of,
    has,
    mask,
    narrow,
    next_rank,
    restore,
    settle,
)
from fastpuzzle.crossmath.engine.packing import HIDDEN

FEW = 16  # candidates


@inlined
def blame(board: Board, search: Search, equation: int) -> None:
    for member in range(board.equations[equation].start, board.equations[equation].end):
        search.weights[board.members[member]] += 1


@inlined
def choose_blank(search: Search) -> int:
    """The blank with the fewest candidates for its weight. Filled ones move off the list's end."""
    blanks, count, index = search.blanks, search.state.blanks, 0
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
    search.state.steps += 1 + search.state.blanks * search.state.words
    search.state.blanks = count
    return best


@inlined
def scarcest(search: Search, number: int) -> int:
    """The candidate with the most copies for the places that are left to it."""
    candidates, blanks = candidates_of(search, number), search.blanks[: search.state.blanks]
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
    if state.trail_top + state.blanks * (state.words + SAVED_WORDS) > len(search.heap):
        return False
    search.guesses[state.depth] = Guess(number, rank, state.trail_top, state.blanks)
    state.depth += 1
    state.deepest = max(state.deepest, state.depth)
    return settle(board, search, number, rank)


@inlined
def take_back(board: Board, search: Search) -> int:
    """Rule out the latest guess. Gives its blank if that has too many candidates to learn from."""
    search.state.depth -= 1
    latest, others = search.guesses[search.state.depth], mask(search, 1)
    number, rank, search.state.blanks = latest.number, latest.rank, latest.blanks
    restore(search, latest.trail_top)
    others[:] = -1
    others[rank >> 6] ^= 1 << (rank & 63)
    narrow(board, search, number, others)
    return number if search.sizes[number] > FEW else HIDDEN
