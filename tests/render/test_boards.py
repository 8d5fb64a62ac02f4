"""Play sudoku, crossword and ladder pages to the end, by keyboard and by touch."""

import json

import pytest

from fastpuzzle import PuzzleWarning, crossword, ladder, sudoku
from fastpuzzle.crossword import publishing, text
from fastpuzzle.words import Words
from tests.render.player import (
    HOSTILE,
    SUDOKU,
    SUDOKU_ANSWER,
    boxes,
    button,
    entries,
    fill,
    keys,
    pool_of,
    press,
    small_crossword,
    status,
    tap,
    verdict,
)


def marked(page):
    return page.locator('#grid [aria-invalid="true"]').count()


def test_sudoku_by_keyboard_with_notes_and_clashes(play):
    page = play(sudoku.page([SUDOKU]))
    keys(page, "3")
    assert marked(page) == 3 and "clash" in verdict(page)
    keys(page, "Backspace", "ArrowRight", "Shift+Digit1", "/", "2", "/", "ArrowLeft")
    assert marked(page) == 0
    assert boxes(page).nth(1).get_attribute("aria-label") == "Row 1, column 2, notes 1 2"
    keys(page, "1")
    assert boxes(page).nth(1).get_attribute("aria-label") == "Row 1, column 2, notes 2"
    assert verdict(page) == "Not finished: 4 boxes are empty."
    keys(page, "ArrowRight", "ArrowRight", "1", "Delete", "ArrowLeft", "2")
    for digit in "413":
        keys(page, "ArrowDown", digit)
    keys(page, "Enter")
    assert status(page).startswith("Correct")


def test_sudoku_by_touch(play):
    page = play(sudoku.page([SUDOKU]), phone=True)
    tap(boxes(page).first)
    for name in "Notes", "2", "Notes":
        tap(button(page, name))
    assert page.inner_text(".chosen span").strip() == "2"
    for box, digit in zip(boxes(page).all(), SUDOKU_ANSWER):
        tap(box)
        tap(button(page, digit))
    assert verdict(page).startswith("Correct")
    press(page, "Erase")
    assert entries(page) == [*SUDOKU_ANSWER[:-1], ""]


def test_a_diagonal_counts_on_the_page(play):
    page = play(sudoku.page(["1" + "." * 15], shape=sudoku.Shape(4, diagonal=True)))
    boxes(page).last.fill("1")
    assert marked(page) == 2 and "diagonal" in page.inner_text("#rules")


def test_pencil_marks_are_part_of_a_puzzle(play):
    page = play(sudoku.page([".Shape~4x4.~R1C1_1_2"]))
    assert boxes(page).first.get_attribute("aria-label").endswith("notes 1 2")
    keys(page, "3")
    assert marked(page) == 1


def test_a_variant_is_drawn_and_worded_and_its_rules_count(play):
    killer = sudoku.generate(variant="killer", size=4, seed=1)
    solution = sudoku.solve_many([killer]).solutions.ravel().tolist()
    page = play(sudoku.page([killer]))
    assert "dashed cage" in page.inner_text("#rules")
    assert "stroke-dasharray" in page.get_attribute("#grid img", "src")
    fill(page, [str(digit % 4 + 1) for digit in solution])
    assert verdict(page) == "Not quite: one of the rules is broken."
    fill(page, map(str, solution))
    assert verdict(page).startswith("Correct")


def test_crossword_by_keyboard(play):
    page = play(crossword.page(small_crossword(**{"1A": HOSTILE})))
    assert HOSTILE in page.inner_text("#prompt") and HOSTILE in page.inner_text("#clues")
    keys(page, *"cax", "Backspace", "Backspace", *"at", "Tab")
    assert "3 across A number" in page.inner_text("#prompt")
    assert (
        page.locator(":focus").get_attribute("aria-label").startswith("3 across A number. Letter 1")
    )
    keys(page, *"ten", "ArrowUp", "ArrowUp", "o", "Shift+Tab", "i", "Enter")
    assert "".join(entries(page)) == "CATIOTEN" and status(page).startswith("Not quite")
    keys(page, "Home", "ArrowDown", "u", "Escape", "Enter")
    assert status(page).startswith("Correct")


def test_crossword_by_touch_with_a_rebus_a_bar_and_other_letters(play):
    grid = crossword.parse("(ΦΩ)Σ|Я\nЖÉ/Д").with_clues({"1A": "Light", "1D": "Down"})
    html = crossword.page(grid)
    assert "ΦΩ" not in str(pool_of(html)), "the source does not show the answer"
    page = play(html, phone=True)
    tap(boxes(page).nth(1))
    assert "across" in page.inner_text("#prompt")
    tap(boxes(page).nth(1))
    assert "down" in page.inner_text("#prompt")
    tap(boxes(page).first)
    tap(button(page, "Rebus"))
    page.keyboard.type("φω")
    for box, letter in zip(boxes(page).all()[1:], "σяжéд"):
        tap(box)
        page.keyboard.type(letter)
    assert entries(page) == ["ΦΩ", *"ΣЯЖÉД"] and verdict(page).startswith("Correct")


def test_the_first_click_does_not_turn(play):
    page = play(crossword.page(small_crossword()))
    for way in "across", "down":
        boxes(page).first.click()
        assert way in page.inner_text("#prompt")


def test_arrows_move_in_the_grid_after_a_click_on_a_level(play):
    page = play(crossword.page(count=4, seed=1))
    page.click("#levels label:last-child")
    page.wait_for_selector("#grid :focus")
    keys(page, "ArrowLeft")
    assert page.inner_text("#caption").startswith("Expert")


def test_a_letter_that_a_file_shows_is_given(play):
    document = json.loads(text.render(small_crossword(), "ipuz"))
    document["puzzle"][0][0] = {"cell": 1, "value": "C", "style": {"color": "cccccc"}}
    grid = crossword.parse(json.dumps(document))
    with pytest.warns(PuzzleWarning, match="shading"):
        assert ">C<" in publishing.exercise(grid).question.svg()
        page = play(crossword.page(grid))
    fill(page, "ATUOTEN")
    assert len(entries(page)) == 7 and verdict(page).startswith("Correct")


def test_a_sign_in_a_crossword_need_not_be_typed(play):
    grid = crossword.Grid(["R&B", "%", "A", "B"], 2).with_clues({"1A": "Music"})
    page = play(crossword.page(grid))
    keys(page, "r", "x", "Tab", "a", "b", "Enter")
    assert entries(page) == ["R", "A", "B"] and status(page).startswith("Correct")


def test_a_fill_in_takes_any_arrangement_of_its_words(play):
    page = play(crossword.page("CAT\nU#O\nTEN"))
    assert page.locator("#clues li").all_inner_texts() == ["CAT", "CUT", "TEN", "TON"]
    fill(page, "CUTAETON")
    assert page.locator("#clues .filled").count() == 4 and verdict(page).startswith("Correct")


def test_ladder_by_keyboard_takes_a_longer_way(play):
    page = play(ladder.page([("cold", "warm")]))
    assert len(entries(page)) == 3
    page.keyboard.type("cxld")
    assert "not in the word list" in page.inner_text("#prompt")
    fill(page, ["cord", "wart"])
    assert "not one step" in verdict(page) and marked(page) == 1
    press(page, "Clear")
    for word in "Bold", "bald", "ball", "wall", "wail":
        page.keyboard.type(f"{word}\n")
    assert verdict(page).startswith("Not finished") and len(entries(page)) == 6
    press(page, "Clear")
    for word in "cord", "card", "cart", "wart":
        page.keyboard.type(f"{word}\n")
    assert status(page) == "Correct! 5 steps, and the shortest ladder has 4."


def test_ladder_by_touch_with_words_of_other_lengths(play):
    graph = ladder.Graph(Words(["кот", "крот", "рот", "рота", "рост"]), insert_delete=True)
    page = play(ladder.page([("кот", "рост")], words=graph), phone=True)
    tap(boxes(page).first)
    page.keyboard.type("РОТ")
    tap(button(page, "Validate"))
    assert status(page) == "Correct! 2 steps, the fewest possible."
