"""The page that puzzles are played on: one HTML file, from the shell in `web/` and a board."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import Any

from fastpuzzle.errors import LEVELS
from fastpuzzle.render.figures import CELL
from fastpuzzle.render.scene import Scene
from fastpuzzle.render.svg import escape

SHELL = Path(__file__).with_name("web")
UNRATED = "puzzles"  # the level of those that have none

Pool = Iterable[tuple[str | None, Any]]  # each puzzle's level, and its text or a dict with `text`


def html(kind: str, board: Path, pool: Pool, title: str | None, common: Any = None) -> str:
    """`board` is the folder of a puzzle's scripts and styles. `common` is for all its puzzles."""
    by_level: dict[str, dict[str, Any]] = {level: {} for level in (*LEVELS, UNRATED)}
    for level, puzzle in pool:
        text = puzzle if isinstance(puzzle, str) else puzzle["text"]
        by_level[level or UNRATED].setdefault(text, puzzle)
    puzzles = _json({level: list(each.values()) for level, each in by_level.items() if each})
    helpers = [SHELL / f"{name}.js" for name in ("elements", "progress", "overlay")]
    return Template(_joined([SHELL / "page.html"])).substitute(
        title=escape(title or kind),
        kind=kind.lower(),
        style=_joined([SHELL / "page.css", SHELL / "overlay.css", board / "board.css"]),
        script=_joined([*helpers, *sorted(board.glob("[a-z]*.js")), SHELL / "page.js"]),
        puzzles=puzzles,
        pool=f"{digest(puzzles):08x}",
        common=_json(common),
    )


def digest(text: str) -> int:
    """Lets a page recognise a solution that its source does not show. `overlay.js` has its twin."""
    return zlib.crc32(text.encode(errors="replace"))


def backdrop(scene: Scene) -> dict[str, Any]:
    """A picture of a grid whose corner is at (0, 0), with its window measured in cells."""
    window = scene.left, scene.top, scene.width, scene.height
    return {"svg": scene.svg(), "window": [length / CELL for length in window]}


def _json(value: Any) -> str:
    """Only `</` and `<!` mean anything inside a script element."""
    return json.dumps(value).replace("</", "<\\/").replace("<!", "\\u003c!")


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
