"""The short way for calls on one plain 9×9 sudoku: those that wait together are solved together."""

import re
from collections.abc import Sequence
from typing import Any

from fastpuzzle import sudoku
from fastpuzzle.cli.serve.methods import Methods
from fastpuzzle.cli.serve.protocol import Call, Failure
from fastpuzzle.cli.verbs import Status

SOLVE, CHECK = "sudoku.solve", "sudoku.check"
METHODS = {SOLVE, CHECK, "sudoku.count", "sudoku.rate"}
PLAIN = re.compile(r"[0-9.]{81}").fullmatch
CHARACTERS = b"0123456789".ljust(256)
FEW = 32  # so many are solved sooner one by one
PATIENCE = 0.5  # seconds, after which each call gets its own turn and its own time


class Waiting:
    def __init__(self, methods: Methods) -> None:
        self._methods = methods
        self._templates: dict[tuple[str, int], bytes] = {}

    def results(self, entries: Sequence[Any]) -> dict[int, bytes]:
        """The result of each entry that has one this way, by its position."""
        groups: dict[tuple[str, str], dict[int, str]] = {}
        for at, call in enumerate(entries):
            if type(call) is Call and call.method in METHODS and (line := _plain(call.params)):
                options = _options(call.params) if len(call.params) > 1 else ""
                groups.setdefault((call.method, options), {})[at] = line
        found: dict[int, bytes] = {}
        for (method, options), lines in groups.items():
            if len(lines) <= FEW and not options and method in (SOLVE, CHECK):
                for at, line in lines.items():
                    found[at] = self._alone(method, line)
            elif len(lines) > 1:
                given = entries[next(iter(lines))].params if options else {}
                found |= zip(lines, self._together(method, given, list(lines.values())))
        return found

    def _together(self, method: str, given: dict[str, Any], lines: list[str]) -> list[bytes]:
        """All the results, or none if any of the calls needs an answer of its own."""
        params, limit = {**given, "puzzle": "\n".join(lines)}, min(PATIENCE, self._methods.timeout)
        try:
            output, statuses = self._methods.run(method, params, limit)
        except Failure:
            return []
        each = output.splitlines()
        return each if len(each) == len(lines) and max(statuses) <= Status.FAILED else []

    def _alone(self, method: str, line: str) -> bytes:
        """The verb would take far longer than the search, so its first answer is the template."""
        if method == SOLVE:
            solution = (sudoku.solve(line) or "").encode()
            count = int(bool(solution))
        else:
            solution, count = b"", sudoku.count(line, limit=2)
        if template := self._templates.get((method, count)):
            return template % solution if solution else template
        result = b"".join(self._together(method, {}, [line]))
        if count and solution in result:
            self._templates[method, count] = result.replace(solution, b"%s") if solution else result
        return result


def _plain(params: Any) -> str | None:
    if type(params) is dict:
        puzzle = None if "all" in params else params.get("puzzle")
    else:
        puzzle = params[0] if len(params) == 1 else None
    if type(puzzle) is list:
        puzzle = _joined(puzzle)
    return puzzle if type(puzzle) is str and PLAIN(puzzle) else None


def _joined(cells: list[Any]) -> str | None:
    if len(cells) == 9 and all(type(row) is list and len(row) == 9 for row in cells):
        cells = [cell for row in cells for cell in row]
    if set(map(type, cells)) != {int} or not set(cells) <= set(range(10)):
        return None
    return bytes(cells).translate(CHARACTERS).decode()


def _options(params: Any) -> str:
    """The same text for calls that differ only in their puzzle."""
    if any(type(value) in (list, dict) for name, value in params.items() if name != "puzzle"):
        return str(id(params))
    return repr({**params, "puzzle": None})
