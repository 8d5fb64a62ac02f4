"""The error that bad input raises, and the checks on arguments that every puzzle shares."""

from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

LEVELS = ("easy", "medium", "hard", "expert")
LARGEST = 2**63 - 1  # what a kernel's integer holds


class PuzzleError(ValueError):
    """The input cannot be used. The message says where and why."""


class PuzzleWarning(UserWarning):
    """The input was read, but something in it deserves a look."""


class CountTimeout(TimeoutError):
    """A count ran out of time. `found` says how far it had come."""

    def __init__(self, message: str, found: int = 0) -> None:
        super().__init__(message)
        self.found = found


def whole_number(name: str, value: Any, least: int = 1, most: int = LARGEST) -> int:
    """`value` as an int, or an error if it is not a whole number within the bounds."""
    if type(value) is not int and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise PuzzleError(f"{name} must be a whole number, not {excerpt(value)}")
    number = int(value)
    if number < least:
        raise PuzzleError(f"{name} must be at least {least:,}")
    if number > most:
        raise PuzzleError(f"{name} must be at most {most:,}")
    return number


def settle_limit(limit: int | None) -> int:
    """The user's limit on a count, checked, or one that is never reached."""
    return LARGEST if limit is None else whole_number("limit", limit)


def span(name: str, value: Any, kind: type = int) -> tuple[Any, Any]:
    """The ends of a range, from `"3..5"`, a pair, or one number, which is a range of one."""
    try:
        if isinstance(value, str):
            ends = [kind(end) for end in value.split("..")]
        else:
            ends = list(value) if isinstance(value, list | tuple) else [value]
    except ValueError:
        ends = []
    numeric = Integral if kind is int else Real
    sound = all(isinstance(end, numeric) and not isinstance(end, bool) for end in ends)
    if not (sound and len(ends) in (1, 2) and -LARGEST <= ends[0] <= ends[-1] <= LARGEST):
        raise PuzzleError(f"{name} must be a number or a range such as 3..5, not {excerpt(value)}")
    return kind(ends[0]), kind(ends[-1])


def flag(name: str, value: Any) -> bool:
    """`value` as a bool, or an error: the string "no" would otherwise count as true."""
    if type(value).__name__ not in ("bool", "bool_"):  # Python's, or numpy's
        raise PuzzleError(f"{name} must be true or false, not {excerpt(value)}")
    return bool(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    """`value` in lower case, or an error if it is not among the choices."""
    if not isinstance(value, str) or value.lower() not in choices:
        raise PuzzleError(f"{name} must be one of {', '.join(choices)}, not {excerpt(value)}")
    return value.lower()


def excerpt(value: Any) -> str:
    """A user's value, quoted and cut short enough for a message."""
    text = repr(value[:60] if isinstance(value, str | bytes) else value)
    return text if len(text) <= 50 else text[:47] + "..."
