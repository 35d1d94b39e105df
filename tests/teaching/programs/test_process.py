"""A program in a process of its own: knowing when it waits, and its limits."""

import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from chesskit.teaching.isolation.confinement import is_available
from chesskit.teaching.programs.process import process
from chesskit.teaching.programs.process.process import Process
from chesskit.teaching.programs.process.program import Rights, build
from chesskit.teaching.programs.transcript import Ending

SLOW = """import time
for number in range(3):
    time.sleep(0.05)
    sum(range(500_000))
    print("got", input(f"{number}? "))
"""


def started(folder, source, announces=True):
    (script := folder / "main.py").write_text(source, encoding="utf-8")
    program = build(script, folder, {script: source}, Rights(is_available()))
    plain = program._replace(command=[sys.executable, str(script)], announces=False)
    return closing(Process(program if announces else plain))


@pytest.mark.parametrize("sign", ["launcher", "system", "silence"])
def test_each_reply_is_whole_before_the_next_line_is_typed(tmp_path, monkeypatch, sign):
    if sign == "silence":  # as on macOS and Windows
        monkeypatch.setattr(process, "PROC", tmp_path / "missing")
    with started(tmp_path, SLOW, announces=sign == "launcher") as program:
        for line in "abcd":
            program.type(line)
    assert program.transcript.replies == ("0? ", "got a\n1? ", "got b\n2? ", "got c\n")
    assert (program.transcript.typed, program.transcript.ending) == (tuple("abc"), Ending.ENDED)


@pytest.mark.parametrize(
    ("source", "ending", "words"),
    [
        ("while True: pass", Ending.STOPPED, "endless loop"),
        ("while True: print('again' * 99)", Ending.STOPPED, "printing without end"),
        ("kept = b'x' * 150_000_000\nwhile True: pass", Ending.STOPPED, "MB of memory"),
        ("\n1 / 0", Ending.CRASHED, "ZeroDivisionError: division by zero (main.py, line 2)"),
        ("\nif", Ending.CRASHED, "SyntaxError: invalid syntax (main.py, line 2)"),
        ("raise SystemExit('Bye')", Ending.ENDED, ""),
    ],
)
def test_each_way_to_end_has_its_sentence(tmp_path, monkeypatch, source, ending, words):
    monkeypatch.setattr(process, "MOST_CPU_SECONDS", 0.5 if "loop" in words else 5)
    monkeypatch.setattr(process, "MOST_MEGABYTES", 100)
    with started(tmp_path, source) as program:
        assert program.transcript.ending is ending and words in program.transcript.trouble


@pytest.mark.skipif(not is_available(), reason="the guard lets no program start another")
def test_children_end_with_it(tmp_path):
    child = "[sys.executable, '-c', 'import time; time.sleep(60)']"
    with started(
        tmp_path, f"import subprocess, sys\ninput(subprocess.Popen({child}).pid)"
    ) as program:
        survivor = psutil.Process(int(program.reply))
    with suppress(psutil.NoSuchProcess):
        while survivor.status() != psutil.STATUS_ZOMBIE:
            assert survivor.create_time() + 30 > time.time()
