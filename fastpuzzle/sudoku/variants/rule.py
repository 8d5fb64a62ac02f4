"""What every rule of a variant has in common."""

from typing import Any

from fastpuzzle.errors import PuzzleError, excerpt


class Rule:
    def fitted(self, size: int) -> "Rule":
        """The rule as it stands on a grid of this size, or an error if it cannot."""
        return self


def fitted(rules: Any, size: int) -> tuple[Rule, ...]:
    """A user's rules, checked."""
    if not hasattr(rules, "__iter__"):
        raise PuzzleError(f"rules must be a list of rules, not {excerpt(rules)}")
    rules = tuple(rules)
    for rule in rules:
        if not isinstance(rule, Rule):
            raise PuzzleError(f"{excerpt(rule)} is not a rule from fastpuzzle.sudoku.variants")
    return tuple(rule.fitted(size) for rule in rules)
