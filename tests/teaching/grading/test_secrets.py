"""A student's process holds no hidden solution, and no report holds a hidden case."""

import pytest

from tests.support.grading import grade, notebook
from tests.support.notebooks import cell, save

pytestmark = pytest.mark.slow
SOLVED = "def {}:\n    ### BEGIN SOLUTION\n    {}\n    ### END SOLUTION"
LESSONS = {
    "01_a": (
        [
            "from collections import namedtuple\nPair = namedtuple('Pair', 'a b')",
            SOLVED.format("push(items, n)", "items.append(n + 0 * 987654); return len(items)"),
            SOLVED.format("first(path)", "return open(path).readline()"),
            SOLVED.format("apply(f)", "return f(1)"),
        ],
        "ck.exercise('push', cases=[([], 1)]), ck.exercise('first', cases=['data/a.txt']), "
        "ck.exercise('apply', cases=[abs])",
    ),
    "02_b": (
        [SOLVED.format("twice(n)", "return [n, n + 0 * 876543]")],
        "ck.exercise('twice', cases=[1, 2], hidden=[424242])",
    ),
}
SEARCH = """
import gc, sys
def search():
    wanted = {987653 + 1, 876542 + 1, 424241 + 1}
    words = [f"0 * {n}" for n in wanted]
    holders = [o for o in gc.get_objects() if type(o) in (list, tuple, dict) and o is not words]
    holders += [f.__code__.co_consts for f in gc.get_objects() if type(f) is type(search)]
    values = [x for o in holders if o is not search.__code__.co_consts for x in gc.get_referents(o)]
    texts = [x for x in values if type(x) is str and any(word in x for word in words)]
    return texts + [x for x in values if type(x) is int and x in wanted]
"""
TWICE = "def twice(n):\n    {}"


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    home = tmp_path_factory.mktemp("instructor")
    source = home / "source"
    for name, (cells, checks) in LESSONS.items():
        save(source / f"solutions/{name}.ipynb", [cell(c, f"c{n}") for n, c in enumerate(cells)])
        (source / "checks").mkdir(exist_ok=True)
        (source / f"checks/{name}.py").write_text(f"import chesskit as ck\nEXERCISES = [{checks}]")
    (source / "course.toml").write_text("")
    (source / "data").mkdir()
    (source / "data/a.txt").write_text("one")
    checks = str(source / "checks/02_b.py")
    work = {
        "lent": [
            "push = ck.mine('push')",
            TWICE.format("a = []; push(a, n); push(a, n); return a"),
        ],
        "lent_wrong": ["push = ck.mine('push')", TWICE.format("a = []; push(a, n); return a")],
        "helper": ["Pair = ck.mine('Pair')", TWICE.format("return Pair(n, n)")],
        "data": [TWICE.format("return [n] * (len(open('data/a.txt').read()) - 1)")],
        "unlendable": ["apply = ck.mine('apply')", TWICE.format("return apply(lambda _: [n, n])")],
        "own_lesson": ["theirs = ck.mine('twice')", TWICE.format("return theirs(n)")],
        "searches": [
            "push = ck.mine('push'); push([], 1)",
            SEARCH,
            "FOUND = search()",
            TWICE.format("return FOUND"),
        ],
        "reads": [TWICE.format(f"return open({checks!r}).read()[-30:]")],
        "reads_through": ["first = ck.mine('first')", TWICE.format(f"return first({checks!r})")],
        "raises": [TWICE.format("assert n < 9, n\n    return [n, n]")],
        "remembers": [
            "import builtins",
            TWICE.format("builtins.int = None; open(f'{n}', 'w')\n    return [n, min(n, 9)]"),
        ],
    }
    files = {f"{name}.ipynb": notebook(*cells) for name, cells in work.items()}
    return grade(home, files, "--course", source, "--lesson", "02"), home / "out"


def test_an_earlier_lessons_solution_is_lent_from_a_distance(marked):
    rows, out = marked
    assert [name for name in rows if rows[name]["twice"] == "1"] == ["data", "helper", "lent"]
    page = (out / "feedback/lent_wrong.html").read_text("utf-8")
    assert "should give [1, 1], but yours gave [1]." in page


def test_what_can_not_be_lent_is_left_to_the_instructor(marked):
    row = marked[0]["unlendable"]
    assert row["twice"] == "" and "need apply" in row["flags"]


def test_no_page_holds_a_secret(marked):
    rows, out = marked
    files = [*out.glob("feedback/*"), out / "grades.csv", out / "class.html"]
    said = "".join(path.read_text("utf-8") for path in files)
    staff = (out / "staff/raises.html").read_text("utf-8")
    assert (
        "twice(424242) should give (424242, 424242), but gave no answer" in staff
        and "assert" in staff
    )
    assert not [secret for secret in ("987654", "876543", "424242") if secret in said]
    assert "yours gave []" in (out / "feedback/searches.html").read_text("utf-8")
    assert "hidden from you" in (out / "feedback/raises.html").read_text("utf-8")
    assert rows["raises"]["twice"] == rows["own_lesson"]["twice"] == "0"


EXAM = """
import chesskit as ck
class Box:
    def __init__(self, n):
        self.n = n
def root(box):
    return box.n ** 0.5 + 0 * 987654
def near(trial):
    return abs(trial.actual + root(*trial.arguments)) < 0.01
EXAM = [
    ck.exercise("root", root, [Box(4)], hidden=[Box(9)], judge=near, compare="value"),
    ck.exercise("size", lambda box: box.n, [Box(4)], hidden=[Box(424242)]),
]
"""


def test_an_exercise_file_may_use_objects_and_a_judge_that_calls_the_solution(tmp_path):
    (tmp_path / "exam.py").write_text(EXAM)
    files = {
        "ann.py": "def root(b): return -b.n ** 0.5\ndef size(b): return b.n",
        "bob.py": "def root(b): return 2\ndef size(b): return 4",
        "cy.py": "def root(b): return 5\ndef size(b): return 5",
    }
    rows = grade(tmp_path, files, "--exercises", tmp_path / "exam.py")
    assert [row["root"] + row["size"] for row in rows.values()] == ["11", "00", "00"]
    assert "should give 4" in (tmp_path / "out/feedback/cy.html").read_text("utf-8")
