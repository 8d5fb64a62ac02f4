"""`python -m fastpuzzle._native.compiler MODULE MODE [TRIPLE LEVEL PATH]...` writes object code."""

import base64
import gc
import os
import sys
import traceback
from pathlib import Path

from fastpuzzle._native import cache
from fastpuzzle._native.target import Target


def main(module: str, mode: str, *words: str) -> None:
    # numba would optimise each helper again for every caller. One pass over the whole is enough.
    os.environ.update(NUMBA_OPT="0", NUMBA_BOUNDSCHECK=str(int(mode == "checked")))
    sys.modules["scipy"] = None  # type: ignore[assignment]  # numba imports it only to find BLAS
    gc.disable()
    paths = dict(zip(map(Target, words[::3], words[1::3]), map(Path, words[2::3])))
    first = next(iter(paths.values()))
    with cache.turn_to_write(first):
        codes = {target: cache.read(path) or b"" for target, path in paths.items()}
        if missing := [target for target, code in codes.items() if not code]:
            from fastpuzzle._native.compiler.build import build

            for target, code in zip(missing, build(module, missing)):
                codes[target] = code
                cache.write(paths[target], code)
    if not cache.read(first):
        sealed = cache.seal(first.name, next(iter(codes.values())))
        print(f"<object code>{base64.b64encode(sealed).decode()}</object code>", flush=True)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        traceback.print_exc()
        version = getattr(sys.modules.get("numba"), "__version__", "")
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        sys.exit(f"numba {version} failed with {type(error).__name__}: {cause}".replace("  ", " "))
    os._exit(0)  # freeing all that numba has made takes a tenth of a second
