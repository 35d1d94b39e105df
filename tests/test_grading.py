import csv
import json
import re
from pathlib import Path

import pytest

from chesskit.cli.main import main
from chesskit.course.answers import find_answers
from chesskit.course.grading import borrowing, workers
from chesskit.course.lessons import lessons

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
GAP = "def gap(a, b):\n    return abs(a - b)"
MOVE = "def {}(x1, y1, x2, y2):\n    return {}"
ROOK = MOVE.format("rook", "(x1 == x2) != (y1 == y2)")
BISHOP = MOVE.format("bishop", "gap(x1, x2) == gap(y1, y2) != 0")
QUEEN = MOVE.format("queen", "rook(x1, y1, x2, y2) or bishop(x1, y1, x2, y2)")
STAYS = MOVE.format("rook", "x1 == x2 or y1 == y2")
BLANK = "def rook(x1, y1, x2, y2):\n    raise NotImplementedError()"
LESSON = ["gap", "rook", "bishop", "queen"]


def notebook(*sources):
    sources = ["import chesskit as ck", *sources]
    return json.dumps({"cells": [{"cell_type": "code", "source": source} for source in sources]})


def grade(folder, files, *words):
    for name, text in files.items():
        (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "in" / name).write_text(text, encoding="utf-8")
    assert main(["grade", str(folder / "in"), "--out", str(folder / "out"), *map(str, words)]) == 0
    with (folder / "out/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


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
    groups = [set(re.findall(r"feedback/(\w+)", card)) for card in cards]
    assert groups[0] == {"stays1", "stays2", "stays3"} and {"odd1", "odd2"} in groups
    assert "3 students" in cards[0] and re.search("<img|<svg", cards[0])


def test_a_mistake_in_a_helper_is_told_once(marked):
    page = (marked[1] / "feedback/stays1.html").read_text(encoding="utf-8")
    rook, queen = page.split('id="queen"')
    assert "staying put" in rook and "staying put" not in queen and "with a right rook" in queen


def test_pages_stand_alone_and_students_words_stay_text(marked):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in marked[1].rglob("*.html")}
    assert len(pages) == len(marked[0]) + 1
    assert "&lt;script&gt;" in pages["=1+é&"] and "<h1>=1+é&amp;</h1>" in pages["=1+é&"]
    assert not any(re.search('<script|<link|src="(?!data:)', page) for page in pages.values())
    assert "stays1" not in pages["stays3"] and "stays3" not in pages["stays1"]


@pytest.mark.parametrize("has_server", {workers.HAS_SERVER, False})
def test_a_hang_inside_c_is_ended(tmp_path, monkeypatch, has_server):
    monkeypatch.setattr(workers, "HAS_SERVER", has_server)
    hangs = notebook("def rook(x1, y1, x2, y2):\n    return sum(range(10**15))", GAP)
    rows = grade(tmp_path, {"a.ipynb": hangs}, "--exercises", "rook", "gap", "--seconds", 2)
    assert (rows["a"]["rook"], rows["a"]["gap"]) == ("0", "1")
    assert "did not finish in time" in (tmp_path / "out/feedback/a.html").read_text("utf-8")


def test_own_exercises_and_a_second_run(tmp_path):
    exam = tmp_path / "exam.py"
    exam.write_text("import chesskit as ck\nthree = ck.exercise('thrice', lambda n: 3 * n, [1, 2])")
    files = {"a.py": "def thrice(n): return n + n + n", "b.py": "def thrice(n): return n + 2"}
    rows = grade(tmp_path, files, "--exercises", exam)
    assert [row["thrice"] for row in rows.values()] == ["1", "0"]
    (tmp_path / "out/grades.csv").write_text("edited")
    assert grade(tmp_path, files, "--exercises", exam) == rows
    assert (tmp_path / "out/grades-old-1.csv").read_text() == "edited"


def test_whole_programs(tmp_path):
    right = (Path(__file__).parent / "programs/capture.py").read_text(encoding="utf-8")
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
    assert "borrowed from chesskit in capture.py, line 3" in rows["lent"]["flags"]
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


def borrowed_line(folder, name, source, allowed=()):
    files = [folder / "work.py", folder / "helper.py"]
    files[0].write_text(f"import chesskit as ck\n{source}")
    files[1].write_text(
        "import chesskit\ndef theirs(): return chesskit.can_move\ndef own(): return 1"
    )
    use = borrowing.in_answer(name, find_answers(name, files)[0].statements, files, allowed)
    return use and use.line


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("rook", "def rook():\n    return bool(ck.can_move('rook'))", 3),
        ("rook", "from chesskit import can_move as c\ndef rook():\n    return c()", 4),
        ("rook", "from chesskit import *\ndef rook():\n    return reachable()", 4),
        ("rook", "import chesskit.rules.pieces\ndef rook(): return chesskit.rules.pieces.ROOK", 3),
        ("rook", "def rook():\n    return getattr(ck, 'can_' + 'move')()", 3),
        ("rook", "def rook():\n    return __import__('chesskit').can_move()", 3),
        ("rook", "T = ck.reachable('rook')\ndef rook():\n    return T", 2),
        ("rook", "def rook():\n    return ck.mine('rook')()", 3),
        ("rook", "q = ck.mine('queen')\ndef rook():\n    return q()", 2),
        ("rook", "from helper import theirs\ndef rook():\n    return theirs()", 2),
        ("rook", "t = ck.mine('theirs')\ndef rook():\n    return t()", 2),
        ("captures", "from chesskit import captures", 2),
        ("validate_program", "def validate_program():\n    print(ck.can_move())", 3),
        ("start_board", "def start_board():\n    return ck.Game().grid()", 3),
        ("rook", "from helper import own\ndef rook():\n    return own()", None),
        ("rook", "ck.solution('rook')\nv = ck.can_move()\ndef rook():\n    return 1", None),
        ("rook", "def rook():\n    'from chesskit'\n    print(ck.can_move())\n    return 1", None),
        ("rook", "s = ck.mine('same_square')\ndef rook():\n    return s()", None),
        ("captures", "from chesskit import *\ndef captures():\n    return captures()", None),
        ("count_moves", "def count_moves():\n    return ck.Game()", None),
        ("knight_distance", "def knight_distance():\n    return ck.reachable()", None),
    ],
)
def test_what_counts_as_borrowed(tmp_path, name, source, line):
    assert borrowed_line(tmp_path, name, source) == line


def test_no_line_of_the_lessons_stands_in_for_an_answer():
    files = sorted(NOTEBOOKS.glob("0[258]_*.ipynb"))
    assert borrowing.in_place_of("rook", set(), files) is None
    assert borrowing.in_place_of("can_reach", {"rook", "king"}, files) is None


def test_an_instructor_can_offer_more(tmp_path):
    source = "def exam():\n    return ck.Game()"
    assert borrowed_line(tmp_path, "exam", source) == 3
    assert borrowed_line(tmp_path, "exam", source, ["Game"]) is None


def test_no_solution_counts_as_borrowed():
    for lesson in lessons():
        files = [NOTEBOOKS / "solutions" / lesson.file]
        for name in lesson.exercises:
            assert not borrowing.in_answer(name, find_answers(name, files)[0].statements, files, [])
