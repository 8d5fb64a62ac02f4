"""From rows to grids, in such a way that a damaged grid does not shift the ones after it.

Each row knows how wide the gap above it is. Rows are cut at their widest gaps first, and a grid
is never made up from the rest of one that is too long or too short.
"""

from collections import Counter
from itertools import chain, groupby, pairwise, product
from typing import NamedTuple

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.batch import BOXES, SIZES
from fastpuzzle.sudoku.text.lexing import Line
from fastpuzzle.sudoku.text.notation import NO_VALUE, Notation, Record, counted

# What each line between two rows adds to the gap. No grid goes on across text.
RULE_GAP, BLANK_GAP, TEXT_GAP = 1, 4, 32
SPACERS = (1, 2, 3)  # how many bare rows may stand between grids
UNMISTAKABLE = 4  # so many grids are not evenly spaced by chance


class Row(NamedTuple):
    number: int
    gap: int
    line: Line
    text: str
    width: int
    bare: bool


Rows = list[Row]


def size_of(rows: Rows, otherwise: int = 9) -> int:
    """The width that most rows have, if it is the size of a grid."""
    widths = [row.width for row in rows]
    width = widths[0] if widths.count(widths[0]) * 2 > len(rows) else _commonest(widths)
    return width if width in SIZES and (len(rows) > 1 or width == 16) else otherwise


def _commonest(widths: list[int]) -> int:
    return Counter(widths).most_common(1)[0][0]


def inner_gap(rows: Rows) -> int:
    return max([row.gap for row in rows[1:]], default=0)


def is_whole(rows: Rows) -> bool:
    return len(rows) % size_of(rows) == 0


def is_regular(rows: Rows) -> bool:
    """Whether a stray gap can be ruled out: there are gaps between all rows, or only bands."""
    height = BOXES[size_of(rows)][0]
    return len({row.gap for at, row in enumerate(rows) if at % height}) <= 1


def runs(rows: Rows) -> list[Rows]:
    """The rows cut into runs: one grid, several with nothing to tell them apart, or a wreck."""
    size = size_of(rows)
    if len(rows) == size:
        return [rows]
    widest = inner_gap(rows)
    cuts = [0, *(at for at in range(1, len(rows)) if 0 < widest == rows[at].gap), len(rows)]
    parts = [rows[start:end] for start, end in pairwise(cuts)]
    if len(parts) == 1:
        return _without_spacers(rows)
    found = []
    for short, stretch in groupby(parts, lambda part: len(part) < size_of(part, size)):
        for part in _joined(list(stretch), size) if short else stretch:
            found += _without_spacers(part) if short else runs(part)
    return found


def _joined(parts: list[Rows], size: int) -> list[Rows]:
    """Parts that are too short for grids are joined into grids only if all of them then are."""
    joined = [parts[0]]
    for part in parts[1:]:
        if len(joined[-1]) < size_of(joined[-1], size):
            joined[-1] = joined[-1] + part
        else:
            joined.append(part)
    if all(len(grid) == size_of(grid) for grid in joined):
        return joined
    rows = [row for part in parts for row in part]
    return parts if is_whole(rows) or all(2 * len(part) > size for part in parts) else [rows]


def _without_spacers(rows: Rows) -> list[Rows]:
    """Bare rows are empty rows, unless only taking them for rules makes whole grids."""
    size, kept, gap = size_of(rows), [], 0
    for row in rows:
        if row.bare:
            gap = RULE_GAP
        else:
            kept.append(row._replace(gap=max(gap, row.gap)) if gap else row)
            gap = 0
    if len(kept) == len(rows) or len(rows) == size:
        return [rows]
    if not kept:
        return [rows] * is_whole(rows)
    if spaced := _evenly_spaced(rows, size):
        return spaced
    if all(row.bare for row in rows[size:]) and not rows[0].bare:
        return [rows[:size]]
    others = runs(kept)
    if len(others) > 1 and any(len(run) > size for run in others):
        return [rows]  # a rule would stand between all grids, and not only between some
    if all(map(is_whole, others)):
        return others
    cut_short = len(others) > 2 and all(map(is_whole, others[:-1]))
    return others if cut_short and not is_whole(rows) else [rows]


def _evenly_spaced(rows: Rows, size: int) -> list[Rows]:
    """The grids, if as many bare rows follow each grid or band: any others are then empty rows."""
    heights = (size, BOXES[size][0]) if size >= 9 else (size,)
    for height, spacers, lead in product(heights, SPACERS, (0, *SPACERS)):
        period = height + spacers
        between = (row for at in range(height, period) for row in rows[lead + at :: period])
        if len(rows) < lead + 2 * size or not all(row.bare for row in chain(rows[:lead], between)):
            continue
        kept = [row for at, row in enumerate(rows[lead:]) if at % period < height]
        if is_whole(kept) or len(kept) > UNMISTAKABLE * size:
            found = [kept[at : at + size] for at in range(0, len(kept), size)]
            return [[first._replace(gap=first.gap + RULE_GAP), *rest] for first, *rest in found]
    return []


def small_puzzle(row: Row, notation: Notation) -> bytes | None:
    """The digits given in a row that could also be a 4×4 puzzle on one line."""
    drawn = row.text.count("|") not in (0, 1, 2, 3, 15)
    if row.width != 16 or drawn or notation.size not in (None, 4):
        return None
    values = notation.values(row.line.cells, 4)
    return None if NO_VALUE in values else values.replace(b"\0", b"")


def are_small_puzzles(rows: Rows, notation: Notation) -> bool:
    """Whether rows of 16 are 4×4 puzzles: those repeat digits, and have none over 4."""
    if notation.layout == "rows" or size_of(rows) != 16 or notation.size not in (None, 4):
        return False
    givens = [small_puzzle(row, notation) for row in rows if row.width == 16]
    repeating = sum(len(set(digits)) < len(digits) for digits in givens if digits)
    return notation.size == 4 or givens.count(None) <= repeating


def grids(run: Rows, notation: Notation) -> list[Record]:
    """The records of one run. Where rows are missing or extra, no grid in it can be trusted."""
    size = size_of(run, notation.size or 9)
    if len(run) % size == 0:
        found = [_grid(run[at : at + size], notation) for at in range(0, len(run), size)]
        if len(found) > 1 and any(row.bare for row in run) and _look_shifted(found):
            cause = "an empty line of cells may be a row or a gap; put a title above each grid"
            return [Record(record.line, error=cause) for record in found]
        return found
    count = max(1, round(len(run) / size))
    if count == 1:
        cause = f"{counted(len(run), 'row')}, but a {size}×{size} grid has {size}"
        cause = _wrong_width(run, size) or cause
    else:
        cause = not_whole(run[0].number, run[-1].number, size)
    return [Record(run[at * size].number, error=cause) for at in range(count)]


def _look_shifted(records: list[Record]) -> bool:
    """Grids that are made of the rows of two have a digit twice in some column."""

    def clashes(record: Record) -> bool:
        columns = (
            record.values[at :: record.size].replace(b"\0", b"") for at in range(record.size)
        )
        return any(len(set(column)) < len(column) for column in columns)

    return sum(map(clashes, records)) > len(records) // 16


def not_whole(first: int, last: int, size: int) -> str:
    return (
        f"the rows on lines {first} to {last} are not whole {size}×{size} grids;"
        " a title above each would show where the fault is"
    )


def _wrong_width(rows: Rows, size: int) -> str:
    for row in rows:
        if row.line.error:
            return f"{row.line.error} on line {row.number}"
        if row.width != size:
            cells = counted(row.width, "cell")
            return f"{cells} on line {row.number}, but a row of a {size}×{size} grid has {size}"
    return ""


def _fault(rows: Rows, size: int) -> str:
    if cause := _wrong_width(rows, size):
        return cause
    if inner_gap(rows) >= TEXT_GAP:
        row = next(row for row in rows[1:] if row.gap >= TEXT_GAP)
        return f"text inside the grid, above {excerpt(row.text)} on line {row.number}"
    fields = {row.line.fields for row in rows} - {0}
    if len(fields) > 1:
        return f"some rows have {min(fields)} fields and some {max(fields)}"
    if fields - {size} and not any(row.line.cells[0] for row in rows):
        return f"{max(fields)} columns, of which both the first and the last are empty"
    return ""


def _grid(rows: Rows, notation: Notation) -> Record:
    first = rows[0].number
    if cause := _fault(rows, len(rows)):
        return Record(first, error=cause)
    parts = [row.line.cells for row in rows]
    if set(map(type, parts)) == {str}:
        return notation.record(first, "".join(map(str, parts)))
    cells = [cell for part in parts for cell in part]
    read = notation.marked if any(row.line.marks for row in rows) else notation.record
    return read(first, cells)
