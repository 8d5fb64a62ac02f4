"""`fastpuzzle ladder`."""

from fastpuzzle._verbs import Menu

VERBS = Menu(
    __name__,
    solving="solve count check hint",
    generating="generate print page",
    graph="stats edges",
)
