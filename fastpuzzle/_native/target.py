"""What kernels are compiled for: a system, and a level of CPU such as x86-64-v3, never a model."""

import functools
import os
from typing import NamedTuple

import llvmlite.binding as llvm

from fastpuzzle.errors import one_of

# What each level adds to the one before, in LLVM's names. The first four are the x86-64 psABI's,
# and the last is what Ice Lake, Zen 4 and their successors have.
X86_LEVELS = {
    "x86-64": "",
    "x86-64-v2": "cx16 popcnt sahf sse3 sse4.1 sse4.2 ssse3",
    "x86-64-v3": "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl",
    "x86-64-v4+": "avx512bitalg avx512vbmi avx512vbmi2 avx512vpopcntdq gfni",
}

# LLVM cannot lay out every stack frame for this system in ELF, which its loader needs. Code for
# Linux has the same calling convention, once it leaves register 18 alone and probes the stack.
WINDOWS_ON_ARM = "windows-aarch64"


class Target(NamedTuple):
    triple: str
    level: str

    @property
    def name(self) -> str:
        """The same for every version and vendor of a system."""
        processor, _, system, *_ = self.triple.replace("arm64", "aarch64").split("-")
        system = "darwin" if system.startswith(("darwin", "macos")) else system
        return f"{system}-{processor if self.level == 'generic' else self.level}"

    def machine(self) -> llvm.TargetMachine:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        cpu = self.level.removesuffix("+")
        extras = X86_LEVELS[self.level].split() if cpu != self.level else []
        features = ",".join(f"+{feature}" for feature in extras)
        triple = self.triple
        if self.name == WINDOWS_ON_ARM:
            triple, features = "aarch64-unknown-linux-gnu", "+reserve-x18"
        return llvm.Target.from_triple(triple).create_target_machine(
            cpu=cpu, features=features, opt=3, jit=True
        )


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


def host() -> Target:
    """This system at its highest level, or at the lower one that FASTPUZZLE_CPU names."""
    levels = host_levels()
    asked = os.environ.get("FASTPUZZLE_CPU") or levels[-1]
    level = levels[0] if asked == "generic" else one_of("FASTPUZZLE_CPU", asked, levels)
    return Target(llvm.get_process_triple(), level)
