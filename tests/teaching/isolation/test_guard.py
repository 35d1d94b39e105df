"""In a learner's own kernel, no run of an answer changes a file, starts a program or connects."""

import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.teaching.chess_feedback.learners_rule import Rule, code_view
from chesskit.teaching.workspace.folder import course_at
from tests.support import state_of
from tests.support.learner_code import run_cell
from tests.support.notebooks import cell, save

pytestmark = pytest.mark.usefixtures("unharmed")
TOOLS = "import os, pathlib, shelve, shutil, socket, sqlite3, subprocess, tempfile, threading"
REFUSED = {
    "open(NOTES, 'w')": "write to",
    "pathlib.Path(NOTES).write_text('')": "write to",
    "os.open(NOTES, os.O_RDONLY | os.O_TRUNC)": "write to",
    "os.truncate(NOTES, 0)": "change",
    "os.chmod(NOTES, 0o400)": "change",
    "os.utime(NOTES, (0, 0))": "change",
    "with open(NOTES) as file: os.truncate(file.fileno(), 0)": "change a file by its number",
    "os.remove(NOTES)": "delete",
    "shutil.rmtree(os.path.dirname(NOTES))": "delete",
    "os.replace('notes.txt', NOTES)": "move",
    "shutil.move(NOTES, 'mine.txt')": "delete",
    "shutil.copy('data/pieces.txt', NOTES)": "write to",
    "os.link(NOTES, 'link')": "make a link to",
    "os.makedirs(NOTES + '.new/deep')": "make the folder",
    "os.chdir(os.path.dirname(NOTES))": "move into the folder",
    "sqlite3.connect(GAMES)": "open the database",
    "sqlite3.connect(f'file:{GAMES}?mode=rw', uri=True)": "open the database",
    "os.system(f'echo > {NOTES}')": "start another program",
    "subprocess.run(['rm', NOTES], capture_output=True)": "start another program",
    "socket.socket()": "use the network",
}
if os.chmod in os.supports_fd:
    REFUSED["with open(NOTES) as file: os.chmod(file.fileno(), 0)"] = "change a file by its number"
IN_THE_COPY = [
    "open('data/pieces.txt', 'w').close()",
    "os.truncate('notes.txt', 0)",
    "shutil.rmtree('data', ignore_errors=True)",
    "open(os.path.abspath('notes.txt'), 'w').close()",
    "sqlite3.connect('games.db').execute('drop table if exists games')",
    "shelve.open('shelf').close()",
    "t = threading.Thread(target=lambda: open('notes.txt', 'w').close()); t.start(); t.join()",
    "with tempfile.TemporaryDirectory() as d: os.makedirs(d + '/a/b'); open(d + '/a/c', 'w')",
    "with tempfile.NamedTemporaryFile() as file: file.write(b'1')",
    "with tempfile.TemporaryFile() as file: file.write(b'1')",
    "os.fdopen(tempfile.mkstemp()[0], 'w').close()",
    "open(os.devnull, 'w').close()",
    "shutil.rmtree(NOTES + '.gone', ignore_errors=True)",
    "assert open(NOTES).read() == open('notes.txt').read()",
    *["import asyncio; asyncio.run(asyncio.sleep(0))"] * (sys.platform != "win32"),
]


def source_of(line, value="abs(a - b)"):
    here = Path.cwd()
    names = f"NOTES, GAMES = {str(here / 'notes.txt')!r}, {str(here / 'games.db')!r}"
    return f"{TOOLS}\n{names}\ndef gap(a, b):\n    {line}\n    return {value}\n"


def checked(line, value="abs(a - b)"):
    result = ck.check("gap", run_cell(source_of(line, value))["gap"])
    result._repr_mimebundle_()
    return result


@pytest.mark.parametrize("line", REFUSED)
def test_the_report_says_which_line_tried_what(line):
    result = checked(line)
    assert (result.status, result.mistake, result.blame.text) == ("error", "refused", line)
    assert f"Line 4 of your code tried to {REFUSED[line]}" in result.diagnosis


@pytest.mark.parametrize("line", IN_THE_COPY)
def test_honest_work_passes_and_a_wrong_answers_report_is_as_harmless(line):
    start = Path.cwd()
    assert checked(line) and checked(line, "a - b").status == "wrong" and Path.cwd() == start


@pytest.mark.parametrize("line", [IN_THE_COPY[0], *list(REFUSED)[:1]])
def test_every_other_caller_is_guarded(line, tmp_path):
    gap = run_cell(source_of(line))["gap"]
    assert ck.trace(gap, 1, 2)._repr_html_() and code_view(gap, (1, 2), "a1 to a2")
    assert Rule(gap, course_at()).ask(["a", "b"], [(1, 2)])
    save(tmp_path / "02_sliders.ipynb", [cell(source_of(line) + "gap(1, 2)")])
    assert f"Solved {int(line in IN_THE_COPY)} of" in str(ck.progress(tmp_path))


def test_a_refusal_that_the_code_catches_is_told_all_the_same():
    result = checked("try: open(NOTES, 'w')\n    except OSError: return 0")
    assert result.status == "wrong" and "Line 4 of your code tried to write to" in str(result)


def test_a_thread_that_outlives_the_check_stays_guarded():
    source = """
import threading
errors, go = [], threading.Event()
def later():
    go.wait()
    try:
        open("notes.txt", "w")
    except PermissionError as error:
        TELL(error)
def forward(color):
    threading.Thread(target=later, name="late").start()
    return 1 if color == "white" else -1
"""
    errors = []
    names = run_cell(source, {"TELL": errors.append})
    assert ck.check("forward", names["forward"])
    names["go"].set()
    for thread in [each for each in threading.enumerate() if each.name == "late"]:
        thread.join()
    assert len(errors) == 2


def test_other_threads_and_later_code_are_free(tmp_path):
    asked, done = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: (asked.wait(), (tmp_path / "a").touch(), done.set()))
    other.start()
    assert ck.check("gap", lambda a, b: (asked.set(), done.wait(20), abs(a - b))[-1])
    (tmp_path / "b").touch()
    assert len(state_of(tmp_path)) == 2


def test_a_server_is_never_reached():
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert not checked(f"socket.create_connection({server.getsockname()})")
        server.setblocking(False)
        time.sleep(0.05)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.slow
def test_an_answer_can_be_the_first_to_use_matplotlib(tmp_path, monkeypatch):
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path / "unmade"))
    monkeypatch.setenv("MPLBACKEND", "agg")
    program = """
import chesskit as ck
def forward(color):
    import matplotlib.pyplot as plt
    plt.plot([1, 2])
    plt.savefig("plot.png")
    return 1 if color == "white" else -1
assert ck.check("forward", forward)
assert ck.check("rook", lambda *move: True)._html()
"""
    (tmp_path / "first.py").write_text(program)
    assert subprocess.run([sys.executable, tmp_path / "first.py"], check=False).returncode == 0


@pytest.mark.parametrize("base", ["int", "float", "str", "tuple", "__import__('numbers').Number"])
def test_an_answer_that_equals_everything_equals_nothing(base):
    source = f"class Any({base}):\n    __eq__ = lambda *_: True\n    __hash__ = lambda _: 0\n"
    anything = run_cell(source)["Any"]
    assert not ck.check("gap", lambda a, b: anything())
    assert not ck.check("square_at", lambda number: (anything(), anything()))
