# /// script
# requires-python = ">=3.11"
# dependencies = ["hatchling>=1.27", "numba>=0.62", "wheel>=0.43"]
# ///
"""Build a release: the sdist, a plain wheel, and a wheel with its kernels for each platform.

Run it on Linux or macOS, as `uv run .ci/wheels.py`. It compiles for every platform from here.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from fastpuzzle import __version__  # noqa: E402
from fastpuzzle._native import cache  # noqa: E402
from fastpuzzle._native.building import Build  # noqa: E402
from fastpuzzle._native.target import X86_LEVELS, Target  # noqa: E402
from fastpuzzle.front.compile import kernel_modules  # noqa: E402

# Each wheel's tag, and LLVM's name for its system. LLVM's loader wants ELF on Windows too.
PLATFORMS = {
    "manylinux2014_x86_64": "x86_64-unknown-linux-gnu",
    "manylinux2014_aarch64": "aarch64-unknown-linux-gnu",
    "macosx_10_15_x86_64": "x86_64-apple-darwin19.0.0",
    "macosx_11_0_arm64": "arm64-apple-darwin20.0.0",
    "win_amd64": "x86_64-pc-windows-msvc-elf",
    "win_arm64": "aarch64-pc-windows-msvc-elf",
}
LEVELS = list(X86_LEVELS)[1:]  # a CPU from before 2009 compiles for itself
SAMPLE = "fastpuzzle.sudoku.engine.lanes.search"


def targets_of(platform: str, levels: list[str]) -> list[Target]:
    triple = PLATFORMS[platform]
    return [Target(triple, level) for level in (levels if "x86" in triple else ["generic"])]


def path_of(module: str, target: Target) -> Path:
    """The usual cache holds the code, so a second build compiles only what has changed."""
    return cache.folder() / cache.name_for(module, target.name, checked=False)


def compile_for(modules: list[str], targets: list[Target], jobs: int) -> None:
    def compile_one(module: str) -> str:
        Build(module, False, {target: path_of(module, target) for target in targets}).finish()
        return module

    for module in modules:
        import_module(module)
    with ThreadPoolExecutor(jobs) as pool:
        for module in pool.map(compile_one, modules):
            print(module, flush=True)


def add_kernels(plain: Path, platform: str, kernels: list[Path]) -> None:
    """Write the platform's wheel beside the plain one."""
    with tempfile.TemporaryDirectory() as work, zipfile.ZipFile(plain) as archive:
        archive.extractall(work)
        prebuilt = Path(work, cache.PREBUILT.relative_to(ROOT))
        prebuilt.mkdir()
        for kernel in kernels:
            shutil.copy(kernel, prebuilt)
        [facts] = Path(work).glob("*.dist-info/WHEEL")
        facts.write_text(facts.read_text().replace("py3-none-any", f"py3-none-{platform}"))
        run("wheel", "pack", work, "--dest-dir", plain.parent)


def run(*words: object) -> None:
    subprocess.run([sys.executable, "-m", *map(str, words)], cwd=ROOT, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist")
    parser.add_argument("--platforms", nargs="+", choices=PLATFORMS, default=list(PLATFORMS))
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--check", action="store_true", help="only compile one module for each platform"
    )
    options = parser.parse_args()
    levels = ["x86-64-v3"] if options.check else options.levels
    targets = {platform: targets_of(platform, levels) for platform in options.platforms}
    modules = [SAMPLE] if options.check else kernel_modules()
    compile_for(modules, [target for some in targets.values() for target in some], options.jobs)
    if options.check:
        return
    out = options.out.resolve()
    run("hatchling", "build", "--directory", out)
    for platform, some in targets.items():
        kernels = [path_of(module, target) for module in modules for target in some]
        add_kernels(out / f"fastpuzzle-{__version__}-py3-none-any.whl", platform, kernels)


if __name__ == "__main__":
    main()
