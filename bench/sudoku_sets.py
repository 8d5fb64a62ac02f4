"""Puzzles for the sudoku benchmarks, made without the package's help."""

import numpy as np

SETS = ("kaggle", "unbiased", "17clue", "serg", "top1465", "hardest11plus", "hardest1106")


def as_lines(grids):
    return [bytes(row).decode().replace("0", ".") for row in grids.reshape(-1, 81) + ord("0")]


def shuffled(grids, seed=1):
    """The same puzzles in disguise: digits, lines and bands permuted, and half transposed."""
    random, count = np.random.default_rng(seed), len(grids)

    def permutations(*shape):
        return random.random((count, *shape)).argsort(axis=-1)

    def lines():
        return (3 * permutations(3)[:, :, None] + permutations(3, 3)).reshape(count, 9)

    each = np.arange(count)[:, None, None]
    digits = np.hstack([np.zeros((count, 1), int), permutations(9) + 1]).astype(np.uint8)
    moved = digits[each, grids[each, lines()[:, :, None], lines()[:, None, :]]]
    moved[::2] = moved[::2].transpose(0, 2, 1).copy()
    return moved


def sparse(count, seed=1):
    """Random grids of up to 35 givens that do not clash: most have many solutions, some none."""
    random, each = np.random.default_rng(seed), np.arange(count)
    grids, used = np.zeros((count, 81), np.uint8), np.zeros((count, 27), np.int16)
    tries = random.integers(8, 36, count)
    for step in range(tries.max()):
        cell, digit = random.integers(0, 81, count), random.integers(1, 10, count)
        units = cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3
        taken = used[each, units[0]] | used[each, units[1]] | used[each, units[2]]
        fits = (step < tries) & (grids[each, cell] == 0) & (taken >> digit & 1 == 0)
        grids[fits, cell[fits]] = digit[fits]
        for unit in units:
            used[fits, unit[fits]] |= (1 << digit[fits]).astype(np.int16)
    return grids.reshape(count, 9, 9)
