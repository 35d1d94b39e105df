"""An instructor's own course: written, built, handed out, solved and marked."""

import csv
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.cli.main import main
from chesskit.files import write_files
from chesskit.teaching.building import review
from chesskit.teaching.course.authoring import solved_copy
from chesskit.teaching.workspace.folder import course_at, open_course
from tests.support.grading import grade
from tests.support.learner_code import run_cell
from tests.support.notebooks import cell, cells_of, edit, save, sources

pytestmark = pytest.mark.slow
LESSON, CHECKS = "01_loops.ipynb", "checks/01_loops.py"
TOTAL = "def total(numbers):\n    return sum(numbers)"
HARD_CODED = "def total(numbers):\n    return {2: 3, 0: 0, 3: 8}[len(numbers)]"
SECRETS = ["so_far", "range(start, 0, -1):", "count += 1", "5, 7, 9", "-4, -2"]


def exercise(body, name="f", parameters="n"):
    return f"def {name}({parameters}):\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def source_of(folder, cells, checks, settings="", file="01_a.ipynb"):
    save(folder / "solutions" / file, [cell(text, f"c{at}") for at, text in enumerate(cells)])
    (folder / "checks").mkdir(exist_ok=True)
    (folder / "checks" / file).with_suffix(".py").write_text(f"import chesskit as ck\n{checks}")
    (folder / "course.toml").write_text(settings)
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = tmp_path_factory.mktemp("instructor")
    assert main(["course", "new", str(home / "source")]) == 0
    assert main(["course", "build", str(home / "source"), "--out", str(home / "handout.zip")]) == 0
    return home


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def learner(built, terminal, tmp_path, monkeypatch):
    shutil.copy(built / "handout.zip", tmp_path)
    assert terminal("lessons", "mine", "--course", "handout.zip", "--solutions")[0] == 0
    Path("handout.zip").unlink()
    monkeypatch.chdir("mine")
    return Path(LESSON)


def test_the_handout_holds_no_solution_and_no_hidden_case(built):
    with zipfile.ZipFile(built / "handout.zip") as archive:
        assert sorted(archive.namelist()) == [LESSON, CHECKS, "course.toml"]
        text = b"".join(map(archive.read, archive.namelist())).decode()
    written = "".join(path.read_text() for path in (built / "source").glob("*/01_*"))
    assert [(secret in written, secret in text) for secret in SECRETS] == [(True, False)] * 5


def test_the_learner_needs_no_flag(learner, terminal):
    result = ck.check("total", lambda numbers: sum(numbers) + 1)
    assert "total([1, 2]) should give 3, but yours gave 4" in str(result) and result.blame
    assert result.fix is None and ck.check("total", lambda numbers: sum(numbers))
    assert "should print 'Go!'" in str(
        ck.check("countdown", lambda n: [print(k) for k in range(n, 0, -1)])
    )
    assert "Start at 0" in ck.hint("total") and "ask your instructor" in ck.hint("total", 2)
    for function in (ck.solution, ck.mine):
        with pytest.raises(ck.InputError, match=r"not available|lends no solutions"):
            function("total")
    edit(learner, {"exercise-total": TOTAL})
    assert ck.mine("total")([4]) == 4 and "Solved 1 of 3" in terminal("progress")[1]
    assert terminal("check", "total", learner)[0] == terminal("lessons", "--reset", "1")[0] == 0
    assert "Solved 0 of 3" in terminal("progress")[1] and not Path("solutions").exists()


def test_a_rebuilt_course_keeps_the_answers(built, learner, terminal, tmp_path):
    edit(learner, {"exercise-total": TOTAL})
    source = shutil.copytree(built / "source", tmp_path / "source")
    title, example, *_ = (each["id"] for each in cells_of(source / "solutions" / LESSON))
    edit(source / "solutions" / LESSON, {title: "# New words"}, {example: [cell("print(1)")]})
    assert terminal("course", "build", source, "--out", tmp_path / "new")[::2] == (0, "")
    assert "Updated" in terminal("lessons", "--update", "--course", tmp_path / "new")[1]
    answer = {"exercise-total": f"{TOTAL}\n\n\nck.check(total)"}
    assert sources(learner) == sources(tmp_path / "new" / LESSON) | answer


def test_marks_use_the_hidden_cases_and_no_course_file(built, learner, terminal, tmp_path):
    answers = {"right": TOTAL, "guesses": HARD_CODED, "wrong": TOTAL + " + 1", "blank": None}
    for student, answer in answers.items():
        folder = shutil.copytree(Path.cwd(), tmp_path / "class" / student)
        edit(folder / LESSON, {"exercise-total": answer} if answer else {})
    shutil.copytree(built / "source", tmp_path / "class/blank", dirs_exist_ok=True)
    out = tmp_path / "marks"
    assert (
        terminal(
            "grade", tmp_path / "class", "--course", built / "source", "--lesson", 1, "--out", out
        )[0]
        == 0
    )
    rows = csv.DictReader((out / "grades.csv").read_text().splitlines())
    assert {row["student"]: row["points"] for row in rows} == dict.fromkeys(answers, "0") | {
        "right": "1"
    }
    pages = "".join(path.read_text(encoding="utf-8") for path in out.glob("feedback/*"))
    assert "hidden from you" in pages and "should give 3" in pages and "fixed" not in pages
    assert [secret for secret in SECRETS if secret in pages] == []


def test_a_lesson_falls_in_among_ours_with_its_hooks_and_data(terminal, tmp_path, monkeypatch):
    cells = [
        'import chesskit as ck\nrook = ck.mine("rook")\nSTEP = int(open("data/step.txt").read())',
        exercise(
            "return rook(x1, y1, x2, y2) and abs(x2 - x1 + y2 - y1) == STEP",
            "wazir",
            "x1, y1, x2, y2",
        ),
        exercise("return Fraction(n, 2), {n: {n}}", "half").replace(
            "def", "from fractions import Fraction\ndef"
        ),
        exercise("return [d for d in range(2, n + 1) if n % d == 0][0]", "factor"),
    ]
    checks = """
from numbers_of_mine import EIGHT
def move(x1, y1, x2, y2):
    return ck.invent("wazir", leaps=[(1, 0)]).at((x1, y1)), (x2, y2)
EXERCISES = [
    ck.exercise("wazir", cases=[(4, 4, x, y) for x in EIGHT for y in EIGHT], move=move),
    ck.exercise("half", cases=[1, 3], mistakes={"Not a float.": lambda n: (n // 2, {n: {n}})}),
    ck.exercise("factor", cases=[6, 15], judge=lambda t: t.actual > 1 and t.arguments[0] % t.actual == 0),
]"""
    source = source_of(Path("source"), cells, checks, 'extends = "chesskit"', "02a_wazir.ipynb")
    (source / "checks/numbers_of_mine.py").write_text("EIGHT = range(1, 9)")
    (source / "data").mkdir()
    (source / "data/step.txt").write_text("1")
    status, _, complaint = terminal("course", "build", source, "--out", "handout")
    assert status == 0, complaint
    assert terminal("lessons", "--course", "handout")[0] == 0
    monkeypatch.chdir("chess-lessons")
    assert re.search(r"\n02 .*\n02a Wazir .*\n02a Making a choice", terminal("progress")[1])
    assert course_at().find_lesson("02a").file == "02a_wazir.ipynb"
    assert "Your wazir" in str(ck.check("wazir", lambda x1, y1, x2, y2: abs(x1 - x2) == 1))
    assert ck.check("half", lambda n: (n / 2, {n: {n}})) and ck.check("factor", lambda n: n)
    assert ck.check("half", lambda n: (n // 2, {n: {n}})).diagnosis == "Not a float."
    assert "def rook" in ck.solution("rook") and Path("data/pieces.txt").exists()


ONE = 'EXERCISES = [ck.exercise("f", cases=[1, 2])]'


@pytest.mark.parametrize(
    ("cells", "checks", "says"),
    [
        (["1", exercise("return n")], "", "01_a.ipynb, cell 2: f has no check. Add one"),
        (
            [exercise("return n"), exercise("return -n")],
            ONE,
            "cell 2: the name f is used in solutions/01_a.ipynb, cell 1",
        ),
        ([exercise("return n", "g")], ONE, "has a solution for f"),
        (
            ["1", exercise("return n").replace("### END SOLUTION", "")],
            ONE,
            "cell 2: ### BEGIN SOLUTION lacks its partner",
        ),
        (["### BEGIN SOLUTION\ndef f(n): return n\n### END SOLUTION"], ONE, "inside one function"),
        ([exercise("return n +")], ONE, "cell 1, line 3: SyntaxError"),
        (
            [exercise("return n < 2 or m")],
            ONE,
            "cell 1: The exercise f is broken, and no answer is to blame: its own solution fails on f(2)",
        ),
        (
            ["import random", exercise("return random.random() < 0.5")],
            ONE.replace("[1, 2]", "range(4)"),
            "cell 2: the solution of f does not always",
        ),
        (
            [exercise("return n")],
            "import random\n" + ONE.replace("1, 2", "random.random()"),
            "cases of f differ",
        ),
        ([exercise("return n") + "\n    #: return abs(n)"], ONE, "cell 1: the starter of f passes"),
        ([exercise("return n")], ONE.replace("[1, 2]", "[(1, 2)]"), "fails on f(1, 2)"),
        (
            [exercise("return list({'a', 'b'})")],
            ONE,
            "depend on the order of a set",
        ),
        *(
            ([exercise("return n"), secret], ONE, "cell 2: chesskit would not hide or run")
            for secret in [
                "### BEGIN HIDDEN TESTS\nassert f(3) == 3\n### END HIDDEN TESTS",
                "x = 77  # SOLUTION",
                "# HIDDEN\nassert f(3) == 3",
                "## Hidden Test ##\nf(3)",
                "### AUTOTEST f(3)",
                "x = 1  # BEGIN SOLUTION",
            ]
        ),
        ([exercise("open('a', 'w').write(str(n))")], ONE, "so any answer would pass"),
        ([exercise("return n")], "EXERCISES = [", 'Can\'t load "01_a.py"'),
        ([exercise("return n"), "open('gone.txt')"], ONE, "cell 2: FileNotFoundError"),
        ([exercise("return n"), "input()"], ONE, "cell 2: StdinNotImplementedError"),
        (
            [exercise("return n")],
            "def g(n): return n\n" + ONE.replace("cases=[1, 2]", "g, [1], judge=lambda t: g(1)"),
            "uses a solution",
        ),
    ],
)
def test_each_slip_is_named_with_its_place(terminal, cells, checks, says):
    status, _, complaint = terminal(
        "course", "build", source_of(Path("s"), cells, checks), "--out", "out"
    )
    assert status == 1 and says in complaint and not Path("out").exists()


def test_weak_cases_are_told(tmp_path):
    def warnings(cases):
        checks = f'EXERCISES = [ck.exercise("f", cases={cases})]'
        return "".join(
            review.weak_cases(
                open_course(
                    source_of(tmp_path / str(len(cases)), [exercise("return n > 90")], checks)
                )
            )
        )

    assert "return n >= 90" in warnings([0, 91, 100]) and warnings([0, 90, 91, 100]) == ""


def test_a_marker_that_is_nearly_right_hides_its_solution(tmp_path):
    typed = (
        exercise("return 77")
        .replace("### BEGIN SOLUTION", "#begin solution ")
        .replace("### END", "##  End")
    )
    [lesson] = open_course(source_of(tmp_path, [typed], ONE)).lessons
    assert lesson.exercises == ["f"] and "77" not in str(
        [c["source"] for c in lesson.notebook["cells"]]
    )


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("course new busy", "holds other files"),
        ("course build busy --out out", "is not a course"),
        ("course build SOURCE --out busy", "holds other files"),
        ("course build SOURCE --out busy/notes.txt", "is no handout"),
        ("course build SOURCE --out SOURCE", "holds what is hidden"),
        ("lessons mine --course SOURCE", "is the source of a course"),
        ("lessons SOURCE", "within the source"),
        ("lessons mine --course busy", "holds no course"),
        ("lessons mine --course busy/notes.txt", "no folder or zip"),
        ("lessons busy --course HANDOUT", "holds another course"),
    ],
)
def test_nothing_is_lost_or_given_away(built, terminal, words, says):
    save(Path("busy/01_king.ipynb"), [])
    Path("busy/notes.txt").write_text("mine")
    places = {"SOURCE": built / "source", "HANDOUT": built / "handout.zip"}
    status, _, complaint = terminal(*(places.get(word, word) for word in words.split()))
    assert status == 1 and says in complaint
    assert sorted(path.name for path in Path().rglob("*")) == ["01_king.ipynb", "busy", "notes.txt"]


def test_no_text_is_dropped_whatever_its_id():
    text = {"cell_type": "markdown", "id": "check-intro", "metadata": {}, "source": "Checks"}
    assert solved_copy({"cells": [text]})["cells"] == [text]


def test_a_handout_has_the_files_that_lessons_name_and_no_secret(terminal):
    source = source_of(Path("s"), [exercise("return n"), "import helpers"], ONE)
    text = (
        "![a](attachment:task.png) ![b](pictures/board.png)\n=== BEGIN SOLUTION ===\n"
        "![c](attachment:answer.png) ![d](pictures/secret.png)\n=== END SOLUTION ===\n"
        "=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ===\nThen run saved.py."
    )
    pasted = {name: {"image/png": name} for name in ("task.png", "answer.png")}
    lesson = source / "solutions/01_a.ipynb"
    edit(lesson, after={"c1": [cell(text, "text", "markdown") | {"attachments": pasted}]})
    names = "pictures/board.png", "pictures/secret.png", "helpers.py", "notes.txt", "saved.py"
    write_files(lesson.parent, {Path(name): b"" for name in names})
    (lesson.parent / "saved.py").write_text("# Made from a notebook.")
    assert terminal("course", "build", source, "--out", "out")[0] == 0
    assert terminal("lessons", "mine", "--course", "out")[0] == 0
    files = {path.name for path in Path("mine").glob("[!.]*/*")} | set(os.listdir("mine"))
    assert files == {".course", "01_a.ipynb", "helpers.py", "pictures", "board.png"}
    given = Path("out/01_a.ipynb").read_text()
    assert "task.png" in given and "answer.png" not in given and "secret" not in given
    answer = cell("The secret.", "answer", "markdown") | {
        "metadata": {"nbgrader": {"solution": True}}
    }
    edit(lesson, after={"text": [answer]})
    assert "nbgrader answer cell" in terminal("course", "build", source, "--out", "out")[2]


def test_inside_its_source_the_build_gives_the_command_that_works(built, terminal, monkeypatch):
    monkeypatch.chdir(shutil.copytree(built / "source", "my-course"))
    said = terminal("course", "build", "my-course", "--out", "handout")[2]
    assert terminal(*said.partition("is: chesskit ")[2].split())[0] == 0
    assert Path("../handout/course.toml").exists()


ORDINARY = {
    "first": ("if not n: raise ValueError()\n    return n[0]", "cases=[[1], []], hidden=[''], hints=['a']"),
    "mean": ("return (n * 2).mean(), n[0]", "cases=[np.array([1, 2]), np.array([0.5])], hidden=[np.arange(3)]"),
    "double": ("return 2 * n", "cases=[np.int64(3), np.float64(1.5)]"),
    "add": ("print(n + int(input('More? ')))", "cases=[1, 2], typed=['3', '4']"),
    "log": ("open('data/log', 'a').write(n)\n    return open('data/log').read()", "cases=['a', 'b']"),
}  # fmt: skip
RIGHT = """import sys
def first(n):
    if len(n) == 0:
        raise UnicodeError("a kind of ValueError")
    return n[0]
def mean(n):
    return 2 * n.sum() / len(n), n[0]
def double(n):
    return n + n
def add(n):
    print("Give a number: ", end="")
    print("waiting", file=sys.stderr)
    print(n + int(sys.stdin.readline()))
    sys.exit()
def log(n):
    with open("data/log", "a") as file:
        file.write(n)
    return "old" + n
"""
WRONG = "def first(n): return n[0] if n else None\ndef mean(n): return n[0], 0\ndef add(n): exit()"


def test_ordinary_exercises_work_in_a_kernel_and_in_marking(terminal, tmp_path, monkeypatch):
    cells = [exercise(body, name) for name, (body, _) in ORDINARY.items()]
    checks = "".join(f"ck.exercise({name!r}, {how})," for name, (_, how) in ORDINARY.items())
    source = source_of(Path("s"), cells, f"import numpy as np\nEXERCISES = [{checks}]")
    write_files(source, {Path("data/log"): b"old"})
    status, _, complaint = terminal("course", "build", source, "--out", "handout")
    assert status == 0, complaint
    rows = grade(tmp_path, {"a.py": RIGHT, "b.py": WRONG}, "--course", source, "--lesson", 1)
    assert (rows["a"]["points"], rows["b"]["points"]) == ("5", "0")
    assert "first([]) should raise ValueError, but yours gave None" in Path(
        "out/feedback/b.html"
    ).read_text("utf-8")
    terminal("lessons", "mine", "--course", "handout")
    monkeypatch.chdir("mine")
    answers = run_cell(RIGHT)
    assert [name for name in ORDINARY if not ck.check(name, answers[name])] == []
    assert "should raise ValueError. Your code raised IndexError" in repr(
        ck.check("first", lambda n: n[0])
    )
