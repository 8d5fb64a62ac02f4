"""Calls from a kernel to machine code that was compiled apart from it."""

from typing import Any

from fastpuzzle._native.kernel import primitive


@primitive
def call(address: int, *arguments: Any) -> int:  # type: ignore[empty-body]
    """Call another module's kernel, whose address `loader.address_of` gives, or a C function.

    Nothing checks the arguments against its parameters. A record is passed as a pointer, an array
    as a pointer and a length, and a tuple as its members.
    """
