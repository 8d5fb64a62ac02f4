"""`Graph`: every ladder verb, on one word list."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from fastpuzzle._io.files import FilePath, Source
from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle.errors import flag
from fastpuzzle.ladder import checking
from fastpuzzle.ladder.engine.index import Rules, checked_words, index_of, word_list
from fastpuzzle.ladder.engine.network import NO_NODES, Network
from fastpuzzle.ladder.model import Ladder, Ladders, Stats, Verdict
from fastpuzzle.ladder.solving import Routes
from fastpuzzle.words import Words

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastpuzzle.ladder.streaming import Solved

NOTHING: Iterable[str] = ()

Steps = int | str | tuple[int, int]


class Graph:
    """The words of a list, joined where one letter changes. The default list is English.

    With `insert_delete`, a move may also add or drop a letter. With `any_start`, the start need
    not be in the list. With `unfiltered`, words that are unfit for a classroom may be chosen.
    Words to `avoid` are never used between the two ends.

    What is built stays with the list, so a second graph of it is free.
    """

    def __init__(
        self,
        words: Words | None = None,
        *,
        insert_delete: bool = False,
        any_start: bool = False,
        unfiltered: bool = False,
    ) -> None:
        self._list = Words.english() if words is None else checked_words("words", words)
        rules = Rules(*map(flag, Rules._fields, (insert_delete, any_start, unfiltered)))
        self.index = index_of(self._list, rules)
        self._solvers = self.index.solvers

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._list, self.index.rules)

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
        """The shortest ladder whose rarest word is commonest, or `None` if there is none."""
        if avoid is NOTHING and timeout is None:
            try:  # checking the words first would take as long as the search
                return self._solvers[len(start)].solve(start, end)
            except (KeyError, TypeError):
                pass
        solver, start, end, avoided = self.index.with_starts([start]).query(start, end, avoid)
        Deadline(timeout).check()
        return solver.solve(start, end, avoided)

    def steps(self, start: str, end: str, *, avoid: Iterable[str] = ()) -> int | None:
        """The fewest steps by any words of the list, even those that `solve` would not show."""
        query = self.index.with_starts([start]).query(start, end, ())
        network = query.solver.network
        found = query.solver.solve(
            query.start, query.end, network.nodes_of(word_list("avoid", avoid))
        )
        return None if found is None else found.steps

    def routes(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Routes:
        """All the shortest ladders, as the moves that lie on one."""
        return Routes(self.index.with_starts([start]).query(start, end, avoid), Deadline(timeout))

    def solutions(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Iterator[Ladder]:
        """Every shortest ladder, lazily, in the order by which `solve` chooses."""
        return self.routes(start, end, avoid=avoid, timeout=timeout).ladders()

    def count(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> int:
        """The exact number of shortest ladders."""
        return self.routes(start, end, avoid=avoid, timeout=timeout).count

    def hint(
        self, word: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> list[str] | None:
        """The next words that lie on a shortest ladder, best first."""
        routes = self.routes(word, end, avoid=avoid, timeout=timeout)
        return routes.next_words() if routes.exist else None

    def draw(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> str | None:
        """An SVG picture of all the shortest ladders."""
        from fastpuzzle.ladder.picture import scene

        routes = self.routes(start, end, avoid=avoid, timeout=timeout)
        return scene(routes).svg() if routes.exist else None

    def check(
        self, ladder: Iterable[str], *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Verdict:
        """Whether each step of a player's ladder is a move, and how short it could have been."""
        Deadline(timeout).check()
        return checking.check(self.index, ladder, avoid)

    def solve_many(
        self,
        pairs: Iterable[Iterable[str]] | np.ndarray,
        *,
        avoid: Iterable[str] = (),
        jobs: int | None = None,
        executor: "Executor | None" = None,
        timeout: float | None = None,
    ) -> Ladders:
        """`solve` for pairs of words, or for an integer array of word numbers, shape (n, 2)."""
        from fastpuzzle.ladder.engine import bulk
        from fastpuzzle.ladder.text.numbers import of_pairs

        (index, numbers), avoided = of_pairs(self.index, pairs), word_list("avoid", avoid)
        return bulk.solve_many(index, numbers, [], avoided, jobs, executor, timeout)

    def solve_stream(
        self,
        path: FilePath | Source,
        *,
        avoid: Iterable[str] = (),
        jobs: int | None = None,
        executor: "Executor | None" = None,
        timeout: float | None = None,
    ) -> Iterator["Solved"]:
        """`solve_many` for a file of any size, a block of pairs at a time."""
        from fastpuzzle.ladder.streaming import solve_stream

        return solve_stream(self.index, path, avoid, jobs, executor, timeout)

    def generate(
        self, length: int | None = None, steps: Steps = 4, count: int = 1, **options: Any
    ) -> list[tuple[str, str]]:
        """Different pairs that are `steps` apart, both by common words and by any words.

        The options are those of `generating.Generator`.
        """
        from fastpuzzle.ladder.generating import Generator

        return Generator(self.index, length, steps, **options).pairs(count)

    def generate_ladders(
        self, length: int | None = None, steps: Steps = 4, count: int = 1, **options: Any
    ) -> list[Ladder]:
        """The same puzzles, each as its best ladder of common words."""
        from fastpuzzle.ladder.generating import Generator

        return Generator(self.index, length, steps, **options).ladders(count)

    def stats(
        self, length: int | None = None, *, jobs: int | None = None, timeout: float | None = None
    ) -> Stats:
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

    def _covering(self, length: int | None) -> list[Network]:
        if length is None:
            return self.index.networks()
        index = index_of(self._list, self.index.rules._replace(insert_delete=False))
        return [index.network(index.checked_length(length))]


def _restored(words: Words, rules: Rules) -> Graph:
    return Graph(words, **rules._asdict())
