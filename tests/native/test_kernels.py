"""The compiler's primitives against numpy, and the checks on every call."""

import os
import pickle

import numpy as np
import pytest

from fastpuzzle._native import loader
from fastpuzzle._native.bits import bits, popcount
from tests.native import sample_kernels as kernels


def test_tuples_bytes_floats_and_flags():
    weights = np.ones(1)
    assert kernels.tally(kernels.Tally(b"abc", weights, 2.5, True), 1) == -(98 + 99)
    assert weights[0] == 2.5


def test_slices_may_overlap():
    array = np.arange(5)
    kernels.shift_left_by_one(array)
    assert array.tolist() == [1, 2, 3, 4, 4]


@pytest.mark.parametrize(
    ("value", "facts"), [(0, [0, 64, -1, 0]), (0x50, [2, 4, 6, 5]), (-(2**63), [1, 63, 63, 2**59])]
)
def test_bits(value, facts):
    out = np.zeros(4, np.int64)
    kernels.bit_facts(value, out)
    assert out.tolist() == facts


def test_vectors_at_an_odd_address():
    array = np.random.default_rng(1).integers(0, 400, 20).astype(np.uint16)
    out, facts = np.zeros(65, np.uint16)[1:], np.zeros(3, np.int64)
    kernels.lane_facts(array, 3, out, facts)
    a, b = array[3:19], kernels.SQUARES
    assert out.reshape(4, 16).tolist() == [
        (((a | 1) & ~b) + (3 - a) * 2 ^ a >> 1).tolist(),
        np.where(a < b, np.maximum(a, 7), np.minimum(a, b)).tolist(),
        [lane.bit_count() for lane in a[::-1].tolist()],
        (a % 256 + 1).tolist(),
    ]
    flags = sum(1 << k for k in range(16) if a[k] > b[k])
    assert facts.tolist() == [flags, np.bitwise_or.reduce(a), a[5]]


def test_reductions_and_lookup():
    array, facts = np.arange(300, 1100, 100, dtype=np.uint16), np.zeros(4, np.int64)
    out = np.arange(16, dtype=np.uint8) * 7
    expected = array.astype(np.uint8)[out % 8]
    kernels.reductions(array, out, facts)
    assert facts.tolist() == [5200, 300, 1000, 800] and out.tolist() == expected.tolist()


def test_storing_some_lanes():
    for lanes in range(256):
        array = np.arange(8)
        kernels.keep(array, lanes)
        assert array[: lanes.bit_count()].tolist() == list(bits(lanes))


@pytest.mark.parametrize("offset", [1, 2, 4])
def test_unaligned_arrays_are_read_and_written_in_place(offset):
    array = np.zeros(400, np.uint8)[offset:][:320].view(np.int64)
    array[:] = range(40)
    assert not array.flags.aligned
    kernels.shift_left_by_one(array)
    assert kernels.item(array, 3) == 4 and array.tolist() == [*range(1, 40), 39]


def test_records_are_shared_by_python_and_kernels():
    game, moves = kernels.Game(turn=10, odds=3, board=[9] * 5), kernels.Move.array(2)
    moves[:] = [(1, 2, True), (4, -3, False)]
    assert kernels.replay(kernels.Match(game, moves), True) == -3
    assert (game.over, game.turn, game.odds) == (True, 13, 1.5)
    assert repr(game.last) == "Move(cell=4, change=-3, forced=False)"
    assert game.board.tolist() == [9, 11, 9, 9, 6]
    assert game.opening.tolist() == kernels.BOOK.tolist()
    assert moves["forced"].tolist() == [False, True]
    kernels.Move.at(moves, 1).cell = 3
    assert moves["cell"].tolist() == [1, 3]
    assert repr(pickle.loads(pickle.dumps(game))) == repr(game)


def test_a_kernel_calls_another_by_its_address():
    match = kernels.Match(kernels.Game(), np.array([(1, 2, True)], kernels.Move.dtype))
    assert kernels.replay_at(loader.address_of(kernels.replay), match) == 2
    assert match.game.over and match.game.board[1] == 2


def test_the_wrong_record_is_refused():
    for game, moves in (kernels.Move(), kernels.BOOK), (kernels.Game.array(0), kernels.BOOK):
        with pytest.raises(TypeError, match=r"match\.game"):
            kernels.replay(kernels.Match(game, moves), True)


@pytest.mark.parametrize(("mask", "indices"), [(0, []), (0x405, [0, 2, 10]), (-(2**62), [62, 63])])
def test_a_loop_over_bits(mask, indices):
    moves = kernels.Move.array(4)
    count = kernels.list_moves(mask, moves)
    assert moves[:count].tolist() == [(bit, -1, bit > 9) for bit in indices]
    assert list(bits(mask)) == indices


def test_random_numbers_are_splitmix64():
    assert kernels.first_draw(np.zeros(1, np.int64)) % 2**64 == 0xE220A8397B1DCDAF


def test_each_item_has_its_own_stream():
    def permutation(seed, index):
        items = np.arange(20)
        kernels.permutation(seed, index, items)
        assert sorted(items) == list(range(20))
        return tuple(items)

    assert permutation(1, 2) == permutation(1, 2)
    assert len({permutation(seed, index) for seed in range(5) for index in range(5)}) == 25


@pytest.mark.parametrize(
    "arguments",
    [
        (np.arange(4, dtype=np.int32), 0),
        (np.arange(4, dtype=np.uint64), 0),
        (np.arange(4.0), 0),
        (np.arange(4, dtype=np.dtype(np.int64).newbyteorder()), 0),
        (np.arange(8)[::2], 0),
        ([1, 2], 0),
        (np.arange(4), 0.5),
        (np.arange(4), 2**64),
        (np.arange(4),),
    ],
)
def test_wrong_arguments_never_reach_the_kernel(arguments):
    with pytest.raises((TypeError, ValueError, OverflowError)):
        kernels.item(*arguments)


def test_a_refused_call_releases_its_buffers():
    text = bytearray(b"abc")
    with pytest.raises(TypeError, match=r"state\.weights to be an array of float64"):
        kernels.tally(kernels.Tally(text, np.ones(1, int), 1.0, False), 0)
    text.append(0)  # an export that was still held would forbid this


@pytest.mark.skipif(not os.environ["FASTPUZZLE_CHECKED"], reason="this build checks no bounds")
def test_an_overrun_raises():
    for index in 4, -1:
        with pytest.raises(IndexError):
            kernels.item(np.arange(4), index)
    with pytest.raises(IndexError):
        kernels.lane_facts(np.zeros(20, "u2"), 5, np.zeros(64, "u2"), np.zeros(3, np.int64))


def test_kernels_pickle_by_name():
    assert pickle.loads(pickle.dumps(kernels.item)) is kernels.item


def test_a_primitive_outside_a_kernel():
    with pytest.raises(TypeError, match="only inside a kernel"):
        popcount(3)
