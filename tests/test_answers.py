"""Reading a learner's definitions out of saved files."""

import linecache
import traceback
from pathlib import Path

import pytest
from first_release import cell, save

from chesskit.course.answers import Broken, Missing, find_answers
from chesskit.course.cells import Unreadable
from chesskit.course.mine import load

F = "def f():\n    return {}"
BLANK = 'def f():\n    """Do it."""\n    raise NotImplementedError()'
TRAP = "open('ran', 'w')"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def notebook(*sources):
    return [save(Path("work.ipynb"), [cell(source) for source in sources])]


@pytest.mark.parametrize(
    "sources",
    [
        [F.format(1), F.format(7)],
        [F.format(7), BLANK],
        [F.format(7), "def f(:\n    return 1"],
        [F.format(7), "f = f()"],
        [F.format(7), "%%writefile f.py\n" + F.format(1)],
        ["%%time\n!dir\nx = %pwd\nlen?\nif 1:\n    %time 1\nN = (15\n% 8)\n" + F.format("N")],
        ["  def f():\n    return 7"],
        ["def g():\n    return 7", "g = 3", F.format("g()"), "def g():\n    pass"],
        [F.format("g()"), "def g():\n    return h()\ndef h():\n    return 7"],
        ["from math import *", F.format("floor(7.5)")],
        ["try:\n    import math\nexcept ImportError:\n    pass", F.format("math.isqrt(49)")],
        ["from collections import namedtuple\nP = namedtuple('P', 'x')", F.format("P(7).x")],
        ["N = 7\nclass A:\n    n = N\nclass B(A):\n    pass", F.format("B().n")],
        ["import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: int", F.format("A(7).n")],
        ["L = [9]", "L = []\nfor n in (3, 4):\n    L.append(n)", F.format("sum(L)")],
        ["D = {'a': {}}\nD['a']['b'] = 7", F.format("D['a']['b']")],
        ["N = 3\nN += 4", F.format("N")],
        ["n = 6\nM = n + 1", f"n = {TRAP}", F.format("M")],
        ["n = 7\ndef g():\n    return n\nM = g()\nn = 1", F.format("M")],
        ["RULES = [g]", "def g():\n    return 7", F.format("RULES[0]()")],
        ["f = lambda: 7"],
        [f"n = {TRAP}", "L = [n for n in (3, 4)]", F.format("sum(n for n in L)")],
        ["n = [7]", "n = [n for n in n]", F.format("n[0]")],
        ["n = 6", "def f():\n    global n\n    n += 1\n    return n"],
        [f"n = {TRAP}", "def f(n=7):\n    return (lambda: n)()"],
        ["N = 7", "N = [input() for _ in 'a']", F.format("N")],
        ["def g():\n    return 7\nf = g"],
        ["N = 7", "N = int(input())", "N = 1 / 0", F.format("N")],
        [f"x = {TRAP}", "def f():\n    x = 7\n    return x", f"print(f(), {TRAP})", "return"],
        [F.format("N") + f"\nN = 7\nif __name__ == '__main__':\n    N = {TRAP}"],
        ["def g():\n    return input()\nN = 7", f"N = [g(), {TRAP}]", F.format("N")],
        ["N = 7", "while True:\n    N = N", F.format("N")],
    ],
    ids=lambda sources: " | ".join(sources)[:70],
)
def test_only_what_a_definition_needs_is_run(sources, capsys):
    assert load(find_answers("f", notebook(*sources))[0])() == 7
    assert not Path("ran").exists() and capsys.readouterr() == ("", "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_windows_saves_it(encoding):
    Path("a.py").write_bytes("def f():\r\n    return 'é'\r\nf(input())\r\n".encode(encoding))
    assert load(find_answers("f", [Path("a.py")])[0])() == "é"


def test_a_script_may_import_its_neighbor(tmp_path):
    (tmp_path / "work").mkdir()
    Path("work/seven_of_mine.py").write_text("N = 7")
    Path("work/a.py").write_text("from seven_of_mine import N\n" + F.format("N"))
    assert load(find_answers("f", [Path("work/a.py")])[0])() == 7


def test_errors_have_their_cells_own_line_numbers():
    function = load(find_answers("f", notebook("1", "\n\n%time 1\n" + F.format("1 / 0")))[0])
    with pytest.raises(ZeroDivisionError) as raised:
        function()
    frame = traceback.extract_tb(raised.tb)[-1]
    assert "work.ipynb, cell 2" in frame.filename and frame.lineno == 5
    assert linecache.getline(frame.filename, 5) == "    return 1 / 0\n"


def test_each_way_of_having_no_answer_is_told_apart():
    assert find_answers("f", notebook(BLANK))[0].is_blank
    with pytest.raises(Missing):
        find_answers("f", notebook(BLANK, f"f = {TRAP}"))
    with pytest.raises(Missing):
        find_answers("f", notebook("def g(:", 'f = ck.mine("f")'))
    with pytest.raises(Broken, match="cell 2, line 2, has an error: SyntaxError") as raised:
        find_answers("f", notebook(BLANK, F.format("1 +")))
    assert raised.value.text == "return 1 +"
    with pytest.raises(Broken, match="NameError"):
        load(find_answers("f", notebook("def f(x=nowhere):\n    return x"))[0])


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [1]}', '{"cells": [{"source": 1}]}', "\0"])
def test_a_damaged_file_costs_only_itself(text):
    Path("bad.ipynb").write_text(text)
    with pytest.raises(Unreadable, match="damaged"):
        find_answers("f", [Path("bad.ipynb")])
    assert find_answers("f", [Path("bad.ipynb"), *notebook(F.format(7))])
