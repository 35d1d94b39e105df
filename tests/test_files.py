"""Whatever we replace is replaced whole or not at all, and our failure is nobody's 0."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import chesskit as ck
from chesskit import files
from chesskit.cli.main import main
from chesskit.teaching.isolation import child
from tests.support import state_of
from tests.support.grading import grade
from tests.support.notebooks import cell, cells_of, edit

OLD = {Path(name): b"old" for name in ("a", "b/c", "b/theirs", "gone/d", "theirs")}
NEW = {Path(name): b"new" for name in ("a", "b/c", "b/e", "f/g")}
MOVES = 7
on_posix = pytest.mark.skipif(os.name == "nt", reason="it needs signals or limits")


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def replace_all(folder):
    with files.replacing(folder, obsolete=["gone"]) as new:
        files.write_files(new, NEW)


def test_namesakes_are_replaced_and_the_owners_other_files_stay(tmp_path):
    files.write_files(tmp_path, OLD)
    (tmp_path / "a").chmod(0o600)
    mode = (tmp_path / "a").stat().st_mode
    replace_all(tmp_path)
    assert contents(tmp_path) == NEW | dict.fromkeys([Path("b/theirs"), Path("theirs")], b"old")
    assert (tmp_path / "a").stat().st_mode == mode


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
@pytest.mark.parametrize("moves", range(MOVES))
def test_a_failure_at_any_step_changes_nothing(moves, error, tmp_path, monkeypatch):
    files.write_files(tmp_path, OLD)
    before, real, left = state_of(tmp_path), files._move, iter(range(moves))

    def move(*paths):
        if next(left, None) is None:
            raise error
        real(*paths)

    monkeypatch.setattr(files, "_move", move)
    with pytest.raises((KeyboardInterrupt, ck.InputError)):
        replace_all(tmp_path)
    assert state_of(tmp_path) == before


def test_ctrl_c_just_after_a_single_file_is_replaced_leaves_that_file(tmp_path, monkeypatch):
    def move(source, target):
        source.replace(target)
        raise KeyboardInterrupt

    (tmp_path / "a").write_bytes(b"old")
    monkeypatch.setattr(files, "_move", move)
    with pytest.raises(KeyboardInterrupt):
        files.replace_file(tmp_path / "a", b"new")
    assert contents(tmp_path) == {Path("a"): b"new"}


@pytest.mark.parametrize("moves", [1, 2, 4])
def test_after_a_kill_the_next_run_puts_the_old_files_back(moves, tmp_path):
    files.write_files(tmp_path, OLD)
    program = f"""
import os, pathlib
from tests.test_files import files, replace_all
real, left = files._move, list(range({moves}))
files._move = lambda *paths: (left.pop(), real(*paths)) if left else os._exit(1)
replace_all(pathlib.Path({str(tmp_path)!r}))"""
    subprocess.run([sys.executable, "-c", program], cwd=Path(__file__).parents[1], check=False)
    assert contents(tmp_path) != OLD
    files.sweep_up(tmp_path)
    assert contents(tmp_path) == OLD


def with_small_files(*words):
    """Runs a command that can write no file of over 1 kB, which stands in for a full disk."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    command = [sys.executable, "-B", "-m", "chesskit", *map(str, words)]
    done = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


@on_posix
@pytest.mark.slow
@pytest.mark.parametrize("padding", [0, 2000])
def test_a_full_disk_leaves_the_earlier_marks(padding, tmp_path):
    grade(
        tmp_path, {"ann.py": "gap = lambda a, b: abs(a - b)" + " " * padding}, "--exercises", "gap"
    )
    before = state_of(tmp_path)
    said = with_small_files(
        "grade", tmp_path / "in", "--exercises", "gap", "--out", tmp_path / "out"
    )
    assert "Free some space" in said and state_of(tmp_path) == before


@pytest.mark.slow
def test_a_disk_that_fills_during_marking_gives_no_zero(tmp_path, monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(child, "TemporaryFile", full)
    row = grade(tmp_path, {"ann.py": "def gap(a, b): raise OSError"}, "--exercises", "gap")["ann"]
    assert row["gap"] == "" and "No space left" in row["flags"]


@on_posix
@pytest.mark.slow
def test_a_build_that_fails_or_is_stopped_leaves_the_earlier_handout(tmp_path):
    source, handout, begun = tmp_path / "source", tmp_path / "handout", tmp_path / "begun"
    words = ["course", "build", str(source), "--out", str(handout)]
    assert main(["course", "new", str(source)]) == main(words) == 0
    before = state_of(handout)
    assert "Free some space" in with_small_files(*words)
    [lesson] = source.glob("solutions/*.ipynb")
    waits = f"import time\nopen({str(begun)!r}, 'w')\ntime.sleep(250)"
    edit(lesson, after={cells_of(lesson)[0]["id"]: [cell(waits)]})
    with subprocess.Popen(
        [sys.executable, "-m", "chesskit", *words],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        while not begun.exists():
            assert build.poll() is None
            time.sleep(0.1)
        build.send_signal(signal.SIGINT)
        assert build.wait(60) == 130
    assert state_of(handout) == before


@on_posix
def test_a_solution_that_catches_everything_can_not_catch_ctrl_c():
    program = """
import os, signal
from chesskit.teaching.checker.run.budget import interrupt
from chesskit.teaching.checker.run.runner import Runner
signal.signal(signal.SIGINT, interrupt)
def stubborn(kill=signal.raise_signal):
    try:
        kill(signal.SIGINT)
        sum(range(9))
    except:
        pass
with Runner() as runner:
    runner.call(stubborn)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert b"KeyboardInterrupt" in done.stderr
