"""One headless Chromium for all the tests of pages."""

import shutil

import pytest

from tests.render.player import DESKTOP, PATIENCE, PHONE, started

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="package")
def tabs(browser):
    """An open tab for each device. Tests share them, since a new one starts a new process."""
    devices = {"desktop": DESKTOP, "phone": PHONE}
    return {name: browser.new_context(**device).new_page() for name, device in devices.items()}


@pytest.fixture
def play(tabs, tmp_path):
    """Open a page from a file. It may neither fail nor ask for any other file."""
    problems, files, opened = [], {}, []

    def failed(error):
        problems.append(error.stack)

    def requested(request):
        if not request.url.startswith((tmp_path.as_uri(), "data:")):
            problems.append(request.url)

    def open_page(html, link="", phone=False):
        """A second page in one test is another tab of the same browser."""
        path = files.setdefault(html, tmp_path / f"{len(files)}.html")
        path.write_text(html, encoding="utf-8")
        page = tabs["phone" if phone else "desktop"]
        if page in opened:
            page = page.context.new_page()
        opened.append(page)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", failed)
        page.on("request", requested)
        page.set_viewport_size((PHONE if phone else DESKTOP)["viewport"])
        page.emulate_media(media="null", color_scheme="light")
        page.goto(path.as_uri() + link)
        return started(page)

    yield open_page
    for page in reversed(opened):
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.remove_listener("pageerror", failed)
        page.remove_listener("request", requested)
        if page not in tabs.values():
            page.close()
    assert not problems
