"""What the readers of `.puz` and `.ipuz` share."""

from fastpuzzle.crossword.slots import BLOCK, MOST_SIDE, OPEN, UNFILLED, place_of
from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.words import capitals, normalize

BLANKS = "", "-", "_", "?", "\0"
LONGEST_REBUS = 32


def check_size(width: int, height: int, name: str) -> None:
    if not (0 < width <= MOST_SIDE and 0 < height <= MOST_SIDE):
        limit = f"a grid has 1 to {MOST_SIDE} rows and columns"
        raise PuzzleError(f"{name}: {excerpt(width)} by {excerpt(height)} cells, but {limit}")


def cell_from(answer: str, at: int, width: int, name: str) -> str:
    """Published puzzles have digits and signs among their answers, so those are kept too."""
    cell = capitals(normalize(answer))
    if cell in BLANKS:
        return OPEN
    if len(cell) > LONGEST_REBUS or not cell.isprintable() or {*cell} & {BLOCK, OPEN, UNFILLED}:
        raise PuzzleError(f"{name}: {place_of(at, width)}: cannot hold {excerpt(answer)}")
    return cell
