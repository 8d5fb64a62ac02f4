"""From the params of a call to the values of a verb's options."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import Option
from fastpuzzle.errors import PuzzleError, excerpt

PIECE_BYTES = 1 << 17  # the limits are checked between pieces, and a line can cost a kilobyte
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


def values_of(params: dict[str, Any], options: Sequence[Option]) -> dict[str, Any]:
    values = {option.name: _value(option, params.get(option.name)) for option in options}
    for name in params.keys() - values.keys():
        known = ", ".join(option.name for option in options if is_served(option))
        raise PuzzleError(f"there is no param {excerpt(name)}; this method takes {known}")
    return values


def is_served(option: Option) -> bool:
    return option.kind is not Path and not option.local


def asks_for_several(params: dict[str, Any], options: Sequence[Option]) -> bool:
    for option in options:
        given, several = params.get(option.name), option.several
        if given not in (None, False) and (several(given) if callable(several) else several):
            return True
    return False


def _value(option: Option, given: Any) -> Any:
    if given is None:
        return _default(option)
    if not is_served(option):
        raise PuzzleError(f"{option.name} is refused: no request may write a file or run a program")
    if option.kind is Source:
        source = _source(option, given)
        return [source] if option.many else source
    if isinstance(given, str | list) and len(str(given)) > LONGEST_VALUE:
        raise PuzzleError(f"{option.name} is over the limit of {LONGEST_VALUE:,} characters")
    if option.many:
        return [option.checked(one) for one in (given if isinstance(given, list) else [given])]
    return option.checked(_as_typed(option, given) if type(given) is list else given)


def _as_typed(option: Option, items: list[Any]) -> Any:
    """A list, for an option that the command line takes as one word."""
    if not option.takes_a_list:
        return items
    if option.metavar == "GRID":
        return json.dumps(items)
    return (".." if option.is_range else ",").join(map(str, items))


def is_required(option: Option) -> bool:
    reads_stdin = option.kind is Source and bool(option.default)
    return reads_stdin or (option.positional and option.default is None and not option.many)


def _default(option: Option) -> Any:
    if is_required(option):
        raise PuzzleError(f"the param {option.name} is missing")
    if option.many:
        return list(option.default or ())
    return option.default


def _source(option: Option, given: Any) -> Source:
    """Every puzzle's reader takes JSON."""
    if not isinstance(given, str | list | dict):
        raise PuzzleError(f"{option.name} must be text, a list or an object, not {excerpt(given)}")
    source = Source.string(given if isinstance(given, str) else json.dumps(given), option.name)
    source.piece_bytes = PIECE_BYTES
    return source
