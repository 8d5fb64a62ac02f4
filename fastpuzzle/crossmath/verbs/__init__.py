"""`fastpuzzle crossmath`."""

from fastpuzzle._verbs import Menu

VERBS = Menu(
    __name__,
    generating="generate print page",
    solving="solve count check rate verify",
)
