"""Generating puzzles: pairs that common words join in as few steps as any words do.

Every such pair can be had, but the better ones come first: those between base words that need a
detour. Within each grade, no word is an end for a second time while fresh ones make a puzzle.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fastpuzzle._native.kernel import I32, U8
from fastpuzzle._native.random import settle_seed
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._run.scheduling import Executor, map_chunks, ranges
from fastpuzzle.errors import LARGEST, PuzzleError, excerpt, span, whole_number
from fastpuzzle.ladder.engine.ends import Chosen, End, Side, Walk, Wish, choose, find_ends, shuffle
from fastpuzzle.ladder.engine.index import Index, checked_words
from fastpuzzle.ladder.engine.network import Network
from fastpuzzle.words import Words, normalize
from fastpuzzle.words.stems import stems_of

MOST_PUZZLES = 1_000_000
NEIGHBOURS_A_CHUNK = 1 << 21
SHORTEST_DETOUR = 3  # steps
USUAL_LENGTH = 4
MOST_KEPT = 1 << 24  # ends, which spare the later rounds a search

Mask = np.ndarray  # of bools, by node
Grades = Iterator[tuple[Wish, I32]]  # best first, each with the words to search from


class Generated(NamedTuple):
    pairs: list[tuple[str, str]]
    network: Network
    avoided: I32  # by their solutions


class TooFew(PuzzleError):
    """The list has only `found` puzzles with these options."""

    found = 0


def generate(
    index: Index,
    length: int | None = None,
    steps: int | str | tuple[int, int] = 4,
    count: int = 1,
    *,
    end: str | None = None,
    common: Words | None = None,
    common_score: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float | None = None,
) -> Generated:
    """The first `count` puzzles of an order that depends only on the seed.

    `length` is that of the start: 4, or that of a fixed `end`. `steps` is a number or a range.
    Common words are those in the list `common`, or with `common_score` or more. Without either,
    they are the best-scoring third of the words of that length.
    """
    if end is not None and (reason := index.missing(end := normalize(end))):
        raise PuzzleError(reason)
    if end and length not in (None, len(end)) and not index.insert_delete:
        raise PuzzleError(f"{excerpt(end)} has {len(end):,} letters, but length is {length}")
    if length is None:
        length = len(end) if end else USUAL_LENGTH
    least, most = (whole_number("steps", each, most=1 << 30) for each in span("steps", steps))
    count, network = whole_number("count", count, most=MOST_PUZZLES), index.network(length)
    has_length = np.repeat(network.lengths, np.diff(network.first_rows))[network.rows] == length
    is_common = _common(network, has_length, common, common_score)

    letters = _padded_letters(network, min(length + most, network.lengths[-1]))
    flags = is_common.view(np.uint8)
    wish = Wish(network.packed, flags, flags, letters, least, most, settle_seed(seed))
    search = partial(_ends, Deadline(timeout), count, jobs=jobs, executor=executor)
    nodes = _chosen(_grades(network, wish, has_length, end), search, len(flags), count, bool(end))
    if len(nodes) < count:
        found = f"only {len(nodes):,}" if len(nodes) else "no"
        wanted = f"{least:,}" if least == most else f"{least:,} to {most:,}"
        error = TooFew(
            f"the common words of that length make {found} puzzle{'s' * (len(nodes) != 1)} "
            f"of {wanted} steps; try other steps, or a lower common score"
        )
        error.found = len(nodes)
        raise error
    words, (starts, ends) = network.words, nodes.T.tolist()
    pairs = [(words[start], words[end]) for start, end in zip(starts, ends)]
    # The best ladder has the best-scoring words by itself, but knows nothing of a second list.
    avoided = network.avoided if common is None else np.flatnonzero(~is_common).astype(np.int32)
    return Generated(pairs, network, avoided)


def _common(network: Network, has_length: Mask, common: Words | None, score: int | None) -> Mask:
    """Whether a word has the score and is in the list, as far as those are given."""
    found = np.diff(network.links.offsets) > 0
    found[network.unsuitable] = False
    if score is None and common is None:
        scores = np.sort(network.links.scores[has_length])[::-1]
        score = int(scores[len(scores) // 3])
    if score is not None:
        found &= network.links.scores >= np.int64(whole_number("common_score", score, -LARGEST))
    if common is not None:
        groups = (checked_words("common", common).of_length(n, plain=True) for n in network.lengths)
        known = {word for group in groups for word in common.spell(group.letters)}
        found &= [word in known for word in network.spelled()]
    return found


def _padded_letters(network: Network, width: int) -> U8:
    """By node, each word's first letters, counted from 1, and then zeros."""
    padded = np.zeros((len(network.rows), width), np.uint8)
    for letters, first in zip(network.letters, network.first_rows):
        padded[first : first + len(letters), : letters.shape[1]] = letters[:, :width] + 1
    return padded.take(network.rows, axis=0)


def _base_words(network: Network, common: Mask) -> Mask:
    """A lone s at the end reads as a plural, even where a dictionary says otherwise."""
    known = network.is_base
    if nodes := np.flatnonzero(common & (known < 0)).tolist():
        words = [network.words[node] for node in nodes]
        for node, word, stems in zip(nodes, words, stems_of(words)):
            known[node] = word in stems and (word[-1] != "s" or word.endswith("ss"))
    return common & (known > 0)


def _grades(network: Network, wish: Wish, has_length: Mask, end: str | None) -> Grades:
    """The searches go from the starts, or else from the fixed end."""
    links, common = network.links, wish.common.view(bool)
    deepest = links.depths[links.roots.searchsorted(links.roots, "right") - 1]
    may_start = has_length & (links.depths + deepest >= wish.least)
    base = _base_words(network, common)
    detours = [(base, wish.letters)] if wish.most >= SHORTEST_DETOUR else []
    for words, letters in *detours, (base, wish.letters[:0]), (common, wish.letters[:0]):
        starts = np.flatnonzero(words & may_start).astype(np.int32)
        shuffle(wish.seed, starts)
        if end:
            words, starts = words & may_start, network.nodes_of([end])
        yield wish._replace(may_end=words.view(np.uint8), letters=letters), starts


def _chosen(grades: Grades, search: Callable[..., Any], size: int, wanted: int, fixed: bool) -> I32:
    """Pairs of nodes. In each round, a word may be an end more often than in the last.

    A `fixed` end is the word that is searched from, and may be used any number of times.
    """
    latest, partner_of = np.full((2, size), -1, np.int32)
    uses, by_steps, count = np.zeros(size, np.int32), np.zeros(size, np.int64), 0
    chosen = Chosen(Side.array(2 * wanted), latest, uses, by_steps, partner_of)
    pairs = chosen.sides["node"].reshape(-1, 2)[:, :: -1 if fixed else 1]
    for wish, starts in grades:
        most_uses, kept = wanted if fixed else 1, dict[int, np.ndarray]()
        while len(starts):
            free, spent = starts[uses[starts] < most_uses], []
            found = search(wish, free[~np.isin(free, list(kept))])
            for start in free.tolist():
                ends = kept[start] if start in kept else next(found)
                if len(kept) * size < MOST_KEPT:
                    kept[start] = ends
                if (count := choose(chosen, count, start, ends, most_uses)) == wanted:
                    return pairs
                if not ends["steps"].any():
                    spent.append(start)
            starts = starts[~np.isin(starts, spent)]
            most_uses *= 2 if most_uses < 4 else 4
    return pairs[:count]


def _ends(
    deadline: Deadline, wanted: int, wish: Wish, starts: I32, **workers: Any
) -> Iterator[Any]:
    """The ends of each start in turn. Few are searched ahead when few puzzles are wanted."""
    size = min(max(NEIGHBOURS_A_CHUNK // len(wish.packed), 1), 2 * wanted, 32)
    chunks = (starts[part.start : part.stop] for part in ranges(len(starts), size))
    for found in map_chunks(partial(_search, wish, deadline), chunks, **workers):
        yield from found


def _search(wish: Wish, deadline: Deadline, starts: I32) -> list[np.ndarray]:
    deadline.check()
    size = len(wish.common) + 1
    walk = Walk(np.zeros(size, np.uint8), *np.empty((3, size), np.int32))
    ends = np.empty(size, End.dtype)
    room: Any = ends.data
    return [ends[: find_ends(wish, walk, start, room)].copy() for start in starts.tolist()]
