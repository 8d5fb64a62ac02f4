"""`python -m bench.phases WORDS...` runs a command, and prints where its time went as JSON.

A timer samples the stack. Its handler cannot run inside a kernel, so each sample counts for all the
time since the last one.
"""

import json
import os
import re
import signal
import sys
import time
from collections import Counter

from fastpuzzle._native import loader
from fastpuzzle.front import main

PHASES = {
    "start-up": r"importlib|loader\.py",
    "writing": r"writing\.py|picture\.py|wording\.py|/render/|/_verbs/|columns\.py|copying\.py",
    "reading": r"/text[./]|reading\.py|/words/|/_io/files\.py",
}


def phase_of(frame):
    """That of the innermost function that has one. Kernels that handle text count as text."""
    if frame.f_code.co_name == "in_kernel":
        file = sys.modules[frame.f_locals["module"]].__file__
        return next((name for name, files in PHASES.items() if re.search(files, file)), "kernel")
    if frame.f_code.co_name == "_write":
        return "writing"
    while frame:
        for name, files in PHASES.items():
            if re.search(files, frame.f_code.co_filename):
                return name
        frame = frame.f_back
    return "other"


def visible(load):
    def function(module, name):
        kernel = load(module, name)

        def in_kernel(*arguments, module=module):
            return kernel(*arguments)

        return in_kernel

    return function


def sample(_, frame):
    seconds[phase_of(frame)] += time.perf_counter() - last[0]
    last[0] = time.perf_counter()
    signal.setitimer(signal.ITIMER_REAL, 0.001)


if __name__ == "__main__":
    seconds, last = Counter(), [time.perf_counter()]
    loader.function = visible(loader.function)
    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, 0.001)
    main([*sys.argv[1:], "-o", os.devnull])
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    print(json.dumps(seconds))
