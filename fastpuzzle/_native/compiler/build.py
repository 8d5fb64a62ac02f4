"""Compile a module's kernels with numba, link them, optimise, and emit one object file."""

import importlib
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.extending import overload

from fastpuzzle._native import target
from fastpuzzle._native.compiler import entry, primitives, records
from fastpuzzle._native.kernel import HELPERS, Kernel

OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
# LLVM calls `memset_pattern16` only on macOS, whose C library has it.
ALLOWED_SYMBOLS = {"memcpy", "memmove", "memset", "memset_pattern16", *entry.PYTHON_API}


def build(name: str, cpu: str) -> bytes:
    members = vars(importlib.import_module(name))
    sources = [k.source for k in members.values() if isinstance(k, Kernel) and k.__module__ == name]
    primitives.register_shuffles()
    records.register_all()
    for function, inline in HELPERS.items():
        _register(function, inline)

    machine = target.machine(cpu)
    module = llvm.parse_assembly("")
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for source in sources:
        compiled = numba.njit(entry.parameter_types(source), _nrt=False, **OPTIONS)(source)
        [result] = compiled.overloads.values()
        if result.library.has_dynamic_globals:
            raise TypeError(f"{source.__name__} uses a global array over 1 MB: pass it instead")
        module.link_in(llvm.parse_assembly(result.library.get_llvm_str()))
        module.link_in(llvm.parse_assembly(str(entry.wrappers(source, result))))

    exported = {f"{abi}_{source.__name__}" for source in sources for abi in ("python", "c")}
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in exported:
            symbol.linkage = "internal"
    if "UNROLL_BUDGET" in members:
        llvm.set_option("fastpuzzle", f"-unroll-threshold={members['UNROLL_BUDGET']}")
    _optimise(module, machine)
    _refuse_runtime_symbols(module)
    return bytes(machine.emit_object(module))


def _register(function: Callable[..., Any], inline: bool) -> None:
    options = {**OPTIONS, "_nrt": False, "forceinline": inline}
    overload(function, jit_options=options, strict=False)(lambda *args, **kwargs: function)


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)


def _refuse_runtime_symbols(module: llvm.ModuleRef) -> None:
    """A symbol of numba's runtime would crash a process that has not imported numba."""
    needed = {s.name for s in (*module.functions, *module.global_variables) if s.is_declaration}
    if missing := {name for name in needed - ALLOWED_SYMBOLS if not name.startswith("llvm.")}:
        raise TypeError(f"a kernel cannot use numba's runtime, but needs {sorted(missing)}")
