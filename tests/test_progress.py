"""ck.mine, ck.progress and where the lab opens, in folders of the first release."""

import io
import os
import re
import shutil

import pytest
from first_release import cell, edit, make_folder, save
from IPython.display import DisplayHandle

import chesskit as ck
from chesskit.checking import judge
from chesskit.course import memory, progress
from chesskit.course.lessons import lesson_of, lessons
from chesskit.course.mine import SOLUTIONS

RIGHT_GAP, WRONG_GAP = "def gap(a, b):\n    return abs(a - b)", "def gap(a, b):\n    return a - b"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "_known", {})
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
    for name in (name for lesson in lessons() for name in lesson.exercises):
        assert ck.mine(name).__name__ == name


def test_an_answer_that_asks_for_itself_ends(folder):
    source = 'other = ck.mine("gap")\ndef gap(a, b):\n    return other(a, b)'
    edit(folder / "02_sliders.ipynb", {"exercise-gap": source})
    assert ck.mine("gap")(1, 5) == 4 and state("gap") == "solved"


def test_a_wrong_experiment_below_does_not_undo_an_answer(folder):
    edit(folder / "02_sliders.ipynb", after={"check-queen": [cell(WRONG_GAP)]})
    assert state("gap") == "solved"


@pytest.mark.parametrize(("name", "cure"), [("rok", "did you mean rook"), (len, "in quotes")])
def test_a_name_that_is_none(folder, name, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.mine(name)


def test_progress_counts_each_lesson_and_links_to_the_next(folder, terminal):
    status, out, _ = terminal("progress")
    first = lessons()[1].exercises[0]
    assert status == 0 and out == f"{ck.progress()}\n"
    assert terminal("progress", folder)[1].splitlines()[:-1] == out.splitlines()[:-1]
    assert re.search(rf"^02 .* 2 of {len(lesson_of('gap').exercises)} ", out, re.MULTILINE)
    assert "Solved 3 of" in out and f"Next: {first}, in 01_king.ipynb" in out
    assert 'href="02_sliders.ipynb#cell-id=task-rook"' in ck.progress()._repr_html_()


def test_only_what_has_changed_is_judged_again(folder, monkeypatch):
    borrower = 'gap = ck.mine("gap")\ndef forward(color):\n    return gap(0, 1)'
    edit(folder / "04_pawn.ipynb", {"exercise-forward": borrower})
    assert state("bishop") == "solved"
    judged, real = [], judge.judge
    monkeypatch.setattr(judge, "judge", lambda *a: judged.append(a[0].name) or real(*a))
    monkeypatch.setattr(memory, "_known", {})  # as in a new kernel
    edit(folder / "02_sliders.ipynb", {"title": "Notes"}, after={"try": [cell("print(1)")]})
    assert state("bishop") == "solved" and judged == []
    edit(folder / "02_sliders.ipynb", {"exercise-gap": WRONG_GAP})
    assert state("bishop") == "started" and judged == ["gap", "bishop", "forward"]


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
    shutil.copy(SOLUTIONS / "02_sliders.ipynb", folder)
    os.utime(folder / "02_sliders.ipynb", (0, 4e9 + 9))
    assert progress.left_off(folder).number == "03"


def test_a_notebook_counts_the_answers_while_they_are_checked(folder, monkeypatch):
    shown = []
    stream = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})
    monkeypatch.setattr("sys.stdout", stream())
    monkeypatch.setattr(DisplayHandle, "update", lambda _, line, raw: shown.append(*line.values()))
    ck.progress()
    assert shown[1].startswith("Checking your answers: 1 of") and shown[-1] == ""
