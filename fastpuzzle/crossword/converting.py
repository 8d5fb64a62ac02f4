"""A crossword from one format to another, with its clues, title and author."""

import os
from collections.abc import Mapping
from typing import Any

from fastpuzzle import crossword
from fastpuzzle._io.files import FilePath, Source
from fastpuzzle.crossword.model import Grid
from fastpuzzle.crossword.text import read, write
from fastpuzzle.crossword.text.clues import read_clues
from fastpuzzle.words import Words


def convert(
    grid: Grid | FilePath,
    output: FilePath | None = None,
    *,
    clues: Mapping[Any, str] | Words | FilePath | None = None,
    title: str | None = None,
    author: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """A grid or the one in a file, with these texts; written to `output` in its ending's format.

    `clues` is the path of a file of clues, or what `Grid.with_clues` takes.
    """
    grid = grid if isinstance(grid, Grid) else read(grid, encoding=encoding)
    if isinstance(clues, str | os.PathLike):
        grid = read_clues(grid, Source.file(clues, encoding))
    elif clues is not None:
        grid = grid.with_clues(clues)
    grid = grid.with_details(title=title, author=author)
    if output is not None and Source.file(output).name.lower().endswith(".pdf"):
        crossword.print(grid, output)
    elif output is not None:
        write(grid, output)
    return grid
