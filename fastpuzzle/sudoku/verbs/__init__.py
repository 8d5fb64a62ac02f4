"""`fastpuzzle sudoku`."""

from fastpuzzle._verbs import Menu

VERBS = Menu(
    __name__,
    solving="solve count check euler",
    explaining="explain",
    rating="rate",
    generating="generate",
    collections="canon shuffle minimize candidates verify",
    comparing="strategies",
    publishing="print page",
)
