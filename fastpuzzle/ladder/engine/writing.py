"""Many ladders as text or JSON lines."""

from typing import NamedTuple

from fastpuzzle._native.kernel import I32, I64, U8, Bytes, inlined, kernel

ZERO = ord("0")


class Style(NamedTuple):
    """A line is `opening`, words with `between`, then `before_steps`, the steps and `closing`."""

    opening: Bytes
    between: Bytes
    before_steps: Bytes  # if it is empty, the steps are left out
    closing: Bytes
    unsolvable: Bytes  # the whole line where there is no ladder


class Spelled(NamedTuple):
    """All the words end to end in UTF-8, and where each starts."""

    text: Bytes
    starts: I64


@inlined
def put(out: U8, size: int, text: Bytes) -> int:
    for index in range(len(text)):
        out[size + index] = text[index]
    return size + len(text)


@inlined
def put_number(out: U8, size: int, number: int) -> int:
    unit = 1
    while unit * 10 <= number:
        unit *= 10
    while unit:
        out[size] = ZERO + number // unit % 10
        size, unit = size + 1, unit // 10
    return size


@inlined
def put_ladder(out: U8, size: int, ladder: I32, words: Spelled, style: Style) -> int:
    for rung, word in enumerate(ladder):
        size = put(out, size, style.between) if rung else put(out, size, style.opening)
        size = put(out, size, words.text[words.starts[word] : words.starts[word + 1]])
    if len(style.before_steps):
        size = put_number(out, put(out, size, style.before_steps), len(ladder) - 1)
    return put(out, size, style.closing)


@kernel
def write(numbers: I32, offsets: I64, words: Spelled, style: Style, out: U8, ends: I64) -> None:
    """`ends[i + 1]` is where line i ends, and `ends[0]` is 0."""
    for line in range(len(offsets) - 1):
        ladder = numbers[offsets[line] : offsets[line + 1]]
        if len(ladder):
            ends[line + 1] = put_ladder(out, ends[line], ladder, words, style)
        else:
            ends[line + 1] = put(out, ends[line], style.unsolvable)
