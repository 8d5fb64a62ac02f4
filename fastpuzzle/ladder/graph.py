"""`Graph`: every ladder verb, on one word list."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, flag, whole_number
from fastpuzzle.ladder import checking
from fastpuzzle.ladder.index import index_of, word_list
from fastpuzzle.ladder.network import NO_NODES, Network
from fastpuzzle.ladder.solving import Ladder, Routes
from fastpuzzle.words import Words

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.ladder.bulk import Ladders
    from fastpuzzle.ladder.measuring import Stats

NOTHING: Iterable[str] = ()


class Graph:
    """The words of a list, joined where one letter changes. The default list is English.

    With `insert_delete`, a move may also add or drop a letter. Words to `avoid` are never used
    between the two ends. What is built stays with the list, so a second graph of it is free.
    """

    def __init__(self, words: Words | None = None, *, insert_delete: bool = False) -> None:
        self._list = Words.english() if words is None else _checked("words", words)
        self.index = index_of(self._list, flag("insert_delete", insert_delete))
        self._solvers = self.index.solvers

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._list, self.index.insert_delete)

    def __repr__(self) -> str:
        moves = ", with insert and delete moves" * self.index.insert_delete
        return f"<ladder.Graph: {self.index.first_numbers[-1]:,} words{moves}>"

    @property
    def words(self) -> np.ndarray:
        """Every word, at its number: shortest first, then by falling score, then alphabetical."""
        return self.index.words

    @property
    def numbers(self) -> Mapping[str, int]:
        return MappingProxyType(self.index.number_of)

    def solve(
        self, start: str, end: str, *, avoid: Iterable[str] = NOTHING, timeout: float | None = None
    ) -> Ladder | None:
        """The shortest ladder with the highest total score, then the first in the alphabet."""
        if avoid is NOTHING and timeout is None:
            try:  # checking the words first would take as long as the search
                return self._solvers[len(start)].solve(start, end)
            except (KeyError, TypeError):
                pass
        solver, start, end, avoided = self.index.search(start, end, avoid)
        Deadline(timeout).check()
        return solver.solve(start, end, avoided)

    def _routes(self, start: str, end: str, avoid: Iterable[str], timeout: float | None) -> Routes:
        return Routes(self.index.search(start, end, avoid), Deadline(timeout))

    def solutions(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Iterator[Ladder]:
        """Every shortest ladder, lazily, in the order by which `solve` chooses."""
        return self._routes(start, end, avoid, timeout).ladders()

    def count(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> int:
        """The exact number of shortest ladders."""
        return self._routes(start, end, avoid, timeout).count

    def hint(
        self, word: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> list[str] | None:
        """The next words that lie on a shortest ladder, best first."""
        routes = self._routes(word, end, avoid, timeout)
        return routes.after(routes.start) if routes.count else None

    def draw(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> str | None:
        """An SVG picture of all the shortest ladders."""
        from fastpuzzle.ladder.picture import draw_routes

        routes = self._routes(start, end, avoid, timeout)
        return draw_routes(routes) if routes.count else None

    def check(
        self, ladder: Iterable[str], *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> checking.Verdict:
        """Whether each step of a player's ladder is a move, and how short it could have been."""
        words = word_list("ladder", ladder)
        if not words:
            raise PuzzleError("a ladder needs at least one word")
        avoided = set(word_list("avoid", avoid)) - {words[0], words[-1]}

        def unusable(word: str) -> str | None:
            return (
                f"{excerpt(word)} is to be avoided" if word in avoided else self.index.missing(word)
            )

        fault = checking.first_fault(words, unusable, self.index.insert_delete)
        if fault is not None:
            return fault
        shortest = self.solve(words[0], words[-1], avoid=avoided, timeout=timeout)
        assert shortest
        return checking.Verdict(True, len(words) - 1, shortest.steps)

    def solve_many(
        self,
        pairs: Iterable[Iterable[str]] | np.ndarray,
        *,
        avoid: Iterable[str] = (),
        jobs: int | None = None,
        executor: "Executor | None" = None,
        timeout: float | None = None,
    ) -> "Ladders":
        """`solve` for pairs of words, or for an integer array of word numbers, shape (n, 2)."""
        from fastpuzzle.ladder import bulk, pairs as numbering

        numbers = numbering.numbered(self.index, pairs)
        return bulk.solve_many(
            self.index, numbers, word_list("avoid", avoid), jobs, executor, timeout
        )

    def generate(
        self,
        length: int = 4,
        steps: int = 4,
        count: int = 1,
        *,
        common: Words | None = None,
        common_score: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        executor: "Executor | None" = None,
        timeout: float | None = None,
    ) -> list[tuple[str, str]]:
        """Different pairs that are `steps` apart, both by common words and by any words.

        Common words are those in the list `common`, or with `common_score` or more. Without
        either, they are the best-scoring third of the words of that length.
        """
        from fastpuzzle.ladder import generating

        length, steps = whole_number("length", length), whole_number("steps", steps, most=1 << 30)
        count = whole_number("count", count, most=generating.MOST_PUZZLES)
        network = self._having(length)
        if common_score is not None:
            common_score = whole_number("common_score", common_score, -LARGEST)
        elif common is None:
            common_score = generating.usual_score(self.index.group(length))
        common = None if common is None else _checked("common", common)
        kinds = generating.kinds(network, length, common, common_score)
        order = generating.Order(network.packed, kinds, steps, settle_seed(seed), Deadline(timeout))
        return generating.generate(network, order, count, jobs, executor)

    def stats(
        self, length: int | None = None, *, jobs: int | None = None, timeout: float | None = None
    ) -> "Stats":
        """The size and shape of the graph, or of its words of one length."""
        from fastpuzzle.ladder import measuring

        return measuring.stats(self._covering(length), jobs, Deadline(timeout))

    def eccentricities(
        self, length: int | None = None, *, jobs: int | None = None, timeout: float | None = None
    ) -> I32:
        """For each word in the order of `words`, the steps to the farthest that it can reach."""
        from fastpuzzle.ladder import measuring

        networks, deadline = self._covering(length), Deadline(timeout)
        found = (measuring.eccentricities(n, jobs, deadline).take(n.nodes) for n in networks)
        return np.concatenate([NO_NODES, *found])

    def edges(self, length: int | None = None) -> Iterator[tuple[str, str]]:
        """Each pair of neighbours once, as `networkx.Graph` takes them."""
        from fastpuzzle.ladder import measuring

        networks = self._covering(length)
        return (edge for network in networks for edge in measuring.edges(network))

    def _having(self, length: int) -> Network:
        network = self.index.network(length)
        if not network.groups:
            raise PuzzleError(f"the word list has no word of length {length:,}")
        return network

    def _covering(self, length: int | None) -> list[Network]:
        if length is None:
            return self.index.networks()
        return [Graph(self._list)._having(whole_number("length", length))]


def _checked(name: str, words: Words) -> Words:
    if not isinstance(words, Words):
        raise PuzzleError(f"{name} must be a Words, such as Words([...]), not {excerpt(words)}")
    return words


def _restored(words: Words, insert_delete: bool) -> Graph:
    return Graph(words, insert_delete=insert_delete)
