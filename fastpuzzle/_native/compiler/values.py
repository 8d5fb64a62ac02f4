"""The types that kernels add to numba: vectors, flat arrays, records and sets of bits."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from fastpuzzle._native.records import RecordClass

INT32, INT64 = ir.IntType(32), ir.IntType(64)

Emit = Callable[..., Any]  # (context, builder, *values) -> value
Resolved = tuple[types.Type, Emit] | None


class Vector(types.Type):
    def __init__(self, dtype: types.Integer, lanes: int) -> None:
        self.dtype, self.lanes, self.bitwidth = dtype, lanes, dtype.bitwidth * lanes
        self.ir = ir.VectorType(ir.IntType(dtype.bitwidth), lanes)
        super().__init__(f"{dtype}x{lanes}")


class Reference(types.Type):
    """The address of a record."""

    def __init__(self, record: Any) -> None:
        self.record, self.bitwidth = record, 8 * record.dtype.itemsize
        self.ir = ir.ArrayType(ir.IntType(8), record.dtype.itemsize)
        super().__init__(f"{record.__module__}.{record.__name__}")


class Maker(types.Function):
    """A record class. Like one of numpy's scalar types, it has an `instance_type`."""

    def __init__(self, template: type, instance_type: Reference) -> None:
        self.instance_type = instance_type
        super().__init__(template)


def element_type(element: Any) -> types.Type:
    """numba's type for a record class or for one of numpy's scalar types."""
    if isinstance(element, RecordClass):
        return Reference(element)
    return numba.from_dtype(np.dtype(element))


def item_of(dtype: types.Type) -> types.Type:
    """What an element reads as."""
    return types.int64 if isinstance(dtype, types.Integer) else dtype


class Span(types.IterableType):
    """A pointer and a length. It compiles and indexes faster than numba's own arrays."""

    def __init__(self, dtype: types.Type) -> None:
        self.dtype, self.item = dtype, item_of(dtype)
        super().__init__(f"Span({dtype})")

    @property
    def iterator_type(self) -> "SpanIterator":
        return SpanIterator(self)


class SpanIterator(types.SimpleIteratorType):
    def __init__(self, span: Span) -> None:
        self.span = span
        super().__init__(f"iter({span})", span.item)


class BitIterator(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("bits", types.int64)


register_model(Maker)(models.OpaqueModel)


@register_model(BitIterator)
class _BitIteratorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, iterator: BitIterator) -> None:
        super().__init__(manager, iterator, INT64.as_pointer())  # to the bits that are left


@register_model(Reference)
class _ReferenceModel(models.PrimitiveModel):
    def __init__(self, manager: Any, reference: Reference) -> None:
        super().__init__(manager, reference, reference.ir.as_pointer())


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.ir)


@register_model(Span)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        data = span.dtype if isinstance(span.dtype, Reference) else types.CPointer(span.dtype)
        members = [("data", data), ("length", types.int64)]
        super().__init__(manager, span, members)


@register_model(SpanIterator)
class _SpanIteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: SpanIterator) -> None:
        members = [("span", iterator.span), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


def implements(function: Any, *pattern: Any) -> Callable[[Callable[..., Resolved]], Any]:
    """Give `function` its code, for arguments that are instances of `pattern`.

    The decorated function takes the argument types, and returns the result type and a function
    that emits the IR. Where the pattern says `int`, any integer is first cast to an int64.
    """
    accepted = [(types.Integer, types.Boolean) if kind is int else kind for kind in pattern]

    def register(resolve: Callable[..., Resolved]) -> Any:
        class Typing(AbstractTemplate):
            def generic(self, given: tuple[Any, ...], keywords: Any) -> Any:
                if len(given) != len(pattern) or not all(map(isinstance, given, accepted)):
                    return None
                cast = [types.int64 if k is int else t for k, t in zip(pattern, given)]
                resolved = resolve(*cast)
                return resolved and resolved[0](*cast)

        def lower(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> Any:
            resolved = resolve(*signature.args)
            assert resolved
            result = resolved[1](context, builder, *values)
            return context.get_dummy_value() if resolved[0] == types.none else result

        Typing.key = function
        infer_global(function, types.Function(Typing))
        lower_builtin(function, *(types.Integer if k is int else k for k in pattern))(lower)
        return resolve

    return register
