"""ck.check(function), which finds the exercise by the function's name."""

import pytest

import chesskit as ck
from tests.support.learner_code import run_cell

GAP = "import chesskit as ck\ndef gap(a, b):\n    return abs(a - b)\n"


@pytest.mark.parametrize(
    "more", ["", "gap = lambda a, b: abs(b - a)", "import functools\ngap = functools.partial(gap)"]
)
def test_the_name_comes_from_the_function_or_its_variable(more):
    assert str(run_cell(f"{GAP}{more}\nresult = ck.check(gap)")["result"]).startswith(
        "gap: correct"
    )


def test_a_wrong_answer_says_how_to_get_a_hint_and_a_function_names_one_too():
    gap = run_cell(GAP.replace("abs", ""))["gap"]
    assert 'ck.hint("gap")' in str(ck.check(gap))
    assert ck.hint(gap) == ck.hint("gap") and ck.solution(gap) == ck.solution("gap")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("ck.check('gap')", r"as in ck.check\(gap\): with no quotes"),
        ("ck.check(gap(2, 7))", "no parentheses after it. It was given 5"),
        ("ck.check(print(''))", "It was given None"),
        ("def my_gap(a, b): pass\nck.check(my_gap)", "No exercise is called .my_gap"),
        ("ck.check(gap, 2)", "Give one function"),
    ],
)
def test_a_call_that_names_no_exercise_gets_its_cure(call, words):
    with pytest.raises(ck.InputError, match=words):
        run_cell(GAP + call)
