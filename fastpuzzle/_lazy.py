"""Names and extras that are imported on first use, so that a command loads only what it runs."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from fastpuzzle.errors import PuzzleError


def exports(
    package: str, **modules: str
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A package's `__getattr__`, `__dir__` and `__all__`, from the names in each of its modules.

    A name that is the same as its module's stands for the module. `import *` leaves out `print`,
    which would hide the built-in.
    """
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        value = module if name == homes[name] else getattr(module, name)
        setattr(sys.modules[package], name, value)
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
