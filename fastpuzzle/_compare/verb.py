"""What the verbs that compare have in common: their options, and how they show the results."""

from collections.abc import Iterable
from pathlib import Path

from fastpuzzle._compare.measuring import MOST_REPEATS
from fastpuzzle._compare.plotting import plotter
from fastpuzzle._compare.table import Comparison
from fastpuzzle._verbs import GAP, SEED, Answer, Option, Request, Results, Status

CUTOFF = Option("cutoff", float, "stop a row's run after this long", metavar="SECONDS")
MEASURING = (
    Option("repeat", int, "run each row so many times, and show the spread", 1, most=MOST_REPEATS),
    Option("shuffle", bool, "shuffle anew for each repeat, in the same way for every row", False),
    SEED._replace(help="the same seed shuffles in the same way"),
    Option("plot", Path, "also draw a chart: .png, .svg or .pdf", metavar="FILE"),
)
FIGURES = "no_guess guesses mean_seconds median_seconds worst_seconds spread shared_mean_seconds"
COLUMNS = {
    **{"pipeline": str, "puzzles": int, "cut_off": bool, **dict.fromkeys(FIGURES.split(), float)},
    **dict.fromkeys(["status", "problem", "remark", "error", "set", "machine"], str),
    **{"set_size": int, "shared": int, "repeat": int, "shuffled": bool},
}


def shown(request: Request, results: Iterable[Comparison | Answer]) -> Results:
    """Each table as soon as it is measured. An `Answer` among them is an error in the input."""
    plot, comparisons = request.plot and plotter(request.plot), list[Comparison]()
    for result in results:
        if isinstance(result, Answer):
            yield result._replace(text=b"")
            continue
        yield from [GAP] * bool(comparisons)
        comparisons.append(result)
        about = {"set": result.name, "set_size": result.puzzles, "shared": result.shared}
        about |= {"repeat": result.repeat, "shuffled": result.shuffled, "machine": result.machine}
        for row in result.rows:
            data = {"status": "failed" if row.problem else "compared", **row._asdict(), **about}
            yield Answer(
                data if request.format == "json" else {**row.eliminations, **data},
                repr(result) if row is result.rows[0] else b"",
                Status.FAILED if row.problem else Status.OK,
                row.problem and f"{row.pipeline}: {row.problem}",
            )
    if comparisons and plot:
        plot(comparisons)
