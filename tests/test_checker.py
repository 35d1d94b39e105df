import builtins
import subprocess
import sys
import time
from random import Random

import pytest

import chesskit as ck
from chesskit.exercises import watchdog


def rook(x1, y1, x2, y2):
    return (x1 == x2) != (y1 == y2)


def test_a_failure_shows_the_simplest_call_the_count_and_a_board():
    result = ck.check("rook", lambda x1, y1, x2, y2: x1 == x2)
    assert str(result).startswith(
        "rook: 512 of 4,096 cases fail.\nrook(4, 4, 4, 4) should give False, but yours gave True."
    )
    marks = result._diagram.marks
    assert marks["extra"] == {(4, 4)} and marks["missed"] == {(x, 4) for x in range(1, 9) if x != 4}


@pytest.mark.parametrize("piece", ["king", "rook", "bishop", "queen", "knight", "pawn"])
def test_an_unknown_mistake_gets_no_diagnosis(piece):
    random = Random(piece)
    for _ in range(3):
        flawed = {tuple(random.randint(1, 8) for _ in range(4)) for _ in range(5)}

        def rule(*move, flawed=flawed):
            return (move[2:4] in ck.reachable(piece, move[:2], *move[4:])) != (move[:4] in flawed)

        result = ck.check(piece, rule)
        assert not result and result.diagnosis is None


def blank(x1, y1, x2, y2):
    """To do."""


def prints(x1, y1, x2, y2):
    print(rook(x1, y1, x2, y2))


def forgets(x1, y1, x2, y2):
    rook(x1, y1, x2, y2)


def half_returns(x1, y1, x2, y2):  # noqa: RET503
    if rook(x1, y1, x2, y2):
        return True


def leaves_the_raise(x1, y1, x2, y2):
    rook(x1, y1, x2, y2)
    raise NotImplementedError


def divides(x1, y1, x2, y2):
    return (y2 - y1) / (x2 - x1) == 0


def recurses(x1, y1, x2, y2):
    return recurses(x1, y1, x2, y2)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (blank, "Not attempted yet"),
        (None, "Not attempted yet"),
        (prints, "prints, but returns nothing"),
        (forgets, "Did you forget return?"),
        (half_returns, "without a return"),
        (leaves_the_raise, "replaced or deleted"),
        (lambda a, b: True, "takes 2 arguments, but it is called with 4"),
        (True, "no parentheses"),
        (lambda a, b, c, d: "True", "Leave the quotes off"),
        (lambda a, b, c, d: rook, "without calling it"),
        (divides, "ZeroDivisionError"),
        (divides, f"line {divides.__code__.co_firstlineno + 1}: return (y2 - y1) / (x2 - x1) == 0"),
        (recurses, "keeps calling itself"),
        (lambda a, b, c, d: exit(), "calls exit()"),
        (lambda a, b, c, d: sys.exit(1), "calls exit()"),
        (lambda a, b, c, d: input(), "calls input()"),
    ],
)
def test_trouble_that_is_not_about_chess(function, words, capsys):
    before = builtins.input, sys.stdout
    result = ck.check("rook", function)
    assert not result and words in result.diagnosis
    assert capsys.readouterr().out == "" and (builtins.input, sys.stdout) == before


def spins(x1, y1, x2, y2):
    while x1 > 0:
        print(x1)


def swallows_everything(x1, y1, x2, y2):
    while True:
        try:  # noqa: SIM105
            time.sleep(0.01)
        except BaseException:
            pass


@pytest.mark.parametrize("function", [spins, swallows_everything])
def test_an_endless_loop_is_stopped(function, monkeypatch):
    tracer = sys.gettrace()
    with monkeypatch.context() as patch:
        patch.setattr(watchdog, "SECONDS_PER_CALL", 0.2)
        assert "endless loop" in ck.check("rook", function).diagnosis
    assert sys.gettrace() is tracer and ck.check("rook", rook)


def test_slow_code_is_stopped(monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_IN_ALL", 0.2)
    assert "too slow" in ck.check("rook", lambda *move: time.sleep(0.01)).diagnosis


def test_ctrl_c_gets_through():
    def interrupted(x1, y1, x2, y2):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ck.check("rook", interrupted)


def test_a_right_answer_that_prints_passes_quietly(capsys):
    assert ck.check("rook", lambda *move: print(move) or rook(*move))
    assert capsys.readouterr().out == ""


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
    assert b"rook(4, 4, 4, 4) should give False" in done.stdout


@pytest.mark.parametrize(("name", "cure"), [("rok", "did you mean rook"), (rook, "name first")])
def test_a_wrong_exercise_name(name, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.check(name, rook)


def test_an_instructors_own_exercise():
    def largest(numbers):
        numbers.sort()
        return numbers[-1]

    task = ck.exercise(
        "largest",
        largest,
        [[2, 1], [1, 3, 2]],
        hints=["Sort."],
        mistakes={"That is the last.": lambda n: n[-1]},
    )
    assert ck.check(task, lambda numbers: max(numbers))
    assert ck.check(task, lambda numbers: numbers.pop()).diagnosis == "That is the last."
    assert "Sort." in ck.hint(task) and ck.solution(task).startswith("def largest")
    with pytest.raises(ck.InputError, match="no cases"):
        ck.exercise("nothing", largest, [])
