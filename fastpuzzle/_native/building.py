"""Run the compiler as a child, which keeps numba's memory and settings out of this process."""

import base64
import os
import re
import subprocess
import sys
from pathlib import Path

from fastpuzzle._native import CompileError, cache
from fastpuzzle._native.target import Target

# The child prints code that it cannot write. A `sitecustomize` may print around it.
CODE = re.compile(rb"<object code>([\w+/=]*)</object code>")


class Build:
    """One module being compiled, for one target or more. The child writes the files."""

    def __init__(self, module: str, checked: bool, paths: dict[Target, Path]) -> None:
        self.module, self.checked, self.path = module, checked, next(iter(paths.values()))
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        words = [module, "checked" if checked else "fast"]
        words += [word for target, path in paths.items() for word in (*target, str(path))]
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "fastpuzzle._native.compiler", *words],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def running(self) -> bool:
        return self.child.poll() is None

    def finish(self) -> bytes:
        """Wait, and return the first target's code."""
        try:
            output, errors = self.child.communicate()
        finally:
            self.stop()
        found = CODE.search(output)
        sealed = base64.b64decode(found[1]) if found else b""
        code = cache.read(self.path) or cache.unseal(self.path.name, sealed)
        if self.child.returncode or not code:
            raise CompileError(self._explain(errors.decode(errors="replace").strip()))
        return code

    def stop(self) -> None:
        with self.child:
            if self.running():
                self.child.kill()
                cache.unlock(self.path)

    def _explain(self, errors: str) -> str:
        if self.checked:
            return f"cannot compile {self.module}:\n{errors}"
        cause = (
            errors.rpartition("\n")[2].rstrip(".")
            or f"it ended with status {self.child.returncode}"
        )
        return (
            f"cannot compile {self.module}: {cause}. Upgrade fastpuzzle, or install numba 0.68,"
            " which is known to work. FASTPUZZLE_CHECKED=1 shows all that the compiler says."
        )
