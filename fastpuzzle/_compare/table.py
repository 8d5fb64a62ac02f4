"""The figures of a comparison, as rows, text and CSV."""

import functools
import os
import platform
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fastpuzzle import __version__
from fastpuzzle._compare.plotting import plotter
from fastpuzzle._io.columns import spelt
from fastpuzzle._io.files import FilePath
from fastpuzzle._native.kernel import F64

TIMES = ("mean_seconds", "median_seconds", "worst_seconds")
SHARED = ("puzzles", "no_guess", "guesses", *TIMES)


class Row(NamedTuple):
    """The figures are over the `puzzles` that it finished, and None where there are none.

    So rows that were cut off cannot be compared by them. `shared` can: it has the same figures
    over the puzzles that every row finished.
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
    shared: Mapping[str, Any] | None = None
    wrong: int = 0  # answers
    problem: str = ""  # why it has no figures: it gave a wrong answer, or it failed
    remark: str = ""


class Wording(NamedTuple):
    puzzles: str = "puzzles"
    row: str = "pipeline"
    no_guess: str = "no guess"
    guesses: str = "guesses"


class Comparison(NamedTuple):
    """For one set of puzzles. `times` has each row's time for each puzzle, if it was timed so."""

    rows: list[Row]
    times: list[F64 | None]
    puzzles: int
    name: str
    repeat: int
    shuffled: bool
    wording: Wording = Wording()

    @property
    def machine(self) -> str:
        return _machine()

    @property
    def shared(self) -> int:
        """How many puzzles were finished by every row that finished any."""
        return max((row.shared or {}).get("puzzles", 0) for row in self.rows)

    def __repr__(self) -> str:
        parts = [self._times([None if row.cut_off else row._asdict() for row in self.rows], True)]
        if 0 < self.shared < self.puzzles:
            title = f"On the {self.shared:,} {self.wording.puzzles} that all of these finished:"
            parts.append(f"{title}\n{self._times([row.shared for row in self.rows], False)}")
        parts += self._eliminations()
        runs = f"{self.repeat} {'shuffled ' * self.shuffled}run{'s' * (self.repeat > 1)}"
        footer = f"{self.name}: {self.puzzles:,} {self.wording.puzzles}, {runs} after a warm-up"
        return "\n\n".join([*parts, f"{footer.removeprefix(': ')}\n{self.machine}"])

    def csv(self) -> str:
        """One line for each row, with a column for each strategy's eliminations."""
        return csv_of([self])

    def plot(self, path: FilePath) -> None:
        """Write a chart as .png, .svg or .pdf. This needs matplotlib."""
        plotter(path)([self])

    def records(self) -> Iterator[dict[str, Any]]:
        """Each row with what it was measured on, as `--json` prints it."""
        about = {"set": self.name, "set_size": self.puzzles, "repeat": self.repeat}
        about |= {"shuffled": self.shuffled, "machine": self.machine}
        return ({**row._asdict(), **about} for row in self.rows)

    def _times(self, figures: Sequence[Mapping[str, Any] | None], whole: bool) -> str:
        words, spreads = self.wording, whole and self.repeat > 1
        table = [[words.row, words.no_guess, words.guesses, "mean µs", *["spread"] * spreads]]
        table[0] += ["median µs", "worst µs"]
        remarks = [""]
        for number, (row, own) in enumerate(zip(self.rows, figures), 1):
            if own or whole:
                get = (own or {}).get
                mean, *others = (_figure(get(name), 1e6) for name in TIMES)
                spread = [_share(get("spread"), "±")] * spreads
                guessing = _share(get("no_guess")), _figure(get("guesses"))
                table.append([f"{number} {row.pipeline}", *guessing, mean, *spread, *others])
                cut = f"cut off after {row.puzzles:,} of {self.puzzles:,}" * row.cut_off
                remarks.append((row.problem or cut or row.remark) * whole)
        return "\n".join(f"{line}  {r}".rstrip() for line, r in zip(_aligned(table), remarks))

    def _eliminations(self) -> list[str]:
        """For the rows that finished every puzzle."""
        numbered = enumerate(self.rows, 1)
        rows = {
            str(n): row.eliminations for n, row in numbered if row.eliminations and not row.cut_off
        }
        table = [["eliminations a puzzle", *rows]]
        for name in _strategies([self]):
            if any(row.get(name) for row in rows.values()):
                table.append([name, *(_figure(row.get(name)) for row in rows.values())])
        return ["\n".join(_aligned(table))] if table[1:] else []


def csv_of(comparisons: Sequence[Comparison]) -> str:
    strategies, lines = _strategies(comparisons), []
    for record in (record for comparison in comparisons for record in comparison.records()):
        eliminations, shared = record.pop("eliminations"), record.pop("shared") or {}
        record |= {f"shared_{name}": shared.get(name) for name in SHARED}
        names = [*record, *strategies]
        lines.append([*record.values(), *map(eliminations.get, strategies)])
    return "".join(",".join(spelt(cell, "csv") for cell in line) + "\n" for line in [names, *lines])


def _strategies(comparisons: Sequence[Comparison]) -> list[str]:
    """The last rows tend to have them all, and so give their order."""
    rows = [row for comparison in comparisons for row in comparison.rows]
    return [*dict.fromkeys(name for row in rows[::-1] for name in row.eliminations)]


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
