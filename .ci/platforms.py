"""Run the release wheels for Linux, Arm and Windows on one x86-64 Linux machine, and compare.

    apt-get install wine wine64 qemu-user-static libc6-arm64-cross
    python .ci/platforms.py FOLDER

It needs `micromamba`, `uv` and what `wheels.py` needs. The other Pythons are kept in the folder.
Every verb's example must print the same bytes everywhere, with no kernel compiled.
"""

import argparse
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from fastpuzzle._native import target  # noqa: E402
from fastpuzzle.front.puzzles import every_verb  # noqa: E402

PYTHON = "3.12"
EMPTY = "." * 81
TIMED = ("strategies",)  # verbs that print measurements
MORE_COMMANDS = [
    "sudoku generate --count 50 --seed 2",
    "sudoku generate --size 6 --count 3 --seed 1 --json",
    "sudoku generate --diagonal --seed 1",
    "sudoku solve data/euler.txt --format grid --jobs 1",
    "sudoku count empty.txt --limit 300000",
    "sudoku solve short.txt",
    "crossmath generate --equations 8 --count 5 --seed 3 --json",
]
QEMU = """#!/bin/sh
exec qemu-aarch64-static -cpu neoverse-n1 -L /usr/aarch64-linux-gnu -0 "$0" {} "$@"
"""


class System(NamedTuple):
    name: str
    wheel: str
    python: list[str]
    settings: dict[str, str]
    work: Path

    def start(self, *words: str, **options: Any) -> subprocess.Popen[bytes]:
        """Start Python among the samples, with this system's wheel and a cache of its own."""
        site, cache = (os.path.join("..", f"{self.name}-{what}") for what in ("site", "cache"))
        settings = {"PYTHONPATH": site, "FASTPUZZLE_CACHE": cache, "FASTPUZZLE_CHECKED": ""}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [*self.python, *words],
            cwd=self.work / "samples",
            env=os.environ | settings | self.settings,
            **pipes | options,
        )

    def run(self, command: str) -> tuple[int, bytes, bytes]:
        process = self.start("-m", "fastpuzzle", *shlex.split(command))
        output, errors = process.communicate()
        return process.returncode, output, errors.replace(b"\r\n", b"\n")


def call(*words: object) -> None:
    subprocess.run(list(map(str, words)), check=True)


def foreign_python(prefix: Path, platform: str, *more: str) -> Path:
    if not prefix.exists():
        options = "--quiet", "--yes", "--channel", "conda-forge", "--platform", platform
        call("micromamba", "create", *options, "--prefix", prefix, f"python={PYTHON}", *more)
    return prefix


def linux(work: Path) -> System:
    return System("linux", "manylinux2014_x86_64", [sys.executable, "-S"], {}, work)


def arm(work: Path) -> System:
    """Python is a script, so that the compiler's child is emulated too."""
    prefix, script = foreign_python(work / "arm", "linux-aarch64", "libstdcxx"), work / "arm-python"
    script.write_text(QEMU.format(prefix / "bin" / f"python{PYTHON}"))
    script.chmod(0o755)
    return System("arm", "manylinux2014_aarch64", [str(script)], {"PYTHONHOME": str(prefix)}, work)


def windows(work: Path) -> System:
    prefix = foreign_python(work / "win", "win-64")
    hook = prefix / "Lib" / "site-packages" / "sitecustomize.py"
    hook.write_text("import sys\nsys.modules['_wmi'] = None  # it fails under Wine\n")
    settings = {
        "WINEPREFIX": str(work / "wine"),
        "WINEPATH": f"{prefix};{prefix / 'Library' / 'bin'}",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
        "WINEDEBUG": "-all",
    }
    return System("windows", "win_amd64", ["wine", str(prefix / "python.exe")], settings, work)


def install(system: System) -> None:
    [wheel] = (system.work / "dist").glob(f"*-{system.wheel}.whl")
    platform = {"arm": "aarch64-manylinux_2_28", "windows": "x86_64-pc-windows-msvc"}
    options: list[object] = ["--python", sys.executable, "--reinstall-package", "fastpuzzle"]
    if system.name in platform:
        options += "--python-platform", platform[system.name], "--python-version", PYTHON
    site = system.work / f"{system.name}-site"
    call("uv", "pip", "install", "--quiet", *options, "--target", site, f"{wheel}[pdf]")
    shutil.rmtree(system.work / f"{system.name}-cache", ignore_errors=True)
    system.run("--version")  # Wine reports on its first start


def commands() -> Iterator[str]:
    for verb in every_verb().values():
        command = verb.example.removeprefix("fastpuzzle ")
        command = re.sub(r"-o \w+\.(\w+)", r"--format \1", command).replace(
            "--count 20", "--count 4"
        )
        seeded = any(option.name == "seed" for option in verb.options) and "--seed" not in command
        yield command + " --seed 1" * seeded
    yield from MORE_COMMANDS


def differences(system: System, expected: dict[str, Any]) -> Iterator[str]:
    for command in commands():
        status, output, errors = system.run(command)
        result = (status,) if command.split()[1] in TIMED else (status, output, errors)
        failed = b"Traceback" in errors or (status > 1) != ("short.txt" in command)
        if expected.setdefault(command, result) != result or failed:
            yield f"{command}: exit {status}, {output[:80]!r}, {errors[-300:]!r}"
    for compiled in (system.work / f"{system.name}-cache").glob("*"):
        yield f"the wheel lacks {compiled.name}"


def mishaps(system: System) -> Iterator[str]:
    """What depends on the system more than on the kernels."""
    endless = "-m", "fastpuzzle", "sudoku", "solve", "empty.txt", "--all"
    with system.start(*endless) as process:
        assert process.stdout and process.stderr
        process.stdout.readline()
        process.stdout.close()
        if (errors := process.stderr.read()) or process.wait():
            yield f"a closed pipe: exit {process.wait()}, {errors!r}"

    rows = system.run("sudoku solve data/euler.txt")[1][:81]
    with system.start("-m", "fastpuzzle", "sudoku", "solve") as process:
        assert process.stdin
        process.stdin.write(rows + b"\n")
        for row in range(18):
            process.stdin.write(rows[row % 9 * 9 :][:9] + b"\n")
            process.stdin.flush()
            time.sleep(3 * (row == 4))
        if (output := process.communicate()[0]).split() != [rows] * 3:
            yield f"a pause in piped rows: {output!r}"

    script = "from fastpuzzle.sudoku import count_many; print(flush=True); count_many({}, jobs=2)"
    for grids in 1, 2:
        with system.start("-c", script.format([EMPTY] * grids)) as process:
            assert process.stdout
            process.stdout.readline()
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            try:
                if b"KeyboardInterrupt" not in (errors := process.communicate(timeout=20)[1]):
                    yield f"Ctrl-C while counting {grids}: {errors!r}"
            except subprocess.TimeoutExpired:
                process.kill()
                yield f"Ctrl-C is ignored while counting {grids}"

    script = "from fastpuzzle import ladder; print(*ladder.solve('cold', 'cord'))"
    compiling = system._replace(settings=system.settings | {"FASTPUZZLE_CHECKED": "1"})
    output, errors = compiling.start("-c", script).communicate()
    if output.split() != [b"cold", b"cord"]:
        yield f"compiling: {errors[-1000:]!r}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", default=os.cpu_count(), help="for compiling")
    options = parser.parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
    work, samples = options.folder.resolve(), options.folder / "samples"
    shutil.copytree(ROOT / "data", samples / "data", dirs_exist_ok=True)
    (samples / "empty.txt").write_text(EMPTY + "\n")
    (samples / "short.txt").write_text(EMPTY[1:] + "\n")
    systems = [linux(work), arm(work), windows(work)]
    shutil.rmtree(work / "dist", ignore_errors=True)
    wanted = "--levels", target.host().level, "--platforms", *(system.wheel for system in systems)
    call(
        sys.executable,
        ROOT / ".ci/wheels.py",
        "--out",
        work / "dist",
        "--jobs",
        options.jobs,
        *wanted,
    )
    expected: dict[str, Any] = {}
    faults = 0
    for system in systems:
        install(system)
        for check in differences(system, expected), mishaps(system):
            for fault in check:
                faults += 1
                print(f"{system.name}: {fault}", flush=True)
        print(f"{system.name}: ran {len(expected)} commands", flush=True)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
