"""An answer that passes under Run All passes everywhere."""

import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import chesskit as ck
from chesskit.teaching.checker.examine import examine
from chesskit.teaching.workspace.folder import course_at
from chesskit.teaching.workspace.saved_work import SavedWork
from tests.support.notebooks import cell, save

SEVEN = ck.exercise("f", lambda: 7, [()])
F = "def f():\n    return {}"
BLANK = 'def f():\n    """Do it."""\n    raise NotImplementedError()'
CHECK = "ck.check(SEVEN, f)"
# Each passes in a real kernel, at its CHECK or else at its end.
UNDER_RUN_ALL = [
    [F.format(1), F.format(7)],
    [F.format(1), "f = lambda: 7"],
    ["N = 7", F.format("N"), CHECK, "N = 1"],
    ["def g():\n    return 7", F.format("g()"), CHECK, "def g():\n    return 1"],
    [F.format("g()"), "def g():\n    return h()\ndef h():\n    return 7"],
    ["def f():\n    display(1)\n    return 7"],
    ["L = []\ndef add(n):\n    L.append(n)\nadd(3)\nprint(add(4))", F.format("sum(L)")],
    [F.format("sum(L)"), "L = [3]", "L.append(4)"],
    [
        "%%writefile sevens.py\nN = 3",
        "%%writefile -a sevens.py\nN += 4",
        "import sevens\n" + F.format("sevens.N"),
    ],
    ["%%writefile runs.py\nN = 7", "%run runs.py", F.format("N")],
    [
        F.format("int(open('n.txt').read())"),
        "with open('n.txt', 'w') as file:\n    file.write('7')",
        CHECK,
    ],
    [
        "import os\nos.makedirs('a b')",
        '%%writefile "a b/deep.py"\nN = 7',
        "%cd a b",
        "from deep import N",
        "%cd ..",
        F.format("N"),
    ],
    ["n = 0\nfor _ in range(1_000_000):\n    n += 7", F.format("n // 10**6")],
    ["from math import * ", F.format("floor(7.5)")],
    [F.format(7) + "\n    raise NotImplementedError()  # Delete this line when you begin."],
    [">>> def f():\n...     return 7"],
    ["  def f():\n    return 7"],
    ["%%time\nx = %pwd\nif 1:\n    %time M = 8\nN = (15\n% M)\n" + F.format("N")],
    ["from __future__ import annotations", "def f() -> Later:\n    return 7"],
    ["import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: int", F.format("A(7).n")],
    ["n = 6", "def f():\n    global n\n    n += 1\n    return n"],
    ["if __name__ == '__main__':\n    N = 7", F.format("N")],
    ["N = 0\nfor n in (3, 4):\n    ck.draw([])\n    N += n", F.format("N")],
    ["def other():\n    return 7", "f = other", "ck.check(SEVEN, other)", CHECK, "del f"],
]
# Run All would stop or hang, but the answer is there.
PROMISED = [
    [F.format(7), BLANK],
    ["name = input()\nL = []\nL.append(7)\n" + F.format("L[0]")],
    ["def g():\n    return 7", "1 / 0\ndef g():\n    return 1", F.format("g()")],
    ["open('n', 'w').write('7')", "exit()\nopen('n', 'w')", F.format("int(open('n').read())")],
    [F.format(7) + "\nf = f()"],
    ["def f(n=oops):\n    return 1", F.format(7)],
    ["N = 7", "N = int(input())", "N = 1 / 0", "return", F.format("N")],
    ["N = 7", "while True:\n    N = N", "exit()", "%%bash\nN=1", F.format("N")],
    ["RULES = [g]", "def g():\n    return 7", F.format("RULES[0]()")],
    ["def mine():\n    return 7", "ck.check('f', mine)"],
]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(*sources):
    return save(Path("work.ipynb"), [cell(source.replace("SEVEN", "'f'")) for source in sources])


def judged(*files):
    work = SavedWork(course_at(), Path(), files, own={"f": SEVEN})
    return work, work.judge(["f"], files)["f"]


@pytest.mark.parametrize(
    "sources", UNDER_RUN_ALL + PROMISED, ids=lambda each: " | ".join(each)[:70]
)
def test_it_passes_and_leaves_no_trace(sources, capsys):
    path = notebook(*sources)
    before = list(sys.path), vars(ck).get("check")
    work, standing = judged(path)
    assert standing.state == "passes"
    with work.function_of("f", standing) as function:
        assert function() == 7
    assert list(Path().iterdir()) == [path] and capsys.readouterr().err == ""
    assert (sys.path, vars(ck).get("check")) == before and "sevens" not in sys.modules


@pytest.mark.slow
def test_a_real_kernel_agrees():
    start = "%reset -f\nimport chesskit as ck\nSEVEN = ck.exercise('f', lambda: 7, [()])"
    sources = []
    for cells in UNDER_RUN_ALL:
        checked = cells if CHECK in cells else [*cells, CHECK]
        sources += [start, *(f"assert {each}" if each == CHECK else each for each in checked)]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    ran = NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=120).execute()
    assert all(each.execution_count for each in ran.cells)


@pytest.mark.parametrize(
    ("sources", "state", "words"),
    [
        ([BLANK, "f = 3"], "blank", ""),
        (["def g(:", 'f = ck.mine("gap")'], "missing", ""),
        (["%%writefile f.py\n" + F.format(7)], "missing", ""),
        ([BLANK, F.format("1 +")], "broken", "cell 2, line 2, has an error: SyntaxError"),
        (["def f(x=nowhere):\n    return x"], "broken", "NameError"),
        ([F.format(1), F.format("1 +"), BLANK], "broken", "cell 2"),
        ([F.format(7), F.format(1), BLANK], "fails", ""),
        (["L = [3]", "1 / 0\nL.append(4)", F.format("sum(L)")], "fails", ""),
    ],
)
def test_each_way_of_having_no_answer_is_told_apart(sources, state, words):
    _, standing = judged(notebook(*sources))
    assert standing.state == state and words in standing.problem


def test_the_last_version_is_shown_at_its_best_with_its_cells_own_lines():
    last = "\n\n%time 1\n" + F.format("g()")
    work, standing = judged(
        notebook(F.format(1), last, "def g():\n    return 2", CHECK, "g = None")
    )
    with work.function_of("f", standing) as function:
        result = examine(SEVEN, function)
    assert "yours gave 2" in str(result) and "   5       return g()" in str(result)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_windows_saves_it(encoding):
    Path("a.py").write_bytes(
        "def f():\r\n    return ord('é') - 226\r\nf(input())\r\n".encode(encoding)
    )
    assert judged(Path("a.py"))[1].state == "passes"


def test_a_script_may_import_its_neighbor():
    Path("work").mkdir()
    Path("work/seven_of_mine.py").write_text("N = 7")
    Path("work/a.py").write_text("from seven_of_mine import N\n" + F.format("N"))
    assert judged(Path("work/a.py"))[1].state == "passes"


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"cells": [{"source": 1}]}', "\0"])
def test_a_damaged_file_costs_only_itself(text):
    Path("bad.ipynb").write_text(text)
    assert "damaged" in judged(Path("bad.ipynb"))[1].problem
    assert judged(Path("bad.ipynb"), notebook(F.format(7)))[1].state == "passes"
