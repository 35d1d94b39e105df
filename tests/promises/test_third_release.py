"""What was stored with the third release opens whole. That release itself wrote these files."""

import json
from base64 import b64decode
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.files import write_files
from chesskit.teaching.workspace.folder import course_at
from chesskit.teaching.workspace.work_zip import bring_back
from tests.support import ROOT
from tests.support.grading import rows_of

pytestmark = pytest.mark.slow
STORED = json.loads((ROOT / "tests/support/third_release.json").read_bytes())


@pytest.fixture(autouse=True)
def among_the_stored_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in STORED.items():
        write_files(tmp_path, {Path(name): b64decode(text) if ".zip" in name else text.encode()})


def test_a_learners_folder_knows_its_course(terminal):
    assert "Solved 1 of 3" in terminal("progress", "mine")[1]
    assert terminal("check", "total", "mine/01_loops.ipynb")[0] == 0


def test_a_download_is_brought_back_into_a_copy_of_the_handout(terminal):
    assert terminal("lessons", "other", "--course", "mine/.course")[0] == 0
    download = Path("class/ann.zip").read_bytes()
    assert [*bring_back(course_at(Path("other")), Path("other"), download)] == [
        "01_loops.ipynb got 1 cell.",
        "Brought back 1 file.",
    ]
    assert "Solved 1 of 3" in terminal("progress", "other")[1]


def test_the_source_builds_and_the_marks_by_hand_stay(terminal):
    assert terminal("course", "build", "source", "--out", "handout")[0] == 0
    words = ["grade", "class", "--course", "source", "--rubric", "rubric.toml", "--out", "marks"]
    assert terminal(*words)[0] == 0
    cells = [
        (row["total"], row["style"], row["points"]) for row in rows_of(Path("marks/grades.csv"))
    ]
    assert cells == [("2", "0.5", "2.5"), ("1", "1", "2")]


def test_a_handout_that_names_our_private_modules_opens(terminal):
    """That release wrote such lines for a hook's `from chesskit import Diagram, hint`."""
    checks = Path("mine/.course/checks/01_loops.py")
    imports = "from chesskit.drawing.diagram import Diagram\n"
    imports += "from chesskit.teaching.course.check import hint as tip\n"
    checks.write_text(checks.read_text("utf-8").replace("\n", f"\n{imports}", 1), "utf-8")
    assert "Solved 1 of 3" in terminal("progress", "mine")[1]


def test_a_course_without_chess_shows_no_pawn():
    assert "♟" not in ck.progress("mine")._repr_html_()
