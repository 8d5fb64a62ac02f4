"""Pictures of puzzles, and the documents that hold them."""

from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt

MOST_TITLE = 500


def checked_title(title: Any) -> str | None:
    if title is not None and not isinstance(title, str):
        raise PuzzleError(f"title must be text, not {excerpt(title)}")
    if title and len(title) > MOST_TITLE:
        raise PuzzleError(f"title can have {MOST_TITLE} characters, not {len(title):,}")
    return title
