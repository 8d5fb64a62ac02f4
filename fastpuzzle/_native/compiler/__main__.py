"""`python -m fastpuzzle._native.compiler MODULE CPU MODE` writes object code to stdout."""

import gc
import os
import sys

if __name__ == "__main__":
    module, cpu, mode = sys.argv[1:]
    # numba would optimise each helper again for every caller. One pass over the whole is enough.
    os.environ.update(NUMBA_OPT="0", NUMBA_BOUNDSCHECK=str(int(mode == "checked")))
    sys.modules["scipy"] = None  # type: ignore[assignment]  # numba imports it only to find BLAS
    gc.disable()

    from fastpuzzle._native.compiler.build import build

    sys.stdout.buffer.write(build(module, cpu))
