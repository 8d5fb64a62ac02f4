"""The two value types that kernels add to numba: vectors and flat arrays."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

INT32, INT64 = ir.IntType(32), ir.IntType(64)

Emit = Callable[..., Any]  # (context, builder, *values) -> value
Resolved = tuple[types.Type, Emit] | None


class Vector(types.Type):
    def __init__(self, dtype: types.Integer, lanes: int) -> None:
        self.dtype, self.lanes, self.bitwidth = dtype, lanes, dtype.bitwidth * lanes
        self.ir = ir.VectorType(ir.IntType(dtype.bitwidth), lanes)
        super().__init__(f"{dtype}x{lanes}")


class Span(types.IterableType):
    """A pointer and a length. It compiles and indexes faster than numba's own arrays."""

    def __init__(self, dtype: types.Type) -> None:
        self.dtype = dtype
        self.item = types.int64 if isinstance(dtype, types.Integer) else dtype
        super().__init__(f"Span({dtype})")

    @property
    def iterator_type(self) -> "SpanIterator":
        return SpanIterator(self)


class SpanIterator(types.SimpleIteratorType):
    def __init__(self, span: Span) -> None:
        self.span = span
        super().__init__(f"iter({span})", span.item)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.ir)


@register_model(Span)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, span: Span) -> None:
        members = [("data", types.CPointer(span.dtype)), ("length", types.int64)]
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
