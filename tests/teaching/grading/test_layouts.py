"""Each mark reaches the right person."""

import ast
import zipfile

import pytest

from tests.support.grading import edit_grades, grade, rows_of

pytestmark = pytest.mark.slow
RIGHT, WRONG = (f"def gap(a, b):\n    return {x}\n" for x in ("abs(a - b)", "a - b"))
METADATA = """---
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.edu
  - :name: 'Cy O''Orr'
    :sid: 9
  :history:
  - :submitters:
    - :name: Somebody Else
...
submission_12:
  :submitters:
  - :name: Bob Roe
  :score: 0.0
"""
DOWNLOADS = {
    "Blackboard": (
        {
            "Lab_2_a_lee_attempt_2026-10-01-14-03-22_gap.py": WRONG,
            "Lab_2_a_lee_attempt_2026-10-02-09-00-00_mine.py": RIGHT,
            "Lab_2_a_lee_attempt_2026-10-02-09-00-00.txt": "Name: Ann Lee (a_lee)\n",
            "Lab_2_a_roe_attempt_2026-10-01-15-00-01.txt": "Name: Al Roe (a_roe)\n",
        },
        {"a_lee": "1", "a_roe": "0"},
    ),
    "Brightspace": (
        {
            "5-8 - Ann Lee - Oct 9, 2026 1220 PM/gap.py": WRONG,
            "5-8 - Ann Lee - Oct 9, 2026 120 PM/gap.py": RIGHT,
            "6-8 - Roe, Bob - 30 September, 2026 2:03 PM - gap.py": RIGHT,
            "6-8 - Roe, Bob - 1 October, 2026 915 AM - gap.py": WRONG,
            "index.html": "",
        },
        {"Ann Lee": "1", "Roe, Bob": "0"},
    ),
    "Gradescope": (
        {
            "assignment_1_export/submission_11/gap.py": RIGHT,
            "assignment_1_export/submission_12/gap.py": WRONG,
            "assignment_1_export/submission_metadata.yml": METADATA,
        },
        {"Ann Lee": "1", "Bob Roe": "0", "Cy O'Orr": "1"},
    ),
    "one late student": (
        {"ann/gap.py": RIGHT, "ann/notes.txt": "", "ann/data.txt": ""},
        {"ann": "1"},
    ),
    "a stray document": (
        {"ann.py": RIGHT, "bob.py": WRONG, "Lab 2.docx": ""},
        {"ann": "1", "bob": "0"},
    ),
}
CANVAS = """Student,ID,SIS Login ID,Section,Lab (1),Notes
    Points Possible,,,,1.00,
"Lee, Ann",11,al1,A,,- see me
"Lee, Ann",12,al2,A,,
"Lee, Ann",11,al1,B,,
"Student, Test",99,,A,,
"""
MOODLE = """Identifier,Full name,Status,Group,Grade,{},Last modified (grade)
Participant 7,Bob Roe,Draft (not submitted),Team B,,5.00,-
Participant 8,Ann Lee,Submitted for grading - 2 days late - ,Team_A,,5.00,-
Participant 9,Cy Orr,Submitted for grading -  - ,Team_A,,5.00,-
"""
TEAMS = {"Team A_7_assignsubmission_file/a.py": RIGHT, "Team B_8_assignsubmission_file/a.py": WRONG}


def with_roster(folder, files, *rosters):
    words = ["--exercises", "gap"]
    for number, text in enumerate(rosters):
        (folder / f"{number}.csv").write_text(text)
        words += ["--roster", folder / f"{number}.csv"]
    return grade(folder, files, *words), rows_of(folder / "out/upload.csv")


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_download_is_read(name, tmp_path):
    files, points = DOWNLOADS[name]
    files = {path.replace(":", "_"): text for path, text in files.items()}
    rows = grade(tmp_path, files, "--exercises", "gap")
    assert {student: row["points"] for student, row in rows.items()} == points


def test_a_layout_that_we_do_not_know_is_refused(tmp_path, terminal):
    for name in ("ann 2026-10-01 a.py", "ann 2026-10-02 a.py", "bob 2026-10-01 a.py"):
        (tmp_path / name).write_text(RIGHT)
    status, _, said = terminal("grade", tmp_path, "--exercises", "gap", "--out", tmp_path / "out")
    assert status == 1 and "are one student's" in said


def test_canvas_ids_decide_and_the_upload_changes_only_marks(tmp_path):
    files = {"leeann_11_501_gap.py": RIGHT, "leeann_12_502_gap.py": WRONG}
    files |= {"leeann_12_503_report.pdf": "", "studenttest_99_504_gap.py": RIGHT}
    rows, upload = with_roster(tmp_path, files, CANVAS)
    assert {row["id"]: row["points"] for row in rows.values()} == {"11": "1", "12": "0"}
    assert [row.pop("Lab (1)") for row in upload] == ["1.00", "1", "0", "1", ""]
    assert upload == [
        {k: v for k, v in r.items() if k != "Lab (1)"} for r in rows_of(tmp_path / "0.csv")
    ]
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert archive.namelist() == ["leeann_11_501_gap.py", "leeann_12_502_gap.py"]
        returned = archive.read("leeann_12_502_gap.py")
    assert b"should give 5" in returned and ast.parse(returned).body == []


def test_absent_namesakes_are_named_with_their_ids_once(tmp_path, capsys):
    with_roster(tmp_path, {"cy.py": RIGHT, "di.py": WRONG}, CANVAS)
    assert "No hand-in from: Lee, Ann (11); Lee, Ann (12)\n" in capsys.readouterr().out


def test_every_member_of_a_canvas_team_gets_its_mark(tmp_path):
    files = {"rooks_11_501_gap.py": RIGHT}
    rows, _ = with_roster(tmp_path, files, CANVAS)
    assert "give the groups with a second --roster" in rows["rooks"]["flags"]
    groups = 'name,canvas_user_id,login_id,group_name\n"Lee, Ann",11,a,Rooks\n"Lee, Ann",12,b,Rooks'
    rows, upload = with_roster(tmp_path, files, CANVAS, groups)
    assert [row["Lab (1)"] for row in upload][1:4] == ["1", "1", "1"] and len(rows) == 2


def test_a_moodle_teams_number_is_no_students(tmp_path, capsys):
    rows, upload = with_roster(tmp_path, TEAMS, MOODLE.format("Maximum grade"))
    assert [row["Grade"] for row in upload] == ["0", "1", "1"]
    assert [row["flags"] for row in rows.values()] == ["late", "a draft, not submitted", ""]
    assert "out of 5, but these marks are out of 1" in capsys.readouterr().out
    edit_grades(tmp_path, **{"Ann Lee": {"note": "private"}})
    with_roster(tmp_path, TEAMS, MOODLE.format("Scale"))
    assert "on a scale" in capsys.readouterr().out
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert [name.split("_")[1] for name in archive.namelist()] == ["7", "8"]
        assert b"private" not in b"".join(map(archive.read, archive.namelist()))


def test_without_its_groups_a_moodle_team_matches_nobody(tmp_path):
    rows, upload = with_roster(tmp_path, TEAMS, MOODLE.replace("Group", "Other"))
    assert [row["Grade"] for row in upload] == [""] * 3 and "fits no one" in rows["Team A"]["flags"]
