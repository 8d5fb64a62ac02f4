"""Ladders, and the results about them."""

import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, I64


class Ladder(list[str]):
    """A list of words, each one move from the last."""

    __slots__ = ()

    @property
    def steps(self) -> int:
        return len(self) - 1

    def __str__(self) -> str:
        return " ".join(self)

    def _repr_svg_(self) -> str:
        from fastpuzzle.ladder.picture import scene

        return scene(self).svg()


def unfit_note(steps: int | None = None) -> str:
    """For a pair whose shortest ladders were all left out."""
    allowed = f"{steps} steps" if steps else "a ladder"
    return f"--unfiltered allows {allowed}, by a word that is unfit for a classroom"


class Ladders(Sequence[Ladder | None]):
    """A ladder or `None` for each pair. Ladder i is `numbers[offsets[i] : offsets[i + 1]]`.

    `notes` has the place of each `None` whose pair only an unfit word joins.
    """

    def __init__(
        self, numbers: I32, offsets: I64, words: np.ndarray, notes: dict[int, str]
    ) -> None:
        self.numbers, self.offsets, self.words, self.notes = numbers, offsets, words, notes

    @property
    def steps(self) -> I64:
        """For each pair, or -1 where it has no ladder."""
        return np.diff(self.offsets) - 1

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[operator.index(index)]
        numbers = self.numbers[self.offsets[index] : self.offsets[index + 1]]
        return Ladder(self.words[numbers].tolist()) or None

    def __iter__(self) -> Iterator[Ladder | None]:
        words = self.words[self.numbers].tolist()
        return (Ladder(words[a:b]) or None for a, b in itertools.pairwise(self.offsets.tolist()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ladders | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Ladders: {len(self):,} pairs, {np.count_nonzero(self.steps >= 0):,} solved>"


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
            place = f"step {self.bad_step}" if self.bad_step else "start"
            return f"invalid: {place}: {self.reason}"
        steps = f"{self.steps} step{'s' * (self.steps != 1)}"
        if self.steps == self.fewest:
            return f"valid: {steps}, the fewest possible"
        return f"valid: {steps}, and the fewest possible is {self.fewest}"


class Stats(NamedTuple):
    words: int
    edges: int
    components: int
    isolated: int
    diameter: int
    pair: tuple[str, str] | None  # two words that are `diameter` steps apart

    def __str__(self) -> str:
        figures = self._asdict() | {"pair": " ".join(self.pair or ["none"])}
        return "\n".join(f"{name}: {figure}" for name, figure in figures.items())
