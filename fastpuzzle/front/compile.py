"""`fastpuzzle compile`: build every kernel now, so that no later run has to."""

import re
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from fastpuzzle._native import cache, loader, target
from fastpuzzle._native.building import Build
from fastpuzzle._native.kernel import Kernel
from fastpuzzle._run.scheduling import map_chunks
from fastpuzzle.errors import PuzzleError
from fastpuzzle.front import arguments

HELP = (
    "Build every kernel ahead of time. FASTPUZZLE_CACHE names the folder, and FASTPUZZLE_CPU"
    " a lower level than this CPU's, such as x86-64-v3."
)
EXAMPLE = "FASTPUZZLE_CACHE=/opt/kernels fastpuzzle compile"
PACKAGE = Path(__file__).parent.parent


def main(words: Sequence[str]) -> int:
    parser = arguments.parser_for("compile", HELP, EXAMPLE)
    arguments.add_option(parser, arguments.JOBS)
    jobs = arguments.value_of(arguments.JOBS, parser.parse_args(words))
    level, modules = target.host().level, kernel_modules()
    for module in modules:
        import_module(module)
    for module in map_chunks(_build, modules, jobs):
        print(module, flush=True)
    carried = all(cache.read(cache.PREBUILT / loader.file_name(module)) for module in modules)
    folder = cache.PREBUILT if carried else cache.folder()
    print(f"{len(modules)} kernel modules for {level} are in {folder}")
    return 0


def load_kernels() -> None:
    """For a server, so that no request has to wait for that."""
    for module in [*map(import_module, kernel_modules())]:
        for member in vars(module).values():
            if isinstance(member, Kernel):
                member.load()


def kernel_modules() -> list[str]:
    files = sorted(PACKAGE.rglob("*.py"))
    entries = [file for file in files if re.search(rb"(?m)^@kernel\b", file.read_bytes())]
    return [".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts) for file in entries]


def _build(module: str) -> str:
    """The loader makes do without a cache that it cannot write, so look for the code there."""
    name, folder = loader.file_name(module), cache.folder()
    if not cache.find(name):
        Build(module, loader.checked(), {target.host(): folder / name}).finish()
    if not cache.find(name):
        raise PuzzleError(f"cannot write to {folder}; name another folder in FASTPUZZLE_CACHE")
    return module
