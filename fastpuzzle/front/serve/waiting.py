"""The short way for calls on one plain 9×9 sudoku: those that wait together are solved together."""

import re
from collections.abc import Sequence
from typing import Any

from fastpuzzle import sudoku
from fastpuzzle._verbs import Status
from fastpuzzle.front.serve.methods import Methods
from fastpuzzle.front.serve.protocol import Call, Failure
from fastpuzzle.sudoku.grids import CELL_CHARACTERS

SOLVE, CHECK, COUNT, RATE = "sudoku.solve", "sudoku.check", "sudoku.count", "sudoku.rate"
METHODS = {SOLVE, CHECK, COUNT, RATE}
LIMITS = {SOLVE: 1, CHECK: 2, RATE: 2}
QUICK_PARAMS = {"puzzle", "limit", "timeout"}
MOST_TEMPLATES = 1000
PLAIN = re.compile(r"[0-9.]{81}").fullmatch
FEW, FEW_RATINGS = 32, 4  # so many are solved sooner one by one
PATIENCE = 0.5  # seconds, after which each call gets its own turn and its own time


class Waiting:
    def __init__(self, methods: Methods) -> None:
        self._methods = methods
        self._templates: dict[tuple[str, str, object], bytes] = {}

    def results(self, entries: Sequence[Any]) -> dict[int, bytes]:
        """The result of each entry that has one this way, by its position."""
        groups: dict[tuple[str, str], dict[int, str]] = {}
        for at, call in enumerate(entries):
            if type(call) is Call and call.method in METHODS and (line := _plain(call.params)):
                options = _options(call.params) if len(call.params) > 1 else ""
                groups.setdefault((call.method, options), {})[at] = line
        found: dict[int, bytes] = {}
        for (method, options), lines in groups.items():
            given = entries[next(iter(lines))].params if options else {}
            if len(lines) <= (FEW_RATINGS if method == RATE else FEW) and (
                limit := _quick_limit(method, given)
            ):
                for at, line in lines.items():
                    found[at] = self._alone(method, options, given, line, limit)
            elif len(lines) > 1:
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

    def _alone(
        self, method: str, options: str, given: dict[str, Any], line: str, limit: int
    ) -> bytes:
        """The verb would take far longer than the search, so its first answer is the template."""
        solution = b""
        if method == SOLVE:
            solution = (sudoku.solve(line) or "").encode()
            outcome: object = bool(solution)
        else:
            outcome = sudoku.rate(line) if method == RATE else sudoku.count(line, limit=limit)
        if template := self._templates.get((method, options, outcome)):
            return template % solution if solution else template
        result = b"".join(self._together(method, given, [line]))
        if outcome and solution in result and len(self._templates) < MOST_TEMPLATES:
            template = result.replace(solution, b"%s") if solution else result
            self._templates[method, options, outcome] = template
        return result


def _quick_limit(method: str, given: dict[str, Any]) -> int:
    """How many solutions the call looks for, if that is sure to take no time. Otherwise 0."""
    if not given.keys() <= QUICK_PARAMS:
        return 0
    limit = given.get("limit") if method == COUNT else LIMITS.get(method)
    return limit if type(limit) is int and 0 < limit <= FEW else 0


def _plain(params: Any) -> str | None:
    if type(params) is dict:
        puzzle = params.get("puzzle") if len(params) == 1 or _are_simple(params) else None
    else:
        puzzle = params[0] if len(params) == 1 else None
    if type(puzzle) is list:
        puzzle = _joined(puzzle)
    return puzzle if type(puzzle) is str and PLAIN(puzzle) else None


def _options(params: Any) -> str:
    """The same text for calls that differ only in their puzzle."""
    return repr({**params, "puzzle": None})


def _are_simple(params: dict[str, Any]) -> bool:
    options = [value for name, value in params.items() if name != "puzzle"]
    return "all" not in params and not any(type(value) in (list, dict) for value in options)


def _joined(cells: list[Any]) -> str | None:
    if len(cells) == 9 and all(type(row) is list and len(row) == 9 for row in cells):
        cells = [cell for row in cells for cell in row]
    if len(cells) != 81 or set(map(type, cells)) != {int} or not set(cells) <= set(range(10)):
        return None
    return bytes(cells).translate(CELL_CHARACTERS).decode()
