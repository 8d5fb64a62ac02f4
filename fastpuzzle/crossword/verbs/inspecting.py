"""The verbs that tell something of a grid or a pattern: count, match, options and check."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import Source
from fastpuzzle._verbs import Answer, Encoded, Option, Request, Results, Status, Verb
from fastpuzzle.crossword.matching import matches
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.styles import AMERICAN, STYLES
from fastpuzzle.crossword.verbs.options import GRIDS, REGION, RULES, each_grid
from fastpuzzle.words.options import WORD_OPTIONS, words_for


def count(request: Request, grid: Grid, **rules: Any) -> Results:
    total = crossword.count(grid, **rules, limit=request.limit, **request.effort)
    yield Answer.counted(total, request.limit)


def match(request: Request) -> Results:
    group, ranks = matches(request.pattern, words_for(request), None)
    ranks = ranks[: request.limit]
    words, scores = group.spelt(ranks), group.scores[ranks].tolist()
    data: dict[str, Any] = {"status": "matched" if words else "unmatched"}
    if request.format == "json":  # a word has only letters, so nothing needs escaping
        listed = ",".join([f'{{"word":"{w}","score":{s}}}' for w, s in zip(words, scores)])
        data["words"] = Encoded(f"[{listed}]")
    text = _lines(map("{};{}".format, words, scores) if request.scores else words)
    yield Answer(data, text, Status.OK if words else Status.FAILED)


def options(request: Request, grid: Grid, **rules: Any) -> Results:
    from fastpuzzle.crossword.probing import DEAD_END, FILLS, OUTLOOKS

    slot = grid.slot(request.slot).name
    effort = {"prove": request.prove, "timeout": request.timeout, "jobs": request.jobs}
    found = crossword.options(grid, slot, **rules, limit=request.limit, **effort)
    found.sort(key=lambda candidate: OUTLOOKS.index(candidate.outlook))
    words = [candidate._asdict() for candidate in found]
    lines = _lines(word if outlook == FILLS else f"{word}\t{outlook}" for word, _, outlook in found)
    if found and found[0].outlook != DEAD_END:
        return [Answer({"status": "listed", "slot": slot, "words": words}, lines)]
    lack = "leads to a fill" if request.limit else f"fits {grid.entry(slot).replace('*', '.')}"
    message = "" if found else f"{slot}: no word {lack}"
    return [Answer.unsolvable(message, slot=slot, words=words)._replace(text=lines)]


def check(request: Request, grid: Grid, **rules: Any) -> Results:
    report = crossword.check(grid, **rules, style=request.style, strict=request.strict)
    data = {"status": "valid" if report else "invalid", **report._asdict()}
    yield Answer(data, str(report), Status.OK if report else Status.FAILED)


def _lines(lines: Iterable[str]) -> str | bytes:
    return "\n".join(lines) or b""


VERBS = {
    "count": Verb(
        partial(each_grid, count),
        "count the fills in which no word is used twice",
        "fastpuzzle crossword count data/crossword/mini.txt --min-score 50",
        (GRIDS, *RULES, REGION, Option("limit", int, "stop at this many, and print N+")),
        distributed=True,
    ),
    "match": Verb(
        match,
        "list the words that fit a pattern, best score first",
        "fastpuzzle crossword match _A_E --limit 10",
        (
            Option("pattern", str, "letters, and _ . or ? for any letter", positional=True),
            *WORD_OPTIONS,
            Option("scores", bool, "print WORD;SCORE", False),
            Option("limit", int, "list only this many"),
        ),
    ),
    "options": Verb(
        partial(each_grid, options),
        "list the words that can still go in a slot, those that work first",
        "fastpuzzle crossword options data/crossword/mini.txt 1D",
        (
            Option("grid", Source, "a grid's file, or -", None, "GRID", positional=True),
            Option("slot", str, "such as 17A", positional=True),
            *RULES,
            REGION,
            Option("limit", int, "list only the first N words that are not dead ends"),
            Option("prove", bool, "search until no word is left unknown", False),
        ),
    ),
    "check": Verb(
        partial(each_grid, check),
        "say what is wrong with a fill or a pattern",
        "fastpuzzle crossword check data/crossword/mini.txt",
        (
            GRIDS,
            *RULES,
            Option("style", str, "whose customs the notes follow", AMERICAN, choices=STYLES),
            Option("strict", bool, "fail on what is otherwise only a note", False),
        ),
    ),
}
