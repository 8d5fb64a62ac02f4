"""JSON as records: one value a line, as `--json` prints them, or a list of any length."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from fastpuzzle._io.cursor import Cursor
from fastpuzzle._io.files import LONGEST_LINE
from fastpuzzle._run.deadline import stop_if_abandoned
from fastpuzzle.errors import PuzzleError

LONGEST_VALUE = 16 * LONGEST_LINE
BETWEEN = re.compile(r"(?:[\s,]++|(?:#|//|```).*+)*+")  # with comments and fences
_decode = json.JSONDecoder().raw_decode


def json_values(
    name: str, cursor: Cursor, is_list: Callable[[str, int], bool] = lambda text, at: True
) -> Iterator[tuple[int, Any]]:
    """Each value with its line, and line 0 wherever the next would have to be waited for.

    A list is read item by item, if `is_list` says that the `[` at that place starts one. A line
    that is not JSON has a `PuzzleError` for its value. The caller may move the cursor past values.
    """
    in_list, data, text = False, b"", ""
    for _ in cursor.turns():
        while True:
            stop_if_abandoned()
            if data is not cursor.text:
                data, text = cursor.text, cursor.text.decode("latin-1")  # this keeps the offsets
            start = BETWEEN.match(text, cursor.at).end()  # type: ignore[union-attr]
            if start == len(text):
                break
            line = cursor.line + text.count("\n", cursor.at, start)
            if text[start] == "]" if in_list else text[start] == "[" and is_list(text, start):
                in_list = not in_list
                cursor.move_to(start + 1)
                continue
            try:
                value, end = _decode(text, start)
                if not data[start:end].isascii():
                    value = json.loads(data[start:end].decode(errors="replace"))
            except (ValueError, RecursionError) as error:
                place = getattr(error, "pos", start) if text[start] in '[{"' else start
                if not cursor.ended and text.find("\n", place) < 0:
                    break  # the rest of it is still to come
                cause = f"not JSON: {getattr(error, 'msg', 'too deep or too long').lower()}"
                value, end = PuzzleError(cause), text.find("\n", start) + 1 or len(text)
                goes_on = not re.match(r"\s*\Z|[\[{]", text[end : end + 80])
                if in_list or (goes_on and text[start] in "[{"):
                    line += text.count("\n", start, place)
                    raise PuzzleError(f"{name}:{line}: {cause}") from None
            cursor.move_to(end)
            yield line, value
        if len(text) - cursor.at > LONGEST_VALUE:
            raise PuzzleError(f"{name}:{cursor.line}: a value is over {LONGEST_VALUE:,} bytes long")
        if cursor.paused:
            yield 0, None
    if in_list:
        raise PuzzleError(f"{name}:{cursor.line}: the JSON list is never closed")
