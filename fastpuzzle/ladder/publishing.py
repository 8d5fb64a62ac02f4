"""Word ladders in a booklet, and on a page to play on."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fastpuzzle._verbs import Answer
from fastpuzzle._verbs.publishing import Publisher, left_out, shared_among
from fastpuzzle.errors import LEVELS, PuzzleError, whole_number
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.picture import rungs
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.page import html

POOL_SIZE, MOST_IN_POOL = 200, 10_000
STEPS = 3, 5, 7, 9  # of a page's own puzzles at each level; the first three are also the most


class Puzzle(NamedTuple):
    graph: Graph
    ladder: Sequence[str]  # a shortest one, which is the key

    @property
    def level(self) -> str:
        return LEVELS[bisect_left(STEPS[:-1], len(self.ladder) - 1)]

    @property
    def rules(self) -> str:
        move = "Change, add or drop" if self.graph.insert_delete else "Change"
        return f"{move} one letter at each step, so that every rung is a word."


def prepared(pairs: Any, words: Any = None, **effort: Any) -> Iterator[Puzzle | Answer]:
    graph = words if isinstance(words, Graph) else Graph(words)
    for number, ladder in enumerate(graph.solve_many(pairs, **effort), 1):
        yield checked(graph, ladder, f"pair {number}")


def checked(graph: Graph, ladder: Sequence[str] | None, place: str) -> Puzzle | Answer:
    if ladder is None:
        return left_out(place, "no ladder joins these words")
    if len(ladder) < 3:
        return left_out(place, "these words leave no rung to fill")
    return Puzzle(graph, ladder)


def generated(
    words: Any = None,
    count: int = POOL_SIZE,
    steps: Any = None,
    seed: int | None = None,
    **wishes: Any,
) -> list[Puzzle | Answer]:
    """`count` puzzles, shared among the levels that the list allows."""
    words = wishes.pop("graph", words)
    graph = words if isinstance(words, Graph) else Graph(words)

    def make(share: int, steps: Any, seed: int) -> Iterator[Puzzle | Answer]:
        made = graph.generate_ladders(steps=steps, count=share, seed=seed, **wishes)
        return (checked(graph, ladder, " ".join(ladder)) for ladder in made)

    count = whole_number("count", count, most=MOST_IN_POOL)
    return shared_among(STEPS if steps is None else [steps], count, seed, make)


def exercise(puzzle: Puzzle) -> Exercise:
    question, key = rungs(puzzle.ladder, filled=False), partial(rungs, puzzle.ladder, filled=True)
    return Exercise("Word ladders", question, key, puzzle.level, rules=puzzle.rules)


def _html(puzzles: list[Puzzle], title: str | None) -> str:
    """The page holds every word that a ladder between its pairs could use."""
    graph, rules = puzzles[0].graph, puzzles[0].rules
    if any(puzzle.rules != rules for puzzle in puzzles):
        raise PuzzleError("a page has one set of rules, but only some of these may add a letter")
    if graph.insert_delete:
        words = {word for edge in graph.edges() for word in edge}
    else:
        lengths = {len(puzzle.ladder[0]) for puzzle in puzzles}
        words = {word for word in graph.numbers if len(word) in lengths}
    pool = []
    for puzzle in puzzles:  # a player may use words that no key would show, so `steps` counts them
        start, *_, end = puzzle.ladder
        pool.append((puzzle.level, {"text": f"{start} {end}", "steps": graph.steps(start, end)}))
    common = {
        "words": " ".join(sorted(words)),
        "insertDelete": graph.insert_delete,
        "rules": rules,
    }
    return html("Word ladder", Path(__file__).with_name("web"), pool, title, common)


PUBLISHER = Publisher(prepared, generated, exercise, _html)
print, page = PUBLISHER.print, PUBLISHER.page
