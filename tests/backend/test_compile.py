"""`fastpuzzle compile` fills a folder from which every later run starts warm."""

import pkgutil
from importlib import import_module
from types import SimpleNamespace

import pytest

import fastpuzzle
from fastpuzzle._native import MODULES, cache, loader
from fastpuzzle.front import compile

MODULE = "fastpuzzle.sudoku.engine.lanes.search"


@pytest.fixture
def compiled(monkeypatch):
    """The modules that are compiled. Only one is asked for, and its code is already at hand."""
    import_module(MODULE)
    code, asked = loader.object_code(MODULE), []
    monkeypatch.setattr(compile, "kernel_modules", lambda: [MODULE])

    def build(module, _, paths):
        asked.append(module)
        return SimpleNamespace(finish=lambda: cache.write(*paths.values(), code))

    monkeypatch.setattr(compile, "Build", build)
    return asked


def test_every_kernel_is_found():
    names = [found.name for found in pkgutil.walk_packages(fastpuzzle.__path__, "fastpuzzle.")]
    for name in names:
        if ".engine." in name:
            import_module(name)
    homes = {name for name in MODULES if name.startswith("fastpuzzle.")}
    assert MODULE in homes and homes <= set(compile.kernel_modules())


def test_the_folder_can_be_moved_and_made_read_only(cli, compiled, monkeypatch, tmp_path):
    monkeypatch.setenv("FASTPUZZLE_CACHE", str(tmp_path / "built"))
    ran = cli("compile")
    assert ran.status == 0 and str(cache.folder()) in ran.out and compiled == [MODULE]
    [file] = cache.folder().iterdir()
    assert file.stat().st_mode & 0o777 == 0o644

    image = cache.folder().rename(tmp_path / "image")
    image.chmod(0o555)
    monkeypatch.setenv("FASTPUZZLE_CACHE", str(image))
    assert loader.object_code(MODULE) and cli("compile").status == 0 and compiled == [MODULE]


def test_a_folder_that_cannot_be_written(cli, compiled, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("FASTPUZZLE_CACHE", str(tmp_path / "file" / "kernels"))
    ran = cli("compile")
    assert ran.status == 2 and "cannot write to" in ran.err
