"""The IR of the operations that `bits`, `memory` and `vector` declare."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from llvmlite.ir import IRBuilder as Builder
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin

from fastpuzzle._native import bits, memory, vector
from fastpuzzle._native.compiler import spans
from fastpuzzle._native.compiler.values import (
    INT32,
    INT64,
    BitIterator,
    Maker,
    Resolved,
    Span,
    Vector,
    implements,
)

Dtype, Constant = types.NumberClass, types.IntegerLiteral
ZERO_IS_DEFINED = ir.IntType(1)(0)
Combine = Callable[[Builder, Vector, ir.Value, ir.Value], ir.Value]


def _llvm(builder: Builder, name: str, kind: Vector, result: ir.Type, *values: Any) -> ir.Value:
    """Call one of LLVM's vector intrinsics. A `?` in its name stands for the signedness."""
    name = name.replace("?", "s" if kind.dtype.signed else "u")
    signature = ir.FunctionType(result, [value.type for value in values])
    name = f"llvm.{name}.v{kind.lanes}i{kind.dtype.bitwidth}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


def _splat(builder: Builder, kind: Vector, value: ir.Value) -> ir.Value:
    if value.type == kind.ir:
        return value
    first = builder.insert_element(kind.ir(None), builder.trunc(value, kind.ir.element), INT32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT32, kind.lanes)(None))


def _lanewise(functions: tuple[Any, ...], combine: Combine) -> None:
    def resolve(a: Any, b: Any) -> Resolved:
        kind = a if isinstance(a, Vector) else b
        if isinstance(a, Vector) and isinstance(b, Vector) and a != b:
            return None
        return kind, lambda _, builder, x, y: combine(
            builder, kind, _splat(builder, kind, x), _splat(builder, kind, y)
        )

    for function in functions:
        for pattern in (Vector, Vector), (Vector, int), (int, Vector):
            implements(function, *pattern)(resolve)


def _instruction(name: str) -> Combine:
    return lambda builder, _, a, b: getattr(builder, name)(a, b)


def _comparison(relation: str) -> Combine:
    def compare(builder: Builder, kind: Vector, a: ir.Value, b: ir.Value) -> ir.Value:
        test = builder.icmp_signed if kind.dtype.signed else builder.icmp_unsigned
        return builder.sext(test(relation, a, b), kind.ir)

    return compare


_lanewise((operator.and_, operator.iand), _instruction("and_"))
_lanewise((operator.or_, operator.ior), _instruction("or_"))
_lanewise((operator.xor, operator.ixor), _instruction("xor"))
_lanewise((operator.add, operator.iadd), _instruction("add"))
_lanewise((operator.sub, operator.isub), _instruction("sub"))
_lanewise((operator.mul, operator.imul), _instruction("mul"))
_lanewise((operator.lshift, operator.ilshift), _instruction("shl"))
_lanewise(
    (operator.rshift, operator.irshift),
    lambda b, kind, x, y: b.ashr(x, y) if kind.dtype.signed else b.lshr(x, y),
)
_lanewise((vector.minimum,), lambda b, kind, x, y: _llvm(b, "?min", kind, kind.ir, x, y))
_lanewise((vector.maximum,), lambda b, kind, x, y: _llvm(b, "?max", kind, kind.ir, x, y))
for _name, _relation in zip(
    ("eq", "ne", "lt", "le", "gt", "ge"), ("==", "!=", "<", "<=", ">", ">=")
):
    _lanewise((getattr(operator, _name),), _comparison(_relation))


@implements(operator.invert, Vector)
def _invert(kind: Vector) -> Resolved:
    return kind, lambda _, builder, value: builder.not_(value)


@implements(operator.getitem, Vector, int)
def _lane(kind: Vector, _: Any) -> Resolved:
    def emit(context: Any, builder: Builder, value: ir.Value, index: ir.Value) -> ir.Value:
        spans.require(context, builder, index, INT64(kind.lanes - 1))
        return context.cast(builder, builder.extract_element(value, index), kind.dtype, types.int64)

    return types.int64, emit


@implements(vector.splat, Dtype, Constant, int)
def _broadcast(dtype: Any, lanes: Any, _: Any) -> Resolved:
    kind = Vector(dtype.instance_type, lanes.literal_value)
    return kind, lambda _, builder, _dtype, _lanes, value: _splat(builder, kind, value)


@implements(vector.load, Span, int, Constant)
def _load(array: Span, _: Any, lanes: Any) -> Resolved:
    kind = Vector(array.dtype, lanes.literal_value)

    def emit(context: Any, builder: Builder, span: Any, index: Any, _: Any) -> ir.Value:
        place = spans.pointer(context, builder, span, index, kind.lanes)
        return builder.load(builder.bitcast(place, kind.ir.as_pointer()), align=1)

    return kind, emit


@implements(vector.store, Span, int, Vector)
def _store(array: Span, _: Any, kind: Vector) -> Resolved:
    def emit(context: Any, builder: Builder, span: Any, index: Any, value: Any) -> None:
        place = spans.pointer(context, builder, span, index, kind.lanes)
        builder.store(value, builder.bitcast(place, kind.ir.as_pointer()), align=1)

    return (types.none, emit) if array.dtype == kind.dtype else None


def _nonzero(builder: Builder, flags: ir.Value) -> ir.Value:
    return builder.icmp_unsigned("!=", flags, flags.type(None))


@implements(vector.where, Vector)
def _where(kind: Vector) -> Resolved:
    packed = ir.IntType(kind.lanes)
    return types.int64, lambda _, b, flags: b.zext(b.bitcast(_nonzero(b, flags), packed), INT64)


@implements(vector.spread, Dtype, Constant, int)
def _spread(dtype: Any, lanes: Any, _: Any) -> Resolved:
    kind = Vector(dtype.instance_type, lanes.literal_value)

    def emit(_: Any, builder: Builder, _dtype: Any, _lanes: Any, members: ir.Value) -> ir.Value:
        packed = builder.trunc(members, ir.IntType(kind.lanes))
        flags = builder.bitcast(packed, ir.VectorType(ir.IntType(1), kind.lanes))
        return builder.sext(flags, kind.ir)

    return kind, emit


@implements(vector.select, Vector, Vector, Vector)
def _select(_: Vector, kind: Vector, other: Vector) -> Resolved:
    if kind != other:
        return None
    return kind, lambda _, builder, flags, a, b: builder.select(_nonzero(builder, flags), a, b)


@implements(vector.convert, Vector, Dtype)
def _convert(old: Vector, dtype: Any) -> Resolved:
    new = Vector(dtype.instance_type, old.lanes)
    widen = "sext" if old.dtype.signed else "zext"
    name = "bitcast" if new.ir == old.ir else widen if new.bitwidth > old.bitwidth else "trunc"
    return new, lambda _, builder, value, _dtype: getattr(builder, name)(value, new.ir)


@implements(vector.lookup, Vector, Vector)
def _lookup(table: Vector, picks: Vector) -> Resolved:
    kind = Vector(table.dtype, picks.lanes)

    def emit(_: Any, builder: Builder, values: ir.Value, indices: ir.Value) -> ir.Value:
        """LLVM knows this pattern, and makes one instruction of it where the CPU has one."""
        indices = builder.and_(indices, _splat(builder, picks, INT64(table.lanes - 1)))
        result = kind.ir(None)
        for lane in map(INT32, range(kind.lanes)):
            value = builder.extract_element(values, builder.extract_element(indices, lane))
            result = builder.insert_element(result, value, lane)
        return result

    return kind, emit


def _reduction(function: Any, name: str) -> None:
    @implements(function, Vector)
    def resolve(kind: Vector) -> Resolved:
        def emit(context: Any, builder: Builder, value: ir.Value) -> ir.Value:
            lane = _llvm(builder, f"vector.reduce.{name}", kind, kind.ir.element, value)
            return context.cast(builder, lane, kind.dtype, types.int64)

        return types.int64, emit


_reduction(vector.union, "or")
_reduction(vector.total, "add")
_reduction(vector.smallest, "?min")
_reduction(vector.largest, "?max")


def register_shuffles() -> None:
    """Call this after importing the kernel module, which is what makes its shuffles."""
    for function, picks in vector.SHUFFLES.items():
        _shuffle(function, ir.VectorType(INT32, len(picks))(picks))


def _shuffle(function: Any, picks: ir.Constant) -> None:
    @implements(function, Vector, Vector)
    def resolve(kind: Vector, _: Vector) -> Resolved:
        result = Vector(kind.dtype, picks.type.count)
        return result, lambda _, builder, a, b: builder.shuffle_vector(a, b, picks)


@implements(bits.popcount, Vector)
def _popcount_lanes(kind: Vector) -> Resolved:
    return kind, lambda _, builder, value: _llvm(builder, "ctpop", kind, kind.ir, value)


@implements(bits.popcount, int)
def _popcount(_: Any) -> Resolved:
    return types.int64, lambda _, builder, value: builder.ctpop(value)


@implements(bits.lowest_bit, int)
def _lowest_bit(_: Any) -> Resolved:
    return types.int64, lambda _, builder, value: builder.cttz(value, ZERO_IS_DEFINED)


@implements(bits.highest_bit, int)
def _highest_bit(_: Any) -> Resolved:
    return types.int64, lambda _, b, value: b.sub(INT64(63), b.ctlz(value, ZERO_IS_DEFINED))


@implements(bits.shift_right, int, int)
def _shift_right(*_: Any) -> Resolved:
    return types.int64, lambda _, builder, value, distance: builder.lshr(value, distance)


@implements(bits.bits, int)
def _bits(_: Any) -> Resolved:
    return BitIterator(), lambda _, builder, mask: cgutils.alloca_once_value(builder, mask)


@lower_builtin("iternext", BitIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(_: Any, builder: Builder, _signature: Any, values: Any, result: Any) -> None:
    left = builder.load(values[0])
    result.set_valid(builder.icmp_unsigned("!=", left, INT64(0)))
    result.yield_(builder.cttz(left, ZERO_IS_DEFINED))
    builder.store(builder.and_(left, builder.sub(left, INT64(1))), values[0])


def _on_stack(dtype: types.Type, count: int) -> Resolved:
    def emit(context: Any, builder: Builder, *_: Any) -> ir.Value:
        return spans.make(builder, spans.on_stack(context, builder, dtype, count), INT64(count))

    return Span(dtype), emit


@implements(memory.scratch, Dtype, Constant)
@implements(memory.scratch, Maker, Constant)
def _scratch(dtype: Any, count: Any) -> Resolved:
    return _on_stack(dtype.instance_type, count.literal_value)


@implements(memory.vectors, Dtype, Constant, Constant)
def _vectors(dtype: Any, lanes: Any, count: Any) -> Resolved:
    return _on_stack(Vector(dtype.instance_type, lanes.literal_value), count.literal_value)


def _recast(old: Span | types.Array, dtype: types.Type) -> Resolved:
    def emit(context: Any, builder: Builder, array: ir.Value, _: Any) -> ir.Value:
        parts = context.make_helper(builder, old, array)
        count = parts.length if isinstance(old, Span) else parts.nitems
        size = builder.mul(count, INT64(spans.size_of(old.dtype)))
        data = builder.bitcast(parts.data, spans.pointer_type(context, dtype))
        return spans.make(builder, data, builder.udiv(size, INT64(spans.size_of(dtype))))

    return Span(dtype), emit


@implements(memory.view, Span, Dtype)
@implements(memory.view, Span, Maker)
@implements(memory.view, types.Array, Maker)
@implements(memory.view, types.Array, Dtype)
def _view(old: Span | types.Array, dtype: Any) -> Resolved:
    return _recast(old, dtype.instance_type)


@implements(memory.as_vectors, Span, Constant)
def _as_vectors(old: Span, lanes: Any) -> Resolved:
    return _recast(old, Vector(old.dtype, lanes.literal_value))
