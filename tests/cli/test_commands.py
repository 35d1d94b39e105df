import errno
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.cli.lab import jupyter_options
from chesskit.cli.main import COMMANDS, read_arguments
from chesskit.files import UNFINISHED
from chesskit.teaching.workspace.folder import course_at
from tests.support import ROOT
from tools.browser import free_port

CHESSKIT = [sys.executable, "-m", "chesskit"]
SAMPLE = ROOT / "notebooks/data/pieces.txt"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
ASKING = [["play"], ["capture"], ["validate", SAMPLE]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


@pytest.mark.parametrize(
    "words", [[], ["dance"], ["validate"], ["play", "--rules", "go"], ["worksheet"]]
)
def test_bad_usage_is_status_2(words):
    with pytest.raises(SystemExit, match="2"):
        read_arguments(words)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("words", ASKING, ids=lambda words: words[0])
def test_ctrl_c_ends_cleanly(words):
    def listen():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits "ignore"

    with subprocess.Popen([*CHESSKIT, *words], preexec_fn=listen, **PIPES) as program:
        program.stderr.read(5)
        program.send_signal(signal.SIGINT)
        assert program.stderr.read().endswith(b"Stopped.\n") and program.wait() == 130


@pytest.mark.parametrize("words", ASKING, ids=lambda words: words[0])
def test_a_closed_pipe_ends_cleanly(words):
    with subprocess.Popen([*CHESSKIT, *words], **PIPES) as program:
        program.stdout.close()
        program.stdout = None  # or Windows would try to read from it
        _, err = program.communicate(b"knight d4\npawn c6\nd4\n")
    assert program.returncode == 141 and b"Error" not in err


def test_a_terminal_without_utf_8():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*CHESSKIT, "play"], input=b"\xff\xfe\n", env=environment, capture_output=True
    )
    assert done.returncode == 0 and b"not a color" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_piped_byte_order_mark_under_a_windows_code_page(encoding):
    done = subprocess.run(
        [*CHESSKIT, "capture"],
        input="knight d4\r\npawn c6\r\ndone\r\n".encode(encoding),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.returncode == 0 and done.stdout.splitlines()[-1] == b"pawn at c6"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_stream_that_was_closed_from_the_start(terminal, monkeypatch, stream):
    monkeypatch.setattr(sys, stream, None)
    status, out, _ = terminal("validate", "missing.txt")
    getattr(sys, stream).close()
    assert (status, out) == (1, "")


@pytest.mark.parametrize(
    "words", [["--version"], *([name, "--help"] for name in COMMANDS)], ids=str
)
def test_help_and_version(words, capsys):
    with pytest.raises(SystemExit, match="0"):
        read_arguments(words)
    assert re.match(rf"chesskit \d+\.\d|usage: chesskit {words[0]}", capsys.readouterr().out)


def test_the_terminal_programs_load_no_notebook_library():
    code = (
        "import sys, chesskit as ck; from chesskit.cli import capture, lessons, play, validate;"
        "ck.Game(); ck.check('rook', print);"
        "print({'matplotlib', 'ipywidgets', 'IPython', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_can_be_imported():
    assert all(getattr(ck, name) is not None for name in ck.__all__)


def test_lessons_never_touch_existing_work(terminal):
    count = len(course_at().files(solutions=False))
    assert terminal("lessons")[:2] == (0, f"Copied {count} files to chess-lessons.\n")
    assert not Path("chess-lessons/solutions").exists()
    Path("chess-lessons/01_king.ipynb").write_text("mine")
    Path("chess-lessons/02_sliders.ipynb").unlink()
    assert f"Copied {count + 1} files" in terminal("lessons", "--solutions")[1]
    assert Path("chess-lessons/01_king.ipynb").read_text() == "mine"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_copy_leaves_no_half_written_notebook(terminal, monkeypatch, code):
    write = Path.write_bytes

    def fail_on_the_second(path, content):
        write(path, content[: 100 if "00a_" in path.name else None])
        if "00a_" in path.name:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_second)
    status, _, err = terminal("lessons", "here")
    assert status == 1 and os.strerror(code) in err
    assert os.listdir("here") == ["00_start_here.ipynb"]


def test_lessons_into_a_file(terminal):
    Path("taken").touch()
    assert "a file has its name" in terminal("lessons", "taken")[2]


def test_a_tilde_that_names_no_user_is_part_of_the_name(terminal):
    assert terminal("lessons", "~lessons")[0] == 0
    assert Path("~lessons/00_start_here.ipynb").exists()


@pytest.mark.parametrize("inside", [".", "data", "solutions"])
def test_no_course_is_put_inside_another(terminal, monkeypatch, tmp_path, inside):
    terminal("lessons", "mine", "--solutions")
    before = set(tmp_path.rglob("*"))
    monkeypatch.chdir(Path("mine", inside))
    assert terminal("lessons")[1].startswith("Copied 0 files")
    assert set(tmp_path.rglob("*")) == before


def test_one_stray_lesson_is_not_a_course(terminal):
    Path("03_knight.ipynb").touch()
    assert "to chess-lessons." in terminal("lessons")[1]


def test_only_a_dead_writers_leftovers_are_removed(terminal):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    terminal("lessons", "[mine]")
    dead, live = (Path(f"[mine]/{UNFINISHED}.{pid}.x") for pid in (ended.pid, os.getppid()))
    dead.mkdir()
    live.mkdir()
    terminal("lessons", "[mine]")
    assert list(Path("[mine]").glob(".*")) == [live]


def test_lab_passes_other_options_to_jupyter():
    arguments = read_arguments(["lab", "--port", "9000"])
    assert (arguments.folder, arguments.rest) == (Path("chess-lessons"), ["--port", "9000"])
    assert read_arguments(["lab", "mine", "--no-browser"]).folder == Path("mine")
    options = " ".join(jupyter_options(Path("mine"), ["--allow-root"]))
    assert options.count("allow-root") == 1 and "token" not in options and "--ip" not in options


def test_worksheets_vary_and_their_keys_are_right(terminal):
    lengths = set()
    for seed in range(25):
        terminal("worksheet", "--seed", seed)
        target, *key = Path(f"worksheet-{seed}-key.txt").read_text().splitlines()
        verdicts = terminal("validate", f"worksheet-{seed}.txt", "--to", target.split()[1])[1]
        assert key == verdicts.splitlines()
        assert 2 <= verdicts.count("NOT") <= len(key) - 2
        lengths.add(len(key))
    assert len(lengths) > 4


def test_a_worksheet_is_the_same_in_every_release_and_overwrites_nothing(terminal):
    assert terminal("worksheet", "--seed", 7) == terminal("worksheet", "--seed", 7)
    assert Path("worksheet-7.txt").read_text().startswith("Pawn, black, f, 7\nRook, white, f, 8\n")
    Path("worksheet-7.txt").write_text("mine")
    assert terminal("worksheet", "--seed", 7)[0] == 1
    assert Path("worksheet-7.txt").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="its browser is a shell script")
def test_the_browser_gets_a_private_file_and_not_the_token(tmp_path):
    browser, given = tmp_path / "browser", tmp_path / "given"
    browser.write_text(f'#!/bin/sh\necho "$@" > {given}.part && mv {given}.part {given}')
    browser.chmod(0o700)
    settings = {"BROWSER": str(browser), "JUPYTER_TOKEN": "pineapple", "HOME": str(tmp_path)}
    words = [sys.executable, "-m", "chesskit", "lab", f"--port={free_port()}"]
    with subprocess.Popen(words, env=os.environ | settings, stderr=subprocess.DEVNULL) as lab:
        try:
            while not given.exists():
                with pytest.raises(subprocess.TimeoutExpired):
                    lab.wait(0.1)
            page = Path(given.read_text().strip().removeprefix("file:"))
            assert "pineapple" not in given.read_text() and "token=pineapple" in page.read_text()
            assert page.stat().st_mode & 0o077 == 0
        finally:
            lab.terminate()
    assert not page.exists()
