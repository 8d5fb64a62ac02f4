"""A puzzle as a Python object, and how to read one."""

from typing import Any

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.crossmath.engine.solver import READ
from fastpuzzle.crossmath.outcomes import outcomes
from fastpuzzle.crossmath.text import Batch, batches, rows_of
from fastpuzzle.crossmath.tidying import plain_form
from fastpuzzle.errors import PuzzleError, excerpt


class Puzzle:
    """A grid of equations, with its bank or range. A solution is a puzzle with nothing hidden.

    `level` is set on one that `generate` made, and `question` on a solution.
    """

    __slots__ = ("_text", "level", "question")
    _text: str
    level: str | None
    question: "Puzzle | None"

    def __init__(self, text: str) -> None:
        puzzles = parse(text)
        if len(puzzles) > 1:
            raise PuzzleError(f"expected one puzzle, not {len(puzzles):,}: `parse` reads many")
        self._text, self.level, self.question = str(puzzles[0]), None, None

    @property
    def rows(self) -> list[list[int | str]]:
        """Each cell is a number, or one of `? . = + - * /`."""
        return [[int(c) if c.isdigit() else c for c in row] for row in rows_of(self._text)]

    @property
    def bank(self) -> list[int] | None:
        numbers = self._setting("bank")
        return None if numbers is None else list(map(int, numbers.split()))

    @property
    def range(self) -> tuple[int, int] | None:
        """The least and the most that a hidden number can be, where there is no bank."""
        low, _, high = (self._setting("range") or "").partition("..")
        return (int(low), int(high)) if high else None

    @property
    def left_to_right(self) -> bool:
        return self._setting("order") is not None

    def _setting(self, name: str) -> str | None:
        _, found, rest = self._text.partition(f"\n{name}:")
        return rest.partition("\n")[0] if found else None

    def svg(self, caption: str = "") -> str:
        from fastpuzzle.crossmath.picture import svg

        return svg(self, caption)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)


def written(text: str, level: str | None = None, question: Puzzle | None = None) -> Puzzle:
    """The puzzle for a text that a kernel wrote, which needs no checking."""
    puzzle = Puzzle.__new__(Puzzle)
    puzzle._text, puzzle.level, puzzle.question = text, level, question
    return puzzle


def as_puzzle(puzzle: Any) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)


def _puzzles_in(batch: Batch) -> list[Puzzle]:
    read = outcomes(plain_form(batch), READ, 1, None)
    for outcome in read:
        if outcome.verdict:
            outcome.or_raise(f"{batch.name}:{outcome.line}: ")
    return [written(outcome.text) for outcome in read]


def parse(text: str) -> list[Puzzle]:
    """The puzzles of a text, which has a blank line between them."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected a puzzle or its text, not {excerpt(text)}")
    return _read(Source.string(text))


def read(path: FilePath) -> list[Puzzle]:
    return _read(Source.file(path))


def _read(source: Source) -> list[Puzzle]:
    puzzles = [puzzle for batch in batches(source) if batch for puzzle in _puzzles_in(batch)]
    if not puzzles:
        raise PuzzleError(f"{source.name}: no puzzle")
    return puzzles
