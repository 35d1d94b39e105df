"""The instructor has the last word in grades.csv, and never loses it."""

import csv
import shutil

import pytest

from chesskit.teaching.grading import results
from chesskit.teaching.grading.gradebook import SUPERSEDED, WORSE
from tests.support import state_of
from tests.support.grading import edit_grades, grade, rows_of

pytestmark = pytest.mark.slow
RIGHT, WRONG = (f"def gap(a, b):\n    return {x}\n" for x in ("abs(a - b)", "a - b"))
CLASS = {"007.py": WRONG, "zoë.py": RIGHT, "Łukasz.py": WRONG}
GAP = "--exercises", "gap"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    grade(folder := tmp_path_factory.mktemp("first"), CLASS, *GAP)
    return folder


@pytest.fixture
def marked(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "marked")


def test_every_edit_outlasts_a_spreadsheet_and_more_runs(marked):
    mine = {"gap": "0,5", "adjust": "-0.25", "note": "- see me, Zoë", "Met on": "=1+1"}
    edit_grades(marked, **{"zoë": mine, "007": {"gap": "1", "points": "1"}, "Łukasz": {"gap": "1"}})
    path = marked / "out/grades.csv"
    table = [row[::-1] for row in csv.reader(path.read_text("utf-8").splitlines())]
    table[0] = [title.title() for title in table[0]]
    text = "\r\n".join(";".join(row) for row in sorted(table, key=lambda row: row[-1]))
    path.write_bytes(text.replace(";007", ";7").encode("cp1252", "replace"))
    for _ in range(2):
        rows = grade(marked, {}, *GAP)
        assert {name: row["points"] for name, row in rows.items()} == {
            "007": "1",
            "zoë": "0.25",
            "Łukasz": "1",
        }
    assert (rows["zoë"]["note"], rows["zoë"]["Met On"]) == ("'- see me, Zoë", "'=1+1")
    page = (marked / "out/feedback/zoë.html").read_text("utf-8")
    assert ">- see me, Zoë<" in page and "by -0.25" in page and "set by your instructor" in page


def test_a_changed_mark_is_flagged_from_a_new_hand_in_until_the_flag_is_removed(marked):
    edit_grades(marked, **{"007": {"gap": "0.5"}})
    assert "before this hand-in" not in grade(marked, {}, *GAP)["007"]["flags"]
    for _ in range(2):
        row = grade(marked, {"007.py": RIGHT}, *GAP)["007"]
        assert row["points"] == "0.5" and "before this hand-in" in row["flags"]
    edit_grades(marked, **{"007": {"flags": ""}})
    row = grade(marked, {}, *GAP)["007"]
    assert row["points"] == "0.5" and "before this hand-in" not in row["flags"]


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        ({"points": "0.5"}, 'the points of "007" were changed'),
        ({"flags": "spoke to them"}, 'the flags of "007" are not'),
        ({"adjust": "half"}, 'the adjust of "007" is no number'),
        ({"student": "James"}, '"007" is gone and "James" is new'),
    ],
)
def test_an_edit_that_we_can_not_keep_stops_the_run(marked, terminal, edit, says):
    edit_grades(marked, **{"007": edit})
    before = state_of(marked)
    status, _, said = terminal("grade", marked / "in", *GAP, "--out", marked / "out")
    assert status == 1 and says in said and state_of(marked) == before


@pytest.mark.parametrize("names", [["rook"], ["gap", "rook"]])
def test_another_assignment_needs_another_folder(marked, terminal, names):
    edit_grades(marked, **{"007": {"gap": "1"}})
    (marked / "in/007.py").write_text("rook = 1")
    before = state_of(marked)
    status, _, said = terminal(
        "grade", marked / "in", "--exercises", *names, "--out", marked / "out"
    )
    assert status == 1 and "another --out" in said and state_of(marked) == before


def test_one_late_student_joins_the_others(marked):
    edit_grades(marked, **{"007": {"note": "Well tried"}})
    shutil.rmtree(marked / "in")
    rows = grade(marked, {"late.py": RIGHT}, *GAP)
    assert {name: row["points"] for name, row in rows.items()} == {
        "007": "0",
        "late": "1",
        "zoë": "1",
        "Łukasz": "0",
    }
    page = (marked / "out/feedback/007.html").read_text("utf-8")
    assert "Well tried" in page and "should give 5" in page
    assert "4 students" in (marked / "out/class.html").read_text("utf-8")
    assert "a - b" in (marked / "out/staff/007.html").read_text("utf-8")


def test_a_save_during_the_run_is_kept(marked, monkeypatch):
    real, edits = results.class_page, [{"zoë": {"adjust": "2"}}]

    def saves_meanwhile(*arguments):
        if edits:
            edit_grades(marked, **edits.pop())
        return real(*arguments)

    monkeypatch.setattr(results, "class_page", saves_meanwhile)
    assert grade(marked, {}, *GAP)["zoë"]["points"] == "3"


def test_a_row_that_was_added_by_hand_stays(marked):
    with (marked / "out/grades.csv").open("a") as file:
        file.write("on paper,,,1,,\nTotal,2,,2,,\nLab 2\n")
    for _ in range(2):
        rows = grade(marked, {}, *GAP)
        assert rows["on paper"]["points"] == "1" and len(rows) == 4


def test_marks_from_before_there_was_a_record_are_made_afresh(marked):
    (marked / "out/.last-run.json").unlink()
    (marked / "out/grades.csv").write_text(
        "student,points,flags,gap\n007,1,,1\nzoë,1,,0.5", "utf-8"
    )
    grade(marked, {}, *GAP)
    assert [row["gap"] for row in rows_of(marked / "out/grades.csv")] == ["0", "0.5", "0"]


def test_running_the_class_again_does_not_undo_a_later_hand_in(marked):
    shutil.move(marked / "in", marked / "class")
    rows = grade(marked, {"007.py": RIGHT, "zoë.py": WRONG}, *GAP)
    assert (rows["007"]["flags"], rows["zoë"]["flags"]) == ("", WORSE)
    rows = grade(marked, CLASS, *GAP)
    assert (rows["007"]["points"], rows["007"]["flags"]) == ("1", SUPERSEDED)


def test_a_namesake_who_comes_late_takes_nothing_over(tmp_path):
    grade(tmp_path, {"leeann_11_501_a.py": RIGHT}, *GAP)
    shutil.rmtree(tmp_path / "in")
    for _ in range(2):
        rows = grade(tmp_path, {"leeann_12_502_a.py": WRONG}, *GAP)
        assert {name: row["points"] for name, row in rows.items()} == {
            "leeann (11)": "1",
            "leeann (12)": "0",
        }
    assert "1 of 1" in (tmp_path / "out/feedback/leeann.html").read_text("utf-8")
