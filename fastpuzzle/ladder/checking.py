"""Judging a player's ladder."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fastpuzzle.errors import excerpt


class Verdict(NamedTuple):
    """True if the ladder is valid."""

    valid: bool
    steps: int
    fewest: int | None = None  # the steps of a shortest ladder between its ends, if it is valid
    bad_step: int | None = None  # step n leads to word n, and the first word is word 0
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if not self.valid:
            return (
                f"invalid: {f'step {self.bad_step}' if self.bad_step else 'start'}: {self.reason}"
            )
        steps = f"{self.steps} step{'s' * (self.steps != 1)}"
        if self.steps == self.fewest:
            return f"valid: {steps}, the fewest possible"
        return f"valid: {steps}, and the fewest possible is {self.fewest}"


def first_fault(
    ladder: Sequence[str], unusable: Callable[[str], str | None], insert_delete: bool
) -> Verdict | None:
    """`unusable` gives the reason why a word may not be played, if there is one."""
    for step, word in enumerate(ladder):
        reason = step and _bad_move(ladder[step - 1], word, insert_delete)
        if reason := reason or unusable(word):
            return Verdict(False, len(ladder) - 1, None, step, reason)
    return None


def _bad_move(before: str, after: str, insert_delete: bool) -> str | None:
    move = f"{excerpt(before)} to {excerpt(after)}"
    if len(before) == len(after):
        changed = sum(a != b for a, b in zip(before, after))
        return None if changed == 1 else f"{move} changes {changed or 'no'} letters"
    if not insert_delete:
        return f"{move} changes the length"
    shorter, longer = sorted((before, after), key=len)
    rest = iter(longer)
    if len(longer) == len(shorter) + 1 and all(letter in rest for letter in shorter):
        return None
    return f"{move} is more than one letter inserted or deleted"
