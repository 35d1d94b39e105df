"""A fix is offered only if it is good code."""

import pytest

import chesskit as ck
from tests.support.learner_code import check, run_cell

ROOK = "def rook(x1, y1, x2, y2):\n    {}\n"


@pytest.mark.parametrize(
    ("body", "fixed"),
    [
        (
            "return (x1 == x2 or y1 == y2) and not x1 == x2 and y1 == y2",
            "and not (x1 == x2 and y1 == y2)",
        ),
        ("# *** my rook ***\n    return (x1 == x2) != (y1 == x2)", "(x1 == x2) != (y1 == y2)"),
    ],
)
def test_the_plainest_fix_is_found(body, fixed):
    assert fixed in check("rook", ROOK.format(body)).fix


def test_a_boundary_is_fixed_at_its_operator_or_its_number():
    grade = ck.exercise("grade", lambda s: s >= 90, [89, 90, 91])
    fix = ck.check(grade, run_cell("def grade(s):\n    return s > 90\n")["grade"]).fix
    assert fix.endswith(("s >= 90", "s > 89"))


def test_a_fix_must_hold_on_the_hidden_cases_too():
    wrong = run_cell("def f(n):\n    return n - 2\n")["f"]
    assert "n + 2" in ck.check(ck.exercise("f", lambda n: 2 * n, [2]), wrong).fix.replace("*", "+")
    assert "n * 2" in ck.check(ck.exercise("f", lambda n: 2 * n, [2], hidden=[5]), wrong).fix


@pytest.mark.parametrize(
    ("name", "source", "bad"),
    [
        ("gap", "def gap(a, b):\n    return abs(a) - abs(b)\n", "abs(abs("),
        (
            "same_square",
            "def same_square(x1, y1, x2, y2):\n    return x1 and y1 == x2 and y2\n",
            "return x1 and",
        ),
        (
            "king",
            "def king(x1, y1, x2, y2):\n    return abs(x2 - x1) == 1 or abs(y2 - y1) == 1\n",
            "== -1",
        ),
        (
            "gap",
            "def gap(a, b):\n    abs(a - b)\n    return 0\n",
            "return abs(a - b)\n    return 0",
        ),
        (
            "rook",
            ROOK.format(
                "if x1 == x2 or y1 == y2:\n        return True\n"
                "    if (x1, y1) == (x2, y2):\n        return False\n    return False"
            ),
            "return True\n    if (x1, y1) == (x2, y2)",
        ),
    ],
)
def test_no_fix_is_better_than_a_bad_one(name, source, bad):
    result = check(name, source)
    assert not result
    assert bad not in (result.fix or "")
