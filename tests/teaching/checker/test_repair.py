"""A fix is one small edit that a teacher would make, or there is none."""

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


KING = "def king(x1, y1, x2, y2):\n    right, up = x2 - x1, y2 - y1\n    return {}\n"


def test_the_same_edit_is_made_at_each_place_and_never_to_a_constant():
    source = KING.format("right <= 1 and up <= 1 and not same_square(x1, y1, x2, y2)")
    fix = check("king", source).fix
    assert fix.count("abs(") == 2 and "abs(1)" not in fix
    knight = check("knight", "def knight(x1, y1, x2, y2):\n    return (x2-x1) * (y2-y1) == 2\n")
    assert "abs(" in knight.fix and knight.fix.endswith("== 2")


def test_two_different_slips_get_no_fix():
    assert check("king", KING.format("right <= 1 and up <= 1")).fix is None


def test_a_misspelled_name_is_corrected_and_never_given_a_value():
    source = "def on_board(x, y):\n    if x > 8 or y > 8:\n        return Flase\n    return {}\n"
    right = source.format("x > 0 and y > 0")
    assert check("on_board", right).fix == right.replace("Flase", "False").rstrip()
    assert check("on_board", source.format("x > 0")).fix is None


def test_a_fix_answers_yes_or_no_with_true_or_false():
    odd = ck.exercise("is_odd", lambda n: n % 2 == 1, [1, 2, 3, 4])
    passing, wrong = (
        "def is_odd(n):\n    return n % 2 * 2\n",
        "def is_odd(n):\n    return n % 3 * 2\n",
    )
    assert ck.check(odd, run_cell(passing)["is_odd"])
    assert ck.check(odd, run_cell(wrong)["is_odd"]).fix is None


def test_a_fix_leaves_no_test_that_no_longer_matters():
    source = (
        "def steps_right(x1, x2):\n    if x2 > x1:\n        return x2 - x1\n    return x1 - x2\n"
    )
    assert check("steps_right", source).fix is None


def test_an_argument_that_is_in_its_place_stays_there():
    source = "def queen(x1, y1, x2, y2):\n    return rook({}) or bishop(x1, y1, x2, y2)\n"
    assert "rook(x1, y1, x2, y2)" in check("queen", source.format("x1, y1, x1, y2")).fix


def test_no_edit_hands_a_number_to_os(tmp_path):
    """os would take it for an open file of ours."""
    with (tmp_path / "ours").open("w") as ours:
        mode = (tmp_path / "ours").stat().st_mode
        task = ck.exercise("one", lambda number: 1, [ours.fileno()])
        source = "import os\ndef one(n):\n    s = 'none'\n    os.chmod(s, 0o400)\n    return 1\n"
        assert ck.check(task, run_cell(source)["one"]).fix is None
    assert (tmp_path / "ours").stat().st_mode == mode
