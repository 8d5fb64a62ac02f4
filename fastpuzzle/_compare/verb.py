"""What the verbs that compare have in common: their options, and how they show the results."""

from collections.abc import Iterable
from pathlib import Path

from fastpuzzle._compare.measuring import MOST_REPEATS
from fastpuzzle._compare.plotting import plotter
from fastpuzzle._compare.table import Comparison, csv_of
from fastpuzzle._verbs import GAP, SEED, Answer, Option, Request, Results, Status

CUTOFF = Option("cutoff", float, "stop a row's run after this long", metavar="SECONDS")
MEASURING = (
    Option("repeat", int, "run each row so many times, and show the spread", 1, most=MOST_REPEATS),
    Option("shuffle", bool, "shuffle anew for each repeat, in the same way for every row", False),
    SEED._replace(help="the same seed shuffles in the same way"),
    Option("plot", Path, "also draw a chart: .png, .svg or .pdf", metavar="FILE"),
)


def shown(request: Request, results: Iterable[Comparison | Answer]) -> Results:
    """Each table as soon as it is measured. An `Answer` among them is an error in the input."""
    plot, comparisons = request.plot and plotter(request.plot), list[Comparison]()
    for result in results:
        if isinstance(result, Answer):
            yield result if request.format == "json" else result._replace(text=b"")
            continue
        if request.format == "text":
            yield from [GAP] * bool(comparisons)
            yield Answer({}, repr(result))
        comparisons.append(result)
        for record in result.records():
            problem = record["problem"]
            data = {
                "status": "wrong" if record["wrong"] else "failed" if problem else "compared",
                **record,
            }
            message = problem and f"{record['pipeline']}: {problem}"
            yield Answer(data, b"", Status.FAILED if problem else Status.OK, message)
    if comparisons and request.format == "csv":
        yield Answer({}, csv_of(comparisons).encode())
    if comparisons and plot:
        plot(comparisons)
