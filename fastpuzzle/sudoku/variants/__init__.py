"""The rules of killer sudoku and the other variants, to be given to a `Shape`."""

# ruff: noqa: F403

from fastpuzzle.sudoku.variants.rules.custom import *
from fastpuzzle.sudoku.variants.rules.lines import *
from fastpuzzle.sudoku.variants.rules.marks import *
from fastpuzzle.sudoku.variants.rules.outside import *
from fastpuzzle.sudoku.variants.rules.sums import *
from fastpuzzle.sudoku.variants.rules.whole import *
from fastpuzzle.sudoku.variants.text import read as read, write as write
