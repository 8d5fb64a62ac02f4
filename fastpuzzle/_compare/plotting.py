"""Comparisons as a chart: for each set, the share finished against time, and the mean times."""

import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._io.saving import replacing
from fastpuzzle._lazy import extra
from fastpuzzle.errors import one_of

FORMATS = (".png", ".svg", ".pdf")
MOST_POINTS = 2000  # on a curve
DASHES = ("-", "-.", ":")  # for each ten rows, which is as many as there are colours


def plotter(path: FilePath) -> Callable[[Sequence[Any]], None]:
    """A function that writes the chart. What would stop it is refused now, before any timing."""
    suffix = one_of("the suffix of a plot", os.path.splitext(Source.file(path).name)[1], FORMATS)
    figures = extra("matplotlib.figure", "plot")

    def write(comparisons: Sequence[Any]) -> None:
        height = max(3.6, 1.2 + 0.3 * len(comparisons[0].rows)) * len(comparisons)
        figure = figures.Figure(figsize=(11, height), dpi=110, layout="constrained")
        panels = figure.subplots(len(comparisons), 2, squeeze=False, width_ratios=(3, 2))
        for (curves, bars), comparison in zip(panels, comparisons):
            _draw_curves(curves, comparison)
            _draw_bars(bars, comparison)
            for axes in curves, bars:
                axes.spines[["top", "right"]].set_visible(False)
        figure.supxlabel(comparisons[0].machine, size="x-small", color="grey", parse_math=False)
        with replacing(path) as file:
            figure.savefig(file, format=suffix[1:])

    return write


def _draw_curves(axes: Any, comparison: Any) -> None:
    """A row that was timed in bulk has only its mean, which is a dashed line."""
    for number, (row, times) in enumerate(zip(comparison.rows, comparison.times)):
        colour = f"C{number % 10}"
        if times is None and row.mean_seconds:
            axes.vlines(
                row.mean_seconds * 1e6, 0, 100 * row.puzzles / comparison.puzzles, colour, "--"
            )
        elif times is not None and row.puzzles:
            ranks = np.unique(np.linspace(0, row.puzzles - 1, MOST_POINTS).round().astype(int))
            shares = np.append(0, ranks + 1) * 100 / comparison.puzzles
            micros = np.sort(times)[np.append(0, ranks)] * 1e6
            axes.step(micros, shares, DASHES[number // 10 % 3], where="post", color=colour)
    what = f"{comparison.puzzles:,} {comparison.wording.puzzles}"
    axes.set_title(f"{comparison.name}: {what}".removeprefix(": "), parse_math=False)
    axes.set(
        xscale="log", ylim=(0, 102), xlabel="microseconds allowed for each", ylabel="finished, %"
    )
    axes.grid(alpha=0.25)


def _draw_bars(axes: Any, comparison: Any) -> None:
    """This is also the key to the curves' colours."""
    rows, places = comparison.rows, range(len(comparison.rows))
    means = [((row.shared or {}).get("mean_seconds") or np.nan) * 1e6 for row in rows]
    bars = axes.barh(places, means, color=[f"C{place % 10}" for place in places])
    axes.bar_label(bars, [f"{mean:,.{2 if mean < 10 else 0}f}" for mean in means], padding=3)
    notes = [" (wrong)" if row.wrong else " (failed)" if row.problem else "" for row in rows]
    axes.set_yticks(
        places, [row.pipeline + note for row, note in zip(rows, notes)], parse_math=False
    )
    for place, label in zip(places, axes.get_yticklabels()):
        label.set_color(f"C{place % 10}")
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel="mean microseconds")
    axes.set_title(f"On the {comparison.shared:,} that all finished")
    if comparison.shared and np.nanmax(means) > 20 * np.nanmin(means):
        axes.set(xscale="log", xlim=(np.nanmin(means) / 3, np.nanmax(means) * 8))
    else:
        axes.margins(x=0.2)
