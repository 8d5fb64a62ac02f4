"""Names and extras that are imported on first use, so that a command loads only what it runs."""

import re
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from fastpuzzle.errors import PuzzleError

IMPORT = re.compile(r"from (\S+) import (\([^)]*|.*)")
EXPORTED = re.compile(r" as (\w+)")


def exports(package: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, from what it imports for type checkers.

    Those are the names in its source of the form `from module import name as name`. `import *`
    leaves out `print`, which would hide the built-in.
    """
    with open(str(sys.modules[package].__file__), encoding="utf-8") as source:
        imports = IMPORT.findall(source.read())
    homes = {name: module for module, names in imports for name in EXPORTED.findall(names)}

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if homes[name] == package:
            return import_module(f"{package}.{name}")
        setattr(sys.modules[package], name, value := getattr(import_module(homes[name]), name))
        return value

    return get, lambda: sorted(homes), sorted(homes.keys() - {"print"})


def extra(module: str, name: str) -> Any:
    """A module that the extra `name` installs, or an error that says how to get it."""
    try:
        return import_module(module)
    except ModuleNotFoundError:
        command = f'pip install ".[{name}]"'
        package = module.partition(".")[0]
        raise PuzzleError(f"this needs {package}: in fastpuzzle's folder, run {command}") from None
    except ImportError as error:
        raise PuzzleError(f"cannot load {module}: {error}") from None
