"""Timing an outside program, which reads a puzzle a line and prints an answer a line."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence

from fastpuzzle._compare.measuring import Failure, whole_clock

BYTES_A_PUZZLE = 1 << 12  # of output, which is far more than an answer takes
SPARE_BYTES = 1 << 20


def run_program(
    command: str, puzzles: Sequence[str], cutoff: float
) -> tuple[list[str], float, bool]:
    """The whole lines that it printed, its time, and whether it was stopped at the cutoff.

    The command goes to the shell, and its stderr is ours. Nothing that it starts outlives it.
    """
    most, stopped = SPARE_BYTES + BYTES_A_PUZZLE * len(puzzles), threading.Event()

    def stop() -> None:
        stopped.set()
        _kill(process)

    with tempfile.TemporaryFile() as given:
        given.write("\n".join([*puzzles, ""]).encode())
        given.seek(0)
        start, timer = whole_clock(), threading.Timer(min(cutoff, threading.TIMEOUT_MAX), stop)
        with subprocess.Popen(
            command, shell=True, stdin=given, stdout=subprocess.PIPE, start_new_session=True
        ) as process:
            timer.start()
            try:
                assert process.stdout
                if len(text := process.stdout.read(most)) == most:
                    raise Failure("it prints far more than a line for each puzzle")
                if process.wait() and not stopped.is_set() and not text.strip():
                    raise Failure(f"it printed nothing, and its exit status was {process.wait()}")
            finally:
                timer.cancel()
                timer.join()
                _kill(process)
    seconds, lines = whole_clock() - start, text.decode(errors="replace").split("\n")
    return lines[:-1] if stopped.is_set() or not lines[-1] else lines, seconds, stopped.is_set()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the shell together with whatever it has started."""
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
