"""Only until `describing` calls `Steps`."""

from typing import Any

from fastpuzzle.sudoku.reasoning.steps import Steps


def Walk(pipeline: Any, extent: int, timeout: Any, batch: Any) -> Steps:
    return Steps(batch, pipeline, timeout, extent)
