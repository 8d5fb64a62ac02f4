"""The sizes that a grid can have, and their boxes."""

from typing import Any

from fastpuzzle.errors import PuzzleError, whole_number

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}  # rows, columns
SIZES = tuple(BOXES)
SIZE_OF = {size * size: size for size in SIZES}  # by the number of cells
DIGITS = "123456789ABCDEFGHIJKLMNOP"


def checked_size(size: Any) -> int:
    if (side := whole_number("size", size)) not in SIZES:
        raise PuzzleError(f"size must be one of {', '.join(map(str, SIZES))}, not {side}")
    return side
