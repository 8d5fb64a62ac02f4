"""The results of a run, as Markdown tables with the ratio to the best peer."""

from collections import defaultdict
from statistics import geometric_mean

RATIO = "Ratio"


def three_digits(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}".rstrip(".")


def duration(seconds):
    for unit, size in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size or unit == "µs":
            return f"{three_digits(seconds / size)} {unit}"


class Table:
    def __init__(self):
        self.rows = defaultdict(dict)
        self.ratios = defaultdict(list)

    def add_figures(self, section, job, figures):
        self.rows[section].setdefault(job, {}).update({k: str(v) for k, v in figures.items()})

    def add_times(self, section, job, seconds):
        figures = {name: duration(value) for name, value in seconds.items()}
        ours, *theirs = seconds.values()
        if theirs:
            self.ratios[section].append(min(theirs) / ours)
            figures[RATIO] = f"{three_digits(min(theirs) / ours)}×"
        self.add_figures(section, job, figures)

    def markdown(self):
        return "\n\n".join(map(self.section, self.rows))

    def section(self, name):
        rows = dict(self.rows[name])
        if len(self.ratios[name]) > 2:
            rows["geometric mean"] = {RATIO: f"{three_digits(geometric_mean(self.ratios[name]))}×"}
        columns = sorted(dict.fromkeys(c for row in rows.values() for c in row), key=RATIO.__eq__)
        lines = [[name, *columns]]
        lines += [[job, *(row.get(c, "") for c in columns)] for job, row in rows.items()]
        widths = [max(map(len, column)) for column in zip(*lines)]
        lines.insert(1, ["-" * width for width in widths])
        return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
