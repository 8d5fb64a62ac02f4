"""Unpack an f-puzzles link: JSON, packed by lz-string and written in base 64."""

import json
import re
from typing import Any
from urllib.parse import unquote

from fastpuzzle.errors import PuzzleError, excerpt

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
BITS = {ord(digit): f"{value:06b}" for value, digit in enumerate(DIGITS)}
BYTE, WIDE_CHARACTER, END = range(3)  # the codes that are not in the dictionary
MOST_CHARACTERS = 1_000_000


def unpack(link: str) -> dict[str, Any]:
    """From the whole link, or from what follows its `load=`."""
    found = re.search(r"(?:^|load=|fpuzzles)(N4[^&#?]*)", link)
    if not found:
        raise PuzzleError(
            f"{excerpt(link)} does not hold its puzzle: open it, and copy the long link with load="
        )
    packed = unquote(found[1]).replace(" ", "+").rstrip("=")  # a query turns a plus into a space
    if stray := re.search(r"[^A-Za-z0-9+/]", packed):
        raise _damaged(f"it has the character {stray[0]!r}")
    text = _decompressed(packed.translate(BITS))
    try:
        puzzle = json.loads(text)
    except (ValueError, RecursionError):
        raise _damaged("what it unpacks to is not JSON") from None
    if not isinstance(puzzle, dict):
        raise _damaged("it holds no puzzle")
    return puzzle


def _decompressed(bits: str) -> str:
    """A kind of LZW. Codes come lowest bit first, and are as wide as the dictionary needs."""
    words, pieces, length, at = ["", "", ""], [""], 0, 0

    def take(width: int) -> int:
        nonlocal at
        if (at := at + width) > len(bits):
            raise _damaged("its end is missing")
        return int(bits[at - width : at][::-1], 2)

    while (code := take(len(words).bit_length())) != END:
        previous = pieces[-1]
        if code in (BYTE, WIDE_CHARACTER):
            words.append(chr(take(8 if code == BYTE else 16)))
            code = len(words) - 1
        if code > len(words) or (code == len(words) and not previous):
            raise _damaged("it cannot be unpacked")
        word = words[code] if code < len(words) else previous + previous[0]
        if previous:
            words.append(previous + word[0])
        pieces.append(word)
        if (length := length + len(word)) > MOST_CHARACTERS:
            raise PuzzleError(f"the link unpacks to over {MOST_CHARACTERS:,} characters")
    return "".join(pieces)


def _damaged(cause: str) -> PuzzleError:
    return PuzzleError(f"the f-puzzles link is damaged: {cause}")
