"""A puzzle as it is set on paper: its picture, rules, clues and key."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from fastpuzzle.render.figures import MUTED
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import Box, Clues, balanced, columns_of, lines_of, paragraph

MOST_HEADING = 200
KEY = "Answer"
TEXT_SIZE, PADDING, LEAST_WIDTH, WIDTH_FOR_CLUES = 15, 8, 280, 500
FILLED = 0.9  # of a line, so that a viewer's wider font still fits


class Exercise(NamedTuple):
    kind: str  # such as "Sudoku": a booklet's title, if the user gives none
    question: Scene
    key: Callable[[], Scene] | None = None
    level: str = ""
    title: str = ""
    rules: str = ""
    clues: Clues = ()


def numbered(exercises: Iterable[Exercise], answers: bool) -> Iterator[Exercise]:
    """Each with its number in its title. With `answers`, their keys follow, of the kind `KEY`."""
    keys = []
    for number, each in enumerate(exercises, 1):
        title = each.title[:MOST_HEADING] + "…" * (len(each.title) > MOST_HEADING)
        yield each._replace(title=f"{number}. {title}" if title else f"Puzzle {number}")
        if answers and each.key:
            keys.append((number, each.key))
    for number, key in keys:
        yield Exercise(KEY, key(), title=f"{KEY} {number}")


def worksheet(exercises: Iterable[Exercise], answers: bool) -> Iterator[Scene]:
    """A scene for each exercise with all its text, and then one for each key."""
    for each in numbered(exercises, answers):
        caption = " · ".join(filter(None, (each.title, each.level)))
        yield captioned(each.question, caption, each.rules, each.clues)


def captioned(scene: Scene, caption: str, rules: str = "", clues: Clues = ()) -> Scene:
    """The scene in a larger window, with a caption above it, and rules and clues below."""
    if not (caption or rules or clues):
        return scene
    width = max(scene.width, WIDTH_FOR_CLUES if clues else LEAST_WIDTH)
    room = Box(scene.left + PADDING, 0, FILLED * (width - PADDING), math.inf)
    above, rest = paragraph(caption, room, TEXT_SIZE, bold=True)
    top = scene.top - (rest.top + 2 * PADDING if caption else 0)
    above = [text._replace(y=text.y + top + PADDING) for text in above]
    room = room.below(scene.top + scene.height + PADDING)
    below, room = paragraph(rules, room, TEXT_SIZE, MUTED)
    if clues:
        columns = columns_of(room.below(PADDING)._replace(width=width - PADDING), TEXT_SIZE)
        lines = [*lines_of(clues, FILLED * columns[0].width / TEXT_SIZE)]
        below += balanced(lines, columns, TEXT_SIZE)
    bottom = max((text.y + TEXT_SIZE for text in below), default=scene.top + scene.height)
    figures = [*above, *scene.figures, *below]
    return Scene(width, bottom - top, figures, caption or scene.title, scene.left, top)
