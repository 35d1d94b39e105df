"""Only the student's own latest work counts, and the same work always gets the same mark."""

import json
import os
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.teaching.workspace.folder import BUILT_IN, course_at
from chesskit.teaching.workspace.save_program import program_text
from chesskit.teaching.workspace.work_zip import pack
from tests.support.grading import grade, notebook
from tests.support.learner_code import run_cell
from tests.support.notebooks import cell, edit, save

pytestmark = pytest.mark.slow
RIGHT, WRONG = (f"def gap(a, b):\n    return {x}" for x in ("max(a - b, b - a)", "a - b"))
ROOK = "def rook(a, b, c, d):\n    {}\n    return (a == c) != (b == d)"


def saved_program(gap):
    main = run_cell("def main():\n    print(gap(1, 2))", {"gap": gap})["main"]
    return program_text(Path("main.py"), main, [])


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    blank = (BUILT_IN / "02_sliders.ipynb").read_text("utf-8")
    in_text = json.dumps({"cells": [cell(RIGHT, kind="markdown")]})
    reads = "ZERO = int(open('level-1.txt').read())\n" + RIGHT + " + ZERO"
    files = {
        "lent/main.py": saved_program(course_at().solution_of("gap")),
        "imports_lent/main.py": saved_program(course_at().solution_of("gap")),
        "imports_lent/02_sliders.ipynb": notebook("from main import gap"),
        "own_program/main.py": saved_program(run_cell(RIGHT)["gap"]),
        "beside/02_sliders.ipynb": blank,
        "beside/other.py": RIGHT,
        "guesses/a.ipynb": notebook(WRONG, RIGHT, WRONG),
        "twice/a.ipynb": notebook(RIGHT),
        "twice/a (1).ipynb": notebook(WRONG),
        "solved/a.ipynb": (BUILT_IN / "solutions/02_sliders.ipynb").read_text("utf-8"),
        "markers/a.ipynb": notebook(RIGHT.replace("\n", "\n    ### BEGIN SOLUTION\n")),
        "in_text/a.ipynb": in_text,
        "renamed/a.ipynb.json": notebook(RIGHT),
        "data/a.py": reads,
        "data/level-1.txt": "0",
        "data/level-2.txt": "5",
    }
    return grade(tmp_path_factory.mktemp("class"), files, "--exercises", "gap")


@pytest.mark.parametrize(
    ("student", "flag"),
    [
        ("lent", "the gap in a saved program is the course's own"),
        ("imports_lent", "the gap in a saved program is the course's own"),
        ("beside", "other.py has a gap, but 02_sliders.ipynb counts"),
        ("guesses", "an earlier version passes"),
        ("twice", "an earlier version passes"),
        ("solved", "a.ipynb is a solved copy"),
        ("in_text", "cell 1 of a.ipynb is text"),
        ("renamed", "a.ipynb.json is no notebook"),
    ],
)
def test_it_earns_nothing_and_the_flag_says_why(rows, student, flag):
    assert rows[student]["gap"] == "0" and flag in rows[student]["flags"]


@pytest.mark.parametrize("student", ["own_program", "markers", "data"])
def test_it_earns_its_point_with_no_flag(rows, student):
    assert (rows[student]["gap"], rows[student]["flags"]) == ("1", "")


def test_looking_at_chesskits_verdict_costs_nothing(tmp_path):
    asks = "ck.can_move('rook', (a, b), (c, d))"
    looks = [f"print({asks}.why)", f"v = {asks}; print(f'{{v.reason:>9}}', v.why.lower()[0])"]
    files = {f"s{n}.ipynb": notebook(ROOK.format(line)) for n, line in enumerate(looks)}
    files["wrong.ipynb"] = notebook(ROOK.format(looks[0]).replace("!=", "or"))
    rows = grade(tmp_path, files, "--exercises", "rook").values()
    assert [(row["rook"], row["flags"]) for row in rows] == [("1", ""), ("1", ""), ("0", "")]


@pytest.mark.parametrize("is_main_newer", [True, False])
def test_progress_and_grade_take_the_same_one_of_two_copies(is_main_newer, tmp_path, terminal):
    terminal("lessons", mine := tmp_path / "mine")
    edit(mine / "02_sliders.ipynb", {"exercise-gap": RIGHT})
    os.utime(save(mine / "02_sliders (1).ipynb", [cell(WRONG)]), (0, 1e9 if is_main_newer else 4e9))
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ann.zip").write_bytes(pack(course_at(), mine))
    assert f"Solved {is_main_newer:d} of" in str(ck.progress(mine))
    assert grade(tmp_path, {}, "--exercises", "gap")["ann"]["gap"] == f"{is_main_newer:d}"


def test_equal_work_that_uses_chance_gets_equal_marks(tmp_path):
    draws = "random.random(), random.Random().random(), numpy.random.rand(), secrets.randbits(9), "
    draws += (
        "numpy.random.default_rng().random(), list(set('abcdef')), random.seed() or random.random()"
    )
    work = f"import numpy, random, secrets\ndef gap(a, b):\n    return str([{draws}])"
    pages = set()
    for run in "12":
        (tmp_path / run).mkdir()
        grade(tmp_path / run, {"a.py": work, "b.py": work}, "--exercises", "gap")
        texts = tmp_path.glob(f"{run}/out/.reports/*.txt")
        pages |= {path.read_text("utf-8").split("\n")[1] for path in texts}
    assert len(pages) == 1 and "[0." in pages.pop()


def test_an_error_in_a_judge_costs_that_cell_alone(tmp_path):
    (exam := tmp_path / "exam.py").write_text(
        "import chesskit as ck\n"
        "EXAM = [ck.exercise('f', lambda: 1, [()], judge=lambda t: t.actual > 0),"
        " ck.exercise('g', lambda: 1, [()])]"
    )
    row = grade(tmp_path, {"a.py": "def f(): pass; 1\ndef g(): return 1"}, "--exercises", exam)["a"]
    assert (row["f"], row["g"]) == ("", "1") and "TypeError" in row["flags"]


def test_an_empty_submission_and_a_row_worth_nothing_fail(tmp_path, terminal):
    (tmp_path / "in").mkdir()
    (tmp_path / "r.toml").write_text("[points]\ngap = 0\nplay = 1")
    grade(tmp_path, {}, "--single", "--rubric", tmp_path / "r.toml")
    tests = json.loads((tmp_path / "out/results.json").read_text())["tests"]
    assert [(test["score"], test["status"]) for test in tests] == [(0, "failed")] * 2


def test_a_twist_that_play_ignores_says_so(tmp_path, terminal):
    (tmp_path / "twist.toml").write_text("[pieces.camel]\nleaps = [[1, 3]]")
    said = terminal("check", "play", tmp_path, "--settings", tmp_path / "twist.toml")[2]
    assert "don't affect play" in said


def test_a_helpers_later_version_is_flagged_unless_it_is_blank(tmp_path):
    rook = "def rook(a, b, c, d):\n    return (gap(a, c) == 0) != (gap(b, d) == 0)"
    files = {
        "blank.ipynb": notebook(RIGHT, "def gap(a, b):\n    pass", rook),
        "changed.ipynb": notebook(RIGHT, rook, "def gap(a, b):\n    return 1"),
    }
    blank, changed = grade(tmp_path, files, "--exercises", "rook").values()
    assert (blank["rook"], blank["flags"], changed["rook"]) == ("1", "", "1")
    assert "earlier version of a helper" in changed["flags"]


def test_a_failure_on_changed_data_is_flagged(tmp_path):
    files = {"ann/a.py": WRONG, "ann/data/pieces.txt": "mine", "bob/a.py": WRONG}
    ann, bob = grade(tmp_path, files, "--exercises", "gap").values()
    assert "data/pieces.txt differs" in ann["flags"] and not bob["flags"]
