"""The figures of a comparison, as rows and as text."""

import functools
import os
import platform
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from fastpuzzle import __version__
from fastpuzzle._compare.plotting import plotter
from fastpuzzle._io.files import FilePath
from fastpuzzle._native.kernel import F64


class Row(NamedTuple):
    """The figures are over the `puzzles` that it finished, and None where there are none.

    So a row that was cut off can be compared only by `shared_mean_seconds`, which is over the
    puzzles that every row finished.
    """

    pipeline: str
    puzzles: int
    cut_off: bool
    no_guess: float | None = None  # the share solved without a guess
    guesses: float | None = None  # for each puzzle, as are the eliminations
    mean_seconds: float | None = None
    median_seconds: float | None = None
    worst_seconds: float | None = None
    eliminations: Mapping[str, float] = {}
    spread: float | None = None  # of the mean time over the repeats, as a share of it
    shared_mean_seconds: float | None = None
    problem: str = ""  # why it has no figures: it gave a wrong answer, or it failed
    remark: str = ""


class Comparison(NamedTuple):
    """For one set of puzzles."""

    rows: list[Row]
    times: dict[str, F64]  # for each puzzle, by the name of each row that was timed so
    puzzles: int
    shared: int  # how many were finished by every row that finished any
    repeat: int
    shuffled: bool
    name: str = ""
    headings: tuple[str, ...] = ("pipeline", "no guess", "guesses")

    @property
    def machine(self) -> str:
        return _machine()

    def plot(self, path: FilePath) -> None:
        """Write a chart as .png, .svg or .pdf. This needs matplotlib."""
        plotter(path)([self])

    def __repr__(self) -> str:
        runs = f"{self.repeat} {'shuffled ' * self.shuffled}run{'s' * (self.repeat > 1)}"
        puzzles = f"{self.puzzles:,} puzzle{'s' * (self.puzzles > 1)}"
        footer = f"{self.name}: {puzzles}, {runs} after a warm-up".removeprefix(": ")
        parts = self._times(), self._eliminations(), f"{footer}\n{self.machine}"
        return "\n\n".join(filter(None, parts))

    def _times(self) -> str:
        table, remarks = [], [""]
        for number, row in enumerate(self.rows, 1):
            whole = Row(*row[:3]) if row.cut_off else row
            first = f"{number} {row.pipeline}", _share(whole.no_guess), _figure(whole.guesses)
            cells = dict(zip(self.headings, first))
            cells["mean µs"] = _figure(whole.mean_seconds, 1e6)
            if self.repeat > 1:
                cells["spread"] = _share(whole.spread, "±")
            cells["median µs"] = _figure(whole.median_seconds, 1e6)
            cells["worst µs"] = _figure(whole.worst_seconds, 1e6)
            if 0 < self.shared < self.puzzles:
                cells[f"mean µs on {self.shared:,} shared"] = _figure(row.shared_mean_seconds, 1e6)
            table.append([*cells.values()])
            cut = f"cut off after {row.puzzles:,} of {self.puzzles:,}" * row.cut_off
            remarks.append(row.problem or cut or row.remark)
        lines = zip(_aligned([[*cells], *table]), remarks)
        return "\n".join(f"{line}  {remark}".rstrip() for line, remark in lines)

    def _eliminations(self) -> str:
        """For the rows that finished every puzzle. The last tend to have all the strategies."""
        numbered = enumerate(self.rows, 1)
        rows = {str(n): r.eliminations for n, r in numbered if r.eliminations and not r.cut_off}
        table = [["eliminations a puzzle", *rows]]
        for name in dict.fromkeys(name for row in reversed(rows.values()) for name in row):
            if any(row.get(name) for row in rows.values()):
                table.append([name, *(_figure(row.get(name)) for row in rows.values())])
        return "\n".join(_aligned(table)) if table[1:] else ""


@functools.cache
def _machine() -> str:
    from fastpuzzle._native import target

    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"model name\s*: (.*)", cpuinfo.read_text())
    cpu = model[1] if model else platform.processor() or platform.machine()
    system = f"{os.cpu_count()} CPUs, {platform.system()}, Python {platform.python_version()}"
    return f"{cpu}, {system}, fastpuzzle {__version__} for {target.host().level}"


def _share(share: float | None, sign: str = "") -> str:
    return "-" if share is None else f"{sign}{share:.1%}"


def _figure(number: float | None, scale: float = 1) -> str:
    if number is None:
        return "-"
    number *= scale
    return f"{number:,.{0 if number >= 100 or not number else 1 if number >= 1 else 3}f}"


def _aligned(table: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*table))
    return [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in table
    ]
