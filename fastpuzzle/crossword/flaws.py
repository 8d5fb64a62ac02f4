"""How a search ends, and the wording of what is wrong with a grid."""

from collections.abc import Sequence
from typing import NamedTuple

from fastpuzzle.crossword.model import Fill


class Attempt(NamedTuple):
    """How a search ended. With no fill, `reason` says why and `slots` says where."""

    status: str  # "solved", "unsolvable" or "timeout"
    fill: Fill | None = None
    reason: str = ""
    slots: tuple[str, ...] = ()

    def result(self) -> Fill | None:
        if self.status == "timeout":
            raise TimeoutError(self.reason)
        return self.fill


def unsolvable(reason: str, slots: tuple[str, ...] = ()) -> Attempt:
    return Attempt("unsolvable", None, reason, slots)


def amount(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def listing(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
