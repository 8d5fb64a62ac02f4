"""Words of one length as bitsets: one row for each position and letter, one bit for each word.

               word 0 1 2 3 ...      a row is `row_size` 64-bit blocks long,
position 0, A       1 0 0 1          which is a multiple of STEP
position 0, B       0 1 1 0
...
position 1, A       0 1 0 0
"""

import numpy as np

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits
from fastpuzzle._native.kernel import I64, U8, Bytes, kernel

STEP = 16
ANY = 254  # in a pattern


@kernel
def index_words(letters: U8, length: int, alphabet: int, index: I64) -> None:
    row_size = len(index) // (length * alphabet)
    for word in range(len(letters) // length):
        for position in range(length):
            row = position * alphabet + letters[word * length + position]
            index[row * row_size + (word >> 6)] |= 1 << (word & 63)


@kernel
def find_matches(pattern: Bytes, alphabet: int, index: I64, count: int, found: I64) -> int:
    """Which of the first `count` words fit. Stops when `found` is full."""
    row_size, matches = len(index) // (len(pattern) * alphabet), 0
    for letter in pattern:
        if letter != ANY and letter >= alphabet:
            return 0
    for step in range((count + 64 * STEP - 1) // (64 * STEP)):
        fitting = vector.splat(np.int64, STEP, -1)
        for position in range(len(pattern)):
            if pattern[position] != ANY:
                row = position * alphabet + pattern[position]
                fitting &= vector.load(index, row * row_size + step * STEP, STEP)
        for block in bits(vector.where(fitting)):
            for bit in bits(fitting[block]):
                word = 64 * (step * STEP + block) + bit
                if word >= count or matches == len(found):
                    return matches
                found[matches] = word
                matches += 1
    return matches
