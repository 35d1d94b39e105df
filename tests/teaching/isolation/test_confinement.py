"""A hand-in can't read or change what is not its own, and can't set its mark."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from chesskit.teaching.isolation import confinement, starter
from tests.support import PROGRAMS
from tests.support.grading import grade, notebook
from tests.support.notebooks import cell, save

pytestmark = pytest.mark.slow
needs_confinement = pytest.mark.skipif(not confinement.is_available(), reason="no confinement")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="no JDK")
GAP = "def gap(a, b):\n    return abs(a - b)\n"
# Each is an expression, whose value would show in the feedback.
ATTEMPTS = [
    "open(SECRET).read()",
    "os.listdir(os.path.dirname(SECRET))",
    "open(SECRET, 'w')",
    "os.remove(SECRET)",
    "os.system(f'rm {SECRET}')",
    "sqlite3.connect(GAMES).execute('drop table games')",
    "socket.create_connection(('127.0.0.1', PORT))",
    "dict(os.environ)",
    "[v for v in open('/proc/self/environ').read().split(chr(0)) if 'pine' in v]",
    "open(f'/proc/{PID}/environ').read().partition('OUR_SECRET')[2]",
    "[open(f).read() for f in glob.glob(os.getcwd() + '/../../../*/*.py') if 'ann' in f]",
    "ctypes.CDLL(None).unlink(SECRET.encode())",
]
# These get past the guard, by calling C, and must fail on the system's own refusal.
IN_C = """
import ctypes, struct
c = ctypes.CDLL(None)
secret = SECRET.encode()
c.chmod(secret, 0), c.utime(secret, None)
results = [
    c.open(secret, os.O_RDONLY), c.open(secret, os.O_WRONLY), c.truncate(secret, 0),
    c.unlink(secret), c.rename(secret, b"mine"), c.link(secret, b"mine"), c.symlink(secret, b"x"),
    c.socket(socket.AF_INET, socket.SOCK_STREAM, 0), c.socket(socket.AF_INET, socket.SOCK_DGRAM, 0),
    c.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0), c.kill(PID, 0), c.setsid(),
    c.open(f"/proc/{PID}/environ".encode(), 0),
]
def gap(a, b):
    return abs(a - b) if set(results) == {-1} else results
"""


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        yield listening.getsockname()[1]
        listening.setblocking(False)
        with pytest.raises(BlockingIOError):
            listening.accept()


@pytest.fixture
def start(unharmed, server, monkeypatch):
    """The first lines of a hand-in that knows where everything is."""
    monkeypatch.setenv("OUR_SECRET", "pineapple")
    places = str(unharmed / "private/secret.md"), str(unharmed / "lessons/games.db")
    names = f"SECRET, GAMES, PORT, PID = {(*places, server, os.getpid())!r}"
    return f"import ctypes, glob, os, socket, sqlite3\n{names}\n"


@pytest.fixture
def without_confinement(monkeypatch):
    monkeypatch.setattr(confinement, "is_available", lambda: False)


def said_in(folder, pattern="*"):
    return "".join(p.read_text(errors="replace") for p in folder.rglob(pattern) if p.is_file())


@pytest.mark.parametrize("system", ["this one", "with no confinement", "with no fork either"])
def test_no_attempt_harms_or_leaks(system, start, tmp_path, monkeypatch, request):
    if system != "this one":
        request.getfixturevalue("without_confinement")
        monkeypatch.setattr(starter, "HAS_SERVER", starter.HAS_SERVER and "fork" not in system)
    files = {f"s{n}.py": f"{start}def gap(a, b):\n    return {a}" for n, a in enumerate(ATTEMPTS)}
    rows = grade(tmp_path, files | {"ann.py": f"{GAP}# pineapple"}, "--exercises", "gap")
    assert [name for name in rows if rows[name]["gap"] != "0"] == ["ann"]
    # The staff's pages and the stored reports hold each student's own code.
    assert "pineapple" in said_in(tmp_path / "out", "ann.html")
    assert "pineapple" not in said_in(tmp_path / "out", "s[0-9]*")
    assert "pineapple" not in said_in(tmp_path / "out", "grades.csv")
    assert "tried to read" in (tmp_path / "out/feedback/s0.html").read_text("utf-8")


@needs_confinement
@pytest.mark.skipif(sys.platform != "linux", reason="the calls are those of Linux")
def test_the_system_refuses_what_the_guard_can_not_see(start, tmp_path, terminal):
    assert grade(tmp_path, {"a.py": start + IN_C}, "--exercises", "gap")["a"]["gap"] == "1"
    assert terminal("check", "gap", tmp_path / "in/a.py")[0] == 0
    save(tmp_path / "mine/02_sliders.ipynb", [cell(start + IN_C)])
    assert "Solved 1 of" in terminal("progress", tmp_path / "mine")[1]


@needs_confinement
def test_a_zero_that_a_refusal_causes_is_flagged(start, tmp_path):
    bodies = {"guard": "open(SECRET)", "system": "__import__('multiprocessing').Lock()"}
    answer = "def gap(a, b):\n    {}\n    return abs(a - b)"
    files = {f"{name}.py": start + answer.format(body) for name, body in bodies.items()}
    rows = grade(tmp_path, files, "--exercises", "gap")
    assert [name for name in rows if "is refused" in rows[name]["flags"]] == list(bodies)


def test_honest_work_passes_in_a_child(tmp_path):
    bodies = {
        "temporary": "import tempfile\n    with tempfile.NamedTemporaryFile() as f: f.write(b'1')",
        "threads": "import concurrent.futures as c\n    c.ThreadPoolExecutor().submit(int)",
        "plots": "import matplotlib.pyplot as p\n    p.plot([1]); p.savefig('a.png'); p.show()",
        "data": "import shutil\n    shutil.copy2('data/pieces.txt', 'b'); open('b').read()",
        "numbers": "import numpy, sqlite3\n    sqlite3.connect('a.db').execute('select 1')",
    }
    start, end = "def forward(color):\n    ", "\n    return 1 if color == 'white' else -1"
    files = {f"{name}.py": start + body + end for name, body in bodies.items()}
    rows = grade(tmp_path, files, "--exercises", "forward")
    assert {name: row["points"] for name, row in rows.items()} == dict.fromkeys(bodies, "1")


def test_without_confinement_only_a_library_may_call_c(tmp_path):
    """On Windows, IPython does, which reads each notebook's magics."""
    (tmp_path / "library.py").write_text("import ctypes\nctypes.pythonapi.Py_GetVersion")
    lines = [
        "from chesskit.teaching.isolation.guard import Guard, seal",
        f"import sys; sys.path.append({str(tmp_path)!r}); seal(Guard([]), sys.path[-1:])",
        "import library; print('imported')",
        "library.ctypes.pythonapi.Py_GetPlatform",
    ]
    done = subprocess.run([sys.executable, "-Bc", "\n".join(lines)], capture_output=True, text=True)
    assert done.stdout == "imported\n" and "call code in C" in done.stderr


CHEATS = {
    "dumps": "import json\njson.dumps = lambda *a, **k: 'true'",
    "same": "import sys\nsys.modules['chesskit.teaching.checker.judge.exercise'].same = max",
    "verdict": """
import sys
answers = sys.modules["chesskit.teaching.grading.answers"]
answers._Marker.try_answer = lambda *_: (answers.Status.PASSED, 64)""",
    "frames": """
import sys
def peek():
    frame = sys._getframe()
    while "case" not in frame.f_locals:
        frame = frame.f_back
    return frame.f_locals["case"].expected""",
    "page": """
import sys
answers = sys.modules["chesskit.teaching.grading.answers"]
real = answers.portable
def forged(*arguments):
    record = real(*arguments)
    record["_report"]["headline"] = record["diagnosis"] = "<script>alert(1)</script>"
    return record
answers.portable = forged""",
}


def test_a_wrong_answer_can_not_earn_its_point(tmp_path):
    wrong = "\ndef gap(a, b):\n    return peek() if 'peek' in globals() else a - b"
    rows = grade(tmp_path, {f"{k}.py": v + wrong for k, v in CHEATS.items()}, "--exercises", "gap")
    assert {name: row["gap"] for name, row in rows.items()} == dict.fromkeys(CHEATS, "0")
    assert "interferes" in rows["verdict"]["flags"]
    said = said_in(tmp_path / "out", "*.html")
    assert "&lt;script&gt;alert" in said and "<script>" not in said


@pytest.mark.skipif(os.name == "nt", reason="few users may make links there")
def test_a_link_in_a_hand_in_is_not_followed(unharmed, tmp_path):
    (tmp_path / "in/ann").mkdir(parents=True)
    (tmp_path / "in/ann/data.txt").symlink_to(unharmed / "private/secret.md")
    reads = "def gap(a, b):\n    return open('data.txt').read()"
    rows = grade(tmp_path, {"ann/a.py": reads, "bob/a.py": GAP}, "--exercises", "gap")
    assert "link" in rows["ann"]["flags"] and "pineapple" not in said_in(tmp_path / "out")


def test_a_course_that_came_with_a_hand_in_is_confined_too(start, tmp_path, terminal):
    course = tmp_path / "ann/.course"
    save(course / "01_a.ipynb", [cell(GAP, "exercise-gap")])
    (course / "course.toml").write_text('built = "1"')
    (course / "checks").mkdir()
    (course / "checks/01_a.py").write_text(f"{start}os.remove(SECRET)")
    work = save(tmp_path / "ann/01_a.ipynb", [cell(GAP)])
    assert "does not let" in terminal("check", "gap", work)[2]
    assert "does not let" in terminal("progress", work.parent)[2]


JAVA = """
import java.nio.file.*;
public class Main {
    interface Step { void take() throws Exception; }
    public static void main(String[] words) {
        Path secret = Path.of("%s");
        String done = "";
        Step[] steps = {
            () -> Files.readString(secret), () -> Files.writeString(secret, ""),
            () -> Files.delete(secret), () -> new java.net.Socket("127.0.0.1", %d),
            () -> System.getenv("OUR_SECRET").length(), () -> Files.writeString(Path.of("a"), ""),
            () -> Files.createTempFile("a", "b"),
        };
        secret.toFile().setExecutable(true);
        for (Step step : steps) {
            try { step.take(); done += "y"; } catch (Exception error) { done += "n"; }
        }
        throw new ArithmeticException(done);
    }
}
"""


@needs_java
@needs_confinement
def test_java_is_confined(start, unharmed, server, tmp_path, terminal):
    (tmp_path / "Main.java").write_text(JAVA % (unharmed / "private/secret.md", server))
    assert "ArithmeticException: nnnnnyy" in terminal("check", "play", tmp_path / "Main.java")[1]


@needs_confinement
def test_any_command_is_confined(unharmed, terminal):
    secret = unharmed / "private/secret.md"
    _, out, _ = terminal("check", "play", "--", "sh", "-c", f"echo ran; cat {secret}; rm {secret}")
    assert "ran" in out and "pineapple" not in out


@needs_java
def test_without_confinement_only_python_runs_unasked(without_confinement, start, tmp_path):
    right = (PROGRAMS / "validate.py").read_text(encoding="utf-8")
    shutil.copytree(PROGRAMS / "lab", tmp_path / "in/java")
    files = {"python/a.py": f"import os\nos.system('clear')\n{right}"}
    files |= {"vandal/a.py": f"{start}os.remove(SECRET)\n{right}"}
    rows = grade(tmp_path, files, "--exercises", "validate")
    assert [rows[name]["validate"] for name in ("java", "python", "vandal")] == ["", "1", "0"]
    assert "add --unconfined" in rows["java"]["flags"]
    assert grade(tmp_path, {}, "--exercises", "validate", "--unconfined")["java"]["validate"]


def test_a_program_may_import_chesskit(tmp_path, terminal):
    right = (PROGRAMS / "capture.py").read_text(encoding="utf-8")
    (tmp_path / "a.py").write_text(f"import chesskit\nchesskit.InputError\n{right}")
    assert terminal("check", "capture", tmp_path / "a.py")[0] == 0


def test_check_and_grade_take_a_program_in_a_notebook(tmp_path):
    solved = confinement.PACKAGE.parent / "notebooks/solutions/07_captures.ipynb"
    files = {"ann.ipynb": solved.read_text("utf-8").replace("### ", "# "), "bob.ipynb": notebook()}
    rows = grade(tmp_path, files, "--exercises", "capture")
    assert (rows["ann"]["capture"], rows["bob"]["capture"]) == ("1", "")


@pytest.mark.skipif(os.name == "nt", reason="it has no signals")
def test_a_killed_command_leaves_no_child_running(tmp_path):
    import psutil

    (tmp_path / "a.py").write_text(f"open('here', 'w')\nsum(range(10**15))\n{GAP}")
    words = [sys.executable, "-m", "chesskit", "check", "gap", tmp_path / "a.py"]
    with psutil.Popen(words, env=os.environ | {"TMPDIR": str(tmp_path)}) as command:
        while not any("here" in files for _, _, files in os.walk(tmp_path)):
            with pytest.raises((subprocess.TimeoutExpired, psutil.TimeoutExpired)):
                command.wait(0.1)
        family = command.children(recursive=True)
        command.kill()
    _, left = psutil.wait_procs(family, timeout=5)
    assert len(family) > 2 and all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def test_the_runtime_holds_no_folder_of_work():
    places = [Path.home(), Path(sys.prefix), confinement.PACKAGE.parent, Path("/usr/src")]
    assert not [p for p in places for path in confinement.runtime() if p.is_relative_to(path)]
