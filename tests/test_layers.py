"""Imports run one way: a front end, then a puzzle, then words, then what all of them share."""

import ast
import graphlib
import subprocess
import sys

import pytest

from fastpuzzle.front.puzzles import PUZZLES
from tests.conftest import ROOT

PACKAGE = ROOT / "fastpuzzle"
LAYERS = [
    {"errors", "__version__"},
    {"_lazy"},
    {"_run"},
    {"_native"},
    {"_io"},
    {"render"},
    {"_verbs"},
    {"_compare"},
    {"words"},
    set(PUZZLES),
    {"front"},
    {"__init__"},
    {"__main__"},
]
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]


def imports(path):
    for node in ast.walk(ast.parse((PACKAGE / path).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_run_one_way():
    for path in MODULES:
        own = path.parts[0].removesuffix(".py")
        for other in {name[1] for name in imports(path) if name[0] == "fastpuzzle"} - {own}:
            assert LEVEL[other] < LEVEL[own], f"{path} imports {other}"


def test_only_the_compiler_and_the_njit_bridge_import_numba():
    users = {path for path in MODULES if any(name[0] == "numba" for name in imports(path))}
    assert {path.as_posix() for path in users if "compiler" not in path.parts} == {"sudoku/njit.py"}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_command_starts_without_heavy_imports(puzzle):
    script = f"import sys, fastpuzzle.front, fastpuzzle.{puzzle}.verbs; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).decode().split())
    others = {f"fastpuzzle.{other}" for other in PUZZLES if other != puzzle}
    assert not loaded & {"numba", "matplotlib", "dask", "tqdm", "ipuz", "puz", *others}


def module_name(path):
    return ".".join(("fastpuzzle", *path.with_suffix("").parts)).removesuffix(".__init__")


def test_there_are_no_import_circles():
    """Imports inside functions and for typing count too. A package's lazy names do not."""
    names = {module_name(path): path for path in MODULES}
    needs = {}
    for name, path in names.items():
        if "= exports(" not in (PACKAGE / path).read_text("utf-8"):
            found = (".".join(parts) for parts in imports(path))
            needs[name] = {f if f in names else f.rpartition(".")[0] for f in found} - {name}
    assert set(graphlib.TopologicalSorter(needs).static_order()) >= needs.keys()


def test_the_front_ends_know_nothing_of_any_puzzle():
    for path in MODULES:
        if path.parts[0] == "front":
            assert not {name[1] for name in imports(path) if name[0] == "fastpuzzle"} & set(PUZZLES)


def test_numpy_is_not_imported_before_the_program_has_set_it_up():
    script = "import sys, fastpuzzle.front; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"
