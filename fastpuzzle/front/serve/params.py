"""From the params of a call to the values of a verb's options."""

import json
from pathlib import Path
from typing import Any

from fastpuzzle._io.files import Source
from fastpuzzle._verbs import TIMEOUT, GridText, ListText, Option, RangeText, Verb
from fastpuzzle.errors import PuzzleError, excerpt

PIECE_BYTES = 1 << 17  # the limits are checked between pieces, and a line can cost a kilobyte
LONGEST_VALUE = 250_000  # of a param that is not a text of records, which is read as a stream


class Params:
    """What a call of one verb may give."""

    def __init__(self, verb: Verb) -> None:
        every = (*verb.options, TIMEOUT)
        self.defaults = {o.name: tuple(o.default or ()) if o.many else o.default for o in every}
        self.served = {o.name: o for o in every if o.kind is not Path and not o.local}
        self.required = [option.name for option in every if _is_required(option)]
        self._places = [option for option in every if option.positional]

    def by_name(self, params: dict[str, Any] | list[Any]) -> dict[str, Any]:
        """A list holds what the command line takes without a flag, in that order."""
        if isinstance(params, dict):
            return params
        places = self._places
        if places and places[-1].many and len(params) > len(places):
            params = [*params[: len(places) - 1], params[len(places) - 1 :]]
        if len(params) > len(places):
            names = ", ".join(option.name for option in places) or "nothing"
            raise PuzzleError(f"a list of params holds {names}; for more, use an object")
        return {option.name: value for option, value in zip(places, params)}

    def values(self, params: dict[str, Any]) -> dict[str, Any]:
        """The value of every option. A param that is null counts as left out."""
        values = dict(self.defaults)
        for name, given in params.items():
            if name not in values:
                known = ", ".join(self.served)
                raise PuzzleError(f"there is no param {excerpt(name)}; this method takes {known}")
            if given is None:
                continue
            if name not in self.served:
                raise PuzzleError(
                    f"{name} is refused: no request may write a file or run a program"
                )
            values[name] = _value(self.served[name], given)
        for name in self.required:
            if params.get(name) is None:
                raise PuzzleError(f"the param {name} is missing")
        return values

    def ask_for_several(self, params: dict[str, Any]) -> bool:
        for name, given in params.items():
            several = given not in (None, False) and self.served[name].several
            if several(given) if callable(several) else several:
                return True
        return False


def _is_required(option: Option) -> bool:
    reads_stdin = option.kind is Source and bool(option.default)
    return reads_stdin or (option.positional and option.default is None and not option.many)


def _value(option: Option, given: Any) -> Any:
    if option.kind is Source:
        source = _source(option, given)
        return [source] if option.many else source
    if isinstance(given, str | list) and len(str(given)) > LONGEST_VALUE:
        raise PuzzleError(f"{option.name} is over the limit of {LONGEST_VALUE:,} characters")
    if option.many:
        return [option.checked(one) for one in (given if isinstance(given, list) else [given])]
    return option.checked(_as_typed(option.kind, given))


def _as_typed(kind: type, given: Any) -> Any:
    """A list or a number, as the one word that the command line takes for it."""
    if kind is RangeText and type(given) in (int, float):
        return str(given)
    if kind not in (RangeText, ListText, GridText) or type(given) is not list:
        return given
    if kind is GridText:
        return json.dumps(given)
    return (".." if kind is RangeText else ",").join(map(str, given))


def _source(option: Option, given: Any) -> Source:
    """Every puzzle's reader takes JSON."""
    if not isinstance(given, str | list | dict):
        raise PuzzleError(f"{option.name} must be text, a list or an object, not {excerpt(given)}")
    source = Source.string(given if isinstance(given, str) else json.dumps(given), option.name)
    source.piece_bytes = PIECE_BYTES
    return source
