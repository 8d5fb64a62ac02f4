"""What only several records together show: shifted rows, grids side by side, and solutions."""

from collections.abc import Iterable, Iterator

import numpy as np

from fastpuzzle._native.kernel import U8
from fastpuzzle.sudoku.model import Batch

ROW_OR_GAP = "an empty line of cells may be a row or a gap; put a title above each grid"


def refused(batch: Batch, cause: str) -> Batch:
    errors = dict.fromkeys(range(len(batch.grids)), cause)
    return batch._replace(grids=np.zeros_like(batch.grids), marks=None, errors=errors)


def look_shifted(run: U8, has_bare_rows: bool) -> str:
    """A grid that has a neighbour's row for its first or last often clashes only with that."""
    clashing = _column_clashes(run)
    if not clashing.any():
        return ""
    if has_bare_rows and len(run) > 1 and clashing.sum() > len(run) // 16:
        return ROW_OR_GAP
    at_an_edge, rows = clashing.copy(), np.flatnonzero(clashing.repeat(run.shape[1]))
    at_an_edge[clashing] = ~_column_clashes(run[clashing, 1:-1])
    above, below = run.reshape(-1, run.shape[2]).take([rows, rows + 1], axis=0, mode="wrap")
    doubled = (above == below).all(axis=1) & (np.count_nonzero(above, axis=1) > 1)
    if doubled.any() or (clashing[1:] & clashing[:-1] & (at_an_edge[1:] | at_an_edge[:-1])).any():
        return "the grids look shifted, as by a lost row and an extra one; put a title above each"
    return ""


def unless_side_by_side(batch: Batch) -> Batch:
    """Four 4×4 grids side by side, or six 6×6 ones, have the width of one puzzle a line."""
    count, size = len(batch.grids), batch.size
    if size > 6 or count % size or batch.errors or np.ptp(batch.lines[:size]) >= 2 * size:
        return batch
    abreast = batch.grids.reshape(-1, size, size, size).swapaxes(1, 2).reshape(-1, size, size)
    if _column_clashes(batch.grids).sum() < 2 or _column_clashes(abreast).any():
        return batch
    cause = f"this looks like {size} grids side by side; put them below each other"
    return refused(batch, f"{cause}, or give --layout lines")


def without_solutions(batches: Iterable[Batch | None]) -> Iterator[Batch | None]:
    """Leave out the solutions of a file that starts with two puzzles, each above its solution."""
    alternate, above = None, None
    for batch in batches:
        if batch and alternate is None:
            alternate, above = _alternate(batch.grids), batch.grids[1:2]
        if batch and alternate and above is not None and batch.size == above.shape[-1]:
            solutions = _complete(np.concatenate([above, batch.grids[:-1]]), batch.grids)
            above, batch = batch.grids[-1:], batch.part(~solutions)
        if batch is None or len(batch.grids):
            yield batch


def _alternate(grids: U8) -> bool:
    if len(grids) < 4 or not grids[1].all() or (grids[1] == grids[3]).all():
        return False
    return bool(grids[0:4:2].any((1, 2)).all() and _complete(grids[0:4:2], grids[1:4:2]).all())


def _complete(puzzles: U8, grids: U8) -> np.ndarray:
    """Whether each grid fills the blanks of its puzzle. A damaged puzzle is all blanks."""
    fills = ((puzzles == grids) | (puzzles == 0)) & (grids != 0)
    return np.asarray(fills.all((1, 2)) & ~puzzles.all((1, 2)))


def _column_clashes(grids: U8) -> np.ndarray:
    """Whether each grid has a digit twice in some column."""
    count, height, width = grids.shape
    whole_rows = np.ascontiguousarray(grids).view(f"V{width}").transpose(1, 0, 2)
    rows = whole_rows.copy().view(np.uint8).reshape(height, -1)  # numpy is fast on a long axis
    twice = np.zeros(count * width, bool)
    for at in range(1, height):
        twice |= (rows[:at] == rows[at]).any(axis=0) & (rows[at] != 0)
    return np.bincount(np.flatnonzero(twice) // width, minlength=count) > 0
