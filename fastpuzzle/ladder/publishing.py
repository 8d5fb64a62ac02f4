"""Word ladders in a booklet, and on a page to play on."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fastpuzzle._io.files import FilePath
from fastpuzzle._native.random import settle_seed
from fastpuzzle._verbs.publishing import (
    LeftOut,
    booklet,
    refuse_with_own_puzzles,
    shared_among,
    whole,
)
from fastpuzzle.errors import LEVELS, PuzzleError, whole_number
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.picture import rungs
from fastpuzzle.render import page as shell
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.words import Words

BOARD = shell.Board(Path(__file__).with_name("web"), "Word ladder")
POOL_SIZE, MOST_IN_POOL = 200, 10_000
STEPS = 3, 5, 7, 9  # of a page's own puzzles at each level; the first three are also the most

Pairs = Iterable[Iterable[str]]


class Puzzle(NamedTuple):
    graph: Graph
    ladder: Sequence[str]  # a shortest one, which is the key


def print(
    pairs: Pairs,
    output: FilePath | None = None,
    *,
    words: Words | Graph | None = None,
    **options: Any,
) -> bytes:
    """A PDF booklet. The options are `answers`, `per_page`, `paper` and `title`."""
    return booklet(map(exercise, whole(prepared(_graph(words), pairs))), output, **options)


def page(
    pairs: Pairs | None = None,
    *,
    words: Words | Graph | None = None,
    title: str | None = None,
    **options: Any,
) -> str:
    """The HTML of a page with these puzzles; or with its own, given `generate`'s options."""
    graph = _graph(words)
    if pairs is None:
        return html(generated(graph, **options), title)
    refuse_with_own_puzzles(options)
    return html(whole(prepared(graph, pairs)), title)


def _graph(words: Words | Graph | None) -> Graph:
    return words if isinstance(words, Graph) else Graph(words)


def prepared(graph: Graph, pairs: Pairs) -> Iterator[Puzzle | LeftOut]:
    """The best ladder of each pair."""
    for number, ladder in enumerate(graph.solve_many(pairs), 1):
        yield checked(graph, ladder, f"pair {number}")


def checked(graph: Graph, ladder: Sequence[str] | None, place: str) -> Puzzle | LeftOut:
    if ladder is None:
        return LeftOut(place, "no ladder joins these words")
    if len(ladder) < 3:
        return LeftOut(place, "these words leave no rung to fill")
    return Puzzle(graph, ladder)


def generated(
    graph: Graph,
    count: int = POOL_SIZE,
    steps: Any = None,
    seed: int | None = None,
    **options: Any,
) -> list[Puzzle]:
    """`count` puzzles, shared among the levels that the list allows."""
    options["seed"] = settle_seed(seed)

    def make(share: int, steps: Any, _: int) -> Iterator[Puzzle]:
        made = graph.generate_ladders(steps=steps, count=share, **options)
        return whole(checked(graph, ladder, f"{ladder[0]} {ladder[-1]}") for ladder in made)

    count = whole_number("count", count, most=MOST_IN_POOL)
    return shared_among(STEPS if steps is None else [steps], count, make)


def _level(ladder: Sequence[str]) -> str:
    return LEVELS[bisect_left(STEPS[:-1], len(ladder) - 1)]


def _rules(graph: Graph) -> str:
    move = "Change, add or drop" if graph.index.rules.insert_delete else "Change"
    return f"{move} one letter at each step, so that every rung is a word."


def exercise(puzzle: Puzzle) -> Exercise:
    graph, ladder = puzzle
    question, key = rungs(ladder, filled=False), partial(rungs, ladder, filled=True)
    return Exercise("Word ladders", question, key, _level(ladder), rules=_rules(graph))


def html(puzzles: Iterable[Puzzle], title: str | None) -> str:
    """The page holds every word that a ladder between its pairs could use."""
    if not (kept := list(puzzles)):
        raise PuzzleError("a page needs at least one puzzle")
    graph, listed = kept[0].graph, [puzzle.ladder for puzzle in kept]
    if len({puzzle.graph.index.rules.insert_delete for puzzle in kept}) > 1:
        raise PuzzleError("a page has one set of rules, but only some of these may add a letter")
    if graph.index.rules.insert_delete:
        words = sorted({word for edge in graph.edges() for word in edge})
    else:
        lengths = {len(ladder[0]) for ladder in listed}
        words = sorted(word for word in graph.numbers if len(word) in lengths)
    pool = [(_level(ladder), _entry(graph, ladder[0], ladder[-1])) for ladder in listed]
    common = {
        "words": " ".join(words),
        "insertDelete": graph.index.rules.insert_delete,
        "rules": _rules(graph),
    }
    return shell.html(BOARD, pool, title, common)


def _entry(graph: Graph, start: str, end: str) -> dict[str, Any]:
    """A player may use words that no key would show, so the fewest steps count those too."""
    return {"text": f"{start} {end}", "steps": graph.steps(start, end)}
