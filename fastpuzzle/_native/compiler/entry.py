"""The two ways into a kernel `k`.

`c_k` follows the C convention: a record is a pointer, an array is a pointer and a length, and
tuples are spread out.
`python_k` is a CPython built-in function. It checks its arguments through the buffer protocol,
releases the GIL and calls `c_k`.
"""

import ctypes
import functools
import typing
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from fastpuzzle._native import ERRORS, calling
from fastpuzzle._native.compiler import spans
from fastpuzzle._native.compiler.values import (
    INT32,
    INT64,
    Reference,
    Resolved,
    Span,
    element_type,
    implements,
    item_of,
)
from fastpuzzle._native.kernel import Bytes
from fastpuzzle._native.records import RecordClass, Records, element_of

POINTER, VOID = ir.IntType(8).as_pointer(), ir.VoidType()
FAULT = INT64(-(2**63))  # what `c_k` returns if the kernel raised
SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}

# `Py_buffer`: buf, obj, len, itemsize, readonly, ndim, format, and four pointers not used here.
BUFFER = ir.LiteralStructType([POINTER, POINTER, INT64, INT64, INT32, INT32, *[POINTER] * 5])
DATA, BYTES, ITEM_SIZE, FORMAT = 0, 2, 3, 6
CONTIGUOUS, CONTIGUOUS_WITH_FORMAT = INT32(0x38), INT32(0x3C)
LITTLE_ENDIAN = "@=<"  # what may come before a format's code, as it does for an unaligned array
FORMAT_CODES = {"u": "BHILQ", "i": "bhilq", "f": "fd"}

PYTHON_API = {
    "PyBuffer_Release": (VOID, POINTER),
    "PyErr_Occurred": (POINTER,),
    "PyErr_SetString": (VOID, POINTER, POINTER),
    "PyEval_RestoreThread": (VOID, POINTER),
    "PyEval_SaveThread": (POINTER,),
    "PyFloat_AsDouble": (ir.DoubleType(), POINTER),
    "PyLong_AsLongLong": (INT64, POINTER),
    "PyLong_FromLongLong": (POINTER, INT64),
    "PyObject_GetBuffer": (INT32, POINTER, POINTER, INT32),
    "PyObject_IsTrue": (INT32, POINTER),
    "PyTuple_GetItem": (POINTER, POINTER, INT64),
}
assert ctypes.sizeof(ctypes.c_void_p) == 8, "kernels need a 64-bit Python"


def _annotations(owner: Any) -> dict[str, types.Type]:
    hints = typing.get_type_hints(owner)
    return {name: _numba_type(hint) for name, hint in hints.items() if name != "return"}


def _numba_type(hint: Any) -> types.Type:
    if hint in SCALARS:
        return SCALARS[hint]
    if hint == Bytes:
        return Span(types.uint8)
    if typing.get_origin(hint) in (np.ndarray, Records):
        return Span(element_type(element_of(hint)))
    if isinstance(hint, RecordClass):
        return Reference(hint)
    if hasattr(hint, "_fields"):
        return types.BaseTuple.from_types(list(_annotations(hint).values()), hint)
    raise TypeError(f"a kernel cannot take a {hint}")


def parameter_types(source: Callable[..., Any]) -> tuple[types.Type, ...]:
    return tuple(_annotations(source).values())


def wrappers(source: Callable[..., Any], compiled: Any) -> ir.Module:
    module = compiled.target_context.create_module(source.__name__)
    c_entry = _c_entry(module, source.__name__, compiled)
    _PythonEntry(module, source.__name__, compiled.target_context).emit(source, c_entry)
    return module


def _spread(context: Any, kind: types.Type) -> list[ir.Type]:
    if isinstance(kind, types.BaseTuple):
        return [part for member in kind for part in _spread(context, member)]
    value = context.get_value_type(kind)
    return list(value.elements) if isinstance(kind, Span) else [value]


def _gather(context: Any, builder: ir.IRBuilder, kind: Any, parts: Iterator[Any]) -> ir.Value:
    if isinstance(kind, types.BaseTuple):
        members = [_gather(context, builder, member, parts) for member in kind]
        return context.make_tuple(builder, kind, members)
    return spans.make(builder, next(parts), next(parts)) if isinstance(kind, Span) else next(parts)


def _c_entry(module: ir.Module, name: str, compiled: Any) -> ir.Function:
    context, signature = compiled.target_context, compiled.signature
    spread = [part for kind in signature.args for part in _spread(context, kind)]
    function = ir.Function(module, ir.FunctionType(INT64, spread), f"c_{name}")
    function.attributes.add("noinline")
    builder, parts = ir.IRBuilder(function.append_basic_block()), iter(function.args)
    arguments = [_gather(context, builder, kind, parts) for kind in signature.args]
    body = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(
        builder, body, signature.return_type, signature.args, arguments
    )
    if signature.return_type == types.none:
        result = INT64(0)
    else:
        result = context.cast(builder, result, signature.return_type, types.int64)
    builder.ret(builder.select(status.is_error, FAULT, result))
    return function


def _parts(context: Any, builder: ir.IRBuilder, kind: Any, value: ir.Value) -> list[ir.Value]:
    """The reverse of `_gather`."""
    if isinstance(kind, types.BaseTuple):
        members = zip(kind, cgutils.unpack_tuple(builder, value))
        return [part for member in members for part in _parts(context, builder, *member)]
    if isinstance(kind, Span):
        return list(cgutils.unpack_tuple(builder, value))
    return [context.cast(builder, value, kind, item_of(kind))]


def _call(_: Any, *kinds: types.Type) -> Resolved:
    def emit(context: Any, builder: ir.IRBuilder, address: ir.Value, *values: Any) -> ir.Value:
        parts = [part for given in zip(kinds, values) for part in _parts(context, builder, *given)]
        signature = ir.FunctionType(INT64, [part.type for part in parts])
        result = builder.call(builder.inttoptr(address, signature.as_pointer()), parts)
        with cgutils.if_unlikely(builder, builder.icmp_signed("==", result, FAULT)):
            context.call_conv.return_user_exc(builder, IndexError, ("out of bounds",))
        return result

    return types.int64, emit


for _count in range(7):
    implements(calling.call, int, *[types.Type] * _count)(_call)


class _PythonEntry:
    def __init__(self, module: ir.Module, name: str, context: Any) -> None:
        signature = ir.FunctionType(POINTER, [POINTER, POINTER.as_pointer(), INT64])
        self.name, self.context = name, context
        self.function = ir.Function(module, signature, f"python_{name}")
        self.builder = ir.IRBuilder(self.function.append_basic_block())
        self.result = cgutils.alloca_once_value(self.builder, POINTER(None))
        # Each buffer adds a step to the way out, which releases it and goes on to the step before.
        self.way_out = self.function.append_basic_block()
        with self.builder.goto_block(self.way_out):
            self.builder.ret(self.builder.load(self.result))

    def emit(self, source: Callable[..., Any], c_entry: ir.Function) -> None:
        builder, (_, given, count) = self.builder, self.function.args
        parameters = _annotations(source)
        wrong_count = builder.icmp_signed("!=", count, INT64(len(parameters)))
        self.leave_if(wrong_count, f"takes {len(parameters)} arguments")
        parts = []
        for index, (name, kind) in enumerate(parameters.items()):
            parts += self.unpack(name, kind, builder.load(builder.gep(given, [INT64(index)])))
        thread = self.call("PyEval_SaveThread")
        result = builder.call(c_entry, parts)
        self.call("PyEval_RestoreThread", thread)
        faulted = builder.icmp_signed("==", result, FAULT)
        self.leave_if(faulted, "went out of bounds or failed an assertion", IndexError)
        builder.store(self.call("PyLong_FromLongLong", result), self.result)
        builder.branch(self.way_out)

    def unpack(self, name: str, kind: types.Type, value: ir.Value) -> list[ir.Value]:
        if isinstance(kind, Span):
            return self.unpack_array(name, kind, value)
        if isinstance(kind, Reference):
            data, count = self.unpack_array(name, Span(kind), value)
            self.leave_if(self.builder.icmp_signed("!=", count, INT64(1)), f"needs one {name}")
            return [data]
        if isinstance(kind, types.BaseTuple):
            parts = []
            for index, (field, member) in enumerate(zip(kind.fields, kind)):
                item = self.call("PyTuple_GetItem", value, INT64(index))
                self.leave_if(cgutils.is_null(self.builder, item))
                parts += self.unpack(f"{name}.{field}", member, item)
            return parts
        if kind == types.boolean:
            number = cgutils.as_bool_bit(self.builder, self.call("PyObject_IsTrue", value))
        else:
            is_float = kind == types.float64
            number = self.call("PyFloat_AsDouble" if is_float else "PyLong_AsLongLong", value)
        self.leave_if(cgutils.is_not_null(self.builder, self.call("PyErr_Occurred")))
        return [number]

    def unpack_array(self, name: str, kind: Span, value: ir.Value) -> list[ir.Value]:
        builder, of_records = self.builder, isinstance(kind.dtype, Reference)
        buffer = cgutils.alloca_once(builder, BUFFER)
        handle = builder.bitcast(buffer, POINTER)
        wanted = CONTIGUOUS if of_records else CONTIGUOUS_WITH_FORMAT
        failed = self.call("PyObject_GetBuffer", value, handle, wanted)
        self.leave_if(cgutils.as_bool_bit(builder, failed))
        before, self.way_out = self.way_out, self.function.append_basic_block()
        with builder.goto_block(self.way_out):
            self.call("PyBuffer_Release", handle)
            builder.branch(before)

        def field(index: int) -> ir.Value:
            return builder.load(cgutils.gep_inbounds(builder, buffer, 0, index))

        item_size = INT64(spans.size_of(kind.dtype))
        right = builder.icmp_signed("==", field(ITEM_SIZE), item_size)
        if not of_records:
            skip = builder.zext(self.starts_with(field(FORMAT), LITTLE_ENDIAN), INT64)
            code, codes = builder.gep(field(FORMAT), [skip]), FORMAT_CODES[kind.dtype.name[0]]
            right = builder.and_(right, self.starts_with(code, codes))
        self.leave_if(builder.not_(right), f"needs {name} to be an array of {kind.dtype}")
        data = builder.bitcast(field(DATA), spans.pointer_type(self.context, kind.dtype))
        return [data, builder.udiv(field(BYTES), item_size)]

    def starts_with(self, text: ir.Value, characters: str) -> ir.Value:
        first = self.builder.load(text)
        tests = [self.builder.icmp_signed("==", first, first.type(ord(c))) for c in characters]
        return functools.reduce(self.builder.or_, tests)

    def leave_if(self, condition: Any, message: str = "", error: type = TypeError) -> None:
        """Return NULL. With no message, CPython has already set the error."""
        builder, module = self.builder, self.function.module
        with cgutils.if_unlikely(builder, condition):
            if message:
                errors = self.function.args[0]
                kind = self.call("PyTuple_GetItem", errors, INT64(ERRORS.index(error)))
                text = self.context.insert_const_string(module, f"kernel {self.name} {message}")
                self.call("PyErr_SetString", kind, text)
            builder.branch(self.way_out)

    def call(self, name: str, *arguments: ir.Value) -> ir.Value:
        result, *parameters = PYTHON_API[name]
        signature = ir.FunctionType(result, parameters)
        function = cgutils.get_or_insert_function(self.function.module, signature, name)
        return self.builder.call(function, arguments)
