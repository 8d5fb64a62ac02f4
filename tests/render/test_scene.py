"""Scenes, and their SVG."""

import io
import pickle
import random
from xml.etree import ElementTree

import pytest

from fastpuzzle import crossword
from fastpuzzle.render import sheet
from fastpuzzle.render.cells import outline
from fastpuzzle.render.figures import CELL, INK, Circle, Path, Rect, Style, Text, arrow
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.typesetting import width_of, wrap
from tests.render.player import HOSTILE, small_crossword

DASHED = Style(None, INK, 2, "round", (3, 1.5))
EVERYTHING = Scene(
    100,
    50,
    [
        Rect(0, 0, 10, 10, Style("#ff0000"), 2),
        Circle(20, 5, 5, DASHED),
        Path((((0, 20), (10, 20), (5, 30)),), Style("#00ff00"), closed=True),
        *arrow([(40, 40), (80, 40)], DASHED),
        Text(f"{HOSTILE}\0", 50, 20, 10, marked=1),
    ],
    HOSTILE,
    -5,
    -5,
)


def test_every_figure_becomes_an_element_and_text_stays_text():
    root = ElementTree.fromstring(pickle.loads(pickle.dumps(EVERYTHING)).svg())
    title, _, rect, circle, triangle, shaft, head, text = root
    assert root.get("viewBox") == "-5 -5 100 50" and title.text == HOSTILE
    assert rect.get("rx") == "2" and triangle.get("d") == "M0 20L10 20 5 30Z"
    look = {"stroke-dasharray": "3 1.5", "stroke-linecap": "round"}
    assert look.items() <= circle.attrib.items() and look.items() <= shaft.attrib.items()
    assert "L80 40 " in head.get("d") and not head.get("stroke-dasharray")
    assert "".join(text.itertext()) == f"{HOSTILE}\ufffd" and text[0].text == "/"


@pytest.mark.parametrize("in_memory", [1, 1 << 20])
def test_a_sheet_has_each_scene_in_a_place_of_its_own(monkeypatch, in_memory):
    monkeypatch.setattr(sheet, "MOST_IN_MEMORY", in_memory)
    sizes, stream = [(100, 50), (30, 80), (60, 10)], io.BytesIO()
    sheet.write_sheet((Scene(*size, [], "é") for size in sizes), stream)
    root = ElementTree.fromstring(stream.getvalue())
    places = [group.get("transform") for group in root.iterfind("{*}g")]
    assert places == ["translate(24 24)", "translate(148 24)", "translate(24 128)"]
    assert root.get("viewBox") == "0 0 272 162"


def test_wrapping_loses_nothing_and_overflows_nowhere():
    text = f"a few short words and {'W' * 40} then more"
    lines = list(wrap(text, 8))
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(width_of, lines)) <= 8 and lines[0] == "a few short"


@pytest.mark.parametrize("seed", range(20))
def test_an_outline_runs_along_each_outer_side_once(seed):
    chance = random.Random(seed)
    cells = {(row, column) for row in range(6) for column in range(6) if chance.random() < 0.65}
    walked = []
    for loop in outline(cells, DASHED).lines:
        for (x, y), (to_x, to_y) in zip(loop, [*loop[1:], loop[0]]):
            steps = int(abs(to_x - x) + abs(to_y - y)) // CELL
            middles = ((at + 0.5) / steps for at in range(steps))
            walked += [(round(y + (to_y - y) * m), round(x + (to_x - x) * m)) for m in middles]
    sides = [
        ((row + 0.5 + down / 2) * CELL, (column + 0.5 + right / 2) * CELL)
        for row, column in cells
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if (row + down, column + right) not in cells
    ]
    assert sorted(walked) == sorted(sides)


def test_a_drawn_crossword_keeps_its_title_and_clues():
    grid = small_crossword(**{"2D": "<i>"}).with_details(title="Pets")
    words = [text.text for text in ElementTree.fromstring(crossword.draw(grid)).iterfind("{*}text")]
    assert {"Pets", "Across", "A number", "Down", "<i>"} <= set(words)
