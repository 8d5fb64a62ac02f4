"""The scene that every puzzle draws into, which becomes SVG or a part of a page of PDF."""

from collections.abc import Sequence
from typing import NamedTuple

from fastpuzzle.render import svg
from fastpuzzle.render.figures import Figure


class Scene(NamedTuple):
    """Figures in the order in which they are painted, seen through a window at `left`, `top`."""

    width: float
    height: float
    figures: Sequence[Figure]
    title: str  # for those who cannot see it
    left: float = 0
    top: float = 0

    def svg(self) -> str:
        opening = svg.opening(self.left, self.top, self.width, self.height, self.title)
        return f"{opening}\n{svg.elements(self.figures)}\n</svg>"
