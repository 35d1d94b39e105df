import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.cli.lab import jupyter_options
from chesskit.cli.main import read_arguments

CHESSKIT = [sys.executable, "-m", "chesskit"]
SAMPLE = Path(__file__).parent.parent / "notebooks/data/pieces.txt"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
ASKING = [["play"], ["capture"], ["validate", SAMPLE]]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
        _, err = program.communicate(b"knight d4\npawn c6\nd4\n")
    assert program.returncode == 141 and b"Error" not in err


def test_a_terminal_without_utf_8():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*CHESSKIT, "play"], input=b"\xff\xfe\n", env=environment, capture_output=True
    )
    assert done.returncode == 0 and b"not a color" in done.stderr


def test_the_terminal_programs_load_no_notebook_library():
    code = (
        "import sys, chesskit as ck; from chesskit.cli import capture, lessons, play, validate;"
        "ck.Game(); ck.check('rook', print);"
        "print({'matplotlib', 'ipywidgets', 'IPython', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_every_public_name_can_be_imported():
    assert all(getattr(ck, name) is not None for name in ck.__all__)
    assert sorted(name for names in ck._HOMES.values() for name in names) == sorted(ck.__all__)


def test_lessons_never_touch_existing_work(terminal):
    assert terminal("lessons")[:2] == (0, "Copied 14 files to chess-lessons.\n")
    assert not Path("chess-lessons/solutions").exists()
    Path("chess-lessons/01_king.ipynb").write_text("mine")
    Path("chess-lessons/02_sliders.ipynb").unlink()
    assert "Copied 15 files" in terminal("lessons", "--solutions")[1]
    assert Path("chess-lessons/01_king.ipynb").read_text() == "mine"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_copy_leaves_no_half_written_notebook(terminal, monkeypatch, code):
    write = Path.write_bytes

    def fail_on_the_second(path, content):
        write(path, content[: 100 if "01_" in path.name else None])
        if "01_" in path.name:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_second)
    status, _, err = terminal("lessons", "here")
    assert status == 1 and os.strerror(code) in err
    assert os.listdir("here") == ["00_start_here.ipynb"]


def test_lessons_into_a_file(terminal):
    Path("taken").touch()
    assert "a file has its name" in terminal("lessons", "taken")[2]


def test_lab_passes_other_options_to_jupyter():
    arguments = read_arguments(["lab", "--port", "9000"])
    assert (arguments.folder, arguments.rest) == ("chess-lessons", ["--port", "9000"])
    assert read_arguments(["lab", "mine", "--no-browser"]).folder == "mine"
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
