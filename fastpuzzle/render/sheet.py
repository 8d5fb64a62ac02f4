"""Many scenes as one SVG document, two in a row."""

import io
import tempfile
from collections.abc import Iterable
from typing import IO

from fastpuzzle.render.scene import Scene
from fastpuzzle.render.svg import number, opening

COLUMNS, GAP = 2, 24
MOST_IN_MEMORY = 1 << 26  # bytes; a longer sheet waits in a temporary file


def sheet(scenes: Iterable[Scene]) -> str:
    write_sheet(scenes, stream := io.BytesIO())
    return stream.getvalue().decode()


def write_sheet(scenes: Iterable[Scene], stream: IO[bytes]) -> None:
    """The sheet's size comes first in the file and is known last, so the pictures have to wait."""
    with tempfile.SpooledTemporaryFile(MOST_IN_MEMORY) as waiting:
        sizes = [(each.width, each.height, waiting.write(each.svg().encode())) for each in scenes]
        waiting.seek(0)
        if len(sizes) == 1:
            stream.write(waiting.read() + b"\n")
            return
        pitch = max(width for width, _, _ in sizes) + GAP
        rows = [sizes[first : first + COLUMNS] for first in range(0, len(sizes), COLUMNS)]
        heights = [max(height for _, height, _ in row) + GAP for row in rows]
        whole = GAP + COLUMNS * pitch, GAP + sum(heights)
        stream.write(opening(0, 0, *whole, f"{len(sizes)} puzzles").encode())
        top: float = GAP
        for row, height in zip(rows, heights):
            for column, (_, _, length) in enumerate(row):
                place = f"{number(GAP + column * pitch)} {number(top)}".encode()
                picture = waiting.read(length)
                stream.write(b'\n<g transform="translate(%b)">%b</g>' % (place, picture))
            top += height
        stream.write(b"\n</svg>\n")
