"""The crossword peers. Each function returns the seconds that the peer spent, without loading.

Ingrid is `ingrid_core`'s own command, and Orca is `orca`. Two one-line changes help: Ingrid
adding `INGRID_SEED` to its seed, and Orca printing its time to four places instead of one.
"""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6}
LOADING = 1.5  # seconds allowed on top of a cap


class Ran(NamedTuple):
    seconds: float
    rows: str = ""  # the fill, if there is one
    loading: float = 0
    count: int = 0


def _run(command, grid_text, cap, **environment):
    """In a folder of its own, as Orca leaves a page of solutions behind."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "grid.txt").write_text(grid_text + "\n")
        try:
            return subprocess.run(
                list(map(str, command)),
                cwd=folder,
                capture_output=True,
                text=True,
                timeout=cap + LOADING,
                env=os.environ | environment,
            )
        except subprocess.TimeoutExpired:
            return None


def ingrid(program, grid, word_list, min_score, seed=0, cap=10.0):
    command = Path(program).resolve(), "grid.txt", "--wordlist", word_list, "--min-score", min_score
    done = _run([*command, "--time"], str(grid), cap, INGRID_SEED=str(seed))
    if done is None or done.returncode:
        return Ran(cap)
    times = re.findall(r"([\d.]+)(s|ms|µs) ", done.stderr)
    loading, filling = (float(number) * UNITS[unit] for number, unit in times)
    return Ran(filling, done.stdout, loading) if filling < cap else Ran(cap)


def orca(program, grid, word_list, most=0, cap=120.0):
    """Orca reads no scores, so `word_list` must be filtered already."""
    command = Path(program).resolve(), "fill", "grid.txt", word_list, "-n", most
    options = "--disallow-shared-substring", 0, "--progress-interval", 0
    done = _run([*command, *options], f"{grid.height} {grid.width}\n{grid}", cap)
    if done is None:
        return Ran(cap)
    count, seconds = re.search(r"sol=(\d+) ([\d.]+)s", done.stderr).groups()
    return Ran(float(seconds), done.stdout, count=int(count))


def blacksquare(grid, word_list, cap=5.0):
    import blacksquare

    cells = [[" " if cell == "." else cell for cell in row] for row in grid.rows]
    puzzle = blacksquare.Crossword(grid=cells, symmetry=None, word_list=word_list)
    start = time.perf_counter()
    filled = puzzle.fill(timeout=cap, show_progress=False)
    return Ran(time.perf_counter() - start, "filled" if filled else "")
