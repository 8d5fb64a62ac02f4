"""What all four pages share: saved progress, Undo, links, printing and accessibility."""

import io
import json

import pytest

import fastpuzzle
from fastpuzzle import crossmath, crossword, ladder, sudoku
from tests.render.player import (
    DESKTOP,
    HOSTILE,
    PATIENCE,
    PHONE,
    RING,
    RING_ANSWER,
    SUDOKU,
    boxes,
    button,
    entries,
    fill,
    in_view,
    keys,
    pool_of,
    press,
    reload,
    reopen,
    resize,
    small_crossword,
    started,
    status,
    tap,
    verdict,
)

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE)

THREE = [RING, "? + 1 = 2\nbank: 1", "? + 2 = 3\nbank: 1"]
PAGES = {
    "sudoku": lambda **options: sudoku.page([SUDOKU], **options),
    "crossword": lambda **options: crossword.page(small_crossword(**{"1A": HOSTILE}), **options),
    "ladder": lambda **options: ladder.page([("cold", "warm")], **options),
    "crossmath": lambda **options: crossmath.page(THREE, **options),
}
LARGE_PAGES = {
    "sudoku": lambda **options: sudoku.page(count=1, seed=1, **options),
    "crossword": lambda **options: crossword.page(count=1, level="expert", seed=1, **options),
    "ladder": lambda **options: ladder.page(count=1, level="expert", seed=1, **options),
    "crossmath": lambda **options: crossmath.page(count=1, level="expert", seed=1, **options),
}


def caption(page):
    return page.inner_text("#caption")


def store(page, values):
    page.evaluate("(all) => { localStorage.clear(); Object.assign(localStorage, all); }", values)


def test_undo_brings_back_entries_and_puzzle_even_after_a_reload(play):
    page = play(crossmath.page(THREE), phone=True)
    fill(page, ["5", "7"])
    for name in "Clear", "New puzzle":
        tap(button(page, name))
    assert caption(page).endswith("2 of 3")
    reload(page)
    press(page, "Undo")
    assert caption(page).endswith("1 of 3") and entries(page) == [""] * 4
    press(page, "Undo")
    assert entries(page) == ["5", "7", "", ""]
    keys(page, "Control+z")
    assert entries(page) == ["5", "", "", ""]


def test_no_tab_and_no_other_page_wipes_any_work(play):
    html = crossmath.page(THREE)
    first = play(html)
    second, third = play(html), play(html, "#easy-2")
    other = play(crossmath.page(THREE, title="Ben"), "#easy-1")
    fill(first, ["5"])
    expect(boxes(second).first).to_have_value("5")
    boxes(second).nth(1).fill("7")
    fill(third, ["1"])
    expect(boxes(first).nth(1)).to_have_value("7")
    fill(other, ["3"])
    for page in first, second, third, other:
        reload(page)
    assert entries(first) == entries(second) == ["5", "7", "", ""]
    assert entries(third) == ["1"] and entries(other) == ["3", "", "", ""]


def test_storage_is_not_opened_until_the_browser_has_answered(play):
    play(html := crossmath.page(THREE))
    page = play(html)  # a tab of its own, since the script below stays in it
    fill(page, ["5"])
    page.add_init_script(
        """
        navigator.locks.query = () => new Promise((resolve) => (window.answer = resolve));
        for (const name of ["localStorage", "sessionStorage"]) {
          const { get } = Object.getOwnPropertyDescriptor(window, name);
          Object.defineProperty(window, name, { get: () => (window.opened = get.call(window)) });
        }
        """
    )
    page.reload()
    assert page.evaluate("!window.opened && !window.onstorage")
    page.evaluate("answer()")
    assert entries(started(page))[0] == "5" and page.evaluate("!!window.opened")


def test_a_number_is_one_puzzle_for_everyone_and_none_repeats_early(play):
    html = crossmath.page(count=5, level="easy", seed=1)
    page, seen = play(html), {}
    for turn in range(5):
        seen[page.get_attribute("#caption", "href")] = page.inner_text("#grid")
        if turn == 2:
            reload(page)
        press(page, "New puzzle")
    assert len(set(seen.values())) == 5 and "every puzzle" in status(page)
    linked = play(html, "#easy-3", phone=True)
    assert caption(linked) == "Easy · puzzle 3 of 5"
    assert linked.inner_text("#grid") == seen["#easy-3"]


def test_keys_go_to_the_marked_box_and_each_level_keeps_its_work(play):
    page = play(crossmath.page(count=8, seed=1))
    keys(page, *"11")
    page.get_by_role("radio", name="Hard").check()
    keys(page, "2")
    assert entries(page)[0] == "2"
    press(page, "New puzzle")
    keys(page, *"33")
    reopen(page)
    assert caption(page) == "Hard · puzzle 2 of 2" and entries(page)[:2] == ["33", ""]
    page.get_by_role("radio", name="Easy").check()
    assert entries(page)[:2] == ["11", ""]


def test_a_verdict_outlasts_a_reload_and_work_outlasts_a_new_pool(play):
    page = play(crossmath.page([RING]))
    fill(page, RING_ANSWER)
    assert verdict(page).startswith("Correct")
    reload(page)
    assert status(page).startswith("Correct")
    assert entries(play(crossmath.page(THREE))) == RING_ANSWER


@pytest.mark.parametrize(
    ("build", "key"),
    [
        (lambda: crossmath.page(count=8, seed=1), "crossmath 0fa8cea1"),
        (lambda: crossmath.page(THREE), "crossmath b8636acc"),
    ],
)
def test_progress_that_version_0_1_saved_is_still_there(play, build, key):
    games = {
        "easy": {"drawn": [0, 1], "entries": ["1"]},
        "hard": {"drawn": [1], "entries": ["", "9"]},
    }
    saved = json.dumps({"level": "easy", "games": games})
    page = play(build())
    store(page, {key: saved})
    reopen(page)
    assert caption(page).startswith("Easy · puzzle 2") and entries(page)[0] == "1"
    if page.get_by_role("radio", name="Hard").count():
        page.get_by_role("radio", name="Hard").check()
        assert caption(page) == "Hard · puzzle 2 of 2" and entries(page)[:2] == ["", "9"]
    assert page.evaluate("(key) => localStorage[key]", key) == saved


def test_a_page_is_built_again_from_its_own_file(cli, tmp_path):
    (old := tmp_path / "old.html").write_text(crossmath.page(count=40, seed=5), encoding="utf-8")
    assert cli("crossmath", "page", old).out == old.read_text("utf-8")
    old.write_text("<p>Another page")
    assert "not a page that fastpuzzle wrote" in cli("crossmath", "page", old).err


@pytest.mark.parametrize("kind", PAGES)
def test_damaged_saved_state_and_hostile_text_do_no_harm(play, kind):
    page = play(PAGES[kind](title=HOSTILE), "#__proto__-1")
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.locator("b:text('script')").count() == 0
    keys(page, "1", "a")
    names = page.evaluate(
        "[...Object.keys(localStorage), `crossmath ${byId('puzzles').dataset.pool}`]"
    )
    odd = {
        "level": "constructor",
        "games": {"easy": {"drawn": [9, "x", -1, 0.5]}, "puzzles": None},
        "entries": [7, None, {}, "<b>" * 99, *"x" * 300],
    }
    steps = [None, {"level": "easy", "index": 0, "edits": {"length": 3, "0": [], "9" * 9: "1"}}]
    for damage in '{"level":', json.dumps(odd), json.dumps(steps):
        store(page, dict.fromkeys(names, damage))
        page.evaluate("(text) => (sessionStorage[progress.key] = text)", damage)
        reload(page)
        assert verdict(page).startswith("Not")
        for name in "Undo", "Clear":
            press(page, name)
        assert not any(entries(page))


def test_the_game_goes_on_where_storage_is_refused(play):
    page = play(crossmath.page(THREE))
    page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('full'); })")
    fill(page, RING_ANSWER)
    for name in "Clear", "Undo":
        press(page, name)
    assert verdict(page).startswith("Correct")


@pytest.mark.parametrize("kind", LARGE_PAGES)
def test_on_a_phone_with_a_keyboard_and_on_paper(play, kind):
    pdf_reader = pytest.importorskip("pypdf").PdfReader
    page = play(LARGE_PAGES[kind](title="A title that is long enough for two lines"), phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    tap(boxes(page).last)
    assert in_view(boxes(page).last) and in_view(button(page, "Validate"))
    resize(page, width=360, height=300)
    expect(boxes(page).last).to_be_in_viewport(ratio=0.9)
    assert in_view(boxes(page).last)
    if kind == "crossword":
        assert in_view(page.locator("#prompt"))

    page.keyboard.type("7" if kind in ("sudoku", "crossmath") else "q")
    for paper in {"format": "Letter"}, {"format": "A4", "landscape": True}:
        [sheet] = pdf_reader(io.BytesIO(page.pdf(**paper))).pages
        assert "Name" in sheet.extract_text() and "Validate" not in sheet.extract_text()
    page.emulate_media(media="print")
    ink = boxes(page).last.evaluate("(box) => getComputedStyle(box).color")
    assert ink == "rgba(0, 0, 0, 0)" or boxes(page).last.is_hidden()


@pytest.mark.parametrize("kind", PAGES)
def test_axe_finds_nothing_in_the_light_or_in_the_dark(play, kind):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page = play(PAGES[kind]())
    page.keyboard.type("3" if kind in ("sudoku", "crossmath") else "cole")
    verdict(page)
    for scheme, size in ("light", DESKTOP), ("dark", PHONE):
        page.emulate_media(color_scheme=scheme)
        resize(page, **size["viewport"])
        found = axe.run(page)
        assert not found.violations_count, found.generate_report()


@pytest.mark.parametrize("puzzle", [sudoku, ladder, crossmath])
def test_a_page_with_its_default_pool_is_small(puzzle):
    assert len(puzzle.page(seed=1).encode()) < 500_000


@pytest.mark.parametrize("puzzle", ["sudoku", "crossword", "ladder", "crossmath"])
def test_every_page_takes_a_count_a_level_and_a_seed(cli, puzzle):
    page = cli(puzzle, "page", "--count", 2, "--level", "easy", "--seed", 0).out
    assert page == getattr(fastpuzzle, puzzle).page(count=2, level="easy", seed=0)
    assert {level: len(each) for level, each in pool_of(page).items()} == {"easy": 2}


def test_killers_with_one_solution_between_them_are_two_puzzles():
    givens = "".join(f".~R{at // 4 + 1}C{at % 4 + 1}_{d}" for at, d in enumerate("123434122143"))
    cages = ".Cage~7~R4C1~R4C2", ".Cage~3~R4C3~R4C4"
    [pool] = pool_of(sudoku.page([f".Shape~4x4{givens}{cage}" for cage in cages])).values()
    assert len({each["text"] for each in pool}) == 2


def test_a_page_of_criss_crosses_is_small():
    """A fifth of the default pool, with one of each level."""
    assert len(crossword.page(count=4, seed=1).encode()) < 500_000 / 5
