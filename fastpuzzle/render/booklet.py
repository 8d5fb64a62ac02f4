"""Share exercises out among the pages of a booklet, with their keys at the end."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from fastpuzzle.errors import PuzzleError, flag, one_of, whole_number
from fastpuzzle.render import checked_title
from fastpuzzle.render.exercise import Exercise, numbered
from fastpuzzle.render.figures import CELL, FAINT, INK, MUTED, Figure, Style, Text, line
from fastpuzzle.render.fitting import GAP, RULES_SIZE, Box, Fitted, Placed, fit
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import Column, Measure, flow, paragraph, placed

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points
MOST_PER_PAGE = 24
MOST_CELLS = 130  # along a side of one picture; each is then little more than 1 mm wide
MARGIN, SPACE, TITLE_SIZE = 42, 24, 17
RULE = Style(stroke=FAINT, width=0.6)


# A page takes the first of these counts at which no picture is below the least scale.
COUNTS = 12, 9, 6, 4, 2, 1
QUESTION_SCALE, KEY_SCALE = 0.62, 0.27
MOST_OWN_TITLE = 60  # a longer one would take several lines of each page
MOST_SHARED = 500  # characters of rules that stand once on a page, and not with each puzzle

Headed = tuple[str, Exercise]


class Page(NamedTuple):
    figures: list[Figure]
    pictures: list[Placed]


class Booklet(NamedTuple):
    """What the user asked for."""

    title: str | None
    answers: bool
    per_page: int | None
    paper: str

    @classmethod
    def checked(
        cls, title: Any = None, answers: Any = False, per_page: Any = None, paper: Any = None
    ) -> "Booklet":
        if per_page is not None:
            per_page = whole_number("per_page", per_page, most=MOST_PER_PAGE)
        paper = one_of("paper", "a4" if paper is None else paper, tuple(PAPERS))
        return cls(checked_title(title), flag("answers", answers), per_page, paper)


def titled(exercises: Iterable[Exercise], booklet: Booklet) -> tuple[Iterator[Exercise], Booklet]:
    """A booklet without a title takes that of its only puzzle, or else the name of their kind."""
    rest = iter(exercises)
    if not (first := list(islice(rest, 2))):
        raise PuzzleError("a booklet needs at least one puzzle")
    if booklet.title is None and len(first) == 1 and 0 < len(first[0].title) <= MOST_OWN_TITLE:
        booklet, first = booklet._replace(title=first[0].title), [first[0]._replace(title="")]
    elif booklet.title is None:
        booklet = booklet._replace(title=first[0].kind)
    return chain(first, rest), booklet


def pages(exercises: Iterable[Exercise], booklet: Booklet, measure: Measure) -> Iterator[Page]:
    """Only a page's worth of scenes is in memory."""
    keys: list[tuple[int, Callable[[], Scene]]] = []

    def questions() -> Iterator[Headed]:
        for number, each in enumerate(exercises, 1):
            if max(each.question.width, each.question.height) > MOST_CELLS * CELL:
                raise PuzzleError(f"puzzle {number} is too large to read on a page; draw it as SVG")
            if booklet.answers and each.key:
                keys.append((number, each.key))
            yield numbered(number, each.title), each

    title, layout, items = booklet.title or "", _Layout(booklet.paper, measure), questions()
    if booklet.per_page:
        yield from layout.section(title, items, [booklet.per_page], 0)
    else:
        first = list(islice(items, COUNTS[0]))  # a few puzzles are spread over their one page
        enough = min(count for count in COUNTS if count >= len(first))
        counts = [count for count in COUNTS if count <= enough]
        yield from layout.section(title, chain(first, items), counts, QUESTION_SCALE)
    answers = ((f"Answer {number}", Exercise("", key())) for number, key in keys)
    yield from layout.section(
        f"{title}: answers" if title else "Answers", answers, COUNTS, KEY_SCALE
    )


class _Layout:
    def __init__(self, paper: str, measure: Measure) -> None:
        self.width, self.height = PAPERS[paper]
        self.measure, self.number = measure, 0

    def section(
        self, title: str, items: Iterator[Headed], counts: Sequence[int], least_scale: float
    ) -> Iterator[Page]:
        waiting = list(islice(items, counts[0]))
        while waiting:
            rules = waiting[0][1].rules
            alike = all(each.rules == rules and not each.title for _, each in waiting)
            shared = rules if alike and len(rules) <= MOST_SHARED else ""
            page, room = self._blank(title, shared)
            items_here = [(h, each._replace(rules="") if shared else each) for h, each in waiting]
            for count in counts:
                fitted = self._fill(items_here, count, room, least_scale)
                if fitted:
                    break
            for each in fitted:
                page.figures.extend(each.texts)
                page.pictures.append(each.picture)
            yield page
            for (heading, _), each in zip(waiting, fitted):
                yield from self._continued(title, heading, each)
            waiting = waiting[count:] + list(islice(items, count))

    def _blank(self, title: str, note: str) -> tuple[Page, Box]:
        """A new page with its title, a note below that and its number, and the room on it."""
        self.number += 1
        room = Box(MARGIN, MARGIN - 6, self.width - 2 * MARGIN, self.height - 2 * MARGIN)
        head = paragraph(title, room.width, TITLE_SIZE, self.measure, INK, bold=True)
        figures: list[Figure] = [*placed(head, room.left, room.top)]
        room = room.below(head.height + 4)
        figures.append(line(((room.left, room.top), (room.left + room.width, room.top)), RULE))
        under = paragraph(note, room.width, RULES_SIZE, self.measure, MUTED)
        figures += placed(under, room.left, room.top + GAP)
        figures.append(Text(str(self.number), self.width / 2, self.height - 30, 9, MUTED))
        return Page(figures, []), room.below(under.height + 2 * GAP + GAP * bool(note))

    def _fill(self, items: list[Headed], count: int, room: Box, least: float) -> list[Fitted]:
        """The first `count` items in their places, or none if they would be too cramped."""
        fitted = []
        for (heading, exercise), box in zip(items, _boxes(room, count, items[0][1].question)):
            each = fit(exercise, heading, box, self.measure)
            if count > 1 and least and (each.rest or each.picture.scale < least):
                return []
            fitted.append(each)
        return fitted

    def _continued(self, title: str, heading: str, fitted: Fitted) -> Iterator[Page]:
        """Pages for the clues that did not fit."""
        rest = fitted.rest
        while rest:
            page, room = self._blank(title, f"{heading}, continued")
            count = max(int((room.width + SPACE) // fitted.pitch), 1)
            lefts = (room.left + at * fitted.pitch for at in range(count))
            texts, rest = flow(rest, (Column(x, room.top, room.top + room.height) for x in lefts))
            page.figures.extend(texts)
            yield page


def _boxes(room: Box, count: int, sample: Scene) -> list[Box]:
    """The rows and columns in which pictures shaped like `sample` come out largest."""

    def box_for(columns: int) -> Box:
        rows = math.ceil(count / columns)
        width, height = (room.width + SPACE) / columns, (room.height + SPACE) / rows
        return room._replace(width=width - SPACE, height=height - SPACE)

    def scale(columns: int) -> float:
        box = box_for(columns)
        return min(box.width / sample.width, (box.height - SPACE) / sample.height)

    columns = max(range(1, count + 1), key=scale)
    box = box_for(columns)
    places = (divmod(at, columns) for at in range(count))
    return [
        box._replace(
            left=box.left + column * (box.width + SPACE), top=box.top + row * (box.height + SPACE)
        )
        for row, column in places
    ]
