"""Many scenes as one SVG document."""

from fastpuzzle.render.svg import sheet as sheet
