"""`pytest bench` times fastpuzzle beside its peers, and ends with one table of ratios."""

import os
import time
from pathlib import Path

import pytest

from bench.table import Table

os.environ.pop("FASTPUZZLE_CHECKED", None)
TABLE = Table()


def pytest_addoption(parser):
    parser.addoption(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a peer that you have built; docs/performance.md lists the names",
    )
    parser.addoption(
        "--data",
        default=Path(__file__).parent.parent.parent / "shared" / "data",
        help="the folder of public puzzles and word lists",
    )
    parser.addoption("--table", metavar="FILE", help="also write the table here, as Markdown")


def pytest_configure(config):
    config.option.benchmark_quiet = True


@pytest.fixture(scope="session")
def public(pytestconfig):
    folder = Path(pytestconfig.getoption("--data"))
    if not folder.is_dir():
        pytest.skip(f"no public puzzles in {folder}")
    return folder


@pytest.fixture(scope="session")
def peer(pytestconfig):
    """`peer("tdoku")` is the path given for it, or None."""
    return dict(pair.split("=", 1) for pair in pytestconfig.getoption("--peer")).get


@pytest.fixture
def race(benchmark):
    """Time contenders in turns, so that the machine's noise falls on all alike.

    `race(section, job, {"fastpuzzle": f, "tdoku": g}, items=n)` adds one row to the table and
    returns each contender's best seconds an item. The first is ours, and `None` is left out. A
    contender that returns a float has timed itself, as one that runs a peer's program may.
    """

    def run(section, job, contenders, *, items=1, rounds=5, warm_up=True):
        present = {name: function for name, function in contenders.items() if function}
        best = dict.fromkeys(present, float("inf"))

        def timed(name):
            start = time.perf_counter()
            result = present[name]()
            seconds = result if type(result) is float else time.perf_counter() - start
            best[name] = min(best[name], seconds / items)

        def peers_turn():
            for name in others:
                timed(name)

        ours, *others = present
        if warm_up:
            present[ours]()
        benchmark.group = section
        benchmark.pedantic(timed, setup=lambda: peers_turn() or ((ours,), {}), rounds=rounds)
        benchmark.extra_info.update(best)
        TABLE.add_times(section, job, best)
        return best

    return run


@pytest.fixture
def report():
    """`report(section, job, {"fastpuzzle": "61 MB"})` adds a row that is not a race."""
    return TABLE.add_figures


def pytest_terminal_summary(terminalreporter, config):
    if text := TABLE.markdown():
        terminalreporter.write_sep("=", "against peers")
        terminalreporter.write_line(text)
        if path := config.getoption("--table"):
            Path(path).write_text(text + "\n", encoding="utf-8")
