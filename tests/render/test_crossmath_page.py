"""The crossmath board."""

import random

import pytest

from fastpuzzle import crossmath
from tests.crossmath import reference
from tests.crossmath.test_solving import random_puzzle
from tests.render.player import (
    RING,
    RING_ANSWER,
    boxes,
    button,
    entries,
    fill,
    in_view,
    keys,
    pool_of,
    press,
    resize,
    settle,
    status,
    tap,
    verdict,
)


def struck(page):
    return page.locator("#bank button").evaluate_all(
        "(all) => all.map((button) => button.classList.contains('used'))"
    )


def test_an_unfinished_fill_a_wrong_one_and_the_right_one(play):
    page = play(crossmath.page([RING]))
    fill(page, ["7", "5"])
    assert struck(page) == [False, True, True, False]
    assert verdict(page) == "Not finished: 2 boxes are empty."

    fill(page, ["7", "5", "3", "10"])
    grid = page.inner_html("#grid")
    assert verdict(page).startswith("Not quite")
    assert page.inner_html("#grid") == grid, "nothing marks the wrong boxes"

    fill(page, ["5", "5", "3", "10"])
    assert "each number of the bank once" in verdict(page)
    fill(page, RING_ANSWER)
    assert verdict(page).startswith("Correct")


def test_any_fill_that_follows_the_rules_is_right_and_only_whole_numbers_do(play):
    page = play(crossmath.page(["? + ? = 10\nrange: 1..8"]))
    for pair, start in ("28", "Correct"), ("64", "Correct"), ("19", "Not quite"):
        fill(page, pair)
        assert verdict(page).startswith(start)
    for typed in "-5", "1.5":
        fill(page, ["5", ""])
        page.keyboard.type(typed)
        assert entries(page) == ["5", typed] and "whole number" in page.inner_text("#prompt")
        assert "whole number" in verdict(page)


def test_the_page_judges_as_the_reference_does(play):
    rng, cases, expected = random.Random(3), [], []
    for puzzle in crossmath.parse("\n\n".join(random_puzzle(rng) for _ in range(400))):
        grid = reference.read(puzzle)
        guess = {place: rng.randint(0, 2) for place in grid.blanks}
        for values in filter(None, [guess, next(reference.solutions(grid), None)]):
            typed = [str(values[place]) for place in grid.blanks]
            cases.append(("\n".join(" ".join(r.split()) for r in str(puzzle).split("\n")), typed))
            expected.append(
                reference.is_solution(puzzle, str(puzzle).replace("?", "{}").format(*typed))
            )
    page = play(crossmath.page([RING]))
    judged = page.evaluate(
        "(all) => all.map(([t, e]) => judge(readPuzzle(t), e) === 'right')", cases
    )
    assert judged == expected and 100 < sum(expected) < len(expected) - 100


def test_with_the_keyboard_alone_and_a_screen_reader(play):
    page = play(crossmath.page([RING]))
    keys(page, "ArrowRight", "7")
    name = "Row 1, column 1. Across: this box plus 7 equals 12. Down: this box times 2 equals blank"
    assert page.get_by_role("textbox", name=name, exact=True).count() == 1
    assert page.get_by_role("button", name="7, used").count() == 1
    keys(page, "ArrowLeft", "5", "ArrowDown", *"10", "ArrowRight", "3", "Enter")
    assert entries(page) == RING_ANSWER and status(page).startswith("Correct")


def test_choosing_a_box_twice_still_types_over_it(play):
    page = play(crossmath.page([RING]))
    for digit in "35":
        boxes(page).first.click()
        keys(page, digit)
    assert entries(page)[0] == "5"


def test_by_touch_a_struck_number_moves_to_the_chosen_box(play):
    page = play(crossmath.page([RING]), phone=True)
    tap(boxes(page).nth(2))
    tap(button(page, "5"))
    tap(boxes(page).first)
    tap(button(page, "5, used"))
    assert entries(page) == ["5", "", "", ""]
    for name in "7", "3", "10", "10, used":
        tap(button(page, name))
    assert entries(page) == ["5", "7", "3", ""], "tapped in its own box, a number comes out"
    tap(button(page, "10"))
    tap(button(page, "Validate"))
    assert status(page).startswith("Correct")


def test_of_two_equal_numbers_the_tapped_one_is_struck(play):
    page = play(crossmath.page(["? + ? = 8\nbank: 4 4"]))
    page.locator("#bank button").last.click()
    assert struck(page) == [False, True]
    press(page, "4")
    assert struck(page) == [True, True] and entries(page) == ["4", "4"]


@pytest.mark.parametrize("options", [{}, {"operands": 3}, {"range": (1, 9999)}])
def test_on_a_phone_the_whole_grid_shows_or_a_sign_that_it_scrolls(play, options):
    puzzle = crossmath.generate(22, level="expert", seed=1, **options)
    page = play(crossmath.page([puzzle]), phone=True)
    grid = page.locator("#grid").bounding_box()
    is_cut = grid["x"] + grid["width"] > 356
    settle(page)
    assert page.is_visible("#wide") == is_cut
    assert is_cut == bool(options) and boxes(page).first.bounding_box()["width"] >= 27

    resize(page, width=640, height=360)
    tap(boxes(page).last)
    assert in_view(boxes(page).last) and in_view(page.locator("#bank button").first)


def test_the_rules_come_first_and_are_whole(play):
    page = play(crossmath.page(["? + 2 / 2 = 2\nbank: 2\norder: left-to-right"]), phone=True)
    rules = page.inner_text("#rules")
    assert all(words in rules for words in ("Choose a box", "whole", "left to right"))
    assert page.locator("#rules").bounding_box()["y"] < page.locator("#grid").bounding_box()["y"]


def test_the_source_holds_the_puzzle_and_no_answer():
    first, second = crossmath.page([RING]), crossmath.page(["? + 1 = 2\nbank: 1"])
    assert pool_of(first) == {"easy": [RING]}
    differing = [a for a, b in zip(first.splitlines(), second.splitlines(), strict=True) if a != b]
    assert len(differing) == 1 and differing[0].startswith('<script id="puzzles"')
