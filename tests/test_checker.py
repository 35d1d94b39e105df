"""The result as a record, and trouble that is not about chess."""

import builtins
import json
import math
import subprocess
import sys
from functools import partial

import pytest
from learner_code import check, run_cell

import chesskit as ck
from chesskit.checking import exercise, investigation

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
    ("body", "status", "mistake", "line", "words"),
    [
        ('"""To do."""', "not_attempted", "not_attempted", None, "Not attempted yet"),
        ("...", "not_attempted", "not_attempted", None, "Not attempted yet"),
        ("print(x1 == x2)", "wrong", "prints_answer", 2, "prints, but returns nothing"),
        ("x1 == x2", "wrong", "no_return", 2, "None every time"),
        ("if (x1 == x2) != (y1 == y2):\n        return True", "wrong", "no_return", 2, "no return"),
        ("raise NotImplementedError()\n    return True", "error", "placeholder_left", 2, "delete"),
        ("return 'True'", "wrong", "wrong_type", 2, "Leave the quotes off"),
        ("return abs", "wrong", "not_called", 2, "without calling it"),
        (
            "return (y2 - y1) / (x2 - x1) == 0",
            "error",
            "zero_division_error",
            2,
            "(3 - 4) / (4 - 4)",
        ),
        ("return rook(x1, y1, x2, y2)", "error", "recursion_error", 2, "keeps calling itself"),
        ("exit()", "error", "calls_exit", 2, "calls exit()"),
        ("import sys; sys.exit(1)", "error", "calls_exit", 2, "calls exit()"),
        ("return input()", "error", "calls_input", 2, "calls input()"),
        ("return same_square(x1, y1, x2, y2)", "error", "not_fetched", 2, "ck.mine"),
        ("return true", "error", "capitals", 2, "Python knows True, not true"),
        (
            "across = x1 == x2\n    return acros != (y1 == y2)",
            "error",
            "misspelled",
            3,
            "be across?",
        ),
        (
            "found = []\n    found += [found] * 2\n    return found",
            "wrong",
            "wrong_type",
            4,
            "type list",
        ),
    ],
)
def test_trouble_that_is_not_about_chess(body, status, mistake, line, words, capsys):
    before = builtins.input, sys.stdout, sys.stdin, sys.gettrace()
    result = check("rook", f"{ROOK}    {body}\n")
    assert (result.status, result.mistake) == (status, mistake) and words in str(result)
    assert (result.blame and result.blame.line) == line
    assert capsys.readouterr().out == ""
    assert (builtins.input, sys.stdout, sys.stdin, sys.gettrace()) == before


def test_a_word_without_its_quotes():
    result = check("forward", "def forward(color):\n    return 1 if color == white else -1\n")
    assert result.mistake == "missing_quotes" and '"white"' in result.fix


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
    (tmp_path / "my_helpers.py").write_text("# é\n\n\ndef size(a):\n    return a\n", "utf-8")
    (tmp_path / "my_rules.py").write_text(
        "from functools import cache\nfrom my_helpers import size\n\n"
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


def test_a_list_that_is_used_again_is_quoted_as_it_was():
    source = "found = []\ndef knight_moves(x, y):\n    found.clear()\n    found.append((x, y))\n"
    result = check("knight_moves", source + "    return found\n")
    assert "knight_moves(4, 4) should" in str(result) and "gave [(4, 4)]" in str(result)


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
        (partial(ck.check, rook, rook), 'in quotes: ck.check("rook", rook)'),
        (partial(ck.hint, rook), 'in quotes: ck.hint("rook")'),
        (partial(ck.solution, rook), 'in quotes: ck.solution("rook")'),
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
