"""What the kernels of all puzzles share: their vocabulary, compiler and cache."""


class CompileError(RuntimeError):
    """A kernel module could not be compiled or loaded. The message says what to do."""
