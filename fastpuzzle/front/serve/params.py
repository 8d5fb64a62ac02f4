"""From the params of a call to the values of a verb's options."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import Option
from fastpuzzle.errors import PuzzleError, excerpt

SEVERAL = ("all", "count", "pairs")
LONGEST_VALUE = 250_000  # of a param that is not a text of records, which is read as a stream


def by_name(params: dict[str, Any] | list[Any], options: Sequence[Option]) -> dict[str, Any]:
    """A list holds what the command line takes without a flag, in that order."""
    if isinstance(params, dict):
        return params
    places = [option for option in options if option.positional]
    if places and places[-1].many and len(params) > len(places):
        params = [*params[: len(places) - 1], params[len(places) - 1 :]]
    if len(params) > len(places):
        names = ", ".join(option.name for option in places) or "nothing"
        raise PuzzleError(f"a list of params holds {names}; for more, use an object")
    return {option.name: value for option, value in zip(places, params)}


def values_of(params: dict[str, Any], options: Sequence[Option], grids: bool) -> dict[str, Any]:
    """`grids` says that a `Source` may be given as lists, which the sudoku reader takes."""
    values = {option.name: _value(option, params.get(option.name), grids) for option in options}
    for name in params.keys() - values.keys():
        known = ", ".join(option.name for option in options if option.kind is not Path)
        raise PuzzleError(f"there is no param {excerpt(name)}; this method takes {known}")
    return values


def asks_for_several(params: dict[str, Any]) -> bool:
    if any(params.get(name) not in (None, False) for name in SEVERAL):
        return True
    if isinstance(puzzles := params.get("puzzle"), list):
        from fastpuzzle.sudoku.text.json_values import holds_puzzles

        return holds_puzzles(puzzles)
    return False


def _value(option: Option, given: Any, grids: bool) -> Any:
    if given is None:
        return _default(option)
    if option.kind is Path:
        raise PuzzleError(f"{option.name} names a file, and no request may write one")
    if option.kind is Source:
        source = _source(option.name, given, grids)
        return [source] if option.many else source
    if isinstance(given, str | list) and len(str(given)) > LONGEST_VALUE:
        raise PuzzleError(f"{option.name} is over the limit of {LONGEST_VALUE:,} characters")
    if option.many:
        return [option.checked(one) for one in (given if isinstance(given, list) else [given])]
    return option.checked(given)


def _default(option: Option) -> Any:
    reads_stdin = option.kind is Source and option.default
    if reads_stdin or (option.positional and option.default is None and not option.many):
        raise PuzzleError(f"the param {option.name} is missing")
    if option.many:
        return list(option.default or ())
    return option.default


def _source(name: str, given: Any, grids: bool) -> Source:
    if grids and isinstance(given, list):
        return Source.string(json.dumps(given), name)
    if not isinstance(given, str):
        raise PuzzleError(f"{name} must be text{' or a list' * grids}, not {excerpt(given)}")
    return Source.string(given, name)
