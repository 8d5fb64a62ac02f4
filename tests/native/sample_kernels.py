"""Small kernels that use every primitive."""

from typing import Annotated, NamedTuple

import numpy as np

from fastpuzzle._native import random, vector
from fastpuzzle._native.bits import bits, highest_bit, lowest_bit, popcount, shift_right
from fastpuzzle._native.calling import call
from fastpuzzle._native.kernel import F64, I64, U8, U16, Bytes, helper, inlined, kernel
from fastpuzzle._native.memory import as_vectors, scratch, vectors, view
from fastpuzzle._native.records import Float32, Int8, Record, Records, UInt16

SQUARES = np.arange(16, dtype=np.uint16) ** 2
reversed_lanes = vector.shuffle(range(15, -1, -1))


class Tally(NamedTuple):
    text: Bytes
    weights: F64
    scale: float
    negate: bool


class Move(Record):
    cell: UInt16
    change: Int8
    forced: bool


class Game(Record):
    over: bool
    turn: int
    odds: Float32
    last: Move
    board: Annotated[U8, 5]
    opening: Annotated[Records[Move], 2]


class Match(NamedTuple):
    game: Game
    moves: Records[Move]


BOOK = np.array([(7, -7, False), (8, -8, True)], Move.dtype)


@helper
def play(game, move):
    game.board[move.cell] += move.change
    game.turn += 1 + move.forced
    game.last = move


@kernel
def replay(match: Match, over: bool) -> int:
    game = match.game
    for move in match.moves:
        play(game, move)
        move.forced = not move.forced
    game.over, game.odds = over, game.odds / 2
    game.opening[:] = view(BOOK, Move)
    return game.last.change


@kernel
def replay_at(address: int, match: Match) -> int:
    return call(address, match, True)


@kernel
def list_moves(mask: int, moves: Records[Move]) -> int:
    count, spare = 0, scratch(Move, 2)
    spare[:] = Move(change=-1)
    for bit in bits(mask):
        moves[count] = Move(bit, spare[1].change, forced=bit > 9)
        count += 1
    return count


@kernel
def reductions(array: U16, out: U8, facts: I64) -> None:
    a = vector.load(array, 0, 8)
    facts[0], facts[1], facts[2] = vector.total(a), vector.smallest(a), vector.largest(a)
    facts[3] = vector.total(a & vector.spread(np.uint16, 8, 0b101))
    vector.store(out, 0, vector.lookup(vector.convert(a, np.uint8), vector.load(out, 0, 16)))


@kernel
def keep(array: I64, lanes: int) -> None:
    vector.store_lanes(array, 0, vector.load(array, 0, 8), lanes)


@helper
def sum_of(items):
    result = 0
    for item in items:
        result += item
    return result


@inlined
def zeros():
    items = scratch(np.int32, 8)
    items[:] = 0
    return items


@kernel
def tally(state: Tally, start: int) -> int:
    state.weights[0] *= state.scale
    return (-1 if state.negate else 1) * (sum_of(state.text[start:]) + sum_of(zeros()))


@kernel
def item(array: I64, index: int) -> int:
    return array[index]


@kernel
def shift_left_by_one(array: I64) -> None:
    array[: len(array) - 1] = array[1:]


@kernel
def bit_facts(value: int, out: I64) -> None:
    out[0], out[1] = popcount(value), lowest_bit(value)
    out[2], out[3] = highest_bit(value), shift_right(value, 4)


@kernel
def lane_facts(array: U16, start: int, out: U16, facts: I64) -> None:
    a, b = vector.load(array, start, 16), vector.load(view(SQUARES, np.uint16), 0, 16)
    kept = vectors(np.uint16, 16, 2)
    kept[0], kept[1] = a, b
    kept[0] |= 1
    rows = as_vectors(out, 16)
    rows[0] = (kept[0] & ~kept[1]) + (3 - a) * 2 ^ a >> 1
    rows[1] = vector.select(a < b, vector.maximum(a, 7), vector.minimum(a, b))
    rows[2] = popcount(reversed_lanes(a, a))
    narrow = vector.convert(a, np.uint8)
    vector.store(out, 48, vector.convert(narrow, np.uint16) + vector.splat(np.uint16, 16, 1))
    facts[0], facts[1], facts[2] = vector.where(a > b), vector.union(a), a[5]


@kernel
def permutation(seed: int, index: int, out: I64) -> None:
    state = scratch(np.int64, 1)
    random.start_stream(state, seed, index)
    random.permute(state, out)


@kernel
def first_draw(state: I64) -> int:
    return random.random_bits(state)
