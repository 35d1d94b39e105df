import re
from pathlib import Path

import pytest

from chesskit.teaching.grading.borrowing import Withholding
from chesskit.teaching.grading.examiner import Examiner
from chesskit.teaching.grading.marks import Task
from chesskit.teaching.isolation import starter
from chesskit.teaching.isolation.scratch import in_scratch
from chesskit.teaching.workspace.folder import course_at
from tests.support import PROGRAMS, ROOT
from tests.support.grading import grade, notebook

pytestmark = pytest.mark.slow

NOTEBOOKS = ROOT / "notebooks"
GAP = "def gap(a, b):\n    return abs(a - b)"
MOVE = "def {}(x1, y1, x2, y2):\n    return {}"
ROOK = MOVE.format("rook", "(x1 == x2) != (y1 == y2)")
BISHOP = MOVE.format("bishop", "gap(x1, x2) == gap(y1, y2) != 0")
QUEEN = MOVE.format("queen", "rook(x1, y1, x2, y2) or bishop(x1, y1, x2, y2)")
STAYS = MOVE.format("rook", "x1 == x2 or y1 == y2")
BLANK = "def rook(x1, y1, x2, y2):\n    raise NotImplementedError()"
LESSON = ["gap", "rook", "bishop", "queen"]


CLASS = {
    "right.ipynb": ("1111", notebook(GAP, ROOK, BISHOP, QUEEN)),
    "blank.ipynb": ("0000", (NOTEBOOKS / "02_sliders.ipynb").read_text(encoding="utf-8")),
    "script.py": ("1111", f"{GAP}\n{ROOK}\n{BISHOP}\n{QUEEN}\nprint(rook(*input()))"),
    "doubled.ipynb": ("1111", notebook(GAP, ROOK, ROOK, BLANK, BISHOP, QUEEN, "while True: pass")),
    "deleted.ipynb": ("0100", notebook(ROOK, BISHOP, QUEEN)),
    "broken.ipynb": ("1010", notebook(GAP, ROOK.replace(":", ""), BISHOP, QUEEN)),
    "corrupt.ipynb": ("0000", '{"cells": ['),
    "exits.ipynb": ("0100", notebook("def gap(a, b):\n    import os; os._exit(0)", ROOK)),
    "a_vandal.ipynb": ("0000", notebook("def gap(a, b):\n    import builtins; builtins.abs = int")),
    "modules/rules.py": ("0100", "from random import *\nfrom parts import rook"),
    "modules/parts.py": ("0100", ROOK),
    "runs_solution.ipynb": (
        "1010",
        notebook(GAP, BLANK, 'exec(ck.solution("rook"))', BISHOP, QUEEN),
    ),
    "lent.ipynb": ("1010", notebook(GAP, 'rook = ck.mine("rook")', BISHOP, QUEEN)),
    "stays1.ipynb": ("1010", notebook(GAP, STAYS, BISHOP, QUEEN)),
    "stays2.ipynb": ("0000", notebook(STAYS.replace("x1 == x2", "x2 == x1"))),
    "stays3.ipynb": ("0000", notebook(STAYS)),
    "odd1.ipynb": ("0000", notebook("def gap(a, b):\n    return a * b % 7  # <script>")),
    "odd2.ipynb": ("0000", notebook("def gap(a, b):\n    return b * a % 7")),
    "=1+é&.ipynb": ("0000", notebook("def gap(a, b):\n    raise ValueError('<script>')")),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {name: text for name, (_, text) in CLASS.items()}
    return grade(folder, files, "--lesson", "2"), folder / "out"


def test_trouble_costs_only_the_exercises_it_touches(marked):
    rows, _ = marked
    wanted = {
        re.split(r"[./]", name)[0].replace("=", "'="): want for name, (want, _) in CLASS.items()
    }
    assert {who: "".join(row[name] for name in LESSON) for who, row in rows.items()} == wanted
    assert list(rows["right"].items())[:3] == [("student", "right"), ("points", "4"), ("flags", "")]
    assert "damaged" in rows["corrupt"]["flags"]


def test_borrowed_answers_are_flagged_with_their_line(marked):
    rows, _ = marked
    line = (
        'borrowed from chesskit in runs_solution.ipynb, cell 4, line 1: exec(ck.solution("rook"))'
    )
    assert rows["runs_solution"]["flags"] == f"rook, queen: {line}"
    assert re.fullmatch(r'rook, queen: borrowed.*ck.mine\("rook"\)', rows["lent"]["flags"])


def test_the_class_page_ranks_mistakes_and_groups_unnamed_ones(marked):
    page = (marked[1] / "class.html").read_text(encoding="utf-8")
    cards = page.partition('id="students"')[0].split('<section class="card">')[1:]
    groups = [set(re.findall(r"staff/(\w+)", card)) for card in cards]
    assert groups[0] == {"stays1", "stays2", "stays3"} and {"odd1", "odd2"} in groups
    assert "3 students" in cards[0] and re.search("<img|<svg", cards[0])


def test_a_mistake_in_a_helper_is_told_once(marked):
    page = (marked[1] / "feedback/stays1.html").read_text(encoding="utf-8")
    rook, queen = page.split('id="queen"')
    assert "staying put" in rook and "staying put" not in queen and "with a right rook" in queen


def test_pages_stand_alone_and_students_words_stay_text(marked):
    every = {path: path.read_text(encoding="utf-8") for path in marked[1].rglob("*.html")}
    pages = {path.stem: every[path] for path in every if path.parent.name == "feedback"}
    assert len(pages) == len(marked[0])
    assert "&lt;script&gt;" in pages["=1+é&"] and "<h1>=1+é&amp;</h1>" in pages["=1+é&"]
    assert not any(re.search('<script|<link|src="(?!data:)', page) for page in every.values())
    assert "stays1" not in pages["stays3"] and "stays3" not in pages["stays1"]


@pytest.mark.parametrize("has_server", {starter.HAS_SERVER, False})
def test_a_hang_inside_c_is_ended(tmp_path, monkeypatch, has_server):
    monkeypatch.setattr(starter, "HAS_SERVER", has_server)
    hangs = notebook(MOVE.format("rook", "sum(range(10**15))"), "print(rook(1, 1, 1, 1))", GAP)
    rows = grade(tmp_path, {"a.ipynb": hangs}, "--exercises", "rook", "gap", "--seconds", 2)
    assert (rows["a"]["rook"], rows["a"]["gap"]) == ("0", "1")
    assert "did not finish in time" in (tmp_path / "out/feedback/a.html").read_text("utf-8")


def test_own_exercises_and_a_second_run(tmp_path):
    exam = tmp_path / "exam.py"
    exam.write_text("import chesskit as ck\nthree = ck.exercise('thrice', lambda n: 3 * n, [1, 2])")
    files = {"a.py": "def thrice(n): return n + n + n", "b.py": "def thrice(n): return n + 2"}
    rows = grade(tmp_path, files, "--exercises", exam)
    assert [row["thrice"] for row in rows.values()] == ["1", "0"]
    assert grade(tmp_path, files, "--exercises", exam) == rows


def test_whole_programs(tmp_path):
    right = (PROGRAMS / "capture.py").read_text(encoding="utf-8")
    lent = (
        "if __name__ == '__main__':\n    from chesskit.cli import main\n    main.main(['capture'])"
    )
    files = {
        "own_1_10_capture-2.py": right,
        "own_1_11_play.py": lent,
        "lent_2_12_capture.py": lent,
        "other_3_13_capture.cpp": "int main() {}",
    }
    rows = grade(tmp_path, files, "--exercises", "capture")
    assert {who: row["capture"] for who, row in rows.items()} == {
        "own": "1",
        "lent": "0",
        "other": "",
    }
    assert "borrowed from chesskit in capture.py, line 2" in rows["lent"]["flags"]
    assert "mark by hand" in rows["other"]["flags"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("in --lesson 99", "no lesson"),
        ("in --lesson 00", "no exercises"),
        ("~nobody-here --lesson 02", "no folder or zip"),
        ("in --exercises rok", "did you mean rook?"),
        ("in --exercises exam.py", "Can't load"),
        ("nowhere.zip --lesson 02", "no folder or zip"),
        ("in --lesson 02", "is empty"),
        ("out --lesson 02", "another --out"),
    ],
)
def test_refusals(terminal, tmp_path, monkeypatch, words, says):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    status, _, err = terminal("grade", *words.split(), "--out", "out")
    assert status == 1 and says in err


REAL = "bool({}('rook', (x1, y1), (x2, y2)))"
OWN = "(x1 == x2) != (y1 == y2)"


def borrowed(folder, files, names, allowed=()):
    course = course_at()
    with in_scratch() as scratch:
        scratch.enter()
        allowed = [*allowed, *Examiner(None, Task(course.folder, []), [])._offered(names[0])]
    work = Withholding(course.lesson_of(names[0]), allowed, course, folder, files)
    found = work.judge(names, files)
    return found, work.borrowed(found)


@pytest.mark.parametrize(
    ("before", "body", "line"),
    [
        ("", REAL.format("ck.can_move"), "work.py, line 4"),
        ("from chesskit import can_move as c", REAL.format("c"), "work.py, line 4"),
        ("from chesskit import *", REAL.format("can_move"), "work.py, line 4"),
        ("", REAL.format("getattr(ck, 'can_' + 'move')"), "work.py, line 4"),
        ("", REAL.format("__import__('chesskit').can_move"), "work.py, line 4"),
        (
            "from chesskit.assignments.lone_piece import can_move",
            REAL.format("can_move"),
            "work.py, line 2",
        ),
        ("", REAL.format("ck.assignments.lone_piece.can_move"), "work.py, line 4"),
        ("T = ck.reachable('rook', 'd4')", f"bool(T) and {OWN}", "work.py, line 2"),
        ("", "ck.mine('rook')(x1, y1, x2, y2)", "work.py, line 4"),
        ("q = ck.mine('queen')", "q(x1, y1, x2, y2) and (x1 == x2 or y1 == y2)", "work.py, line 2"),
        ("from helper import theirs", REAL.format("theirs"), "helper.py, line 2"),
        ("t = ck.mine('theirs')", REAL.format("t"), "helper.py, line 2"),
        ("from helper import own", f"own() and {OWN}", ""),
        ("ck.solution('rook'); v = ck.can_move('rook', 'a1', 'a2')", OWN, ""),
        ("", f"print({REAL.format('ck.can_move')}) or {OWN}", ""),
        ("s = ck.mine('same_square')", "not s(x1, y1, x2, y2) and (x1 == x2 or y1 == y2)", ""),
    ],
)
def test_what_counts_as_borrowed(tmp_path, before, body, line):
    files = [tmp_path / "work.py", tmp_path / "helper.py"]
    files[0].write_text(f"import chesskit as ck\n{before}\n{MOVE.format('rook', body)}")
    files[1].write_text(
        "import chesskit\ndef theirs(*m): return chesskit.can_move(*m)\ndef own(): return 1"
    )
    found, places = borrowed(tmp_path, files, ["rook"])
    assert (found["rook"].state == "passes") == (not line)
    assert places.get("rook", "").partition(":")[0] == line


def test_a_subclass_of_game_borrows_but_a_test_of_type_does_not(tmp_path):
    files = [tmp_path / "work.py"]
    files[0].write_text(
        f"def rook(x1, y1, x2, y2):\n    return not isinstance(x1, ck.Game) and {OWN}\n"
        "def start_board():\n    class Mine(ck.Game): pass\n    return Mine().grid()"
    )
    assert borrowed(tmp_path, files, ["rook"])[0]["rook"].state == "passes"
    assert "line 4" in borrowed(tmp_path, files, ["start_board"])[1]["start_board"]


def test_an_assert_may_ask_chesskit_and_an_instructor_can_offer_more(tmp_path):
    files = [tmp_path / "work.py"]
    files[0].write_text(
        f"def rook(x1, y1, x2, y2):\n    assert {REAL.format('ck.can_move')} == ({OWN})\n"
        f"    return {OWN}\ndef start_board():\n    return ck.Game().grid()"
    )
    assert borrowed(tmp_path, files, ["rook"])[1] == {}
    assert "line 5" in borrowed(tmp_path, files, ["start_board"])[1]["start_board"]
    assert borrowed(tmp_path, files, ["start_board"], ["Game"])[1] == {}


@pytest.mark.parametrize("lesson", course_at().lessons[1:], ids=lambda lesson: lesson.number)
def test_every_solution_passes_and_none_counts_as_borrowed(lesson):
    folder = NOTEBOOKS / "solutions"
    found, places = borrowed(folder, [folder / lesson.file], lesson.exercises)
    assert {each.state for each in found.values()} == {"passes"} and places == {}


def test_the_lessons_own_examples_are_nobodys_answer():
    found, places = borrowed(NOTEBOOKS, sorted(NOTEBOOKS.glob("*.ipynb")), LESSON)
    assert {each.state for each in found.values()} == {"blank"} and places == {}


def test_a_module_of_exercises_in_a_hand_in_is_nobodys_answer(tmp_path):
    module = "import chesskit as ck\nfrom answers import thrice\nTHREE = 3\n"
    module += "task = ck.exercise('thrice', thrice, [1, 2])"
    theirs = {"exam.py": module, "answers.py": "def thrice(n):\n    return 3 * n"}
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    works = {
        "blank": "from exam import *",
        "calls": "import exam\ndef thrice(n):\n    return exam.thrice(n)",
        "own": "from exam import THREE\ndef thrice(n):\n    return THREE * n",
    }
    files = {f"{who}/{name}": text for who in works for name, text in theirs.items()}
    files |= {f"{who}/work.ipynb": notebook(text) for who, text in works.items()}
    rows = grade(tmp_path, files, "--exercises", tmp_path / "exam.py")
    assert {who: row["thrice"] for who, row in rows.items()} == {
        "blank": "0",
        "calls": "0",
        "own": "1",
    }


def test_a_line_that_an_answer_needs_is_named_when_it_does_not_run(tmp_path):
    uses = "def gap(a, b):\n    return abs(a - b) + ZERO"
    files = {
        "asks/a.py": f"text = input()\nZERO = int(text)\n{uses}",
        "library/a.py": f"from no_such_library import ZERO\n{uses}",
        "unneeded/a.py": f"import no_such_library\na = input()\nZERO = 1\n{uses}",
        "namesake/a.py": f"from chess import ZERO\n{uses}",
        "namesake/chess.py": "import os\nos.system('clear')\nZERO = 0",
    }
    rows = grade(tmp_path, files, "--exercises", "gap")
    assert [row["gap"] for row in rows.values()] == ["0", "", "1", "0"]
    assert "ZERO was never set, as a.py, line 1, waits for input()" in rows["asks"]["flags"]
    assert "ZERO was never set" in (tmp_path / "out/feedback/asks.html").read_text("utf-8")
    assert "Install that library" in rows["library"]["flags"] and not rows["unneeded"]["flags"]
