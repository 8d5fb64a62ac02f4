"""`Graph`: every ladder verb, on one word list."""

import itertools
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, TypedDict, Unpack

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Effort
from fastpuzzle.errors import PuzzleError, PuzzleWarning, excerpt
from fastpuzzle.ladder.checking import bad_steps
from fastpuzzle.ladder.engine.index import index_of
from fastpuzzle.ladder.engine.network import NO_NODES, Network
from fastpuzzle.ladder.model import Ladder, Ladders, Stats, Verdict, unfit_note
from fastpuzzle.ladder.solving import Routes
from fastpuzzle.words import Words, normalize

NOTHING: Iterable[str] = ()


class Limits(TypedDict, total=False):
    avoid: Iterable[str]  # words that may not stand between the two ends
    timeout: float | None


class Graph:
    """The words of a list, joined where one letter changes. The default list is English.

    With `insert_delete`, a move may also add or drop a letter. With `any_start`, the start need
    not be in the list. With `unfiltered`, words that are unfit for a classroom may be chosen.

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
        self._list = Words.english() if words is None else words
        self.index = index_of(self._list, insert_delete, any_start, unfiltered)
        self.insert_delete = insert_delete

    def with_insert_delete(self) -> "Graph":
        return Graph(self._list, **self.index.rules._replace(insert_delete=True)._asdict())

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Graph, **self.index.rules._asdict()), (self._list,)

    def __repr__(self) -> str:
        moves = ", with insert and delete moves" * self.insert_delete
        return f"<ladder.Graph: {len(self.index.length_of) - 1:,} words{moves}>"

    @property
    def words(self) -> np.ndarray:
        """Every word, at its number: shortest first, then by falling score, then alphabetical."""
        return self.index.words

    @property
    def numbers(self) -> Mapping[str, int]:
        return MappingProxyType(self.index.number_of)

    def _checked(self, start: str, end: str) -> tuple[Network, str, str]:
        """The network that has both words, and the words as it spells them."""
        start, end = normalize(start), normalize(end)
        index = self.index.with_starts([start])
        if fault := index.fault(start, end):
            raise PuzzleError(fault)
        return index.networks[len(start)], start, end

    def solve(
        self, start: str, end: str, *, avoid: Iterable[str] = NOTHING, timeout: float | None = None
    ) -> Ladder | None:
        """The shortest ladder whose rarest word is commonest, or `None` if there is none."""
        if avoid is NOTHING and timeout is None:
            try:  # checking the words first would take as long as the search
                network = self.index.networks[len(start)]
                found = network.solve(start, end)
                if found or network.avoided is NO_NODES or not network.solve(start, end, NO_NODES):
                    return found
            except (KeyError, TypeError):
                pass
        avoid = word_list(avoid)
        if not (found := self.best(start, end, avoid=avoid, timeout=timeout)):
            _warn(self.note(start, end, avoid))
        return found

    def best(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Ladder | None:
        """`solve`, without a warning."""
        network, start, end = self._checked(start, end)
        Deadline(timeout).check()
        return network.solve(start, end, network.nodes_of(word_list(avoid), network.avoided))

    def steps(self, start: str, end: str, *, avoid: Iterable[str] = ()) -> int | None:
        """The fewest steps by any words of the list, even those that `solve` would not show."""
        network, start, end = self._checked(start, end)
        found = network.solve(start, end, network.nodes_of(word_list(avoid)))
        return None if found is None else found.steps

    def note(self, start: str, end: str, avoid: Iterable[str], shown: Ladder | None = None) -> str:
        """What to say beside the ladder that is shown, or none, if an unfit word would beat it."""
        fewest = self.steps(start, end, avoid=avoid)
        return "" if fewest == (shown and shown.steps) else unfit_note(fewest if shown else None)

    def routes(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Routes:
        """All the shortest ladders, as the moves that lie on one."""
        network, start, end = self._checked(start, end)
        avoided = network.nodes_of(word_list(avoid), network.avoided)
        return Routes(network, start, end, avoided, Deadline(timeout))

    def _heeded(
        self, start: str, end: str, *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Routes:
        """`routes`, with the warning that `solve` gives."""
        avoid = word_list(avoid)  # it may be read twice
        routes = self.routes(start, end, avoid=avoid, timeout=timeout)
        if not routes.count:
            _warn(self.note(start, end, avoid))
        return routes

    def solutions(self, start: str, end: str, **limits: Unpack[Limits]) -> Iterator[Ladder]:
        """Every shortest ladder, lazily and best first."""
        return self._heeded(start, end, **limits).ladders()

    def count(self, start: str, end: str, **limits: Unpack[Limits]) -> int:
        """The exact number of shortest ladders."""
        return self._heeded(start, end, **limits).count

    def hint(self, word: str, end: str, **limits: Unpack[Limits]) -> list[str] | None:
        """The next words that lie on a shortest ladder, best first."""
        return self._heeded(word, end, **limits).hint()

    def draw(self, start: str, end: str, **limits: Unpack[Limits]) -> str | None:
        """An SVG picture of all the shortest ladders."""
        from fastpuzzle.ladder.picture import scene

        routes = self._heeded(start, end, **limits)
        return scene(routes).svg() if routes.count else None

    def check(
        self, ladder: Iterable[str], *, avoid: Iterable[str] = (), timeout: float | None = None
    ) -> Verdict:
        """Whether each step of a player's ladder is a move, and how short it could have been."""
        Deadline(timeout).check()
        words, avoid = _rungs(ladder), word_list(avoid)
        if not words:
            raise PuzzleError("a ladder needs at least one word")
        index = self.index.with_starts(words[:1])
        for step, reason in bad_steps(index, words, set(avoid)):
            return Verdict(False, len(words) - 1, None, step, reason)
        network = index.networks[len(words[0])]
        shortest = network.solve(words[0], words[-1], network.nodes_of(avoid))
        return Verdict(True, len(words) - 1, shortest.steps if shortest else None)

    def solve_many(
        self,
        pairs: Iterable[Iterable[str]] | np.ndarray,
        *,
        avoid: Iterable[str] = (),
        **effort: Unpack[Effort],
    ) -> Ladders:
        """`solve` for pairs of words, or for an integer array of word numbers, shape (n, 2)."""
        from fastpuzzle.ladder.engine.bulk import solve_many
        from fastpuzzle.ladder.text.numbers import of_pairs

        found = solve_many(*of_pairs(self.index, pairs), word_list(avoid), **effort)
        for place, note in itertools.islice(found.notes.items(), 1):
            _warn(f"pair {place + 1:,}: {note}")
        return found

    def generate(self, *arguments: Any, **options: Any) -> list[tuple[str, str]]:
        """`count` different pairs of common words of one `length`, exactly `steps` apart.

        It takes `length`, `steps`, `count`, and the options of `generating.generate`.
        """
        from fastpuzzle.ladder.generating import generate

        return generate(self.index, *arguments, **options).pairs

    def generate_ladders(self, *arguments: Any, **options: Any) -> list[Any]:
        """The same puzzles, each as its best ladder of common words."""
        from fastpuzzle.ladder.generating import generate

        pairs, network, avoided = generate(self.index, *arguments, **options)
        return [network.solve(start, end, avoided) for start, end in pairs]

    def stats(
        self, length: int | None = None, *, jobs: int | None = None, timeout: float | None = None
    ) -> Stats:
        """The size and shape of the graph, or of its words of one length."""
        from fastpuzzle.ladder.measuring import stats

        return stats(self._networks(length), jobs, Deadline(timeout))

    def eccentricities(
        self, length: int | None = None, *, jobs: int | None = None, timeout: float | None = None
    ) -> I32:
        """For each word in the order of `words`, the steps to the farthest that it can reach."""
        from fastpuzzle.ladder.measuring import eccentricities

        networks, deadline = self._networks(length), Deadline(timeout)
        return np.concatenate([NO_NODES, *(eccentricities(n, jobs, deadline) for n in networks)])

    def edges(self, length: int | None = None) -> Iterator[tuple[str, str]]:
        """Each pair of neighbours once, as `networkx.Graph` takes them."""
        return itertools.chain.from_iterable(map(Network.edges, self._networks(length)))

    def _networks(self, length: int | None) -> list[Network]:
        """Those of the whole list, or the one with only the moves within a length."""
        insert_delete, any_start, unfiltered = self.insert_delete and length is None, False, True
        index = index_of(self._list, insert_delete, any_start, unfiltered)
        lengths = index.lengths if length is None else [length]
        return list(dict.fromkeys(map(index.network, lengths)))


def _warn(note: str) -> None:
    if note:
        warnings.warn(note, PuzzleWarning, stacklevel=3)


def word_list(words: Any) -> list[str]:
    """Normalised words, from one or more texts with spaces, commas or the like between them."""
    return re.findall(r"[^\s,;|/]+", " ".join(_texts("avoid", words)))


def _rungs(ladder: Any) -> list[str]:
    """One text is a whole ladder. Of several, each is a rung, even if the player left it blank."""
    texts = _texts("ladder", ladder)
    return word_list(texts) if len(texts) == 1 else texts


def _texts(name: str, words: Any) -> list[str]:
    if not isinstance(words, Iterable):
        raise PuzzleError(f"{name} must be a list of words, not {excerpt(words)}")
    return list(map(normalize, [words] if isinstance(words, str) else words))
