"""Comparisons as a chart: for each set, the share that each row finishes against time."""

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
        figure = figures.Figure(figsize=(10, 4 * len(comparisons)), dpi=110, layout="constrained")
        for [axes], comparison in zip(
            figure.subplots(len(comparisons), squeeze=False), comparisons
        ):
            _draw(axes, comparison)
        figure.supxlabel(comparisons[0].machine, size="x-small", color="grey", parse_math=False)
        with replacing(path) as file:
            figure.savefig(file, format=suffix[1:])

    return write


def _draw(axes: Any, comparison: Any) -> None:
    """A row that was timed in bulk has only its mean, which is a dashed line."""
    for number, row in enumerate(comparison.rows):
        ranks = np.unique(np.linspace(0, row.puzzles, MOST_POINTS).round().astype(int))
        seconds, dashes = np.full(len(ranks), row.mean_seconds, float), "--"
        if row.pipeline in comparison.times:
            seconds = np.sort(comparison.times[row.pipeline])[np.maximum(ranks - 1, 0)]
            dashes = DASHES[number // 10 % len(DASHES)]
        label = f"{number + 1} {row.pipeline}{' (failed)' * bool(row.problem)}"
        axes.step(
            seconds * 1e6, ranks * 100 / comparison.puzzles, dashes, where="post", label=label
        )
    for label in axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False).get_texts():
        label.set_parse_math(False)
    title = f"{comparison.name}: {comparison.puzzles:,} puzzles".removeprefix(": ")
    axes.set_title(title, parse_math=False)
    axes.set(xscale="log", xlabel="microseconds allowed for each")
    axes.set(ylim=(0, 102), ylabel="finished, %")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
