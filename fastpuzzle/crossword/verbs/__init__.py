"""`fastpuzzle crossword`."""

from fastpuzzle._verbs import Menu

VERBS = Menu(
    __name__,
    filling="solve fill design",
    inspecting="count match options check",
    publishing="print page",
    comparing="strategies",
    files="arrange convert",
)
