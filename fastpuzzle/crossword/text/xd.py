"""The `.xd` text format: headers, a grid, clues with their answers, and notes."""

import re

from fastpuzzle.crossword.details import TEXTS
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.slots import ACROSS, DOWN, OPEN, entry_of
from fastpuzzle.crossword.text.building import Entry, build, width_of
from fastpuzzle.errors import PuzzleError, excerpt

SECTIONS = "metadata", "grid", "clues", "notes"
CLUE = r"(?m)^([A-Z])(\d+)\.(.*?)(?: ~ ((?:(?! ~ ).)*))?$"  # the answer follows the last tilde
MARKUP = r"\{([/*_-])([^{}]*)\1\}"


def read(data: bytes) -> Grid:
    sections = dict.fromkeys(SECTIONS, "") | _sections(data.decode())
    pairs = (line.partition(":") for line in sections["metadata"].split("\n"))
    headers = {key.strip().lower(): value.strip() for key, _, value in pairs if key}
    rows, clues = sections["grid"].split(), re.findall(CLUE, sections["clues"])
    if not rows:
        raise PuzzleError("it looks like an .xd file, but no grid follows after two blank lines")
    answers = {n + way: answer.split(" //")[0] for way, n, _, answer in clues if answer}
    squares, headings = "".join(rows), {"A": ACROSS, "D": DOWN}
    is_dotted = "#" not in squares and answers and OPEN not in "".join(answers.values())  # Puzzmo's
    marks = dict(re.findall(r"(\S)=([^\s,]+)", headers.get("rebus", "")))
    marks |= {"#": None, "_": None, ".": None if is_dotted else ""}
    extras = [excerpt(key) for key in headers if key not in (*TEXTS, "rebus", "special")]
    extras += [f"the section {excerpt(name)}" for name in sections if name not in SECTIONS]
    extras += ["shading, which becomes circles"] * (headers.get("special") == "shaded")
    extras += ["other lines among the clues"] * bool(re.sub(CLUE, "", sections["clues"]).strip())
    extras += ["italics and other markup"] * bool(re.search(MARKUP, sections["clues"]))
    headers["notes"] = sections["notes"] or headers.get("notes", "")
    grid, _ = build(
        [marks.get(square, square) for square in squares],
        width_of(rows),
        [headers.get(field, "") for field in TEXTS],
        [Entry(headings.get(w, ""), n, re.sub(MARKUP, r"\2", c).strip()) for w, n, c, _ in clues],
        extras=extras,
        circles=(at for at, c in enumerate(squares) if c.islower() and "special" in headers),
        omitted=(at for at, square in enumerate(squares) if square == "_"),
    )
    for name, entry in grid.entries.items():
        if OPEN not in entry and entry_of(answers.get(name, entry)) != entry_of(entry):
            raise PuzzleError(f"{name} is {entry} in the grid, but {excerpt(answers[name])} below")
    return grid


def _sections(text: str) -> dict[str, str]:
    """Sections have headings, or else come in a fixed order with two blank lines between."""
    text = "\n".join(line.strip() for line in text.strip().split("\n"))
    if re.search(r"(?im)^## grid$", text):
        parts = re.split(r"(?m)^## (.+)$", text)[1:]
        return {name.lower(): part.strip() for name, part in zip(parts[::2], parts[1::2])}
    names = SECTIONS if re.match(r"[\w -]+:", text) else SECTIONS[1:]
    return dict(zip(names, re.split(r"\n{3,}", text, maxsplit=len(names) - 1)))
