"""Crossmath puzzles in a booklet, and on a page to play on."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fastpuzzle import crossmath
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import Answer
from fastpuzzle._verbs.publishing import Publisher, left_out
from fastpuzzle.crossmath.model import Puzzle, as_list
from fastpuzzle.crossmath.picture import bare, special_rules
from fastpuzzle.crossmath.text.column import Grids
from fastpuzzle.errors import LEVELS, PuzzleError, whole_number
from fastpuzzle.render.exercise import Exercise
from fastpuzzle.render.page import html

MOST_EQUATIONS = 1_000_000  # in a generated pool, which is then about 30 MB
LARGEST_PAGE = 1 << 27  # bytes
EQUATIONS = {"easy": 8, "medium": 13, "hard": 17, "expert": 22}


def prepared(puzzles: Any, **effort: Any) -> Iterator[Puzzle | Answer]:
    from fastpuzzle.crossmath.solving import levels  # `generate` need not compile the solver

    listed = as_list([puzzles] if isinstance(puzzles, Puzzle) else puzzles)
    for number, (puzzle, level) in enumerate(zip(listed, levels(listed, **effort)), 1):
        yield Puzzle.of(puzzle.packed, level=level) if level else left_out(f"puzzle {number}")


def read_page(source: Source) -> tuple[str, Iterator[Puzzle | Answer]]:
    """The title and the puzzles of a page, in its order, so that it can be built again."""
    from html import unescape

    head, _, rest = source.text(LARGEST_PAGE).partition('<script id="puzzles"')
    try:
        title = unescape(re.split("</?title>", head, maxsplit=2)[1])
        pool = json.loads(re.split("[<>]", rest, maxsplit=2)[1])
        return title, prepared([text for level in LEVELS for text in pool.get(level, ())])
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
        raise PuzzleError(f"{source.name}: this is not a page that fastpuzzle wrote") from None


def _generated(count: int, level: str, seed: int, **wishes: Any) -> list[Puzzle]:
    is_boxed = wishes.get("width") or wishes.get("height")  # then it may hold only a few equations
    wishes = wishes if is_boxed else {"equations": EQUATIONS[level]} | wishes
    return crossmath.generate_many(count, level=level, seed=seed, **wishes)


def _pool_size(equations: Any = EQUATIONS["easy"], **_: Any) -> tuple[int, int]:
    return 300, MOST_EQUATIONS // whole_number("equations", equations, most=MOST_EQUATIONS)


def exercise(puzzle: Puzzle) -> Exercise:
    bank = ["Use each number below the grid once."] if puzzle.bank else []
    rules = ["Make every equation true, across and down.", *bank, *special_rules(puzzle)]
    if not puzzle.left_to_right and _order_matters(puzzle):
        rules.append("× and ÷ come before + and −.")
    return Exercise(
        "Crossmath",
        bare(puzzle),
        lambda: bare(puzzle.solution or crossmath.solve(puzzle) or puzzle),
        puzzle.level or "",
        rules=" ".join(rules),
    )


def _order_matters(puzzle: Puzzle) -> bool:
    rows = puzzle.rows
    lines = ("".join(map(str, line)) for line in (*rows, *zip(*rows)))
    return any(re.search(r"[-+][\d?]+[*/]", line) for line in lines)


def _html(puzzles: list[Puzzle], title: str | None) -> str:
    """The page holds the puzzles' text and nothing else about them."""
    texts = Grids(b"".join(each.packed for each in puzzles), len(puzzles)).values()
    pool = zip((each.level for each in puzzles), map(_tight, texts))
    return html("Crossmath", Path(__file__).with_name("web"), pool, title)


def _tight(text: str) -> str:
    """Without the spaces that line its columns up."""
    while "  " in text:
        text = text.replace("  ", " ")
    return text.replace(" \n", "\n").replace("\n ", "\n").strip()


PUBLISHER = Publisher(prepared, _generated, _pool_size, exercise, _html)
print, page = PUBLISHER.print, PUBLISHER.page
