"""The decorators that turn plain functions into machine code.

Importing a kernel module imports neither numba nor LLVM. The first call of one of its kernels
loads the object code of the whole module from the cache, and compiles it if it is not there.

Inside a kernel an array is flat, whatever its shape outside. It offers `a[i]`, `len(a)`,
`for x in a`, the view `a[i:j]`, `a[i:j] = x` and `a[i:j] = b`. Indices are never negative, and
every integer reads as an int64. Kernels cannot allocate: see `memory` for the stack. A global
numpy array is compiled in as a constant, and keeps its shape. Named, mutable fields are in
`records`. There are no lambdas, no recursion and no `isinstance`.

LLVM unrolls a loop of fixed length if that gives under 300 instructions. A module with kernels
can raise this with a global `UNROLL_BUDGET`.
"""

import functools
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

import numpy as np

from fastpuzzle._native import MODULES

I8 = np.ndarray[Any, np.dtype[np.int8]]
I16 = np.ndarray[Any, np.dtype[np.int16]]
U8 = np.ndarray[Any, np.dtype[np.uint8]]
U16 = np.ndarray[Any, np.dtype[np.uint16]]
U32 = np.ndarray[Any, np.dtype[np.uint32]]
U64 = np.ndarray[Any, np.dtype[np.uint64]]
I32 = np.ndarray[Any, np.dtype[np.int32]]
I64 = np.ndarray[Any, np.dtype[np.int64]]
F32 = np.ndarray[Any, np.dtype[np.float32]]
F64 = np.ndarray[Any, np.dtype[np.float64]]
Bytes = U8 | bytes | bytearray | memoryview

Function = TypeVar("Function", bound=Callable[..., Any])

HELPERS: dict[Callable[..., Any], bool] = {}  # each helper, and whether it must be inlined


class Kernel:
    """A function that Python can call, and that runs as machine code without the GIL."""

    # `__call__` is a slot, so that a call reaches the machine code with no Python frame.
    __slots__ = ("__call__", "__dict__")

    def __init__(self, source: Callable[..., Any]) -> None:
        self.source, MODULES[source.__module__] = source, None
        self.__call__ = self._first_call
        functools.update_wrapper(cast(Any, self), source)

    def load(self) -> Callable[..., int]:
        """Make the kernel ready, compiling it if need be."""
        from fastpuzzle._native import loader

        function = loader.function(self.source.__module__, self.source.__name__)
        self.__call__ = function
        return function

    def _first_call(self, *arguments: Any) -> int:
        return self.load()(*arguments)

    def __reduce__(self) -> str:
        return self.source.__name__


def kernel(function: Function) -> Function:
    """Make an entry point. It takes positional arguments, and returns an int or nothing.

    Each parameter is annotated as `int`, `float`, `bool`, one of the array types above, a record,
    `Records[...]`, or a `NamedTuple` of those. Every call checks the arrays' element type and
    contiguity, and the records' size.
    """
    return cast(Function, Kernel(function))


def helper(function: Function) -> Function:
    """Let kernels and other helpers call this function."""
    HELPERS[function] = False
    return function


def inlined(function: Function) -> Function:
    """A helper that is always inlined: for small steps, and for those that return scratch."""
    HELPERS[function] = True
    return function


def primitive(declaration: Function) -> Function:
    """Declare an operation whose code is in `compiler/primitives.py`."""

    @functools.wraps(declaration)
    def outside_a_kernel(*_: Any) -> NoReturn:
        raise TypeError(f"{declaration.__name__} works only inside a kernel")

    return cast(Function, outside_a_kernel)
