"""The sizes that a grid can have, and their boxes."""

from collections.abc import Iterable
from typing import Any

from fastpuzzle.errors import PuzzleError, whole_number

# The rows and columns of a box. Where a box is a row, the grid is a Latin square or has regions.
BOXES = {
    4: (2, 2),
    5: (1, 5),
    6: (2, 3),
    7: (1, 7),
    8: (2, 4),
    9: (3, 3),
    12: (3, 4),
    16: (4, 4),
    25: (5, 5),
}
SIZES = 4, 6, 9, 12, 16, 25  # those that a text is taken to have without being told
SIZE_OF = {size * size: size for size in SIZES}  # by the number of cells
ANY_SIZE_OF = {size * size: size for size in BOXES}  # where the cells are surely one whole grid
DIGITS = "123456789ABCDEFGHIJKLMNOP"


def checked_size(size: Any) -> int:
    if (side := whole_number("size", size)) not in BOXES:
        raise PuzzleError(f"size must be one of {', '.join(map(str, BOXES))}, not {side}")
    return side


def require_one_size(sizes: Iterable[int]) -> None:
    if len(distinct := set(sizes)) > 1:
        raise PuzzleError(f"the puzzles differ in size: {', '.join(map(str, sorted(distinct)))}")
