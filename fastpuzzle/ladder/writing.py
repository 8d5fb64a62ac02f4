"""Many ladders as lines of text or JSON. Words are only letters, so they need no escaping."""

import numpy as np

from fastpuzzle._native.kernel import I64, U8
from fastpuzzle.ladder.bulk import Ladders
from fastpuzzle.ladder.engine import writing as kernels
from fastpuzzle.ladder.engine.writing import Style
from fastpuzzle.ladder.index import Index

STYLES = {
    "text": Style(b"", b" ", b"", b"\n", b"unsolvable\n"),
    "json": Style(
        b'{"status":"solved","solution":["',
        b'","',
        b'"],"steps":',
        b"}\n",
        b'{"status":"unsolvable","solution":null}\n',
    ),
}
MOST_DIGITS = 10


def lines(index: Index, ladders: Ladders, format: str) -> tuple[U8, I64]:
    """The bytes, and where each line starts in them, with the end of the last."""
    style, words = STYLES[format], index.spelled
    size = int(np.diff(words.starts).take(ladders.numbers).sum())
    size += len(ladders.numbers) * len(style.between)
    size += len(ladders) * (sum(map(len, style)) + MOST_DIGITS)
    out, starts = np.empty(size, np.uint8), np.zeros(len(ladders) + 1, np.int64)
    kernels.write(ladders.numbers, ladders.offsets, words, style, out, starts)
    return out[: starts[-1]], starts
