"""Compile a module's kernels with numba, link them, optimise, and emit one object file."""

import importlib
from collections.abc import Iterable, Iterator
from typing import Any

import llvmlite.binding as llvm

from fastpuzzle._native.compiler import abilities, entry, functions, packing, primitives, records
from fastpuzzle._native.kernel import HELPERS, Kernel
from fastpuzzle._native.target import WINDOWS_ON_ARM, Target

# LLVM calls `memset_pattern16` only on macOS, whose C library has it.
ALLOWED_SYMBOLS = {"memcpy", "memmove", "memset", "memset_pattern16", *entry.PYTHON_API}
PROBE_THE_STACK = '!llvm.module.flags = !{!0}\n!0 = !{i32 4, !"probe-stack", !"inline-asm"}'


def build(name: str, targets: Iterable[Target]) -> Iterator[bytes]:
    """numba runs once: its IR suits every 64-bit, little-endian target."""
    members = vars(importlib.import_module(name))
    sources = [k.source for k in members.values() if isinstance(k, Kernel) and k.__module__ == name]
    linked = _link(sources)
    if "UNROLL_BUDGET" in members:
        llvm.set_option("fastpuzzle", f"-unroll-threshold={members['UNROLL_BUDGET']}")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    for target in targets:
        module, machine = linked.clone(), target.machine()
        abilities.link_in(module, target)
        packing.link_in(module, target.level)
        if target.name == WINDOWS_ON_ARM:
            module.link_in(llvm.parse_assembly(PROBE_THE_STACK))
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        _optimise(module, machine)
        _refuse_runtime_symbols(module)
        yield bytes(machine.emit_object(module))


def _link(sources: list[Any]) -> llvm.ModuleRef:
    primitives.register_shuffles()
    records.register_all()
    for function, inline in HELPERS.items():
        functions.register_helper(function, inline)
    for source in sources:
        compiled = functions.translate(source, entry.parameter_types(source), False)
        functions.LIBRARY.add_ir_module(entry.wrappers(source, compiled))

    module = llvm.parse_assembly("")
    for text in reversed(functions.LIBRARY.modules):  # callers first: unused code is dropped
        module.link_in(llvm.parse_assembly(text))
    module.verify()
    exported = {f"{abi}_{source.__name__}" for source in sources for abi in ("python", "c")}
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name.startswith("numba.dynamic.globals"):
            raise TypeError("a kernel uses a global array over 1 MB: pass it instead")
        if not symbol.is_declaration and symbol.name not in exported:
            symbol.linkage = "internal"
    return module


def _optimise(module: llvm.ModuleRef, machine: llvm.TargetMachine) -> None:
    """Level 0 does the forced inlining: level 3 would end the life of scratch that is returned."""
    tidying, passes = llvm.create_new_module_pass_manager(), _pass_builder(machine, 0)
    tidying.add_sroa_pass()
    tidying.add_simplify_cfg_pass()
    tidying.run(module, passes)
    for level in 0, 3:
        passes = _pass_builder(machine, level)
        passes.getModulePassManager().run(module, passes)


def _pass_builder(machine: llvm.TargetMachine, level: int) -> llvm.PassBuilder:
    return llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(level))


def _refuse_runtime_symbols(module: llvm.ModuleRef) -> None:
    """A symbol of numba's runtime would crash a process that has not imported numba."""
    needed = {s.name for s in (*module.functions, *module.global_variables) if s.is_declaration}
    if missing := {name for name in needed - ALLOWED_SYMBOLS if not name.startswith("llvm.")}:
        raise TypeError(f"a kernel cannot use numba's runtime, but needs {sorted(missing)}")
