"""What a report shows of the learner's own code, and that it is true."""

import re

import pytest

import chesskit as ck
from tests.support.learner_code import check, run_cell

QUEEN = """
def queen(x1, y1, x2, y2):
    if x1 == x2 and y1 == y2:
        return False
    if abs(x1 - x2) == abs(y1 - y2):
        return True
    if x1 == x2 or y1 - y2:
        return True
    return False
"""


@pytest.fixture(scope="module")
def queen():
    return check("queen", QUEEN)


def test_each_clause_has_a_board(queen):
    boards = {clause.code: clause.drawing.marks for clause in queen._report.clauses}
    assert boards["x1 == x2"]["reachable"] == {(4, y) for y in range(1, 9) if y != 4}
    assert len(boards["y1 - y2"]["extra"]) == 36 and len(boards["y1 - y2"]["reachable"]) == 20
    assert boards["missed by every part"]["missed"] == {(x, 4) for x in range(1, 9) if x != 4}
    assert queen._html().count("<img") == 1 + len(boards) == 5


def test_the_fix_is_kept_for_the_last_hint(queen):
    fixed = next(line for line in queen.fix.splitlines() if line not in QUEEN)
    assert check("queen", queen.fix + "\n") and fixed.strip() not in str(queen)
    check("queen", QUEEN)
    assert queen.fix in ck.hint("queen", 3) and queen.fix not in ck.hint("queen", 2)
    assert queen._html().count("<details>") == 4


def test_a_report_repeats(queen):
    assert check("queen", QUEEN).to_dict() == queen.to_dict()


def test_code_that_remembers_is_shown_without_values_that_would_not_match():
    source = "calls = iter(range(1, 999))\ndef gap(a, b):\n    a = b\n    return next(calls)\n"
    result = check("gap", source)
    assert "gave 1." in str(result) and "   4       return next(calls)" in str(result)
    assert not any(line.notes for line in result._report.listings[0].lines)


WRITERS = [
    "open(TARGET, 'a').write('x')",
    "import os; os.system(f'echo x>> {TARGET}')",
    "Path(TARGET).open('a').write('x')",
    "LOG.write('x'); LOG.flush()",
    "saver('x')",
]


@pytest.mark.parametrize("writes", WRITERS)
def test_edited_code_never_writes(writes, tmp_path):
    """The line never runs as it stands, but one small edit would make it."""
    target = tmp_path / "written"
    with target.open("w") as log:
        given = {"TARGET": str(target), "LOG": log, "Path": type(target), "saver": log.write}
        source = f"def gap(a, b):\n    if a > 99:\n        {writes}\n    return a * b + 77\n"
        assert ck.check("gap", run_cell(source, given)["gap"]).status == "wrong"
    assert target.read_text() == ""


def test_edited_code_leaves_the_learners_data_alone():
    cell = run_cell(
        "KEPT = [1]\ndef gap(a, b):\n    if a > 99:\n        KEPT.pop()\n    return 77\n"
    )
    assert not ck.check("gap", cell["gap"]) and cell["KEPT"] == [1]


def test_the_learners_text_stays_text():
    markup = "<img src=x onerror=alert(1)></script>$1$"
    page = (check("gap", f"def gap(a, b):\n    text = {markup!r}\n    return text\n"))._html()
    assert "<img src=x" not in page and page.count("</script>") == 1
    assert "$1$" not in re.sub('data-run="[^"]*"|<script>.*</script>', "", page, flags=re.S)


def test_the_iteration_that_is_shown_is_the_one_that_went_wrong():
    above = ck.exercise("f", lambda xs: sum(x for x in xs if x > 2), [([5, 2, 1, 7],)])
    source = "def f(xs):\n t = 0\n for x in xs:\n  if x >= 2:\n   t += x\n return t\n"
    report = str(ck.check(above, run_cell(source)["f"]))
    assert "iteration 2 of 4" in report and "2 >= 2" in report
