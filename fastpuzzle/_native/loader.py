"""Load a kernel module's object code with llvmlite alone, and compile it first if need be."""

import atexit
import ctypes
import os
import sys
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import llvmlite.binding as llvm

from fastpuzzle._native import ERRORS, MODULES, CompileError, cache, target
from fastpuzzle._run import deadline

if TYPE_CHECKING:
    from fastpuzzle._native.building import Build

METH_FASTCALL = 0x80

_engines: dict[str, llvm.ExecutionEngine] = {}
_builds: dict[str, "Build"] = {}  # those that were started before their code was needed
_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )
    os.register_at_fork(after_in_child=_builds.clear)


class _MethodDef(ctypes.Structure):
    """CPython's `PyMethodDef`."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("code", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_new_function = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
    ("PyCFunction_NewEx", ctypes.pythonapi)
)
# A function points at its definition and its code, and can outlive this module's globals at exit.
_never_free = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("Py_IncRef", ctypes.pythonapi))


def function(module: str, name: str) -> Callable[..., int]:
    """A kernel as a built-in function."""
    definition = _MethodDef(name.encode(), _address(module, f"python_{name}"), METH_FASTCALL)
    _never_free(definition)
    built_in: Callable[..., int] = _new_function(ctypes.addressof(definition), id(ERRORS), None)
    return built_in


def address_of(kernel: Any) -> int:
    """A kernel as a C function."""
    return _address(kernel.__module__, f"c_{kernel.__name__}")


def _address(module: str, symbol: str) -> int:
    with _lock, deadline.not_counted():
        if module not in _engines:
            _engines[module] = _load(object_code(module))
        if address := _engines[module].get_function_address(symbol):
            return int(address)
    raise CompileError(f"{module} has changed since it was imported: start again")


def _load(code: bytes) -> llvm.ExecutionEngine:
    try:
        placeholder = llvm.parse_assembly("")
        engine = llvm.create_mcjit_compiler(placeholder, target.host().machine())
        engine.remove_module(placeholder)  # or LLVM would take a millisecond to compile it
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
    except (AttributeError, TypeError, RuntimeError) as error:
        raise CompileError(
            f"this version of llvmlite cannot load kernels: {error}."
            " Upgrade fastpuzzle, or install numba 0.68, which is known to work."
        ) from error
    _never_free(engine)
    return engine


def checked() -> bool:
    return bool(os.environ.get("FASTPUZZLE_CHECKED"))


def file_name(module: str) -> str:
    return cache.name_for(module, target.host().name, checked())


def object_code(module: str) -> bytes:
    """The code of an imported kernel module, from the wheel, the cache or the compiler."""
    if module not in _builds and (code := cache.find(file_name(module))):
        return code
    if sys.stderr and sys.stderr.isatty():
        print(f"Compiling {module} (only this once)...", file=sys.stderr)
    with _lock:
        _builds[module] = _builds.get(module) or _start(module)
        # Imports are lazy, so the other kernel modules that are imported will soon be needed too.
        prepare(sorted(MODULES, key=cache.source_size, reverse=True))
        return _builds.pop(module).finish()


def prepare(modules: Iterable[str]) -> None:
    """Start to compile those of these imported modules that have no code yet, on idle cores."""
    from fastpuzzle._run.scheduling import job_count

    with _lock:
        for module in modules:
            if module in _engines or module in _builds or cache.find(file_name(module)):
                continue
            if sum(build.running() for build in _builds.values()) >= job_count(None):
                return
            _builds[module] = _start(module)


def _start(module: str) -> "Build":
    from fastpuzzle._native.building import Build

    return Build(module, checked(), {target.host(): cache.folder() / file_name(module)})


@atexit.register
def _stop_builds() -> None:
    for build in list(_builds.values()):
        build.stop()
