import re
import shlex
import subprocess
import sys

import pytest
from IPython.core.autocall import ZMQExitAutocall
from IPython.core.interactiveshell import _modified_open

import chesskit as ck
from chesskit.teaching.workspace.folder import BUILT_IN as NOTEBOOKS
from tests.support.learner_code import run_cell as run

PIECES = str(NOTEBOOKS / "data/pieces.txt")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output_of(typed=""):
    """With -I and -S, nothing but the standard library can be imported."""
    words = [sys.executable, "-I", "-S", "program.py"]
    done = subprocess.run(words, input=typed, capture_output=True, encoding="utf-8", timeout=60)
    assert done.stderr == "" and done.returncode == 0
    return done.stdout


def test_the_piece_file_project_runs_alone(tmp_path):
    ck.save_program("program.py", ck.mine("validate_program"), PIECES)
    lines = [str(ck.can_move(p.name, p.square, "d4", p.color)) for p in ck.read_pieces(PIECES)]
    assert output_of(" D4 \n").endswith("\n".join(lines) + "\n")
    assert "such as d4" in output_of("hello\n")
    (tmp_path / "towers.txt").write_text("Tower, white, a, 4\nDragon, white, d, 3\n")
    ck.save_program("program.py", ck.mine("validate_program"), tmp_path / "towers.txt")
    assert "Tower at A, 4 can move to D, 4\nDragon at D, 3 can NOT" in output_of("d4\n")


def test_the_captures_project_runs_alone():
    ck.save_program("program.py", ck.mine("capture_program"))
    typed = ["", "nite d4", "rook a1", "done", "pawn a1", "pawn a4", "king a8", " DONE "]
    assert output_of("\n".join(typed) + "\n").endswith(": pawn at a4\n")


def test_the_game_runs_alone_and_survives_odd_answers():
    ck.save_program("program.py", ck.mine("play_program"))
    typed = ["green", "w", "6 4 5 4 3", "² 4 5 4", "-1 0 5 0", "6 4 5 4", "", "0 1 2 2", "n"]
    output = output_of("\n".join(typed) + "\n")
    assert output.count("'s turn") == 3 and "2 . . n . . . . .\n" in output


def test_names_that_two_lessons_use_differently_stay_apart():
    first = run("LIMIT = 1\ndef gap(): return LIMIT\ndef one(): return gap()", {})
    second = run("LIMIT = 2\ndef gap(): return LIMIT\ndef two(): return f'{gap()}'", {})
    shadow = run("def max(a, b): return 0\ndef three(): return max(1, 2)", {})
    namespace = {"one": first["one"], "other": second["two"], "three": shadow["three"]}
    run("def main(): print(one(), three(), other(), max(1, 5))", namespace)
    ck.save_program("program.py", namespace["main"])
    assert output_of() == "1 0 2 5\n"


def test_classes_imports_tables_and_recursion_come_along():
    source = """
import math as m
from itertools import product
class Box:
    def size(self): return m.floor(2.5)
def down(n): return n and down(n - 1)
TABLE = {"f": down, (1,): [lambda: "é", {3}, range(2)]}
def main(n): print(Box().size(), TABLE["f"](n), len(TABLE[1,][0]()), len(list(product("ab"))))
"""
    ck.save_program("program.py", run(source, {})["main"], 3)
    assert output_of() == "2 0 1 2\n"


def test_jupyters_own_open_and_exit_are_left_behind(tmp_path):
    source = "def main(): print(open('program.py').readable()); exit()"
    namespace = {"open": _modified_open, "exit": ZMQExitAutocall()}
    ck.save_program("program.py", run(source, namespace)["main"])
    text = (tmp_path / "program.py").read_text(encoding="utf-8")
    assert source in text and "import" not in text


def test_an_older_file_is_kept_if_it_differs(tmp_path):
    main = run("def main(): print(1)", {})["main"]
    (tmp_path / "program.py").write_text("# my own changes")
    for _ in range(2):
        ck.save_program("program.py", main)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["program.py", "program_old1.py"]
    assert (tmp_path / "program_old1.py").read_text() == "# my own changes"


@pytest.mark.parametrize(
    ("path", "source", "cure"),
    [
        ("notes.ipynb", "def main(): print()", "not the name of a Python file"),
        ("missing/program.py", "def main(): print()", "Can't write"),
        ("program.py", "main = 'main'", "no quotes"),
        ("program.py", "def main(path): print()", "one for each of its parameters"),
        ("program.py", "def main(): raise NotImplementedError()", "main is not written yet"),
        ("program.py", "import chesskit as ck\ndef main(): ck.Game()", "uses ck"),
        ("program.py", "def main():\n    import chesskit", "uses chesskit"),
        ("program.py", "def helper(): 1\ndef main(): helpr()", "no helpr; did you mean helper"),
        ("program.py", "def main(): display(1)", "only a notebook has it"),
        ("random.py", "import random\ndef main(): random.seed()", "hide Python's own random"),
        ("a\nb.py", "def main(): print()", "plainer name"),
        ("program.py", "thing = object()\ndef main(): print(thing)", "Make thing inside"),
    ],
)
def test_a_program_that_would_not_run_is_refused(tmp_path, path, source, cure):
    with pytest.raises(ck.InputError, match=cure):
        ck.save_program(path, run(source, {})["main"])
    assert list(tmp_path.iterdir()) == []


def test_values_and_imports_are_written_as_the_learner_wrote_them(tmp_path):
    imports = ["from os.path import join", "from random import random", "import urllib.parse"]
    imports += ["from bisect import bisect", "from sys import argv"]
    source = """
BEST = [float("inf"), -float("inf")]
def main():
    global made
    made = urllib.parse.quote(" ")
    print(BEST, join("a"), random() < 1, made, bisect([1], 2), argv)
"""
    ck.save_program("program.py", run("\n".join([*imports, source]), {})["main"])
    assert output_of() == "[inf, -inf] a True %20 1 ['program.py']\n"
    assert set(imports) <= set((tmp_path / "program.py").read_text().splitlines())


def test_a_lent_function_has_no_markers_and_the_command_can_be_typed(tmp_path, capsys):
    ck.save_program("my game.py", ck.mine("play_program"))
    assert not re.search("###|#:", (tmp_path / "my game.py").read_text(encoding="utf-8"))
    said = capsys.readouterr().out
    assert shlex.split(said.partition("run: ")[2])[1:] == ["my game.py"] and "fails" not in said


def test_the_checkers_moves_are_not_saved_and_a_failing_program_is_called_so(capsys):
    names = {name: ck.mine(name) for name in ["start_board", "is_legal", "make_move"]}
    source = ck.solution("play_program").replace("    board = start_board()\n", "")
    run(f"import chesskit as ck\nboard = start_board()\n{source}", names)
    result = ck.check("play_program", names["play_program"])
    assert result.mistake == "left_over" and "changes board" in result.diagnosis
    assert names["board"] == ck.Game().grid()
    ck.save_program("program.py", names["play_program"])
    assert "play_program still fails its check" in capsys.readouterr().out
    assert "6 P P P P P P P P" in output_of("w\n6 4 5 4\nn\n")
