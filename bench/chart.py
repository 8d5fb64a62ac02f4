"""`python -m bench.chart` draws docs/performance.png from the ratios in docs/performance.md."""

import re
from pathlib import Path

from matplotlib.figure import Figure

from fastpuzzle.render.figures import ACCENT, FAINT

PAGE = Path(__file__).parent.parent / "docs" / "performance.md"
LOSS = "#c01c28"
OURSELVES = {
    "one thread",
    "plain lines",
    "two threads",
    "bare imports",
    "JSON echo",
    "two local threads",
    "importing numpy and llvmlite",
}


def ratios_by_table():
    """The tables that have a peer, each with the ratios of its rows."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", PAGE.read_text("utf-8")):
        header, _, *rows = (
            [cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()
        )
        if header[-1] == "Ratio" and not OURSELVES & set(header):
            cells = [row[-1] for row in rows if row[-1] and row[0] != "geometric mean"]
            yield header[0].replace("`", ""), [float(c.strip("×").replace(",", "")) for c in cells]


def draw():
    tables = list(ratios_by_table())
    figure = Figure(figsize=(9, 1.2 + 0.3 * len(tables)), layout="constrained")
    axes = figure.subplots()
    for place, (_, ratios) in enumerate(tables):
        colours = [ACCENT if ratio >= 1 else LOSS for ratio in ratios]
        axes.scatter(ratios, [place] * len(ratios), c=colours, alpha=0.7, zorder=3)
    axes.axvline(1, color=LOSS, linewidth=1)
    axes.axvline(2, color=FAINT, linewidth=1, linestyle="--")
    axes.set(xscale="log", xlabel="times as fast as the best peer; one dot for each row of a table")
    axes.set_xticks(ticks := [0.5, 1, 2, 5, 10, 100, 1000], [f"{tick:g}×" for tick in ticks])
    axes.set_yticks(range(len(tables)), [name for name, _ in tables])
    axes.invert_yaxis()
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PAGE.with_suffix(".png"), dpi=100)


if __name__ == "__main__":
    draw()
