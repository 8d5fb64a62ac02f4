"""Questions about the CPU, which become constants once the target is known."""

from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils

from fastpuzzle._native import vector
from fastpuzzle._native.compiler.values import Resolved, implements
from fastpuzzle._native.target import Target

NAME = "fastpuzzle.has_lane_popcount"


@implements(vector.has_lane_popcount)
def _ask() -> Resolved:
    def emit(_: Any, builder: ir.IRBuilder) -> ir.Value:
        signature = ir.FunctionType(ir.IntType(1), [])
        return builder.call(cgutils.get_or_insert_function(builder.module, signature, NAME), [])

    return types.boolean, emit


def link_in(module: llvm.ModuleRef, target: Target) -> None:
    answer = int(target.name.endswith(("x86-64-v4+", "aarch64")))
    module.link_in(llvm.parse_assembly(f"define i1 @{NAME}() alwaysinline {{ ret i1 {answer} }}"))
    module.get_function(NAME).linkage = "internal"
