"""Across Lite's `.puz`. Its solution gives the letters, and a `-` there is an open cell."""

from typing import Any

import puz

from fastpuzzle.crossword.details import TEXTS, Clues
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import BLOCK, OPEN, UNFILLED
from fastpuzzle.crossword.text import building
from fastpuzzle.errors import PuzzleError

BLOCKS = puz.BLACKSQUARE + puz.BLACKSQUARE2
HEADER_BYTES = 52  # then the grids, and then the clues among four other texts, each ended by a 0
MOST_REBUSES = 255
KNOWN_SECTIONS = puz.Extensions.Rebus, puz.Extensions.RebusSolutions, puz.Extensions.Markup
# Before version 2 the text is Windows-1252, which the library reads as Latin-1.
WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


def read(data: bytes) -> Grid:
    puzzle, doubt = _load(data)
    if puzzle.is_solution_locked():
        raise PuzzleError("its solution is scrambled; unlock it with its key first")
    building.check_size(puzzle.width, puzzle.height)
    answers, marks = _answers(puzzle), puzzle.extensions.get(puz.Extensions.Markup, b"")
    unknown = (code for code in puzzle.extensions if code not in KNOWN_SECTIONS)
    extras = [f"the {code.decode('latin-1')!r} section" for code in unknown]
    extras += ["a player's letters"] * bool(puzzle.fill.strip(BLOCKS + puz.BLANKSQUARE))
    extras += ["that it is diagramless"] * (puzzle.puzzletype == puz.PuzzleType.Diagramless)
    grid, _ = building.build(
        answers,
        puzzle.width,
        [_text(puzzle, getattr(puzzle, field)) for field in TEXTS],
        extras=extras,
        circles=(at for at, m in enumerate(marks[: len(answers)]) if m & puz.GridMarkup.Circled),
    )
    if len(puzzle.clues) != len(grid.slots):
        raise _damaged(f"{len(puzzle.clues)} clues for {len(grid.slots)} slots")
    clues = {slot.name: _text(puzzle, clue) for slot, clue in zip(grid.slots, puzzle.clues)}
    grid.details = grid.details._replace(clues=Clues(clues, grid.slots), doubt=doubt)
    return grid


def _damaged(cause: str) -> PuzzleError:
    return PuzzleError(f"damaged .puz file: {cause}")


def _load(data: bytes) -> tuple[Any, str]:
    """The puzzle, and the checksum that does not match, if one does not."""
    puzzle = puz.Puzzle()
    if puz.ACROSSDOWN not in data:
        raise _damaged("its header has no ACROSS&DOWN")
    try:
        puzzle.load(data)
        return puzzle, ""
    except puz.PuzzleFormatError as error:
        cause = error.message.replace("b'", "'")
    except UnicodeDecodeError:
        raise _damaged(f"its text is not {puzzle.encoding}") from None
    except (ValueError, LookupError):
        raise _damaged("its header cannot be read") from None
    if not puzzle.width:
        raise _damaged("its header is incomplete")
    if len(puzzle.fill) < puzzle.width * puzzle.height:
        raise _damaged(f"it ends at byte {len(data):,}, in the grid")
    if data.count(b"\0", len(puzzle.preamble) + HEADER_BYTES) < len(puzzle.clues) + 3:
        raise _damaged(f"it ends at byte {len(data):,}, in the clues")
    if "checksum" not in cause:
        raise _damaged(cause)
    return puzzle, f"its {cause}, so it may have been edited or damaged"


def _text(puzzle: Any, text: str) -> str:
    return text.translate(WINDOWS) if puzzle.encoding == puz.ENCODING else text


def _answers(puzzle: Any) -> list[str | None]:
    try:
        rebus = puz.Rebus(puzzle)
        answers = [rebus.get_rebus_solution(at) or c for at, c in enumerate(puzzle.solution)]
    except (ValueError, LookupError, puz.PuzzleFormatError):
        raise _damaged("its rebus table cannot be read") from None
    if len(answers) != puzzle.width * puzzle.height:
        raise _damaged("its solution does not have one byte for each cell")
    is_given = puzzle.solution_state != puz.SolutionState.NotProvided  # or they only hold the place
    return [None if a in BLOCKS else _text(puzzle, a) if is_given else "" for a in answers]


def write(grid: Grid, original: bytes | None) -> bytes:
    if grid.bars:
        raise PuzzleError("a .puz file cannot hold bars between cells; write .ipuz")
    puzzle, details = _load(original)[0] if original else _blank(grid), grid.details
    texts = [*details.texts.values(), *(details.clues.get(slot.name, "") for slot in grid.slots)]
    texts = [text.replace("\0", "").encode(errors="replace").decode() for text in texts]
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = texts
    if puzzle.encoding == puz.ENCODING:
        everything = "".join([*texts, *grid.cells])
        if original and everything.encode("cp1252", "ignore").decode("cp1252") == everything:
            puzzle.fill, puzzle.encoding = _text(puzzle, puzzle.fill), "cp1252"
        elif max(everything) > "\xff":
            puzzle.set_version("2.0")
    cells = [OPEN if cell == UNFILLED else cell for cell in grid.cells]
    if {*cells} - {BLOCK, OPEN}:
        _enter(puzzle, cells)
    try:
        return bytes(puzzle.tobytes())
    except ValueError:
        raise PuzzleError("a .puz file cannot hold the player's letters in this alphabet") from None


def _blank(grid: Grid) -> Any:
    puzzle, circles = puz.Puzzle(), grid.details.circles
    puzzle.width, puzzle.height = grid.width, grid.height
    answers = [puz.BLACKSQUARE if cell == BLOCK else puz.BLANKSQUARE for cell in grid.cells]
    puzzle.solution = puzzle.fill = "".join(answers)
    if circles:
        marks = [puz.GridMarkup.Circled * (at in circles) for at in range(len(answers))]
        puzzle.extensions[puz.Extensions.Markup] = bytes(marks)
    return puzzle


def _enter(puzzle: Any, cells: list[str]) -> None:
    """A cell is one byte. Anything longer is a rebus, with a plain letter standing in for it."""
    solution, rebus = list(puzzle.solution), puzzle.rebus()
    for at, (cell, old) in enumerate(zip(cells, puzzle.solution)):
        if cell in (BLOCK, OPEN):
            solution[at] = old if cell == BLOCK else puz.BLANKSQUARE
        elif len(puzzle.encode(cell)) == 1 and cell not in BLOCKS:
            solution[at] = cell
        elif {*cell} & {*":;"} or rebus.add_rebus_solution(cell) >= MOST_REBUSES:
            raise PuzzleError(f"a .puz file cannot hold the rebus {cell!r}; write .ipuz")
        else:
            solution[at] = next(c for c in (old, cell[0], "X") if c.isascii() and c.isalnum())
            rebus.add_rebus_squares(at, cell)
    puzzle.solution, puzzle.solution_state = "".join(solution), puz.SolutionState.Unlocked
