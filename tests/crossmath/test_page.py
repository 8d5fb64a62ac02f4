"""Play the page in headless Chromium."""

import random
import shutil

import pytest

from fastpuzzle import crossmath
from tests.crossmath import reference
from tests.crossmath.test_cli import pool_of
from tests.crossmath.test_solving import RING, random_puzzle

ANSWER = ["5", "7", "3", "10"]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def play(browser, tmp_path):
    """Open a page from a file. It may neither fail nor ask for any other file."""
    problems = []

    def open_page(html, **device):
        path = tmp_path / "play.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_context(**device).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda asked: asked.url == path.as_uri() or problems.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not problems


def fill(page, entries):
    for box, entry in zip(page.get_by_role("textbox").all(), entries):
        box.fill(entry)


def entries(page):
    return [box.input_value() for box in page.get_by_role("textbox").all()]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def verdict(page):
    press(page, "Validate")
    return page.get_by_role("status").inner_text()


def struck(page):
    return page.locator("#bank .used").all_inner_texts()


def test_an_unfinished_fill_a_wrong_one_and_the_right_one(play):
    page = play(crossmath.page([RING]))
    fill(page, ["7", "5"])
    assert struck(page) == ["5", "7"]
    assert verdict(page) == "Not finished: 2 boxes are empty."

    fill(page, ["7", "5", "3", "10"])
    grid = page.inner_html("#grid")
    assert verdict(page).startswith("Not quite")
    assert page.inner_html("#grid") == grid, "nothing marks the wrong boxes"

    fill(page, ["5", "5", "3", "10"])
    assert "each number of the bank once" in verdict(page)
    fill(page, ANSWER)
    assert verdict(page).startswith("Correct")

    press(page, "Clear")
    assert entries(page) == [""] * 4 and not struck(page)


def test_any_fill_that_follows_the_rules_is_right(play):
    page = play(crossmath.page(["? + ? = 10\nrange: 1..8"]))
    for pair, start in ("28", "Correct"), ("64", "Correct"), ("19", "Not quite"):
        fill(page, pair)
        assert verdict(page).startswith(start)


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


def test_new_puzzle_repeats_none_until_all_have_come_up(play):
    page = play(crossmath.page(count=5, level="easy", seed=1))
    seen = []
    for turn in range(6):
        seen.append(page.inner_text("#game #grid"))
        if turn == 2:
            page.reload()
        press(page, "New puzzle")
    assert len(set(seen[:5])) == 5 and seen[5] in seen[:4]


def test_each_level_keeps_its_entries_over_a_reload(play):
    page = play(crossmath.page(count=40, seed=2))
    fill(page, ["11"])
    page.get_by_role("radio", name="Hard").check()
    fill(page, ["22", "33"])
    grid = page.inner_html("#grid")
    page.reload()
    assert page.get_by_role("radio", name="Hard").is_checked()
    assert entries(page)[:3] == ["22", "33", ""]
    assert page.inner_html("#grid").replace(" chosen", "") == grid.replace(" chosen", "")
    page.get_by_role("radio", name="Easy").check()
    assert entries(page)[:2] == ["11", ""]


def test_with_the_keyboard_alone(play):
    page = play(crossmath.page([RING]))
    for key in "Tab", "Tab", *"5x", "ArrowDown", *"10", "ArrowRight", "3", "ArrowUp", "7", "Enter":
        page.keyboard.press(key)
    assert entries(page) == ANSWER
    assert page.get_by_role("status").inner_text().startswith("Correct")


def test_a_screen_reader_is_told_each_equation_and_what_is_used(play):
    page = play(crossmath.page([RING]))
    fill(page, ["", "7"])
    name = "Row 1, column 1. Across: this box plus 7 equals 12. Down: this box times 2 equals blank"
    assert page.get_by_role("textbox", name=name, exact=True).count() == 1
    assert page.get_by_role("button", name="7, used").count() == 1


def test_by_touch_on_a_phone(play):
    puzzle = crossmath.generate(22, level="expert", seed=1)
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = play(crossmath.page([puzzle]), **phone)
    boxes = [box.bounding_box() for box in page.get_by_role("textbox").all()]
    assert all(b["width"] >= 28 and 0 < b["x"] < 360 - b["width"] for b in boxes)

    page = play(crossmath.page([RING]), **phone)
    page.get_by_role("textbox").nth(2).tap()
    for name in "5", "5, used", "3", "10", "5", "7":
        page.get_by_role("button", name=name, exact=True).tap()
    assert entries(page) == ANSWER


def test_it_prints_as_a_blank_worksheet(play):
    page = play(crossmath.page([RING]))
    fill(page, ANSWER)
    page.emulate_media(media="print")
    assert page.get_by_text("Name").is_visible() and page.locator("#bank").is_visible()
    assert not page.get_by_text("New puzzle").is_visible()
    ink = page.get_by_role("textbox").first.evaluate("(box) => getComputedStyle(box).color")
    assert ink == "rgba(0, 0, 0, 0)"


def test_a_title_stays_text(play):
    title = "</script><b>$script & </title>"
    page = play(crossmath.page([RING], title=title))
    assert page.title() == page.inner_text("h1") == title
    assert page.locator("b").count() == 0 and len(entries(page)) == 4


def test_the_source_holds_the_puzzle_and_no_answer():
    first, second = crossmath.page([RING]), crossmath.page(["? + 1 = 2\nbank: 1"])
    assert pool_of(first) == {"easy": [RING]}
    differing = [a for a, b in zip(first.splitlines(), second.splitlines(), strict=True) if a != b]
    assert len(differing) == 1 and differing[0].startswith('<script id="puzzles"')
