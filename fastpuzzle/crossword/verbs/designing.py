"""The verb that makes a whole crossword: design."""

from collections.abc import Iterable, Iterator

from fastpuzzle import crossword
from fastpuzzle._verbs import SEED, Answer, Option, Request, Results, Verb, spaced
from fastpuzzle.crossword import styles
from fastpuzzle.crossword.model import Fill
from fastpuzzle.crossword.verbs import answers
from fastpuzzle.crossword.verbs.options import NO_RELATED, RULES, rules_for
from fastpuzzle.words.options import UNFILTERED


def design(request: Request) -> Results:
    answers.is_for_paper(request)
    names = "size", "style", "symmetry", "no_related", "unfiltered", "seed", "timeout", "jobs"
    wishes = {name: getattr(request, name) for name in names} | rules_for(request)
    entries = [entry for given in request.entry for entry in given.strip(", ").split(",")]
    return spaced(
        _answers(crossword.design_many(entries, count=request.count or 1, **wishes), request)
    )


def _answers(fills: Iterable[Fill], request: Request) -> Iterator[Answer]:
    try:
        yield from (answers.fill_answer(f, request, answers.score_line(f)) for f in fills)
    except TimeoutError as error:
        yield Answer.timeout(str(error), solution=None, reason=str(error))


VERBS = {
    "design": Verb(
        design,
        "make a filled grid around your theme entries",
        "fastpuzzle crossword design RAINCHECK WINDTUNNELS SNOWBOARD --seed 1",
        (
            Option(
                "entry",
                str,
                "theme entries, from the top down; with none, the grid is themeless",
                metavar="ENTRY",
                positional=True,
                many=True,
            ),
            Option("size", int, "the number of rows and of columns; 5 is a mini", 15),
            Option("style", str, "the kind of grid", styles.AMERICAN, choices=styles.STYLES),
            Option("symmetry", str, "of the blocks", styles.ROTATIONAL, choices=styles.SYMMETRIES),
            Option("count", int, "make this many grids, with few words in common", several=True),
            *RULES,
            NO_RELATED,
            UNFILTERED,
            SEED,
            *answers.OPTIONS,
        ),
        answers.FORMATS,
    ),
}
