"""`fastpuzzle crossword`: solve, fill, count, match, options and check."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import Source
from fastpuzzle._run.deadline import Deadline
from fastpuzzle._verbs import SEED, Answer, Block, Option, Request, Status, Verb, inputs, to_json
from fastpuzzle.crossword import file_verbs, records, text
from fastpuzzle.crossword.filling import Attempt, all_fills
from fastpuzzle.crossword.flaws import listing
from fastpuzzle.crossword.grid import Fill, Grid
from fastpuzzle.crossword.matching import scored_matches
from fastpuzzle.crossword.probing import DEAD_END, FILLS
from fastpuzzle.crossword.problem import Problem
from fastpuzzle.crossword.slots import OPEN, place_of
from fastpuzzle.crossword.solving import with_bank
from fastpuzzle.errors import LARGEST, PuzzleError
from fastpuzzle.words.options import WORD_OPTIONS, comma_separated, words_for

Results = Iterable[Answer | Block]


def solve(request: Request) -> Results:
    _check_limit(request)

    def solved(grid: Grid) -> Results:
        return _fills(request, with_bank(grid), {}, 0, None)

    return _each_grid(request, request.puzzle, solved, with_words=True, apart=True)


def fill(request: Request) -> Results:
    _check_limit(request)
    if request.all and request.improve:
        raise PuzzleError("--improve is for one fill, so it cannot go with --all")
    rules = _rules(request)

    def filled(grid: Grid) -> Results:
        grid = _region(grid, request)
        return _fills(request, grid, rules(grid), request.seed or 0, request.improve)

    return _each_grid(request, request.grid, filled, apart=True)


def count(request: Request) -> Results:
    rules = _rules(request)

    def counted(grid: Grid) -> Results:
        total = crossword.count(
            _region(grid, request),
            **rules(grid),
            limit=request.limit,
            timeout=request.timeout,
            jobs=request.jobs,
            executor=request.executor,
        )
        yield Answer.counted(total, request.limit)

    return _each_grid(request, request.grid, counted)


def match(request: Request) -> Results:
    words, scores = scored_matches(request.pattern, words_for(request))
    words, data = words[: request.limit], {"status": "matched" if words else "unmatched"}
    listed = [{"word": w, "score": s} for w, s in zip(words, scores) if request.format == "json"]
    lines = map("{};{}".format, words, scores) if request.scores else words
    yield Answer({**data, "words": listed}, _lines(lines), Status.OK if words else Status.FAILED)


def options(request: Request) -> Results:
    rules = _rules(request)

    def probed(grid: Grid) -> Results:
        slot = grid.slot(request.slot)
        effort = {"prove": request.prove, "timeout": request.timeout, "jobs": request.jobs}
        found = crossword.options(_region(grid, request), slot.name, **rules(grid), **effort)
        alive = any(outlook != DEAD_END for _, _, outlook in found)
        data = {"status": "listed" if alive else "unsolvable", "slot": slot.name}
        lines = (word if outlook == FILLS else f"{word}\t{outlook}" for word, _, outlook in found)
        yield Answer(
            {**data, "words": [candidate._asdict() for candidate in found]},
            _lines(lines),
            Status.OK if alive else Status.FAILED,
            "" if found else f"{slot.name}: no word fits {grid.entry(slot)}",
        )

    return _each_grid(request, [request.grid], probed)


def check(request: Request) -> Results:
    rules = _rules(request)

    def checked(grid: Grid) -> Results:
        report = crossword.check(grid, **rules(grid), strict=request.strict)
        data = {"status": "valid" if report else "invalid", **report._asdict()}
        yield Answer(data, str(report), Status.OK if report else Status.FAILED)

    return _each_grid(request, request.grid, checked)


def _check_limit(request: Request) -> None:
    if request.limit and not request.all:
        raise PuzzleError("--limit cuts a listing short, so it needs --all")


def _rules(request: Request) -> Callable[[Grid], dict[str, Any]]:
    """The words and rules for a grid. One that brings its own words uses those by default."""
    words = words_for(request, low_scores=True)
    rules = {"words": words, "min_score": request.min_score, "max_shared": request.max_shared}
    return lambda grid: rules | {"words": None} if grid.bank and not request.words else rules


def _region(grid: Grid, request: Request) -> Grid:
    return grid.region(*comma_separated(request.region)) if request.region else grid


def _lines(lines: Iterable[str]) -> str | bytes:
    return "\n".join(lines) or b""


def _each_grid(
    request: Request,
    sources: Iterable[Source],
    run: Callable[[Grid], Results],
    with_words: bool = False,
    apart: bool = False,
) -> Iterator[Answer | Block]:
    """With `apart`, a blank line stands between one file's grids and the next one's."""
    for number, source in enumerate(sources):
        if number and apart and request.format == "text":
            yield Block(b"\n", 0)
        place = ""
        try:
            grid, place = text.load(source, with_words), f"{source.name}: "
            yield from run(grid)
        except TimeoutError as error:
            yield Answer.timeout(f"{place}{error}", reason=str(error))
        except PuzzleError as error:
            yield Answer.error("", error)._replace(message=f"{place}{error}")


def _fills(
    request: Request, grid: Grid, rules: dict[str, Any], seed: int, improve: float | None
) -> Results:
    if request.all:
        return _every_fill(request, Problem(grid, **rules), seed)
    done = crossword.attempt(grid, **rules, seed=seed, improve=improve, timeout=request.timeout)
    if done.fill is None:
        return [_failure(done)]
    scored = rules.get("words") is not None
    answer = _answer(done.fill, request.format, scored)
    remarks = [_score_line(done.fill) if scored else "", answer.message]
    if scored and OPEN not in grid.cells and not grid.details.format:
        remarks.append("nothing to fill: the grid has no open cell (.), and X is a letter")
    if loose := [place_of(cell, grid.width) for cell in grid.loose_cells]:
        remarks.append(f"left open, as in no slot: {listing([f'({place})' for place in loose])}")
    return [answer._replace(message="\n".join(filter(None, remarks)))]


def _every_fill(request: Request, problem: Problem, seed: int) -> Results:
    gap = ""
    for rows in all_fills(problem, seed, Deadline(request.timeout), request.limit or LARGEST):
        if isinstance(rows, Attempt):
            failure = _failure(rows)
            yield failure._replace(text=f"{gap}{failure.text!s}")
        elif request.format == "text":
            yield Block((gap + problem.texts(rows)[:-1]).encode(), len(rows))
            gap = "\n"
        elif request.format == "json":
            lines = records.json_lines(problem.fills(rows), not problem.bank, to_json)
            yield Block(lines.encode(errors="replace"), len(rows))
        else:
            yield from (_answer(f, request.format, not problem.bank) for f in problem.fills(rows))


def _failure(attempt: Attempt) -> Answer:
    answer = Answer.timeout if attempt.status == "timeout" else Answer.unsolvable
    return answer(attempt.reason, solution=None, reason=attempt.reason, slots=attempt.slots)


def _answer(fill: Fill, format: str, scored: bool) -> Answer:
    if format != "json":
        return Answer({}, text.render(fill, format), message=text.losses(fill, format), drawn=True)
    return Answer(records.record(fill, scored), "")


def _score_line(fill: Fill) -> str:
    worst = ", ".join(f"{name} {word} {score}" for name, word, score in fill.worst())
    return f"mean score {fill.mean_score:.1f}; worst: {worst}" if worst else ""


GRIDS = inputs("grid", "one grid each: a pattern, .ipuz or .puz")
ALL = Option("all", bool, "list every one, with a blank line between them", False)
LIMIT = Option("limit", int, "with --all, stop after this many")
REGION = Option("region", str, "fill only the cells of these slots", metavar="SLOT,...", many=True)
RULES = (
    *WORD_OPTIONS,
    Option("max_shared", int, "the longest run of letters that two entries may share"),
)

VERBS = {
    "solve": Verb(
        solve,
        "place each of a Crosswords-101 puzzle's words in its grid",
        "fastpuzzle crossword solve data/crossword/rivers.txt",
        (inputs("puzzle", "one grid each, followed by its words"), ALL, LIMIT),
        text.FORMATS,
    ),
    "fill": Verb(
        fill,
        "fill a grid from a scored word list",
        "fastpuzzle crossword fill data/crossword/themed.txt",
        (
            GRIDS,
            *RULES,
            REGION,
            SEED,
            Option("improve", float, "keep raising the score for this long", metavar="SECONDS"),
            ALL,
            LIMIT,
        ),
        text.FORMATS,
    ),
    "count": Verb(
        count,
        "count the fills in which no word is used twice",
        "fastpuzzle crossword count data/crossword/mini.txt --min-score 50",
        (GRIDS, *RULES, REGION, LIMIT._replace(help="stop at this many, and print N+")),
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
            LIMIT._replace(help="list only this many"),
        ),
    ),
    "options": Verb(
        options,
        "list the words that can still go in a slot, and mark the dead ends",
        "fastpuzzle crossword options data/crossword/mini.txt 1D",
        (
            Option("grid", Source, "a pattern, .ipuz or .puz, or -", None, "GRID", positional=True),
            Option("slot", str, "such as 17A", positional=True),
            *RULES,
            REGION,
            Option("prove", bool, "search until no word is left unknown", False),
        ),
    ),
    "check": Verb(
        check,
        "say what is wrong with a fill or a pattern",
        "fastpuzzle crossword check data/crossword/mini.txt",
        (GRIDS, *RULES, Option("strict", bool, "fail on what is otherwise only a note", False)),
    ),
    **file_verbs.VERBS,
}
