"""Load a kernel module's object code with llvmlite alone, and compile it first if need be."""

import ctypes
import os
import sys
import threading
from collections.abc import Callable

import llvmlite.binding as llvm

from fastpuzzle._native import cache, target
from fastpuzzle._native.kernel import ERRORS
from fastpuzzle._run import deadline

METH_FASTCALL = 0x80

_engines: dict[str, llvm.ExecutionEngine] = {}
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class _MethodDef(ctypes.Structure):
    """CPython's `PyMethodDef`."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("code", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_definitions: list[_MethodDef] = []  # a built-in function points at its definition for life
_new_function = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
    ("PyCFunction_NewEx", ctypes.pythonapi)
)


def function(module: str, name: str) -> Callable[..., int]:
    """A kernel as a built-in function."""
    definition = _MethodDef(name.encode(), address(module, f"python_{name}"), METH_FASTCALL)
    _definitions.append(definition)
    built_in: Callable[..., int] = _new_function(ctypes.addressof(definition), id(ERRORS), None)
    return built_in


def address(module: str, symbol: str) -> int:
    with _lock, deadline.not_counted():
        if module not in _engines:
            engine = llvm.create_mcjit_compiler(*_empty_module())
            engine.add_object_file(llvm.ObjectFileRef.from_data(object_code(module)))
            engine.finalize_object()
            _engines[module] = engine
        return int(_engines[module].get_function_address(symbol))


def _empty_module() -> tuple[llvm.ModuleRef, llvm.TargetMachine]:
    machine = target.machine(target.level())
    return llvm.parse_assembly(""), machine


def object_code(module: str) -> bytes:
    """The code of an imported kernel module, from the cache or from the compiler."""
    settings = target.level(), "checked" if os.environ.get("FASTPUZZLE_CHECKED") else "fast"
    path = cache.path_for(module, *settings)
    code = cache.read(path)
    if code is None:
        code = _compile(module, *settings)
        cache.write(path, code)
    return code


def _compile(module: str, cpu: str, mode: str) -> bytes:
    """Run the compiler as a child, which keeps numba's memory and settings out of this process."""
    import subprocess

    if sys.stderr and sys.stderr.isatty():
        print(f"Compiling {module} (only this once)...", file=sys.stderr)
    environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    child = subprocess.run(
        [sys.executable, "-P", "-m", "fastpuzzle._native.compiler", module, cpu, mode],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if child.returncode:
        raise RuntimeError(f"cannot compile {module}:\n{child.stderr.decode(errors='replace')}")
    return child.stdout
