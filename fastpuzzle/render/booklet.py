"""Lay exercises out on the pages of a booklet, with their keys at the end.

Lengths are in points. A scale of 1 makes a grid's cell 14 mm wide.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from fastpuzzle.errors import PuzzleError
from fastpuzzle.render.exercise import KEY, Exercise
from fastpuzzle.render.figures import CELL, FAINT, MUTED, Figure, Style, Text, line
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import (
    Box,
    Clues,
    Line,
    balanced,
    columns_of,
    flow,
    lines_of,
    paragraph,
)

MARGIN, SPACE, GAP = 42, 24, 7
TITLE_SIZE, HEADING_SIZE, TEXT_SIZE = 17, 11, 9.5
RULE = Style(stroke=FAINT, width=0.6)
MOST_CELLS = 130  # along a side of one picture; each is then little more than 1 mm wide
MOST_SHARED = 500  # characters of rules that stand once on a page, and not with each puzzle

# A page takes the first of these counts at which no picture is below the least scale.
COUNTS = 12, 9, 6, 4, 2
QUESTION_SCALE, KEY_SCALE, MOST_SCALE = 0.62, 0.27, 1.2
# Sizes of clues, each with the least scale of the grid that is worth having them so large.
CLUE_SIZES = (11, 0.75), (10, 0.62), (9, 0.55), (8, 0.48), (7, 0.39)


class Placed(NamedTuple):
    """A picture on a page, with its text."""

    scene: Scene
    left: float
    top: float
    scale: float
    texts: Sequence[Text] = ()
    left_over: Sequence[Line] = ()  # clues for further pages, at `TEXT_SIZE`


def pages(
    exercises: Iterator[Exercise], title: str, per_page: int | None, paper: tuple[float, float]
) -> Iterator[tuple[list[Figure], list[Placed]]]:
    """The head and the exercises of each page. Only a page's worth of scenes is in memory."""
    room = Box(MARGIN, MARGIN - 6, paper[0] - 2 * MARGIN, paper[1] - MARGIN - 6)
    waiting = list(islice(exercises, max(per_page or 0, COUNTS[0])))
    most = per_page or sum(each.kind != KEY for each in waiting)  # a few are spread over their page
    least = 0 if per_page else QUESTION_SCALE
    while waiting:
        first, heading = waiting[0], title
        if first.kind == KEY:
            heading, most, least = f"{title}: answers" if title else "Answers", COUNTS[0], KEY_SCALE
        here = [each for each in waiting[:most] if (each.kind == KEY) == (first.kind == KEY)]
        shared = len(first.rules) <= MOST_SHARED and all(each.rules == first.rules for each in here)
        if shared:
            here = [each._replace(rules="") for each in here]
        head, rest = _head(heading, first.rules if shared else "", room)
        placed = _as_many_as_fit(here, most, least, rest)
        yield head, placed
        lines = placed[0].left_over
        while lines:
            head, rest = _head(heading, f"{first.title}, continued", room)
            texts, lines = flow(lines, columns_of(rest, TEXT_SIZE), TEXT_SIZE)
            yield [*head, *texts], []
        waiting = waiting[len(placed) :] + list(islice(exercises, len(placed)))


def _head(title: str, note: str, room: Box) -> tuple[list[Figure], Box]:
    """A page's title, a line, and a note below that; and the room that is left."""
    above, room = paragraph(title, room, TITLE_SIZE, bold=True)
    rule = line([(x, room.top + 4) for x in (room.left, room.left + room.width)], RULE)
    below, room = paragraph(note, room.below(4 + GAP), TEXT_SIZE, MUTED)
    return [*above, rule, *below], room.below(2 * GAP if note else GAP)


def _as_many_as_fit(exercises: list[Exercise], most: int, least: float, room: Box) -> list[Placed]:
    """The first exercises in their places. Only one that is alone may have clues left over."""
    for count in most, *(count for count in COUNTS if count < most):
        tried = map(_fit, exercises, _boxes(room, count, exercises[0].question))
        roomy = list(takewhile(lambda each: each.scale > least and not each.left_over, tried))
        if len(roomy) == min(count, len(exercises)):
            return roomy
    return [_fit(exercises[0], room)]


def _boxes(room: Box, count: int, sample: Scene) -> Iterator[Box]:
    """The rows and columns in which pictures shaped like `sample` come out largest."""

    def size(columns: int) -> tuple[float, float]:
        rows = math.ceil(count / columns)
        return (room.width + SPACE) / columns - SPACE, (room.height + SPACE) / rows - SPACE

    def scale(columns: int) -> float:
        width, height = size(columns)
        return min(width / sample.width, (height - SPACE) / sample.height)

    columns = max(range(1, count + 1), key=scale)
    width, height = size(columns)
    for row, column in (divmod(at, columns) for at in range(count)):
        top = room.top + row * (height + SPACE)
        yield Box(room.left + column * (width + SPACE), top, width, top + height)


def _fit(exercise: Exercise, box: Box) -> Placed:
    """The heading and the rules stand over the picture, with the level at the right."""
    scene, clues, level = exercise.question, exercise.clues, exercise.level
    if max(scene.width, scene.height) > MOST_CELLS * CELL:
        raise PuzzleError(f"{exercise.title} is too large to read on a page; draw it as SVG")
    beside_level = box._replace(width=box.width - len(level) * TEXT_SIZE / 2)
    heading, room = paragraph(exercise.title, beside_level, HEADING_SIZE, bold=True)
    room = box._replace(top=room.top + 2)
    rules, rest = paragraph(exercise.rules, room, TEXT_SIZE, MUTED)
    if rules and rest.height < 2 / 3 * room.height:  # such long rules run in columns, as clues do
        rules, rest, clues = [], room, [("", [("", exercise.rules)]), *clues]
    rest = rest.below(GAP if rules else GAP / 3)
    scale = min(rest.width / scene.width, rest.height / scene.height, MOST_SCALE)
    placed = _with_clues(scene, scale, clues, rest) if clues else _centred(scene, scale, rest)
    at_right = Text(level, box.left + box.width, heading[0].y, TEXT_SIZE, MUTED, anchor="end")
    return placed._replace(texts=[*heading, at_right, *rules, *placed.texts])


def _centred(scene: Scene, scale: float, box: Box) -> Placed:
    return Placed(scene, box.left + (box.width - scene.width * scale) / 2, box.top, scale)


def _with_clues(scene: Scene, largest: float, clues: Clues, box: Box) -> Placed:
    """The largest clues that leave room for a grid to write in, and then the largest grid."""
    for size, least in CLUE_SIZES:
        columns, scale = columns_of(box, size), largest
        lines = [*lines_of(clues, columns[0].width / size)]
        while scale >= least:
            placed, around = _in_the_corner(scene, scale, columns)
            if not flow(lines, around, size)[1]:
                return placed._replace(texts=balanced(lines, around, size))
            scale *= 0.97
    placed, around = _in_the_corner(scene, largest, columns_of(box, TEXT_SIZE))
    texts, left_over = flow([*lines_of(clues, around[0].width / TEXT_SIZE)], around, TEXT_SIZE)
    return placed._replace(texts=texts, left_over=left_over)


def _in_the_corner(scene: Scene, scale: float, columns: list[Box]) -> tuple[Placed, list[Box]]:
    """The picture over as few of the last columns as it needs, and what is left of the columns."""
    right, height = columns[-1].left + columns[-1].width, scene.height * scale + 2 * GAP
    beside = sum(right - column.left >= scene.width * scale for column in columns[1:])
    corner = columns[beside]._replace(width=right - columns[beside].left)
    under = [column.below(height) for column in columns[beside:]]
    return _centred(scene, scale, corner), columns[:beside] + under
