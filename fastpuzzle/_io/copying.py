"""The kernel of the writer: add one piece to the line of every record."""

from fastpuzzle._native.kernel import I64, U8, Bytes, kernel


@kernel
def copy_picked(text: Bytes, starts: I64, picks: I64, out: U8, cursors: I64) -> None:
    """Copy to each record's cursor the string that it picks, if any, less its line end."""
    for record in range(len(picks)):
        if picks[record] >= 0:
            start, end = starts[picks[record]], starts[picks[record] + 1] - 1
            cursor = cursors[record]
            out[cursor : cursor + end - start] = text[start:end]
            cursors[record] = cursor + end - start
