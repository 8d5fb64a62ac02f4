"""Word lists, which crosswords and ladders share."""

from typing import TYPE_CHECKING

from fastpuzzle._lazy import exports

if TYPE_CHECKING:
    from fastpuzzle.words.lists import SameLength as SameLength, Words as Words
    from fastpuzzle.words.spelling import capitals as capitals, normalize as normalize
else:
    __getattr__, __dir__, __all__ = exports(__name__)
