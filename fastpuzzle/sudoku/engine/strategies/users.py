"""Call a user's own strategy: from Python, or from the kernel if numba compiles it."""

import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from fastpuzzle._native.kernel import U32
from fastpuzzle._run.deadline import not_counted
from fastpuzzle.errors import PuzzleError
from fastpuzzle.sudoku.shape import Shape


def advice(name: str, function: Callable[..., Any], masks: U32, shape: Shape) -> Any:
    """The candidates that a user's strategy leaves."""
    copy = masks.flatten()
    result = function(copy, shape.units)
    left = copy if result is None or np.isscalar(result) else np.asarray(result)
    if left.size != masks.size or left.dtype.kind not in "iu":
        raise PuzzleError(f"{name} must leave a whole number for each of the cells")
    return left.astype(np.uint32).reshape(masks.shape)


@functools.cache  # which also keeps the code at its `address` alive
def as_c_function(function: Any, shape: Shape) -> Any:
    """A C function of the masks, which returns 1 if the strategy fails; or None for Python code."""
    numba: Any = sys.modules.get("numba")
    if numba is None or not numba.extending.is_jitted(function):
        return None
    types, units = numba.types, shape.units

    def call(pointer: Any, cells: int) -> int:
        masks = numba.carray(pointer, cells)
        try:
            if in_place:
                function(masks, units)
            else:
                for cell, left in enumerate(function(masks.copy(), units).reshape(cells)):
                    masks[cell] &= left
        except Exception:
            return 1
        return 0

    try:
        with not_counted():
            arguments = types.uint32[::1], numba.typeof(units)
            result = numba.typeof(function).get_call_type(function.typingctx, arguments, {})
            in_place = isinstance(result.return_type, types.NoneType | types.Number | types.Boolean)
            return numba.cfunc(types.int64(types.CPointer(types.uint32), types.int64))(call)
    except (numba.core.errors.NumbaError, TypeError, AttributeError):
        return None  # Python calls it then, and shows whatever is wrong with it
