"""The bytes of the plain form, which is all that the kernels read and write."""

import numpy as np

NEWLINE, SPACE, COMMENT, DOT, ZERO = b"\n #.0"
BANK_WORD, RANGE_WORD, ORDER_WORD = (
    np.frombuffer(word, np.uint8).copy() for word in (b"bank:", b"range:", b"order: left-to-right")
)
