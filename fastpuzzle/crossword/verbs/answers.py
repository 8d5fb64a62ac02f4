"""Fills as results, in each format."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from fastpuzzle._verbs import Answer, Encoded, Option, Request, Table, to_json
from fastpuzzle._verbs.publishing import ANSWERS, FOR_PDF, on_paper
from fastpuzzle.crossword import text
from fastpuzzle.crossword.model import Fill

TITLE = Option("title", str, "the puzzle's title")
AUTHOR = Option("author", str, "the puzzle's author")
OPTIONS = TITLE, AUTHOR, ANSWERS, *FOR_PDF  # of every verb that answers with a grid
FORMATS = *text.FORMATS, "pdf"


def is_for_paper(request: Request) -> bool:
    """Here a title belongs to the puzzle, so it goes with every format."""
    return on_paper(Request(**vars(request) | {"title": None}))


def fill_answer(
    fill: Fill,
    request: Request,
    *remarks: str,
    scored: bool = True,
    whole: bool = False,
    **data: Any,
) -> Answer:
    """The grid in the format asked for. `whole` is as for `text.render`, and `data` is for JSON."""
    fill, format = _titled(fill, request), request.format
    message = "\n".join(filter(None, [*remarks, text.losses(fill, format, whole)]))
    if is_for_paper(request):
        from fastpuzzle.crossword.publishing import exercise

        return Answer({}, message=message, exercise=partial(exercise, fill))
    if format == "json":
        entries = [_entry(fill, at, scored) for at in range(len(fill.slots))]
        return Answer(_summary(fill, scored) | {"entries": entries} | data, message=message)
    if format == "svg":
        from fastpuzzle.crossword.picture import scene

        return Answer({}, message=message, picture=partial(scene, fill))
    document = text.render(fill, format, whole)
    return Answer({}, document, message=message, document=document)


def json_table(fills: Sequence[Fill], request: Request, scored: bool) -> Table:
    """For many fills of one grid. They share most entries, so each of those is encoded once."""
    runs = [slot.cells(fills[0].width) for slot in fills[0].slots]
    parts, known, answers = [slice(r.start, r.stop, r.step) for r in runs], dict[Any, str](), []
    for fill in fills:
        entries = [
            known.get(key) or known.setdefault(key, to_json(_entry(fill, key[0], scored)))
            for key in enumerate(map(fill.cells.__getitem__, parts))
        ]
        summary = _summary(_titled(fill, request), scored)
        answers.append(Answer(summary | {"entries": Encoded(f"[{','.join(entries)}]")}))
    return Table.of(answers)


def _titled(fill: Fill, request: Request) -> Fill:
    if request.title is None and request.author is None:
        return fill
    heads_the_page = request.title and request.format == "pdf"
    return fill.with_details(title="" if heads_the_page else request.title, author=request.author)


def _summary(fill: Fill, scored: bool) -> dict[str, Any]:
    worst = [fill.slots[at].name for at in fill._lowest()]
    scores = {"mean_score": fill.mean_score, "worst": worst} if scored else {}
    texts = {field: text for field, text in fill.details.texts.items() if text}
    block = {"block": fill.block} if fill.bars else {}  # an X in no slot may then be a letter
    return {"status": "solved", "solution": fill.rows, **block, **scores, **texts}


def _entry(fill: Fill, at: int, scored: bool) -> dict[str, Any]:
    slot = fill.slots[at]
    return {
        "slot": slot.name,
        "number": slot.number,
        "direction": slot.direction,
        "row": slot.row,
        "column": slot.column,
        "word": fill._entry(slot),
        "score": fill._scores.get(at) if scored else None,
        "clue": fill.details.clues.get(slot.name),
    }
