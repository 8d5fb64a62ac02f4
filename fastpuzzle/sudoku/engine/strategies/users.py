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


@functools.lru_cache(32)
def as_c_function(function: Callable[..., Any], shape: Shape) -> Any:
    """A C function of the masks, which returns 1 if the strategy fails; or None for Python code.

    Keep the result for as long as its `address` is in use.
    """
    numba: Any = sys.modules.get("numba")
    if numba is None or not numba.extending.is_jitted(function):
        return None
    types, units = numba.types, shape.units
    arguments = types.uint32[::1], numba.typeof(units)
    with not_counted():
        try:
            result = numba.typeof(function).get_call_type(function.typingctx, arguments, {})  # type: ignore[attr-defined]
            returns_masks = isinstance(result.return_type, types.Array)
            if returns_masks and isinstance(result.return_type.dtype, types.Integer):
                narrow = numba.njit(_narrowing(function))
            elif isinstance(result.return_type, types.NoneType | types.Number | types.Boolean):
                narrow = function
            else:
                return None
            signature = types.int64(types.CPointer(types.uint32), types.int64)
            return numba.cfunc(signature)(_guarded(narrow, units, numba.carray))
        except (numba.core.errors.NumbaError, TypeError, AttributeError):
            return None  # Python calls it then, and shows whatever is wrong with it


def _narrowing(function: Callable[..., Any]) -> Callable[..., None]:
    def narrow(masks: U32, units: Any) -> None:
        left = function(masks.copy(), units).ravel()
        if len(left) != len(masks):
            raise ValueError
        for cell in range(len(masks)):
            masks[cell] = left[cell]

    return narrow


def _guarded(function: Any, units: Any, as_array: Any) -> Callable[..., int]:
    def call(masks: Any, cells: int) -> int:
        try:
            function(as_array(masks, cells), units)
        except Exception:
            return 1
        return 0

    return call
