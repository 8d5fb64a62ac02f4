"""A puzzle as it is set on paper: its picture, rules, clues and key."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from fastpuzzle.render.figures import MUTED
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import (
    ClueList,
    Column,
    balanced_height,
    clue_blocks,
    estimate,
    flow,
    paragraph,
    placed,
)

MOST_HEADING = 200
TEXT_SIZE, PADDING, LEAST_WIDTH, COLUMN_WIDTH = 15, 8, 280, 250


class Exercise(NamedTuple):
    kind: str  # such as "Sudoku": a booklet's title, if the user gives none
    question: Scene
    key: Callable[[], Scene] | None = None
    level: str = ""
    title: str = ""
    rules: str = ""
    clues: Sequence[ClueList] = ()


def numbered(number: int, title: str) -> str:
    if len(title) > MOST_HEADING:
        title = f"{title[:MOST_HEADING]}…"
    return f"{number}. {title}" if title else f"Puzzle {number}"


def worksheet(exercises: Iterable[Exercise], answers: bool) -> Iterator[Scene]:
    """A scene for each exercise with all its text, and then one for each key."""
    keys = []
    for number, each in enumerate(exercises, 1):
        caption = " · ".join(filter(None, (numbered(number, each.title), each.level)))
        yield captioned(each.question, caption, each.rules, each.clues)
        if answers and each.key:
            keys.append((number, each.key))
    for number, key in keys:
        yield captioned(key(), f"Answer {number}")


def captioned(scene: Scene, caption: str, rules: str = "", clues: Sequence[ClueList] = ()) -> Scene:
    """The scene in a larger window, with a caption above it, and rules and clues below."""
    if not (caption or rules or clues):
        return scene
    width = max(scene.width, 2 * COLUMN_WIDTH if clues else LEAST_WIDTH)
    left, inside = scene.left + PADDING, width - 2 * PADDING
    above = paragraph(caption, inside, TEXT_SIZE, estimate, bold=True)
    top = scene.top - above.height - 2 * PADDING * bool(caption)
    figures = [*placed(above, left, top + PADDING), *scene.figures]
    bottom = scene.top + scene.height
    if rules:
        below = paragraph(rules, inside, TEXT_SIZE, estimate, MUTED)
        figures += placed(below, left, bottom + PADDING)
        bottom += below.height + 2 * PADDING
    if clues:
        count = int(width // COLUMN_WIDTH)
        blocks = clue_blocks(clues, inside / count - PADDING, TEXT_SIZE, estimate)
        start = bottom + 2 * PADDING
        bottom = start + balanced_height(blocks, count)
        columns = (Column(left + at * inside / count, start, bottom) for at in range(count))
        figures += flow(blocks, columns)[0]
    return Scene(width, bottom - top, figures, caption or scene.title, scene.left, top)
