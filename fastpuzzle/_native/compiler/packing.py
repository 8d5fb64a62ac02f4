"""`vector.store_lanes`, the one operation that LLVM lowers well only when told the CPU's way."""

from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils

from fastpuzzle._native import vector
from fastpuzzle._native.bits import bits
from fastpuzzle._native.compiler import spans
from fastpuzzle._native.compiler.values import INT64, Resolved, Span, Vector, implements

NAME = "fastpuzzle.store_lanes"


@implements(vector.store_lanes, Span, int, Vector, int)
def _store_lanes(array: Span, _: Any, kind: Vector, _lanes: Any) -> Resolved:
    def emit(context: Any, builder: Any, span: Any, index: Any, value: Any, lanes: Any) -> None:
        place = spans.pointer(context, builder, span, index, kind.lanes)
        signature = ir.FunctionType(ir.VoidType(), [place.type, kind.ir, INT64])
        function = cgutils.get_or_insert_function(builder.module, signature, NAME)
        builder.call(function, [place, value, lanes])

    return (types.none, emit) if kind == Vector(array.dtype, 8) and kind.bitwidth == 512 else None


def link_in(module: llvm.ModuleRef, level: str) -> None:
    """Define the operation for this level of CPU, if the module uses it."""
    if any(function.name == NAME for function in module.functions):
        body = _avx512() if "v4" in level else _avx2() if "v3" in level else _anywhere()
        head = f"define void @{NAME}(ptr %to0, <8 x i64> %items, i64 %lanes) alwaysinline"
        module.link_in(llvm.parse_assembly(f"{DECLARATIONS}\n{head} {{ {body}\n ret void }}"))
        module.get_function(NAME).linkage = "internal"


def _order(lanes: int) -> str:
    """For a set of four lanes, the 32-bit halves that move them to the front."""
    halves = [2 * lane + half for lane in bits(lanes) for half in (0, 1)] + [0] * 8
    return f"<8 x i32> <{', '.join(f'i32 {half}' for half in halves[:8])}>"


DECLARATIONS = f"""
    @orders = private constant [16 x <8 x i32>] [{", ".join(map(_order, range(16)))}]
    declare <8 x i64> @llvm.x86.avx512.mask.compress.v8i64(<8 x i64>, <8 x i64>, <8 x i1>)
    declare <8 x i32> @llvm.x86.avx2.permd(<8 x i32>, <8 x i32>)
    declare i64 @llvm.ctpop.i64(i64)"""


def _avx512() -> str:
    return """
    %byte = trunc i64 %lanes to i8
    %flags = bitcast i8 %byte to <8 x i1>
    %packed = call <8 x i64> @llvm.x86.avx512.mask.compress.v8i64(
        <8 x i64> %items, <8 x i64> %items, <8 x i1> %flags)
    store <8 x i64> %packed, ptr %to0, align 1"""


def _avx2() -> str:
    return "".join(
        f"""
    %four{k} = shufflevector <8 x i64> %items, <8 x i64> poison,
        <4 x i32> <i32 {k}, i32 {k + 1}, i32 {k + 2}, i32 {k + 3}>
    %halves{k} = bitcast <4 x i64> %four{k} to <8 x i32>
    %rest{k} = lshr i64 %lanes, {k}
    %kept{k} = and i64 %rest{k}, 15
    %entry{k} = getelementptr <8 x i32>, ptr @orders, i64 %kept{k}
    %order{k} = load <8 x i32>, ptr %entry{k}
    %packed{k} = call <8 x i32> @llvm.x86.avx2.permd(<8 x i32> %halves{k}, <8 x i32> %order{k})
    store <8 x i32> %packed{k}, ptr %to{k}, align 1
    %count{k} = call i64 @llvm.ctpop.i64(i64 %kept{k})
    %to{k + 4} = getelementptr i64, ptr %to{k}, i64 %count{k}"""
        for k in (0, 4)
    )


def _anywhere() -> str:
    return "".join(
        f"""
    %item{k} = extractelement <8 x i64> %items, i32 {k}
    store i64 %item{k}, ptr %to{k}, align 1
    %rest{k} = lshr i64 %lanes, {k}
    %kept{k} = and i64 %rest{k}, 1
    %to{k + 1} = getelementptr i64, ptr %to{k}, i64 %kept{k}"""
        for k in range(8)
    )
