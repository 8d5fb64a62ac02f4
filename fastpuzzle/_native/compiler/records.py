"""Reading, writing and making records."""

import inspect
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    typeof_impl,
)

from fastpuzzle._native.compiler import spans
from fastpuzzle._native.compiler.values import INT64, Maker, Reference, Span, element_type, item_of
from fastpuzzle._native.records import Record, RecordClass


def _field_type(kind: Reference, name: str) -> types.Type:
    element, length = kind.record._members[name]
    return item_of(element_type(element)) if length is None else Span(element_type(element))


def _place(
    context: Any, builder: ir.IRBuilder, kind: Reference, record: Any, name: str
) -> tuple[types.Type, ir.Value]:
    """A field's element type and address."""
    dtype = element_type(kind.record._members[name][0])
    start = builder.bitcast(record, cgutils.voidptr_t)
    place = builder.gep(start, [INT64(kind.record.dtype.fields[name][1])], inbounds=True)
    return dtype, builder.bitcast(place, spans.pointer_type(context, dtype))


@infer_getattr
class _Fields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> types.Type | None:
        return _field_type(kind, name) if name in kind.record._members else None


@lower_getattr_generic(Reference)
def _get(context: Any, builder: ir.IRBuilder, kind: Reference, record: Any, name: str) -> Any:
    dtype, place = _place(context, builder, kind, record, name)
    if (length := kind.record._members[name][1]) is not None:
        return spans.make(builder, place, INT64(length))
    return spans.read(context, builder, dtype, place)


@lower_setattr_generic(Reference)
def _set(context: Any, builder: ir.IRBuilder, signature: Any, values: Any, name: str) -> None:
    kind, given = signature.args
    if isinstance(given, Span):
        raise TypeError(f"{name} is an array: assign to {name}[:]")
    spans.write(
        context, builder, *_place(context, builder, kind, values[0], name), values[1], given
    )


def register_all() -> None:
    """Call this after importing the kernel module, which is what declares its records."""
    makers = {record: _maker(Reference(record)) for record in Record.__subclasses__()}
    typeof_impl.register(RecordClass)(lambda record, _: makers[record])


def _maker(kind: Reference) -> Maker:
    """`Step(...)` takes the fields that are numbers by name, and the leading ones by position."""
    fields = {name: _field_type(kind, name) for name in kind.record._members}
    numbers = {name: t for name, t in fields.items() if not isinstance(t, Span | Reference)}
    either = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = inspect.Signature([inspect.Parameter(name, either, default=0) for name in numbers])

    class Typing(AbstractTemplate):
        key = kind.record

        def generic(self, given: tuple[Any, ...], keywords: Any) -> Any:
            if list(fields)[: len(given)] != list(numbers)[: len(given)]:
                return None
            parameters.bind(*given, **keywords)
            return kind(*numbers.values()).replace(pysig=parameters)

    @lower_builtin(kind.record, types.VarArg(types.Any))
    def make(context: Any, builder: ir.IRBuilder, _: Any, values: Any) -> ir.Value:
        record = spans.on_stack(context, builder, kind, 1)
        cgutils.memset(builder, record, INT64(kind.bitwidth // 8), 0)
        for (name, given), value in zip(numbers.items(), values):
            spans.write(
                context, builder, *_place(context, builder, kind, record, name), value, given
            )
        return record

    return Maker(Typing, kind)
