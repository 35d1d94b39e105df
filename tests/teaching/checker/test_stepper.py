import html
import json
import re

import pytest

import chesskit as ck
from tests.support.learner_code import answer, run_cell


def frames(stepper):
    run = json.loads(html.unescape(re.search('data-run="([^"]*)"', stepper._repr_html_())[1]))
    names = "place", "event", "notes", "stack", "variables", "board", "printed"
    return [
        dict(zip(names, map(run["pool"].__getitem__, frame), strict=True))
        for frame in run["frames"]
    ]


def test_calls_and_returns_with_their_variables_and_squares():
    steps = frames(ck.trace(answer("bishop"), 4, 4, 6, 2))
    assert [step["event"] for step in steps if "returns" in step["event"]] == [
        "gap returns 2",
        "gap returns 2",
        "bishop returns True",
    ]
    assert steps[1]["stack"] == ["bishop", "gap"] and steps[1]["variables"] == {"a": "4", "b": "6"}
    assert steps[-1]["variables"]["across"] == "2"
    assert steps[0]["board"] == [["d4", "last", "x1,y1"], ["f2", "last", "x2,y2"]]


def test_a_grid_is_drawn_by_rows_and_the_learners_own_is_not_changed():
    board = ck.Game().grid()
    first, *_, last = frames(ck.trace(answer("make_move"), board, 6, 4, 4, 4))
    assert ["e2", "P", ""] in first["board"] and ["e2", "last", "r1,c1"] in first["board"]
    assert ["e4", "P", ""] in last["board"] and board == ck.Game().grid()


def test_a_function_that_is_passed_in_is_stepped_into():
    cell = run_cell("def double(n):\n    return 2 * n\ndef apply(rule):\n    return rule(4)")
    assert "double returns 8" in str(ck.trace(cell["apply"], cell["double"]))


def test_a_method_and_what_is_printed(capsys):
    assert "The call gives True." in str(ck.trace(answer("Leaper")(1, 2).can_move, 1, 1, 2, 3))
    steps = frames(ck.trace(run_cell("def greet():\n    print('hi')")["greet"]))
    assert [step["printed"] for step in steps] == ["", "hi\n"] and capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("while True:\n        n += 1", "only its first 500 steps are shown"),
        ("return 1 // n", "raised ZeroDivisionError"),
        ("return input()", "waits for input()"),
        ("return [*(k for k in range(2)), f'{n:>{2}}', (m := n)]", "gives [0, 1, ' 0', 0]"),
        ("match n:\n        case 0 if n < 1:\n            return 'zero'", "gives 'zero'"),
        ("def inner():\n        yield n\n    return list(inner())", "gives [0]"),
    ],
)
def test_how_a_run_ends(body, ending):
    stepper = ck.trace(run_cell(f"def f(n):\n    {body}")["f"], 0)
    assert ending in str(stepper) and 0 < len(frames(stepper)) <= 500


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [((True,), "name alone"), ((answer("gap"), 1), "one for each"), ((abs, 1), "written with def")],
)
def test_a_call_that_can_not_be_traced(arguments, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.trace(*arguments)
