"""The model's old place, until every module imports `model`."""

from fastpuzzle.crossword.model import Fill as Fill, Grid as Grid
