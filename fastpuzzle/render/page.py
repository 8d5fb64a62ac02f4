"""The page that puzzles are played on: one HTML file, from the shell in `web/` and a board."""

import json
import re
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from fastpuzzle._io.files import Source
from fastpuzzle.errors import LEVELS, PuzzleError
from fastpuzzle.render import checked_title
from fastpuzzle.render.figures import CELL
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.svg import escape

SHELL = Path(__file__).with_name("web")
MOST_BYTES = 1 << 27
UNRATED = "puzzles"  # the level of those that have none

Pool = Iterable[tuple[str, Any]]  # each puzzle's level, and its text or a dict that has `text`


class Board(NamedTuple):
    """A puzzle's part of the page: `board.css` and `board.js` in a folder."""

    folder: Path
    name: str
    scripts: Sequence[str] = ()  # more files in that folder, which `board.js` needs
    overlaid: bool = False  # its cells lie over a picture: see `web/overlay.js`


def html(board: Board, pool: Pool, title: str | None, common: Any = None) -> str:
    """`common` is what the board needs for all of the puzzles, such as a word list."""
    title = checked_title(title)
    by_level: dict[str, dict[str, Any]] = {level: {} for level in (*LEVELS, UNRATED)}
    for level, puzzle in pool:
        by_level[level].setdefault(puzzle if isinstance(puzzle, str) else puzzle["text"], puzzle)
    if not any(by_level.values()):
        raise PuzzleError("a page needs at least one puzzle")
    puzzles = _json({level: list(each.values()) for level, each in by_level.items() if each})
    shell = ["progress", *["overlay"] * board.overlaid]
    scripts = [_source(SHELL, f"{name}.js") for name in ("elements", *shell)]
    scripts += [_source(board.folder, name) for name in (*board.scripts, "board.js")]
    styles = [_source(SHELL, f"{name}.css") for name in ("page", *shell[1:])]
    return Template(_source(SHELL, "page.html")).substitute(
        title=escape(title or board.name),
        kind=board.name.lower(),
        style="\n".join([*styles, _source(board.folder, "board.css")]),
        script="\n".join([*scripts, _source(SHELL, "page.js")]),
        puzzles=puzzles,
        pool=f"{digest(puzzles):08x}",
        common=_json(common),
    )


def pool_of(source: Source) -> dict[str, list[Any]]:
    """The puzzles that a page holds, by level."""
    found = re.search(r'<script id="puzzles"[^>]*>([^<]*)</script>', source.text(MOST_BYTES))
    try:
        pool = json.loads(found[1] if found else "")
    except (ValueError, RecursionError):
        pool = None
    if not (isinstance(pool, dict) and all(isinstance(each, list) for each in pool.values())):
        raise PuzzleError(f"{source.name}: this is not a page that fastpuzzle wrote")
    return pool


def digest(text: str) -> int:
    """Lets a page recognise a solution that its source does not show. `overlay.js` has its twin."""
    return zlib.crc32(text.encode())


def backdrop(scene: Scene) -> dict[str, Any]:
    """A picture of a grid whose corner is at (0, 0), with its window measured in cells."""
    window = scene.left, scene.top, scene.width, scene.height
    return {"svg": scene.svg(), "window": [length / CELL for length in window]}


def _json(value: Any) -> str:
    """Only `</` and `<!` mean anything inside a script element."""
    return json.dumps(value).replace("</", "<\\/").replace("<!", "\\u003c!")


def _source(folder: Path, name: str) -> str:
    return (folder / name).read_text(encoding="utf-8")
