"""A comparison of pipelines as a chart."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._io.files import FilePath, replacing
from fastpuzzle.errors import PuzzleError, excerpt, one_of
from fastpuzzle.render._svg import ACCENT, FAINT, INK

if TYPE_CHECKING:
    from fastpuzzle.sudoku.reasoning.comparing import Comparison, Row

FORMATS = (".png", ".svg", ".pdf")


def plotter(path: FilePath) -> Callable[["Comparison"], None]:
    """A function that writes the chart. What would stop it is refused now, before any timing."""
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"expected the path of a file, not {excerpt(path)}")
    suffix = one_of("the suffix of a plot", os.path.splitext(path)[1], FORMATS)
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise PuzzleError("a plot needs matplotlib: pip install matplotlib") from None

    def write(comparison: "Comparison") -> None:
        rows = comparison.rows
        figure = Figure(figsize=(10, 1.4 + 0.36 * len(rows)), dpi=110, layout="constrained")
        times, shares = figure.subplots(1, 2, sharey=True, width_ratios=(5, 2))
        _draw_times(times, rows)
        _draw_shares(shares, rows)
        for axes in times, shares:
            axes.spines[["top", "right"]].set_visible(False)
        figure.suptitle(f"Strategy pipelines on {comparison.puzzles:,} sudokus, one thread")
        with replacing(path) as file:
            figure.savefig(file, format=suffix[1:])

    return write


def _draw_times(axes: Any, rows: list["Row"]) -> None:
    mean, median, worst = np.array([row.seconds for row in rows], float).T * 1e6
    places = range(len(rows))
    axes.set_xscale("log")
    axes.barh(places, mean, color=ACCENT, label="mean")
    axes.barh(places, np.where([row.cut_off for row in rows], mean, np.nan), color=FAINT)
    axes.plot(median, places, "o", color="white", markeredgecolor=INK, label="median")
    axes.plot(worst, places, "x", color=INK, label="worst")
    names = [row.pipeline + (f" (cut off at {row.puzzles:,})" * row.cut_off) for row in rows]
    axes.set_yticks(places, names, parse_math=False)
    axes.invert_yaxis()
    axes.set_xlabel("microseconds a puzzle")
    axes.legend(loc="lower right", frameon=False)


def _draw_shares(axes: Any, rows: list["Row"]) -> None:
    bars = axes.barh(range(len(rows)), [100 * (row.no_guess or 0) for row in rows], color=ACCENT)
    labels = ["" if row.no_guess is None else f"{row.no_guess:.0%}" for row in rows]
    axes.bar_label(bars, labels, padding=3)
    axes.set_xlim(0, 120)
    axes.set_xlabel("solved without a guess, %")
