"""Fit one exercise into a box on a page: its heading, picture, rules and clues.

Lengths are in points. A scale of 1 makes a grid's cell 14 mm wide.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.figures import MUTED, Text
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import (
    GUTTER,
    Block,
    ClueList,
    Column,
    Measure,
    balanced_height,
    clue_blocks,
    flow,
    paragraph,
    placed,
)

HEADING_SIZE, RULES_SIZE, GAP = 11, 9.5, 7
MOST_SCALE = 1.2
LEAST_SCALE = 0.01
COLUMN_WIDTH = 12  # at least, in units of the text's size

# Sizes of clues, each with the least scale of the grid that is worth having them so large.
CLUE_SIZES = (11, 0.75), (10, 0.62), (9, 0.55), (8, 0.48), (7, 0.39)
RUNNING_ON = 9.5  # the size of clues that no page can hold


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def below(self, height: float) -> "Box":
        return self._replace(top=self.top + height, height=self.height - height)


class Placed(NamedTuple):
    scene: Scene
    left: float
    top: float
    scale: float


class Fitted(NamedTuple):
    picture: Placed
    texts: list[Text]
    rest: Sequence[Block] = ()  # clues that need another page
    pitch: float = 0  # of their columns


def fit(exercise: Exercise, heading: str, box: Box, measure: Measure) -> Fitted:
    """The heading stands over the picture, with the level at its right."""
    level_width = (measure(exercise.level, False) + 1) * RULES_SIZE
    title = paragraph(heading, box.width - level_width, HEADING_SIZE, measure, bold=True)
    rules = paragraph(exercise.rules, box.width, RULES_SIZE, measure, MUTED)
    if rules.lines and rules.height > box.height / 3:  # they run in columns instead, as clues do
        lists = [ClueList("", [("", exercise.rules)]), *exercise.clues]
        return fit(exercise._replace(rules="", clues=lists), heading, box, measure)
    inside = box.below(title.height + GAP / 2 + (rules.height + GAP if rules.lines else 0))
    if exercise.clues:
        fitted = _with_clues(exercise, inside, measure)
    else:
        fitted = Fitted(_centred(exercise.question, inside), [])
    width = exercise.question.width * fitted.picture.scale
    title_width = measure(heading, True) * HEADING_SIZE + level_width
    if not (exercise.clues or rules.lines) and title_width < width:
        box = box._replace(left=fitted.picture.left, width=width)
    texts = placed(title, box.left, box.top) + placed(rules, box.left, box.top + title.height + 2)
    if exercise.level:
        right, middle = box.left + box.width, texts[0].y + 0.5
        texts.append(Text(exercise.level, right, middle, RULES_SIZE, MUTED, anchor="end"))
    return fitted._replace(texts=texts + fitted.texts)


def _centred(scene: Scene, box: Box) -> Placed:
    """As large as fits, at the top of the box."""
    scale = min(box.width / scene.width, max(box.height / scene.height, LEAST_SCALE), MOST_SCALE)
    return Placed(scene, box.left + (box.width - scene.width * scale) / 2, box.top, scale)


def _with_clues(exercise: Exercise, box: Box, measure: Measure) -> Fitted:
    """The largest clues that leave room for a grid to write in."""
    scene = exercise.question
    for size, least_scale in CLUE_SIZES:
        blocks, lefts, pitch = _in_columns(exercise, box, size, measure)
        whole = [each for each in _layouts(scene, blocks, lefts, box) if not each.rest]
        best = max(whole, key=lambda each: each.picture.scale, default=None)
        if best and best.picture.scale >= least_scale:
            return best
    blocks, lefts, pitch = _in_columns(exercise, box, RUNNING_ON, measure)
    return _around(_centred(scene, box), blocks, lefts, 0, box)._replace(pitch=pitch)


def _in_columns(
    exercise: Exercise, box: Box, size: float, measure: Measure
) -> tuple[list[Block], list[float], float]:
    """The clues' blocks, where each column starts, and how far apart that is."""
    count = max(int(box.width / (COLUMN_WIDTH * size)), 1)
    pitch = (box.width + GUTTER * size) / count
    blocks = clue_blocks(exercise.clues, pitch - GUTTER * size, size, measure)
    return blocks, [box.left + at * pitch for at in range(count)], pitch


def _layouts(scene: Scene, blocks: list[Block], lefts: list[float], box: Box) -> Iterator[Fitted]:
    """The grid above all the columns, or in the top right corner with some beside it."""
    needed = balanced_height(blocks, len(lefts))
    picture = _centred(scene, box._replace(height=box.height - needed - 2 * GAP))
    used = scene.height * picture.scale + 2 * GAP + needed
    yield _around(picture, blocks, lefts, 0, box._replace(height=min(used + 0.01, box.height)))
    for beside, left in enumerate(lefts[1:], 1):
        corner = box._replace(left=left, width=box.left + box.width - left)
        yield _around(_centred(scene, corner), blocks, lefts, beside, box)


def _around(
    picture: Placed, blocks: list[Block], lefts: list[float], beside: int, box: Box
) -> Fitted:
    """The first `beside` columns start beside the picture, and the others below it."""
    below = box.top + picture.scene.height * picture.scale + 2 * GAP
    tops = [box.top] * beside + [below] * (len(lefts) - beside)
    columns = (Column(left, top, box.top + box.height) for left, top in zip(lefts, tops))
    return Fitted(picture, *flow(blocks, columns))
