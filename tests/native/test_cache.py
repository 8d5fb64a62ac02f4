"""Compiling and caching, each time in a new process with its own copy of the package."""

import os
import shutil
import subprocess
import sys

import pytest

from fastpuzzle._native import cache
from fastpuzzle._native.building import Build
from fastpuzzle._native.target import Target
from tests.conftest import ROOT

KERNEL = """
import numpy as np
from fastpuzzle._native.kernel import kernel
from fastpuzzle.step import step

@kernel
def answer(x: int) -> int:
    return {}
"""
STEP = """
from fastpuzzle._native.kernel import helper

@helper
def step(x):
    return x + {}
"""
FILLING = """
from fastpuzzle._native.kernel import U16, kernel

@kernel
def fill(array: U16) -> None:
    array[:] = 0x1FF
"""
CALL = "import sys, sample; print(sample.answer(41), 'numba' in sys.modules)"


class Sandbox:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        shutil.copytree(ROOT / "fastpuzzle", folder / "fastpuzzle")
        (folder / "site").mkdir()
        self.write()

    def write(self, body="step(x)", step=1):
        (self.folder / "sample.py").write_text(KERNEL.format(body))
        (self.folder / "fastpuzzle" / "step.py").write_text(STEP.format(step))

    def start(self, **settings):
        environment = os.environ | {"FASTPUZZLE_CACHE": str(self.cache), "PYTHONPATH": "site"}
        environment |= settings
        return subprocess.Popen(
            [sys.executable, "-c", CALL],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, **settings):
        return self.start(**settings).communicate()[0]


@pytest.fixture
def sandbox(tmp_path):
    return Sandbox(tmp_path)


def test_racing_then_warm_then_damaged_then_edited(sandbox):
    log = sandbox.folder / "log"
    with (sandbox.folder / "sample.py").open("a") as source:
        source.write(f"import sys\nif 'numba' in sys.modules: open({str(log)!r}, 'a').write('.')\n")
    racers = [sandbox.start(), sandbox.start()]
    assert [racer.communicate()[0] for racer in racers] == ["42 False\n"] * 2
    assert log.read_text() == "." or sys.platform == "win32"
    [file] = sandbox.cache.iterdir()
    whole, inode = file.read_bytes(), file.stat().st_ino
    assert sandbox.run() == "42 False\n" and file.stat().st_ino == inode

    file.write_bytes(whole[: len(whole) // 2])
    assert sandbox.run() == "42 False\n" and len(file.read_bytes()) == len(whole)

    cache.write(file, b"sealed, but not an object file")
    assert sandbox.run() == "42 False\n" and len(file.read_bytes()) == len(whole)

    sandbox.write(step=100)
    assert sandbox.run() == "141 False\n"


def test_a_folder_that_cannot_be_written_and_numba_settings(sandbox):
    sandbox.cache.write_text("a file is in the way")
    (sandbox.folder / "site" / "sitecustomize.py").write_text("print('hello')")
    assert sandbox.run(NUMBA_DISABLE_JIT="1", NUMBA_BOUNDSCHECK="1") == "hello\n42 False\n"


def test_what_else_is_printed_stays_out_of_the_cache(sandbox):
    (sandbox.folder / "site" / "sitecustomize.py").write_text("print('hello')")
    assert [sandbox.run(), sandbox.run()] == ["hello\n42 False\n"] * 2


def test_a_numba_that_does_not_work_gets_one_message(sandbox):
    (sandbox.folder / "site" / "numba.py").write_text("__version__ = '9.0'")
    last = sandbox.run(FASTPUZZLE_CHECKED="").splitlines()[-1]
    assert "CompileError: cannot compile sample: numba 9.0 failed with ImportError" in last
    assert "install numba" in last and not list(sandbox.cache.glob("*.o"))


def test_nothing_is_used_after_it_is_freed_at_exit():
    script = "from fastpuzzle import sudoku; sudoku.solve('.' * 81)"
    settings = {"PYTHONMALLOC": "malloc_debug", "MALLOC_PERTURB_": "2"}
    assert not subprocess.call([sys.executable, "-c", script], cwd=ROOT, env=os.environ | settings)


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
def test_the_default_folder_is_private_and_a_file_that_others_can_write_is_not_run(sandbox):
    settings = {"FASTPUZZLE_CACHE": "", "XDG_CACHE_HOME": str(sandbox.cache)}
    sandbox.run(**settings)
    [file] = sandbox.cache.glob("fastpuzzle/*")
    assert file.parent.stat().st_mode & 0o777 == 0o700
    file.chmod(0o666)
    assert sandbox.run(**settings) == "42 False\n" and file.stat().st_mode & 0o777 == 0o644


def test_kernels_in_the_package_are_used_before_the_cache(sandbox):
    sandbox.run()
    prebuilt = sandbox.cache.rename(sandbox.folder / cache.PREBUILT.relative_to(ROOT))
    next(prebuilt.iterdir()).chmod(0o664)  # as a group-writable install leaves it
    assert sandbox.run() == "42 False\n" and not sandbox.cache.exists()


def test_filling_an_array_compiles_for_macos(tmp_path, monkeypatch):
    """Up to version 20, LLVM calls `memset_pattern16` for it there."""
    (tmp_path / "filling.py").write_text(FILLING)
    monkeypatch.syspath_prepend(tmp_path)
    mac = Target("x86_64-apple-darwin19.0.0", "x86-64-v3")
    assert b"python_fill" in Build("filling", False, {mac: tmp_path / "code.o"}).finish()


def test_a_kernel_that_needs_the_runtime_is_refused(sandbox):
    sandbox.write(body="np.random.randint(x)")
    assert "cannot use numba's runtime" in sandbox.run()


def test_a_cpu_without_vector_extensions():
    command = [sys.executable, "-m", "pytest", "-q", "tests/sudoku/test_solving.py", "-k"]
    settings = {"FASTPUZZLE_CPU": "generic", "FASTPUZZLE_CHECKED": ""}
    chosen = "fifty or mutated or company or swapped"
    done = subprocess.run(
        [*command, chosen], cwd=ROOT, env=os.environ | settings, capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()
