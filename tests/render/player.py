"""What a player does on any page, and a small puzzle of each kind."""

import json
import re

from fastpuzzle import crossword

DESKTOP = {"viewport": {"width": 1100, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE = 120_000  # milliseconds: only a fault, and never a busy machine, may end a wait
HOSTILE = "</script><b>$script & <!-- </title>"

RING = "? + ? = 12\n* . . . -\n2 . . . ?\n= . . . =\n? - 1 = 9\nbank: 3 5 7 10"
RING_ANSWER = ["5", "7", "3", "10"]
SUDOKU, SUDOKU_ANSWER = "..343.122.434.21", "12413"
CLUES = {"1A": "A pet", "3A": "A number", "1D": "Sever", "2D": "A weight"}


def small_crossword(**clues):
    return crossword.parse("CAT\nU#O\nTEN").with_clues({**CLUES, **clues})


def pool_of(html):
    return json.loads(re.search(r'application/json"[^>]*>(.*?)</script>', html)[1])


def started(page):
    """A page shows its board a moment after it has loaded."""
    page.wait_for_selector("#board > *", state="attached")
    return page


def reload(page):
    page.reload()
    started(page)


def reopen(page):
    """Without the link to one puzzle."""
    page.goto(page.url.partition("#")[0])
    started(page)


def settle(page):
    """Wait until the page has been laid out, and has heard of any change in size."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(
        f"() => matchMedia('(width: {width}px) and (height: {height}px)').matches"
    )
    settle(page)


def tap(locator):
    """The click that a touch makes can reach the page after Playwright has returned."""
    page = locator.page
    page.evaluate("void (window.clicked = new Promise((done) => (window.onclick = () => done())))")
    locator.tap()
    page.evaluate("clicked")


def boxes(page):
    return page.locator("#grid input:not([readonly])")


def fill(page, entries):
    for box, entry in zip(boxes(page).all(), entries):
        box.fill(entry)


def entries(page):
    return boxes(page).evaluate_all("(all) => all.map((box) => box.value)")


def button(page, name):
    return page.locator(f'button[aria-label="{name}"], button:text-is("{name}"):not([aria-label])')


def press(page, name):
    """As a click, without the wait for the page to stand still."""
    button(page, name).first.dispatch_event("click")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def status(page):
    return page.inner_text("#verdict")


def verdict(page):
    press(page, "Validate")
    return status(page)


def in_view(locator):
    """Whether its middle is on the screen, and under nothing else."""
    return locator.evaluate(
        """(element) => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )
