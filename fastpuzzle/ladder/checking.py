"""Judging a player's ladder."""

from collections.abc import Iterable

from fastpuzzle.errors import PuzzleError, excerpt
from fastpuzzle.ladder.engine.index import Index, word_list
from fastpuzzle.ladder.model import Verdict


def check(index: Index, ladder: Iterable[str], avoid: Iterable[str]) -> Verdict:
    """A player may use any word of the list, even one that we would not choose."""
    words = word_list("ladder", ladder)
    if not words:
        raise PuzzleError("a ladder needs at least one word")
    index = index.with_starts(words[:1])
    avoided, steps = set(word_list("avoid", avoid)) - {words[0], words[-1]}, len(words) - 1
    for step, word in enumerate(words):
        if step and (reason := _bad_move(words[step - 1], word, index.insert_delete)):
            return Verdict(False, steps, None, step, reason)
        reason = f"{excerpt(word)} is to be avoided" if word in avoided else index.missing(word)
        if reason:
            return Verdict(False, steps, None, step, reason)
    if words[0] == words[-1]:
        return Verdict(True, steps, 0)
    solver, start, end, closed = index.query(words[0], words[-1], avoided, allow=words)
    shortest = solver.solve(start, end, closed)
    assert shortest
    return Verdict(True, steps, shortest.steps)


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
