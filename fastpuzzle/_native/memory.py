"""Arrays that a kernel makes for itself: on its stack, or as views of others.

Sizes and lane counts are constants: a literal, or a global of the module.
"""

from typing import Any

import numpy as np

from fastpuzzle._native.kernel import primitive


@primitive
def scratch(dtype: type, count: int) -> np.ndarray:
    """An uninitialised array of numbers or records on the stack. Keep the total under 256 KB."""


@primitive
def vectors(dtype: type, lanes: int, count: int) -> np.ndarray:
    """An uninitialised array of vectors on the stack."""


@primitive
def view(array: Any, dtype: type) -> np.ndarray:
    """The same memory as numbers or records of `dtype`. Takes a global constant array too."""


@primitive
def as_vectors(array: np.ndarray, lanes: int) -> np.ndarray:
    """The same memory as vectors."""
