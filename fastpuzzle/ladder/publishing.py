"""Word ladders in a booklet, and on a page to play on."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from fastpuzzle._io.files import FilePath
from fastpuzzle._verbs import Answer
from fastpuzzle._verbs.publishing import Publisher, left_out
from fastpuzzle.errors import PuzzleError
from fastpuzzle.ladder.functions import Vocabulary, graph_of
from fastpuzzle.ladder.generating import TooFew
from fastpuzzle.ladder.graph import Graph
from fastpuzzle.ladder.picture import rungs
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.page import html

STEPS = {"easy": 3, "medium": 5, "hard": 7, "expert": 9}  # of a page's own puzzles, and the most


class Puzzle(NamedTuple):
    graph: Graph
    ladder: Sequence[str]  # a shortest one, which is the key

    @property
    def level(self) -> str:
        return next((name for name in STEPS if len(self.ladder) - 1 <= STEPS[name]), "expert")

    @property
    def rules(self) -> str:
        move = "Change, add or drop" if self.graph.insert_delete else "Change"
        return f"{move} one letter at each step, so that every rung is a word."


def prepared(pairs: Any, words: Graph, **effort: Any) -> Iterator[Puzzle | Answer]:
    ladders = words.solve_many(pairs, **effort)
    for at, ladder in enumerate(ladders):
        yield checked(words, ladder, f"pair {at + 1}", ladders.notes.get(at))


def checked(
    graph: Graph, ladder: Sequence[str] | None, place: str, note: str | None
) -> Puzzle | Answer:
    if ladder is None:
        return left_out(place, note or "no ladder joins these words")
    if len(ladder) < 3:
        return left_out(place, "these words leave no rung to fill")
    return Puzzle(graph, ladder)


def _generated(count: int, level: str, seed: int, words: Graph, **wishes: Any) -> list[Puzzle]:
    """A small list or a fixed end may have fewer than `count` at a level, and then gives those."""
    generate = partial(words.generate_ladders, steps=STEPS[level], seed=seed, **wishes)
    try:
        ladders = generate(count=count)
    except TooFew as error:
        if not error.found:
            raise
        ladders = generate(count=error.found)
    return [Puzzle(words, ladder) for ladder in ladders]


def exercise(puzzle: Puzzle) -> Exercise:
    question, key = rungs(puzzle.ladder, filled=False), partial(rungs, puzzle.ladder, filled=True)
    return Exercise("Word ladders", question, key, puzzle.level, rules=puzzle.rules)


def _html(puzzles: list[Puzzle], title: str | None) -> str:
    """The page holds every word that a ladder between its pairs could use."""
    graph, rules = puzzles[0].graph, puzzles[0].rules
    if any(puzzle.rules != rules for puzzle in puzzles):
        raise PuzzleError(
            "a page has one set of rules, but only some of these may add a letter; "
            "--insert-delete lets them all"
        )
    if graph.insert_delete:
        words = {word for edge in graph.edges() for word in edge}
    else:
        lengths = {len(puzzle.ladder[0]) for puzzle in puzzles}
        words = {word for word in graph.numbers if len(word) in lengths}
    pool, index = [], graph.index.with_starts(puzzle.ladder[0] for puzzle in puzzles)
    for puzzle in puzzles:  # a player may use words that no key would show, so `steps` counts them
        start, *_, end = puzzle.ladder
        network = index.network(len(start))
        shortest = network.solve(start, end, network.nodes_of(index.only_starts))
        pool.append(
            (puzzle.level, {"text": f"{start} {end}", "steps": shortest and shortest.steps})
        )
    common = {
        "words": " ".join(sorted(words)),
        "insertDelete": graph.insert_delete,
        "rules": rules,
    }
    return html("Word ladder", Path(__file__).with_name("web"), pool, title, common)


PUBLISHER = Publisher(prepared, _generated, lambda **_: (200, 10_000), exercise, _html)


def print(
    puzzles: Any, output: FilePath | None = None, *, words: Vocabulary = None, **options: Any
) -> bytes:
    """The bytes of a PDF. It takes `answers`, `per_page`, `paper`, `title` and a graph's rules."""
    graph = graph_of(words, options)
    return PUBLISHER.print(puzzles, output, words=graph, **options)


def page(puzzles: Any = None, *, words: Vocabulary = None, **options: Any) -> str:
    """The HTML of a page with these pairs; or with its own, given options for generating."""
    graph = graph_of(words, options)
    return PUBLISHER.page(puzzles, words=graph, **options)
