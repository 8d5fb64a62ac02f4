"""From rows to grids, in such a way that a damaged grid does not shift the ones after it.

Each row knows how wide the gap above it is. Rows are cut at their widest gaps into *runs*: one
grid, several with nothing to tell them apart, or a wreck.
"""

from itertools import chain, groupby, pairwise, product

from fastpuzzle.errors import excerpt
from fastpuzzle.sudoku.sizes import BOXES, SIZES
from fastpuzzle.sudoku.text.formats.cells import Row
from fastpuzzle.sudoku.text.notation import NO_VALUE, ODD_BLANK, Notation, Record, counted

# What each line between two rows adds to the gap. No grid goes on across text.
RULE_GAP, BLANK_GAP, TEXT_GAP = 1, 4, 32
SPACERS = (1, 2, 3)  # how many bare rows may stand between grids
UNMISTAKABLE = 4  # so many grids are not evenly spaced by chance

Rows = list[Row]


def size_of(rows: Rows, otherwise: int = 9) -> int:
    """The width that most rows have, if it is the size of a grid."""
    widths = [len(row.cells) for row in rows]
    width = max(dict.fromkeys(widths), key=widths.count)
    return width if width in BOXES and (len(rows) > 1 or width == 16) else otherwise


def inner_gap(rows: Rows) -> int:
    return max([row.gap for row in rows[1:]], default=0)


def is_whole(rows: Rows) -> bool:
    return len(rows) % size_of(rows) == 0


def runs(rows: Rows) -> list[Rows]:
    if not rows or len(rows) == (size := size_of(rows)):
        return [rows] if rows else []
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
    size = size_of(rows)
    kept = [
        row.below(max(row.gap, RULE_GAP)) if above.bare else row
        for above, row in zip([rows[0], *rows], rows)
        if not row.bare
    ]
    if len(rows) in (len(kept), size):
        return [rows]
    if not kept:
        return [rows] * is_whole(rows)
    if spaced := _evenly_spaced(rows, size):
        return spaced
    if all(row.bare for row in rows[size:]) and not rows[0].bare:
        return [rows[:size]]
    *others, last = runs(kept)
    cut_short = len(others) > 1 and len(last) < size and not is_whole(rows)
    single = all(len(run) == size for run in others)
    return [*others, last] if single and (len(last) == size or cut_short) else [rows]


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
            return [[first.below(first.gap + RULE_GAP), *rest] for first, *rest in found]
    return []


def small_puzzle(row: Row, notation: Notation) -> bytes | None:
    """The digits given in a row that could also be a 4×4 puzzle on one line."""
    drawn = row.text.count("|") not in (0, 1, 2, 3, 15)
    if len(row.cells) != 16 or drawn or notation.size not in (None, 4):
        return None
    values = notation.values(row.cells, 4)
    return None if NO_VALUE in values else values.translate(None, bytes([0, ODD_BLANK]))


def are_small_puzzles(rows: Rows, notation: Notation) -> bool:
    """Whether rows of 16 are 4×4 puzzles: those repeat digits, and have none over 4."""
    if notation.layout == "rows" or notation.size not in (None, 4) or size_of(rows) != 16:
        return False
    givens = [small_puzzle(row, notation) for row in rows if len(row.cells) == 16]
    repeating = sum(len(set(digits)) < len(digits) for digits in givens if digits)
    return notation.size == 4 or givens.count(None) <= repeating


def grids(run: Rows, notation: Notation) -> list[Record]:
    """The records of one run. Where rows are missing or extra, no grid in it can be trusted."""
    if (size := size_of(run, notation.size or 9)) not in SIZES:  # 5, 7 and 8 have to be asked for
        size = notation.size or 9
    if len(run) % size == 0:
        return [_grid(run[at : at + size], notation) for at in range(0, len(run), size)]
    count, cause = (
        max(1, (len(run) + size // 2) // size),
        not_whole(run[0].line, run[-1].line, size),
    )
    if count == 1:
        cause = f"{counted(len(run), 'row')}, but a {size}×{size} grid has {size}"
        cause = _wrong_width(run, size) or cause
    return [Record(run[at * size].line, error=cause) for at in range(count)]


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
        return notation.record(rows[0].line, "".join(map(str, parts)))
    read = notation.marked if any(row.marks for row in rows) else notation.record
    return read(rows[0].line, [cell for part in parts for cell in part])


def _wrong_width(rows: Rows, size: int) -> str:
    for row in rows:
        if row.error:
            return f"{row.error} on line {row.line}"
        if len(row.cells) != size:
            cells = counted(len(row.cells), "cell")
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
