"""The `.xd` text format: headers, a grid, clues with their answers, and notes."""

import re
import string
from typing import Any

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, BLOCK, DIRECTIONS, DOWN, OPEN, UNFILLED, entry_of
from fastpuzzle.crossword.text import building
from fastpuzzle.errors import PuzzleError, excerpt

SECTIONS = "metadata", "grid", "clues", "notes"
OMITTED = "_"
CLUE = re.compile(r"([A-Z])(\d+)\.(.*)")
MARKUP = re.compile(r"\{([/*_-])([^{}]*)\1\}")
REBUS_MARKS = "123456789@$%&+!^"


def _sections(text: str) -> dict[str, str]:
    """Sections have headings, or else come in a fixed order with two blank lines between."""
    text = "\n".join(line.strip() for line in text.strip().split("\n"))
    if re.search(r"(?im)^## grid$", text):
        parts = re.split(r"(?m)^## (.+)$", text)[1:]
        return {name.lower(): part.strip() for name, part in zip(parts[::2], parts[1::2])}
    names = SECTIONS if re.match(r"[\w -]+:", text) else SECTIONS[1:]
    return dict(zip(names, re.split(r"\n{3,}", text, maxsplit=len(names) - 1)))


def _headers(sections: dict[str, str]) -> dict[str, str]:
    pairs = (line.partition(":") for line in sections.get("metadata", "").split("\n"))
    return {key.strip().lower(): value.strip() for key, _, value in pairs if key}


def read(text: str) -> Grid:
    sections = _sections(text)
    headers, rows = _headers(sections), sections.get("grid", "").split()
    if not rows or len(set(map(len, rows))) > 1:
        raise PuzzleError("damaged .xd file: expected a grid whose rows are equally long")
    building.check_size(width := len(rows[0]), len(rows))
    entries, answers, extras = _entries(sections.get("clues", ""))
    marks = {BLOCK: BLOCK, OMITTED: BLOCK, OPEN: OPEN}
    squares = "".join(rows)
    if BLOCK not in squares and answers and OPEN not in "".join(answers.values()):
        marks[OPEN] = BLOCK  # as Puzzmo's tools write it
    rebuses = dict(re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", "")))
    extras += [excerpt(key) for key in headers if key not in (*TEXTS, "rebus", "special")]
    extras += [f"the section {excerpt(name)}" for name in sections if name not in SECTIONS]
    extras += ["shading, which becomes circles"] * (headers.get("special") == "shaded")
    texts: dict[str, Any] = {field: headers.get(field, "") for field in TEXTS}
    texts["notes"] = sections.get("notes") or texts["notes"]
    cells = [
        marks.get(square) or building.cell_from(rebuses.get(square, square), at, width)
        for at, square in enumerate(squares)
    ]
    grid = building.build(
        cells,
        width,
        entries=entries,
        extras=extras,
        circles=frozenset(
            at for at, c in enumerate(squares) if c.islower() and "special" in headers
        ),
        omitted=frozenset(at for at, c in enumerate(squares) if c == OMITTED),
        **texts,
    ).grid
    for name, entry in grid.entries.items():
        if OPEN not in entry and entry_of(answers.get(name, entry)) != entry_of(entry):
            raise PuzzleError(f"{name} is {entry} in the grid, but {excerpt(answers[name])} below")
    return grid


def _entries(section: str) -> tuple[list[building.Entry], dict[str, str], list[str]]:
    """The clues, the answers by slot, and what else the section holds."""
    entries, answers, others = [], dict[str, str](), 0
    for line in filter(None, section.split("\n")):
        if found := CLUE.fullmatch(line):
            clue, tilde, answer = found[3].rpartition(" ~ ")
            clue = MARKUP.sub(r"\2", clue if tilde else answer).strip()
            heading = {"A": ACROSS, "D": DOWN}.get(found[1], "")
            entries.append(building.Entry(heading, found[2], clue))
            answers |= {found[2] + found[1]: answer.split(" //")[0]} if tilde else {}
        else:
            others += 1
    extras = [f"{others} other lines among the clues"] * bool(others)
    return entries, answers, extras + ["italics and other markup"] * bool(MARKUP.search(section))


def write(grid: Grid, original: str | None) -> str:
    if grid.bars:
        raise PuzzleError("an .xd file cannot hold bars between cells; write .ipuz")
    sections, details = _sections(original) if original else {}, grid.details
    squares, rebuses = _squares(grid)
    headers = _headers(sections) | {"notes": "", "rebus": rebuses}
    headers |= {field: " ".join(getattr(details, field).split()) for field in TEXTS[:3]}
    headers.setdefault("special", "circle" * bool(details.circles))
    sections |= {
        "metadata": "\n".join(f"{key.title()}: {text}" for key, text in headers.items() if text),
        "grid": "\n".join(re.findall("." * grid.width, squares)),
        "clues": _clues(grid, original),
        "notes": details.notes,
    }
    if sections.keys() - SECTIONS:
        return "\n\n".join(f"## {name.title()}\n\n{part}" for name, part in sections.items())
    parts = [sections["metadata"] or "Title:", *(sections[name] for name in SECTIONS[1:])]
    return "\n\n\n".join(parts).rstrip()


def _squares(grid: Grid) -> tuple[str, str]:
    """One character for each cell, and the header that says what the special ones stand for."""
    circles, squares, rebuses = grid.details.circles, [], dict[tuple[str, bool], str]()
    circled = {grid.cells[at].lower() for at in circles}
    spare = {
        False: (mark for mark in REBUS_MARKS if mark not in grid.cells),
        True: (mark for mark in string.ascii_lowercase if mark not in circled),
    }
    for at, cell in enumerate(grid.cells):
        if cell in (BLOCK, OPEN, UNFILLED):
            square = OMITTED if at in grid.details.omitted else cell.replace(UNFILLED, OPEN)
        elif len(cell) == 1 and (at not in circles or cell.isupper()):
            square = cell.lower() if at in circles else cell
        elif not (square := rebuses.get((cell, at in circles)) or next(spare[at in circles], "")):
            raise PuzzleError("an .xd file cannot hold so many rebuses; write .ipuz")
        else:
            rebuses[cell, at in circles] = square
        squares.append(square)
    return "".join(squares), " ".join(f"{mark}={cell}" for (cell, _), mark in rebuses.items())


def _clues(grid: Grid, original: str | None) -> str:
    """A clue that has not changed keeps its markup, and each keeps the lines below it."""
    changed = building.new_clues(read(original), grid) if original else grid.slots
    kept, below, name = {}, dict[str, list[str]](), ""
    for line in filter(None, _sections(original or "").get("clues", "").split("\n")):
        if (found := CLUE.fullmatch(line)) and found[1] in "AD":
            kept[name := found[2] + found[1]] = found[3].rpartition(" ~ ")[0] or found[3]
        else:
            below.setdefault(name, []).append(line)
    lines, changed_names = below.get("", []), {slot.name for slot in changed}
    for direction in DIRECTIONS:
        for slot, entry in zip(grid.slots, grid.entries.values()):
            if slot.direction == direction:
                clue = grid.details.clues.get(slot.name, "")
                clue = clue if slot.name in changed_names else kept.get(slot.name, "")
                label, answer = f"{slot.name[-1]}{slot.number}.", entry.replace(UNFILLED, OPEN)
                lines += [" ".join([label, *clue.split(), "~", answer]), *below.get(slot.name, ())]
        lines.append("")
    return "\n".join(lines).strip()
