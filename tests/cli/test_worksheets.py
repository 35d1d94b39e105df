import re
from pathlib import Path

import pytest

from chesskit.teaching.grading.roster import read_roster, told_apart
from chesskit.teaching.isolation.copying import safe_name


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("text", "encoding", "names"),
    [
        ("Doe, Jane\n\nJosé Roe\n", "cp1252", ["Doe, Jane", "José Roe"]),
        ("Name\r\nJane\r\nJosé\r\n", "utf-16", ["Jane", "José"]),
        (
            'Student,ID,Section\n    Points Possible,,\n"Doe, Jane",1,A\n"Student, Test",2,A\n',
            "utf-8",
            ["Doe, Jane"],
        ),
        ('"First name";"Last name";Email\nJosé;Roe;j@example.org\n', "utf-8-sig", ["José Roe"]),
    ],
)
def test_rosters_as_people_and_platforms_save_them(text, encoding, names):
    Path("roster.csv").write_bytes(text.encode(encoding))
    assert [student.name for student in read_roster(Path("roster.csv")).students] == names


def test_each_student_gets_a_sheet_with_its_target_and_the_keys_lie_apart(terminal):
    Path("roster.txt").write_text("Ann\n<b>Bo</b>\nAnn\n")
    assert terminal("worksheet", "--roster", "roster.txt")[0] == 0
    sheets = Path("worksheets-1/print.html").read_text(encoding="utf-8")
    keys = Path("worksheets-1-keys/keys.html").read_text(encoding="utf-8")
    assert re.findall("<h2>(.*)</h2>", sheets) == ["Ann", "&lt;b&gt;Bo&lt;/b&gt;", "Ann (2)"]
    assert "NOT" not in sheets
    files = list(Path("worksheets-1").glob("*.txt"))
    assert len({file.read_text() for file in files}) == 3
    for file in files:
        target = file.stem[-2:]
        assert f"<b>{target}</b>" in sheets
        assert f"Target: {target}\n{terminal('validate', file, '--to', target)[1]}" in keys


def test_a_new_student_changes_nobody_elses_sheet(terminal):
    for folder, names in [("before", "Bo"), ("after", "Ann\nBo")]:
        Path("roster.txt").write_text(names)
        terminal("worksheet", "--roster", "roster.txt", "--seed", 3, "--out", folder)
    [sheet] = Path("before").glob("*/Bo*")
    assert sheet.read_text() == Path("after", *sheet.parts[1:]).read_text()


def test_an_empty_roster_is_refused(terminal):
    Path("roster.txt").write_text("\n")
    status, _, err = terminal("worksheet", "--roster", "roster.txt")
    assert status == 1 and "names nobody" in err


def test_names_become_files_of_their_own_on_every_system():
    names = told_apart(map(safe_name, ["../up", "a:b", "A?B", "CON", "..", "é" * 300]))
    assert names == ["_up", "a_b", "A_B (2)", "_CON", "_", "é" * 75]


@pytest.mark.parametrize("count", [1, 8, 20])
def test_every_sheet_can_have_the_same_number_of_pieces(terminal, count):
    Path("roster.txt").write_text("Ann\nBo\nCy\n")
    assert terminal("worksheet", "--roster", "roster.txt", "--pieces", count)[0] == 0
    sheets = Path("worksheets-1").glob("*.txt")
    assert [len(sheet.read_text().splitlines()) for sheet in sheets] == [count] * 3
    assert "from 1 to 20" in terminal("worksheet", "--seed", 1, "--pieces", 0)[2]
