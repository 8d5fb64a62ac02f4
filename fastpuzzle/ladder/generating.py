"""Generating puzzles: pairs that common words join in as few steps as any words do.

Every such pair can be had, but the better ones come first: those between base words that need a
detour. Within each grade, no word is an end for a second time while fresh ones make a puzzle.
"""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from fastpuzzle._native.kernel import I32
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import map_chunks, ranges
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, span, whole_number
from fastpuzzle.ladder.engine.ends import Chosen, End, Side, Walk, Wish, choose, find_ends, shuffle
from fastpuzzle.ladder.engine.index import Index, checked_words
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.ladder.model import Ladder
from fastpuzzle.words import Words, normalize
from fastpuzzle.words.stems import is_inflected

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_PUZZLES = 1_000_000
NEIGHBOURS_A_CHUNK = 1 << 21
SHORTEST_DETOUR = 3  # steps
USUAL_LENGTH = 4
MOST_KEPT = 1 << 24  # ends, which spare the later rounds a search


class Generator:
    """Makes each puzzle once, in an order that depends only on the seed.

    `length` is that of the start: 4, or that of a fixed `end`. `steps` is a number or a range.
    Common words are those in the list `common`, or with `common_score` or more. Without either,
    they are the best-scoring third of the words of that length.
    """

    def __init__(
        self,
        index: Index,
        length: int | None,
        steps: Any,
        *,
        end: str | None = None,
        common: Words | None = None,
        common_score: int | None = None,
        seed: int | None = None,
        jobs: int | None = None,
        executor: "Executor | None" = None,
        timeout: float | None = None,
    ) -> None:
        self.end, self.workers = _end(index, end, length), (jobs, executor)
        usual = len(self.end) if self.end else USUAL_LENGTH
        self.length = index.checked_length(usual if length is None else length)
        self.steps = [whole_number("steps", each, most=1 << 30) for each in span("steps", steps)]
        self.network = index.filtered(self.length)
        self.common = _common(self.network, self.length, common, common_score)
        self.avoided = self.network.avoided  # by the solutions, where scores do not see to that
        if common is not None:
            self.avoided = np.flatnonzero(~self.common).astype(np.int32)
        self.seed, self.deadline = settle_seed(seed), Deadline(timeout)

    def pairs(self, count: int) -> list[tuple[str, str]]:
        """The first `count` puzzles, or an error if there are not so many."""
        count, words = whole_number("count", count, most=MOST_PUZZLES), self.network.words
        nodes = self._chosen(count)[:, :: -1 if self.end else 1]
        if len(nodes) < count:
            found = f"only {len(nodes):,}" if len(nodes) else "no"
            steps = " to ".join(f"{each:,}" for each in sorted(set(self.steps)))
            raise PuzzleError(
                f"the common words of that length make {found} puzzle{'s' * (len(nodes) != 1)} "
                f"of {steps} steps; try other steps, or a lower common score"
            )
        return [(words[start], words[end]) for start, end in zip(*nodes.T.tolist())]

    def ladders(self, count: int) -> list[Ladder]:
        from fastpuzzle.ladder.engine.solver import Solver

        solver = Solver(self.network)
        return [cast(Ladder, solver.solve(*pair, self.avoided)) for pair in self.pairs(count)]

    def _chosen(self, wanted: int) -> I32:
        """Pairs of nodes. In each round, a word may be an end more often than in the last."""
        size, count = len(self.common), 0
        latest, partner_of = np.full((2, size), -1, np.int32)
        uses, by_steps = np.zeros(size, np.int32), np.zeros(size, np.int64)
        chosen = Chosen(Side.array(2 * wanted), latest, uses, by_steps, partner_of)
        for wish, starts in self._grades():
            most_uses, kept = wanted if self.end else 1, dict[int, np.ndarray]()
            while len(starts) and count < wanted:
                spent = []
                for start, ends in self._ends(wish, starts[uses[starts] < most_uses], kept):
                    count = choose(chosen, count, start, ends, most_uses)
                    if count == wanted:
                        return chosen.sides["node"].reshape(-1, 2)
                    if not ends["steps"].any():
                        spent.append(start)
                starts = starts[~np.isin(starts, spent)]
                most_uses *= 2 if most_uses < 4 else 4
        return chosen.sides["node"].reshape(-1, 2)[:count]

    def _grades(self) -> Iterator[tuple[Wish, I32]]:
        """Best first, each with the words to search from: the starts, or else the fixed end."""
        network, links, (least, most) = self.network, self.network.links, self.steps
        base, sizes = _base_words(network, self.common), [len(g.scores) for g in network.groups]
        may_start = np.repeat(network.lengths, sizes).take(network.rows) == self.length
        deepest = links.depths[links.roots.searchsorted(links.roots, "right") - 1]
        may_start &= links.depths + deepest >= least
        letters = network.padded_letters(min(self.length + most, network.lengths[-1]))
        detours = [(base, letters)] if most >= SHORTEST_DETOUR else []
        for words, rows in *detours, (base, letters[:0]), (self.common, letters[:0]):
            starts = np.flatnonzero(words & may_start).astype(np.int32)
            shuffle(self.seed, starts)
            if self.end:
                words, starts = words & may_start, np.array([network.node_of[self.end]], np.int32)
            flags = self.common.view(np.uint8), words.view(np.uint8)
            yield Wish(network.packed, *flags, rows, least, most, self.seed), starts

    def _ends(
        self, wish: Wish, starts: I32, kept: dict[int, np.ndarray]
    ) -> Iterator[tuple[int, np.ndarray]]:
        new = starts[~np.isin(starts, list(kept))] if kept else starts
        size = min(max(NEIGHBOURS_A_CHUNK // len(wish.packed), 1), 32)
        chunks = (new[part.start : part.stop] for part in ranges(len(new), size))
        found = itertools.chain.from_iterable(
            map_chunks(partial(_ends_of, wish, self.deadline), chunks, *self.workers)
        )
        for start in starts.tolist():
            ends = kept[start] if start in kept else next(found)
            if len(kept) * len(wish.common) < MOST_KEPT:
                kept[start] = ends
            yield start, ends


def _ends_of(wish: Wish, deadline: Deadline, starts: I32) -> list[np.ndarray]:
    deadline.check()
    size = len(wish.common) + 1
    walk = Walk(np.zeros(size, np.uint8), *np.empty((3, size), np.int32))
    ends = np.empty(size, End.dtype)
    room: Any = ends.data
    return [ends[: find_ends(wish, walk, start, room)].copy() for start in starts.tolist()]


def _end(index: Index, end: str | None, length: int | None) -> str | None:
    if end is None:
        return None
    end = normalize(end)
    if reason := index.missing(end):
        raise PuzzleError(reason)
    if length not in (None, len(end)) and not index.insert_delete:
        raise PuzzleError(f"{excerpt(end)} has {len(end):,} letters, but length is {length}")
    return end


def _common(network: Network, length: int, common: Words | None, score: int | None) -> np.ndarray:
    """By node, whether a word has the score and is in the list, as far as those are given."""
    found: np.ndarray = np.diff(network.links.offsets) > 0
    found[network.unsuitable] = False
    if score is None and common is None:
        scores = network.groups[network.lengths.index(length)].scores
        score = int(scores[len(scores) // 3])
    if score is not None:
        found &= network.links.scores >= np.int64(whole_number("common_score", score, -LARGEST))
    if common is not None:
        groups = (checked_words("common", common).of_length(n, plain=True) for n in network.lengths)
        known = {word for group in groups for word in common.spell(group.letters)}
        found &= [word in known for word in network.spelled()]
    return found


def _base_words(network: Network, common: np.ndarray) -> np.ndarray:
    """A lone s at the end reads as a plural, even where a dictionary says otherwise."""
    known = network.is_base
    for node in np.flatnonzero(common & (known < 0)).tolist():
        word = network.words[node]
        known[node] = (word[-1] != "s" or word.endswith("ss")) and not is_inflected(word)
    return common & (known > 0)
