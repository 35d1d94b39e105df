"""From a rubric to a gradebook, and back for a second run."""

import json
import zipfile

import nbformat
import pytest

from tests.support import PROGRAMS, ROOT
from tests.support.grading import edit_grades, grade, notebook, rows_of

pytestmark = pytest.mark.slow

RIGHT, WRONG = (notebook(f"def gap(a, b):\n    return {x}") for x in ("abs(a - b)", "a - b"))
RUBRIC = "[points]\ngap = 2.5\n[by_hand]\ncomments = 0.5"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (900),Lab 2 (901),Current Score
    Points Possible,,,,,1.00,1.00,(read only)
"Lee, Ann",1,s1,al,A,0.5,,50
"Ray, Bob",2,s2,br,A,,,
"Cox, Cy",3,s3,cc,A,1,EX,
"""
MOODLE = """Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"
"Participant 7","Ann Lee",Submitted,,10.00,-
"Participant 8","Bob Ray",Submitted,,10.00,-
"""


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_cells_filled_by_hand_survive_a_spreadsheet_and_more_runs(tmp_path):
    files = {"ann.ipynb": RIGHT, "bob.ipynb": WRONG, "cy.ipynb": RIGHT}
    words = "--rubric", saved(tmp_path, "rubric.toml", RUBRIC)
    first = grade(tmp_path, files, *words)
    assert first["ann"] == {
        "student": "ann",
        "points": "2.5",
        "flags": "",
        "gap": "2.5",
        "comments": "",
        "adjust": "",
        "note": "",
    }
    edited = "student;points;flags;gap;comments\ncy;2,5;;2,5;good\nbob;0;;2;0\nann;2,5;;2,5;0,25\n"
    saved(tmp_path, "out/grades.csv", edited)
    for _ in range(2):
        rows = grade(tmp_path, files, *words)
        assert [row["points"] for row in rows.values()] == ["2.75", "2", "2.5"]
    assert rows["cy"]["comments"] == "good" and "not from 0 to 0.5" in rows["cy"]["flags"]
    assert (tmp_path / "out/grades-old-1.csv").read_text() == edited
    assert "2.75 of 3" in (tmp_path / "out/feedback/ann.html").read_text("utf-8")


def test_our_own_earlier_mark_is_never_taken_for_the_instructors(tmp_path):
    right = (PROGRAMS / "capture.py").read_text("utf-8")
    assert (
        grade(tmp_path, {"a.py": right, "b.cpp": ""}, "--exercises", "capture")["a"]["capture"]
        == "1"
    )
    saved(tmp_path, "out/grades.csv", "student,points,flags,capture\na,1,,1\nb,0,,0.5\n")
    rows = grade(tmp_path, {"a.py": "input()"}, "--exercises", "capture")
    assert [row["capture"] for row in rows.values()] == ["", "0.5"]


def test_work_that_is_not_read_is_flagged_and_its_zero_is_the_instructors(tmp_path):
    blank = (ROOT / "notebooks/02_sliders.ipynb").read_text("utf-8")
    solved = (ROOT / "notebooks/solutions/02_sliders.ipynb").read_text("utf-8")
    others = {
        "a/x.ipynb.json": RIGHT,
        "b/x.ipynb": "{",
        "c/Solutions/x.ipynb": RIGHT,
        "d/x.ipynb": solved,
    }
    files = others | {f"{who}/02_sliders.ipynb": blank for who in "abcd"}
    rows = grade(tmp_path, files, "--exercises", "gap")
    assert [(row["gap"], "x.ipynb" in row["flags"]) for row in rows.values()] == [
        ("0", True)
    ] * 3 + [("0", False)]
    saved(tmp_path, "out/grades.csv", "student,gap\na,1\nb,0\nc,0\nd,1")
    for _ in range(2):
        rows = grade(tmp_path, files, "--exercises", "gap")
        assert [row["gap"] for row in rows.values()] == ["1", "0", "0", "1"]
    assert "1 by hand, where chesskit gives 0" in rows["a"]["flags"]


def test_a_late_hand_in_flags_the_zero_that_was_given_and_an_excuse_stays(tmp_path, capsys):
    words = "--exercises", "gap", "--roster", saved(tmp_path, "r.csv", CANVAS), "--column", "Lab 2"
    grade(tmp_path, {"leeann_1_11_a.ipynb": RIGHT, "coxcy_3_13_a.ipynb": RIGHT}, *words)
    grades = tmp_path / "out/grades.csv"
    grades.write_text(grades.read_text().replace("no hand-in,,", "no hand-in,0,"))
    assert grade(tmp_path, {}, *words)["Ray, Bob"]["points"] == "0"
    for _ in range(2):
        late = grade(tmp_path, {"raybob_2_12_a.ipynb": RIGHT}, *words)["raybob"]
        assert late["points"] == "0" and "before this hand-in came" in late["flags"]
    edit_grades(tmp_path, raybob={"gap": ""})
    assert grade(tmp_path, {}, *words)["raybob"]["flags"] == ""
    assert [row["Lab 2 (901)"] for row in rows_of(tmp_path / "out/upload.csv")][1:] == [
        "1",
        "1",
        "EX",
    ]
    assert "leaves as excused: Cox, Cy" in capsys.readouterr().out


def test_requirements_are_rows_and_one_not_tested_is_an_empty_cell(tmp_path):
    right = (PROGRAMS / "capture.py").read_text("utf-8")
    files = {"jumps.py": right.replace("                break", ""), "broken.py": "def f(:"}
    rubric = "[points]\ncapture.captures = 3\ncapture.bad_input = 1\n'capture.no_errors' = 0.5"
    rows = grade(tmp_path, files, "--rubric", saved(tmp_path, "rubric.toml", rubric))
    assert list(rows["jumps"].values())[3:6] == ["0", "1", "0.5"]
    assert list(rows["broken"].values())[3:6] == ["0", "0", "0"] and rows["broken"]["flags"]
    assert "capture.white_piece" in (tmp_path / "out/class.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("job", "lesson"),
    [("validate", "05_piece_file"), ("capture", "07_captures"), ("play", "08_simple_chess")],
)
def test_a_notebook_stands_for_its_program(terminal, job, lesson):
    status, out, _ = terminal("check", job, ROOT / f"notebooks/solutions/{lesson}.ipynb")
    assert status == 0, out
    assert (
        f"no notebook has a {job}_program"
        in terminal("check", job, ROOT / f"notebooks/{lesson}.ipynb")[1]
    )


def test_one_settings_file_serves_the_class(tmp_path):
    settings = saved(tmp_path, "twist.toml", "[pieces.camel]\nleaps = [[1, 3]]")
    rubric = saved(tmp_path, "rubric.toml", "[points]\ncapture.captures = 1\ncapture.camel = 1")
    files = {
        "a/main.py": (PROGRAMS / "capture.py").read_text("utf-8"),
        "a/chesskit.toml": "pieces = {}",
    }
    rows = grade(tmp_path, files, "--rubric", rubric, "--settings", settings)
    assert list(rows["a"].values())[3:5] == ["1", "0"]


def test_canvas_gets_its_export_back_filled(tmp_path, capsys):
    files = {"leeann_1_11_02.ipynb": RIGHT, "raybob_LATE_2_12_02.ipynb": WRONG, "new_9_13_a.py": ""}
    roster = saved(tmp_path, "roster.csv", CANVAS)
    rows = grade(tmp_path, files, "--exercises", "gap", "--roster", roster, "--column", "lab 2")
    assert {row["id"]: row["points"] for row in rows.values()} == {
        "1": "1",
        "2": "0",
        "3": "",
        "9": "0",
    }
    before, after = rows_of(roster), rows_of(tmp_path / "out/upload.csv")
    assert [row.pop("Lab 2 (901)") for row in after] == ["1.00", "1", "0", "EX"]
    assert after == [{k: v for k, v in row.items() if k != "Lab 2 (901)"} for row in before]
    said = capsys.readouterr().out
    assert (
        "No hand-in from: Cox, Cy" in said and "no student: new" in said and "Warning" not in said
    )
    archive = zipfile.ZipFile(tmp_path / "out/feedback.zip")
    assert sorted(archive.namelist()) == sorted(files)
    returned = nbformat.reads(archive.read("raybob_LATE_2_12_02.ipynb").decode(), 4)
    assert "gap(2, 7) should give 5" in returned.cells[0].source


def test_moodle_gets_only_whole_totals(tmp_path, capsys):
    files = {
        "Ann Lee_7_assignsubmission_file/a.ipynb": RIGHT,
        "Bob Ray_8_assignsubmission_file/a.ipynb": RIGHT,
    }
    words = (
        "--rubric",
        saved(tmp_path, "r.toml", RUBRIC),
        "--roster",
        saved(tmp_path, "w.csv", MOODLE),
    )
    grade(tmp_path, files, *words)
    edit_grades(tmp_path, **{"Ann Lee": {"comments": "0.5"}})
    grade(tmp_path, files, *words)
    after = rows_of(tmp_path / "out/upload.csv")
    assert [(row["Grade"], row["Last modified (grade)"]) for row in after] == [
        ("3", "-"),
        ("", "-"),
    ]
    assert "out of 10, but these marks are out of 3" in capsys.readouterr().out
    names = zipfile.ZipFile(tmp_path / "out/feedback.zip").namelist()
    assert "Ann Lee_7_assignsubmission_file_/feedback.html" in names


def test_a_single_folder_gets_gradescopes_results(tmp_path, capsys):
    files = {"a.ipynb": WRONG, "b.ipynb": WRONG}
    assert list(
        grade(tmp_path, files, "--single", "--rubric", saved(tmp_path, "r.toml", RUBRIC))
    ) == ["in"]
    results = json.loads((tmp_path / "out/results.json").read_text())
    gap, comments = results["tests"]
    assert (results["score"], gap["score"], gap["max_score"], gap["status"]) == (
        0,
        0,
        2.5,
        "failed",
    )
    assert "score" not in comments and gap["output"] in capsys.readouterr().out


@pytest.mark.parametrize(
    ("rubric", "says"),
    [
        ("gap = 1", "needs a line above it"),
        ("[point]\ngap = 1", "did you mean points?"),
        ("[points]\ngapp = 1", "did you mean gap?"),
        ("[points]\nplay.kings = 1", "did you mean king?"),
        ("[points]\ngap.x = 1", "not a whole program"),
        ("[points]\ngap = '1'", "needs a number"),
        ("[points]\ngap = -1", "needs a number"),
        ("[points]\ngap = 0,5", "is not TOML"),
        ("[points]\ngap = 1\n[by_hand]\nflags = 1", "two columns"),
        ("[by_hand]\nstyle = 1", "Nothing stands under"),
    ],
)
def test_a_bad_rubric_gets_one_message(tmp_path, terminal, rubric, says):
    status, _, err = terminal(
        "grade", "in", "--out", tmp_path, "--rubric", saved(tmp_path, "r.toml", rubric)
    )
    assert status == 1 and says in err


@pytest.mark.parametrize(
    ("column", "says"), [([], "several columns"), (["--column", "Lab 3"], "not a column")]
)
def test_no_column_is_guessed(tmp_path, terminal, column, says):
    words = "--exercises", "gap", "--roster", saved(tmp_path, "r.csv", CANVAS), *column
    assert says in terminal("grade", "in", "--out", tmp_path, *words)[2]


def test_the_results_may_lie_around_the_zip(tmp_path, terminal, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("ann/renamed.ipynb", WRONG)
        archive.writestr("ann/solutions/02_sliders.ipynb", RIGHT)
    assert "Found 1 student" in terminal("grade", "all.zip", "--exercises", "gap", "--out", ".")[1]
    assert rows_of(tmp_path / "grades.csv")[0]["gap"] == "0"


def test_check_refuses_what_grade_calls_borrowed(tmp_path, terminal):
    lent = "def rook(x1, y1, x2, y2):\n    return bool(ck.can_move('rook', (x1, y1), (x2, y2)))"
    status, out, _ = terminal("check", "rook", saved(tmp_path, "a.ipynb", notebook(lent)))
    assert status == 1 and "earns no point" in out
    program = saved(tmp_path, "b.py", "from chesskit.cli.main import main\nmain(['capture'])")
    assert "earns no point" in terminal("check", "capture", program)[1]


def test_a_program_that_fails_through_an_earlier_answer_is_no_second_mistake(tmp_path):
    solved = (ROOT / "notebooks/solutions/05_piece_file.ipynb").read_text("utf-8")
    wrong = solved.replace("return pieces\\n", "return pieces[1:]\\n").replace("### ", "# ")
    rows = grade(tmp_path, {"a.ipynb": wrong}, "--lesson", "05")
    assert (rows["a"]["read_file"], rows["a"]["validate_program"]) == ("0", "0")
    assert (tmp_path / "out/class.html").read_text("utf-8").count('<section class="card">') == 1


def test_a_report_that_is_cut_off_still_has_its_failing_case(tmp_path):
    slow = "def gap(a, b):\n    return sum(range(10**15)) if '__see__' in globals() else a - b"
    grade(tmp_path, {"a.ipynb": notebook(slow)}, "--exercises", "gap", "--seconds", 2)
    assert "gap(2, 7) should give 5" in (tmp_path / "out/feedback/a.html").read_text("utf-8")
