import functools

import pytest

from fastpuzzle import Words


@pytest.fixture(scope="session")
def folder(public):
    return public / "crossword"


@pytest.fixture(scope="session")
def listed(folder):
    """`listed("stwl")` is that public word list."""
    return functools.cache(lambda name: Words.read(folder / f"{name}.dict"))


@pytest.fixture(scope="session")
def english():
    """The bundled words, for the reference checker."""
    return {word.upper() for word in Words.english()}
