"""Whole processes, for the benchmarks that time a command or weigh its memory."""

import os
import subprocess
import sys

FASTPUZZLE = [sys.executable, "-m", "fastpuzzle"]
BARE_IMPORTS = [sys.executable, "-c", "import numpy, llvmlite.binding"]

# A child's peak starts at its parent's size, so a small parent stands between.
WEIGH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def runner(*words, statuses=(0,), **environment):
    """A function that runs the command and throws its output away."""

    def run():
        done = subprocess.run(
            list(map(str, words)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | environment,
        )
        assert done.returncode in statuses, done.stderr

    return run


def peak_megabytes(*words):
    command = [sys.executable, "-c", WEIGH, *map(str, words)]
    return round(int(subprocess.check_output(command)) / 1024)
