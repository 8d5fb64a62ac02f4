"""Goes once the pages import `levels` from `solving`."""

from fastpuzzle.crossmath.solving import levels as levels
