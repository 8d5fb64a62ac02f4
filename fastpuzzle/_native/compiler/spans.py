"""Indexing, slicing and iterating over flat arrays, with bounds checks in checked mode."""

import operator
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin

from fastpuzzle._native.compiler.values import (
    INT64,
    Reference,
    Resolved,
    Span,
    SpanIterator,
    implements,
    item_of,
)

OPEN_END = INT64(2**63 - 1)  # what numba puts for the stop of `a[i:]`


def make(builder: ir.IRBuilder, data: ir.Value, length: ir.Value) -> ir.Value:
    return cgutils.make_anonymous_struct(builder, [data, length])


def length(builder: ir.IRBuilder, span: ir.Value) -> ir.Value:
    return builder.extract_value(span, 1)


def require(context: Any, builder: ir.IRBuilder, low: ir.Value, high: ir.Value) -> None:
    """In checked mode, leave the kernel unless 0 <= low <= high."""
    if config.BOUNDSCHECK:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", low, high)):
            context.call_conv.return_user_exc(builder, IndexError, ("out of bounds",))


def pointer(context: Any, builder: ir.IRBuilder, span: Any, index: Any, count: Any = 1) -> ir.Value:
    """The address of `count` elements from `index` on."""
    size = length(builder, span)
    require(context, builder, index, size)
    count = INT64(count) if isinstance(count, int) else count
    require(context, builder, count, builder.sub(size, index))
    return builder.gep(builder.extract_value(span, 0), [index], inbounds=True)


def pointer_type(context: Any, dtype: types.Type) -> ir.PointerType:
    return (dtype.ir if isinstance(dtype, Reference) else context.get_data_type(dtype)).as_pointer()


def size_of(dtype: types.Type) -> int:
    return 1 if dtype == types.boolean else int(dtype.bitwidth // 8)


def on_stack(context: Any, builder: ir.IRBuilder, dtype: types.Type, count: int) -> ir.Value:
    place = pointer_type(context, dtype)
    with builder.goto_entry_block():
        block = builder.alloca(ir.ArrayType(ir.IntType(8), count * size_of(dtype)))
    block.align = 64 if count * size_of(dtype) >= 16 else 8
    return builder.bitcast(block, place)


def read(context: Any, builder: ir.IRBuilder, dtype: types.Type, place: ir.Value) -> ir.Value:
    """No alignment is assumed: an array that came over a network can start at any byte."""
    if isinstance(dtype, Reference):
        return place
    return context.cast(
        builder, context.unpack_value(builder, dtype, place, 1), dtype, item_of(dtype)
    )


def write(
    context: Any, builder: ir.IRBuilder, dtype: Any, place: Any, value: Any, given: types.Type
) -> None:
    value = context.cast(builder, value, given, dtype)
    if isinstance(dtype, Reference):
        cgutils.raw_memmove(builder, place, value, INT64(1), size_of(dtype))
    else:
        context.pack_value(builder, dtype, value, place, 1)


def _sliced(context: Any, builder: ir.IRBuilder, span: ir.Value, part: ir.Value) -> ir.Value:
    start, stop = builder.extract_value(part, 0), builder.extract_value(part, 1)
    stop = builder.select(builder.icmp_signed("==", stop, OPEN_END), length(builder, span), stop)
    count = builder.sub(stop, start)
    return make(builder, pointer(context, builder, span, start, count), count)


@implements(len, Span)
def _len(_: Span) -> Resolved:
    return types.int64, lambda _, builder, span: length(builder, span)


@implements(operator.getitem, Span, int)
def _get(kind: Span, _: Any) -> Resolved:
    def emit(context: Any, builder: ir.IRBuilder, span: ir.Value, index: ir.Value) -> ir.Value:
        return read(context, builder, kind.dtype, pointer(context, builder, span, index))

    return kind.item, emit


@implements(operator.getitem, Span, types.SliceType)
def _get_slice(kind: Span, part: types.SliceType) -> Resolved:
    return None if part.has_step else (kind, _sliced)


@implements(operator.setitem, Span, int, types.Type)
def _set(kind: Span, _: Any, given: types.Type) -> Resolved:
    def emit(context: Any, builder: ir.IRBuilder, span: Any, index: Any, value: Any) -> None:
        write(context, builder, kind.dtype, pointer(context, builder, span, index), value, given)

    return types.none, emit


@implements(operator.setitem, Span, types.SliceType, types.Type)
def _set_slice(kind: Span, part: types.SliceType, given: types.Type) -> Resolved:
    def fill(context: Any, builder: ir.IRBuilder, span: Any, part: Any, value: Any) -> None:
        into = _sliced(context, builder, span, part)
        with cgutils.for_range(builder, length(builder, into)) as loop:
            _set(kind, None, given)[1](context, builder, into, loop.index, value)

    def copy(context: Any, builder: ir.IRBuilder, span: Any, part: Any, other: Any) -> None:
        into = _sliced(context, builder, span, part)
        count = length(builder, into)
        require(context, builder, builder.sub(length(builder, other), count), INT64(0))
        ends = builder.extract_value(into, 0), builder.extract_value(other, 0)
        cgutils.raw_memmove(builder, *ends, count, size_of(kind.dtype))

    if part.has_step or (isinstance(given, Span) and given != kind):
        return None
    return types.none, copy if given == kind else fill


@lower_builtin("getiter", Span)
def _iterate(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    index = cgutils.alloca_once_value(builder, INT64(0))
    return cgutils.make_anonymous_struct(builder, [values[0], index])


@lower_builtin("iternext", SpanIterator)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: ir.IRBuilder, signature: Any, values: Any, result: Any) -> None:
    span, place = builder.extract_value(values[0], 0), builder.extract_value(values[0], 1)
    index = builder.load(place)
    more = builder.icmp_signed("<", index, length(builder, span))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_get(signature.args[0].span, None)[1](context, builder, span, index))
        builder.store(builder.add(index, INT64(1), flags=["nsw"]), place)
