"""Across Lite's `.puz`. Its solution gives the letters, and a `-` there is an open cell."""

from typing import Any

import puz

from fastpuzzle.crossword.details import Details
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import BLOCK, OPEN, UNFILLED
from fastpuzzle.crossword.text.cells import cell_from, check_size
from fastpuzzle.errors import PuzzleError

BLOCKS = puz.BLACKSQUARE + puz.BLACKSQUARE2
HEADER_BYTES = 52  # then the grids, and then the clues among four other texts, each ended by a 0
MOST_REBUSES = 255
KNOWN_SECTIONS = puz.Extensions.Rebus, puz.Extensions.RebusSolutions, puz.Extensions.Markup


def read(data: bytes, name: str) -> Grid:
    puzzle, answers = _load(data, name)
    if puzzle.is_solution_locked():
        raise PuzzleError(f"{name}: its solution is scrambled; unlock it with its key first")
    check_size(puzzle.width, puzzle.height, name)
    grid = Grid(_cells(puzzle, answers, name), puzzle.width)
    if len(puzzle.clues) != len(grid.slots):
        counts = f"{len(puzzle.clues)} clues for {len(grid.slots)} slots"
        raise PuzzleError(f"{name}: damaged .puz file: {counts}")
    marks = puzzle.extensions.get(puz.Extensions.Markup, b"")[: len(grid.cells)]
    grid.details = Details(
        puzzle.title,
        puzzle.author,
        puzzle.copyright,
        puzzle.notes,
        {slot.name: clue for slot, clue in zip(grid.slots, puzzle.clues) if clue},
        frozenset(at for at, mark in enumerate(marks) if mark & puz.GridMarkup.Circled),
        frozenset(),
        "puz",
        data,
        _extras(puzzle),
    )
    return grid


def _load(data: bytes, name: str) -> tuple[Any, list[str]]:
    """The puzzle, and the answer in each cell."""
    puzzle, part = puz.Puzzle(), "header"
    try:
        puzzle.load(data)
        part, rebus = "rebus table", puz.Rebus(puzzle)
        answers = [rebus.get_rebus_solution(at) or c for at, c in enumerate(puzzle.solution)]
    except puz.PuzzleFormatError as error:
        cause = _damage(puzzle, data) or error.message
    except UnicodeDecodeError:
        cause = f"its text is not {puzzle.encoding}"
    except (ValueError, LookupError):
        cause = f"its {part} cannot be read"
    else:
        if len(answers) == puzzle.width * puzzle.height:
            return puzzle, answers
        cause = "its solution does not have one byte for each cell"
    raise PuzzleError(f"{name}: damaged .puz file: {cause}")


def _damage(puzzle: Any, data: bytes) -> str:
    """Where a file that breaks off does so."""
    if puz.ACROSSDOWN not in data:
        return "its header has no ACROSS&DOWN"
    if not puzzle.width:
        return "its header is incomplete"
    size = puzzle.width * puzzle.height
    if len(puzzle.fill) < size:
        return f"it ends at byte {len(data):,}, in the grid"
    if data.count(b"\0", len(puzzle.preamble) + HEADER_BYTES) < len(puzzle.clues) + 4:
        return f"it ends at byte {len(data):,}, in the clues"
    return ""


def _cells(puzzle: Any, answers: list[str], name: str) -> list[str]:
    withheld = puzzle.solution_state == puz.SolutionState.NotProvided
    return [
        BLOCK
        if answer in BLOCKS
        else OPEN
        if withheld
        else cell_from(answer, at, puzzle.width, name)
        for at, answer in enumerate(answers)
    ]


def _extras(puzzle: Any) -> list[str]:
    unknown = [code for code in puzzle.extensions if code not in KNOWN_SECTIONS]
    extras = [f"the {code.decode('latin-1')!r} section" for code in unknown]
    if puzzle.fill.strip(BLOCKS + puz.BLANKSQUARE):
        extras.append("a player's letters")
    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        extras.append("that it is diagramless")
    return extras


def write(grid: Grid) -> bytes:
    if grid.bars:
        raise PuzzleError("a .puz file cannot hold bars between cells; write .ipuz")
    same_format = grid.details.format == "puz"
    puzzle, answers = _load(grid.details.original, "") if same_format else _blank(grid)
    cells = [OPEN if cell == UNFILLED else cell for cell in grid.cells]
    changes = {
        at: c for at, (c, old) in enumerate(zip(cells, _cells(puzzle, answers, ""))) if c != old
    }
    if changes:
        _enter(puzzle, changes)
    return bytes(puzzle.tobytes())


def _blank(grid: Grid) -> tuple[Any, list[str]]:
    details, puzzle = grid.details, puz.Puzzle()
    texts = [*details[:4], *(details.clues.get(slot.name, "") for slot in grid.slots)]
    texts = [text.replace("\0", "").encode(errors="replace").decode() for text in texts]
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = texts
    puzzle.width, puzzle.height = grid.width, grid.height
    answers = [puz.BLACKSQUARE if cell == BLOCK else puz.BLANKSQUARE for cell in grid.cells]
    puzzle.solution = puzzle.fill = "".join(answers)
    if max("".join([*texts, *grid.cells])) > "\xff":
        puzzle.set_version("2.0")
    if details.circles:
        marks = [puz.GridMarkup.Circled * (at in details.circles) for at in range(len(answers))]
        puzzle.extensions[puz.Extensions.Markup] = bytes(marks)
    return puzzle, answers


def _enter(puzzle: Any, cells: dict[int, str]) -> None:
    """A cell is one byte. Anything longer is a rebus, with a plain letter standing in for it."""
    if max("".join([puzzle.solution, puzzle.fill, *cells.values()])) > "\xff":
        puzzle.set_version("2.0")
    solution = list(puzzle.solution)
    if puzzle.solution_state == puz.SolutionState.NotProvided:  # its letters only hold the place
        solution = [c if c in BLOCKS else puz.BLANKSQUARE for c in solution]
    for at, cell in cells.items():
        if len(puzzle.encode(cell)) == 1 and cell not in BLOCKS:
            solution[at] = cell
            continue
        if {*cell} & {*":;"} or len(puzzle.rebus().solutions) >= MOST_REBUSES:
            raise PuzzleError(f"a .puz file cannot hold the rebus {cell!r}; write .ipuz")
        puzzle.rebus().add_rebus_squares(at, cell)
        solution[at] = cell[0] if cell[0].isascii() and cell[0].isalnum() else "X"
    puzzle.solution, puzzle.solution_state = "".join(solution), puz.SolutionState.Unlocked
