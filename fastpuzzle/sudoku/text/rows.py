"""From rows to grids, in such a way that a damaged grid does not shift the ones after it.

Each row knows how wide the gap above it is. Rows are cut at their widest gaps into *runs*: one
grid, several with nothing to tell them apart, or a wreck.
"""

from collections.abc import Iterator
from itertools import accumulate, chain, groupby, pairwise, product

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.sizes import BOXES, SIZES
from fastpuzzle.sudoku.text.notation import NO_VALUE, ODD_BLANK, Cells, Notation, Record, counted

# What each line between two rows adds to the gap. No grid goes on across text.
RULE_GAP, BLANK_GAP, TEXT_GAP = 1, 4, 32
WIDEST_ROW = 26  # one more than the largest grid has, which is still a row, though damaged
SPACERS = (1, 2, 3)  # how many bare rows may stand between grids
UNMISTAKABLE = 4  # so many grids are not evenly spaced by chance


class Row:
    """The cells of one line: a row of a grid, or perhaps all of a small puzzle."""

    gap = 0  # how much stands between it and the row above
    error = ""
    bare = False  # only dashes or empty fields: a rule, or an empty row

    def __init__(self, line: int, text: str, cells: Cells, fields: int = 0, marks: bool = False):
        self.line, self.text, self.cells, self.width = line, text, cells, len(cells)
        self.fields = fields  # how many there were, if an empty one stands for a blank
        self.marks = marks  # the cells are groups of candidates

    def as_puzzle(self, notation: Notation) -> Record:
        if self.error or notation.layout == "rows":
            return Record(self.line, error=self.error or f"{self.width} cells, too many for a row")
        read = notation.marked if self.marks and self.width == 81 else notation.record
        return read(self.line, self.cells)

    def unless_whole(self, notation: Notation) -> "Record | Row":
        is_whole = self.width > WIDEST_ROW or self.width == (notation.size or 0) ** 2
        return self.as_puzzle(notation) if is_whole else self

    def small_givens(self, notation: Notation) -> bytes | None:
        """The digits that are given, if this could also be a 4×4 puzzle on one line."""
        drawn = self.text.count("|") not in (0, 1, 2, 3, 15)
        if self.width != 16 or drawn or notation.layout == "rows" or notation.size not in (None, 4):
            return None
        values = notation.values(self.cells, 4)
        return None if NO_VALUE in values else values.translate(None, bytes([0, ODD_BLANK]))


Rows = list[Row]


def size_of(rows: Rows, otherwise: int = 9) -> int:
    """The width that most rows have, if it is the size of a grid."""
    widths = [row.width for row in rows]
    width = max(dict.fromkeys(widths), key=widths.count)
    return width if width in BOXES and (len(rows) > 1 or width == 16) else otherwise


def inner_gap(rows: Rows) -> int:
    return max([row.gap for row in rows[1:]], default=0)


def are_small_puzzles(rows: Rows, notation: Notation) -> bool:
    """Whether rows of 16 are 4×4 puzzles: those repeat digits, and have none over 4."""
    givens = [row.small_givens(notation) for row in rows if row.width == 16]
    repeating = sum(len(set(digits)) < len(digits) for digits in givens if digits)
    return 2 * len(givens) >= len(rows) and givens.count(None) <= repeating


def runs(rows: Rows) -> list[Rows]:
    if not rows or len(rows) == (size := size_of(rows)):
        return [rows] if rows else []
    if not (widest := inner_gap(rows)):
        return _without_spacers(rows)
    cuts = [0, *(at for at in range(1, len(rows)) if rows[at].gap == widest), len(rows)]
    parts, found = (rows[start:end] for start, end in pairwise(cuts)), []
    for short, stretch in groupby(parts, lambda part: len(part) < size_of(part, size)):
        for part in _joined(list(stretch)) if short else stretch:
            found += _without_spacers(part) if short else runs(part)
    return found


def _joined(parts: list[Rows]) -> list[Rows]:
    """Parts that are too short for grids are the bands of one run, or else damaged grids."""
    rows = list(chain(*parts))
    size, starts = size_of(rows), {0, *accumulate(map(len, parts))}
    are_bands = starts.issuperset(range(0, len(rows), size))
    are_grids = len(rows) % size == 0 or all(2 * len(part) > size for part in parts)
    return parts if are_grids and not are_bands else [rows]


def _without_spacers(rows: Rows) -> list[Rows]:
    """Bare rows are empty rows, unless taking some for rules makes whole grids."""
    size, filled = size_of(rows), [row for row in rows if not row.bare]
    if len(filled) == len(rows) or len(rows) == size:
        return [rows]
    for kept in _readings(rows, filled, size) if filled else ():
        end = (kept.index(filled[-1]) // size + 1) * size  # of the last grid that is not all bare
        if len(kept) == end or len(kept) >= end + size or end > UNMISTAKABLE * size:
            return [kept[:end]]
    return [rows] if filled else []


def _readings(rows: Rows, filled: Rows, size: int) -> Iterator[Rows]:
    """The rows that are left if bare ones stand evenly after each grid or band, or between all."""
    if filled[0] is rows[0] and filled[-1] in rows[:size]:
        yield rows[:size]
    heights = (size, BOXES[size][0]) if size >= 9 else (size,)
    for height, spacers, lead in product(heights, SPACERS, (0, *SPACERS)):
        kept = [row for at, row in enumerate(rows[lead:]) if at % (height + spacers) < height]
        if len(rows) >= lead + 2 * size and set(kept).issuperset(filled):
            yield kept
    below_a_gap = {row for above, row in pairwise(rows) if above.bare or row.gap}
    if below_a_gap.issuperset(filled[size::size]):
        yield filled


def grids(run: Rows, notation: Notation) -> list[Record]:
    """The records of one run. Where rows are missing or extra, no grid in it can be trusted."""
    size = size_of(run, 0)
    if size not in SIZES or (notation.size and len(run) == 1):  # 5, 7 and 8 have to be asked for
        size = notation.size or 9
    if len(run) % size == 0:
        return [_grid(run[at : at + size], notation) for at in range(0, len(run), size)]
    if (count := (len(run) + size // 2) // size) > 1:
        cause = not_whole(run[0].line, run[-1].line, size)
        return [Record(run[at * size].line, error=cause) for at in range(count)]
    cause = f"{counted(len(run), 'row')}, but a {size}×{size} grid has {size}"
    return [Record(run[0].line, error=_wrong_width(run, size) or cause)]


def not_whole(first: int, last: int, size: int) -> str:
    return (
        f"the rows on lines {first} to {last} are not whole {size}×{size} grids;"
        " a title above each would show where the fault is"
    )


def _grid(rows: Rows, notation: Notation) -> Record:
    if cause := _wrong_width(rows, len(rows)) or _fault(rows):
        return Record(rows[0].line, error=cause)
    parts = [row.cells for row in rows]
    if set(map(type, parts)) == {str}:
        return notation.record(rows[0].line, "".join(parts))  # type: ignore[arg-type]
    read = notation.marked if any(row.marks for row in rows) else notation.record
    return read(rows[0].line, list(chain(*parts)))


def _wrong_width(rows: Rows, size: int) -> str:
    for row in rows:
        if row.error:
            return f"{row.error} on line {row.line}"
        if row.width != size:
            cells = counted(row.width, "cell")
            return f"{cells} on line {row.line}, but a row of a {size}×{size} grid has {size}"
    return ""


def _fault(rows: Rows) -> str:
    for row in rows[1:]:
        if row.gap >= TEXT_GAP:
            return f"text inside the grid, above {excerpt(row.text)} on line {row.line}"
    fields = {row.fields for row in rows} - {0}
    if len(fields) > 1:
        return f"some rows have {min(fields)} fields and some {max(fields)}"
    if fields - {len(rows)} and not any(row.cells[0] for row in rows):
        return f"{max(fields)} columns, of which both the first and the last are empty"
    return ""
