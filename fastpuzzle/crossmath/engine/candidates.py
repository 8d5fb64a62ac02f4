"""The state of a search: what each blank can still be, and how to take that back.

The *pool* is the sorted, distinct values that blanks can take: what is left of the bank, or the
whole range. A value's place in it is its *rank*, and a blank's *candidates* are a set of ranks.

    pool         3  5  7  10
    copies       1  0  2   1
    free         1  0  1   1      the ranks with a copy left
    candidates   1  0  0   1      this blank is 3 or 10

    heap         | candidates of number 0 | of number 1 | ... | trail ->
    trail entry  | candidates | `Saved` |
"""

from typing import NamedTuple

from fastpuzzle._native.bits import highest_bit, lowest_bit, popcount
from fastpuzzle._native.kernel import I64, helper, inlined
from fastpuzzle._native.memory import view
from fastpuzzle._native.records import Record, Records
from fastpuzzle.crossmath.engine.board import Board, part
from fastpuzzle.crossmath.engine.packing import HIDDEN

NO_RANK = -1


class State(Record):
    pool_size: int
    words: int  # in a set of ranks
    table_size: int  # of `ranks`, or 0 if the pool is too wide for that
    blanks: int
    queue_head: int
    queue_size: int
    trail_top: int
    depth: int
    deepest: int
    steps: int  # the work so far
    changes: int  # to candidates
    swept: int  # the changes at the last look at every equation
    strength: int  # of the reasoning
    solutions: int
    clash: int  # an equation that is false as given
    overflowed: bool
    stopped: bool  # at its limit or its end, so that it can go on only by taking back a guess
    met_range: bool  # the range has ruled out a value, or may have


class Saved(Record):
    """What follows a blank's candidates on the trail."""

    number: int
    size: int
    saved_at: int


class Guess(Record):
    number: int
    rank: int
    trail_top: int
    blanks: int


SAVED_WORDS = Saved.dtype.itemsize // 8


class Search(NamedTuple):
    state: State
    values: I64  # by number: its value so far, or HIDDEN
    sizes: I64  # by number: how many candidates it has
    saved_at: I64  # by number: the depth at which it last went on the trail
    weights: I64  # by number: grows with the failures that it was part of
    blanks: I64  # the numbers that were hidden at the last look
    queue: I64  # a ring of the equations to look at again
    queued: I64  # by equation
    pool: I64
    copies: I64  # by rank
    ranks: I64  # by value less the smallest, where the pool is narrow enough
    masks: I64  # `free`, then three sets of ranks to work in
    guesses: Records[Guess]  # by depth
    heap: I64


SEARCH_PARTS = 21  # two for the guesses, eight for the heap, and one for each of the rest


@inlined
def search_in(state: State, memory: I64, room: int) -> Search:
    return Search(
        state,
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
        view(memory[11 * room : 13 * room], Guess),
        memory[13 * room : SEARCH_PARTS * room],
    )


@inlined
def reset(state: State) -> None:
    state.queue_head = state.queue_size = state.depth = state.deepest = state.steps = 0
    state.changes = state.swept = state.strength = state.solutions = state.clash = 0
    state.overflowed = state.stopped = state.met_range = False


@inlined
def candidates_of(search: Search, number: int) -> I64:
    return part(search.heap, search.state.words, number)


@inlined
def mask(search: Search, index: int) -> I64:
    return part(search.masks, search.state.words, index)


@inlined
def has(ranks: I64, rank: int) -> int:
    return ranks[rank >> 6] >> (rank & 63) & 1


@inlined
def include(ranks: I64, rank: int) -> None:
    ranks[rank >> 6] |= 1 << (rank & 63)


@inlined
def clear(ranks: I64) -> None:
    """Most sets are one word, for which a call to `memset` costs more than the work."""
    ranks[0] = 0
    if len(ranks) > 1:
        ranks[1:] = 0


@inlined
def next_rank(ranks: I64, least: int) -> int:
    for word in range(least >> 6, len(ranks)):
        bits = ranks[word] & (-1 << (least & 63) if word == least >> 6 else -1)
        if bits:
            return 64 * word + lowest_bit(bits)
    return NO_RANK


@inlined
def last_rank(ranks: I64) -> int:
    word = len(ranks) - 1
    while not ranks[word]:
        word -= 1
    return 64 * word + highest_bit(ranks[word])


@helper
def index_pool(search: Search, size: int) -> None:
    """Make `rank_of` work for the first `size` values of the pool."""
    span = search.pool[size - 1] - search.pool[0] + 1 if size else 0
    search.state.pool_size = size
    search.state.table_size = span = span if span <= min(len(search.ranks), 256 * size) else 0
    search.ranks[:span] = NO_RANK
    for rank in range(size if span else 0):
        search.ranks[search.pool[rank] - search.pool[0]] = rank


@inlined
def rank_of(search: Search, value: int) -> int:
    if not search.state.table_size:
        return bisect(search.pool[: search.state.pool_size], value)
    offset = value - search.pool[0]
    return search.ranks[offset] if 0 <= offset < search.state.table_size else NO_RANK


@helper
def bisect(pool: I64, value: int) -> int:
    low, high = 0, len(pool)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if pool[middle] < value else (low, middle)
    return low if low < len(pool) and pool[low] == value else NO_RANK


@inlined
def wake(search: Search, equation: int) -> None:
    if equation >= 0 and not search.queued[equation]:
        end = search.state.queue_head + search.state.queue_size
        search.queue[end if end < len(search.queue) else end - len(search.queue)] = equation
        search.state.queue_size += 1
        search.queued[equation] = True


@inlined
def next_equation(search: Search) -> int:
    """It stays marked as queued, so that it does not wake itself."""
    head = search.state.queue_head
    search.state.queue_size -= 1
    more = search.state.queue_size > 0 and head + 1 < len(search.queue)
    search.state.queue_head = head + 1 if more else 0
    return search.queue[head]


@inlined
def wake_around(board: Board, search: Search, number: int) -> None:
    wake(search, board.crossing[2 * number])
    wake(search, board.crossing[2 * number + 1])


@inlined
def count_common(a: I64, b: I64, c: I64) -> int:
    count = popcount(a[0] & b[0] & c[0])
    for word in range(1, len(a)):
        count += popcount(a[word] & b[word] & c[word])
    return count


@helper
def narrow(board: Board, search: Search, number: int, kept: I64) -> bool:
    """Keep a blank's candidates that are in `kept` and free. False if there is none."""
    candidates, free = candidates_of(search, number), mask(search, 0)
    size = count_common(candidates, kept, free)
    if not size:
        search.weights[number] += 1
        return False
    if size == search.sizes[number] and size > 1:
        return True
    if search.saved_at[number] != search.state.depth:
        save(search, number)
    for word in range(len(candidates)):
        candidates[word] &= kept[word] & free[word]
    search.sizes[number] = size
    search.state.changes += 1
    search.state.steps += len(candidates)
    if size == 1:
        rank = next_rank(candidates, 0)
        search.values[number] = search.pool[rank]
        search.copies[rank] -= 1
        free[rank >> 6] &= ~((search.copies[rank] == 0) << (rank & 63))
    wake_around(board, search, number)
    return True


@inlined
def settle(board: Board, search: Search, number: int, rank: int) -> bool:
    only = mask(search, 1)
    clear(only)
    include(only, rank)
    return narrow(board, search, number, only)


@inlined
def save(search: Search, number: int) -> None:
    words, entry = search.state.words, search.heap[search.state.trail_top :]
    for word in range(words):
        entry[word] = search.heap[number * words + word]
    view(entry[words:], Saved)[0] = Saved(number, search.sizes[number], search.saved_at[number])
    search.saved_at[number] = search.state.depth
    search.state.trail_top += words + SAVED_WORDS


@helper
def restore(search: Search, trail_top: int) -> None:
    """Take back everything since the trail stood at `trail_top`."""
    words = search.state.words
    while search.state.queue_size:
        search.queued[next_equation(search)] = False
    while search.state.trail_top > trail_top:
        search.state.trail_top -= words + SAVED_WORDS
        entry = search.heap[search.state.trail_top :]
        saved = view(entry[words:], Saved)[0]
        number = saved.number
        if search.values[number] != HIDDEN:
            rank = rank_of(search, search.values[number])
            search.values[number] = HIDDEN
            search.copies[rank] += 1
            include(search.masks, rank)
        for word in range(words):
            search.heap[number * words + word] = entry[word]
        search.sizes[number], search.saved_at[number] = saved.size, saved.saved_at
