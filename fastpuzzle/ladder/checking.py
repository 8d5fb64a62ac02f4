"""Judging a player's ladder."""

from collections.abc import Collection, Iterator

from fastpuzzle.errors import excerpt
from fastpuzzle.ladder.engine.index import Index


def bad_steps(index: Index, words: list[str], avoid: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each with its reason. A player may use any word of the list, even an unsuitable one."""
    for step, word in enumerate(words):
        if step and (reason := _bad_move(words[step - 1], word, index.insert_delete)):
            yield step, f"{excerpt(words[step - 1])} to {excerpt(word)} {reason}"
        elif word in avoid and word not in (words[0], words[-1]):
            yield step, f"{excerpt(word)} is to be avoided"
        elif step and word in index.only_starts:
            yield step, f"{excerpt(word)} is not in the word list"
        elif reason := index.missing(word):
            yield step, reason


def _bad_move(before: str, after: str, insert_delete: bool) -> str | None:
    if len(before) == len(after):
        changed = sum(map(str.__ne__, before, after))
        return None if changed == 1 else f"changes {changed or 'no'} letters"
    if not insert_delete:
        return "changes the length"
    shorter, longer = sorted((before, after), key=len)
    rest = iter(longer)
    if len(longer) == len(shorter) + 1 and all(letter in rest for letter in shorter):
        return None
    return "is more than one letter inserted or deleted"
