"""The deductions, from the simplest up. Each gives False when it meets a contradiction."""

import numpy as np

from fastpuzzle._native.bits import bits, popcount
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.memory import scratch
from fastpuzzle.crossmath.engine.arithmetic import (
    ANYTHING,
    TOO_BIG,
    can_balance,
    imbalance,
    missing,
)
from fastpuzzle.crossmath.engine.board import LONG, LONGEST_EQUATION, Board, find_blank
from fastpuzzle.crossmath.engine.candidates import (
    NO_RANK,
    Search,
    candidates_of,
    clear,
    count_common,
    has,
    include,
    last_rank,
    mask,
    narrow,
    next_equation,
    next_rank,
    rank_of,
    settle,
    wake_around,
)
from fastpuzzle.crossmath.engine.packing import HIDDEN, NO_BANK

# How strong the reasoning may be:
#   SINGLES      an equation with one blank
#   PAIRS        an equation with two blanks, where the bank leaves one of them one value
#   CANDIDATES   candidates kept from one equation to the next; a bank number's last places
#   TRIALS       trying a value to see where it leads
SINGLES, PAIRS, CANDIDATES, TRIALS = range(4)

NO_MEMBER = -1
MOST_COMBINATIONS = 64  # an equation with three blanks waits until it is this cheap


@inlined
def holds(board: Board, search: Search, equation: int) -> bool:
    difference = imbalance(board, search.values, equation)
    search.state.overflowed |= difference == TOO_BIG
    return difference == 0


@helper
def fill_singles(board: Board, search: Search) -> bool:
    """Work the queued equations that have one blank. This needs no candidates."""
    while search.state.queue_size:
        equation = next_equation(search)
        count, blank = find_blank(board, search.values, equation)
        if count == 0 and not holds(board, search, equation):
            return False
        value = missing(board, search.values, equation, blank) if count == 1 else ANYTHING
        if value != ANYTHING:
            search.state.overflowed |= value == TOO_BIG
            if not take(board, search, value):
                return False
            search.values[board.members[blank]] = value
            wake_around(board, search, board.members[blank])
        search.queued[equation] = False
    return True


@inlined
def take(board: Board, search: Search, value: int) -> bool:
    if board.heading.bank_size == NO_BANK:
        search.state.met_range |= value == 0
        return board.heading.low <= value <= board.heading.high
    rank = rank_of(search, value)
    if rank == NO_RANK or not search.copies[rank]:
        return False
    search.copies[rank] -= 1
    return True


@helper
def revise(board: Board, search: Search, equation: int) -> bool:
    """Keep those candidates of an equation's blanks with which it can be true."""
    count, last, inner, outer = widest_blanks(board, search, equation)
    search.state.steps += 4
    if count == 0:
        return holds(board, search, equation)
    if count > 2:
        if search.state.strength < TRIALS:
            return True
        work = search.sizes[board.members[inner]] * search.sizes[board.members[outer]]
        if count > 3 or work > MOST_COMBINATIONS:
            return board.equations[equation].kind != LONG or within_bounds(board, search, equation)
    if not find_support(board, search, equation, last, inner, outer):
        return False
    for index in range(count):
        number = board.members[last if index == 0 else inner if index == 1 else outer]
        support = mask(search, 1 + index)
        noted = search.state.strength > PAIRS or count_common(support, support, support) == 1
        if noted and not narrow(board, search, number, support):
            return False
    return True


@inlined
def widest_blanks(board: Board, search: Search, equation: int) -> tuple[int, int, int, int]:
    """The number of blanks, and the three members with the most candidates, most first."""
    count, first, second, third = 0, NO_MEMBER, NO_MEMBER, NO_MEMBER
    for member in range(board.equations[equation].start, board.equations[equation].end):
        number = board.members[member]
        is_blank = search.values[number] == HIDDEN
        count += is_blank
        key = search.sizes[number] << 32 | member if is_blank else NO_MEMBER
        first, key = max(first, key), min(first, key)
        second, key = max(second, key), min(second, key)
        third = max(third, key)
    return count, member_of(first), member_of(second), member_of(third)


@inlined
def member_of(key: int) -> int:
    """A key has the count of candidates above the member, so that `max` sorts without a branch."""
    return key & 0xFFFF_FFFF if key >= 0 else NO_MEMBER


@inlined
def find_support(
    board: Board, search: Search, equation: int, last: int, inner: int, outer: int
) -> bool:
    """Mark in masks 1, 2 and 3 the ranks of `last`, `inner` and `outer` in each true filling."""
    for index in range(1, 4):
        clear(mask(search, index))
    if inner == NO_MEMBER:
        return complete(board, search, equation, last)
    if outer == NO_MEMBER:
        return try_each(board, search, equation, last, inner)
    number, found = board.members[outer], False
    rank = next_rank(candidates_of(search, number), 0)
    while rank != NO_RANK:
        if search.copies[rank]:
            search.values[number] = search.pool[rank]
            search.copies[rank] -= 1
            if try_each(board, search, equation, last, inner):
                include(mask(search, 3), rank)
                found = True
            search.copies[rank] += 1
        rank = next_rank(candidates_of(search, number), rank + 1)
    search.values[number] = HIDDEN
    return found


@helper
def try_each(board: Board, search: Search, equation: int, last: int, inner: int) -> bool:
    number, found = board.members[inner], False
    candidates, support = candidates_of(search, number), mask(search, 2)
    search.state.steps += search.sizes[number]
    for word in range(len(candidates)):
        for bit in bits(candidates[word]):
            rank = 64 * word + bit
            if search.copies[rank]:
                search.values[number] = search.pool[rank]
                search.copies[rank] -= 1
                if complete(board, search, equation, last):
                    include(support, rank)
                    found = True
                search.copies[rank] += 1
    search.values[number] = HIDDEN
    return found


@inlined
def complete(board: Board, search: Search, equation: int, last: int) -> bool:
    value, number = missing(board, search.values, equation, last), board.members[last]
    if value < 0:
        search.state.overflowed |= value == TOO_BIG
        return value == ANYTHING and complete_by_trial(board, search, equation, number)
    rank = rank_of(search, value)
    if rank == NO_RANK or not has(candidates_of(search, number), rank) or not search.copies[rank]:
        return False
    include(mask(search, 1), rank)
    return True


@helper
def complete_by_trial(board: Board, search: Search, equation: int, number: int) -> bool:
    """For a blank that a zero keeps from being worked out, as in `? * 0 = 0`."""
    found, rank = False, next_rank(candidates_of(search, number), 0)
    search.state.steps += search.sizes[number]
    while rank != NO_RANK:
        search.values[number] = search.pool[rank]
        if search.copies[rank] and holds(board, search, equation):
            include(mask(search, 1), rank)
            found = True
        rank = next_rank(candidates_of(search, number), rank + 1)
    search.values[number] = HIDDEN
    return found


@helper
def within_bounds(board: Board, search: Search, equation: int) -> bool:
    least, most = scratch(np.int64, LONGEST_EQUATION), scratch(np.int64, LONGEST_EQUATION)
    start = board.equations[equation].start
    for index in range(board.equations[equation].end - start):
        number = board.members[start + index]
        least[index] = most[index] = search.values[number]
        if search.values[number] == HIDDEN:
            least[index] = search.pool[next_rank(candidates_of(search, number), 0)]
            most[index] = search.pool[last_rank(candidates_of(search, number))]
            search.state.steps += search.state.words
    if not can_balance(board, equation, least, most):
        return False
    for index in range(board.equations[equation].end - start if search.state.words == 1 else 0):
        if least[index] < most[index]:
            trim_ends(board, search, equation, index, least, most)
    return True


@inlined
def trim_ends(
    board: Board, search: Search, equation: int, index: int, least: I64, most: I64
) -> None:
    """Drop a member's extreme candidates while they cannot balance. It never settles the blank."""
    number, low, high = (
        board.members[board.equations[equation].start + index],
        least[index],
        most[index],
    )
    kept = mask(search, 1)
    kept[0] = candidates_of(search, number)[0] & mask(search, 0)[0]
    for from_top in range(2):
        while popcount(kept[0]) > 2:
            rank = last_rank(kept) if from_top else next_rank(kept, 0)
            least[index] = most[index] = search.pool[rank]
            search.state.steps += board.equations[equation].end - board.equations[equation].start
            if can_balance(board, equation, least, most):
                break
            kept[0] ^= 1 << rank
    least[index], most[index] = low, high
    if popcount(kept[0]) > 1:
        narrow(board, search, number, kept)


@helper
def consult_bank(board: Board, search: Search) -> bool:
    """Strike used numbers from every blank. If that shows nothing, look for last places."""
    blanks, free = search.blanks[: search.state.blanks], mask(search, 0)
    changes = search.state.changes
    search.state.steps += len(blanks) * len(free)
    for number in blanks:
        if search.values[number] == HIDDEN:
            size = count_common(candidates_of(search, number), free, free)
            if size < search.sizes[number] and not narrow(board, search, number, free):
                return False
    for word in range(len(free) if search.state.strength >= CANDIDATES else 0):
        if search.state.changes == changes and not fill_last_places(board, search, blanks, word):
            return False
    return True


@inlined
def fill_last_places(board: Board, search: Search, blanks: I64, word: int) -> bool:
    """A number with as many copies as places, up to three, goes in all of them."""
    once = twice = thrice = more = 0
    for number in blanks:
        ranks = candidates_of(search, number)[word] if search.values[number] == HIDDEN else 0
        more |= thrice & ranks
        thrice |= twice & ranks
        twice |= once & ranks
        once |= ranks
    for bit in bits(search.masks[word] & ~more):
        rank, places = 64 * word + bit, (once >> bit & 1) + (twice >> bit & 1) + (thrice >> bit & 1)
        if places < search.copies[rank]:
            return False
        for number in blanks[: len(blanks) if places == search.copies[rank] else 0]:
            if search.values[number] == HIDDEN and has(candidates_of(search, number), rank):
                settle(board, search, number, rank)
    return True
