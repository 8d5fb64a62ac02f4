"""`fastpuzzle crossword`."""

from fastpuzzle._verbs import Menu

VERBS = Menu(
    __name__,
    filling="solve fill",
    inspecting="count match options check",
    files="arrange convert",
)
