"""Across Lite's `.puz`. Its solution gives the letters, and a `-` there is an open cell."""

from collections.abc import Iterator
from typing import Any

import puz

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import BLOCK, OPEN, UNFILLED, find_slots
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
    cells = _cells(puzzle)
    slots = find_slots(cells, puzzle.width)
    if len(puzzle.clues) != len(slots):
        raise PuzzleError(f"damaged .puz file: {len(puzzle.clues)} clues for {len(slots)} slots")
    clues = zip(slots, (_text(puzzle, clue) for clue in puzzle.clues))
    marks = puzzle.extensions.get(puz.Extensions.Markup, b"")[: len(cells)]
    texts: dict[str, Any] = {field: _text(puzzle, getattr(puzzle, field)) for field in TEXTS}
    return building.build(
        cells,
        puzzle.width,
        entries=[building.Entry(slot.direction, str(slot.number), clue) for slot, clue in clues],
        extras=_extras(puzzle),
        doubt=doubt and f"its {doubt}, so it may have been edited or damaged",
        circles=frozenset(at for at, mark in enumerate(marks) if mark & puz.GridMarkup.Circled),
        **texts,
    ).grid


def _load(data: bytes) -> tuple[Any, str]:
    """The puzzle, and the checksum that does not match, if one does not."""
    puzzle = puz.Puzzle()
    try:
        puzzle.load(data)
        return puzzle, ""
    except puz.PuzzleFormatError as error:
        if not (cause := _damage(puzzle, data)) and "checksum" in error.message:
            return puzzle, error.message.replace("b'", "'")
        cause = cause or error.message
    except UnicodeDecodeError:
        cause = f"its text is not {puzzle.encoding}"
    except (ValueError, LookupError):
        cause = "its header cannot be read"
    raise PuzzleError(f"damaged .puz file: {cause}")


def _damage(puzzle: Any, data: bytes) -> str:
    """Where a file that breaks off does so."""
    if puz.ACROSSDOWN not in data:
        return "its header has no ACROSS&DOWN"
    if not puzzle.width:
        return "its header is incomplete"
    if len(puzzle.fill) < puzzle.width * puzzle.height:
        return f"it ends at byte {len(data):,}, in the grid"
    if data.count(b"\0", len(puzzle.preamble) + HEADER_BYTES) < len(puzzle.clues) + 3:
        return f"it ends at byte {len(data):,}, in the clues"
    return ""


def _text(puzzle: Any, text: str) -> str:
    return text.translate(WINDOWS) if puzzle.encoding == puz.ENCODING else text


def _cells(puzzle: Any) -> list[str]:
    try:
        rebus = puz.Rebus(puzzle)
        answers = [rebus.get_rebus_solution(at) or c for at, c in enumerate(puzzle.solution)]
    except (ValueError, LookupError, puz.PuzzleFormatError):
        raise PuzzleError("damaged .puz file: its rebus table cannot be read") from None
    if len(answers) != puzzle.width * puzzle.height:
        raise PuzzleError("damaged .puz file: its solution does not have one byte for each cell")
    if puzzle.solution_state == puz.SolutionState.NotProvided:  # its letters only hold the place
        answers = [answer if answer in BLOCKS else puz.BLANKSQUARE for answer in answers]
    return [
        BLOCK if answer in BLOCKS else building.cell_from(_text(puzzle, answer), at, puzzle.width)
        for at, answer in enumerate(answers)
    ]


def _extras(puzzle: Any) -> Iterator[str]:
    unknown = (code for code in puzzle.extensions if code not in KNOWN_SECTIONS)
    yield from (f"the {code.decode('latin-1')!r} section" for code in unknown)
    if puzzle.fill.strip(BLOCKS + puz.BLANKSQUARE):
        yield "a player's letters"
    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        yield "that it is diagramless"


def write(grid: Grid, original: bytes | None) -> bytes:
    if grid.bars:
        raise PuzzleError("a .puz file cannot hold bars between cells; write .ipuz")
    puzzle = _load(original)[0] if original else _blank(grid)
    details, old_cells = grid.details, _cells(puzzle)
    texts = [getattr(details, field) for field in TEXTS]
    texts += [details.clues.get(slot.name, "") for slot in grid.slots]
    texts = [text.replace("\0", "").encode(errors="replace").decode() for text in texts]
    puzzle.title, puzzle.author, puzzle.copyright, puzzle.notes, *puzzle.clues = texts
    if puzzle.encoding == puz.ENCODING:
        everything = "".join([*texts, *grid.cells])
        if original and everything.encode("cp1252", "ignore").decode("cp1252") == everything:
            puzzle.fill, puzzle.encoding = _text(puzzle, puzzle.fill), "cp1252"
        elif max(everything) > "\xff":
            puzzle.set_version("2.0")
    cells = [OPEN if cell == UNFILLED else cell for cell in grid.cells]
    if cells != old_cells or not "".join(cells).isascii():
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
    solution, table, keys = [], bytearray(len(cells)), dict[str, int]()
    for at, (cell, old) in enumerate(zip(cells, puzzle.solution)):
        if cell in (BLOCK, OPEN):
            solution.append(old if cell == BLOCK else puz.BLANKSQUARE)
        elif len(puzzle.encode(cell)) == 1 and cell not in BLOCKS:
            solution.append(cell)
        elif {*cell} & {*":;"} or keys.setdefault(cell, len(keys)) >= MOST_REBUSES:
            raise PuzzleError(f"a .puz file cannot hold the rebus {cell!r}; write .ipuz")
        else:
            solution.append(next(c for c in (old, cell[0], "X") if c.isascii() and c.isalnum()))
            table[at] = keys[cell] + 1
    if keys:
        rebuses = "".join(f"{key:2}:{cell};" for cell, key in keys.items())
        puzzle.extensions[puz.Extensions.Rebus] = bytes(table)
        puzzle.extensions[puz.Extensions.RebusSolutions] = puzzle.encode(rebuses)
    puzzle.solution, puzzle.solution_state = "".join(solution), puz.SolutionState.Unlocked
