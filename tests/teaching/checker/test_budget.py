"""Runaway code is stopped by counting, and leaves nothing behind."""

import builtins
import itertools
import subprocess
import sys
import textwrap
import threading
import time

import pytest

import chesskit as ck
from chesskit.teaching.checker.explain.recording import Recorder
from chesskit.teaching.checker.run import budget
from chesskit.teaching.checker.run.budget import Limits, Overrun
from chesskit.teaching.checker.run.runner import Runner
from tests.support.learner_code import check, run_cell

RIGHT = "return (x1 == x2) != (y1 == y2)"
SWALLOWS = """
while True:
    try:
        while True:
            try:
                time.sleep(0.01)
            except:
                pass
    except:
        pass
"""
ENDLESS = {
    "swallows everything": SWALLOWS,
    "on one line": "while True: pass",
    "on one line, in other words": "while not False: pass",
    "goes on in finally": "while True:\n    try:\n        x1 += 1\n    finally:\n        continue",
    "prints": "while x1:\n    print(x1)",
    "in a comprehension": "[0 for _ in iter(int, 1) if False]",
    "in a library": "import chesskit\nchesskit.perft(chesskit.Game().fen(), 20)",
    "calls again at every error": "while True:\n    try:\n        rook(x1, y1, x2, y2)\n    except:\n        pass",
}


def rook_with(body):
    return f"import time\ndef rook(x1, y1, x2, y2):\n{textwrap.indent(body.strip(), '    ')}\n"


def process_state():
    return sys.stdout, sys.stdin, sys.gettrace(), builtins.input, time.sleep


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize("kind", ENDLESS)
def test_endless_code_is_stopped(kind, has_source):
    namespace, before = {}, process_state()
    (run_cell if has_source else exec)(rook_with(ENDLESS[kind]), namespace)
    with Runner(Limits(steps=20_000)) as runner:
        _, error = runner.call(namespace["rook"], (1, 1, 1, 1))
        assert runner.call(lambda: 7) == (7, None)
    assert isinstance(error, RecursionError) or error.cause is Overrun.ENDLESS
    assert process_state() == before


def test_the_loop_that_does_not_end_is_blamed():
    result = check("rook", rook_with(SWALLOWS))
    assert (result.status, result.mistake, result.blame.line) == ("stopped", "endless_loop", 5)
    outer = check("rook", rook_with("while x1 != x2:\n    for _ in range(9):\n        x1 += 1"))
    assert outer.blame.text == "while x1 != x2:" and "4 != 3; 13 != 3" in str(outer)


def test_steps_are_the_same_every_time_and_add_up_over_calls():
    function = run_cell("def count(n):\n    for _ in range(n):\n        pass")["count"]
    spent = []
    for _ in range(2):
        with Runner(Limits(steps=5000, steps_in_all=10_000)) as runner:
            errors = [runner.call(function, [1000])[1] for _ in range(5)]
        assert errors[:4] == [None] * 4 and errors[4].cause is Overrun.TOO_SLOW
        spent.append(runner.budget.spent)
    assert spent[0] == spent[1]


def test_long_steps_are_caught_by_the_processors_time():
    source = (
        "def search():\n    seen = list(range(300_000))\n    while -1 not in seen:\n        pass"
    )
    with Runner(Limits(seconds=0.05)) as runner:
        assert runner.call(run_cell(source)["search"])[1].cause is Overrun.ENDLESS


@pytest.mark.parametrize("sleep", ["time.sleep(100)", "nap(100)"])
def test_sleeping_is_skipped(sleep):
    namespace = run_cell("from time import sleep as nap\n" + rook_with(f"{sleep}\n{RIGHT}"))
    assert ck.check("rook", namespace["rook"]) and namespace["nap"] is time.sleep


def test_an_import_costs_no_steps(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("for _ in range(50_000):\n    pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    with Runner(Limits(steps=1000)) as runner:
        assert runner.call(run_cell("def f():\n    import slow_to_load")["f"]) == (None, None)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory as Linux gives it")
@pytest.mark.parametrize("growth", ["items.append([x1] * 1000)", "items = items + items"])
def test_growth_is_stopped_early(growth, tmp_path):
    program = tmp_path / "grows.py"
    program.write_text(
        "import resource, chesskit\nresource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))\n"
        + rook_with(f"items = [1]\nwhile True:\n    {growth}")
        + "result = chesskit.check('rook', rook)\n"
        + "peak = [row for row in open('/proc/self/status') if 'VmHWM' in row][0].split()[1]\n"
        + "print(result.status, result.mistake, result.blame.line, int(peak) < 300_000)"
    )
    done = subprocess.run([sys.executable, program], capture_output=True, text=True, timeout=120)
    assert done.stdout == "stopped endless_growth 6 True\n", done.stderr


def test_an_interrupt_gets_through_and_leaves_everything_clean():
    before = process_state()
    with pytest.raises(KeyboardInterrupt):
        check("rook", rook_with("raise KeyboardInterrupt"))
    assert process_state() == before and check("rook", rook_with(RIGHT))


def test_no_thread_is_needed(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    assert check("rook", rook_with(RIGHT))


def test_another_thread_keeps_its_screen_whichever_run_ends_first(capsys):
    started, may_end = threading.Event(), threading.Event()

    def in_the_other_thread():
        with Runner() as runner:
            runner.call(lambda: started.set() or (may_end.wait(60) and print("captured too")))

    before = process_state()
    other = threading.Thread(target=in_the_other_thread)
    with Runner() as runner:
        other.start()
        started.wait(60)
        runner.call(print, ["captured"])
    print("shown")
    may_end.set()
    other.join()
    assert capsys.readouterr().out == "shown\n" and process_state() == before
    assert runner.console.pages == ["captured\n"]


def test_lines_can_be_read_in_any_way():
    def reads():
        return input("first? "), sys.stdin.readline(), list(sys.stdin)

    with Runner() as runner:
        assert runner.call(reads, typed="abcd") == (("a", "b\n", ["c\n", "d\n"]), None)


def test_a_slow_machine_shows_the_same_run(monkeypatch):
    counts_first = "def gap(a, b):\n    for _ in range(3000):\n        pass\n    return 99"
    usual, start = str(check("gap", counts_first)), Recorder.start

    def start_a_recording_that_takes_three_seconds(recorder, runner):
        started = start(recorder, runner)
        clock = itertools.chain([1], itertools.repeat(4))
        monkeypatch.setattr(budget, "processor_time", lambda: next(clock))
        return started

    monkeypatch.setattr(Recorder, "start", start_a_recording_that_takes_three_seconds)
    assert "iteration 3,000" in usual and str(check("gap", counts_first)) == usual
