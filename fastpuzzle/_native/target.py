"""The CPU that kernels are compiled for: a level such as x86-64-v3, never one model."""

import functools
import os

import llvmlite.binding as llvm

from fastpuzzle.errors import one_of

# What each level of the x86-64 psABI adds to the one before, in LLVM's names.
X86_LEVELS = {
    "x86-64": "",
    "x86-64-v2": "cx16 popcnt sahf sse3 sse4.1 sse4.2 ssse3",
    "x86-64-v3": "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl",
}


@functools.cache
def host_levels() -> list[str]:
    """The levels that this CPU can run, lowest first."""
    if not llvm.get_process_triple().startswith("x86_64"):
        return ["generic"]
    features = llvm.get_host_cpu_features()
    levels = []
    for name, needs in X86_LEVELS.items():
        if not all(features.get(feature) for feature in needs.split()):
            break
        levels.append(name)
    return levels


def level() -> str:
    """The host's highest level, or the lower one that FASTPUZZLE_CPU names."""
    levels = host_levels()
    asked = os.environ.get("FASTPUZZLE_CPU") or levels[-1]
    return levels[0] if asked == "generic" else one_of("FASTPUZZLE_CPU", asked, levels)


def machine(cpu: str) -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(cpu=cpu, opt=3, jit=True)
