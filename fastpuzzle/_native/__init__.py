"""What the kernels of all puzzles share: their vocabulary, compiler and cache."""

MODULES: dict[str, None] = {}  # the imported modules that have kernels

# What a call can raise. Kernels get these as their `self`, and not from CPython's symbols, to which
# numba gives another meaning once it is imported.
ERRORS = TypeError, IndexError


class CompileError(RuntimeError):
    """A kernel module could not be compiled or loaded. The message says what to do."""
