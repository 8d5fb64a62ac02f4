"""What every command promises about pipes, signals and output files."""

import gzip
import os
import signal
import subprocess
import sys

import pytest

from tests.conftest import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and devices")
EULER, EMPTY = ROOT / "data" / "euler.txt", b"." * 81 + b"\n"
PATIENCE = 120  # seconds: only a hang takes so long


def start(*words, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "fastpuzzle", "sudoku", *map(str, words)]
    # A job in the background inherits an ignored SIGINT, and one under `nohup` an ignored SIGHUP.
    pipes["preexec_fn"] = lambda: [
        signal.signal(s, signal.SIG_DFL) for s in (signal.SIGINT, signal.SIGHUP)
    ]
    return subprocess.Popen(command, cwd=ROOT, bufsize=0, **pipes | options)


def test_a_piped_puzzle_is_answered_without_waiting_for_more():
    with start("check") as process:
        for _ in range(3):
            process.stdin.write(EMPTY)
            assert process.stdout.readline() == b"multiple\n"
    assert process.returncode == 1


@pytest.mark.parametrize("grids", [1, 100])
def test_ctrl_c_stops_an_endless_count(grids):
    with start("count", "--jobs", 2) as process:
        process.stdin.write(b"55" + EMPTY[2:])
        assert process.stdout.readline() == b"0\n"
        process.stdin.write(EMPTY * grids)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 130
        assert process.stderr.read() == b""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_command_leaves_the_old_file(tmp_path, name):
    old, number = tmp_path / "out.txt", getattr(signal, name)
    old.write_text("precious")
    with start("count", "-o", old) as process:
        process.stdin.write(b"55" + EMPTY[2:] + EMPTY[1:])
        assert b"80 cells" in process.stderr.readline()
        process.send_signal(number)
        assert process.wait(PATIENCE) == 128 + number
    assert old.read_text() == "precious" and os.listdir(tmp_path) == ["out.txt"]


def test_a_closed_pipe_ends_the_command_quietly():
    with start("solve", "--all") as process:
        process.stdin.write(EMPTY)
        process.stdin.close()
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


def test_a_full_disk_leaves_the_old_file(tmp_path, cli):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    cli("sudoku", "solve", EULER)  # compiles, while there is room
    old = tmp_path / "out.txt"
    old.write_text("precious")
    process = start("solve", EULER, "-o", old, preexec_fn=no_room)
    assert b"File too large" in process.communicate()[1] and process.returncode == 2
    assert old.read_text() == "precious" and os.listdir(tmp_path) == ["out.txt"]


def test_a_full_device_on_stdout():
    with open("/dev/full", "wb") as full:
        process = start("solve", EULER, stdout=full)
        assert process.communicate()[1] == b"error: output: No space left on device\n"
    assert process.returncode == 2


def test_output_never_replaces_an_input(tmp_path, cli):
    puzzles, link = tmp_path / "puzzles.txt", tmp_path / "link.txt"
    puzzles.write_bytes(EMPTY)
    link.symlink_to(puzzles)
    ran = cli("sudoku", "solve", puzzles, "-o", link)
    assert ran.status == 2 and "also an input" in ran.err
    with puzzles.open() as redirected:
        assert b"also an input" in start("solve", "-o", puzzles, stdin=redirected).communicate()[1]
    assert puzzles.read_bytes() == EMPTY


def test_a_missing_input_leaves_the_old_file(tmp_path, cli):
    old = tmp_path / "out.txt"
    old.write_text("precious")
    ran = cli("sudoku", "solve", EULER, tmp_path / "absent.txt", "-o", old)
    assert ran.status == 2 and "absent.txt: No such file" in ran.err
    assert old.read_text() == "precious"


def test_output_keeps_its_mode_and_packs_itself(tmp_path, cli):
    packed = tmp_path / "out.txt.gz"
    packed.touch(0o600)
    assert cli("sudoku", "solve", EULER, "-o", packed) == (0, b"", "")
    assert gzip.decompress(packed.read_bytes()) == cli("sudoku", "solve", EULER).output
    assert packed.stat().st_mode & 0o777 == 0o600


def test_a_closed_stderr_costs_no_results(tmp_path):
    damaged, out = tmp_path / "damaged.txt", tmp_path / "out.txt"
    damaged.write_bytes(EULER.read_bytes() + EMPTY[1:] * 5000)
    with start("solve", damaged, "-o", out) as process:
        process.stderr.readline()
        process.stderr.close()
        assert process.wait(PATIENCE) == 2
    assert len(out.read_text().splitlines()) == 5050


def in_shell(command, folder):
    script = f'fastpuzzle() {{ "{sys.executable}" -m fastpuzzle "$@"; }}; {command}'
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(["sh", "-c", script], cwd=folder, env=environment, capture_output=True)


@pytest.mark.parametrize("where", ["/dev/stdout >>", "/dev/fd/3 3>>"])
def test_a_file_that_the_shell_has_opened_is_appended_to(tmp_path, where):
    (tmp_path / "log").write_text("precious\n")
    assert in_shell(f"fastpuzzle sudoku euler {EULER} -o {where} log", tmp_path).returncode == 0
    assert (tmp_path / "log").read_text() == "precious\n30203\n"


def test_results_are_not_appended_to_their_input(tmp_path):
    (tmp_path / "f").write_bytes(EMPTY)
    done = in_shell("fastpuzzle sudoku solve f >> f", tmp_path)
    assert done.returncode == 2 and b"also an input" in done.stderr
    assert (tmp_path / "f").read_bytes() == EMPTY


def test_closed_streams(tmp_path):
    done = in_shell("fastpuzzle sudoku generate >&-", tmp_path)
    assert done.returncode == 2 and done.stderr.startswith(b"error: standard output is closed")
    assert in_shell("fastpuzzle sudoku generate -o f >&- 2>&- <&-", tmp_path).returncode == 0
    assert len((tmp_path / "f").read_text()) == 82
