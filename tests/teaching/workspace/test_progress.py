"""ck.mine, ck.progress and where the lab opens, in folders of the first release."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.teaching.course import notebook_file
from chesskit.teaching.workspace import memory, progress, saved_work
from chesskit.teaching.workspace.folder import BUILT_IN, course_at
from tests.support.first_release import make_folder
from tests.support.notebooks import cell, edit, save

RIGHT_GAP, WRONG_GAP = "def gap(a, b):\n    return abs(a - b)", "def gap(a, b):\n    return a - b"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(make_folder(tmp_path / "mine", ["gap", "bishop", "parse_square"]))
    return tmp_path / "mine"


def state(name):
    return re.search(f'title="{name}: ([^"]*)', ck.progress()._repr_html_())[1]


def test_mine_is_the_learners_own_with_its_helpers(folder, capsys):
    edit(folder / "02_sliders.ipynb", {"exercise-gap": f"{RIGHT_GAP}\ngap.is_mine = True"})
    assert ck.mine("bishop").__globals__["gap"].is_mine
    assert ck.mine("Piece")("king", "white", 1, 2).y == 2
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (None, "not saved one in 02_sliders.ipynb"),
        ("def gap(a, b):\n    raise NotImplementedError()", "not saved one"),
        (WRONG_GAP, "fails its check"),
        ("def gap(a, b):\n    return input()", "fails its check"),
        ("def gap(a, b)\n    return 1", "line 1, has an error: SyntaxError"),
        ('import chesskit as ck\ngap = ck.mine("gap")', "not saved one"),
    ],
)
def test_the_courses_is_lent_with_the_reason(folder, capsys, source, why):
    edit(folder / "02_sliders.ipynb", {"exercise-gap": source})
    assert ck.mine("gap")(1, 5) == 4
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith("Using the course's gap") and why in line


def test_a_notebook_handed_in_alone_can_borrow_every_exercise(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (name for lesson in course_at().lessons for name in lesson.exercises):
        assert ck.mine(name).__name__ == name


def test_an_answer_that_asks_for_itself_ends(folder):
    source = 'other = ck.mine("gap")\ndef gap(a, b):\n    return other(a, b)'
    edit(folder / "02_sliders.ipynb", {"exercise-gap": source})
    assert ck.mine("gap")(1, 5) == 4 and state("gap") == "solved"


def test_the_latest_version_counts_but_not_an_experiment_with_another_function(folder):
    edit(folder / "02_sliders.ipynb", after={"check-queen": [cell('ck.check("gap", bishop)')]})
    assert state("gap") == "solved"
    edit(folder / "02_sliders.ipynb", after={"check-queen": [cell(WRONG_GAP)]})
    assert state("gap") == "started"


@pytest.mark.parametrize(("name", "cure"), [("rok", "did you mean rook"), (len, "in quotes")])
def test_a_name_that_is_none(folder, name, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.mine(name)


def test_progress_counts_each_lesson_and_links_to_the_next(folder, terminal):
    status, out, _ = terminal("progress")
    first = course_at().lessons[1].exercises[0]
    assert status == 0 and out == f"{ck.progress()}\n"
    assert terminal("progress", folder)[1].splitlines()[:-1] == out.splitlines()[:-1]
    assert re.search(rf"^02 .* 2 of {len(course_at().lesson_of('gap').marked)} ", out, re.MULTILINE)
    assert "Solved 3 of" in out and f"Next: {first}, in 00a_numbers.ipynb" in out
    assert 'href="02_sliders.ipynb#cell-id=task-rook"' in ck.progress()._repr_html_()


def test_only_what_has_changed_is_judged_again(folder, monkeypatch):
    borrower = 'gap = ck.mine("gap")\ndef forward(color):\n    return gap(0, 1)'
    edit(folder / "04_pawn.ipynb", {"exercise-forward": borrower})
    assert state("bishop") == "solved"
    judged, real = [], saved_work.judge
    monkeypatch.setattr(
        saved_work, "judge", lambda *a, **k: judged.append(a[0].name) or real(*a, **k)
    )
    edit(folder / "02_sliders.ipynb", {"title": "Notes"})
    assert state("bishop") == "solved" and judged == []
    edit(folder / "02_sliders.ipynb", {"exercise-gap": WRONG_GAP})
    assert state("bishop") == "started" and {*judged} >= {"gap", "bishop", "forward"}
    assert "parse_square" not in judged


@pytest.mark.parametrize("text", ["", "[1]", '{"gap": 5}'])
def test_damaged_files_are_named_and_the_rest_still_counts(folder, text):
    (folder / memory.CACHE).parent.mkdir()
    (folder / memory.CACHE).write_text(text)
    (folder / "01_king.ipynb").write_text(text)
    shutil.move(folder / "02_sliders.ipynb", folder / "02_sliders & co #1.ipynb")
    report = ck.progress()
    assert '"01_king.ipynb" is damaged' in str(report) and "Solved 3 of" in str(report)
    assert 'href="02_sliders%20%26%20co%20%231.ipynb"' in report._repr_html_()


def test_progress_where_there_are_no_lessons(tmp_path, terminal):
    save(tmp_path / "other.ipynb", [])
    for place in (tmp_path, tmp_path / "missing", tmp_path / "other.ipynb"):
        status, _, err = terminal("progress", place)
        assert status == 1 and "There are no lessons in" in err


def test_the_lab_opens_where_the_learner_left_off(folder, tmp_path):
    assert progress.left_off(make_folder(tmp_path / "fresh")).number == "00"
    for number, file in enumerate(["02_sliders.ipynb", "05_piece_file.ipynb", "02_sliders.ipynb"]):
        os.utime(folder / file, (0, 4e9 + number))
        assert progress.left_off(folder).file == file
    shutil.copy(BUILT_IN / "solutions/02_sliders.ipynb", folder)
    os.utime(folder / "02_sliders.ipynb", (0, 4e9 + 9))
    assert progress.left_off(folder).number == "02a"


def test_looking_at_ones_progress_does_not_move_where_the_lab_opens(folder):
    os.utime(folder / "02_sliders.ipynb", (0, 4e9))
    edit(folder / "00_start_here.ipynb", after={"title": [cell("ck.progress()")]})
    os.utime(folder / "00_start_here.ipynb", (0, 4e9 + 1))
    assert progress.left_off(folder).number == "02"


def test_starting_the_lab_runs_no_code(folder, monkeypatch):
    monkeypatch.setattr(saved_work, "run_in_order", None)
    edit(
        folder / "02_sliders.ipynb",
        {"exercise-gap": "def gap(a, b):\n    return sum(range(10**12))"},
    )
    os.utime(folder / "02_sliders.ipynb", (0, 4e9))
    assert progress.left_off(folder).number == "02"


def test_each_notebook_is_read_once(folder, monkeypatch):
    edit(folder / "04_pawn.ipynb", {"exercise-forward": 'gap = ck.mine("gap")\nforward = len'})
    read, real = [], notebook_file.read_bytes
    monkeypatch.setattr(notebook_file, "read_bytes", lambda path: read.append(path) or real(path))
    ck.progress()
    own = [path.name for path in read if path.absolute().parent == folder and path.exists()]
    assert sorted(own) == sorted(path.name for path in folder.glob("*.ipynb"))


def test_a_verdict_follows_the_learners_modules_from_any_folder(folder, terminal, monkeypatch):
    reads = "from my_helpers import size\nN = len(open('data/pieces.txt').read())\n"
    edit(
        folder / "02_sliders.ipynb",
        {"exercise-gap": f"{reads}gap = lambda a, b: N and size(a - b)"},
    )
    (folder / "my_helpers.py").write_text("size = int")
    assert state("gap") == "started"
    (folder / "my_helpers.py").write_text("size = abs  # fixed")
    with monkeypatch.context() as patch:
        patch.chdir(folder.parent)
        assert "Solved 3 of" in terminal("progress", folder)[1]
    assert state("gap") == "solved" and "my_helpers" not in sys.modules


def test_reading_work_changes_no_file(folder, terminal, monkeypatch):
    writes = [
        f"open({path!r}, 'w').close()"
        for path in ("notes.txt", "new.txt", str(folder / "notes.txt"))
    ]
    tidies = f"""import os, pathlib, shutil
os.chdir({str(folder)!r})
os.remove("notes.txt")
os.chdir("data")
home = pathlib.Path({str(folder)!r})
(home / "data/pieces.txt").rename(home / "moved.txt")
shutil.rmtree(home / "data")"""
    edit(folder / "02_sliders.ipynb", after={"title": list(map(cell, [*writes, tidies]))})
    (folder / "notes.txt").write_text("mine")

    def files():
        found = [path for path in folder.parent.rglob("*.*") if "__pycache__" not in path.parts]
        return {path: path.read_bytes() for path in found}

    before = files()
    assert state("gap") == "solved" and ck.mine("gap")(1, 3) == 2 and Path.cwd() == folder
    monkeypatch.chdir(folder.parent)
    (folder / memory.CACHE).unlink()
    assert (
        terminal("progress", folder)[0]
        == terminal("check", "gap", folder / "02_sliders.ipynb")[0]
        == 0
    )
    assert files() == before


def test_it_needs_no_thread_and_no_process(folder, monkeypatch):
    for name in ("threading.Thread.start", "subprocess.Popen", "os.fork"):
        monkeypatch.setattr(name, None, raising=False)
    assert state("bishop") == "solved"
