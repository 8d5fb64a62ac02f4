"""Timing an outside program, which reads a puzzle a line and prints an answer a line."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from typing import NamedTuple

from fastpuzzle._compare.timing import whole_clock

BYTES_A_PUZZLE = 1 << 12  # of output, which is far more than an answer takes
SPARE_BYTES = 1 << 20


class Output(NamedTuple):
    lines: list[str]  # the whole ones
    seconds: float
    stopped: bool  # at the cutoff
    failure: str


def run_program(command: str, puzzles: Sequence[str], cutoff: float | None) -> Output:
    """The command goes to the shell, and its stderr is ours. Nothing that it starts outlives it."""
    most, stopped = SPARE_BYTES + BYTES_A_PUZZLE * len(puzzles), threading.Event()
    with tempfile.TemporaryFile() as given:
        given.write("\n".join([*puzzles, ""]).encode())
        given.seek(0)
        start = whole_clock()
        with subprocess.Popen(
            command, shell=True, stdin=given, stdout=subprocess.PIPE, start_new_session=True
        ) as process:

            def stop() -> None:
                stopped.set()
                _kill(process)

            timer = threading.Timer(
                min(cutoff or threading.TIMEOUT_MAX, threading.TIMEOUT_MAX), stop
            )
            timer.start()
            try:
                assert process.stdout
                text = process.stdout.read(most)
                status = process.wait() if len(text) < most else 0
            finally:
                timer.cancel()
                timer.join()
                _kill(process)
    seconds, failure = whole_clock() - start, ""
    if len(text) == most:
        failure = "it prints far more than a line for each puzzle"
    elif status and not stopped.is_set() and not text.strip():
        failure = f"it printed nothing, and its exit status was {status}"
    lines = text.decode(errors="replace").split("\n")
    whole = lines[:-1] if stopped.is_set() or not lines[-1] else lines
    return Output(whole, seconds, stopped.is_set(), failure)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the shell together with whatever it has started."""
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
