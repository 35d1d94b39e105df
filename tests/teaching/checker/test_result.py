"""The result as a record, and trouble that is not about chess."""

import builtins
import json
import math
import subprocess
import sys
from functools import partial

import pytest

import chesskit as ck
from chesskit.teaching.checker import investigation
from chesskit.teaching.checker.judge import exercise
from tests.support.learner_code import check, run_cell

ROOK = "def rook(x1, y1, x2, y2):\n"


def rook(x1, y1, x2, y2):
    return (x1 == x2) != (y1 == y2)


def test_the_record():
    result = check("rook", ROOK + "    return x1 == x2 or y1 == y2\n")
    record = json.loads(json.dumps(result.to_dict()))
    assert record.pop("report") == str(result) and record.pop("fix") == result.fix
    assert record == {
        "exercise": "rook",
        "status": "wrong",
        "failed": 64,
        "total": 4096,
        "mistake": "stays_put",
        "diagnosis": "Your rule allows staying put, but a move has to end on a different square.",
        "blame": {"function": "rook", "line": 2, "text": "return x1 == x2 or y1 == y2"},
    }
    assert result == False and ck.check("rook", rook) == True  # noqa: E712


@pytest.mark.parametrize(
    "body", ["print(x1 == x2)", "exit()", "return input()", "return rook(*[x1] * 4)"]
)
def test_a_check_leaves_the_console_as_it_was(body, capsys):
    before = builtins.input, sys.stdout, sys.stdin, sys.gettrace()
    assert not check("rook", f"{ROOK}    {body}\n") and capsys.readouterr().out == ""
    assert (builtins.input, sys.stdout, sys.stdin, sys.gettrace()) == before


@pytest.mark.parametrize("path", ["color", "'notes.txt'", "Path.cwd() / 'notes.txt'"])
def test_a_check_reads_the_learners_files_and_changes_none(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("1")
    source = f"""
def forward(color):
    with open("notes.txt") as file:
        step = int(file.read(1))
    with open({path}, "a") as file:
        file.write("more")
    return step if color == "white" else -step
"""
    assert ck.check("forward", run_cell(source, {"Path": type(tmp_path)})["forward"])
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"notes.txt": "1"}


@pytest.mark.parametrize(
    ("name", "passed", "mistake", "words"),
    [
        ("rook", None, "not_attempted", "Not attempted yet"),
        ("rook", lambda a, b: True, "parameters", "takes 2 arguments, but it is called with 4"),
        ("rook", True, "not_a_function", "no parentheses"),
        (
            "archbishop",
            ck.invent("archbishop", leaps=[(1, 2)]),
            "not_a_function",
            "def archbishop():",
        ),
    ],
)
def test_what_can_not_be_called(name, passed, mistake, words):
    result = ck.check(name, passed)
    assert result.mistake == mistake and words in result.diagnosis


def test_a_callable_with_no_source_is_checked_all_the_same():
    hidden = {}
    exec(ROOK + "    return x1 == x2\ndef blank(a, b):\n    raise NotImplementedError()", hidden)
    for function in (hidden["rook"], partial(hidden["rook"]), max):
        result = ck.check("rook", function)
        assert (result.status, result.blame, result.fix) == ("wrong", None, None)
        assert "That is the move from d4" in str(result)
    assert ck.check("gap", hidden["blank"]).status == "not_attempted"
    assert ck.check("gap", math.copysign).status == "wrong" and ck.check("rook", partial(rook))


def test_lines_are_counted_in_the_file_and_helpers_are_found_in_other_files(tmp_path, monkeypatch):
    (tmp_path / "own_helpers.py").write_text("# é\n\n\ndef size(a):\n    return a\n", "utf-8")
    (tmp_path / "my_rules.py").write_text(
        "from functools import cache\nfrom own_helpers import size\n\n"
        "@cache\ndef gap(a, b):\n    return size(a - b) * 1 + size(0)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    result = ck.check("gap", __import__("my_rules").gap)
    assert result.blame[:2] in [("gap", 6), ("size", 5)] and "abs(" in result.fix


def test_lambdas_on_one_line_are_told_apart():
    _, second = run_cell("both = lambda a, b: abs(a - b), lambda a, b: a + b")["both"]
    assert ck.check("gap", second).blame.text == "lambda a, b: a + b"


def test_a_board_that_is_kept_outside_is_refused_and_left_as_it_is():
    cell = run_cell(
        "import chesskit\nBOARD = chesskit.Game().grid()\ndef start_board(): return BOARD"
    )
    for _ in range(2):
        result = ck.check("start_board", cell["start_board"])
        assert result.mistake == "shared_board" and "Build a new board" in result.diagnosis
    assert cell["BOARD"] == ck.Game().grid()


def test_a_right_answer_that_prints_passes_quietly(capsys):
    assert ck.check("rook", lambda *move: print(move) or rook(*move))
    assert capsys.readouterr().out == ""


def test_our_own_failure_is_never_the_learners(monkeypatch):
    def broken(*_):
        raise KeyError("ours")

    with monkeypatch.context() as patch:
        patch.setattr(investigation, "find_repair", broken)
        result = check("gap", "lambda a, b: a - b")
    assert (result.status, result.failed) == ("wrong", 28) and "chesskit itself" in str(result)
    monkeypatch.setattr(exercise, "same", broken)
    with pytest.raises(ck.InputError, match="says nothing about your code"):
        check("gap", "lambda a, b: a - b")


def test_a_bare_assert_fails_with_the_report():
    wrong = {"result": ck.check("rook", lambda x1, y1, x2, y2: x1 == x2 or y1 == y2)}
    with pytest.raises(AssertionError, match="staying put"):
        exec("assert result", wrong)
    with pytest.raises(AssertionError, match=r"^mine$"):
        exec("assert result, 'mine'", wrong)
    exec("assert not result\nassert result or True\nif result: raise ValueError", wrong)


def test_pytest_shows_the_counterexample(tmp_path):
    code = "import chesskit as ck\ndef test(): assert ck.check('rook', lambda a, b, c, d: a == c)"
    (tmp_path / "test_mine.py").write_text(code)
    done = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True)
    assert b"rook(4, 4, 3, 4) should give True" in done.stdout


@pytest.mark.parametrize(
    ("call", "cure"),
    [
        (partial(ck.check, "rok", rook), "did you mean rook"),
        (partial(ck.check, rook, rook), 'in quotes first: ck.check("rook", my_rook)'),
        (partial(ck.hint, len), "No exercise is called"),
    ],
)
def test_a_wrong_exercise_name(call, cure):
    with pytest.raises(ck.InputError) as raised:
        call()
    assert cure in str(raised.value)


@pytest.mark.parametrize(
    ("name", "before", "change", "state"),
    [
        ("seen", "seen = alias = []", "seen.append(1); n = len(seen)", "seen, seen is alias"),
        ("count", "count = 0", "global count; count += 1; n = count", "count"),
        ("table", "table = {1: [set()]}", "table[1][0].add(n := len(table[1][0]) + 1)", "table"),
        (
            "log",
            "def note(log=[]): log.append(1); return len(log)",
            "n = note()",
            "note.__defaults__",
        ),
        ("box", "class Box: n = 0\nbox = Box()", "n = box.n = box.n + 1", "vars(box)"),
        ("Box.n", "class Box: n = 0", "n = Box.n = Box.n + 1", "Box.n"),
    ],
)
def test_a_check_leaves_outside_variables_as_they_were_and_names_them(name, before, change, state):
    names = run_cell(f"{before}\ndef gap(a, b):\n    {change}\n    return abs(a - b) + n - 1")
    found = repr(eval(state, names))
    result = ck.check("gap", names["gap"])
    assert result.mistake == "left_over" and f"changes {name}," in result.diagnosis
    assert repr(eval(state, names)) == found


def test_a_table_of_known_answers_is_not_blamed_for_another_fault():
    names = run_cell("known = {}\ndef gap(a, b):\n    return known.setdefault((a, b), a - b)")
    assert ck.check("gap", names["gap"]).mistake != "left_over" and names["known"] == {}
